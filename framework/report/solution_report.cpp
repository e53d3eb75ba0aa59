#include "battlecalc/report/analysis_report.hpp"
#include "battlecalc/report/figure_view.hpp"
#include "battlecalc/report/figure_writer.hpp"
#include "battlecalc/report/prose.hpp"

namespace battlecalc {

void write_solution(std::ostream& out, const Solution& solution, const Style& style) {
  if (style.format == Format::json) {
    out << json_text(solution);
    return;
  }
  Table evidence = solution.evidence;
  if (style.format != Format::csv) out << strong_block(std::exchange(evidence.title, ""), style) << '\n';
  write_figures(out, evidence, style);
}

}  // namespace battlecalc
