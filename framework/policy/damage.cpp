#include "framework/policy/damage.hpp"

#include <fmt/format.h>
#include <utility>

#include <algorithm>

#include "framework/chance/dice.hpp"
#include "framework/document/errors.hpp"
#include "framework/model/format.hpp"

namespace battlecalc {
namespace {

std::int64_t at_least_one(double value) {
  return static_cast<std::int64_t>(std::clamp(true_floor(value), 1.0, 1e15));
}

}  // namespace

Distribution AttackMinusDefence::damage(const Context& context, const Modifiers& /*modifiers*/) const {
  const double blow = attack(context);
  const double guard = defence(context);
  const double least = minimum(context);
  const double dealt = std::max(least, blow - guard);
  context.explain("Damage", [&] {
    return fmt::format("max({}, {} attack − {} defence) = {}", format_number(least), format_number(blow),
                       format_number(guard), format_number(dealt));
  });
  return Distribution{dealt};
}

std::string AttackMinusDefence::describe() const {
  return fmt::format("Damage is {} minus {}, and at least {}.", attack.words(), defence.words(),
                     minimum.words());
}

Distribution DefenceRatio::damage(const Context& context, const Modifiers& /*modifiers*/) const {
  const double blow = attack(context);
  const double guard = defence(context);
  const double half = half_at(context);
  if (guard + half <= 0) {
    throw BadInput(fmt::format("{} ({}) plus {} must be above 0", defence.words(), guard, half));
  }
  // The same as 1 − guard / (guard + half), which would lose its digits to a large defence.
  const double dealt = blow * half / (guard + half);
  context.explain("Damage", [&] {
    return fmt::format("{0} attack × (1 − {1} / ({1} defence + {2})) = {3}", format_number(blow),
                       format_number(guard), format_number(half), format_number(dealt));
  });
  return Distribution{dealt};
}

std::string DefenceRatio::describe() const {
  return fmt::format("Damage is {} × (1 − D / (D + {})), where D is {}.", attack.words(), half_at.words(),
                     defence.words());
}

Distribution BestOfRolls::damage(const Context& context, const Modifiers& modifiers) const {
  const std::int64_t sides = at_least_one(maximum(context));
  if (modifiers.maximum_damage) return Distribution{static_cast<double>(sides)};
  const std::int64_t count = at_least_one(rolls(context));
  Distribution best = best_of(count, sides);
  context.explain("Damage", [&] {
    return fmt::format("{} from 1 to {}: {} on average",
                       count == 1 ? "one roll" : fmt::format("the best of {} rolls", count), sides,
                       format_number(best.mean()));
  });
  return best;
}

std::string BestOfRolls::describe() const {
  return fmt::format("Damage is the best of {} whole rolls from 1 to {}.", rolls.words(), maximum.words());
}

Distribution detail::vary(const Distribution& damage, double variance, const Context& context) {
  if (variance == 0) return damage;
  const auto vary_by = [&](double low, double high) {
    std::vector<Piece> pieces = damage.pieces();
    for (Piece& piece : pieces) piece = {piece.low * low, piece.high * high, piece.chance};
    return Distribution{std::move(pieces)};
  };
  if (!damage.is_discrete()) {
    const double factor =
        1 + variance * (2 * context.draw("variance multiplies one real range by another") - 1);
    return vary_by(factor, factor);
  }
  Distribution varied = vary_by(1 - variance, 1 + variance);
  context.explain("Variance", [&] {
    return fmt::format("× {} to {} = {} to {}", format_number(1 - variance), format_number(1 + variance),
                       format_number(varied.min()), format_number(varied.max()));
  });
  return varied;
}

}  // namespace battlecalc
