#include "framework/document/formats/yaml_tree.hpp"

#include <fmt/format.h>
#include <yaml-cpp/exceptions.h>

#include <algorithm>
#include <bit>
#include <set>
#include <span>
#include <utility>

#include "framework/document/formats/yaml_mistakes.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

/// Puts the keys of each `<<` after the map's own. Of two with one name, the earlier wins.
void merge_keys(Node& map) {
  const auto is_own = [](const Node& child) { return child.key != "<<"; };
  if (std::ranges::all_of(map.children, is_own)) return;
  std::vector<Node> merges;
  std::set<std::string> taken;
  for (Node& child : std::exchange(map.children, {})) {
    if (is_own(child)) taken.insert(fold_name(child.key));
    (is_own(child) ? map.children : merges).push_back(std::move(child));
  }
  for (Node& merge : merges) {
    for (Node& source : one_or_more(merge)) {
      if (!source.is_map()) throw BadInput("'<<' takes a map, as in '<<: *name'", merge.key_where);
      for (Node& child : source.children) {
        child.merged = true;
        if (taken.insert(fold_name(child.key)).second) map.children.push_back(std::move(child));
      }
    }
  }
}

/// Drops `count` bytes from `source`, and moves `where` past them.
void pass_over(std::string_view& source, std::size_t count, Location& where) {
  count = std::min(count, source.size());
  const Location moved = locate(source, count, "");
  where.column = moved.line > 1 ? moved.column : where.column + moved.column - 1;
  where.line += moved.line - 1;
  source.remove_prefix(count);
}

/// Follows a scalar's text through the file, as far as the two agree but for white space.
std::vector<Node::Line> later_lines(std::string_view value, std::string_view source, Location where) {
  constexpr std::string_view blank = " \t\n";
  int line = where.line;
  if (source.starts_with('|') || source.starts_with('>')) pass_over(source, source.find('\n'), where);
  if (source.starts_with('"') || source.starts_with('\'')) pass_over(source, 1, where);
  std::vector<Node::Line> lines;
  for (std::size_t at = 0; (at = value.find_first_not_of(blank, at)) != std::string_view::npos;) {
    const std::string_view word = value.substr(at, value.find_first_of(blank, at) - at);
    pass_over(source, source.find_first_not_of(blank), where);
    if (std::exchange(line, where.line) != where.line) lines.push_back({at, where.line, where.column});
    if (!source.starts_with(word)) break;
    pass_over(source, word.size(), where);
    at += word.size();
  }
  return lines;
}

/// A scalar as it was written: with its question marks, and with `\_` and `\N`, which yaml-cpp gives as
/// single bytes of Latin-1, in UTF-8.
std::string mended(const std::string& value) {
  std::string text;
  int bytes_to_come = 0;
  for (const char byte : value) {
    if (bytes_to_come > 0) {
      --bytes_to_come;
    } else if (byte == '\xa0' || byte == '\x85') {
      text += '\xc2';
    } else if (byte != hidden_question_mark) {
      bytes_to_come = std::countl_one(static_cast<unsigned char>(byte)) - 1;
    }
    text += byte == hidden_question_mark ? '?' : byte;
  }
  return text;
}

}  // namespace

Location YamlTree::place(const YAML::Mark& mark) {
  // Marks count bytes from 0, and people count characters from 1.
  const std::size_t offset = std::min(static_cast<std::size_t>(mark.pos), text_.size());
  if (mark.line != line_) {
    line_ = mark.line;
    offset_ = offset - std::min(offset, static_cast<std::size_t>(mark.column));
    column_ = 1;
  }
  const auto [from, to] = std::minmax(offset, offset_);
  const auto distance = static_cast<int>(count_characters(text_.substr(from, to - from)));
  column_ += offset < offset_ ? -distance : distance;
  offset_ = offset;
  return {.file = file_, .line = line_ + 1, .column = column_};
}

void YamlTree::OnDocumentStart(const YAML::Mark& mark) {
  // At a stray comma the parser starts empty documents for ever, and reads nothing.
  if (document_start_ && document_start_->pos == mark.pos) {
    throw BadInput("a value cannot start with this character; remove it, or put the value in quotes",
                   place(mark));
  }
  size_.add({.values = 1}, place(mark));
  document_start_ = mark;
  anchors_.clear();
}

void YamlTree::OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) {
  Location where = place(mark);
  // As a key, `null` is a name like any other.
  if (const std::string word(text_.substr(offset_, 4));
      !open_.empty() && open_.back().node.is_map() && !open_.back().key && fold_name(word) == "null") {
    return OnScalar(mark, "", anchor, word);
  }
  if (!open_.empty() && open_.back().key) {
    check_bare_key(open_.back());
    // The mark of a missing value is that of whatever comes next.
    where = open_.back().key->where;
  }
  size_.add({.values = 1}, where);
  add({.where = std::move(where)}, anchor);
}

