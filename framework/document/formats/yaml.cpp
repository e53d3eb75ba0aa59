#include <fmt/format.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <sstream>

#include "framework/document/file.hpp"
#include "framework/document/formats/json.hpp"
#include "framework/document/formats/yaml_mistakes.hpp"
#include "framework/document/formats/yaml_tree.hpp"
#include "framework/document/limits.hpp"
#include "framework/document/node.hpp"
#include "framework/document/problems.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

/// The parser reads a whole `[...]` or `{...}` into memory before its first event, so the tree's own limits
/// would come late. This count takes no note of quotes, and so leaves a wide margin on nesting.
void refuse_huge_brackets(std::string_view text, const std::string& file) {
  std::size_t depth = 0;
  std::size_t values = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '[' || letter == '{') ++depth;
    if ((letter == ']' || letter == '}') && depth > 0) --depth;
    if (depth > 16 * max_nesting) throw too_deep(locate(text, at, file));
    const bool token = letter == ',' || letter == ':' || letter == '[' || letter == '{' || letter == '?';
    if (depth > 0 && token && ++values > max_yaml_values)
      throw too_many_values(max_yaml_values, locate(text, at, file));
  }
}

/// The value of the `\uXXXX` that `text` starts with, or 0.
unsigned utf16_escape(std::string_view text) {
  unsigned code = 0;
  if (text.size() < 6 || !text.starts_with("\\u")) return 0;
  return std::from_chars(text.data() + 2, text.data() + 6, code, 16).ptr == text.data() + 6 ? code : 0;
}

/// JSON writes an emoji as two UTF-16 escapes, which yaml-cpp refuses. It takes them as one.
std::string join_surrogates(std::string_view text) {
  std::string joined;
  for (std::size_t at = 0; (at = text.find('\\')) != std::string_view::npos;) {
    joined += text.substr(0, at);
    text.remove_prefix(at);
    const unsigned high = utf16_escape(text) - 0xd800;
    const unsigned low = high < 0x400 ? utf16_escape(text.substr(6)) - 0xdc00 : 0x400;
    const std::string_view escape = text.substr(0, low < 0x400 ? 12 : 2);
    joined += low < 0x400 ? fmt::format("\\U{:08X}", 0x10000 + (high << 10) + low) : std::string(escape);
    text.remove_prefix(escape.size());
  }
  return joined += text;
}

/// yaml-cpp ends a word inside brackets at any `?`. So each that does not open a key is hidden from it.
void hide_question_marks(std::string& text) {
  for (std::size_t at = 1; (at = text.find('?', at)) != std::string::npos; ++at) {
    const std::size_t before = text.find_last_not_of(" \t", at - 1);
    const bool starts_item =
        before == std::string::npos || std::string_view("\n[{,-?").find(text[before]) != std::string::npos;
    const bool stands_alone = at + 1 == text.size() || text[at + 1] == ' ' || text[at + 1] == '\n';
    if (!starts_item || !stands_alone) text[at] = hidden_question_mark;
  }
}

/// yaml-cpp takes a tab for indentation even on a line that is blank, or only a comment.
void blank_harmless_tabs(std::string& text) {
  for (std::size_t start = 0; start < text.size();
       start = std::min(text.find('\n', start), text.size()) + 1) {
    const std::size_t end = std::min(text.find_first_not_of(" \t", start), text.size());
    if (end == text.size() || text[end] == '\n' || text[end] == '#')
      text.replace(start, end - start, end - start, ' ');
  }
}

Node parse_with_yaml_cpp(std::string_view text, const std::string& file) {
  if (text.size() > max_yaml_bytes) {
    throw Refusal(
        fmt::format("the file is larger than the limit of {} MB for YAML", max_yaml_bytes / megabyte),
        {file});
  }
  const std::string clean = join_surrogates(text);
  refuse_huge_brackets(clean, file);
  // Neither change moves a byte, so the parser's places are those of `clean`.
  std::string eased = clean;
  hide_question_marks(eased);
  blank_harmless_tabs(eased);
  std::istringstream stream(eased);
  YamlTree tree(clean, file);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(tree)) {
    }
  } catch (const YAML::Exception& error) {
    throw explain_yaml_error(clean, static_cast<std::size_t>(error.mark.pos), error.msg, file);
  }
  Node root = tree.take_root();
  root.where.file = file;
  return root;
}

}  // namespace

Node parse_yaml_keeping_repeats(std::string_view text, const std::string& file) {
  std::string clean = clean_text(text, file);
  // Text copied from a web page has no-break spaces where both formats need plain ones.
  if (clean.find("\u00a0") != std::string::npos) boost::algorithm::replace_all(clean, "\u00a0", " ");

  const std::optional<Problem> not_json = json_mistake(clean, file);
  if (!not_json) return parse_json(clean, file);
  try {
    // A file may be called .json and still use YAML's freedoms, such as `#` comments and bare keys.
    return parse_with_yaml_cpp(clean, file);
  } catch (const BadInput&) {
    if (!file_ending(file).starts_with(".json") || clean.starts_with("```")) throw;
    throw BadInput(std::vector{*not_json});
  }
}

Node parse_yaml(std::string_view text, const std::string& file) {
  Node root = parse_yaml_keeping_repeats(text, file);
  Problems problems;
  for (Problem& problem : repeated_keys(root)) problems.add(std::move(problem));
  problems.throw_if_any();
  return root;
}

std::string yaml_scalar(const std::string& text) {
  YAML::Emitter emitter;
  emitter << text;
  return emitter.c_str();
}

}  // namespace battlecalc
