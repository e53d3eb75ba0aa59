#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "framework/document/text.hpp"
#include "framework/model/format.hpp"
#include "rulesets/theresmore-game/army.hpp"
#include "rulesets/theresmore-game/parts.hpp"

namespace battlecalc::theresmore_game {
namespace {

std::string bill_in_words(const Bill& bill) {
  std::vector<std::string> parts;
  for (const auto& [resource, amount] : bill) {
    parts.push_back(fmt::format("{} {}", format_number(amount < 10 ? amount : std::round(amount)), resource));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

Table losses_table(const Scenario& scenario, const Metrics& metrics, Side side) {
  const bool player = side == Side::attacker;
  Table table{.title = player ? "The player's losses" : "The enemy's losses",
              .columns = {{"unit", "Unit"}, {"soldiers", "Soldiers"}, {"lost", "Lost"}}};
  if (player) table.columns.push_back({"cost", "To recruit again"});
  for (const Stack& stack : army_of(scenario, side).line) {
    Row& row = table.rows.emplace_back(
        Row{stack_name(scenario, side, stack.listed),
            player ? static_cast<double>(stack.count) : sizes_of(stack, scenario.rules).mean(),
            metrics[losses_metric(scenario, side, stack.listed)].value_or(0)});
    if (player) row.emplace_back(bill_in_words(cost_of_losses(scenario, metrics, stack.listed)));
  }
  return table;
}

/// For a fight that leaves nothing to chance. It is empty for one that cannot end.
std::string certain_headline(const Metrics& metrics) {
  const std::optional<double> rounds = metrics["duration"];
  if (!rounds) return {};
  const std::string length = counted(format_number(*rounds), "round");
  if (metrics["attacker_health_left"] > 0)
    return fmt::format("Win chance 100%: the player wins in {}.", length);
  if (metrics["defender_health_left"] > 0) return fmt::format("Win chance 0%: the enemy wins in {}.", length);
  return fmt::format("Win chance 0%: both armies are gone in {}, so the enemy wins.", length);
}

std::string strike_in_words(const Stack& striker, const Stack& target, const std::string& target_name) {
  const bool doubled = has_advantage(striker.category, target.category);
  std::string words =
      doubled ? fmt::format("{} attack × 2 for advantage = {}", striker.attack, 2 * striker.attack)
              : fmt::format("{} attack", striker.attack);
  words += fmt::format(" against the {} defence of {}", target.defence, target_name);
  if (striker.splash > 0) return words + fmt::format("; hits the first {} in line", striker.splash);
  if (striker.trample == 0) return words;
  return words +
         fmt::format("; {}% of any attack to spare tramples on", format_number(100 * striker.trample));
}

}  // namespace

std::vector<Working> mechanics() {
  return {{"Hit",
           "always, on the first soldier in line; splash hits several, and trample carries on after a kill"},
          {"Crit", "never"},
          {"Damage", "the attack, doubled with advantage, taken from the soldier's defence; wounds last"},
          {"Schedule", "every soldier of both sides strikes once a round, until a side is gone"}};
}

std::vector<Working> explain_strikes(const Scenario& scenario, Side side) {
  const Army army = army_of(scenario, side);
  const Stack target = army_of(scenario, opponent(side)).line.front();
  std::vector<Working> lines;
  for (const std::size_t place : army.striking) {
    const Stack& striker = army.line[place];
    lines.push_back({stack_name(scenario, side, striker.listed),
                     strike_in_words(striker, target, stack_name(scenario, opponent(side), target.listed))});
  }
  return lines;
}

Commentary comment_on(const Scenario& scenario, const Result& result) {
  const Metrics& metrics = result.metrics;
  const bool varies = count_armies(sizes_of(army_of(scenario, Side::defender), scenario.rules)) > 1;
  double soldiers = 0;
  for (const Unit& unit : scenario.sides.attacker) soldiers += unit.stats["count"];
  const Bill bill = cost_of_losses(scenario, metrics);
  return {.headline = varies ? "" : certain_headline(metrics),
          .verdict = fmt::format("{} player loses {} of {}{}.", varies ? "On average the" : "The",
                                 format_number(metrics["attacker_losses"].value_or(0)),
                                 counted(format_number(soldiers), "soldier"),
                                 bill.empty() ? "" : fmt::format(", worth {}", bill_in_words(bill))),
          .tables = {losses_table(scenario, metrics, Side::attacker),
                     losses_table(scenario, metrics, Side::defender)}};
}

}  // namespace battlecalc::theresmore_game
