#include "framework/report/fight/fight_log.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "framework/model/battle.hpp"
#include "framework/model/format.hpp"

namespace battlecalc {
namespace {

constexpr std::size_t blows_of_a_stalemate = 10;

/// Each side's health before the first blow, as its entries in a log count it.
PerSide<double> starting_health(const NamedResult& named) {
  const Battle battle = make_battle(named.ruleset, named.scenario);
  if (const auto* race = std::get_if<Race>(&battle)) return race->health;
  const auto walker = std::get<Chain>(battle).walker();
  return walker->judge(walker->start()).health_left;
}

std::string health_changes(const FightLog& log, std::vector<double>& health,
                           const std::vector<double>& after) {
  std::vector<std::string> changes;
  for (std::size_t unit = 0; unit < after.size(); ++unit) {
    if (std::exchange(health.at(unit), after[unit]) != after[unit])
      changes.push_back(fmt::format("{}: {}", log.units[unit].name, format_number(after[unit])));
  }
  return fmt::format("{}", fmt::join(changes, ", "));
}

}  // namespace

FightLog log_in_sentences(FightLog log, const NamedResult& named) {
  const bool by_side = log.units.empty();
  if (by_side) {
    const PerSide<double> health = starting_health(named);
    for (const Side side : both_sides) log.units.push_back({named.names[side], side, health[side]});
  }
  for (FightLog::Entry& entry : log.entries) {
    if (by_side) entry.unit_health = {entry.health.attacker, entry.health.defender};
    if (by_side && entry.actor) entry.unit = static_cast<std::size_t>(*entry.actor);
    if (entry.unit) {
      entry.words.insert(0, log.units.at(*entry.unit).name + " ");
    } else if (entry.actor) {
      entry.words.insert(0, named.names[*entry.actor] + " ");
    }
  }
  return log;
}

TextTable log_table(const FightLog& log, std::uint64_t seed, const NamedResult& named) {
  const bool is_battle = log.units.size() > 2;
  TextTable table{.title = fmt::format("One fight, with seed {}", seed),
                  .headings = {{capitalised(log.duration_unit), Align::right}, {"What happens"}}};
  if (is_battle) table.headings.push_back({"Health left"});
  for (const Side side : both_sides) {
    if (!is_battle) table.headings.push_back({named.names[side] + " health", Align::right});
  }
  std::vector<double> health;
  for (const FightLog::Fighter& unit : log.units) health.push_back(unit.joins > 0 ? 0 : unit.health);
  const bool endless =
      !log.outcome && named.result.metrics["unfinished"] == 1 && !named.result.metrics["duration"];
  for (const FightLog::Entry& entry : log.entries) {
    if (endless && table.rows.size() == blows_of_a_stalemate) break;
    auto& row = table.rows.emplace_back(std::vector{format_number(entry.time), entry.words});
    if (is_battle) row.push_back(health_changes(log, health, entry.unit_health));
    for (const Side side : both_sides) {
      if (!is_battle) row.push_back(format_number(entry.health[side]));
    }
  }
  if (table.rows.empty())
    table.rows.emplace_back(std::vector<std::string>{"0", "Nothing"}).resize(table.headings.size());
  table.notes.push_back(log.outcome ? outcome_text(*log.outcome, named.ruleset.schema, named.names) + "."
                                    : "The fight goes on; the log stops here.");
  return table;
}

}  // namespace battlecalc
