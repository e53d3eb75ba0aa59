#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "battlecalc/model/table.hpp"
#include "battlecalc/report/text.hpp"

namespace battlecalc {

/// A table whose numbers are already rounded and worded for people.
struct TextTable {
  struct Heading {
    std::string text{};
    Align align = Align::left;
    bool bar = false;  ///< The cells are bars.
  };

  std::string title{};
  std::vector<Heading> headings{};
  std::vector<std::vector<std::string>> rows{};
  std::vector<std::string> notes{};
};

/// A cell for people. What is undefined is a dash.
std::string cell_text(const Cell& cell, Quantity quantity);

TextTable text_table(const Table& table);

/// As Markdown if the style says so, and otherwise as aligned text that wraps to fit the page.
void write_text_table(std::ostream& out, const TextTable& table, const Style& style);

}  // namespace battlecalc
