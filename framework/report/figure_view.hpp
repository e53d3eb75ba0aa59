#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/model/table.hpp"

namespace battlecalc {

/// Where things are in a table that ends in figure columns (`analysis/common/figures.hpp`).
struct FigureColumns {
  explicit FigureColumns(const std::vector<Column>& columns);

  std::size_t value(std::size_t metric) const { return keys + metric; }
  std::size_t error(std::size_t metric) const { return keys + metrics + metric; }
  std::size_t problem() const { return keys + 2 * metrics + 1; }

  std::size_t keys;
  std::size_t metrics = 0;
};

inline bool is_defined(const Cell& cell) { return !std::holds_alternative<std::monostate>(cell); }

/// A column's label, with the unit of a duration: "Duration, rounds".
std::string heading_of(const Column& column);

/// A stat as it would be typed: rounding could make two rows block_style the same.
std::string stat_text(const Cell& cell, Quantity quantity);

/// A difference, with its sign.
std::string change_text(const Cell& cell, Quantity quantity);

/// A metric, and its standard error if it has one.
std::string figure_text(const Cell& value, const Cell& error, Quantity quantity);

/// Shows such a table to people: each error beside its metric, a bar for the first, and no column that is
/// empty all through the sample.
class FigureView {
 public:
  explicit FigureView(const Table& sample);

  std::vector<Column> columns() const;
  /// How many of those name a row.
  std::size_t key_columns() const;
  Row operator()(const Row& row) const;

 private:
  enum class Show { as_is, name, stat, change, size_of_change, with_any_error, error };
  struct Shown {
    std::size_t place;
    Column column;
    Show how;
  };

  void add_key(const Table& sample, std::size_t place);

  FigureColumns positions_;
  std::vector<Shown> shown_;
  double largest_change_ = 0;
};

}  // namespace battlecalc
