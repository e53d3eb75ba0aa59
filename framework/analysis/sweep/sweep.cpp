#include "framework/analysis/sweep/sweep.hpp"

#include <algorithm>

#include "framework/analysis/common/metric_choice.hpp"
#include "framework/analysis/common/parallel_rows.hpp"
#include "framework/analysis/common/row_labels.hpp"
#include "framework/analysis/sweep/axis.hpp"

namespace battlecalc {
namespace {

std::vector<Axis> read_axes(const Fight& fight, const SweepRequest& request) {
  if (request.vary.empty()) throw BadInput("a sweep needs something to vary, as attacker.attack=40..80:5");
  const WrittenScenario written = written_scenario(fight);
  std::vector<Axis> axes;
  for (const std::string& text : request.vary) {
    Axis axis{*fight.ruleset, written, text};
    if (std::ranges::any_of(axes, [&](const Axis& other) { return other.path().is_same_as(axis.path()); })) {
      throw BadInput(axis.path().text + " is varied twice; put its values in one list, with commas between");
    }
    axes.push_back(std::move(axis));
  }
  return axes;
}

std::vector<std::int64_t> shape_of(const std::vector<Axis>& axes) {
  std::vector<std::int64_t> shape;
  std::ranges::transform(axes, std::back_inserter(shape), &Axis::size);
  return shape;
}

/// Calls `visit(path, value)` for each axis, in order, at one of the grid's `rows`.
template <std::invocable<const StatPath&, Value> Visit>
void visit_point(const std::vector<Axis>& axes, std::int64_t rows, std::int64_t row, const Visit& visit) {
  std::int64_t stride = rows;
  for (const Axis& axis : axes) {
    stride /= axis.size();
    visit(axis.path(), axis[row / stride % axis.size()]);
  }
}

}  // namespace

void sweep(const Fight& fight, const SweepRequest& request, RowSink& sink) {
  const Ruleset& ruleset = *fight.ruleset;
  const std::vector<Axis> axes = read_axes(fight, request);
  const std::int64_t rows = count_rows(shape_of(axes), request.max_rows);
  const std::vector<MetricInfo> metrics =
      find_metrics(labelled_metrics(ruleset, fight.scenario),
                   request.metrics.empty() ? usual_metrics(ruleset.schema, fight.scenario) : request.metrics);

  std::vector<Column> columns;
  columns.reserve(axes.size());
  for (const Axis& axis : axes) columns.push_back(stat_column(axis.path()));
  add_figure_columns(columns, metrics);
  sink.begin(fight_title(ruleset.schema, fight.scenario), columns);

  const WrittenScenario written = written_scenario(fight);
  const auto work = [&](std::int64_t row, const Settings& settings) {
    const auto change = [&](WrittenScenario& scenario) {
      visit_point(axes, rows, row,
                  [&](const StatPath& path, Value value) { path.set(scenario, std::move(value)); });
    };
    return work_out(ruleset, written, std::cref(change), settings, metrics);
  };
  FigureNotes notes;
  Row cells;
  request.run_rows(request.shard.of(rows), asking_for(fight.settings, metrics), work,
                   [&](std::int64_t row, const Figures& figures) {
                     cells.clear();
                     visit_point(axes, rows, row, [&](const StatPath& path, const Value& value) {
                       cells.push_back(stat_cell(*path.field, value));
                     });
                     notes.add(figures, cells);
                     add_figures(cells, figures);
                     sink.add(cells);
                   });
  if (request.shard.count == 1) notes.require_an_answer();
  sink.end(notes.notes(fight.settings));
}

std::vector<std::int64_t> sweep_shape(const Fight& fight, const SweepRequest& request) {
  return shape_of(read_axes(fight, request));
}

}  // namespace battlecalc
