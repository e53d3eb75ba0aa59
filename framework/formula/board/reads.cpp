#include "framework/formula/board/reads.hpp"

#include <cmath>
#include <numeric>

#include "framework/chance/rounding.hpp"

namespace battlecalc::formula {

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

Reads Reads::everything() {
  constexpr std::uint64_t all = ~std::uint64_t{0};
  return {all, all, all, all, all, {true, true}, true, true, true, true, true, {HUGE_VAL}};
}

Reads Reads::of(const Group& group, Side asker) {
  if (group.part == Group::Part::self) return {.place = true};
  if (group.part == Group::Part::leaders) return {.leaders = true};
  if (group.before_fight) return {.place = group.part != Group::Part::all};
  const Side own = group.is_absolute ? Side::attacker : asker;
  Reads reads{.ahead = group.part == Group::Part::ahead, .place = group.part > Group::Part::ahead};
  reads.standing[own] = group.own != 0;
  reads.standing[opponent(own)] = group.other != 0;
  return reads;
}

void Reads::add(const Reads& other) {
  for (std::uint64_t Reads::* bits :
       {&Reads::self, &Reads::target, &Reads::others, &Reads::shared, &Reads::locals})
    this->*bits |= other.*bits;
  for (bool Reads::* flag : {&Reads::leaders, &Reads::fallen, &Reads::ahead, &Reads::place, &Reads::clock})
    this->*flag = this->*flag || other.*flag;
  for (const Side side : both_sides) standing[side] = standing[side] || other.standing[side];
  clock_use.add(other.clock_use);
}

}  // namespace battlecalc::formula
