#include "framework/analysis/sweep/weights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "framework/analysis/common/metric_choice.hpp"
#include "framework/analysis/common/parallel_rows.hpp"
#include "framework/analysis/common/range.hpp"
#include "framework/analysis/common/row_labels.hpp"
#include "framework/document/text.hpp"
#include "framework/engine/run.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/format.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

struct StatIncrease {
  StatPath path;
  double from;
  double to;
  Figures figures{};
};

/// The decimal sum, so that 0.7 and 1% make 0.71.
double one_point_more(const Field& field, double value) {
  return parse_number(fmt::format("{:.15g}", value + one_point(field))).value();
}

/// Each stat that can be a point higher. The others are named in `notes`.
std::vector<StatIncrease> list_increases(const Ruleset& ruleset, const WrittenScenario& written,
                                         std::vector<std::string>& notes) {
  std::vector<StatIncrease> increases;
  std::vector<std::string> unset;
  std::vector<std::string> at_most;
  std::vector<std::string> dice;
  for (const StatPath& path : all_paths(ruleset, written)) {
    const Field& field = *path.field;
    const bool is_an_armys_count = path.kind == StatPath::Kind::count && !written.scenario.is_duel();
    if ((path.kind != StatPath::Kind::stat && !is_an_armys_count) || field.role == Role::cost) continue;
    const std::optional<Value> value = path.in_force(ruleset, written);
    if (field.type == Type::dice && value && value->text != "0") dice.push_back(path.text);
    if (!is_numeric(field)) continue;
    // A name may stand for a number that is no value of the stat, but a marker.
    if (!value || !bounds_of(field).contain(value->number)) {
      unset.push_back(path.text);
    } else if (const double more = one_point_more(field, value->number); bounds_of(field).contain(more)) {
      increases.push_back({.path = path, .from = value->number, .to = more});
    } else {
      at_most.push_back(path.text);
    }
  }
  if (!unset.empty()) notes.push_back("Not given, so not raised: " + list_in_words(unset, "and") + ".");
  if (!dice.empty()) notes.push_back("Dice, so not raised: " + list_in_words(dice, "and") + ".");
  if (!at_most.empty()) notes.push_back("Can go no higher: " + list_in_words(at_most, "and") + ".");
  return increases;
}

std::string weights_title(const Fight& fight, const MetricInfo& metric, std::optional<double> now) {
  return fmt::format("{}: one more point of each stat, with {} now {}",
                     fight_title(fight.ruleset->schema, fight.scenario), metric_phrase(metric),
                     now ? format_metric(metric, *now) : "undefined");
}

}  // namespace

Table stat_weights(const Fight& fight, const std::vector<std::string>& metric_names) {
  const Ruleset& ruleset = *fight.ruleset;
  const std::vector<MetricInfo> metrics = find_metrics(
      labelled_metrics(ruleset, fight.scenario),
      metric_names.empty() ? std::vector{ruleset.schema.headline_of(fight.scenario)} : metric_names);
  const Settings asking = asking_for(fight.settings, metrics);
  const Figures base = figures_of(run(ruleset, fight.scenario, asking), metrics);
  Table table{.title = weights_title(fight, metrics.front(), base.metrics.front().value),
              .columns = {{"stat", "Stat"}, {"from", "From"}, {"to", "To"}}};
  add_change_columns(table.columns, metrics);
  add_figure_columns(table.columns, metrics);

  const WrittenScenario written = written_scenario(fight);
  std::vector<StatIncrease> increases = list_increases(ruleset, written, table.notes);
  const auto work = [&](std::int64_t row, const Settings& settings) {
    const StatIncrease& increase = increases[static_cast<std::size_t>(row)];
    return work_out(
        ruleset, written, [&](WrittenScenario& scenario) { increase.path.set(scenario, increase.to); },
        settings, metrics);
  };
  FigureNotes notes;
  for_each_row({0, std::ssize(increases)}, asking, work, [&](std::int64_t row, const Figures& figures) {
    StatIncrease& increase = increases[static_cast<std::size_t>(row)];
    increase.figures = figures;
    notes.add(figures, Row{increase.path.text});
  });
  std::ranges::move(notes.notes(fight.settings), std::back_inserter(table.notes));
  if (const double error = base.metrics.front().standard_error.value_or(0); error > 0) {
    table.notes.push_back(
        fmt::format("A change of less than {} may be sampling error alone; more trials make that smaller.",
                    format_metric(metrics.front(), 2 * std::numbers::sqrt2 * error)));
  }

  std::ranges::stable_sort(increases, std::greater{}, [&](const StatIncrease& increase) {
    const std::optional<double> moved = change(base.metrics.front(), increase.figures.metrics.front());
    return moved ? std::abs(*moved) : -1;
  });
  for (const StatIncrease& increase : increases) {
    Row& row = table.rows.emplace_back(Row{increase.path.text, increase.from, increase.to});
    for (std::size_t i = 0; i < metrics.size(); ++i) {
      row.push_back(cell_of(change(base.metrics[i], increase.figures.metrics[i])));
    }
    add_figures(row, increase.figures);
  }
  return table;
}

}  // namespace battlecalc
