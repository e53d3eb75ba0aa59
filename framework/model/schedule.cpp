#include "framework/model/schedule.hpp"

#include <fmt/format.h>

#include <cmath>

#include "framework/document/errors.hpp"

namespace battlecalc {

Time Time::seconds(double seconds) {
  const bool in_range = seconds >= 0 && seconds <= max_seconds;
  if (!in_range) {
    throw BadInput(fmt::format("a time must be from 0 to {:.0f} seconds, not {}", max_seconds, seconds));
  }
  Time time;
  time.ticks_ = std::llround(seconds * ticks_per_second);
  time.seconds_ = seconds;
  return time;
}

}  // namespace battlecalc
