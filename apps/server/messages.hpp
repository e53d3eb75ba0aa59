#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/system/error_code.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "apps/server/guard.hpp"
#include "apps/server/limits.hpp"

namespace battlecalc::server {

using RequestHead = boost::beast::http::request_header<>;

/// All that the server needs to keep of a request's head.
struct Asked {
  std::string route{};  ///< Of the API. It is empty for the page.
  bool has_body = false;
  bool awaits_continue = false;
  std::optional<commands::Reply> refusal{};
  std::string_view allowed{};  ///< The methods that its address takes.
};

Asked read_head(const RequestHead& head, bool is_chunked, const Address& address);

/// The reply to a request that could not be read.
commands::Reply unreadable(boost::system::error_code error, const TransferLimits& limits);

/// The status line and the headers. There is one request to a connection, so the unread body of a refused
/// request is never taken for the next.
std::string head_of(const commands::Reply& reply, const Asked& asked);

}  // namespace battlecalc::server
