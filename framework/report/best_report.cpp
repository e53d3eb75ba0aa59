#include <algorithm>
#include <utility>

#include "framework/analysis/common/figures.hpp"
#include "framework/report/analysis_report.hpp"
#include "framework/report/figure_writer.hpp"
#include "framework/report/prose.hpp"

namespace battlecalc {
namespace {

void drop_column(Table& table, const std::string& name) {
  const auto place = std::ranges::find(table.columns, name, &Column::name) - table.columns.begin();
  if (place == std::ssize(table.columns)) return;
  table.columns.erase(table.columns.begin() + place);
  for (Row& row : table.rows) row.erase(row.begin() + place);
}

}  // namespace

void write_best(std::ostream& out, const BestChoices& best, std::optional<double> budget,
                const Style& style) {
  if (style.format == Format::json) {
    out << json_text(best, budget, style);
    return;
  }
  Table table = best.table;
  if (style.format != Format::csv) {
    out << strong_block(std::exchange(table.title, ""), style) << '\n';
    if (best.kind == Shop::Kind::order) drop_column(table, "cost");
    drop_column(table, best.spare_metric);
    drop_column(table, best.spare_metric + std::string{error_suffix});
  }
  write_figures(out, table, style);
}

}  // namespace battlecalc
