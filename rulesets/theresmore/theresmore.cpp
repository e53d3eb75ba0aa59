#include "framework/policy/crit.hpp"
#include "framework/policy/damage.hpp"
#include "framework/policy/hit.hpp"
#include "framework/policy/schedules.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc::rulesets {

// Defence is taken off each blow, and the sides take turns.
Ruleset theresmore() {
  const Schema schema{
      .name = "theresmore",
      .summary = "The TheresMore Battle Calculator's duel (the game's own armies are theresmore-game)",
      .stats = {{.name = "attack",
                 .min = 0,
                 .role = Role::attack,
                 .example = {60, 70},
                 .help = "Damage before the target's defence"},
                {.name = "defence",
                 .min = 0,
                 .role = Role::defence,
                 .example = {40, 35},
                 .help = "Taken off each blow"},
                {.name = "health",
                 .above = 0,
                 .role = Role::health,
                 .example = {120, 100},
                 .help = "The damage that fells it"}},
      .rules = {{.name = "variance",
                 .type = Type::fraction,
                 .default_value = 0.1,
                 .help = "How far a blow may stray either way"},
                {.name = "min_damage",
                 .min = 0,
                 .default_value = 1,
                 .help = "The least that a blow deals, before variance"}},
      .sides = {{.name = "Attacker", .example = "name=Knight"}, {.name = "Defender", .example = "name=Orc"}},
      .report = {"SIDE_damage_per_attack", "SIDE_attacks_to_kill"},
      .assumptions = {"This is the published calculator's model; the game's own combat is theresmore-game.",
                      "Damage is a real number, never rounded."},
      .title = "Theresmore, calculator duel",
  };
  const Duel duel{
      .hit = AlwaysHits{},
      .crit = NeverCrits{},
      .damage = WithVariance{AttackMinusDefence{.attack = own("attack"),
                                                .defence = targets("defence"),
                                                .minimum = rule("min_damage")},
                             rule("variance")},
      .schedule = AlternatingTurns{},
  };
  return {.schema = schema, .duel = slots_of(duel)};
}

}  // namespace battlecalc::rulesets
