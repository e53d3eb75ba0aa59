#include "framework/model/fields.hpp"

#include <algorithm>
#include <array>

#include "framework/document/names.hpp"

namespace battlecalc {
namespace {

/// `defense` is `defence` and `hp` is `health`, in any game and within longer names too.
std::string usual_spelling(std::string_view name) {
  std::string words = "_" + fold_name(name) + "_";
  using Respelling = std::pair<std::string_view, std::string_view>;
  for (const auto& [other, usual] : {Respelling{"_defense_", "_defence_"}, Respelling{"_hp_", "_health_"}}) {
    if (const auto at = words.find(other); at != std::string::npos) words.replace(at, other.size(), usual);
  }
  return words;
}

template <class Predicate>
const Field* first_field(std::span<const Field> fields, const Predicate& matches) {
  const auto field = std::ranges::find_if(fields, matches);
  return field == fields.end() ? nullptr : &*field;
}

}  // namespace

bool is_numeric(const Field& field) {
  return field.type == Type::whole || field.type == Type::real || field.type == Type::fraction;
}

bool is_nested(const Field& field) { return field.type == Type::list || field.type == Type::record; }

std::string_view name_of(Type type) {
  constexpr std::array<std::string_view, 10> names{"whole", "real", "fraction", "flag", "choice",
                                                   "dice",  "text", "word",     "list", "record"};
  return names.at(static_cast<std::size_t>(type));
}

std::optional<double> least_value(const Field& field) {
  return field.type == Type::fraction && !field.min && !field.above ? 0 : field.min;
}

std::optional<double> greatest_value(const Field& field) {
  return field.type == Type::fraction && !field.max ? 1 : field.max;
}

std::vector<std::string> field_names(std::span<const Field> fields) {
  std::vector<std::string> names;
  names.reserve(fields.size());
  for (const Field& field : fields) names.push_back(field.name);
  return names;
}

const Field* find_field(std::span<const Field> fields, std::string_view name) {
  const std::string folded = fold_name(name);
  if (const Field* field = first_field(fields, [&](const Field& each) { return each.name == folded; })) {
    return field;
  }
  const std::string wanted = usual_spelling(name);
  // Only `hp` changes a name's length, and most names that are looked for are no field's.
  const bool may_be_short = wanted.find("_health_") != std::string::npos;
  const auto is_wanted = [&](const std::string& each) {
    return (may_be_short || each.size() == folded.size()) && usual_spelling(each) == wanted;
  };
  return first_field(fields, [&](const Field& each) {
    return is_wanted(each.name) || std::ranges::any_of(each.aliases, is_wanted);
  });
}

const Field* find_role(const Schema& schema, Role role) {
  return first_field(schema.stats, [&](const Field& field) { return field.role == role; });
}

Stats with_defaults(std::span<const Field> fields, const Stats& given) {
  Stats stats = given;
  for (const Field& field : fields) {
    if (field.default_value && given.find(field.name) == nullptr) stats.set(field.name, *field.default_value);
  }
  return stats;
}

PerSide<std::string> side_names(const Schema& schema, const Scenario& scenario) {
  PerSide<std::string> names;
  for (const Side side : both_sides) {
    const bool named = scenario.sides[side].size() == 1 && !scenario.unit(side).name.empty();
    names[side] = named ? scenario.unit(side).name : schema.sides[side].name;
  }
  if (names.attacker == names.defender) {
    for (const Side side : both_sides) names[side] += " (" + std::string{name_of(side)} + ")";
  }
  return names;
}

}  // namespace battlecalc
