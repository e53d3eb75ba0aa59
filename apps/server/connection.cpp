#include "apps/server/connection.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace battlecalc::server {

using namespace std::chrono_literals;

Connection::~Connection() {
  // To close with bytes unread would reset the connection, and the client might never see its refusal.
  shutdown(socket_, SHUT_WR);
  allow_time(2s);
  while (receive() > 0) {
  }
  close(socket_);
}

bool Connection::wait_for(short event) const {
  while (!out_of_time()) {
    pollfd watched{.fd = socket_, .events = event};
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline_ - Clock::now());
    if (poll(&watched, 1, static_cast<int>(std::max(left, 0ms).count())) > 0) return true;
  }
  return false;
}

std::ptrdiff_t Connection::receive() {
  return wait_for(POLLIN) ? recv(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT) : -1;
}

std::ptrdiff_t Connection::read(std::span<char> into) {
  if (out_of_bytes()) return -1;
  if (unread_.empty()) {
    const std::ptrdiff_t received = receive();
    if (received <= 0) return received;
    unread_ = {buffer_.data(), static_cast<std::size_t>(received)};
  }
  const std::size_t count = unread_.copy(into.data(), std::min(into.size(), bytes_left_));
  unread_.remove_prefix(count);
  bytes_left_ -= count;
  return static_cast<std::ptrdiff_t>(count);
}

bool Connection::write(std::string_view bytes) {
  while (!bytes.empty() && wait_for(POLLOUT)) {
    const std::ptrdiff_t sent = send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent < 0 && errno != EAGAIN) return false;
    if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
  return bytes.empty();
}

bool Connection::abandoned() {
  if (const auto now = Clock::now(); now >= next_look_.load()) {
    next_look_ = now + 20ms;
    pollfd watched{.fd = socket_, .events = POLLRDHUP};
    if (poll(&watched, 1, 0) > 0) abandoned_ = true;
  }
  return abandoned_;
}

}  // namespace battlecalc::server
