// A program written against release 0.1. It includes every header that was public then.
#include <cmath>
#include <iostream>

#include "battlecalc/chance/dice.hpp"
#include "battlecalc/chance/distribution.hpp"
#include "battlecalc/chance/probability.hpp"
#include "battlecalc/cli/command_line.hpp"
#include "battlecalc/config/load.hpp"
#include "battlecalc/document/errors.hpp"
#include "battlecalc/engine/run.hpp"
#include "battlecalc/model/battle.hpp"
#include "battlecalc/model/chain.hpp"
#include "battlecalc/model/format.hpp"
#include "battlecalc/model/metrics.hpp"
#include "battlecalc/model/result.hpp"
#include "battlecalc/model/scenario.hpp"
#include "battlecalc/model/schedule.hpp"
#include "battlecalc/model/schema.hpp"
#include "battlecalc/model/settings.hpp"
#include "battlecalc/model/side.hpp"
#include "battlecalc/model/stats.hpp"
#include "battlecalc/model/strike.hpp"
#include "battlecalc/model/table.hpp"
#include "battlecalc/policy/concepts.hpp"
#include "battlecalc/policy/context.hpp"
#include "battlecalc/policy/crit.hpp"
#include "battlecalc/policy/damage.hpp"
#include "battlecalc/policy/duel.hpp"
#include "battlecalc/policy/hit.hpp"
#include "battlecalc/policy/schedules.hpp"
#include "battlecalc/ruleset/planner.hpp"
#include "battlecalc/ruleset/registry.hpp"
#include "battlecalc/ruleset/roster.hpp"
#include "battlecalc/ruleset/ruleset.hpp"
#include "battlecalc/rulesets/builtin.hpp"

namespace {

using namespace battlecalc;

struct TwoDice {
  Distribution damage(const Context& context, const Modifiers& /*modifiers*/) const {
    return roll_dice("2d6").scaled(1, context.self["bonus"]);
  }
  std::string describe() const { return "Two dice, plus the bonus."; }
};

Ruleset brawl() {
  const Duel duel{.hit = FixedChance{.chance = 0.5},
                  .crit = NeverCrits{},
                  .damage = TwoDice{},
                  .schedule = AlternatingTurns{}};
  return {.schema = {.name = "brawl",
                     .stats = {{.name = "bonus", .type = Type::whole, .default_value = 0},
                               {.name = "health", .above = 0, .role = Role::health}}},
          .duel = slots_of(duel)};
}

int failures = 0;

void expect(bool holds, const char* fact) {
  if (holds) return;
  std::cerr << "no longer true: " << fact << "\n";
  ++failures;
}

}  // namespace

int main(int argc, char** argv) {
  Registry registry = builtin_rulesets();
  registry.add(brawl());
  if (argc > 1) return run_command_line(argc, argv, registry);

  // The first blow to land wins, so the attacker's chance is 1/2 + 1/8 + 1/32 + ... = 2/3.
  const Fight fight =
      parse_fight("{ruleset: brawl, attacker: {health: 1}, defender: {health: 1}}", "sample", registry);
  const Result exact = run(*fight.ruleset, fight.scenario, fight.settings);
  expect(std::abs(*exact.metrics["attacker_win"] - 2.0 / 3) < 1e-7, "the first to strike wins two in three");
  expect(!format_chance(*exact.metrics["attacker_win"]).empty(), "a chance can be worded");
  expect(exact.distribution("duration")->quantile(0.7) == 2, "three in four end by the second turn");
  expect(log_fight(*fight.ruleset, fight.scenario, 1).outcome.has_value(), "a logged fight ends");

  const Scenario scenario = make_scenario(fight.ruleset->schema, {{"health", 1}}, {{"health", 1}});
  const Result sampled =
      run(*fight.ruleset, scenario, {.method = Method::simulate, .trials = 10'000, .seed = 3});
  const Metric& win = *sampled.metrics.find("attacker_win");
  expect(std::abs(*win.value - 2.0 / 3) < 5 * *win.standard_error, "sampling agrees");

  try {
    load_fight("no-such-file.yaml", registry);
    expect(false, "a missing file is refused");
  } catch (const BadInput& error) {
    expect(error.problems().front().where.file == "no-such-file.yaml", "a mistake has its place");
  }
  return failures;
}
