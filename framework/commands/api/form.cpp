#include "framework/commands/api/form.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "framework/analysis/common/metric_choice.hpp"
#include "framework/config/scenario/example.hpp"
#include "framework/formula/starter.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"
#include "framework/ruleset/planner.hpp"

namespace battlecalc::commands {
namespace {

template <class Items, class Convert>
Json list_of(const Items& items, const Convert& convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

Json bound_json(const std::optional<double>& bound) { return bound ? Json(*bound) : Json(); }

Json field_json(const Field& field) {
  constexpr std::array types{"whole", "real", "fraction", "flag", "choice", "dice", "text"};
  constexpr std::array roles{"none", "attack", "defence", "health", "cost"};
  return {{"name", field.name},
          {"type", types.at(static_cast<std::size_t>(field.type))},
          {"role", roles.at(static_cast<std::size_t>(field.role))},
          {"min", bound_json(field.min)},
          {"above", bound_json(field.above)},
          {"max", bound_json(field.max)},
          {"names", list_of(field.names, [](const Value& name) { return name.text; })},
          {"default", field.default_value ? Json(write_value(field, *field.default_value)) : Json()},
          {"required", field.required()},
          {"takes", describe_values(field)},
          {"unit", field.unit},
          {"help", field.help}};
}

/// The values that differ from those in `implied`, as text.
Json values_json(std::span<const Field> fields, const Stats& values, const Stats& implied = {}) {
  Json texts = Json::object();
  for (const Field& field : fields) {
    const Value* value = values.find(field.name);
    const Value* usual = implied.find(field.name);
    if (value != nullptr && (usual == nullptr || *usual != *value)) {
      texts[field.name] = write_value(field, *value);
    }
  }
  return texts;
}

Json entry_json(const Ruleset& ruleset, const Unit& unit) {
  Unit listed;
  if (ruleset.roster) {
    const auto found = std::ranges::find(ruleset.roster->units, unit.id, &Unit::id);
    if (found != ruleset.roster->units.end()) listed = *found;
  }
  const auto& stats = ruleset.schema.stats;
  Json entry = values_json(stats, unit.stats, with_defaults(stats, listed.stats));
  if (!listed.id.empty()) entry["unit"] = listed.id;
  if (!unit.name.empty() && unit.name != listed.name) entry["name"] = unit.name;
  return entry;
}

Json side_json(const Ruleset& ruleset, const std::vector<Unit>& units) {
  return list_of(units, [&](const Unit& unit) { return entry_json(ruleset, unit); });
}

Json roster_json(const Ruleset& ruleset) {
  const Roster none;
  const Roster& roster = ruleset.roster ? *ruleset.roster : none;
  const auto unit_json = [&](const Unit& unit) {
    return Json{
        {"id", unit.id}, {"name", unit.name}, {"stats", values_json(ruleset.schema.stats, unit.stats)}};
  };
  const auto group_json = [&](const Roster::Group& group) {
    return Json{{"id", group.id}, {"name", group.name}, {"units", side_json(ruleset, group.units)}};
  };
  return {{"units", list_of(roster.units, unit_json)}, {"groups", list_of(roster.groups, group_json)}};
}

Json settings_json(const Settings& settings) {
  const Settings usual;
  Json texts = Json::object();
  if (settings.method != usual.method) texts["method"] = name_of(settings.method);
  if (settings.trials != usual.trials) texts["trials"] = std::to_string(settings.trials);
  if (settings.seed != usual.seed) texts["seed"] = std::to_string(settings.seed);
  if (settings.target_error)
    texts["target_error"] = write_value({.type = Type::fraction}, *settings.target_error);
  return texts;
}

/// A ruleset that gives no examples is still usable: its form starts empty.
Json example_json(const Ruleset& ruleset) {
  try {
    return entries_of(ruleset, example_scenario(ruleset));
  } catch (const BadInput&) {
    return entries_of(ruleset, {.sides = {{Unit{}}, {Unit{}}}});
  }
}

}  // namespace

Json catalogue_of(const Library& library) {
  const Registry& registry = library.registry();
  const auto summary = [&](const std::string& name) {
    const auto ruleset = registry.at(name);
    return Json{{"name", name}, {"summary", ruleset->schema.summary}, {"duel", ruleset->duel.has_value()}};
  };
  return {{"rulesets", list_of(registry.names(), summary)},
          {"first", library.first()},
          {"starter", starter_ruleset("my-game")}};
}

Json form_of(const Ruleset& ruleset) {
  const Schema& schema = ruleset.schema;
  const auto metric_json = [](const MetricInfo& metric) {
    return Json{{"name", metric.name}, {"label", metric.label}};
  };
  Json form{{"name", schema.name},
            {"summary", schema.summary},
            {"sides", Json::object()},
            {"stats", list_of(schema.stats, field_json)},
            {"rules", list_of(schema.rules, field_json)},
            {"bare_number", schema.bare_number},
            {"headline", schema.headline},
            {"metrics", list_of(labelled_metrics(ruleset), metric_json)},
            {"roster", roster_json(ruleset)},
            {"planner", nullptr},
            {"example", example_json(ruleset)}};
  for (const Side side : both_sides) {
    form["sides"][std::string{name_of(side)}] = {{"name", schema.sides[side].name},
                                                 {"several", schema.sides[side].several}};
  }
  if (const auto& planner = ruleset.planner) {
    form["planner"] = {{"summary", planner->summary}, {"options", list_of(planner->options, field_json)}};
  }
  return form;
}

Json entries_of(const Ruleset& ruleset, const Scenario& scenario, const Settings& settings) {
  const auto& rules = ruleset.schema.rules;
  return {{"attacker", side_json(ruleset, scenario.sides.attacker)},
          {"defender", side_json(ruleset, scenario.sides.defender)},
          {"rules", values_json(rules, scenario.rules, with_defaults(rules))},
          {"simulation", settings_json(settings)}};
}

}  // namespace battlecalc::commands
