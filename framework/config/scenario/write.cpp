#include "framework/config/scenario/write.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>
#include <utility>
#include <vector>

#include "framework/config/scenario/entries.hpp"
#include "framework/config/scenario/status.hpp"
#include "framework/config/scenario/written.hpp"
#include "framework/document/node.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/file_version.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

using YamlLines = std::vector<std::string>;

std::string yaml_line(const Field& field, const Value& value) {
  return fmt::format("{}: {}", yaml_scalar(field.name), yaml_value(field, value));
}

/// The line of a value that is a formula, or that differs from what it would be if it were left out.
void add_if_changed(YamlLines& lines, const WrittenScenario& written, const StatPath& path,
                    const Value* implied) {
  // By name, since the fight may be written against a copy of the ruleset that it was read with.
  const auto formula = std::ranges::find_if(written.formulas, [&](const WrittenScenario::Formula& each) {
    const StatPath& other = each.path;
    return other.kind == path.kind && other.side == path.side && other.unit == path.unit &&
           other.field->name == path.field->name;
  });
  const std::optional<Value> value = path.find(written);
  if (formula != written.formulas.end()) {
    lines.push_back(yaml_line({path.field->name, Type::text}, formula->formula.text));
  } else if (value && !(implied && *implied == *value)) {
    lines.push_back(yaml_line(*path.field, *value));
  }
}

/// The built-in unit that `unit` came from, unless that would bring a stat that it lacks.
const Unit* built_in_origin(const Ruleset& ruleset, const Unit& unit) {
  if (!ruleset.roster || unit.id.empty()) return nullptr;
  const auto origin = std::ranges::find(ruleset.roster->units, unit.id, &Unit::id);
  if (origin == ruleset.roster->units.end()) return nullptr;
  const auto is_extra = [&](const Field& field) {
    return origin->stats.find(field.name) && !unit.stats.find(field.name);
  };
  return std::ranges::any_of(ruleset.schema.stats, is_extra) ? nullptr : &*origin;
}

YamlLines unit_lines(const Ruleset& ruleset, const WrittenScenario& written, Side side, std::size_t entry) {
  const Unit& unit = written.scenario.sides[side][entry];
  const Unit* origin = built_in_origin(ruleset, unit);
  const Unit base = origin ? *origin : Unit{};
  YamlLines lines;
  if (origin) lines.push_back("unit: " + yaml_scalar(base.id));
  if (unit.name != base.name) lines.push_back("name: " + yaml_scalar(unit.name));
  const Stats implied = with_defaults(ruleset.schema.stats, base.stats);
  for (const Field& stat : ruleset.schema.stats)
    add_if_changed(lines, written, {StatPath::Kind::stat, &stat, side, entry}, implied.find(stat.name));
  if (const Field* count = count_field(ruleset))
    add_if_changed(lines, written, {StatPath::Kind::count, count, side, entry}, &*count->default_value);
  if (!unit.status.empty()) lines.push_back("status: " + write_status(ruleset.schema, unit.status));
  for (const WrittenScenario::Outfit& outfit : written.outfits) {
    if (outfit.side != side || outfit.entry != entry) continue;
    lines.emplace_back("gear:");
    for (const std::string& name : written.items->names_of(outfit.gear))
      lines.push_back("  - " + yaml_scalar(name));
  }
  if (lines.empty()) lines.emplace_back("{}");
  return lines;
}

/// `more` as the next item of a list, whose mark is `lead`.
void add_list_item(YamlLines& lines, std::string lead, const YamlLines& more) {
  for (const std::string& line : more) {
    lines.push_back(lead + line);
    lead.assign(lead.size(), ' ');
  }
}

YamlLines item_lines(const Schema& schema, const Item& item) {
  YamlLines lines{"name: " + yaml_scalar(item.name)};
  if (!item.slots.empty())
    lines.push_back("slot: " + yaml_scalar(fmt::format("{}", fmt::join(item.slots, ", "))));
  if (item.cost) lines.push_back(fmt::format("cost: {}", *item.cost));
  for (const auto& [stat, value] : item.add)
    lines.push_back(yaml_line(*find_field(schema.stats, stat), value));
  if (!item.set.empty()) lines.emplace_back("set:");
  for (const auto& [stat, value] : item.set)
    lines.push_back("  " + yaml_line(*find_field(schema.stats, stat), value));
  if (!item.multiply.empty()) lines.emplace_back("multiply:");
  for (const auto& [stat, value] : item.multiply) lines.push_back("  " + yaml_line({stat}, value));
  return lines;
}

