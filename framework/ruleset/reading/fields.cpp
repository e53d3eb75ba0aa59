#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"
#include "framework/ruleset/reading/parts.hpp"

namespace battlecalc::reading {
namespace {

/// In the order of `Role`.
constexpr std::array<std::string_view, 5> role_names{"none", "attack", "defence", "health", "cost"};

class FieldReader {
 public:
  /// `is_inherited` when C++ policies read the field, and so count on its type and on its having a value.
  FieldReader(Field& field, std::string_view noun, bool is_inherited, const Node* lets,
              Compilation& compilation)
      : field_(field),
        noun_(noun),
        is_stat_(noun == "stat"),
        is_inherited_(is_inherited),
        lets_(lets),
        compilation_(compilation) {}

  void read(const Node& entry) {
    if (entry.is_scalar()) {
      read_type(entry);
      return read_options(nullptr, entry);
    }
    if (entry.is_list())
      return compilation_.problems.add("expected a map, as in {type: whole, example: 5}", entry.where);

    const Section section{entry, fmt::format("the {} {}", noun_, in_quotes(field_.name)),
                          keys_of(is_stat_ ? "stat" : "field"), compilation_};
    const std::size_t mistakes = compilation_.problems.size();
    if (section["options"] != nullptr && !is_inherited_) field_.type = Type::choice;
    if (const Node* item = section["list_of"]) read_list(*item);
    if (const Node* type = section["type"]) read_type(*type);
    const bool has_its_type = compilation_.problems.size() == mistakes;
    if (const Node* distinct = section["distinct"]) read_distinct(*distinct);
    if (const Node* role = section["role"]) read_role(*role);
    read_bound(section["min"], field_.min);
    read_bound(section["above"], field_.above);
    read_bound(section["max"], field_.max);
    if (field_.max && (*field_.max < field_.min.value_or(*field_.max) || field_.max <= field_.above)) {
      compilation_.problems.add("no value is within these bounds", entry.where);
    }
    read_options(section["options"], entry);
    read_names(section["names"]);
    if (const Node* unit = section["unit"]) field_.unit = compilation_.read_text(*unit);
    if (const Node* help = section["help"]) field_.help = compilation_.read_text(*help);
    for (const Node& alias : compilation_.items(section["aliases"])) {
      field_.aliases.push_back(fold_name(compilation_.read_text(alias)));
    }
    if (field_.type == Type::list && !is_inherited_ && field_.min.value_or(0) <= 0)
      field_.default_value = Value{};
    // Its values would only seem to be wrong.
    if (!has_its_type) return;
    if (const Node* fallback = section["default"]) read_default(*fallback);
    if (const Node* loose = section["loose_default"]; loose != nullptr && compilation_.read_flag(*loose))
      compilation_.loose_defaults.insert(field_.name);
    if (const Node* example = section["example"]) read_examples(*example);
  }

 private:
  void read_type(const Node& node) {
    if (field_.type == Type::list && fold_name(node.text) == name_of(Type::list)) return;
    if (field_.type == Type::list && !is_inherited_) {
      return compilation_.problems.add("a list has no 'type'; 'list_of' says what its items are", node.where);
    }
    if (fold_name(node.text) == name_of(Type::list)) {
      return compilation_.problems.add("say what the list holds, as in {list_of: word}", node.where);
    }
    constexpr auto plain_types = static_cast<std::size_t>(Type::list);
    const auto& kinds = compilation_.schema.records;
    std::vector<std::string_view> names;
    for (std::size_t type = 0; type < plain_types; ++type) names.push_back(name_of(static_cast<Type>(type)));
    for (const auto& kind : kinds) names.emplace_back(kind->name);

    Node named = node;
    named.key = "type";
    const std::size_t before = compilation_.problems.size();
    const std::size_t place = compilation_.read_choice(named, names);
    if (compilation_.problems.size() > before) return;
    if (place < plain_types) return set_type(static_cast<Type>(place), nullptr, node);
    set_type(Type::record, kinds[place - plain_types], node);
  }

  void set_type(Type type, std::shared_ptr<const RecordKind> kind, const Node& node) {
    if (is_inherited_ && (type != field_.type || type == Type::list || kind != field_.record)) {
      return compilation_.problems.add(
          "the ruleset that this extends fixes the type of " + in_quotes(field_.name), node.where);
    }
    field_.type = type;
    field_.record = std::move(kind);
  }

