#include "framework/document/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <locale>

namespace battlecalc {
namespace {

/// The first character of some text. A stray byte has the code -1.
struct Character {
  utf8proc_int32_t code;
  std::size_t size;

  bool stray() const { return code < 0; }
  bool control() const { return code < 0x20 || (code >= 0x7f && code < 0xa0); }
  /// It breaks a line, or turns round the text that follows it.
  bool moves_text() const { return (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069); }
};

Character first_character(std::string_view text) {
  if (static_cast<unsigned char>(text.front()) < 0x80) return {text.front(), 1};
  utf8proc_int32_t code = -1;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     static_cast<utf8proc_ssize_t>(text.size()), &code);
  return size > 0 ? Character{code, static_cast<std::size_t>(size)} : Character{-1, 1};
}

std::string why_not_text(char byte, Character character) {
  if (character.stray()) {
    return fmt::format(
        "the byte 0x{:02X} is not UTF-8; save the file as UTF-8, or name its encoding, as in "
        "--encoding windows-1252",
        static_cast<unsigned char>(byte));
  }
  if (byte == 0) return "a zero byte is not text; if the file is UTF-16, say --encoding UTF-16LE";
  return fmt::format("the control character 0x{:02X} is not text; remove it", character.code);
}

}  // namespace

std::string_view trim(std::string_view text) {
  const auto is_visible = [](char letter) { return letter > ' ' && letter <= '~'; };
  if (text.empty() || (is_visible(text.front()) && is_visible(text.back()))) return text;
  constexpr std::array<std::string_view, 7> spaces{" ", "\t", "\n", "\r", "\u00a0", "\u202f", "\u3000"};
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : spaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    pieces.push_back(trim(text.substr(start, end - start)));
    start = end + 1;
  }
  return pieces;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const Character character = first_character(text);
    if (character.stray()) return false;
    text.remove_prefix(character.size);
  }
  return true;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const Character character = first_character(text);
    if (character.control()) {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[character.size - 1]));
    } else if (character.moves_text()) {
      safe += fmt::format("\\u{:04x}", character.code);
    } else {
      safe += text.substr(0, character.size);
    }
    text.remove_prefix(character.size);
  }
  return safe;
}

std::string printable_json(std::string_view json) {
  std::string safe;
  safe.reserve(json.size());
  while (!json.empty()) {
    const Character character = first_character(json);
    if (character.code >= 0x7f && (character.control() || character.moves_text())) {
      safe += fmt::format("\\u{:04x}", character.code);
    } else {
      safe += json.substr(0, character.size);
    }
    json.remove_prefix(character.size);
  }
  return safe;
}

std::string in_quotes(std::string_view text) {
  constexpr int most_characters = 80;
  std::size_t end = 0;
  for (int count = 0; count < most_characters && end < text.size(); ++count) {
    end += first_character(text.substr(end)).size;
  }
  return "'" + printable(text.substr(0, end)) + (end < text.size() ? "...'" : "'");
}

std::string capitalised(std::string text) {
  if (!text.empty()) text.front() = std::toupper(text.front(), std::locale::classic());
  return text;
}

std::string with_spaces(std::string_view name) {
  std::string words{name};
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string counted(std::string_view number, std::string_view noun) {
  return fmt::format("{} {}{}", number, noun, number == "1" ? "" : "s");
}

std::string list_in_words(std::span<const std::string> items, std::string_view last, std::size_t most) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  const std::size_t shown = std::min(most, items.size() - 1);
  const std::size_t left = items.size() - shown;
  return fmt::format("{} {} {}", fmt::join(items.first(shown), ", "), last,
                     left == 1 ? items.back() : fmt::format("{} more", left));
}

std::string clean_text(std::string_view text, const std::string& file) {
  constexpr std::string_view byte_order_mark = "\ufeff";
  while (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::string clean;
  clean.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const char* const run = text.data() + at;
    const char* end = run;
    for (const char* last = text.data() + text.size();
         end < last && ((*end >= ' ' && *end <= '~') || *end == '\n');)
      ++end;
    clean.append(run, end);
    at += static_cast<std::size_t>(end - run);
    if (at == text.size()) break;

    const char byte = text[at];
    const Character character = first_character(text.substr(at));
    if (character.code < 0x20 && byte != '\t' && byte != '\n' && byte != '\r') {
      throw BadInput(why_not_text(byte, character), locate(clean, clean.size(), file));
    }
    if (byte != '\r') {
      clean.append(&text[at], character.size);
    } else if (!text.substr(at).starts_with("\r\n")) {
      clean += '\n';
    }
    at += character.size;
  }
  return clean;
}

Location locate(std::string_view text, std::size_t offset, const std::string& file) {
  const std::string_view before = text.substr(0, offset);
  return {.file = file,
          .line = 1 + static_cast<int>(std::ranges::count(before, '\n')),
          .column = 1 + static_cast<int>(count_characters(before.substr(before.rfind('\n') + 1)))};
}

std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; }));
}

}  // namespace battlecalc
