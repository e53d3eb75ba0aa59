#include "framework/analysis/common/figures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "framework/config/scenario/request.hpp"
#include "framework/engine/run.hpp"

namespace battlecalc {
namespace {

Figures failure(const BadInput& error, std::size_t metrics) {
  Figures figures{.metrics = std::vector<Figures::Figure>(metrics), .refused = error.is_refusal()};
  for (const Problem& problem : error.problems()) {
    figures.problem += (figures.problem.empty() ? "" : "; ") + problem.message;
  }
  return figures;
}

std::string first_at(std::span<const Cell> keys, const std::string& message) {
  std::vector<std::string> words;
  for (const Cell& key : keys) {
    const auto* number = std::get_if<double>(&key);
    words.push_back(number != nullptr ? fmt::format("{}", *number) : std::get<std::string>(key));
  }
  return fmt::format("first for {}: {}", fmt::join(words, " and "), message);
}

}  // namespace

Figures figures_of(const Result& result, std::span<const MetricInfo> metrics) {
  Figures figures{.method = result.method};
  figures.metrics.reserve(metrics.size());
  for (const MetricInfo& wanted : metrics) {
    const Metric* metric = result.metrics.find(wanted.name);
    figures.metrics.push_back(metric == nullptr ? Figures::Figure{}
                                                : Figures::Figure{metric->value, metric->standard_error});
  }
  for (const Outcome outcome : all_outcomes)
    figures.outcomes[outcome] = result.metrics[name_of(outcome)].value_or(0);
  if (!result.warnings.empty()) figures.warning = result.warnings.front();
  return figures;
}

std::vector<std::string> warnings_of_the_fight(const Result& result, const Settings& settings) {
  const bool fell_back = settings.method == Method::automatic && result.method == Method::simulate;
  return {result.warnings.begin() + (fell_back && !result.warnings.empty() ? 1 : 0), result.warnings.end()};
}

Figures work_out(const Ruleset& ruleset, const Scenario& scenario, const Settings& settings,
                 std::span<const MetricInfo> metrics, Result* whole) {
  try {
    check_scenario(ruleset, scenario);
    Result result = run(ruleset, scenario, settings);
    result.warnings = warnings_of_the_fight(result, settings);
    Figures figures = figures_of(result, metrics);
    if (whole != nullptr) *whole = std::move(result);
    return figures;
  } catch (const BadInput& error) {
    return failure(error, metrics.size());
  }
}

Figures work_out(const Ruleset& ruleset, const WrittenScenario& written,
                 const std::function<void(WrittenScenario&)>& change, const Settings& settings,
                 std::span<const MetricInfo> metrics) {
  try {
    WrittenScenario changed = written;
    change(changed);
    return work_out(ruleset, finish(ruleset.schema, std::move(changed)), settings, metrics);
  } catch (const BadInput& error) {
    return failure(error, metrics.size());
  }
}

Column metric_column(const MetricInfo& metric) {
  return {.name = metric.name,
          .label = metric.label,
          .quantity = metric.quantity,
          .unit = metric.unit,
          .better = metric.better,
          .help = metric.help};
}

void add_figure_columns(std::vector<Column>& columns, std::span<const MetricInfo> metrics) {
  std::ranges::transform(metrics, std::back_inserter(columns), metric_column);
  for (const MetricInfo& metric : metrics) {
    columns.push_back({.name = metric.name + std::string{error_suffix},
                       .label = metric.label + ", standard error",
                       .quantity = metric.quantity,
                       .unit = metric.unit});
  }
  columns.push_back({.name = "method", .label = "Method"});
  columns.push_back({.name = "problem", .label = "Problem"});
}

void add_figures(Row& row, const Figures& figures) {
  for (const auto& figure : figures.metrics) row.push_back(cell_of(figure.value));
  for (const auto& figure : figures.metrics) row.push_back(cell_of(figure.standard_error));
  row.push_back(figures.method ? Cell{std::string{name_of(*figures.method)}} : Cell{});
  row.push_back(figures.problem.empty() ? Cell{} : Cell{figures.problem});
}

bool is_a_change(const Column& column) {
  static constexpr std::array<std::string_view, 3> worths{"attack_worth", "defence_worth", "health_worth"};
  return column.name.ends_with(change_suffix) || std::ranges::count(worths, column.name) > 0;
}

void add_change_columns(std::vector<Column>& columns, std::span<const MetricInfo> metrics) {
  for (const MetricInfo& metric : metrics) {
    columns.push_back({.name = metric.name + std::string{change_suffix},
                       .label = metric.label + ", change",
                       .quantity = metric.quantity,
                       .unit = metric.unit,
                       .better = metric.better});
  }
}

std::optional<double> change(const Figures::Figure& from, const Figures::Figure& to) {
  if (!from.value || !to.value) return std::nullopt;
  const double moved = *to.value - *from.value;
  return std::abs(moved) <= 1e-12 * std::abs(*from.value) ? 0 : moved;
}

Cell cell_of(std::optional<double> number) { return number ? Cell{*number} : Cell{}; }

void FigureNotes::add(const Figures& figures, std::span<const Cell> keys) {
  ++fights_;
  if (figures.method == Method::simulate) ++sampled_;
  if (!figures.method && failed_++ == 0) {
    first_problem_ = first_at(keys, figures.problem);
    first_was_refused_ = figures.refused;
  }
  if (!figures.warning.empty() && warned_++ == 0) first_warning_ = first_at(keys, figures.warning);
}

std::vector<std::string> FigureNotes::notes(const Settings& settings) const {
  std::vector<std::string> notes;
  if (sampled_ > 0) {
    notes.push_back(fmt::format("Sampled: {} of {} fights, all with seed {}, so they share random numbers.",
                                sampled_, fights_, settings.seed));
  }
  if (failed_ > 0)
    notes.push_back(fmt::format("No answer in {} of {} fights, {}", failed_, fights_, first_problem_));
  if (warned_ > 0)
    notes.push_back(fmt::format("Warnings in {} of {} fights, {}", warned_, fights_, first_warning_));
  return notes;
}

void FigureNotes::require_an_answer() const {
  if (fights_ == 0 || failed_ < fights_) return;
  const std::string message = "no answer in any fight, " + first_problem_;
  if (first_was_refused_) throw Refusal(message);
  throw BadInput(message);
}

}  // namespace battlecalc
