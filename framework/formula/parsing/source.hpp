#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "framework/document/node.hpp"

namespace battlecalc::formula {

/// A stretch of a formula's text, in bytes.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// A formula as its author wrote it.
struct Source {
  std::string label;  ///< The key that it stands under.
  std::string text;
  Location where;  ///< Of the first character.
  std::vector<Node::Line> later_lines;
  bool is_made_up = false;  ///< It stands for a step, so a message has its place but not its text.

  std::string_view operator[](Span span) const {
    return std::string_view{text}.substr(span.begin, span.end - span.begin);
  }
};

Source source_of(const Node& node, std::string label);

/// A problem that points at one byte of a formula.
Problem problem_at(const Source& source, std::size_t offset, std::string message);

/// `text` made printable, with each run of spaces and line breaks as one space.
std::string on_one_line(std::string_view text);

}  // namespace battlecalc::formula
