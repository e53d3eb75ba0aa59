#include "framework/config/scenario/write.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>
#include <vector>

#include "framework/config/scenario/entries.hpp"
#include "framework/document/node.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

using YamlLines = std::vector<std::string>;

/// The values that differ from what `base` or the defaults would give.
void add_changed(YamlLines& lines, std::span<const Field> fields, const Stats& stats,
                 const Stats& base = {}) {
  const Stats implied = with_defaults(fields, base);
  for (const Field& field : fields) {
    const Value* value = stats.find(field.name);
    const Value* otherwise = implied.find(field.name);
    if (!value || (otherwise && *otherwise == *value)) continue;
    lines.push_back(fmt::format("{}: {}", yaml_scalar(field.name), yaml_scalar(write_value(field, *value))));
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

YamlLines unit_lines(const Ruleset& ruleset, const Unit& unit) {
  const Unit* origin = built_in_origin(ruleset, unit);
  const Unit base = origin ? *origin : Unit{};
  YamlLines lines;
  if (origin) lines.push_back("unit: " + yaml_scalar(base.id));
  if (unit.name != base.name) lines.push_back("name: " + yaml_scalar(unit.name));
  add_changed(lines, ruleset.schema.stats, unit.stats, base.stats);
  if (unit.count != 1 && count_field(ruleset)) lines.push_back(fmt::format("count: {}", unit.count));
  if (lines.empty()) lines.emplace_back("{}");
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

std::string side_block(const Ruleset& ruleset, const std::vector<Unit>& entries, Side side) {
  const bool has_waves = !entries.empty() && entries.back().wave > 0;
  const bool is_one = entries.size() == 1 && (entries[0].count == 1 || count_field(ruleset));
  if (is_one && !ruleset.schema.sides[side].several)
    return yaml_block(name_of(side), unit_lines(ruleset, entries[0]));
  YamlLines lines;
  int wave = -1;
  for (const Unit& entry : entries) {
    // Where `count` is one of the ruleset's stats, each unit has to be an entry.
    for (int copy = 0; copy < (count_field(ruleset) ? 1 : entry.count); ++copy) {
      std::string lead = "- ";
      if (has_waves) lead.insert(0, std::exchange(wave, entry.wave) == entry.wave ? "  " : "- ");
      for (const std::string& line : unit_lines(ruleset, entry)) {
        lines.push_back(lead + line);
        lead.assign(lead.size(), ' ');
      }
    }
  }
  return yaml_block(has_waves ? "waves" : name_of(side), lines);
}

}  // namespace

std::string write_scenario(const Fight& fight, const std::string& ruleset_text) {
  const Ruleset& ruleset = *fight.ruleset;
  std::string text = fight.name.empty() ? "" : "name: " + yaml_scalar(fight.name) + "\n";
  text += ruleset_text.empty() ? "ruleset: " + yaml_scalar(ruleset.schema.name) + "\n"
                               : yaml_block("ruleset", nestable_lines(ruleset_text));
  YamlLines tactics;
  for (const Side side : both_sides) {
    text += side_block(ruleset, fight.scenario.sides[side], side);
    if (const auto pick = fight.scenario.tactics[side])
      tactics.push_back(fmt::format("{}: {}", name_of(side), name_of(*pick)));
  }
  text += yaml_block("tactics", tactics);
  YamlLines rules;
  add_changed(rules, ruleset.schema.rules, fight.scenario.rules);
  return text + yaml_block("rules", rules) + yaml_block("simulation", setting_lines(fight.settings));
}

}  // namespace battlecalc
