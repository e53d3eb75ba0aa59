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

/// Whether `--allow-host` gave this name, with this port or with none.
bool is_allowed(const Address& address, const std::string& authority) {
  return std::ranges::any_of(address.names, [&](const std::string& own) {
    return same_name(own, authority) || same_name(own, without_port(authority));
  });
}

bool answers_to(const Address& address, const std::string& host) {
  const std::string name = without_port(host);
  if (is_loopback(name) || same_name(name, address.host)) return true;
  if (!is_loopback(address.host) && (is_numeric(name, AF_INET) || is_numeric(name, AF_INET6))) return true;
  return is_allowed(address, host);
}

bool is_own_page(const Address& address, const std::string& host, const std::string& origin) {
  const std::optional<WebAddress> page = split_web_address(origin);
  if (!page || !page->rest.empty()) return false;
  if (same_name(page->authority, host)) return true;
  // A proxy may put its own way to this server in `Host`, or drop the port.
  return is_allowed(address, page->authority);
}

}  // namespace

bool is_loopback(std::string_view host) {
  const std::string name{host};
  return same_name(name, "localhost") || name == "::1" ||
         (name.starts_with("127.") && is_numeric(name, AF_INET));
}

std::optional<WebAddress> split_web_address(const std::string& text) {
  for (const std::string scheme : {"http://", "https://"}) {
    if (!same_name(text.substr(0, scheme.size()), scheme)) continue;
    const std::size_t end = std::min(text.find_first_of("/?", scheme.size()), text.size());
    return WebAddress{text.substr(scheme.size(), end - scheme.size()), text.substr(end)};
  }
  return std::nullopt;
}

std::optional<commands::Reply> refuse_stranger(const Address& address, const std::string& host,
                                               const std::optional<std::string>& origin) {
  if (host.empty()) return commands::error_reply(400, "the request needs one Host header");
  if (!answers_to(address, host)) {
    return commands::error_reply(403, fmt::format("this server does not answer to the name {}; start it with "
                                                  "--allow-host if it should",
                                                  in_quotes(without_port(host))));
  }
  if (origin && !is_own_page(address, host, *origin)) {
    return commands::error_reply(403,
                                 fmt::format("pages from {} may not use this server; if that is its proxy, "
                                             "start it with --allow-host and that name",
                                             in_quotes(*origin)));
  }
  return std::nullopt;
}

}  // namespace battlecalc::server
