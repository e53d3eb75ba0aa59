#include "framework/config/scenario/entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "framework/config/limits.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc {
namespace {

void add_count_problems(const std::vector<Unit>& entries, Side side, std::vector<Problem>& problems) {
  if (entries.empty()) return;
  const std::string name(name_of(side));
  std::vector<std::size_t> waves(static_cast<std::size_t>(entries.back().wave) + 1);
  std::size_t units = 0;
  for (const Unit& entry : entries) {
    waves.at(static_cast<std::size_t>(entry.wave)) += static_cast<std::size_t>(entry.count);
    units += static_cast<std::size_t>(entry.count);
  }
  if (units > max_units) {
    throw Refusal({{.message = fmt::format("the {} has {} units{}, and the limit is {}", name, units,
                                           waves.size() > 1 ? " in all its waves" : "", max_units),
                    .path = name}});
  }
  const auto empty = std::ranges::find(waves, 0U);
  if (empty == waves.end()) return;
  const std::string who =
      waves.size() > 1 ? fmt::format("wave {}", empty - waves.begin() + 1) : "the " + name;
  problems.push_back({.message = who + " has no unit, since every count is 0", .path = name});
}

/// A duel's check knows one unit a side, so each entry is shown to it against the other side's first.
void add_entry_problems(const Ruleset& ruleset, const Scenario& scenario, std::vector<Problem>& problems) {
  const std::size_t most = std::max(scenario.sides.attacker.size(), scenario.sides.defender.size());
  Scenario duel{.rules = scenario.rules};
  for (std::size_t entry = 0; entry < most; ++entry) {
    const auto place_in = [&](Side side) { return entry < scenario.sides[side].size() ? entry : 0; };
    for (const Side side : both_sides)
      duel.sides[side] = {{.stats = scenario.sides[side][place_in(side)].stats}};
    for (Problem& problem : ruleset.check(duel)) {
      for (const Side side : both_sides) {
        if (!problem.path.starts_with(name_of(side))) continue;
        problem.path.replace(0, name_of(side).size(),
                             entry_path(ruleset.schema, side, place_in(side), scenario.sides[side].size()));
      }
      const auto is_same = [&](const Problem& other) {
        return other.path == problem.path && other.message == problem.message;
      };
      if (std::ranges::none_of(problems, is_same)) problems.push_back(std::move(problem));
    }
  }
}

void add_objections(const Ruleset& ruleset, const Scenario& scenario, std::vector<Problem>& problems) {
  for (auto& [words, side, entry] : ruleset.voice.refuse(scenario)) {
    problems.push_back(
        {.message = std::move(words),
         .path = side ? entry_path(ruleset.schema, *side, entry, scenario.sides[*side].size()) : "rules"});
  }
}

}  // namespace

bool fights_battles(const Ruleset& ruleset) { return ruleset.has_combat() && !ruleset.battle; }

std::string no_battles(const Schema& schema, std::string_view key) {
  return fmt::format("{} has its own order of battle, and takes no '{}'", schema.name, key);
}

const Field* count_field(const Ruleset& ruleset) {
  static const Field count{.name = "count",
                           .type = Type::whole,
                           .min = 0,
                           .max = max_units,
                           .default_value = 1,
                           .help = "How many of this unit there are"};
  return fights_battles(ruleset) && !find_field(ruleset.schema.stats, count.name) ? &count : nullptr;
}

const Field& tactics_field() {
  static const Field tactics = [] {
    Field field{.name = "tactics",
                .type = Type::choice,
                .optional = true,
                .help = "Which enemy each of the side's units strikes, or best for best play"};
    for (const Pick pick : all_picks)
      field.names.emplace_back(std::string(name_of(pick)), static_cast<double>(pick));
    field.names.emplace_back("best", static_cast<double>(all_picks.size()));
    return field;
  }();
  return tactics;
}

std::optional<Value> tactics_in(const Scenario& scenario, Side side) {
  if (scenario.plays_best[side]) return tactics_field().names.back();
  const std::optional<Pick> pick = scenario.tactics[side];
  return pick ? std::optional{tactics_field().names.at(static_cast<std::size_t>(*pick))} : std::nullopt;
}

void set_tactics(Scenario& scenario, Side side, const Value& tactics) {
  const auto index = static_cast<std::size_t>(tactics.number);
  scenario.plays_best[side] = index == all_picks.size();
  scenario.tactics[side] = index < all_picks.size() ? std::optional{all_picks.at(index)} : std::nullopt;
}

std::string entry_path(const Schema& schema, Side side, std::size_t entry, std::size_t entries) {
  return schema.sides[side].several || entries > 1 ? fmt::format("{}.{}", name_of(side), entry + 1)
                                                   : std::string(name_of(side));
}

std::vector<Problem> scenario_problems(const Ruleset& ruleset, const Scenario& scenario) {
  std::vector<Problem> problems;
  const bool is_battle = fights_battles(ruleset) && !scenario.is_duel();
  if (is_battle) {
    for (const Side side : both_sides) add_count_problems(scenario.sides[side], side, problems);
  }
  if (scenario.sides.attacker.empty() || scenario.sides.defender.empty()) return problems;
  if (ruleset.voice.refuse && problems.empty()) add_objections(ruleset, scenario, problems);
  if (!ruleset.check || (!is_battle && !problems.empty())) return problems;
  if (!is_battle) return ruleset.check(scenario);
  add_entry_problems(ruleset, scenario, problems);
  return problems;
}

void check_scenario(const Ruleset& ruleset, const Scenario& scenario) {
  if (std::vector<Problem> problems = scenario_problems(ruleset, scenario); !problems.empty())
    throw BadInput(std::move(problems));
}

}  // namespace battlecalc
