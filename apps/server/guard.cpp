#include "apps/server/guard.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <strings.h>

#include <algorithm>

#include "framework/document/text.hpp"

namespace battlecalc::server {
namespace {

bool same_name(const std::string& left, const std::string& right) {
  return left.size() == right.size() && strcasecmp(left.c_str(), right.c_str()) == 0;
}

bool is_numeric(const std::string& host, int family) {
  in6_addr parsed{};
  return inet_pton(family, host.c_str(), &parsed) == 1;
}

/// `example.org` from `example.org:80`, and `::1` from `[::1]:80`.
std::string without_port(std::string_view host) {
  const std::size_t last = host.find_last_not_of("0123456789");
  if (last != std::string_view::npos && host[last] == ':') host = host.substr(0, last);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return std::string{host};
}

bool answers_to(const Address& address, const std::string& name) {
  if (is_loopback(name) || same_name(name, address.host)) return true;
  if (!is_loopback(address.host) && (is_numeric(name, AF_INET) || is_numeric(name, AF_INET6))) return true;
  return std::ranges::any_of(address.names, [&](const std::string& own) { return same_name(own, name); });
}

}  // namespace

bool is_loopback(std::string_view host) {
  const std::string name{host};
  return same_name(name, "localhost") || name == "::1" ||
         (name.starts_with("127.") && is_numeric(name, AF_INET));
}

std::optional<commands::Reply> refuse_stranger(const Address& address, const std::string& host,
                                               const std::optional<std::string>& origin) {
  if (host.empty()) return commands::error_reply(400, "the request needs one Host header");
  if (const std::string name = without_port(host); !answers_to(address, name)) {
    return commands::error_reply(403, fmt::format("this server does not answer to the name {}; start it with "
                                                  "--allow-host if it should",
                                                  in_quotes(name)));
  }
  if (origin && !same_name(*origin, "http://" + host) && !same_name(*origin, "https://" + host)) {
    return commands::error_reply(403,
                                 fmt::format("pages from {} may not use this server", in_quotes(*origin)));
  }
  return std::nullopt;
}

}  // namespace battlecalc::server
