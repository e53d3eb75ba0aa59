#include "framework/report/prose.hpp"

#include <optional>

#include "framework/report/text.hpp"

namespace battlecalc {
namespace {

/// How one kind of block looks: its emphasis in text, and what surrounds it in Markdown.
struct BlockStyle {
  std::optional<Emphasis> emphasis{};
  std::string before{};
  std::string after{};
};

std::string block_of(std::string_view words, const BlockStyle& block_style, const Style& style) {
  if (words.empty()) return "";
  if (style.format == Format::markdown)
    return block_style.before + escape_markdown(words) + block_style.after + "\n";
  std::string lines;
  for (const std::string& line : wrap(words, page_width)) {
    lines += (block_style.emphasis ? emphasised(line, *block_style.emphasis, style) : line) + "\n";
  }
  return lines;
}

}  // namespace

std::string title_block(std::string_view words, const Style& style) {
  return block_of(words, {.emphasis = Emphasis::bold, .before = "## "}, style);
}

std::string heading_block(std::string_view words, const Style& style) {
  return block_of(words, {.emphasis = Emphasis::bold, .before = "### ", .after = "\n"}, style);
}

std::string strong_block(std::string_view words, const Style& style) {
  return block_of(words, {.emphasis = Emphasis::bold, .before = "**", .after = "**"}, style);
}

std::string plain_block(std::string_view words, const Style& style) { return block_of(words, {}, style); }

std::string faint_block(std::string_view words, const Style& style) {
  return block_of(words, {.emphasis = Emphasis::dim}, style);
}

std::string list_block(std::string_view heading, const std::vector<std::string>& items, const Style& style) {
  if (items.empty()) return "";
  std::string lines = heading_block(heading, style);
  for (const std::string& item : items) {
    lines += style.format == Format::markdown ? "- " + escape_markdown(item) + "\n" : paragraph(item, "- ");
  }
  return lines;
}

std::string join_blocks(const std::vector<std::string>& blocks) {
  std::string joined;
  for (const std::string& block : blocks) {
    if (!block.empty()) joined += (joined.empty() ? "" : "\n") + block;
  }
  return joined;
}

}  // namespace battlecalc
