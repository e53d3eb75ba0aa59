#include <utility>

#include "framework/report/analysis_report.hpp"
#include "framework/report/figure_writer.hpp"
#include "framework/report/prose.hpp"

namespace battlecalc {

void write_best(std::ostream& out, const BestChoices& best, std::optional<double> budget,
                const Style& style) {
  if (style.format == Format::json) {
    out << json_text(best, budget, style);
    return;
  }
  Table table = best.table;
  if (style.format != Format::csv) out << strong_block(std::exchange(table.title, ""), style) << '\n';
  write_figures(out, table, style);
}

}  // namespace battlecalc
