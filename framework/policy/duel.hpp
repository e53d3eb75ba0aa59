#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "framework/model/battle.hpp"
#include "framework/policy/concepts.hpp"

namespace battlecalc {

/// Four policies, checked at compile time.
template <HitPolicy Hit, CritPolicy Crit, DamagePolicy Damage, SchedulePolicy Timing>
struct Duel {
  Hit hit;
  Crit crit;
  Damage damage;
  Timing schedule;
};

/// A policy chosen at run time.
template <class Answer, class... Question>
struct Slot {
  std::function<Answer(const Context&, Question...)> ask;
  std::string words;
};

using HitSlot = Slot<Probability, const Modifiers&>;
using CritSlot = Slot<Critical>;
using DamageSlot = Slot<Distribution, const Modifiers&>;
using ScheduleSlot = Slot<Schedule>;

template <HitPolicy Policy>
HitSlot hit_slot(const Policy& policy) {
  return {[policy](const Context& context, const Modifiers& crit) { return policy.hit(context, crit); },
          policy.describe()};
}

template <CritPolicy Policy>
CritSlot crit_slot(const Policy& policy) {
  return {[policy](const Context& context) { return policy.crit(context); }, policy.describe()};
}

template <DamagePolicy Policy>
DamageSlot damage_slot(const Policy& policy) {
  return {[policy](const Context& context, const Modifiers& crit) { return policy.damage(context, crit); },
          policy.describe()};
}

template <SchedulePolicy Policy>
ScheduleSlot schedule_slot(const Policy& policy) {
  return {[policy](const Context& context) { return policy.schedule(context); }, policy.describe()};
}

/// How one attack turned out.
struct Blow {
  bool landed;
  bool critical;
  double damage;
};

/// A number that each side carries through the fight, and that strikes may set.
struct Status {
  std::string name;
  Term initial = 0.0;
};

/// A duel's replaceable parts. Only the first four are needed.
struct DuelSlots {
  static constexpr std::size_t max_statuses = 32;

  HitSlot hit;
  CritSlot crit;
  DamageSlot damage;
  ScheduleSlot schedule;

  /// Numbers rolled once an attack, which every later part sees as `context.roll`.
  std::function<std::vector<Weighted<std::vector<double>>>(const Context&)> shared_roll{};
  /// What else a blow does, landed or not. Health and status are as they were before it.
  std::function<std::vector<Weighted<Aftermath>>(const Context&, const Blow&)> effects{};
  bool effects_see_damage = true;  ///< If not, they are asked once a damage roll, and ranges stay ranges.
  Term health = own("health");
  std::vector<Status> statuses{};
  bool health_counts_units = false;
  /// All that a strike depends on, where that is much less than the health and statuses it reads:
  /// `min(3, health)`, say. States that agree on these terms share one strike.
  std::optional<std::vector<Term>> situation{};
};

template <HitPolicy Hit, CritPolicy Crit, DamagePolicy Damage, SchedulePolicy Timing>
DuelSlots slots_of(const Duel<Hit, Crit, Damage, Timing>& duel) {
  return {hit_slot(duel.hit), crit_slot(duel.crit), damage_slot(duel.damage), schedule_slot(duel.schedule)};
}

/// A race if the strikes and schedule cannot change, and otherwise a chain.
Battle make_battle(const DuelSlots& duel, const Scenario& scenario);

/// The attack that `side` would make at the start. Empty when it needs `Context::draw`.
std::optional<Strike> first_strike(const DuelSlots& duel, const Scenario& scenario, Side side);

}  // namespace battlecalc
