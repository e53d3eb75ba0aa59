#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "framework/model/schedule.hpp"

namespace battlecalc {

/// Orders a race's attacks. Two at the same tick are simultaneous.
using Tick = std::int64_t;

/// When every attack of a race falls, in closed form, so that an engine can skip ahead.
class Timeline {
 public:
  static constexpr Tick never = std::numeric_limits<Tick>::max();

  Timeline(const Rounds& rounds, const Rounds::Order& order);
  explicit Timeline(const Timed& timed);

  bool ever_strikes(Side side) const { return !rhythms_[side].beats.empty(); }
  bool has_one_beat(Side side) const { return rhythms_[side].beats.size() == 1; }
  /// The tick of a side's `nth` attack, from 1, whether or not the fight lasts that long.
  Tick tick_of(Side side, std::int64_t nth) const;
  std::int64_t attacks_before(Side side, Tick tick) const;
  /// The first tick that is not played, or `never`.
  Tick end() const { return end_; }
  /// The length of a fight that ends at this tick, or at `end()`.
  double duration_at(Tick tick) const;

 private:
  /// Beats that repeat every `period`.
  struct Rhythm {
    std::vector<Tick> beats;
    Tick period = 1;
  };

  PerSide<Rhythm> rhythms_;
  Tick end_ = never;
  double duration_at_end_ = 0;
  // The duration is (tick / ticks_per_count_ + first_count_) * count_size_ / counts_per_unit_.
  Tick ticks_per_count_ = 1;
  Tick first_count_ = 1;
  double count_size_ = 1;
  double counts_per_unit_ = 1;
};

/// One timeline for each way that the initiative may fall.
std::vector<Weighted<Timeline>> timelines_of(const Schedule& schedule);

}  // namespace battlecalc
