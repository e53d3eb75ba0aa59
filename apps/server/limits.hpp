#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace battlecalc::server {

/// What one request may cost.
struct Limits {
  std::size_t body_bytes = 1 << 20;
  std::size_t header_bytes = 64 << 10;
  std::chrono::milliseconds transfer_time{10'000};  ///< To send the request, and again to take the reply.
  std::chrono::milliseconds work_time{10'000};
  std::int64_t trials = 10'000'000;
  std::int64_t rows = 20'000;
  std::size_t compared = 32;  ///< Scenarios or rulesets.
  double effort = 0.25;       ///< Of the exact solver's usual limits.
};

}  // namespace battlecalc::server
