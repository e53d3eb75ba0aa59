#pragma once

#include <string>
#include <vector>

#include "framework/commands/api/library.hpp"
#include "framework/commands/core/request.hpp"

namespace battlecalc::commands {

/// A route that is no command, since it only serves a form. It answers in JSON.
struct PageRoute {
  std::string name;
  std::vector<OptionGroup> groups;  ///< With none, it takes no body.
  std::string (*answer)(const Request&, const Library&);
};

const std::vector<PageRoute>& page_routes();

}  // namespace battlecalc::commands
