#include "framework/engine/race/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "framework/chance/rounding.hpp"
#include "framework/document/errors.hpp"

namespace battlecalc {
namespace {

/// Ticks stop here instead of overflowing, and a fight that gets this far is refused.
constexpr Tick horizon = Tick{1} << 62;

Tick repeated(Tick period, std::int64_t times, Tick offset) {
  if (static_cast<double>(period) * static_cast<double>(times) >= static_cast<double>(horizon))
    return horizon;
  return std::min(horizon, period * times + offset);
}

/// Into how many parts a second must be cut for every time to be whole. Times that are no simple fractions
/// are rounded to nanoseconds.
double parts_of_a_second(const Timed& timed) {
  constexpr double most_parts = 1e9;
  std::int64_t parts = 1;
  for (const Time time : {timed.interval.attacker, timed.interval.defender, timed.first.attacker,
                          timed.first.defender, timed.limit.value_or(Time{})}) {
    const auto fraction = as_fraction(time.in_seconds(), 2e-15 * time.in_seconds());
    if (!fraction || fraction->bottom > most_parts) return Time::ticks_per_second;
    parts = std::lcm(parts, static_cast<std::int64_t>(fraction->bottom));
    if (static_cast<double>(parts) > most_parts) return Time::ticks_per_second;
  }
  return static_cast<double>(parts);
}

}  // namespace

Timeline::Timeline(const Rounds& rounds, const Rounds::Order& order) {
  const Tick turns = std::ssize(order);
  for (const Side side : both_sides) {
    rhythms_[side].period = std::max<Tick>(1, turns);
    for (Tick beat = 0; beat < turns; ++beat) {
      if (strikes_in(order[static_cast<std::size_t>(beat)], side)) rhythms_[side].beats.push_back(beat);
    }
  }
  if (!rounds.counts_turns) ticks_per_count_ = rhythms_.attacker.period;
  if (rounds.limit) {
    end_ = repeated(turns, *rounds.limit, 0);
    duration_at_end_ =
        static_cast<double>(*rounds.limit) * static_cast<double>(rounds.counts_turns ? turns : 1);
  }
}

Timeline::Timeline(const Timed& timed)
    : ticks_per_count_(2), first_count_(0), counts_per_unit_(parts_of_a_second(timed)) {
  const auto parts = [&](Time time) { return std::llround(time.in_seconds() * counts_per_unit_); };
  Tick grain = 0;
  for (const Side side : both_sides)
    grain = std::gcd(grain, std::gcd(parts(timed.interval[side]), parts(timed.first[side])));
  count_size_ = static_cast<double>(grain);
  // Each instant is two ticks, so that one side can go first in it.
  for (const Side side : both_sides) {
    const Tick delay = strikes_in(timed.first_at_a_tie, side) ? 0 : 1;
    rhythms_[side] = {{2 * (parts(timed.first[side]) / grain) + delay},
                      2 * (parts(timed.interval[side]) / grain)};
  }
  if (timed.limit) {
    end_ = 2 * (parts(*timed.limit) / grain + 1);
    duration_at_end_ = static_cast<double>(parts(*timed.limit)) / counts_per_unit_;
  }
}

Tick Timeline::tick_of(Side side, std::int64_t nth) const {
  const auto& [beats, period] = rhythms_[side];
  if (beats.empty()) return never;
  if (beats.size() == 1) return repeated(period, nth - 1, beats.front());
  return repeated(period, (nth - 1) / std::ssize(beats),
                  beats[static_cast<std::size_t>(nth - 1) % beats.size()]);
}

std::int64_t Timeline::attacks_before(Side side, Tick tick) const {
  const auto& [beats, period] = rhythms_[side];
  if (beats.empty() || tick <= beats.front()) return 0;
  const Tick last = std::min(tick, horizon) - 1;
  const std::int64_t periods = (last - beats.front()) / period;
  return periods * std::ssize(beats) +
         (std::ranges::upper_bound(beats, last - periods * period) - beats.begin());
}

double Timeline::duration_at(Tick tick) const {
  if (tick >= horizon) throw Refusal("the fight outlasts the clock, whose limit is 2^62 ticks");
  if (tick == end_) return duration_at_end_;
  const Tick count = tick / ticks_per_count_ + first_count_;
  return static_cast<double>(count) * count_size_ / counts_per_unit_;
}

std::vector<Weighted<Timeline>> timelines_of(const Schedule& schedule) {
  std::vector<Weighted<Timeline>> timelines;
  if (const auto* rounds = std::get_if<Rounds>(&schedule.timing)) {
    for (const auto& [chance, order] : rounds->orders) timelines.push_back({chance, {*rounds, order}});
  } else {
    timelines.push_back({1, Timeline{std::get<Timed>(schedule.timing)}});
  }
  return timelines;
}

}  // namespace battlecalc
