#pragma once

#include <string>

#include "framework/policy/concepts.hpp"

namespace battlecalc {

/// `max(minimum, attack - defence)`.
struct AttackMinusDefence {
  Term attack;
  Term defence;
  Term minimum = 0.0;

  Distribution damage(const Context& context, const Modifiers& modifiers) const;
  std::string describe() const;
};

/// `attack * (1 - defence / (defence + half_at))`: a defence of `half_at` stops half.
struct DefenceRatio {
  Term attack;
  Term defence;
  Term half_at;

  Distribution damage(const Context& context, const Modifiers& modifiers) const;
  std::string describe() const;
};

/// The best of `rolls` whole rolls from 1 to `maximum`.
struct BestOfRolls {
  Term maximum;
  Term rolls = 1.0;

  Distribution damage(const Context& context, const Modifiers& modifiers) const;
  std::string describe() const;
};

namespace detail {
Distribution vary(const Distribution& damage, double variance, const Context& context);
}

/// Any damage policy, times a factor drawn uniformly from `1 - variance` to `1 + variance`.
template <DamagePolicy Base>
struct WithVariance {
  Base base;
  Term variance;

  Distribution damage(const Context& context, const Modifiers& modifiers) const {
    return detail::vary(base.damage(context, modifiers), variance(context), context);
  }
  std::string describe() const {
    return base.describe() + " It varies evenly by up to " + variance.words() + " either way.";
  }
};

template <DamagePolicy Base, std::convertible_to<Term> Variance>
WithVariance(Base, Variance) -> WithVariance<Base>;

}  // namespace battlecalc
