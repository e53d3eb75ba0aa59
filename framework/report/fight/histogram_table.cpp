#include "framework/report/fight/histogram_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "framework/model/format.hpp"

namespace battlecalc {
namespace {

constexpr int histogram_rows = 10;
constexpr int histogram_bar_width = 40;
constexpr double folded_tail = 0.002;  ///< This share at each end joins the first or the last row.

/// The bins that are left when the tails are set aside.
std::span<const Piece> body_of(std::span<const Piece> bins) {
  double total = 0;
  for (const Piece& bin : bins) total += bin.chance;
  std::span<const Piece> body = bins;
  for (double cut = 0; body.size() > histogram_rows && (cut += body.front().chance) < folded_tail * total;) {
    body = body.subspan(1);
  }
  for (double cut = 0; body.size() > histogram_rows && (cut += body.back().chance) < folded_tail * total;) {
    body = body.first(body.size() - 1);
  }
  return body;
}

/// A whole number of the bins' usual spacing, since rows that took four values and five by turns
/// would draw a comb that is not there.
double row_span(std::span<const Piece> body) {
  const auto step_after = [&](const Piece& bin) { return (&bin + 1)->low - bin.low; };
  const double step = step_after(*std::ranges::max_element(body.first(body.size() - 1), {}, &Piece::chance));
  const double range = body.back().low - body.front().low;
  return step > 0 ? step * std::ceil((std::round(range / step) + 1) / histogram_rows)
                  : range / histogram_rows;
}

std::vector<Piece> rows_of(std::span<const Piece> bins) {
  if (bins.size() <= histogram_rows) return {bins.begin(), bins.end()};
  const std::span<const Piece> body = body_of(bins);
  const double span = row_span(body);
  std::vector<Piece> rows;
  double last_row = -1;
  for (const Piece& bin : bins) {
    const double offset = std::clamp(bin.low, body.front().low, body.back().low) - body.front().low;
    const double row = span > 0 ? std::floor(offset / span + 1e-6) : 0;
    if (std::exchange(last_row, row) != row) rows.push_back({bin.low, bin.high, 0});
    rows.back().high = std::max(rows.back().high, bin.high);
    rows.back().chance += bin.chance;
  }
  return rows;
}

std::string range_words(double low, double high) {
  const std::string from = format_number(low);
  const std::string to = format_number(high);
  return from == to ? from : from + "–" + to;
}

}  // namespace

std::optional<TextTable> histogram_table(const Histogram& histogram, const std::string& heading,
                                         bool with_at_least) {
  std::vector<Piece> bins = histogram.bins;
  std::erase_if(bins, [](const Piece& bin) { return bin.chance <= 0; });
  const std::vector<Piece> rows = rows_of(bins);
  if (rows.size() < 2) return std::nullopt;

  TextTable table{.headings = {{heading, Align::right}, {"Chance", Align::right}, {.bar = true}}};
  if (with_at_least) table.headings.insert(table.headings.end() - 1, {"At least", Align::right});
  const std::vector<double> at_least = chances_of_at_least(rows, 0);
  const double tallest = std::ranges::max(rows, {}, &Piece::chance).chance;
  for (const Piece& row : rows) {
    // Each row is short of certain, since there are others, even where its sum rounds to 1.
    table.rows.push_back({range_words(row.low, row.high), format_chance(std::min(row.chance, 1 - 1e-12)),
                          bar(row.chance / tallest, histogram_bar_width)});
    if (with_at_least)
      table.rows.back().insert(table.rows.back().end() - 1, format_chance(at_least[table.rows.size() - 1]));
  }
  if (bins.size() > rows.size() && rows.back().high - rows.back().low > 1.5 * (rows[1].low - rows[0].low)) {
    table.rows.back().front() = format_number(rows.back().low) + "+";
  }
  if (const auto high = histogram.quantile(0.95)) {
    table.notes.push_back(fmt::format("Median {}; 9 fights in 10 are within {}.",
                                      format_number(*histogram.quantile(0.5)),
                                      range_words(*histogram.quantile(0.05), *high)));
  }
  return table;
}

}  // namespace battlecalc
