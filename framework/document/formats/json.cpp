#include "framework/document/formats/json.hpp"

#include <algorithm>
#include <utility>
#include <vector>

// RapidJSON 1.1 adds to a null pointer to learn that its stack is empty.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/reader.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

#include "framework/document/limits.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

// RapidJSON calls the members of a stream and of a handler by these names.

/// RapidJSON reads a copy of its own streams, so they cannot tell a handler how far it has come.
struct JsonStream {
  using Ch = char;

  std::string_view text;
  std::size_t offset = 0;
  std::size_t comma_owed_at = std::string_view::npos;

  /// To be called after each value in a list or map. Some games let a line break stand for a comma, and their
  /// mods rely on it.
  void end_item(bool in_brackets = false) {
    // After a trailing comma, RapidJSON reports the end before it has taken the bracket.
    const bool bracket_to_come = in_brackets && text[offset - 1] != '}' && text[offset - 1] != ']';
    const std::size_t end = offset + (bracket_to_come ? 1 : 0);
    std::size_t at = end;
    while ((at = text.find_first_not_of(" \t\n", at)) < text.size() && text[at] == '/') {
      const bool to_end_of_line = text.substr(at).starts_with("//");
      at = std::min(text.find(to_end_of_line ? "\n" : "*/", at + 2), text.size()) + (to_end_of_line ? 0 : 2);
    }
    const bool item_follows = at < text.size() && (text[at] == '"' || text[at] == '{' || text[at] == '[');
    if (item_follows && text.substr(end, at - end).find('\n') != std::string_view::npos) comma_owed_at = end;
  }

  char Peek() const {
    if (offset == comma_owed_at) return ',';
    return offset < text.size() ? text[offset] : '\0';
  }
  char Take() {
    const char letter = Peek();
    if (offset == comma_owed_at) {
      comma_owed_at = std::string_view::npos;
    } else if (offset < text.size()) {
      ++offset;
    }
    return letter;
  }
  std::size_t Tell() const { return offset; }

  // These are only for parsing in place.
  static char* PutBegin() { return nullptr; }
  static void Put(char /*letter*/) {}
  static std::size_t PutEnd(char* /*begin*/) { return 0; }
};

/// Counts values and depth, and keeps nothing.
struct JsonCounter : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonCounter> {
  explicit JsonCounter(JsonStream& read) : stream(read) {}

  JsonStream& stream;
  std::size_t values = 0;
  std::size_t depth = 0;

  bool Default() {
    if (depth > 0) stream.end_item();
    return ++values <= max_values;
  }
  static bool Key(const char* /*text*/, rapidjson::SizeType /*size*/, bool /*copy*/) { return true; }
  bool StartObject() { return ++depth <= max_nesting; }
  bool StartArray() { return StartObject(); }
  bool EndObject(rapidjson::SizeType /*count*/) {
    if (--depth > 0) stream.end_item(true);
    return ++values <= max_values;
  }
  bool EndArray(rapidjson::SizeType count) { return EndObject(count); }
};

class JsonTree : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonTree> {
 public:
  JsonTree(JsonStream& stream, const std::string& file) : stream_(stream), here_{file, 1, 1} {}

  Node take_root() { return std::move(levels_.front().front()); }

