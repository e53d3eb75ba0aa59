#pragma once

#include <span>
#include <string>
#include <vector>

#include "apps/server/call.hpp"

namespace battlecalc::server {

/// What is posted to `/api/NAME`.
struct Route {
  std::string name;
  std::vector<std::string> keys;  ///< All that its body may have.
  void (*answer)(Call&);
};

std::span<const Route> post_routes();

}  // namespace battlecalc::server
