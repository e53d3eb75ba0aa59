#pragma once

// What the page and HTML reports draw: a command's JSON, with its figures already in words.

#include <string>
#include <string_view>

#include "framework/commands/core/command.hpp"

namespace battlecalc::commands {

/// `json`, where each table also has `words`, its rows as text; `shown`, the table for people; and perhaps a
/// `headline`. A fight has `words` for its outcomes.
std::string drawn_json(std::string_view json);

/// {drawn, downloads: {text, csv, ranking}}. The answer is worked out once, so each holds the same figures.
std::string drawn_with_downloads(const Answer& answer);

}  // namespace battlecalc::commands
