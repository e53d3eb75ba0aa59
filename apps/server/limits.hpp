#pragma once

#include <chrono>
#include <cstddef>

#include "apps/web/embed/page.hpp"
#include "framework/commands/api/api.hpp"

namespace battlecalc::server {

/// What it may cost to carry one request, and all of them together.
struct TransferLimits {
  std::size_t body_bytes = 1 << 20;
  std::size_t header_bytes = 64 << 10;
  std::chrono::milliseconds time{10'000};  ///< To send the request, and again to take the reply.

  std::size_t slow_clients = 512;  ///< Those that are yet to send their request or take their reply.
  std::size_t bytes_in_transit = 128 << 20;  ///< In their bodies and replies together.

  std::size_t taken_on = 128;  ///< Whole requests, being worked out or in line for that.
  std::size_t workers = 4;
  std::size_t quick_workers =
      2;  ///< They answer what takes only `quick_time`, while the others are all busy.
  std::chrono::milliseconds quick_time{100};
};

/// The largest body, where only this machine can reach the server.
inline constexpr std::size_t own_body_bytes = 16 << 20;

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
