#include "apps/server/http_server.hpp"

#include <fmt/format.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <system_error>

#include "apps/server/exchange.hpp"

namespace battlecalc::server {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;

constexpr std::size_t worker_threads = 64;

std::string authority(const std::string& host, int port) {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

/// Listens at the first of the host's addresses that can be had.
tcp::acceptor take_port(asio::io_context& events, const Address& address) {
  int cause = EADDRNOTAVAIL;
  boost::system::error_code unknown_host;
  for (const auto& found : tcp::resolver{events}.resolve(address.host, std::to_string(address.port),
                                                         tcp::resolver::passive, unknown_host)) {
    try {
      return {events, found.endpoint()};
    } catch (const boost::system::system_error& error) {
      cause = error.code().value();
      if (cause == EADDRINUSE) break;
    }
  }
  throw std::system_error(cause, std::generic_category(),
                          "cannot listen on " + authority(address.host, address.port));
}

}  // namespace

class HttpServer::Listener {
 public:
  Listener(const commands::Api& api, Address address, const TransferLimits& limits)
      : api_(api), address_(std::move(address)), limits_(limits), acceptor_(take_port(events_, address_)) {
    address_.port = acceptor_.local_endpoint().port();
  }

  const Address& address() const { return address_; }

  void run() {
    asio::thread_pool workers{worker_threads};
    accept(workers);
    events_.run();
    workers.join();
  }

  void stop() { events_.stop(); }

 private:
  void accept(asio::thread_pool& workers) {
    acceptor_.async_accept([&](boost::system::error_code error, tcp::socket socket) {
      if (error) {  // Most likely it is out of descriptors, until some connections end.
        pause_.expires_after(std::chrono::milliseconds{10});
        pause_.async_wait([&](boost::system::error_code) { accept(workers); });
        return;
      }
      socket.set_option(tcp::no_delay{true}, error);
      asio::post(workers, [this, descriptor = socket.release()] {
        Connection connection{descriptor};
        exchange(connection, api_, address_, limits_);
      });
      accept(workers);
    });
  }

  const commands::Api& api_;
  Address address_;
  TransferLimits limits_;
  asio::io_context events_;
  tcp::acceptor acceptor_;
  asio::steady_timer pause_{events_};
};

HttpServer::HttpServer(const commands::Api& api, const Address& address, const TransferLimits& limits)
    : listener_(std::make_unique<Listener>(api, address, limits)) {}

HttpServer::~HttpServer() = default;

int HttpServer::port() const { return listener_->address().port; }

std::string HttpServer::url() const {
  const std::string& host = listener_->address().host;
  const bool everywhere = host == "0.0.0.0" || host == "::";
  return fmt::format("http://{}/", authority(everywhere ? "localhost" : host, port()));
}

void HttpServer::run() { listener_->run(); }

void HttpServer::stop() { listener_->stop(); }

}  // namespace battlecalc::server
