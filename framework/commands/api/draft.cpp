#include "framework/commands/api/draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "framework/config/scenario/entries.hpp"
#include "framework/config/scenario/status.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc::commands {
namespace {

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
  if (unit.count != 1) entry["count"] = std::to_string(unit.count);
  if (!unit.status.empty()) entry["status"] = write_status(ruleset.schema, unit.status);
  return entry;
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

/// Puts back what the scenario's values do not show: its named values, formulas and gear.
void add_as_written(Json& draft, const WrittenScenario& written) {
  if (written.let_fields) draft["let"] = values_json(*written.let_fields, written.lets);
  for (const auto& [path, formula] : written.formulas) {
    Json& owner = path.side ? draft[std::string{name_of(*path.side)}][path.unit]
                            : draft[path.kind == StatPath::Kind::let ? "let" : "rules"];
    owner[path.field->name] = formula.text;
  }
  for (const auto& [side, entry, gear] : written.outfits) {
    draft[std::string{name_of(side)}][entry]["gear"] =
        fmt::format("{}", fmt::join(written.items->names_of(gear), "\n"));
  }
}

/// Leaves the first wave as the defender, and moves the rest to `waves`.
void split_waves(Json& draft, const std::vector<Unit>& defenders) {
  if (defenders.empty() || defenders.back().wave == 0) return;
  Json waves = Json::array();
  for (std::size_t entry = 0; entry < defenders.size(); ++entry) {
    waves[static_cast<std::size_t>(defenders[entry].wave)].push_back(draft["defender"][entry]);
  }
  draft["defender"] = waves.front();
  waves.erase(0);
  draft["waves"] = waves;
}

}  // namespace

Json values_json(std::span<const Field> fields, const Stats& values, const Stats& implied) {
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

Json entries_json(const Ruleset& ruleset, const std::vector<Unit>& units) {
  Json entries = Json::array();
  for (const Unit& unit : units) entries.push_back(entry_json(ruleset, unit));
  return entries;
}

Json items_json(const Schema& schema, const Items& items) {
  Json list = Json::array();
  for (const Item& item : items.all) {
    Json effects = Json::array();
    const auto add = [&](const char* how, const Stats& values, bool are_factors) {
      for (const auto& [stat, value] : values) {
        const std::string text =
            write_value(are_factors ? Field{stat} : *find_field(schema.stats, stat), value);
        effects.push_back({{"stat", stat}, {"how", how}, {"value", text}});
      }
    };
    add("set", item.set, false);
    add("add", item.add, false);
    add("multiply", item.multiply, true);
    list.push_back({{"name", item.name},
                    {"slot", fmt::format("{}", fmt::join(item.slots, ", "))},
                    {"cost", item.cost ? fmt::format("{}", *item.cost) : ""},
                    {"effects", effects}});
  }
  return list;
}

Json draft_json(const Ruleset& ruleset, const WrittenScenario& written, const Settings& settings) {
  const Scenario& scenario = written.scenario;
  const auto& rules = ruleset.schema.rules;
  Json draft{{"attacker", entries_json(ruleset, scenario.sides.attacker)},
             {"defender", entries_json(ruleset, scenario.sides.defender)},
             {"rules", values_json(rules, scenario.rules, with_defaults(rules))},
             {"simulation", settings_json(settings)}};
  add_as_written(draft, written);
  split_waves(draft, scenario.sides.defender);
  for (const Side side : both_sides) {
    if (const auto own = tactics_in(scenario, side)) draft["tactics"][std::string{name_of(side)}] = own->text;
  }
  if (!scenario.goal.empty()) draft["tactics"]["goal"] = scenario.goal;
  if (written.items) draft["items"] = items_json(ruleset.schema, *written.items);
  if (!written.expectations) return draft;
  for (const Expectation& expected : *written.expectations) {
    draft["expect"][expected.metric] = expected.low || expected.high ? Json(expected.text) : Json();
  }
  return draft;
}

}  // namespace battlecalc::commands
