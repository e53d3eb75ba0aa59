#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <list>

#include "apps/server/limits.hpp"

namespace battlecalc::server {

/// The clients that the server waits for, to send a request or to take a reply. When they are too many or
/// hold too much, the worst is dropped, so none of them can keep a newcomer out.
class SlowClients {
 public:
  explicit SlowClients(const TransferLimits& limits) : limits_(limits) {}

  /// Starts the wait for `client` afresh. Its `end` may be called until it is forgotten.
  void wait_for(const void* client, std::size_t bytes, std::function<void()> end);
  void forget(const void* client);
  void drop_slowest();

 private:
  struct Wait {
    const void* client;
    std::size_t bytes;
    std::chrono::steady_clock::time_point since;
    std::function<void()> end;
  };

  /// `wait` must be a copy, as this erases the list's own.
  void drop(const Wait& wait);

  const TransferLimits& limits_;
  std::list<Wait> waits_;
  std::size_t bytes_ = 0;
};

}  // namespace battlecalc::server
