#pragma once

#include <string>
#include <vector>

#include "battlecalc/report/text_table.hpp"

namespace battlecalc {

/// Aligned columns for a terminal, sized so that a sample of the rows fits the page if it can.
class ColumnLayout {
 public:
  ColumnLayout(const TextTable& sample, const Style& style);

  /// The headings and a rule under them; nothing when no column has a heading.
  std::string head() const;
  std::string row(const std::vector<std::string>& cells) const;

 private:
  struct Lane {
    TextTable::Heading heading;
    int width = 0;     ///< 0 for a column that is left out.
    int decimals = 0;  ///< The room kept after the units digit, so that figures line up on it.
  };
  using Lines = std::vector<std::string>;

  int total_width() const;
  void fit_to_page(const TextTable& sample);
  std::string side_by_side(const std::vector<Lines>& cells, bool is_head) const;

  std::vector<Lane> lanes_;
  Style style_;
};

}  // namespace battlecalc
