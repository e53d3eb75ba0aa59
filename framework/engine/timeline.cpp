#include "framework/engine/timeline.hpp"

#include <algorithm>
#include <numeric>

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
    : ticks_per_count_(2), first_count_(0), counts_per_unit_(Time::ticks_per_second) {
  Tick grain = 0;
  for (const Side side : both_sides) {
    grain = std::gcd(grain, std::gcd(timed.interval[side].ticks(), timed.first[side].ticks()));
  }
  count_size_ = static_cast<double>(grain);
  // Each instant is two ticks, so that one side can go first in it.
  for (const Side side : both_sides) {
    const Tick delay = strikes_in(timed.first_at_a_tie, side) ? 0 : 1;
    rhythms_[side] = {{2 * (timed.first[side].ticks() / grain) + delay},
                      2 * (timed.interval[side].ticks() / grain)};
  }
  if (timed.limit) {
    end_ = 2 * (timed.limit->ticks() / grain + 1);
    duration_at_end_ = static_cast<double>(timed.limit->ticks()) / counts_per_unit_;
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
