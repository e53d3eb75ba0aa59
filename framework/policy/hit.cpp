#include "framework/policy/hit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/model/format.hpp"

namespace battlecalc {
namespace {

struct Roll {
  double low;
  double high;
};

double chance_at_most(Roll roll, double value) {
  if (value >= roll.high) return 1;
  return value <= roll.low ? 0 : (value - roll.low) / (roll.high - roll.low);
}

/// The mean of `chance_at_most(guard, x)` over the attack roll x: 0 below the guard's range, linear
/// within it and 1 above it. No term is negative, so a tiny chance keeps its digits.
double chance_to_match(Roll attack, Roll guard) {
  if (attack.low == attack.high) return chance_at_most(guard, attack.high);
  const double from = std::clamp(guard.low, attack.low, attack.high);
  const double to = std::clamp(guard.high, attack.low, attack.high);
  const double within = (to - from) * chance_at_most(guard, (from + to) / 2);
  return (within + (attack.high - to)) / (attack.high - attack.low);
}

}  // namespace

Probability AlwaysHits::hit(const Context& context, const Modifiers& /*modifiers*/) {
  context.explain("Hit", [] { return "always lands"; });
  return Probability{1};
}

std::string AlwaysHits::describe() { return "Every attack lands."; }

Probability FixedChance::hit(const Context& context, const Modifiers& /*modifiers*/) const {
  const Probability lands{chance(context)};
  context.explain("Hit",
                  [&] { return fmt::format("{} = {}", chance.words(), format_chance(lands.value())); });
  return lands;
}

std::string FixedChance::describe() const {
  return "An attack lands with a chance of " + chance.words() + ".";
}

Probability OpposedRolls::hit(const Context& context, const Modifiers& modifiers) const {
  const double best = std::max(0.0, accuracy(context));
  const double armour = protection(context);
  const Roll attack{modifiers.best_hit_roll ? best : 0, best};
  const Roll guard = armour > 0 ? Roll{0, armour} : Roll{armour, std::max(armour, unprotected_top(context))};
  const Probability lands{chance_to_match(attack, guard)};
  context.explain("Hit", [&] {
    return fmt::format("a roll of {} to {} against one of {} to {} lands {}", format_number(attack.low),
                       format_number(attack.high), format_number(guard.low), format_number(guard.high),
                       format_chance(lands.value()));
  });
  return lands;
}

std::string OpposedRolls::describe() const {
  return fmt::format("Opposed rolls: a roll from 0 to {} lands unless a roll from 0 to {} is higher.",
                     accuracy.words(), protection.words());
}

}  // namespace battlecalc
