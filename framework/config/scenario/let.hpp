#pragma once

#include <functional>
#include <string>
#include <vector>

#include "framework/document/node.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc {

/// A value that was written after `=`.
struct ValueFormula {
  std::string text{};  ///< With its `=`.
  /// Throws BadInput if the result is no value of its field.
  std::function<Value(const Stats& lets)> value{};
};

/// A scenario's `let`.
struct Lets {
  /// One that is written as a whole number is of that type here, though a sweep may still give it any.
  std::vector<Field> fields{};
  Stats values{};
  std::vector<ValueFormula> formulas{};  ///< One for each field; empty for a plain value.
};

/// Each may be a formula of those before it. Throws BadInput.
Lets read_lets(const Node& let);

/// Whether a field's value is written as a formula. Text never is.
bool is_formula(const Field& field, const Node& node);

/// Throws BadInput, with the place of the mistake. `field` is copied.
ValueFormula read_formula(const Field& field, const Node& node, const Lets& lets);

/// Why no part of a list or record that holds formulas can be changed by itself.
std::string holds_formulas(const Field& field);

}  // namespace battlecalc
