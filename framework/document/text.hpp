#pragma once

#include <concepts>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "framework/document/errors.hpp"

namespace battlecalc {

/// Without the white space around it, no-break spaces included.
std::string_view trim(std::string_view text);

/// The pieces between each `separator`, trimmed. Empty ones are kept.
std::vector<std::string_view> split(std::string_view text, char separator);

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_utf8(std::string_view text);

/// A user's text made safe for a terminal: control characters and stray bytes are written as `\x1b`.
std::string printable(std::string_view text);

/// JSON with the control characters that its syntax allows in a string, such as U+009B, written as escapes.
std::string printable_json(std::string_view json);

/// A user's text for a message: printable, in single quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

/// `text` with its first letter in upper case, if that is one of A to Z.
std::string capitalised(std::string text);

/// A name with spaces for its underscores.
std::string with_spaces(std::string_view name);

/// "1 unit" or "2 units".
std::string counted(std::string_view number, std::string_view noun);
std::string counted(std::integral auto count, std::string_view noun) {
  return counted(std::to_string(count), noun);
}

/// "a, b or c", with `last` before the last. A long list ends in how many more there are.
std::string list_in_words(std::span<const std::string> items, std::string_view last, std::size_t most = 12);

/// A file's text as the parsers want it: no byte order mark, and every line ended by `\n`.
/// Throws BadInput at the first byte that is not UTF-8 text.
std::string clean_text(std::string_view text, const std::string& file);

/// The place of the byte at `offset`, with columns counted in characters.
Location locate(std::string_view text, std::size_t offset, const std::string& file);

std::size_t count_characters(std::string_view text);

}  // namespace battlecalc
