#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "battlecalc/report/analysis_report.hpp"
#include "battlecalc/report/figure_view.hpp"
#include "battlecalc/report/figure_writer.hpp"
#include "battlecalc/report/prose.hpp"

namespace battlecalc {
namespace {

/// Rounded as usual, an exact answer and its neighbour would both seem to be on the target.
void show_more_digits(Table& evidence) {
  const FigurePlaces places{evidence.columns};
  const bool is_chance = evidence.columns[places.value(0)].quantity == Quantity::chance;
  for (Row& row : evidence.rows) {
    const auto* value = std::get_if<double>(&row[places.value(0)]);
    if (value == nullptr || is_defined(row[places.error(0)])) continue;
    if (!is_chance) {
      row[places.value(0)] = fmt::format("{:.7g}", *value);
    } else if (*value == 0 || *value == 1 || std::min(*value, 1 - *value) > 1e-6) {
      row[places.value(0)] = fmt::format("{:.7g}%", 100 * *value);
    }
  }
}

}  // namespace

void write_solution(std::ostream& out, const Solution& solution, const Style& style) {
  if (style.format == Format::json) {
    out << json_text(solution);
    return;
  }
  Table evidence = solution.evidence;
  if (style.format != Format::csv) {
    out << strong_block(std::exchange(evidence.title, ""), style) << '\n';
    show_more_digits(evidence);
  }
  write_figures(out, evidence, style);
}

}  // namespace battlecalc
