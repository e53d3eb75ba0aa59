#include "rulesets/polytopia-game/assault.hpp"
#include "rulesets/polytopia-game/parts.hpp"

namespace battlecalc::polytopia_game {
namespace {

Ruleset make_ruleset() {
  const Schema schema = make_schema();
  const auto roster = std::make_shared<const Roster>(load_units(schema));
  Ruleset ruleset{
      .schema = schema,
      .battle = [roster](const Scenario& scenario) { return assault_chain(scenario, *roster); },
      .mechanics = mechanics(),
      .explain = [roster](const Scenario& scenario,
                          Side side) { return explain_blow(scenario, side, *roster); },
      .check = [roster](const Scenario& scenario) { return check_scenario(scenario, *roster); },
      .warn = [](const Scenario& scenario, const Result&) { return idle_stats(scenario); },
      .comment = [roster](const Ruleset&, const Scenario& scenario,
                          const Result&) { return comment_on(scenario, *roster); },
      .roster = roster,
      .planner = std::make_shared<const Planner>(make_planner(roster)),
  };
  add_for_each_side(
      ruleset,
      {.name = "stars_lost",
       .label = "Stars lost",
       .help = "what the units that fell or were captured cost to train"},
      [roster](const MetricInput& input, Side side) {
        return static_cast<double>(play(engagement_of(input.scenario, *roster)).end().stars_lost[side]);
      });
  return ruleset;
}

}  // namespace
}  // namespace battlecalc::polytopia_game

namespace battlecalc::rulesets {

Ruleset polytopia_game() { return polytopia_game::make_ruleset(); }

}  // namespace battlecalc::rulesets
