#pragma once

#include <chrono>
#include <cstddef>

#include "apps/web/embed/page.hpp"
#include "framework/commands/api/api.hpp"

namespace battlecalc::server {

/// What it may cost to carry one request.
struct TransferLimits {
  std::size_t body_bytes = 1 << 20;
  std::size_t header_bytes = 64 << 10;
  std::chrono::milliseconds time{10'000};  ///< To send the request, and again to take the reply.
};

/// What it may cost to answer one, on a machine that others share.
inline commands::ApiOptions served_options() {
  return {.limits = {.trials = 10'000'000,
                     .rows = 20'000,
                     .compared = 32,
                     .effort = 0.25,
                     .chooses_threads = false},
          .work_time = std::chrono::seconds{10},
          .html = html_maker()};
}

}  // namespace battlecalc::server
