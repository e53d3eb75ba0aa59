#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "framework/model/format.hpp"
#include "framework/report/analysis_report.hpp"
#include "framework/report/figure_view.hpp"
#include "framework/report/figure_writer.hpp"
#include "framework/report/prose.hpp"

namespace battlecalc {
namespace {

/// Rounded as usual, an exact answer and its neighbour would both seem to be on the target.
int digits_to_tell_apart(const std::vector<Row>& rows, std::size_t column) {
  constexpr int usual = 7;
  constexpr int trusted = 12;
  const auto* answer = rows.size() > 1 ? std::get_if<double>(&rows[0][column]) : nullptr;
  const auto* neighbour = rows.size() > 1 ? std::get_if<double>(&rows[1][column]) : nullptr;
  for (int digits = usual; answer != nullptr && neighbour != nullptr && digits <= trusted; ++digits) {
    if (fmt::format("{:.{}g}", *answer, digits) != fmt::format("{:.{}g}", *neighbour, digits)) return digits;
  }
  return usual;
}

void show_more_digits(Table& evidence) {
  const FigureColumns places{evidence.columns};
  const bool is_chance = evidence.columns[places.value(0)].quantity == Quantity::chance;
  const int digits = digits_to_tell_apart(evidence.rows, places.value(0));
  for (Row& row : evidence.rows) {
    const auto* value = std::get_if<double>(&row[places.value(0)]);
    if (value == nullptr || is_defined(row[places.error(0)])) continue;
    const std::string text = fmt::format("{:.{}g}", is_chance ? 100 * *value : *value, digits);
    if (!is_chance) {
      row[places.value(0)] = text;
    } else {
      row[places.value(0)] = text == "100" && *value < 1 ? format_chance(*value) : text + "%";
    }
  }
}

}  // namespace

void write_solution(std::ostream& out, const Solution& solution, const Style& style) {
  if (style.format == Format::json) {
    out << json_text(solution, style);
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
