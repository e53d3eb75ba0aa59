#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <chrono>

#include "apps/server/guard.hpp"
#include "apps/server/limits.hpp"
#include "apps/server/slow_clients.hpp"
#include "apps/server/workers.hpp"

namespace battlecalc::server {

// With their executor named, these compile to far less code than Asio's usual ones.
using Socket = boost::asio::ip::tcp::socket::rebind_executor<boost::asio::io_context::executor_type>::other;
using Timer = boost::asio::steady_timer::rebind_executor<boost::asio::io_context::executor_type>::other;

/// What all connections share.
struct Service {
  const commands::Api& api;
  const Address& address;
  const TransferLimits& limits;
  SlowClients& slow_clients;
  Workers& workers;
};

/// Reads one HTTP request and replies to it, as the socket's events come.
void begin_exchange(Socket socket, const Service& service);

}  // namespace battlecalc::server
