#pragma once

#include <string_view>

#include "framework/model/settings.hpp"

namespace battlecalc {

void stop_if_asked(const Settings& settings);

/// As many as were asked for, but no more than there are cores.
int thread_count(const Settings& settings);

/// Limits the exact solver's work. A unit is about a nanosecond's worth, but is counted and not timed,
/// so that the same fight gets the same method on any machine.
class Budget {
 public:
  /// Work that was foreseen to be within `units` may turn out `leeway` times that, so that it is not lost.
  Budget(double units, const Settings& settings, double leeway = 1)
      : limit_(units * settings.effort), leeway_(leeway), settings_(settings) {}

  /// Throws Refusal if this much more would be too much. `what` is the cause: "the fight is so long".
  void foresee(double units, std::string_view what) const;

  /// The same, and counts the work. Throws Interrupted if the caller has asked to stop.
  void spend(double units, std::string_view what) {
    spent_ += units;
    if (spent_ >= next_check_) check(what);
  }

  double spent() const { return spent_; }
  const Settings& settings() const { return settings_; }

 private:
  void check(std::string_view what);

  double limit_;
  double leeway_;
  const Settings& settings_;
  double spent_ = 0;
  double next_check_ = 0;
};

}  // namespace battlecalc
