#include "framework/formula/running/ranges.hpp"

#include <algorithm>

#include "framework/formula/running/arithmetic.hpp"

namespace battlecalc::formula {
namespace {

bool is_comparison(Op op) { return op == Op::less || op == Op::at_most || op == Op::equal; }

double share_below(const Piece& range, double limit) {
  return std::clamp((limit - range.low) / (range.high - range.low), 0.0, 1.0);
}

double share_less(const Piece& left, const Piece& right) {
  if (left.is_point() && right.is_point()) return calculate(Op::less, left.low, right.low);
  if (left.is_point()) return 1 - share_below(right, left.low);
  if (right.is_point()) return share_below(left, right.low);
  // Where `right` overlaps `left` the share below it is linear, so its mean is its value halfway.
  const double from = share_below(right, left.low);
  const double to = share_below(right, left.high);
  const double halfway = (std::max(left.low, right.low) + std::min(left.high, right.high)) / 2;
  return (to - from) * share_below(left, halfway) + (1 - to);
}

void add_piece(double low, double high, double chance, std::vector<Piece>& out) {
  if (chance > 0) out.push_back({low, high, chance});
}

void limit_range(Op op, const Piece& range, double limit, double chance, std::vector<Piece>& out) {
  const double below = share_below(range, limit);
  if (op == Op::min) {
    add_piece(range.low, std::min(range.high, limit), chance * below, out);
    add_piece(limit, limit, chance * (1 - below), out);
  } else {
    add_piece(limit, limit, chance * below, out);
    add_piece(std::max(range.low, limit), range.high, chance * (1 - below), out);
  }
}

}  // namespace

bool keeps_form(Op op, bool left_is_discrete, bool right_is_discrete) {
  if (is_comparison(op)) return true;
  if (op == Op::power || op == Op::mod || needs_catalog(op)) return left_is_discrete && right_is_discrete;
  if (op == Op::divide) return right_is_discrete;
  return left_is_discrete || right_is_discrete;
}

void combine_ranges(Op op, const Piece& left, const Piece& right, double chance, std::vector<Piece>& out) {
  if (is_comparison(op)) {
    const double holds = op == Op::equal ? 0 : share_less(left, right);
    add_piece(0, 0, chance * (1 - holds), out);
    add_piece(1, 1, chance * holds, out);
  } else if (op == Op::min || op == Op::max) {
    limit_range(op, left.is_point() ? right : left, left.is_point() ? left.low : right.low, chance, out);
  } else {
    const double one_end = calculate(op, left.low, right.low);
    const double other_end = calculate(op, left.high, right.high);
    add_piece(std::min(one_end, other_end), std::max(one_end, other_end), chance, out);
  }
}

}  // namespace battlecalc::formula
