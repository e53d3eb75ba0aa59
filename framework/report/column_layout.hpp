#pragma once

#include <string>
#include <vector>

#include "framework/report/text_table.hpp"

namespace battlecalc {

/// Aligned columns for a terminal, sized so that a sample of the rows fits the page if it can.
class ColumnLayout {
 public:
  ColumnLayout(const TextTable& sample, Style style);

  bool fits() const { return total_width() <= page_width; }
  /// Whether it does so with no words wrapped and no bar left out.
  bool fits_whole() const { return fits() && !squeezed_; }

  /// The headings and a rule under them; nothing when no column has a heading.
  std::string head() const;
  std::string row(const std::vector<std::string>& cells) const;

 private:
  /// How tightly the columns of figures are set.
  enum class Fit { loose, wrapped_headings, errors_beneath };

  struct SizedColumn {
    TextTable::Heading heading;
    int width = 0;        ///< 0 for a column that is left out.
    int after_units = 0;  ///< The room kept after the units digit, so that figures line up on it.
  };
  using Lines = std::vector<std::string>;

  void measure(const TextTable& sample);
  void narrow_words();
  int total_width() const;
  Lines lines_of_figure(const std::string& cell, int after_units) const;
  std::string side_by_side(const std::vector<Lines>& cells, bool is_head) const;

  std::vector<SizedColumn> columns_;
  Fit fit_ = Fit::loose;
  bool squeezed_ = false;
  Style style_;
};

}  // namespace battlecalc
