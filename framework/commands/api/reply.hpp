#pragma once

#include <span>
#include <string>

#include "framework/document/errors.hpp"
#include "framework/report/json.hpp"

namespace battlecalc::commands {

struct Reply {
  int status = 200;
  std::string content_type = "application/json";
  std::string body{};
};

/// [{message, path, file, line, column}].
Json problems_json(std::span<const Problem> problems);

/// {error, problems}.
Reply error_reply(int status, const BadInput& error);
Reply error_reply(int status, const std::string& message);
Reply not_found_reply();

}  // namespace battlecalc::commands
