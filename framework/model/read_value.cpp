#include "framework/model/read_value.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "framework/chance/die.hpp"
#include "framework/document/errors.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/nested_values.hpp"

namespace battlecalc {
namespace {

std::vector<std::string> value_names(const Field& field) {
  std::vector<std::string> names;
  names.reserve(field.names.size());
  for (const Value& value : field.names) names.push_back(value.text);
  return names;
}

bool in_range(const Field& field, double number) {
  return number >= least_value(field).value_or(number) && number <= greatest_value(field).value_or(number) &&
         (!field.above || number > *field.above);
}

/// A number as a field takes it. Moving the point in the text keeps `7%` the very same number as `0.07`.
std::optional<double> number_for(const Field& field, std::string_view text) {
  if (field.type != Type::fraction || !text.ends_with('%')) return parse_number(text);
  const std::string digits(trim(text.substr(0, text.size() - 1)));
  const std::optional<double> percent = parse_number(digits);
  if (!percent) return std::nullopt;
  return parse_number(digits + "e-2").value_or(*percent / 100);
}

std::string write_number(const Field& field, double number) {
  if (field.type == Type::fraction) {
    std::string percent = fmt::format("{:.10g}%", 100 * number);
    if (number_for(field, percent) == number) return percent;
  }
  return fmt::format("{}", number);
}

std::string range_in_words(const Field& field) {
  // A bound at the limit on every number only lifts a fraction's usual one, and is not worth saying.
  const auto telling = [](std::optional<double> bound) {
    return bound && std::abs(*bound) < max_stat ? bound : std::nullopt;
  };
  const auto least = telling(least_value(field));
  const auto greatest = telling(greatest_value(field));
  const auto words = [&](double number) { return write_number(field, number); };
  if (least && greatest && !field.above) return fmt::format("from {} to {}", words(*least), words(*greatest));
  std::vector<std::string> bounds;
  if (field.above) bounds.push_back("above " + words(*field.above));
  if (least && !field.above) bounds.push_back("at least " + words(*least));
  if (greatest) bounds.push_back("at most " + words(*greatest));
  return list_in_words(bounds, "and");
}

BadInput must_be(const Field& field, std::string_view what, std::string_view text,
                 std::string_view hint = "") {
  return BadInput(fmt::format("'{}' must be {}, not {}{}", field.name, what, in_quotes(text), hint));
}

BadInput not_a_number(const Field& field, std::string_view text) {
  if (const std::size_t comma = text.find(','); comma != std::string_view::npos) {
    std::string with_point(text);
    with_point[comma] = '.';
    std::string without(text);
    std::erase(without, ',');
    if (number_for(field, without)) {
      // Only before three digits, and after no lone 0, can it part thousands.
      const std::size_t end = std::min(text.find_first_not_of("0123456789", comma + 1), text.size());
      const bool thousands = end - comma == 4 && parse_number(text.substr(0, comma)).value_or(0) != 0;
      const bool is_number = number_for(field, with_point).has_value();
      if (!thousands && is_number) {
        return BadInput(fmt::format(
            "the comma in {} is ambiguous; for a decimal, write {}{}", in_quotes(text), in_quotes(with_point),
            field.type == Type::whole ? "; but '" + field.name + "' must be a whole number" : ""));
      }
      if (thousands) {
        const bool decimal = field.type != Type::whole && is_number;
        return BadInput(fmt::format("the comma in {} is ambiguous; write '{}' as {}{}", in_quotes(text),
                                    field.name, in_quotes(without),
                                    decimal ? " or " + in_quotes(with_point) : ""));
      }
    }
  }
  if (text.ends_with('%') && parse_number(text.substr(0, text.size() - 1))) {
    return must_be(field, "a plain number", text, "; leave out the %");
  }
  if (!field.names.empty()) {
    return must_be(field, describe_values(field), text, did_you_mean(text, value_names(field)));
  }
  const std::string folded = fold_name(text);
  const bool endless = folded.ends_with("inf") || folded.ends_with("infinity") || folded.ends_with("nan") ||
                       (folded.find('e') != std::string::npos && is_digit(folded.back()));
  return must_be(field, endless ? "a finite number" : describe_values(field), text);
}

double read_number(const Field& field, std::string_view text) {
  const std::optional<double> number = number_for(field, text);
  if (!number) throw not_a_number(field, text);
  if (!in_range(field, std::clamp(*number, -max_stat, max_stat))) {
    const bool meant_percent =
        field.type == Type::fraction && !text.ends_with('%') && in_range(field, *number / 100);
    throw must_be(field, range_in_words(field), text,
                  meant_percent ? "; did you mean " + in_quotes(std::string(text) + "%") + "?" : "");
  }
  if (std::abs(*number) > max_stat) {
    throw Refusal(fmt::format("'{}' is {}, past the limit of {:.0f} on any stat", field.name, in_quotes(text),
                              max_stat));
  }
  if (field.type == Type::whole && *number != std::floor(*number))
    throw must_be(field, "a whole number", text);
  return *number;
}

bool read_flag(const Field& field, std::string_view text) {
  constexpr std::array<std::string_view, 8> words{"true", "yes", "on", "1", "false", "no", "off", "0"};
  const auto index = std::ranges::find(words, fold_name(text)) - words.begin();
  if (index == std::ssize(words)) throw must_be(field, describe_values(field), text);
  return index < std::ssize(words) / 2;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  constexpr std::string_view typeset_minus = "\u2212";
  text = trim(text);
  const bool negative = text.starts_with('-') || text.starts_with(typeset_minus);
  if (negative || text.starts_with('+'))
    text.remove_prefix(text.starts_with(typeset_minus) ? typeset_minus.size() : 1);
  if (text.empty() || (!is_digit(text.front()) && text.front() != '.')) return std::nullopt;
  // Not every standard library has from_chars for a double.
  const char* const end = text.data() + text.size();
  double number = 0;
  if (fast_float::from_chars(&text.front(), end, number).ptr != end || std::isinf(number))
    return std::nullopt;
  return negative && number != 0 ? -number : number;
}

const Value* find_named_value(const Field& field, std::string_view text) {
  if (field.names.empty()) return nullptr;
  auto named = std::ranges::find(field.names, text, &Value::text);
  if (named == field.names.end()) {
    const std::string folded = fold_name(text);
    named = std::ranges::find_if(field.names, [&](const Value& value) {
      return value.text.size() == folded.size() && fold_name(value.text) == folded;
    });
  }
  return named == field.names.end() ? nullptr : &*named;
}

Value read_value(const Field& field, std::string_view text) {
  text = trim(text);
  if (!is_utf8(text)) throw must_be(field, "UTF-8 text", text);
  if (is_nested(field)) return read_nested(field, text);
  if (const Value* named = find_named_value(field, text)) return *named;
  if (field.type == Type::text) return std::string(text);
  if (text.empty())
    throw BadInput(fmt::format("'{}' has no value; it takes {}", field.name, describe_values(field)));
  if (field.type == Type::flag) return read_flag(field, text);
  if (field.type == Type::choice) {
    throw must_be(field, describe_values(field), text, did_you_mean(text, value_names(field)));
  }
  if (field.type == Type::word) {
    if (text.find_first_of(",;:[]{}\"") != std::string_view::npos || printable(text) != text)
      throw must_be(field, "one word", text);
    return fold_name(text);
  }
  if (field.type == Type::dice) {
    check_dice(text);
    return std::string(text);
  }
  return read_number(field, text);
}

std::string write_value(const Field& field, const Value& value) {
  if (is_nested(field)) return write_nested(field, value);
  if (field.type == Type::flag) return value.number != 0 ? "true" : "false";
  if (!value.text.empty() || field.type == Type::text) return value.text;
  return write_number(field, value.number);
}

std::string yaml_value(const Field& field, const Value& value) {
  const std::string text = write_value(field, value);
  return is_nested(field) && has_brackets(text) ? text : yaml_scalar(text);
}

std::string describe_values(const Field& field) {
  if (is_nested(field)) return describe_nested(field);
  if (field.type == Type::word) return "a word";
  if (field.type == Type::flag) return "true or false";
  if (field.type == Type::dice) return "dice, such as 2d6+3";
  if (field.type == Type::text) return "text";
  std::string names = list_in_words(value_names(field), "or");
  if (field.type == Type::choice) return names;

  std::string words = field.type == Type::whole ? "a whole number" : "a number";
  if (field.type == Type::fraction) words = "a fraction";
  const std::string range = range_in_words(field);
  if (!range.empty()) words += (range.starts_with("at") ? ", " : " ") + range;
  return names.empty() ? words : words + ", or " + names;
}

}  // namespace battlecalc