/// A key with no value is often half of something else: `{a: 1,5}` or `{a:1}`.
void YamlTree::check_bare_key(const Open& map) const {
  const Node& key = *map.key;
  if (key.quoted || key.text.empty()) return;
  const std::size_t at = map.key_offset;
  if (at >= 2 && is_digit(key.text.front()) && text_[at - 1] == ',' && is_digit(text_[at - 2]) &&
      !map.node.children.empty()) {
    const Node& before = map.node.children.back();
    throw BadInput(
        fmt::format("{} is ambiguous, as a comma here starts a new key; write a decimal point, and no "
                    "comma between thousands",
                    in_quotes(before.text + "," + key.text)),
        before.where);
  }
  if (key.text.find(':') != std::string::npos) {
    throw BadInput(fmt::format("{} needs a space after its colon", in_quotes(key.text)), key.where);
  }
}

void YamlTree::OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) {
  const Location where = place(mark);
  const auto anchored = anchors_.find(anchor);
  if (anchored == anchors_.end())
    throw BadInput("this alias is recursive: it is inside its own anchor", where);
  count_copy(anchored->second, open_.size(), where);
  add(anchored->second, YAML::NullAnchor);
}

void YamlTree::OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                        const std::string& value) {
  Node scalar{.kind = Node::Kind::scalar, .text = mended(value), .where = place(mark)};
  std::string_view source = text_.substr(offset_);
  // Past any anchor or tag, to the value itself.
  while (source.starts_with('&') || source.starts_with('!')) {
    pass_over(source, source.find_first_not_of(" \t\n", source.find_first_of(" \t\n,]}")), scalar.where);
  }
  scalar.quoted = source.starts_with('"') || source.starts_with('\'');
  if (scalar.quoted && closing_quote(source, 0) == std::string_view::npos) throw unclosed_quote(scalar.where);
  // In brackets, such a comment would become part of the key that follows it.
  const bool starts_item = !open_.empty() && open_.back().in_brackets && !open_.back().key;
  if (starts_item && (source.starts_with("/*") || source.starts_with("//")))
    throw slash_comment(scalar.where);
  if (!is_utf8(scalar.text))
    throw BadInput("an escape in this text gives no UTF-8; write it as \\uXXXX", scalar.where);
  scalar.later_lines = later_lines(scalar.text, source, scalar.where);
  size_.add({.values = 1, .bytes = value.size()}, scalar.where);
  add(std::move(scalar), anchor);
}

void YamlTree::OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                               YAML::EmitterStyle::value style) {
  open(Node::Kind::list, mark, anchor, style);
}

void YamlTree::OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                          YAML::EmitterStyle::value style) {
  open(Node::Kind::map, mark, anchor, style);
}

void YamlTree::open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) {
  Location where = place(mark);
  if (open_.size() >= max_nesting) throw too_deep(where);
  size_.add({.values = 1}, where);
  open_.push_back({.node = {.kind = kind, .where = std::move(where)},
                   .anchor = anchor,
                   .in_brackets = style == YAML::EmitterStyle::Flow});
}

void YamlTree::close() {
  Open closed = std::move(open_.back());
  open_.pop_back();
  if (closed.node.is_map()) merge_keys(closed.node);
  add(std::move(closed.node), closed.anchor);
}

void YamlTree::count_copy(const Node& node, std::size_t depth, const Location& where) {
  if (depth > max_nesting) throw too_deep(where);
  size_.add({.values = 1, .bytes = node.key.size() + node.text.size()}, where);
  for (const Node& child : node.children) count_copy(child, depth + 1, where);
}

void YamlTree::add(Node node, YAML::anchor_t anchor) {
  if (anchor != YAML::NullAnchor) {
    count_copy(node, 0, node.where);
    anchors_[anchor] = node;
    node.anchored = true;
  }
  if (open_.empty()) {
    if (node.is_null()) return;
    if (!root_.is_null()) {
      throw BadInput("a second document starts here, and a file holds only one; remove it or split the file",
                     place(*document_start_));
    }
    root_ = std::move(node);
    return;
  }
  Open& parent = open_.back();
  if (parent.node.is_map() && !parent.key) {
    if (!node.is_scalar()) throw explain_yaml_error(text_, offset_, YAML::ErrorMsg::MAP_KEY, file_);
    parent.key = std::move(node);
    parent.key_offset = offset_;
    return;
  }
  if (parent.key) {
    node.key = std::move(parent.key->text);
    node.key_where = std::move(parent.key->where);
    parent.key.reset();
  }
  parent.node.children.push_back(std::move(node));
}

}  // namespace battlecalc
