#include "apps/server/messages.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <boost/beast/core/string.hpp>
#include <boost/beast/http/error.hpp>
#include <boost/beast/http/write.hpp>
#include <ctime>
#include <sstream>

namespace battlecalc::server {
namespace {

namespace http = boost::beast::http;
using commands::error_reply;

constexpr std::string_view api_prefix = "/api/";

std::optional<commands::Reply> refuse_use(const RequestHead& head, bool is_chunked, std::string_view method) {
  if (method.empty()) return commands::not_found_reply();
  if (method != (head.method() == http::verb::head ? "GET" : std::string{head.method_string()}))
    return error_reply(405, fmt::format("this address takes only {}", method));
  if (method != "POST") return std::nullopt;
  if (head.count(http::field::content_encoding) > 0)
    return error_reply(415, "the body must not be compressed");
  if (head.count(http::field::content_length) == 0 && !is_chunked)
    return error_reply(411, "the request needs a body, with a Content-Length");
  return std::nullopt;
}

}  // namespace

Asked read_head(const RequestHead& head, bool is_chunked, const Address& address) {
  std::string host = head.count(http::field::host) == 1 ? std::string{head[http::field::host]} : "";
  std::string target{head.target()};
  // The host of an absolute target counts in place of the header's: RFC 9112, section 3.2.2.
  if (const std::optional<WebAddress> absolute = split_web_address(target)) {
    if (!host.empty()) host = absolute->authority;
    target = absolute->rest.starts_with('/') ? absolute->rest : "/";
  }
  const std::string path = target.substr(0, target.find('?'));

  Asked asked{.route = path.starts_with(api_prefix) ? path.substr(api_prefix.size()) : ""};
  const std::string_view method = path == "/" ? "GET" : commands::Api::method_of(asked.route);
  asked.allowed = method == "GET" ? "GET, HEAD" : method;
  asked.has_body = method == "POST";
  asked.awaits_continue =
      head.version() >= 11 && boost::beast::iequals(head[http::field::expect], "100-continue");

  std::optional<std::string> origin;
  if (head.count(http::field::origin) > 0) origin = std::string{head[http::field::origin]};
  asked.refusal = refuse_stranger(address, host, origin);
  if (!asked.refusal) asked.refusal = refuse_use(head, is_chunked, method);
  return asked;
}

commands::Reply unreadable(boost::system::error_code error, const TransferLimits& limits) {
  if (error == http::error::body_limit)
    return error_reply(413, fmt::format("a request's body may have {} bytes at most", limits.body_bytes));
  if (error == http::error::header_limit || error == http::error::buffer_overflow) {
    return error_reply(431, fmt::format("the request's headers are too long; they may have {} bytes in all",
                                        limits.header_bytes));
  }
  return error_reply(400, "this is not a well-formed HTTP request");
}

std::string head_of(const commands::Reply& reply, const Asked& asked) {
  http::response_header<> head;
  head.result(static_cast<unsigned>(reply.status));
  head.set(http::field::date, fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))));
  head.set(http::field::content_type, reply.content_type);
  head.set(http::field::content_length, std::to_string(reply.body.size()));
  if (head.result() == http::status::method_not_allowed)
    head.set(http::field::allow, std::string{asked.allowed});
  head.set(http::field::connection, "close");
  head.set(http::field::cache_control, "no-store");
  head.set("Content-Security-Policy", "frame-ancestors 'none'");
  head.set("X-Content-Type-Options", "nosniff");
  std::ostringstream text;
  text << head;
  return std::move(text).str();
}

}  // namespace battlecalc::server
