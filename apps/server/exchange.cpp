#include "apps/server/exchange.hpp"

#include <fmt/format.h>

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/status.hpp>
#include <boost/beast/http/string_body.hpp>

#include "apps/web/embed/page.hpp"

namespace battlecalc::server {
namespace {

namespace http = boost::beast::http;
using commands::error_reply;
using commands::Reply;

constexpr std::string_view api_prefix = "/api/";

std::string_view method_at(std::string_view path) {
  if (path == "/") return "GET";
  return path.starts_with(api_prefix) ? commands::Api::method_of(path.substr(api_prefix.size())) : "";
}

class Exchange {
 public:
  Exchange(Connection& connection, const commands::Api& api, const Address& address,
           const TransferLimits& limits)
      : connection_(connection), api_(api), address_(address), limits_(limits) {
    parser_.header_limit(static_cast<std::uint32_t>(limits.header_bytes));
    parser_.body_limit(std::uint64_t{limits.body_bytes});
  }

  void run() {
    connection_.allow_time(limits_.time);
    Reply reply;
    try {
      reply = answer();
    } catch (const std::exception&) {
      reply = error_reply(500, "battlecalc failed on this request, through no fault of the request");
    }
    connection_.allow_time(limits_.time);
    if (connection_.write_reply(head_of(reply)) && parser_.get().method() != http::verb::head)
      connection_.write(reply.body);
  }

 private:
  std::string header(const char* name) const { return std::string{parser_.get()[name]}; }
  bool has(const char* name) const { return parser_.get().count(name) > 0; }
  std::string path() const {
    const std::string target{parser_.get().target()};
    return target.substr(0, target.find('?'));
  }

  Reply answer() {
    if (auto refusal = read_part(false)) return *refusal;
    if (auto refusal = refuse_headers()) return *refusal;
    if (path() == "/") return {.content_type = "text/html; charset=utf-8", .body = std::string{web_page()}};
    if (method_at(path()) == "POST") {
      if (has("Expect")) connection_.write("HTTP/1.1 100 Continue\r\n\r\n");
      if (auto refusal = read_part(true)) return *refusal;
    }
    return api_.answer(path().substr(api_prefix.size()), parser_.get().body(),
                       {.has_left = [this] { return connection_.abandoned(); }});
  }

  /// Reads the headers or the body, or says why it cannot.
  std::optional<Reply> read_part(bool body) {
    // A chunk's own framing counts for nothing with the parser, so all that arrives is counted too.
    const std::size_t most = body ? 2 * (limits_.body_bytes + limits_.header_bytes) : limits_.header_bytes;
    while (!(body ? parser_.is_done() : parser_.is_header_done())) {
      boost::system::error_code error = http::error::need_more;
      if (!unread_.empty()) unread_.erase(0, parser_.put(boost::asio::buffer(unread_), error));
      if (!error) continue;
      if (error == http::error::body_limit || (body && received_ > most)) {
        return error_reply(413,
                           fmt::format("a request's body may have {} bytes at most", limits_.body_bytes));
      }
      if (error == http::error::header_limit || received_ > most) {
        return error_reply(431,
                           fmt::format("the request's headers are too long; they may have {} bytes in all",
                                       limits_.header_bytes));
      }
      const std::string_view more = error == http::error::need_more ? connection_.read() : "";
      if (more.empty()) {
        return connection_.out_of_time() ? error_reply(408, "the request took too long to arrive")
                                         : error_reply(400, "this is not a well-formed HTTP request");
      }
      unread_ += more;
      received_ += more.size();
    }
    return std::nullopt;
  }

  std::optional<Reply> refuse_headers() const {
    const std::string host = parser_.get().count("Host") == 1 ? header("Host") : "";
    const auto origin = has("Origin") ? std::optional{header("Origin")} : std::nullopt;
    if (auto refusal = refuse_stranger(address_, host, origin)) return refusal;

    const std::string_view method = method_at(path());
    if (method.empty()) return commands::not_found_reply();
    const std::string asked{parser_.get().method_string()};
    if (method != (asked == "HEAD" ? "GET" : asked))
      return error_reply(405, fmt::format("this address takes only {}", method));
    if (method != "POST") return std::nullopt;
    if (has("Content-Encoding")) return error_reply(415, "the body must not be compressed");
    if (!has("Content-Length") && !parser_.chunked())
      return error_reply(411, "the request needs a body, with a Content-Length");
    return std::nullopt;
  }

  std::string head_of(const Reply& reply) const {
    const auto status = http::int_to_status(static_cast<unsigned>(reply.status));
    return fmt::format(
        "HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\n{}Connection: close\r\n"
        "Cache-Control: no-store\r\nContent-Security-Policy: frame-ancestors 'none'\r\n"
        "X-Content-Type-Options: nosniff\r\n\r\n",
        reply.status, std::string{http::obsolete_reason(status)}, reply.content_type, reply.body.size(),
        reply.status == 405 ? fmt::format("Allow: {}\r\n", method_at(path())) : "");
  }

  Connection& connection_;
  const commands::Api& api_;
  const Address& address_;
  const TransferLimits& limits_;
  http::request_parser<http::string_body> parser_;
  std::string unread_;
  std::size_t received_ = 0;
};

}  // namespace

void exchange(Connection& connection, const commands::Api& api, const Address& address,
              const TransferLimits& limits) {
  Exchange{connection, api, address, limits}.run();
}

}  // namespace battlecalc::server
