#pragma once

#include <memory>
#include <ostream>

#include "framework/analysis/common/row_sink.hpp"
#include "framework/report/style.hpp"

namespace battlecalc {

/// As `make_table_writer`, for a table that ends in figure columns. People get its `FigureView`.
std::unique_ptr<RowSink> make_figure_writer(std::ostream& out, const Style& style);

void write_figures(std::ostream& out, const Table& table, const Style& style);

}  // namespace battlecalc
