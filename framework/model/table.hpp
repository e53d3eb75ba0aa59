#pragma once

#include <string>
#include <variant>
#include <vector>

#include "framework/model/metrics.hpp"

namespace battlecalc {

/// Undefined, a number, or text.
using Cell = std::variant<std::monostate, double, std::string>;
using Row = std::vector<Cell>;

struct Column {
  std::string name;     ///< For programs: a CSV header or JSON key.
  std::string label{};  ///< For people; the name when empty.
  Quantity quantity = Quantity::number;
  bool bar = false;    ///< Text output draws a bar beside the number.
  std::string unit{};  ///< "rounds", "health".
  Better better = Better::neither;
  std::string help{};
};

struct Table {
  std::string title{};
  std::vector<Column> columns{};
  std::vector<Row> rows{};
  std::vector<std::string> notes{};
};

}  // namespace battlecalc
