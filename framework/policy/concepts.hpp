#pragma once

#include <concepts>
#include <optional>
#include <string>

#include "framework/chance/distribution.hpp"
#include "framework/model/schedule.hpp"
#include "framework/policy/context.hpp"

namespace battlecalc {

/// What being critical does to an attack. An ordinary attack has the defaults.
/// The duel itself applies the last three to whatever the damage policy returns, in this order.
struct Modifiers {
  bool critical = false;
  bool best_hit_roll = false;  ///< A hit policy with no roll ignores it.
  bool maximum_damage = false;
  double damage_factor = 1;
  bool round_down = false;

  bool operator==(const Modifiers&) const = default;
};

struct Critical {
  Probability chance{};
  Modifiers modifiers{};
};

/// Every policy can say what it does, in a sentence.
template <class Policy>
concept Described = std::copy_constructible<Policy> && requires(const Policy& policy) {
  { policy.describe() } -> std::convertible_to<std::string>;
};

/// Does the attack land?
template <class Policy>
concept HitPolicy =
    Described<Policy> && requires(const Policy& policy, const Context& context, const Modifiers& modifiers) {
      { policy.hit(context, modifiers) } -> std::same_as<Probability>;
    };

/// Is it critical, and what does that change?
template <class Policy>
concept CritPolicy = Described<Policy> && requires(const Policy& policy, const Context& context) {
  { policy.crit(context) } -> std::same_as<Critical>;
};

/// How much does it deal when it lands? Damage below 0 counts as 0.
template <class Policy>
concept DamagePolicy =
    Described<Policy> && requires(const Policy& policy, const Context& context, const Modifiers& modifiers) {
      { policy.damage(context, modifiers) } -> std::same_as<Distribution>;
    };

/// Who strikes when? `context.self` is the attacker. One that reads health or status is asked again
/// before each round, or for the next interval after each timed attack.
template <class Policy>
concept SchedulePolicy = Described<Policy> && requires(const Policy& policy, const Context& context) {
  { policy.schedule(context) } -> std::same_as<Schedule>;
};

/// Whom does it strike? It is asked of each standing enemy, as `context.target`. The highest priority is
/// struck, and one with none never is. The side's tactics choose among equals.
template <class Policy>
concept TargetPolicy = Described<Policy> && requires(const Policy& policy, const Context& context) {
  { policy.priority(context) } -> std::same_as<std::optional<double>>;
};

}  // namespace battlecalc
