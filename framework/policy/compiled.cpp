#include "framework/policy/compiled.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "framework/chance/rounding.hpp"
#include "framework/document/errors.hpp"

namespace battlecalc {
namespace detail {

void ClockUse::add(const ClockUse& other) {
  constexpr double longest_period = 1e6;
  last_mark = std::max(last_mark, other.last_mark);
  if (other.period == 0 || other.period == period) return;
  if (period == 0) {
    period = other.period;
  } else if (is_whole_number(period) && is_whole_number(other.period) &&
             std::max(period, other.period) < longest_period) {
    period = static_cast<double>(std::lcm(std::llround(period), std::llround(other.period)));
  } else {
    last_mark = HUGE_VAL;
  }
}

double ClockUse::reduce(double clock) const {
  if (clock <= last_mark || nearly_equal(clock, last_mark)) return clock;
  const double beyond = std::floor(last_mark) + 1;
  if (period == 0) return beyond;
  return tidy_sum(clock, -period * true_floor((clock - beyond) / period), beyond + period);
}

Reads Reads::all_but_the_clock() {
  constexpr std::uint64_t all = ~std::uint64_t{0};
  return {.self = all, .target = all, .others = all, .standing = {true, true}, .ahead = true};
}

Reads Reads::everything() {
  Reads reads = all_but_the_clock();
  reads.add({.leaders = true,
             .fallen = true,
             .place = true,
             .strike = true,
             .once = true,
             .clock = true,
             .clock_use = {HUGE_VAL}});
  return reads;
}

void Reads::add(const Reads& other) {
  self |= other.self;
  target |= other.target;
  others |= other.others;
  for (const Side side : both_sides) standing[side] = standing[side] || other.standing[side];
  for (bool Reads::* flag : {&Reads::leaders, &Reads::fallen, &Reads::ahead, &Reads::place, &Reads::strike,
                             &Reads::once, &Reads::clock}) {
    this->*flag = this->*flag || other.*flag;
  }
  clock_use.add(other.clock_use);
}

}  // namespace detail

Distribution distribution_of(const Term& term, const Context& context) {
  return term.formula() != nullptr ? term.formula()->distribution(context) : Distribution{term(context)};
}

double measure_of(const Term& term, const Context& context) {
  try {
    return term(context);
  } catch (const BadInput&) {
    return NAN;
  }
}

void reject(const Term& term, const Context& context, const std::string& cause) {
  if (term.formula() != nullptr) term.formula()->reject(context, cause);
  throw BadInput(cause + ", for " + term.words());
}

}  // namespace battlecalc
