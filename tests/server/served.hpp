#pragma once

#include <arpa/inet.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "apps/server/http_server.hpp"
#include "rulesets/builtin.hpp"
#include "tests/commands/fixtures.hpp"

namespace battlecalc::server {

/// Sends exactly the bytes that it is given, which no HTTP library would.
class Client {
 public:
  Client(int port, const std::string& bytes) {
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(static_cast<std::uint16_t>(port)),
                              .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const timeval patience{.tv_sec = 60};
    for (const int way : {SO_RCVTIMEO, SO_SNDTIMEO})
      setsockopt(socket_, SOL_SOCKET, way, &patience, sizeof patience);
    EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    write(bytes);
  }
  Client(const Client&) = delete;
  ~Client() { close(socket_); }

  void write(const std::string& bytes) const { send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL); }
  void stop_sending() const { shutdown(socket_, SHUT_WR); }

  /// Whether the server has sent anything, or hung up.
  bool has_reply() const {
    pollfd watched{.fd = socket_, .events = POLLIN};
    return poll(&watched, 1, 0) > 0;
  }

  /// The next bytes that come, or none at the end.
  std::string read() const {
    std::array<char, 16384> bytes{};
    const auto count = recv(socket_, bytes.data(), bytes.size(), 0);
    return {bytes.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
  }

  std::string reply() const {
    std::string text;
    for (std::string more; !(more = read()).empty();) text += more;
    return text;
  }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

inline std::string http_get(const std::string& path, const std::string& headers = "Host: localhost\r\n") {
  return fmt::format("GET {} HTTP/1.1\r\n{}\r\n", path, headers);
}

inline std::string post_head(const std::string& headers) {
  return fmt::format("POST /api/run HTTP/1.1\r\nHost: localhost:1\r\n{}\r\n", headers);
}

inline std::string http_post(const std::string& body, const std::string& headers = "") {
  return post_head(fmt::format("{}Content-Length: {}\r\n", headers, body.size())) + body;
}

inline std::string in_chunks(const std::string& chunk, int count) {
  std::string request = post_head("Transfer-Encoding: chunked\r\n");
  for (int sent = 0; sent < count; ++sent) request += fmt::format("{:x}\r\n{}\r\n", chunk.size(), chunk);
  return request + "0\r\n\r\n";
}

class Served {
 public:
  explicit Served(const TransferLimits& limits = {}, std::vector<std::string> names = {})
      : http_(api_, {.port = 0, .names = std::move(names)}, limits) {}
  ~Served() {
    http_.stop();
    thread_.join();
  }

  int port() const { return http_.port(); }
  std::string send(const std::string& request) const { return Client{port(), request}.reply(); }

 private:
  commands::Api api_{commands::Library{builtin_rulesets()}};
  HttpServer http_;
  std::thread thread_{[this] { http_.run(); }};
};

inline auto has_status(int status) { return testing::StartsWith(fmt::format("HTTP/1.1 {} ", status)); }
inline auto is_refusal(int status, const std::string& cause) {
  return testing::AllOf(has_status(status), testing::HasSubstr("application/json"),
                        testing::HasSubstr(cause));
}
inline auto is_the_duel() {
  return testing::AllOf(has_status(200), testing::HasSubstr(R"("attacker_health_left": 75)"));
}

}  // namespace battlecalc::server
