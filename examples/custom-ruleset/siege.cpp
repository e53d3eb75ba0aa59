#include "siege.hpp"

#include "battlecalc/policy/crit.hpp"
#include "battlecalc/policy/hit.hpp"
#include "battlecalc/policy/schedules.hpp"
#include "exploding_die.hpp"

namespace siege {

battlecalc::Ruleset ruleset() {
  using namespace battlecalc;
  const Schema schema{
      .name = "siege",
      .summary = "Siege engines with exploding dice",
      .stats = {{.name = "walls", .type = Type::whole, .min = 1, .role = Role::health, .example = {20}},
                {.name = "aim", .type = Type::fraction, .example = {0.5}, .help = "The chance to hit"},
                {.name = "die", .type = Type::whole, .min = 2, .max = 100, .default_value = 6}},
      .report = {"SIDE_damage_per_attack"},
  };
  DuelSlots duel = slots_of(Duel{
      .hit = FixedChance{own("aim")},
      .crit = NeverCrits{},
      .damage = ExplodingDie{own("die")},
      .schedule = AlternatingTurns{},
  });
  duel.health = own("walls");
  return {.schema = schema, .duel = duel};
}

}  // namespace siege
