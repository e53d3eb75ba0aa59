#pragma once

#include <memory>
#include <ostream>

#include "framework/analysis/common/row_sink.hpp"
#include "framework/report/style.hpp"

namespace battlecalc {

/// Writes rows as they come, in flat memory. Text sizes its columns and bars by the first thousand.
/// A shorter table that is too wide is cut into several, each with the `key_columns`.
/// CSV has only the header and the rows; JSON is as `json_of(Table)`.
std::unique_ptr<RowSink> make_table_writer(std::ostream& out, const Style& style,
                                           std::size_t key_columns = 1);

void write_table(std::ostream& out, const Table& table, const Style& style);

}  // namespace battlecalc
