#include "framework/report/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace battlecalc {
namespace {

/// Removes the first character from `text`, and gives its width.
int take_character(std::string_view& text) {
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     static_cast<utf8proc_ssize_t>(text.size()), &code);
  text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
  return size > 0 ? utf8proc_charwidth(code) : 1;
}

std::string on_one_printable_line(std::string_view text) {
  std::string line{text};
  std::ranges::replace(line, '\n', ' ');
  return printable(line);
}

/// The longest start of `text` that fits in `width` columns, and at least one character.
std::string_view fitting_start(std::string_view text, int width) {
  std::string_view rest = text;
  for (int used = 0; !rest.empty();) {
    std::string_view after = rest;
    used += take_character(after);
    if (used > width && rest.size() < text.size()) break;
    rest = after;
  }
  return text.substr(0, text.size() - rest.size());
}

}  // namespace

int display_width(std::string_view text) {
  const std::string shown = on_one_printable_line(text);
  int width = 0;
  for (std::string_view rest = shown; !rest.empty();) width += take_character(rest);
  return width;
}

std::string repeat(std::string_view text, int count) {
  std::string copies;
  for (int i = 0; i < count; ++i) copies += text;
  return copies;
}

std::string pad(std::string_view text, int width, Align align) {
  const std::string room = repeat(" ", width - display_width(text));
  return align == Align::left ? std::string{text} + room : room + std::string{text};
}

std::string shorten(std::string_view text, int width) {
  if (display_width(text) <= width) return std::string{text};
  return std::string{fitting_start(text, width - 1)} + "…";
}

std::vector<std::string> wrap(std::string_view text, int width) {
  const std::string shown = on_one_printable_line(text);
  std::vector<std::string> lines;
  std::string_view rest = shown;
  do {
    std::string_view line = fitting_start(rest, width);
    if (line.size() < rest.size()) line = line.substr(0, rest.rfind(' ', line.size()));
    if (!line.empty() || shown.empty()) lines.emplace_back(line);
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(' ', line.size())));
  } while (!rest.empty());
  return lines;
}

std::string paragraph(std::string_view text, std::string_view lead) {
  const int indent = display_width(lead);
  std::string lines;
  for (const std::string& line : wrap(text, page_width - indent)) {
    lines += pad(lines.empty() ? lead : "", indent) + line + "\n";
  }
  return lines;
}

std::string bar(double share, int width) {
  static constexpr std::array<std::string_view, 8> eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  if (!(share > 0)) return "";
  const auto length = static_cast<int>(std::lround(std::min(share, 1.0) * width * 8));
  return repeat("█", length / 8) + std::string{eighths.at(static_cast<std::size_t>(length % 8))};
}

std::string emphasised(std::string_view text, Emphasis emphasis, const Style& style) {
  static constexpr std::array<std::string_view, 5> codes{"1", "2", "36", "33", "1;31"};
  if (!style.colour || text.empty()) return std::string{text};
  return "\x1b[" + std::string{codes.at(static_cast<std::size_t>(emphasis))} + "m" + std::string{text} +
         "\x1b[0m";
}

std::string escape_markdown(std::string_view text) {
  constexpr std::string_view markup = "\\`*_[]<>|#&~$";
  const std::string shown = on_one_printable_line(text);
  const auto in_word = [&](std::size_t i) {
    return i < shown.size() && std::isalnum(shown[i], std::locale::classic());
  };
  std::string escaped;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const bool joins_words = shown[i] == '_' && in_word(i - 1) && in_word(i + 1);  // Which is no emphasis.
    if (markup.find(shown[i]) != std::string_view::npos && !joins_words) escaped += '\\';
    escaped += shown[i];
  }
  return escaped;
}

}  // namespace battlecalc
