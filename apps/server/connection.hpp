#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <span>
#include <string_view>

namespace battlecalc::server {

/// A client's socket, which it owns. Each stage of a request gets so many bytes and so much time in all,
/// however they are spread, so a client that never finishes cannot hold memory or a thread.
class Connection {
 public:
  explicit Connection(int socket) : socket_(socket) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  int socket() const { return socket_; }

  void allow_time(std::chrono::milliseconds time) { deadline_ = Clock::now() + time; }
  void allow_bytes(std::size_t bytes) { bytes_left_ = bytes; }
  bool out_of_time() const { return Clock::now() >= deadline_; }
  bool out_of_bytes() const { return bytes_left_ == 0; }

  /// The count read; 0 at the end, and -1 on failure or past the allowance.
  std::ptrdiff_t read(std::span<char> into);
  /// Whether all of it was sent in time.
  bool write(std::string_view bytes);

  /// Whether the client has hung up. It is cheap to ask often, from any thread.
  bool abandoned();

 private:
  using Clock = std::chrono::steady_clock;

  bool wait_for(short event) const;
  std::ptrdiff_t receive();

  int socket_;
  Clock::time_point deadline_;
  std::size_t bytes_left_ = 0;
  std::array<char, 16384> buffer_{};
  std::string_view unread_;
  std::atomic<Clock::time_point> next_look_{};
  std::atomic<bool> abandoned_ = false;
};

}  // namespace battlecalc::server
