#include <fmt/format.h>
#include <yaml-cpp/emitter.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <sstream>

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
    if (depth > 0 && token && ++values > max_values) throw too_many_values(locate(text, at, file));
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

/// Text copied from a web page has no-break spaces where YAML needs plain ones.
std::string with_plain_spaces(std::string text) {
  boost::algorithm::replace_all(text, "\u00a0", " ");
  return text;
}

}  // namespace

Node parse_yaml_keeping_repeats(std::string_view text, const std::string& file) {
  if (text.size() > max_yaml_bytes) {
    throw Refusal(fmt::format("the file is larger than the limit of {} MB for YAML and JSON",
                              max_yaml_bytes / megabyte),
                  {file});
  }
  const std::string clean = with_plain_spaces(join_surrogates(clean_text(text, file)));
  refuse_huge_brackets(clean, file);
  std::istringstream stream(clean);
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
