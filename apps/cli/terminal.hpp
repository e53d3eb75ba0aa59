#pragma once

#include <chrono>
#include <cstdio>
#include <mutex>
#include <string_view>

#include "framework/report/text.hpp"

namespace battlecalc::cli {

/// Whether `file` is a terminal that understands escape sequences.
bool is_terminal(std::FILE* file);

/// Whether it is one, and NO_COLOR is not set.
bool takes_colour(std::FILE* file);

/// Writes `label: text` to standard error.
void print_message(std::string_view label, Emphasis ink, std::string_view text);

/// A line on standard error, if that is a terminal and the work has gone on long enough to be noticed.
class ProgressBar {
 public:
  ~ProgressBar() { clear(); }

  void show(double share);
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  bool enabled_ = is_terminal(stderr);
  bool visible_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_ + std::chrono::milliseconds{250};
};

}  // namespace battlecalc::cli
