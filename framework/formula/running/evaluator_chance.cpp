#include <fmt/format.h>
#include <algorithm>
#include <functional>
#include <utility>

#include <array>

#include "framework/chance/dice.hpp"
#include "framework/chance/die.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/running/arithmetic.hpp"
#include "framework/formula/running/evaluator.hpp"
#include "framework/formula/running/ranges.hpp"

namespace battlecalc::formula {
namespace {

/// A convolution gets through about this many pairs for the cost of one outcome.
constexpr std::size_t pairs_per_outcome = 128;

void add_point(double value, double chance, std::vector<Piece>& out) {
  if (!out.empty() && out.back().low == value && out.back().high == value) {
    out.back().chance += chance;
  } else {
    out.push_back({value, value, chance});
  }
}

}  // namespace

Distribution Evaluator::distribution(ExprId id) {
  if (!program_[id].is_random()) return Distribution{number(id)};
  std::vector<Piece> pieces;
  spread(id, 1, pieces);
  return Distribution{std::move(pieces)};
}

double Evaluator::mean(ExprId id) { return program_[id].is_random() ? distribution(id).mean() : number(id); }

/// Adds the expression's outcomes to `out`, with chances that sum to `chance`.
void Evaluator::spread(ExprId id, double chance, std::vector<Piece>& out) {
  const Expr& expr = program_[id];
  const auto once_rolls_are_made = [&](double share) {
    if (expr.is_rolled()) {
      spread_rolled(expr, share, out);
    } else {
      add_point(number(id), share, out);
    }
  };
  if (expr.rolls.empty()) {
    once_rolls_are_made(chance);
  } else {
    each_way(expr.rolls, chance, std::cref(once_rolls_are_made));
  }
}

void Evaluator::spread_rolled(const Expr& expr, double chance, std::vector<Piece>& out) {
  if (expr.op == Op::let) return spread(expr.operands[0], chance, out);
  if (takes_one_value(expr.op)) return spread_function(expr, chance, out);
  if (expr.op == Op::over) return spread_over(expr, chance, out);
  if (takes_two_values(expr.op)) {
    Distribution left = distribution(expr.operands[0]);
    return spread_operator(expr, expr.op, std::move(left), distribution(expr.operands[1]), chance, out);
  }

  // The other operands of these are worked out only if, or as often as, the first one says.
  const bool is_lazy = expr.op == Op::branch || expr.op == Op::look_up || expr.op == Op::repeat;
  std::array<double, 3> values{};
  const auto with_values = [&](double share) {
    if (is_roll(expr.op)) {
      add_pieces(expr, roll(expr, argument_of(expr.op, values[0]), argument_of(expr.op, values[1])), share,
                 out);
    } else {
      spread(chosen(expr, values[0]), share, out);
    }
  };
  const std::span operands{expr.operands};
  each_combination(expr, is_lazy ? operands.first(1) : operands, values, chance, std::cref(with_values));
}

/// Each unit or item has rolls of its own.
void Evaluator::spread_over(const Expr& expr, double chance, std::vector<Piece>& out) {
  std::optional<Distribution> total;
  each_it(expr, [&](double) {
    Distribution each = distribution(expr.operands[0]);
    if (total) {
      std::vector<Piece> joined;
      spread_operator(expr, expr.loop.join, *std::move(total), std::move(each), 1, joined);
      each = Distribution{std::move(joined)};
    }
    total = std::move(each);
  });
  add_pieces(expr, total.value_or(Distribution{expr.loop.of_none()}), chance, out);
}

void Evaluator::spread_function(const Expr& expr, double chance, std::vector<Piece>& out) {
  Distribution operand = distribution(expr.operands[0]);
  if (expr.op != Op::floor && expr.op != Op::round) operand = settled(expr, std::move(operand));
  spend(expr, operand.pieces().size());
  for (const Piece& piece : operand.pieces()) {
    if (piece.is_point()) {
      add_point(checked(expr, expr.op, piece.low, 0), chance * piece.chance, out);
      continue;
    }
    spend(expr, static_cast<std::size_t>(std::min(piece.high - piece.low, static_cast<double>(max_steps))));
    const double shift = expr.op == Op::round ? 0.5 : 0;
    add_pieces(expr, Distribution::uniform(piece.low + shift, piece.high + shift).floored(),
               chance * piece.chance, out);
  }
}

void Evaluator::spread_operator(const Expr& expr, Op op, Distribution left, Distribution right, double chance,
                                std::vector<Piece>& out) {
  if (!keeps_form(op, left.is_discrete(), right.is_discrete())) right = settled(expr, std::move(right));
  if (!keeps_form(op, left.is_discrete(), right.is_discrete())) left = settled(expr, std::move(left));

  const bool both_spread = left.pieces().size() > 1 && right.pieces().size() > 1;
  if (both_spread && (op == Op::add || op == Op::subtract) && left.is_whole() && right.is_whole()) {
    return add_pieces(expr, sum(expr, left, op == Op::add ? right : right.scaled(-1)), chance, out);
  }
  spend(expr, left.pieces().size() * right.pieces().size());
  for (const Piece& one : left.pieces()) {
    for (const Piece& other : right.pieces()) {
      const double share = chance * one.chance * other.chance;
      const double at_low_ends = checked(expr, op, one.low, other.low);
      if (one.is_point() && other.is_point()) {
        add_point(at_low_ends, share, out);
      } else {
        checked(expr, op, one.high, other.high);
        combine_ranges(op, one, other, share, out);
      }
    }
  }
}

void Evaluator::check_roll(const Expr& expr, double first, double second) {
  if (const std::string fault = fault_of_roll(expr.op, first, second); !fault.empty()) fail(expr, fault);
}

Distribution Evaluator::roll(const Expr& expr, double first, double second) {
  check_roll(expr, first, second);
  const auto whole = [](double value) { return static_cast<std::int64_t>(value); };
  switch (expr.op) {
    case Op::uniform:
      return Distribution::uniform(first, std::max(first, second));
    case Op::uniform_whole:
      return Distribution::uniform_whole(whole(first), whole(second));
    case Op::chance:
      return Distribution{{{0, 0, 1 - first}, {1, 1, first}}};
    case Op::repeat:
      return repeated(expr, first);
    default:
      break;
  }
  const bool is_held = expr.op == Op::dice_of;
  if (is_held && first == 0) return Distribution{0};
  if (!is_held && first == 1 && expr.again == Again::never)
    return Distribution::uniform_whole(1, whole(second));
  const Rethrow rethrow = rethrow_of(expr);
  std::optional<Distribution> total;
  try {
    total =
        is_held ? roll_dice(catalog().word(first), rethrow) : roll_dice(whole(first), whole(second), rethrow);
  } catch (const BadInput& error) {
    fail(expr, error.problems().front().message);
  }
  const auto half =
      static_cast<std::size_t>(std::min<double>(total->max() - total->min(), max_dice_total) / 2);
  spend(expr, half * half / pairs_per_outcome);
  return *std::move(total);
}

Rethrow Evaluator::rethrow_of(const Expr& dice) {
  return {dice.again == Again::low ? number(dice.operands.back()) : 0, dice.again == Again::top};
}

Distribution Evaluator::repeated(const Expr& expr, double times) {
  Distribution total{0};
  auto left = static_cast<int>(times);
  while (left > 0) {
    const int draws_before = draws_;
    Distribution once = distribution(expr.operands[1]);
    if (times > 1) once = settled(expr, std::move(once));
    if (draws_ != draws_before) {  // That was one sample, and the next repetition needs its own.
      total = sum(expr, total, once);
      --left;
      continue;
    }
    for (; left > 0; left /= 2) {
      if (left % 2 == 1) total = sum(expr, total, once);
      if (left > 1) once = sum(expr, once, once);
    }
  }
  return total;
}

Distribution Evaluator::sum(const Expr& expr, const Distribution& left, const Distribution& right) {
  const std::size_t pairs = left.pieces().size() * right.pieces().size();
  const auto is_dense = [](const Distribution& values) {
    return values.is_whole() &&
           values.max() - values.min() <= 8.0 * static_cast<double>(values.pieces().size());
  };
  spend(expr, 1 + (is_dense(left) && is_dense(right) ? pairs / pairs_per_outcome : pairs));
  checked(expr, Op::add, left.max(), right.max());
  return left + right;
}

/// `values` if they are discrete, and otherwise one of them at random.
Distribution Evaluator::settled(const Expr& expr, Distribution values) {
  if (values.is_discrete()) return values;
  if (seeks_extremes_)
    return Distribution{{{values.min(), values.min(), 1}, {values.max(), values.max(), 1}}};
  ++draws_;
  const std::string why = in_quotes(program_.passages[expr.passage].source->label) +
                          " uses a real range in a way that only sampling can follow";
  return Distribution{values.pick(frame_.draw(why))};
}

void Evaluator::add_pieces(const Expr& expr, const Distribution& values, double chance,
                           std::vector<Piece>& out) {
  spend(expr, values.pieces().size());
  if (out.empty()) out.reserve(values.pieces().size());
  for (const Piece& piece : values.pieces()) out.push_back({piece.low, piece.high, chance * piece.chance});
}

void Evaluator::spend(const Expr& expr, std::size_t outcomes) {
  steps_left_ -= static_cast<std::int64_t>(outcomes * steps_per_outcome);
  if (steps_left_ >= 0) return;
  const Source& source = *program_.passages[expr.passage].source;
  throw Refusal(
      {problem_at(source, expr.span.begin,
                  fmt::format("the rolls of '{}' can fall in too many ways; the limit is {} steps to "
                              "sum over them, so use fewer or smaller dice",
                              source.label, max_steps))});
}

}  // namespace battlecalc::formula
