#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <mutex>
#include <string_view>

namespace battlecalc::server {

/// A client's socket, which it owns. Each stage of a request gets so much time in all, however that is
/// spread, so a client that never finishes cannot hold a thread.
class Connection {
 public:
  explicit Connection(int socket) : socket_(socket) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  int socket() const { return socket_; }

  void allow_time(std::chrono::milliseconds time) { deadline_ = Clock::now() + time; }
  bool out_of_time() const { return Clock::now() >= deadline_; }

  /// The next bytes, which last until the next read. Empty at the end, on failure, or out of time.
  std::string_view read();
  /// Whether all of it was sent in time.
  bool write(std::string_view bytes);

  /// Whether the client has hung up. It is cheap to ask often, from any thread.
  /// A client that has only closed its sending half looks the same until it is sent something, which one that
  /// has left refuses. So this may send early, a byte each second, the `HTTP/1.1 ` that starts every reply.
  bool abandoned();
  /// Writes a reply, but for what `abandoned` has sent of it.
  bool write_reply(std::string_view reply);

 private:
  using Clock = std::chrono::steady_clock;

  bool wait_for(short event) const;

  int socket_;
  Clock::time_point deadline_;
  std::array<char, 16384> buffer_{};
  std::mutex looking_;
  Clock::time_point next_look_ = Clock::now();
  Clock::time_point next_probe_ = next_look_;
  std::size_t sent_early_ = 0;
  std::atomic<bool> abandoned_ = false;
};

}  // namespace battlecalc::server
