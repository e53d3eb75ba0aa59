#include "framework/report/prose.hpp"

#include <optional>

#include "framework/report/text.hpp"

namespace battlecalc {
namespace {

/// How one kind of block looks: its ink in text, and what surrounds it in Markdown.
struct Look {
  std::optional<Ink> ink{};
  std::string before{};
  std::string after{};
};

std::string block_of(std::string_view words, const Look& look, const Style& style) {
  if (words.empty()) return "";
  if (style.format == Format::markdown) return look.before + escape_markdown(words) + look.after + "\n";
  std::string lines;
  for (const std::string& line : wrap(words, page_width)) {
    lines += (look.ink ? paint(line, *look.ink, style) : line) + "\n";
  }
  return lines;
}

}  // namespace

std::string title_block(std::string_view words, const Style& style) {
  return block_of(words, {.ink = Ink::bold, .before = "## "}, style);
}

std::string heading_block(std::string_view words, const Style& style) {
  return block_of(words, {.ink = Ink::bold, .before = "### ", .after = "\n"}, style);
}

std::string strong_block(std::string_view words, const Style& style) {
  return block_of(words, {.ink = Ink::bold, .before = "**", .after = "**"}, style);
}

std::string plain_block(std::string_view words, const Style& style) { return block_of(words, {}, style); }

std::string faint_block(std::string_view words, const Style& style) {
  return block_of(words, {.ink = Ink::dim}, style);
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