  void read_list(const Node& item) {
    set_type(Type::list, nullptr, item);
    if (is_inherited_) return;
    if (item.is_null() || item.is_list()) {
      compilation_.problems.add(
          "'list_of' is a type, a kind of record, or a map such as {options: [fire, water]}", item.start());
    }
    field_.item = std::make_shared<const Field>(item.is_list() ? Field{field_.name}
                                                               : read_field(item, field_.name, compilation_));
  }

  void read_distinct(const Node& node) {
    if (field_.type != Type::list) compilation_.problems.add("'distinct' is only for a list", node.key_where);
    field_.distinct = compilation_.read_flag(node);
  }

  void read_role(const Node& node) {
    const bool is_respelt = fold_name(node.text) == "defense";
    field_.role = is_respelt ? Role::defence : static_cast<Role>(compilation_.read_choice(node, role_names));
    if (field_.role != Role::none) require_numeric(node);
  }

  bool require_numeric(const Node& node) {
    if (!is_numeric(field_)) {
      compilation_.problems.add(in_quotes(node.key) + " is only for a whole, real or fraction",
                                node.key_where);
    }
    return is_numeric(field_);
  }

  std::optional<double> read_number(const Node& node) {
    const Type type = field_.type == Type::fraction ? Type::fraction : Type::real;
    const auto value =
        compilation_.read(node, {.name = node.key, .type = type, .min = -max_stat, .max = max_stat});
    return value ? std::optional{value->number} : std::nullopt;
  }

  void read_bound(const Node* node, std::optional<double>& bound) {
    if (node == nullptr) return;
    if (field_.type == Type::list && fold_name(node->key) != "above") {
      const Field length{.name = node->key, .type = Type::whole, .min = 0, .max = max_list_items};
      if (const auto value = compilation_.read(*node, length)) bound = value->number;
    } else if (require_numeric(*node)) {
      bound = read_number(*node);
    }
  }

  void read_options(const Node* options, const Node& entry) {
    if (options != nullptr && field_.type != Type::choice) {
      return compilation_.problems.add(
          field_.type == Type::list ? "a list's options go with its items, as in list_of: {options: [a, b]}"
                                    : "'options' is only for a choice",
          options->key_where);
    }
    for (const Node& option : compilation_.items(options)) {
      const std::string word = fold_name(compilation_.read_text(option));
      if (find_named_value(field_, word) == nullptr) field_.names.emplace_back(word);
    }
    if (field_.type == Type::choice && field_.names.empty()) {
      compilation_.problems.add("a choice needs its options, as in {options: [sword, axe]}", entry.where);
    }
  }

  void read_names(const Node* names) {
    if (names == nullptr || !require_numeric(*names)) return;
    Field plain = field_;
    plain.names.clear();
    for (const Node& entry : compilation_.entries(names)) {
      const std::string name = printable(fold_name(entry.key));
      std::erase_if(field_.names, [&](const Value& old) { return old.text == name; });
      field_.names.emplace_back(name, compilation_.read(entry, plain).value_or(0).number);
    }
  }

  /// A default that names something is a formula. Anything else must be a value, and is checked as one.
  bool is_formula(const Node& node) const {
    if (!node.is_scalar() || find_named_value(field_, node.text) != nullptr) return false;
    if (field_.type == Type::text || (is_nested(field_) && lets_ == nullptr)) return false;
    const std::string text = fold_name(node.text);
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    // A record's name may have a bracket in it.
    const bool starts_with_a_let = lets_ != nullptr && lets_->find(text.substr(0, text.find('.'))) != nullptr;
    if (starts_with_a_let || is_nested(field_)) return starts_with_a_let || has("self.");
    return std::ranges::any_of(std::array{"self.", "target.", "attacker.", "defender.", "rules.", "("},
                               has) ||
           std::ranges::any_of(compilation_.entries(lets_), [&](const Node& let) {
             return has(fold_name(let.key)) &&
                    (is_numeric(field_) ? !parse_number(text) : fold_name(let.key) == text);
           });
  }

  void read_default(const Node& node) {
    field_.optional = is_formula(node);
    if (!field_.optional) {
      field_.default_value = compilation_.read(node, field_);
    } else if (!is_stat_ || is_inherited_) {
      compilation_.problems.add("only one of this file's own stats can have a formula as its default",
                                node.where);
    } else {
      field_.default_value.reset();
      compilation_.defaults.emplace(field_.name, compilation_.read_formula(node, field_.name));
    }
  }

