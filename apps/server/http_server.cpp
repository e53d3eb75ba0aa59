#include "apps/server/http_server.hpp"

#include <fmt/format.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <system_error>

#include "apps/server/exchange.hpp"

namespace battlecalc::server {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;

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

/// One thread carries every connection, so one that is idle holds none.
class HttpServer::Listener {
 public:
  Listener(const commands::Api& api, Address address, const TransferLimits& limits)
      : address_(std::move(address)),
        limits_(limits),
        acceptor_(take_port(events_, address_)),
        service_{api, address_, limits_, slow_clients_, workers_} {
    address_.port = acceptor_.local_endpoint().port();
  }

  const Address& address() const { return address_; }

  void run() {
    accept();
    while (!events_.stopped()) {
      try {
        events_.run();
      } catch (const std::exception&) {
        continue;  // Only one exchange has failed, and its timer will end it.
      }
    }
  }

  void stop() { events_.stop(); }

 private:
  void accept() {
    acceptor_.async_accept(events_.get_executor(), [this](boost::system::error_code error, Socket socket) {
      if (!error) {
        accept();
        begin_exchange(std::move(socket), service_);
        return;
      }
      if (error == asio::error::no_descriptors) slow_clients_.drop_slowest();
      pause_.expires_after(std::chrono::milliseconds{1});
      pause_.async_wait([this](boost::system::error_code) { accept(); });
    });
  }

  Address address_;
  TransferLimits limits_;
  asio::io_context events_;
  tcp::acceptor acceptor_;
  Timer pause_{events_};
  SlowClients slow_clients_{limits_};
  Workers workers_{limits_};  ///< They end first, as their work holds sockets.
  Service service_;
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
