#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "framework/formula/running/evaluator.hpp"

namespace battlecalc::formula {

/// The formula as written, on one line.
std::string words_of(const Formula& formula);

/// " Here die is d20." for the names that it uses, or "".
std::string names_in_words(const Formula& formula);

/// Its value, or for a condition the chance that it holds.
double value_of(const Formula& formula, const Frame& frame, const std::optional<Blow>& blow = {});

/// The same, for what must be a chance. `--explain` shows it under `label`, if there is one.
Probability chance_of(const Formula& formula, const Frame& frame, const Blow& blow,
                      std::string_view label = {});

/// Throws BadInput that points at the formula and gives the values of its names.
[[noreturn]] void reject(const Formula& formula, Evaluator& evaluator, const std::string& cause);

/// Adds a line to `--explain` for each name that the formula rests on and then, if there is a `label`,
/// one for the formula with its `result`.
void explain(const Formula& formula, Evaluator& evaluator, std::string_view label = {},
             const std::string& result = {});

}  // namespace battlecalc::formula
