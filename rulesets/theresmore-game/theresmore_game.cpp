#include <algorithm>

#include "rulesets/theresmore-game/parts.hpp"

namespace battlecalc::theresmore_game {
namespace {

OwnMetric gold_lost() {
  return {.info = {.name = "attacker_gold_lost",
                   .label = "Gold to recruit again",
                   .help = "the gold that the player's losses cost to recruit again"},
          .compute = [](const MetricInput& input) {
            const Bill bill = cost_of_losses(input.scenario, input.metrics);
            const auto gold = std::ranges::find(bill, "gold", &Expense::resource);
            return gold == bill.end() ? 0 : gold->amount;
          }};
}

Ruleset make_ruleset() {
  const Schema schema = make_schema();
  return {
      .schema = schema,
      .battle = army_chain,
      .mechanics = mechanics(),
      .explain = explain_strikes,
      .check = check_scenario,
      .metrics = {gold_lost()},
      .comment = [](const Ruleset&, const Scenario& scenario,
                    const Result& result) { return comment_on(scenario, result); },
      .roster = std::make_shared<const Roster>(load_units_and_armies(schema)),
      .planner = std::make_shared<const Planner>(make_planner()),
  };
}

}  // namespace
}  // namespace battlecalc::theresmore_game

namespace battlecalc::rulesets {

Ruleset theresmore_game() { return theresmore_game::make_ruleset(); }

}  // namespace battlecalc::rulesets