  void read_examples(const Node& node) {
    // For a list, only a pair of lists is a pair of examples.
    const bool is_one =
        field_.type == Type::list && (node.children.size() != 2 || field_.item->type == Type::list ||
                                      !std::ranges::all_of(node.children, &Node::is_list));
    const auto examples = is_one ? std::span{&node, 1} : compilation_.items(&node);
    if (examples.empty() || examples.size() > 2) {
      return compilation_.problems.add("'example' is one value, or two as in [attacker's, defender's]",
                                       node.where);
    }
    field_.example = {compilation_.read(examples[0], field_), {}};
    if (examples.size() == 2) field_.example.defender = compilation_.read(examples[1], field_);
  }

  Field& field_;
  std::string_view noun_;
  bool is_stat_;
  bool is_inherited_;
  const Node* lets_;
  Compilation& compilation_;
};

/// The entries of a map of rules, with each `SIDE_x` made `attacker_x` and `defender_x`.
std::vector<Node> for_each_side(std::span<const Node> entries) {
  constexpr std::string_view prefix = "SIDE_";
  const auto give_to = [&](Side side, std::string& name) {
    name = fmt::format("{}_{}", name_of(side), name.substr(name.starts_with(prefix) ? prefix.size() : 0));
  };
  std::vector<Node> all;
  for (const Node& entry : entries) {
    if (!entry.key.starts_with(prefix)) {
      all.push_back(entry);
      continue;
    }
    for (const Side side : both_sides) {
      Node& own = all.emplace_back(entry);
      give_to(side, own.key);
      for (Node& part : own.children) {
        if (fold_name(part.key) != "aliases") continue;
        for (Node& alias : one_or_more(part)) give_to(side, alias.text);
      }
    }
  }
  return all;
}

void read_each_field(const Section& file, bool are_stats, Compilation& compilation) {
  std::vector<Field>& fields = are_stats ? compilation.schema.stats : compilation.schema.rules;
  const std::size_t inherited = fields.size();
  const std::span<const Node> entries = compilation.entries(file[are_stats ? "stats" : "rules"]);
  for (const Node& entry : are_stats ? std::vector(entries.begin(), entries.end()) : for_each_side(entries)) {
    const Field* known = find_field(fields, entry.key);
    const auto index = known == nullptr ? fields.size() : static_cast<std::size_t>(known - fields.data());
    if (known == nullptr) {
      fields.push_back({.name = compilation.name_of(entry)});
    } else if (index >= inherited && known->name != fold_name(entry.key)) {
      compilation.problems.add(fmt::format("{} is another name for '{}'", in_quotes(entry.key), known->name),
                               entry.key_where);
    }
    Field& field = fields[index];
    if (are_stats && (field.name == "name" || field.name == "unit")) {
      compilation.problems.add(
          "scenarios use " + in_quotes(field.name) + " already; call this stat something else",
          entry.key_where);
    }
    FieldReader{field, are_stats ? "stat" : "rule", index < inherited, file["let"], compilation}.read(entry);
    // A rule has one value, so of a pair of examples each side's rule takes its own.
    if (!are_stats && field.name.starts_with("defender_") && field.example.defender)
      field.example.attacker = field.example.defender;
  }
}

}  // namespace

Field read_field(const Node& declaration, const std::string& name, Compilation& compilation) {
  Field field{.name = name};
  FieldReader{field, "field", false, nullptr, compilation}.read(declaration);
  return field;
}

void read_fields(const Section& file, Compilation& compilation) {
  read_each_field(file, true, compilation);
  read_each_field(file, false, compilation);

  std::vector<Field>& stats = compilation.schema.stats;
  const Field* found = find_role(compilation.schema, Role::health);
  if (found == nullptr) found = find_field(stats, "health");
  if (found == nullptr || !is_numeric(*found)) return;
  Field& health = stats[static_cast<std::size_t>(found - stats.data())];
  health.role = Role::health;
  if (!health.above && health.min.value_or(0) <= 0) {
    health.min.reset();
    health.above = 0;
  }
  compilation.health = health.name;
}

Stats read_rules(const Node* map, Compilation& compilation) {
  Stats rules;
  for (const Node& entry : for_each_side(compilation.entries(map))) {
    const Field* rule = find_field(compilation.schema.rules, entry.key);
    if (rule == nullptr) {
      compilation.problems.add("unknown rule " + in_quotes(entry.key) +
                                   did_you_mean(entry.key, field_names(compilation.schema.rules)),
                               entry.key_where);
    } else if (const auto value = compilation.read(entry, *rule)) {
      rules.set(rule->name, *value);
    }
  }
  return rules;
}

}  // namespace battlecalc::reading
