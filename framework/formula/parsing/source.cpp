#include "framework/formula/parsing/source.hpp"

#include <fmt/format.h>
#include <utility>

#include <algorithm>

#include "framework/document/text.hpp"

namespace battlecalc::formula {
namespace {

constexpr std::size_t excerpt_reach = 60;

bool starts_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

bool is_blank(char byte) { return static_cast<unsigned char>(byte) <= ' '; }

std::string excerpt_at(std::string_view text, std::size_t offset) {
  std::size_t begin = offset > excerpt_reach ? offset - excerpt_reach : 0;
  std::size_t end = std::min(text.size(), offset + excerpt_reach);
  while (begin > 0 && !starts_a_character(text[begin])) --begin;
  while (end < text.size() && !starts_a_character(text[end])) ++end;

  const std::string_view lead = begin > 0 ? "..." : "";
  std::string line =
      fmt::format("{}{}{}", lead, text.substr(begin, end - begin), end < text.size() ? "..." : "");
  std::ranges::replace_if(line, is_blank, ' ');
  const std::size_t indent = lead.size() + count_characters(text.substr(begin, offset - begin));
  return printable(line) + '\n' + std::string(indent, ' ') + '^';
}

}  // namespace

Source source_of(const Node& node, std::string label) {
  Location where = node.where;
  if (node.quoted) ++where.column;
  return {std::move(label), node.text, std::move(where), node.later_lines};
}

Problem problem_at(const Source& source, std::size_t offset, std::string message) {
  Location where = source.where;
  if (source.is_made_up) return {.message = std::move(message), .where = std::move(where)};
  std::size_t line_start = 0;
  for (const Node::Line& line : source.later_lines) {
    if (line.offset > offset) break;
    where = {where.file, line.line, line.column};
    line_start = line.offset;
  }
  where.column += static_cast<int>(count_characters(source[{line_start, offset}]));
  return {
      .message = std::move(message), .where = std::move(where), .excerpt = excerpt_at(source.text, offset)};
}

std::string on_one_line(std::string_view text) {
  std::string line;
  for (const char byte : text) {
    if (!is_blank(byte)) {
      line += byte;
    } else if (!line.empty() && line.back() != ' ') {
      line += ' ';
    }
  }
  if (line.ends_with(' ')) line.pop_back();
  return printable(line);
}

}  // namespace battlecalc::formula
