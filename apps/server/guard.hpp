#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/commands/api/reply.hpp"

namespace battlecalc::server {

/// Where the server listens, and by which names it may be reached.
struct Address {
  std::string host = "127.0.0.1";
  int port = 8420;                   ///< 0 is any free one.
  std::vector<std::string> names{};  ///< Besides `host`, `localhost` and its numeric addresses.
};

bool is_loopback(std::string_view host);

struct WebAddress {
  std::string authority;  ///< `example.org:80`.
  std::string rest;       ///< The path and the query, if there are any.
};

/// Nothing unless `text` starts with `http://` or `https://`.
std::optional<WebAddress> split_web_address(const std::string& text);

/// A refusal, unless the `Host` header names this server, and any `Origin` is that or one of its `names`. The
/// first keeps out a site that has pointed its own name at this machine, and the second any other site's
/// scripts.
std::optional<commands::Reply> refuse_stranger(const Address& address, const std::string& host,
                                               const std::optional<std::string>& origin);

}  // namespace battlecalc::server
