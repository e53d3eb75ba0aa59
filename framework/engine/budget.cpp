#include "framework/engine/budget.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "framework/document/errors.hpp"
#include "framework/engine/threads.hpp"

namespace battlecalc {

void stop_if_asked(const Settings& settings) {
  if (settings.should_stop && settings.should_stop()) throw Interrupted{};
}

int thread_count(const Settings& settings) {
  if (settings.threads == 1) return 1;  // Asking for the cores would start TBB.
  const int cores = core_count();
  return settings.threads > 0 ? std::min(settings.threads, cores) : cores;
}

void Budget::foresee(double units, std::string_view what) const {
  if (units <= limit_ && spent_ + units <= leeway_ * limit_) return;
  throw Refusal(fmt::format("{} that an exact answer passes the limit of {} steps of work", what,
                            fmt::group_digits(std::llround(limit_))));
}

void Budget::check(std::string_view what) {
  constexpr double units_between_checks = 1e5;
  foresee(0, what);
  stop_if_asked(settings_);
  next_check_ = spent_ + units_between_checks;
}

}  // namespace battlecalc