YamlLines setting_lines(const Settings& settings) {
  const Settings usual;
  YamlLines lines;
  if (settings.method != usual.method || settings.target_error)
    lines.push_back(fmt::format("method: {}", name_of(settings.method)));
  if (settings.trials != usual.trials) lines.push_back(fmt::format("trials: {}", settings.trials));
  if (settings.seed != usual.seed) lines.push_back(fmt::format("seed: {}", settings.seed));
  if (settings.threads != usual.threads) lines.push_back(fmt::format("threads: {}", settings.threads));
  if (settings.target_error) lines.push_back(fmt::format("target_error: {}", *settings.target_error));
  return lines;
}

/// A document's lines, without the marks that only the top level may have.
YamlLines nestable_lines(const std::string& text) {
  YamlLines lines;
  std::istringstream stream(clean_text(text, "ruleset"));
  for (std::string line; std::getline(stream, line);) {
    if (!line.starts_with("---") && !line.starts_with("...") && !line.starts_with('%')) lines.push_back(line);
  }
  return lines;
}

std::string yaml_block(std::string_view key, const YamlLines& lines) {
  return lines.empty() ? "" : fmt::format("{}:\n  {}\n", key, fmt::join(lines, "\n  "));
}

std::string side_block(const Ruleset& ruleset, const WrittenScenario& written, Side side) {
  const std::vector<Unit>& entries = written.scenario.sides[side];
  const bool has_waves = !entries.empty() && entries.back().wave > 0;
  const bool is_one = entries.size() == 1 && (entries[0].count == 1 || count_field(ruleset));
  if (is_one && !ruleset.schema.sides[side].several)
    return yaml_block(name_of(side), unit_lines(ruleset, written, side, 0));
  YamlLines lines;
  int wave = -1;
  for (std::size_t place = 0; place < entries.size(); ++place) {
    const Unit& entry = entries[place];
    // Where `count` is one of the ruleset's stats, each unit has to be an entry.
    for (int copy = 0; copy < (count_field(ruleset) ? 1 : entry.count); ++copy) {
      const char* wave_mark = std::exchange(wave, entry.wave) == entry.wave ? "  - " : "- - ";
      add_list_item(lines, has_waves ? wave_mark : "- ", unit_lines(ruleset, written, side, place));
    }
  }
  return yaml_block(has_waves ? "waves" : name_of(side), lines);
}

std::string definitions_block(const Ruleset& ruleset, const WrittenScenario& written) {
  YamlLines lets;
  for (const StatPath& path : all_paths(ruleset, written)) {
    if (path.kind == StatPath::Kind::let) add_if_changed(lets, written, path, nullptr);
  }
  YamlLines items;
  for (const Item& item : written.items ? written.items->all : std::vector<Item>{})
    add_list_item(items, "- ", item_lines(ruleset.schema, item));
  return yaml_block("let", lets) + yaml_block("items", items);
}

std::string expect_block(const WrittenScenario& written) {
  YamlLines lines;
  for (const Expectation& expected :
       written.expectations ? *written.expectations : std::vector<Expectation>{})
    lines.push_back(fmt::format("{}: {}", yaml_scalar(expected.metric),
                                expected.low || expected.high ? yaml_scalar(expected.text) : "null"));
  return yaml_block("expect", lines);
}

}  // namespace

std::string write_scenario(const Fight& fight, const std::string& ruleset_text) {
  const Ruleset& ruleset = *fight.ruleset;
  const WrittenScenario written = written_scenario(fight);
  // A ruleset that states no version would take the scenario's, and it may be an old one.
  const bool may_state_version = ruleset_text.empty() || parse_yaml(ruleset_text, "ruleset").find("version");
  std::string text = may_state_version ? fmt::format("version: {}\n", newest_file_version) : "";
  if (!fight.name.empty()) text += "name: " + yaml_scalar(fight.name) + "\n";
  text += ruleset_text.empty() ? "ruleset: " + yaml_scalar(ruleset.schema.name) + "\n"
                               : yaml_block("ruleset", nestable_lines(ruleset_text));
  text += definitions_block(ruleset, written);
  YamlLines tactics;
  for (const Side side : both_sides) {
    text += side_block(ruleset, written, side);
    if (const auto own = tactics_in(written.scenario, side))
      tactics.push_back(fmt::format("{}: {}", name_of(side), own->text));
  }
  if (!written.scenario.goal.empty()) tactics.push_back("goal: " + yaml_scalar(written.scenario.goal));
  YamlLines rules;
  for (const Field& rule : ruleset.schema.rules)
    add_if_changed(rules, written, {StatPath::Kind::rule, &rule},
                   rule.default_value ? &*rule.default_value : nullptr);
  return text + yaml_block("tactics", tactics) + yaml_block("rules", rules) + expect_block(written) +
         yaml_block("simulation", setting_lines(fight.settings));
}

}  // namespace battlecalc
