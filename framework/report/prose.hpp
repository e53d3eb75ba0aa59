#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "framework/report/style.hpp"

namespace battlecalc {

// The blocks of a report other than its tables, as Markdown if the style says so and otherwise as text.
// Each is whole lines, or nothing when it has no words.

std::string title_block(std::string_view words, const Style& style);
std::string heading_block(std::string_view words, const Style& style);
std::string strong_block(std::string_view words, const Style& style);
std::string plain_block(std::string_view words, const Style& style);
std::string faint_block(std::string_view words, const Style& style);
std::string list_block(std::string_view heading, const std::vector<std::string>& items, const Style& style);

/// The blocks that are not empty, with a blank line between each two.
std::string join_blocks(const std::vector<std::string>& blocks);

}  // namespace battlecalc
