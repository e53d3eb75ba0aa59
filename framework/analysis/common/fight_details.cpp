#include "framework/analysis/common/fight_details.hpp"

#include "framework/engine/run.hpp"
#include "framework/ruleset/describe.hpp"

namespace battlecalc {

FightDetails details_of(const Fight& fight, DetailsWanted wanted) {
  FightDetails details;
  if (wanted.explain) {
    auto& attacks = details.attacks.emplace(PerSide<std::vector<Working>>{});
    for (const Side side : both_sides) attacks[side] = explain_attack(*fight.ruleset, fight.scenario, side);
  }
  if (wanted.log)
    details.log = log_fight(*fight.ruleset, fight.scenario, fight.settings.seed, fight.settings);
  return details;
}

}  // namespace battlecalc
