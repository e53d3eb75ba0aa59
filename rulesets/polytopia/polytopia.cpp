#include "framework/model/format.hpp"
#include "framework/policy/crit.hpp"
#include "framework/policy/damage.hpp"
#include "framework/policy/hit.hpp"
#include "framework/policy/schedules.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc::rulesets {
namespace {

Schema schema() {
  return {
      .name = "polytopia",
      .summary = "The Polytopia Battle Calculator's duel, with chance (the real game is polytopia-game)",
      .stats = {{.name = "attack",
                 .min = 0,
                 .role = Role::attack,
                 .example = {3},
                 .help = "Damage before the target's defence"},
                {.name = "defence",
                 .min = 0,
                 .role = Role::defence,
                 .example = {1, 2},
                 .help = "Soaks a share of each blow; 5 soaks half"},
                {.name = "health",
                 .above = 0,
                 .role = Role::health,
                 .example = {5},
                 .help = "The damage that fells it"},
                {.name = "stars",
                 .min = 0,
                 .max = 100,
                 .default_value = 0,
                 .example = {10, 0},
                 .help = "Crit chance, in percent"}},
      .rules = {{.name = "terrain",
                 .min = 1,
                 .names = {{"none", 1}, {"forest", 1.25}, {"ruins", 1.25}, {"city", 1.5}, {"capital", 2}},
                 .default_value = Value{"none", 1},
                 .help = "Multiplies the defender's defence"},
                {.name = "variance",
                 .type = Type::fraction,
                 .default_value = 0.1,
                 .help = "How far a blow may stray either way"}},
      .sides = {{.name = "Attacker", .example = "name=Archer"},
                {.name = "Defender", .example = "name=Warrior"}},
      .report = {"SIDE_damage_per_attack", "SIDE_attacks_to_kill"},
      .assumptions = {"This is the published calculator's model. The game itself has no chance and another "
                      "formula: use polytopia-game.",
                      "Ruins multiply defence by 1.25 and a city by 1.5."},
      .title = "Polytopia, calculator duel",
  };
}

double defence_on_terrain(const Context& context) {
  const double defence = context.target["defence"];
  const double terrain = context.target.side() == Side::defender ? context.rules["terrain"] : 1;
  if (terrain != 1) {
    context.explain("Terrain", [&] {
      return format_number(defence) + " defence × " + format_number(terrain) + " = " +
             format_number(defence * terrain);
    });
  }
  return defence * terrain;
}

Commentary verdict(const Ruleset& /*ruleset*/, const Scenario& /*scenario*/, const Result& result) {
  constexpr double rounding = 1e-12;
  const double win = result.metrics["attacker_win"].value_or(0);
  if (win > 0.8 + rounding) return {.verdict = "Safe: the attack wins more than 80% of the time."};
  if (win >= 0.5 - rounding) return {.verdict = "Bring support: the attack wins 50% to 80% of the time."};
  return {.verdict = "Avoid: the attack wins less than half of the time."};
}

}  // namespace

// Defence soaks a share of each blow, and a surviving defender strikes back.
Ruleset polytopia() {
  const Term defence{"the target's defence (times the terrain, for the defender)", defence_on_terrain};
  const Duel duel{
      .hit = AlwaysHits{},
      .crit = Multiplier{.chance = percent(own("stars")), .factor = 1.5},
      .damage = WithVariance{DefenceRatio{.attack = own("attack"), .defence = defence, .half_at = 5},
                             rule("variance")},
      .schedule = StrikeAndRetaliate{},
  };
  return {.schema = schema(), .duel = slots_of(duel), .comment = verdict};
}

}  // namespace battlecalc::rulesets
