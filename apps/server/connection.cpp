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
  while (!read().empty()) {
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

std::string_view Connection::read() {
  const auto count = wait_for(POLLIN) ? recv(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT) : -1;
  return {buffer_.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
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
  const std::unique_lock lock{looking_, std::try_to_lock};
  if (!lock || Clock::now() < next_look_) return abandoned_;
  next_look_ = Clock::now() + 20ms;

  pollfd watched{.fd = socket_, .events = POLLIN};
  if (poll(&watched, 1, 0) <= 0) return abandoned_;
  int error = 0;
  socklen_t size = sizeof error;
  getsockopt(socket_, SOL_SOCKET, SO_ERROR, &error, &size);
  if (error != 0) abandoned_ = true;
  const bool has_ended = recv(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT) == 0;
  constexpr std::string_view start = "HTTP/1.1 ";
  if (has_ended && sent_early_ < start.size() && Clock::now() >= next_probe_) {
    next_probe_ = Clock::now() + 1s;
    if (send(socket_, &start[sent_early_], 1, MSG_DONTWAIT | MSG_NOSIGNAL) == 1) ++sent_early_;
  }
  return abandoned_;
}

bool Connection::write_reply(std::string_view reply) { return write(reply.substr(sent_early_)); }

}  // namespace battlecalc::server
