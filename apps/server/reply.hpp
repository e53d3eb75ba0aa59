#pragma once

#include <string>

#include "framework/document/errors.hpp"

namespace battlecalc::server {

struct Reply {
  int status = 200;
  std::string content_type = "application/json";
  std::string body{};
};

/// {error, problems: [{message, path, file, line, column}]}.
Reply error_reply(int status, const BadInput& error);
Reply error_reply(int status, const std::string& message);

}  // namespace battlecalc::server
