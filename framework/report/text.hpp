#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "framework/document/text.hpp"
#include "framework/report/style.hpp"

namespace battlecalc {

/// Text reports fit in this many columns.
inline constexpr int page_width = 80;

enum class Align { left, right };
enum class Emphasis { bold, dim, accent, warning, error };

/// The columns that `text` takes on a terminal.
int display_width(std::string_view text);

std::string repeat(std::string_view text, int count);

std::string pad(std::string_view text, int width, Align align = Align::left);

/// `text`, cut with an ellipsis if it is wider than `width`.
std::string shorten(std::string_view text, int width);

/// Printable lines of at most `width` columns, broken at spaces where there are any.
std::vector<std::string> wrap(std::string_view text, int width);

/// Wrapped lines after `lead`, each ending in a newline; the later ones are indented to match.
std::string paragraph(std::string_view text, std::string_view lead = "");

/// A bar that fills `share` of `width` columns, to an eighth of a column.
std::string bar(double share, int width);

/// `text` in colour, if the style has any.
std::string emphasised(std::string_view text, Emphasis emphasis, const Style& style);

/// `text` such that Markdown shows it as it is, in a table too.
std::string escape_markdown(std::string_view text);

}  // namespace battlecalc