  bool Null() {
    add(Node::Kind::null, stream_.offset - std::string_view("null").size());
    return end_value();
  }
  bool Bool(bool value) { return add_word(value ? "true" : "false"); }
  bool RawNumber(const char* text, rapidjson::SizeType size, bool /*copy*/) { return add_word({text, size}); }
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    Node& node = add(Node::Kind::scalar, opening_quote());
    node.text = checked({text, size});
    node.quoted = true;
    return end_value();
  }
  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    move_to(opening_quote());
    // A text this large is a game's data, whose keys no message points at, and a name for each is slow to
    // copy.
    key_where_ = {stream_.text.size() > max_yaml_bytes ? "" : here_.file, here_.line, here_.column};
    key_ = checked({text, size});
    return true;
  }
  bool StartObject() { return open(Node::Kind::map); }
  bool StartArray() { return open(Node::Kind::list); }
  bool EndObject(rapidjson::SizeType /*count*/) { return close(); }
  bool EndArray(rapidjson::SizeType /*count*/) { return close(); }

 private:
  std::size_t opening_quote() const {
    std::size_t at = stream_.text.rfind('"', stream_.offset - 2);
    while (at > 0 && stream_.text[at - 1] == '\\') at = stream_.text.rfind('"', at - 1);
    return at;
  }

  const Location& move_to(std::size_t offset) {
    for (; offset_ < offset; ++offset_) {
      const char byte = stream_.text[offset_];
      if ((byte & 0xc0) != 0x80) ++here_.column;
      if (byte != '\n') continue;
      ++here_.line;
      here_.column = 1;
    }
    return here_;
  }

  std::string_view checked(std::string_view text) const {
    // Half of a surrogate pair comes out as bytes that start with this one.
    if (text.find('\xed') == std::string_view::npos || is_utf8(text)) return text;
    throw BadInput("an escape in this text is half of a character; give its other half, or remove it", here_);
  }

  Node& add(Node::Kind kind, std::size_t offset) {
    return levels_[depth_].emplace_back(Node{.kind = kind,
                                             .where = move_to(offset),
                                             .key = std::exchange(key_, {}),
                                             .key_where = std::exchange(key_where_, {})});
  }

  bool add_word(std::string_view word) {
    add(Node::Kind::scalar, stream_.offset - word.size()).text = word;
    return end_value();
  }

  bool open(Node::Kind kind) {
    add(kind, stream_.offset - 1);
    ++depth_;
    return true;
  }

  bool close() {
    std::vector<Node>& children = levels_[depth_--];
    std::vector<Node>& kept = levels_[depth_].back().children;
    // A copy of a very long list would need its memory twice over.
    constexpr std::size_t most_copied = 10'000;
    if (children.size() > most_copied) {
      kept.swap(children);
    } else {
      kept.assign(std::move_iterator(children.begin()), std::move_iterator(children.end()));
    }
    children.clear();
    return end_value(true);
  }

  bool end_value(bool in_brackets = false) {
    if (depth_ > 0) stream_.end_item(in_brackets);
    return true;
  }

  JsonStream& stream_;
  /// The values read so far at each depth. Growing these, and not each node's own, leaves no spare room.
  std::vector<std::vector<Node>> levels_{max_nesting + 1};
  std::size_t depth_ = 0;
  std::string key_;
  Location key_where_;
  Location here_;
  std::size_t offset_ = 0;  ///< Of `here_`.
};

template <class Handler>
  requires requires(Handler handler) { handler.StartObject(); }
rapidjson::ParseResult read_json(JsonStream& stream, Handler& handler) {
  constexpr unsigned flags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                             rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseNanAndInfFlag;
  return rapidjson::Reader().Parse<flags>(stream, handler);
}

std::string json_error_in_words(rapidjson::ParseErrorCode code, std::string_view rest) {
  if (trim(rest).empty()) return "the file ends too soon; a quote, bracket or comment is never closed";
  switch (code) {
    case rapidjson::kParseErrorDocumentRootNotSingular:
      return "the JSON has ended, and yet more follows; put several values in one list: [ ..., ... ]";
    case rapidjson::kParseErrorObjectMissName:
      return "expected a key in double quotes here";
    case rapidjson::kParseErrorObjectMissColon:
      return "expected ':' here, after the key";
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
      return "expected ',' or '}' before this";
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
      return "expected ',' or ']' before this";
    case rapidjson::kParseErrorStringEscapeInvalid:
    case rapidjson::kParseErrorStringInvalidEncoding:
      return R"(text in quotes must close on its own line, and write a backslash as \\ and a tab as \t)";
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
      return R"(this \u escape is no character; write a backslash as \\)";
    case rapidjson::kParseErrorNumberTooBig:
      return "this number is too large";
    default:
      return "expected a value here: a number, text in double quotes, true, false, null, a list or a map";
  }
}

}  // namespace

std::optional<Problem> json_mistake(std::string_view text, const std::string& file) {
  JsonStream stream{text};
  JsonCounter counter(stream);
  const rapidjson::ParseResult result = read_json(stream, counter);
  if (!result.IsError()) return std::nullopt;
  const std::size_t offset = std::min(result.Offset(), text.size());
  const Location where = locate(text, offset, file);
  if (counter.depth > max_nesting) throw too_deep(where);
  if (counter.values > max_values) throw too_many_values(max_values, where);
  return Problem{json_error_in_words(result.Code(), text.substr(offset)), where};
}

Node parse_json(std::string_view text, const std::string& file) {
  JsonStream stream{text};
  JsonTree tree(stream, file);
  read_json(stream, tree);
  return tree.take_root();
}

}  // namespace battlecalc
