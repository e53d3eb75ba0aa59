#include "framework/document/formats/yaml_mistakes.hpp"

#include <yaml-cpp/exceptions.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// What a rough reading of the text finds left open.
struct LeftOpen {
  std::optional<std::size_t> quote{};  ///< The first that its own line does not close.
  std::vector<std::size_t> brackets{};
};

LeftOpen find_left_open(std::string_view text) {
  LeftOpen open;
  char previous = '\n';
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    const bool starts_value = std::string_view("\n:-,[{").find(previous) != nowhere;
    if (letter == '#' && (at == 0 || text[at - 1] == ' ' || text[at - 1] == '\n')) {
      at = std::min(text.find('\n', at), text.size()) - 1;
    } else if ((letter == '"' || letter == '\'') && starts_value) {
      const std::size_t end = closing_quote(text, at);
      if (end == nowhere || text.substr(at, end - at).find('\n') != nowhere) return {.quote = at};
      at = end;
    } else if (letter == '[' || letter == '{') {
      open.brackets.push_back(at);
    } else if ((letter == ']' || letter == '}') && !open.brackets.empty()) {
      open.brackets.pop_back();
    }
    if (letter != ' ' && letter != '\t') previous = letter;
  }
  return open;
}

std::size_t first_slash_comment(std::string_view text) {
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with("//")) return static_cast<std::size_t>(line.data() - text.data());
  }
  return nowhere;
}

/// A line that is neither blank nor a comment.
struct YamlLine {
  std::size_t start = nowhere;  ///< Of its first word, in the text.
  std::size_t indent = 0;
  std::string_view words{};  ///< Without any comment.
};

YamlLine line_from(std::string_view text, std::size_t begin) {
  const std::string_view line = text.substr(begin, text.find('\n', begin) - begin);
  const std::size_t indent = line.find_first_not_of(' ');
  if (indent == nowhere || line[indent] == '#') return {};
  return {begin + indent, indent, trim(line.substr(0, line.find(" #")))};
}

YamlLine line_above(std::string_view text, const YamlLine& below) {
  for (std::size_t begin = below.start == nowhere ? 0 : below.start - below.indent; begin > 0;) {
    begin = text.substr(0, begin - 1).rfind('\n') + 1;
    if (const YamlLine line = line_from(text, begin); line.start != nowhere) return line;
  }
  return {};
}

/// The parser takes a line that has lost a space or its indent for sound, and stumbles on the next.
std::optional<BadInput> slip_above(std::string_view text, std::size_t line_start, const std::string& file) {
  const YamlLine here = line_from(text, line_start);
  const YamlLine above = line_above(text, here);
  const YamlLine first = line_above(text, above);
  const std::size_t colon = above.words.find(':');
  if (colon == nowhere || colon + 1 == above.words.size()) return std::nullopt;
  const bool is_key = above.words.substr(0, colon).find_first_of("\"'[{") == nowhere;
  if (is_key && above.words[colon + 1] != ' ')
    return BadInput("put a space after this ':'", locate(text, above.start + colon, file));
  const bool opens = first.words.ends_with(':') && first.indent >= above.indent;
  if (above.words.starts_with('-') || above.indent >= here.indent || (!opens && first.indent != here.indent))
    return std::nullopt;
  return BadInput("this line is indented less than the next, which it cannot hold; line the two up",
                  locate(text, above.start, file));
}

std::string in_plain_words(const std::string& message) {
  namespace said = YAML::ErrorMsg;
  if (message == said::MAP_VALUE) {
    return "a ':' cannot stand here; line up the keys of a map, put a space after each colon, and quote "
           "text that holds ': '";
  }
  if (message == said::END_OF_MAP || message == said::END_OF_SEQ || message == said::BLOCK_ENTRY) {
    return "this does not fit the lines above it; check its indentation, and that each key has ': ' after it";
  }
  if (message == said::END_OF_MAP_FLOW) return "expected ',' or '}' here";
  if (message == said::END_OF_SEQ_FLOW) return "expected ',' or ']' here";
  if (message == said::MAP_KEY) return "expected a key here; if this is one, put it in quotes";
  if (message == said::FLOW_END) return "this bracket closes nothing that is open";
  if (message == said::UNKNOWN_TOKEN) return "a value cannot start with this character; put it in quotes";
  if (message.starts_with(said::INVALID_ESCAPE)) {
    return printable(message) + "; in double quotes, write a backslash as \\\\";
  }
  if (message.starts_with(said::UNKNOWN_ANCHOR) || message == said::ALIAS_NOT_FOUND) {
    return "this * names no &anchor above it; if it is only text, put it in quotes";
  }
  return "not valid YAML: " + printable(message);
}

}  // namespace

std::size_t closing_quote(std::string_view text, std::size_t start) {
  const char quote = text[start];
  for (std::size_t at = start + 1; at < text.size(); ++at) {
    const bool escape = quote == '"' ? text[at] == '\\' : text.substr(at).starts_with("''");
    if (escape) {
      ++at;
    } else if (text[at] == quote) {
      return at;
    }
  }
  return nowhere;
}

BadInput unclosed_quote(const Location& where) {
  return BadInput("unclosed quote: the quote that opens here needs its pair", where);
}

BadInput slash_comment(const Location& where) {
  return BadInput("// and /* start no comment in YAML; use #, or make the whole file valid JSON", where);
}

BadInput explain_yaml_error(std::string_view text, std::size_t offset, const std::string& message,
                            const std::string& file) {
  offset = std::min(offset, text.size());
  const LeftOpen open = find_left_open(text);
  if (open.quote && *open.quote <= offset) return unclosed_quote(locate(text, *open.quote, file));
  if (!open.brackets.empty() && open.brackets.back() <= offset) {
    return BadInput("this " + in_quotes(text.substr(open.brackets.back(), 1)) + " is never closed",
                    locate(text, open.brackets.back(), file));
  }

  if (text.substr(offset).starts_with("```")) {
    return BadInput("``` belongs to Markdown, not to the file; remove this line and its pair",
                    locate(text, offset, file));
  }
  if (const std::size_t slashes = first_slash_comment(text); slashes <= offset) {
    return slash_comment(locate(text, slashes, file));
  }
  const std::size_t line_start = text.substr(0, offset).rfind('\n') + 1;
  const std::size_t after_spaces = text.find_first_not_of(' ', line_start);
  const bool in_brackets = !find_left_open(text.substr(0, line_start)).brackets.empty();
  if (after_spaces != nowhere && text[after_spaces] == '\t' && !in_brackets) {
    return BadInput("a tab is used for indentation; YAML takes only spaces",
                    locate(text, after_spaces, file));
  }
  if (const auto slip = in_brackets ? std::nullopt : slip_above(text, line_start, file)) return *slip;
  return BadInput(in_plain_words(message), locate(text, offset, file));
}

}  // namespace battlecalc
