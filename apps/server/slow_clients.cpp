#include "apps/server/slow_clients.hpp"

#include <algorithm>
#include <utility>

namespace battlecalc::server {

void SlowClients::wait_for(const void* client, std::size_t bytes, std::function<void()> end) {
  forget(client);
  if (waits_.size() >= limits_.slow_clients) drop_slowest();
  const auto now = std::chrono::steady_clock::now();
  // Both count, so that neither a small request nor a large reply that has only just begun is the one to go.
  const auto cost = [&](const Wait& wait) {
    return static_cast<double>(wait.bytes) * std::chrono::duration<double>{now - wait.since}.count();
  };
  while (bytes_ > 0 && bytes_ + bytes > limits_.bytes_in_transit) drop(std::ranges::max(waits_, {}, cost));
  waits_.push_back({client, bytes, now, std::move(end)});
  bytes_ += bytes;
}

void SlowClients::forget(const void* client) {
  const auto wait = std::ranges::find(waits_, client, &Wait::client);
  if (wait == waits_.end()) return;
  bytes_ -= wait->bytes;
  waits_.erase(wait);
}

void SlowClients::drop_slowest() {
  if (!waits_.empty()) drop(Wait{waits_.front()});
}

void SlowClients::drop(const Wait& wait) {
  forget(wait.client);
  wait.end();
}

}  // namespace battlecalc::server
