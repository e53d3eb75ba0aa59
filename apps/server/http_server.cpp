#include "apps/server/http_server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <system_error>

#include "apps/server/connection.hpp"

namespace battlecalc::server {
namespace {

constexpr std::size_t worker_threads = 64;

/// A Connection as cpp-httplib reads and writes it. Its own streams bound neither headers nor total time.
class Channel final : public httplib::Stream {
 public:
  explicit Channel(Connection& connection) : connection_(connection) {}

  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  ssize_t read(char* into, size_t size) override { return connection_.read({into, size}); }
  ssize_t write(const char* bytes, size_t size) override {
    return connection_.write({bytes, size}) ? static_cast<ssize_t>(size) : -1;
  }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return connection_.socket(); }

 private:
  Connection& connection_;
};

/// The connection that this worker is serving, which cpp-httplib has no way to pass to a handler.
thread_local Connection* serving = nullptr;

/// Turns off what the API has no use for: byte ranges, which can multiply a reply; forms, since a body is
/// JSON whatever its type; and compressed replies, which take longer to make than to send.
void simplify(httplib::Request& request) {
  request.ranges.clear();
  request.headers.erase("Content-Type");
  request.headers.erase("Accept-Encoding");
}

void put(Reply reply, httplib::Response& response) {
  response.status = reply.status;
  response.set_header("Content-Type", reply.content_type);
  response.body = std::move(reply.body);
}

std::string authority(const std::string& host, int port) {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

}  // namespace

class HttpServer::Listener final : public httplib::Server {
 public:
  Listener(const Api& api, Address address) : api_(api), limits_(api.limits()), address_(std::move(address)) {
    new_task_queue = [] { return new httplib::ThreadPool{worker_threads}; };
    set_tcp_nodelay(true);
    set_default_headers({{"Cache-Control", "no-store"},
                         {"Content-Security-Policy", "frame-ancestors 'none'"},
                         {"X-Content-Type-Options", "nosniff"}});
    set_handlers();
    take_port();
  }

  // cpp-httplib closes its socket only if it has begun to accept.
  ~Listener() override {
    if (svr_sock_ != INVALID_SOCKET) close(svr_sock_);
  }

  const Address& address() const { return address_; }

 private:
  void set_handlers() {
    using httplib::Request;
    using httplib::Response;
    set_pre_routing_handler([this](const Request& request, Response& response) {
      std::optional<Reply> reply = answer_headers(request);
      if (!reply) return HandlerResponse::Unhandled;
      if (reply->status == 405) response.set_header("Allow", std::string{Api::method_of(request.path)});
      put(std::move(*reply), response);
      return HandlerResponse::Handled;
    });
    Post(".*", [this](const Request& request, Response& response, const httplib::ContentReader& read) {
      put(answer_post(request.path, read), response);
    });
    // The default would put the exception's text in a header.
    set_exception_handler([](const Request&, Response& response, const std::exception_ptr&) {
      put(error_reply(500, "battlecalc failed on this request, through no fault of the request"), response);
    });
    set_error_handler(Handler{[this](const Request&, Response& response) {
      if (response.body.empty()) put(unreadable(response.status), response);
    }});
    set_post_routing_handler(
        [this](const Request&, Response&) { serving->allow_time(limits_.transfer_time); });
  }

  void take_port() {
    // The default is SO_REUSEPORT, with which a second server would share the port in silence.
    set_socket_options([](socket_t socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    const std::string wanted = authority(address_.host, address_.port);
    errno = 0;
    if (address_.port == 0) {
      address_.port = bind_to_any_port(address_.host);
    } else {
      bind_to_port(address_.host, address_.port);
    }
    if (svr_sock_ == INVALID_SOCKET) {
      const int cause = errno == EADDRINUSE || errno == EACCES ? errno : EADDRNOTAVAIL;
      throw std::system_error(cause, std::generic_category(), "cannot listen on " + wanted);
    }
    // The library's backlog is 5, past which clients wait a second to try again.
    ::listen(svr_sock_, SOMAXCONN);
  }

  /// One request a connection, so the unread body of a refused one is never taken for the next.
  bool process_and_close_socket(socket_t socket) override {
    Connection connection{socket};
    connection.allow_time(limits_.transfer_time);
    connection.allow_bytes(limits_.header_bytes);
    Channel channel{connection};
    bool closed = false;
    serving = &connection;
    const bool answered = process_request(channel, true, closed, simplify);
    serving = nullptr;
    return answered;
  }

  /// The reply, if the headers alone decide it.
  std::optional<Reply> answer_headers(const httplib::Request& request) const {
    const std::string host =
        request.get_header_value_count("Host") == 1 ? request.get_header_value("Host") : "";
    const auto origin =
        request.has_header("Origin") ? std::optional{request.get_header_value("Origin")} : std::nullopt;
    if (auto refusal = refuse_stranger(address_, host, origin)) return refusal;

    const std::string_view method = Api::method_of(request.path);
    if (!method.empty() && method != (request.method == "HEAD" ? "GET" : request.method)) {
      return error_reply(405, fmt::format("this address takes only {}", method));
    }
    if (method != "POST") return api_.answer(request.path, "");
    if (request.has_header("Content-Encoding")) return error_reply(415, "the body must not be compressed");
    if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding")) {
      return error_reply(411, "the request needs a body, with a Content-Length");
    }
    if (request.get_header_value<std::uint64_t>("Content-Length") > limits_.body_bytes) return too_large();
    return std::nullopt;
  }

  /// Counts the body as it arrives, since one sent in chunks states no length.
  Reply answer_post(const std::string& path, const httplib::ContentReader& read) const {
    serving->allow_bytes(2 * limits_.body_bytes + limits_.header_bytes);
    std::string body;
    const bool whole = read([&](const char* bytes, size_t size) {
      body.append(bytes, size);
      return body.size() <= limits_.body_bytes;
    });
    if (body.size() > limits_.body_bytes || serving->out_of_bytes()) return too_large();
    if (!whole) return unreadable(400);
    return api_.answer(path, body, [connection = serving] { return connection->abandoned(); });
  }

  Reply too_large() const {
    return error_reply(413, fmt::format("a request's body may have {} bytes at most", limits_.body_bytes));
  }

  Reply unreadable(int status) const {
    if (serving->out_of_time()) return error_reply(408, "the request took too long to arrive");
    if (serving->out_of_bytes()) return error_reply(431, "the request's headers are too long");
    return error_reply(status, "this is not a well-formed HTTP request");
  }

  const Api& api_;
  const Limits& limits_;
  Address address_;
};

HttpServer::HttpServer(const Api& api, const Address& address)
    : listener_(std::make_unique<Listener>(api, address)) {}

HttpServer::~HttpServer() = default;

int HttpServer::port() const { return listener_->address().port; }

std::string HttpServer::url() const {
  const std::string& host = listener_->address().host;
  const bool everywhere = host == "0.0.0.0" || host == "::";
  return fmt::format("http://{}/", authority(everywhere ? "localhost" : host, port()));
}

void HttpServer::run() {
  if (!listener_->listen_after_bind()) throw std::runtime_error("the server can accept no more connections");
}

void HttpServer::stop() { listener_->stop(); }

}  // namespace battlecalc::server
