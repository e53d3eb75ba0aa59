#pragma once

#include <memory>
#include <string>

#include "apps/server/guard.hpp"
#include "apps/server/limits.hpp"

namespace battlecalc::server {

/// Serves the page, and carries an Api over HTTP.
class HttpServer {
 public:
  /// Takes the port at once. Throws std::system_error if it cannot.
  HttpServer(const commands::Api& api, const Address& address, const TransferLimits& limits = {});
  ~HttpServer();

  int port() const;
  /// What to open in a browser.
  std::string url() const;

  /// Answers requests until another thread calls `stop`.
  void run();
  void stop();

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace battlecalc::server
