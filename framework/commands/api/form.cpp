#include "framework/commands/api/form.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "framework/analysis/common/metric_choice.hpp"
#include "framework/commands/api/draft.hpp"
#include "framework/config/roster/rosters.hpp"
#include "framework/config/scenario/entries.hpp"
#include "framework/config/scenario/example.hpp"
#include "framework/config/scenario/status.hpp"
#include "framework/engine/play/goal.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"
#include "framework/model/records.hpp"
#include "framework/report/fight/fight_report.hpp"
#include "framework/ruleset/compile.hpp"
#include "framework/ruleset/describe.hpp"
#include "framework/ruleset/planner.hpp"
#include "framework/ruleset/starter.hpp"

namespace battlecalc::commands {
namespace {

template <class List, class Convert>
Json list_of(const List& all, const Convert& convert) {
  Json list = Json::array();
  for (const auto& item : all) list.push_back(convert(item));
  return list;
}

Json bound_json(const std::optional<double>& bound) { return bound ? Json(*bound) : Json(); }

Json field_json(const Field& field) {
  constexpr std::array roles{"none", "attack", "defence", "health", "cost"};
  return {{"name", field.name},
          {"type", name_of(field.type)},
          {"role", roles.at(static_cast<std::size_t>(field.role))},
          {"min", bound_json(field.min)},
          {"above", bound_json(field.above)},
          {"max", bound_json(field.max)},
          {"names", list_of(field.names, [](const Value& name) { return name.text; })},
          {"default", field.default_value ? Json(write_value(field, *field.default_value)) : Json()},
          {"required", field.required()},
          {"has_example", field.example.attacker.has_value()},
          {"takes", describe_values(field)},
          {"unit", field.unit},
          {"help", field.help},
          {"only_with", field.only_with},
          {"item", field.item ? field_json(*field.item) : Json()},
          {"record", field.record ? Json(field.record->name) : Json()},
          {"distinct", field.distinct}};
}

Json record_kind_json(const RecordKind* kind) {
  Json table = Json::array();
  const Stats usual = with_defaults(kind->fields);
  for (const Value& record : kind->table) {
    const bool has_title = table.size() < kind->titles.size() && !kind->titles[table.size()].empty();
    table.push_back({{"id", record.text},
                     {"name", has_title ? kind->titles[table.size()] : record.text},
                     {"values", values_json(kind->fields, stats_of(*kind, record), usual)}});
  }
  return {{"name", kind->name}, {"fields", list_of(kind->fields, field_json)}, {"table", table}};
}

/// A condition is a record of a kind of its own.
Json status_json(const Field& status) {
  Json json = field_json(status);
  if (status.record) json["fields"] = list_of(status.record->fields, field_json);
  return json;
}

Json optional_field_json(const Field* field) { return field != nullptr ? field_json(*field) : Json(); }

/// A ruleset that gives no examples is still usable: its form starts empty.
Json example_json(const Ruleset& ruleset) {
  try {
    return draft_json(ruleset, {.scenario = example_scenario(ruleset)});
  } catch (const BadInput&) {
    return draft_json(ruleset, {.scenario = {.sides = {{Unit{}}, {Unit{}}}}});
  }
}

/// The game's main figure, if that is other than winning and best play can be for it.
std::string goal_of(const Ruleset& ruleset) {
  if (ruleset.schema.headline == "attacker_win" || !fights_battles(ruleset)) return "";
  try {
    Scenario scenario = example_scenario(ruleset);
    scenario.goal = ruleset.schema.headline;
    return play::Goal{ruleset, scenario}.metric().name;
  } catch (const BadInput&) {
    return "";
  }
}

/// "4 Goblin, Ogre". A unit with no name is told by its first stat: "12 armies".
std::string example_in_words(const Ruleset& ruleset, const Json& entries) {
  const std::string& first = ruleset.schema.stats.front().name;
  std::vector<std::string> parts;
  for (const Json& entry : entries) {
    std::string name = entry.value("name", "");
    if (name.empty() && entry.contains("unit"))
      name = find_unit(*ruleset.roster, entry.value("unit", "")).name;
    if (name.empty() && entry.contains(first)) name = entry.value(first, "") + " " + first;
    if (name.empty()) return "";
    parts.push_back(entry.contains("count") ? entry.value("count", "") + " " + name : name);
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

Json listing_json(const Ruleset& ruleset) {
  const Json example = example_json(ruleset);
  return {{"name", ruleset.schema.name},
          {"title", game_title(ruleset.schema)},
          {"summary", ruleset.schema.summary},
          {"duel", ruleset.has_combat()},
          {"large", false},
          {"opens_on_battle", example["attacker"].size() > 1 || example["defender"].size() > 1},
          {"example",
           {{"attacker", example_in_words(ruleset, example["attacker"])},
            {"defender", example_in_words(ruleset, example["defender"])}}}};
}

/// A game with large tables is listed without reading them.
Json cover_json(const Schema& cover) {
  const auto is_several = [&](Side side) { return cover.sides[side].example.find(',') != std::string::npos; };
  return {
      {"name", cover.name},
      {"title", game_title(cover)},
      {"summary", cover.summary},
      {"duel", true},
      {"large", true},
      {"opens_on_battle", std::ranges::any_of(both_sides, is_several)},
      {"example", {{"attacker", cover.sides.attacker.example}, {"defender", cover.sides.defender.example}}}};
}

Json metric_choice_json(const MetricInfo& metric) {
  constexpr std::array quantities{"number", "chance", "duration"};
  return {{"name", metric.name},
          {"label", metric.label},
          {"quantity", quantities.at(static_cast<std::size_t>(metric.quantity))},
          {"attacker_wants_more", attacker_wants_more(metric)}};
}

/// Any whole percent may be named, but a list can offer only a few.
Json percentiles_json(const Ruleset& ruleset) {
  const std::vector<MetricInfo> known = labelled_metrics(ruleset);
  Json list = Json::array();
  for (const MetricInfo& spread : known) {
    if (!spread.has_distribution || spread.quantity == Quantity::chance) continue;
    for (const int percent : {10, 50, 90}) {
      list.push_back(metric_choice_json(find_metric(known, fmt::format("{}_p{}", spread.name, percent))));
    }
  }
  return list;
}

}  // namespace

Json catalogue_of(const Library& library) {
  const Registry& registry = library.registry();
  const auto listing = [&](const std::string& name) {
    const std::optional<Schema> cover = registry.cover_of(name);
    return cover ? cover_json(*cover) : listing_json(*registry.at(name));
  };
  return {{"rulesets", list_of(registry.names(), listing)},
          {"first", library.first()},
          {"chosen", library.has_chosen()},
          {"starter", starter_ruleset("my-game")}};
}

Json roster_of(const Ruleset& ruleset, const Roster& roster) {
  const auto unit_json = [&](const Unit& unit) {
    return Json{{"id", unit.id},
                {"name", unit.name},
                {"stats", values_json(ruleset.schema.stats, unit.stats)},
                {"cost", bound_json(cost_of(ruleset.schema, unit))}};
  };
  const auto group_json = [&](const Roster::Group& group) {
    return Json{{"id", group.id}, {"name", group.name}, {"units", entries_json(ruleset, group.units)}};
  };
  return {{"units", list_of(roster.units, unit_json)}, {"groups", list_of(roster.groups, group_json)}};
}

Ruleset with_own_units(Ruleset ruleset, const Roster& own) {
  if (!own.units.empty() || !own.groups.empty())
    ruleset.roster = std::make_shared<const Roster>(with_built_in(own, ruleset));
  return ruleset;
}

Json form_of(const Ruleset& ruleset, std::string_view source, const Roster& own) {
  const Schema& schema = ruleset.schema;
  const auto rule_json = [](const Working& rule) {
    return Json{{"label", rule.label}, {"words", rule.text}};
  };
  const Roster none;
  Json form{{"name", schema.name},
            {"title", game_title(schema)},
            {"summary", schema.summary},
            {"sides", Json::object()},
            {"stats", list_of(schema.stats, field_json)},
            {"rules", list_of(schema.rules, field_json)},
            {"records", list_of(record_kinds(schema), record_kind_json)},
            {"status", optional_field_json(status_field(schema))},
            {"statuses", list_of(schema.statuses, status_json)},
            {"count", optional_field_json(count_field(ruleset))},
            {"tactics", optional_field_json(fights_battles(ruleset) ? &tactics_field() : nullptr)},
            {"bare_number", schema.bare_number},
            {"headline", schema.headline},
            {"goal", goal_of(ruleset)},
            {"metrics", list_of(labelled_metrics(ruleset), metric_choice_json)},
            {"percentiles", percentiles_json(ruleset)},
            {"roster", roster_of(ruleset, ruleset.roster ? *ruleset.roster : none)},
            {"planner", nullptr},
            {"example", example_json(with_own_units(ruleset, own))},
            {"source", source},
            {"mechanics", list_of(describe_mechanics(ruleset), rule_json)}};
  for (const Side side : both_sides) {
    form["sides"][std::string{name_of(side)}] = {{"name", schema.sides[side].name},
                                                 {"several", schema.sides[side].several}};
  }
  if (const auto& planner = ruleset.planner) {
    form["planner"] = {{"summary", planner->summary}, {"options", list_of(planner->options, field_json)}};
  }
  return form;
}

}  // namespace battlecalc::commands
