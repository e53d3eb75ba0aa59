#pragma once

#include <string_view>
#include <vector>

#include "framework/formula/parsing/source.hpp"

namespace battlecalc::formula {

/// The shape of a formula, before its names mean anything.
struct Syntax {
  enum class Form {
    number,
    dice,
    word,         ///< In its quotes.
    name,         ///< `bonus` or `self.attack`.
    symbol,       ///< An operator.
    prefixed,     ///< A symbol and its operand.
    chain,        ///< Operands with a symbol between each two, to be taken from the left.
    call,         ///< A name and its arguments.
    conditional,  ///< The condition and both results.
    items,        ///< Of a list.
  };

  Form form;
  Span span;
  std::vector<Syntax> parts{};
};

/// Throws BadInput, pointing at the first thing that does not fit.
Syntax parse(const Source& source);

inline constexpr std::string_view unclosed_bracket = "a '(' is never closed";

/// Whether a formula would read all of `text` as one name with no dot.
bool is_plain_name(std::string_view text);

}  // namespace battlecalc::formula
