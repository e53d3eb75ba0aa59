#pragma once

#include "apps/server/connection.hpp"
#include "apps/server/guard.hpp"
#include "apps/server/limits.hpp"

namespace battlecalc::server {

/// Reads one HTTP request, and replies to it. There is one to a connection, so the unread body of a refused
/// request is never taken for the next.
void exchange(Connection& connection, const commands::Api& api, const Address& address,
              const TransferLimits& limits);

}  // namespace battlecalc::server
