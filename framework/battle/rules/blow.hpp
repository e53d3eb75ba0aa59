#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "framework/battle/rules/terms.hpp"
#include "framework/policy/slots.hpp"

namespace battlecalc::battle {

inline constexpr std::string_view range_in_a_chain =
    "damage is a real range, in a fight that depends on health or status";

/// How one blow is worked out. As it is made, it always lands, is never critical and does nothing.
struct BlowRules {
  BlowRules();

  HitSlot hit;
  CritSlot crit;
  DamageSlot damage;
  Effects effects{};
  /// If not, it is worked out once, and not for each face of the die that hits.
  bool damage_sees_rolls = true;
  bool effects_see_damage = true;  ///< If not, they are asked once a damage roll, and ranges stay ranges.
  SharedRoll shared_roll{};
  /// The shared rolls that wait for the crit or, with `after_hit`, for the hit too.
  std::function<formula::Rolls(const Context&, const Blow&, bool after_hit)> later_roll{};
  /// All that it depends on, if that is known. States that agree on these terms share one table.
  std::optional<std::vector<Term>> situation = std::vector<Term>{};

  /// The same parts as formulas, which can be rolled. Those that `policies` lists have none.
  formula::BlowFormulas formulas{};
  std::set<std::string_view> policies{};
};

/// The shared roll, then the crit given that, the hit given the crit, and the damage given both.
Strike compose_strike(const BlowRules& rules, const Context& context);

/// A strike that needs real draws, averaged over draws that are spread evenly and reach both their ends.
Strike average_strike(const BlowRules& rules, Frame frame);

/// The damage of a blow that lands with these modifiers.
Distribution landed_damage(const BlowRules& rules, const Context& context, const Modifiers& modifiers);

}  // namespace battlecalc::battle
