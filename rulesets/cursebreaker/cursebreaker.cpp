#include "framework/policy/crit.hpp"
#include "framework/policy/damage.hpp"
#include "framework/policy/hit.hpp"
#include "framework/policy/schedules.hpp"
#include "rulesets/cursebreaker/parts.hpp"

namespace battlecalc::rulesets {

// Accuracy is rolled against protection, a lead in it buys more damage rolls, and each side keeps its own
// time.
Ruleset cursebreaker() {
  const Term rolls{"1 + extra rolls", [](const Context& context) { return 1 + curse::extra_rolls(context); }};
  const Term waits{"first_attack is after_interval", [](const Context& context) {
                     return context.rules.text("first_attack") == "after_interval";
                   }};
  const Term drinks{"a player with potions", [](const Context& context) {
                      return context.self.side() == Side::attacker && context.rules.flag("potions");
                    }};
  const Duel duel{
      .hit = OpposedRolls{.accuracy = {"accuracy", curse::accuracy},
                          .protection = {"the target's protection", curse::protection},
                          .unprotected_top = 2},
      .crit = ForcedMaximum{.chance = {"(2 + critical_strike) in 101", curse::crit_chance},
                            .factor = 1.5,
                            .round_down = true},
      .damage = BestOfRolls{.maximum = {"the maximum damage", curse::max_damage}, .rolls = rolls},
      .schedule = TimedIntervals{.interval = own("interval"), .waits_first = waits, .never_falls = drinks},
  };
  Ruleset ruleset{.schema = curse::schema(), .duel = slots_of(duel)};
  curse::add_report(ruleset);
  return ruleset;
}

}  // namespace battlecalc::rulesets
