#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "framework/policy/concepts.hpp"

namespace battlecalc {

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

/// Numbers rolled once an attack, which every later part sees as `context.roll`.
using SharedRoll = std::function<std::vector<Weighted<std::vector<double>>>(const Context&)>;

/// What else a blow does, landed or not. Health and status are as they were before it.
using Effects = std::function<std::vector<Weighted<Aftermath>>(const Context&, const Blow&)>;

/// Among whom a strike finds its targets.
enum class Aim { enemies, allies, self, fallen_allies, any_allies };

/// How a strike chooses its targets. Each term but `count` sees a candidate as `target`.
struct Targets {
  Aim side = Aim::enemies;
  std::optional<Term> where{};  ///< Only those for which it is not 0.
  std::optional<Term> least{};
  std::optional<Term> most{};
  std::optional<Pick> pick{};   ///< Chooses among those that are left.
  std::optional<Term> count{};  ///< How many different units; one unless given.
  std::string words{};
};

/// Every enemy is as good as another, so the side's tactics decide, or else the order of the list.
struct ListedOrder {
  static std::optional<double> priority(const Context& /*context*/) { return 0; }
  static std::string describe() { return "A unit strikes the first enemy that stands."; }
};

template <TargetPolicy Policy>
Targets target_slot(const Policy& policy) {
  if constexpr (std::same_as<Policy, ListedOrder>) {
    return {};
  } else {
    const auto is_wanted = [policy](const Context& context) { return policy.priority(context) ? 1.0 : 0.0; };
    const auto priority = [policy](const Context& context) { return policy.priority(context).value_or(0); };
    return {.where = Term{"it has a priority", is_wanted},
            .most = Term{"its priority", priority},
            .words = policy.describe()};
  }
}

}  // namespace battlecalc
