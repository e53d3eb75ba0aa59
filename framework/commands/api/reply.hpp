#pragma once

#include <string>

#include "framework/document/errors.hpp"

namespace battlecalc::commands {

struct Reply {
  int status = 200;
  std::string content_type = "application/json";
  std::string body{};
};

/// {error, problems: [{message, path, file, line, column}]}.
Reply error_reply(int status, const BadInput& error);
Reply error_reply(int status, const std::string& message);
Reply not_found_reply();

}  // namespace battlecalc::commands
