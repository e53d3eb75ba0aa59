#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "framework/policy/action.hpp"

namespace battlecalc {

/// Four policies and perhaps a fifth, checked at compile time.
template <HitPolicy Hit, CritPolicy Crit, DamagePolicy Damage, SchedulePolicy Timing,
          TargetPolicy Target = ListedOrder>
struct Duel {
  Hit hit;
  Crit crit;
  Damage damage;
  Timing schedule;
  Target target{};
};

/// A number that each unit carries through the fight, and that strikes may set.
struct Status {
  std::string name;
  Term initial = 0.0;
};

/// A ruleset's replaceable parts, for a duel or for sides of many units. Only the first four are needed.
struct DuelSlots {
  HitSlot hit;
  CritSlot crit;
  DamageSlot damage;
  ScheduleSlot schedule;

  SharedRoll shared_roll{};
  Effects effects{};
  bool effects_see_damage = true;  ///< If not, they are asked once a damage roll, and ranges stay ranges.
  Term health = own("health");
  std::vector<Status> statuses{};
  bool health_counts_units = false;
  /// All that a strike depends on, where that is much less than the health and statuses it reads:
  /// `min(3, health)`, say. States that agree on these terms share one strike.
  std::optional<std::vector<Term>> situation{};

  Targets target{};                  ///< Of the plain attack.
  std::optional<Term> strikes{};     ///< In one plain attack; one unless given.
  std::vector<Action> actions{};     ///< With the triggers. A unit takes the first action that it can.
  std::optional<Term> max_health{};  ///< Where healing stops, if anywhere.
};

template <HitPolicy Hit, CritPolicy Crit, DamagePolicy Damage, SchedulePolicy Timing, TargetPolicy Target>
DuelSlots slots_of(const Duel<Hit, Crit, Damage, Timing, Target>& duel) {
  return {.hit = hit_slot(duel.hit),
          .crit = crit_slot(duel.crit),
          .damage = damage_slot(duel.damage),
          .schedule = schedule_slot(duel.schedule),
          .target = target_slot(duel.target)};
}

}  // namespace battlecalc
