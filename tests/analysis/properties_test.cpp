#include <fmt/format.h>
#include <fmt/ranges.h>
#include <rapidcheck.h>

#include "framework/analysis/common/figures.hpp"
#include "framework/analysis/common/metric_choice.hpp"
#include "framework/analysis/common/range.hpp"
#include "framework/analysis/common/row_labels.hpp"
#include "framework/analysis/matrix/matrix.hpp"
#include "framework/analysis/solve/solve.hpp"
#include "framework/analysis/sweep/sweep.hpp"
#include "framework/config/scenario/request.hpp"
#include "framework/engine/run.hpp"
#include "framework/model/fields.hpp"
#include "framework/ruleset/describe.hpp"
#include "tests/analysis/fixtures.hpp"
#include "tests/registry/every_ruleset.hpp"
#include "tests/shell/shell.hpp"

namespace battlecalc {
namespace {

using namespace fixtures;

int any_of_range(int least, int most) { return *rc::gen::resize(100, rc::gen::inRange(least, most + 1)); }

Fight with_any_method(const std::string& game, const Scenario& scenario) {
  return {.ruleset = games().at(game),
          .scenario = scenario,
          .settings = {.method = *rc::gen::element(Method::automatic, Method::simulate),
                       .trials = 32,
                       .seed = static_cast<std::uint64_t>(any_of_range(1, 1000)),
                       .effort = 0.001}};
}

/// A stat or rule that has a number.
StatPath any_path(const Fight& fight) {
  std::vector<StatPath> paths = all_paths(*fight.ruleset, written_scenario(fight));
  std::erase_if(paths, [&](const StatPath& path) {
    const std::optional<Value> value = path.find(written_scenario(fight));
    return path.kind == StatPath::Kind::count || !is_numeric(*path.field) || !value ||
           !bounds_of(*path.field).contain(value->number);
  });
  return paths.at(static_cast<std::size_t>(any_of_range(0, static_cast<int>(paths.size()) - 1)));
}

Scenario changed(const Fight& fight, const StatPath& path, double value) {
  WrittenScenario written = written_scenario(fight);
  path.set(written, value);
  return written.scenario;
}

double any_value_near(const Fight& fight, const StatPath& path) {
  const double own = path.find(written_scenario(fight))->number;
  const double value = own + any_of_range(-3, 3) * one_point(*path.field);
  return bounds_of(*path.field).contain(value) ? std::stod(fmt::format("{:.12g}", value)) : own;
}

/// What `run` gives when asked for every metric, or nothing for a scenario that it would refuse.
std::optional<Result> run_if_sound(const Fight& fight, const Scenario& scenario) {
  try {
    check_scenario(*fight.ruleset, scenario);
    return run(*fight.ruleset, scenario, asking_for(fight.settings, all_metrics(*fight.ruleset)));
  } catch (const BadInput&) {
    return std::nullopt;
  }
}

std::optional<double> metric_at(const Fight& fight, const StatPath& path, double value,
                                const std::string& metric) {
  const std::optional<Result> result = run_if_sound(fight, changed(fight, path, value));
  return result ? result->metrics[metric] : std::nullopt;
}

void assert_row_equals_run(const Table& table, std::size_t row, const Fight& fight,
                           const Scenario& scenario) {
  const std::optional<Result> result = run_if_sound(fight, scenario);
  const bool has_problem = cells(table, "problem")[row] != Cell{};
  RC_ASSERT(has_problem == !result);
  if (!result) return;
  for (const MetricInfo& info : all_metrics(*fight.ruleset)) {
    const Metric& metric = *result->metrics.find(info.name);
    const bool same = cells(table, metric.name)[row] == cell_of(metric.value) &&
                      cells(table, metric.name + "_se")[row] == cell_of(metric.standard_error);
    if (!same) RC_FAIL(fmt::format("{} differs in row {}", metric.name, row));
  }
}

TEST_P(EveryRuleset, EachRowOfASweepEqualsRun) {
  check([](const Scenario& given) {
    const Fight fight = with_any_method(GetParam(), given);
    const StatPath path = any_path(fight);
    RC_PRE(run_if_sound(fight, given).has_value());
    const std::vector values{path.find({given})->number, any_value_near(fight, path)};
    TableSink sink;
    sweep(fight, {.vary = {fmt::format("{}={}", path.text, fmt::join(values, ","))}, .metrics = {"all"}},
          sink);
    RC_ASSERT(sink.table.rows.size() == values.size());
    for (std::size_t row = 0; row < values.size(); ++row) {
      assert_row_equals_run(sink.table, row, fight, changed(fight, path, values[row]));
    }
  });
}

TEST_P(EveryRuleset, EachRowOfAMatrixEqualsRun) {
  check([this](const Scenario& given) {
    Fight fight = with_any_method(GetParam(), given);
    fight.settings.fights = 2;  // The rows share the patience of `auto`.
    RC_PRE(run_if_sound(fight, given).has_value());
    MatrixRequest request{.metrics = {"all"}};
    for (const Side side : both_sides) request.entrants[side] = {entrant_of(fight, side)};
    const Side doubled = *rc::gen::elementOf(both_sides);
    request.entrants[doubled].push_back({.name = "example", .units = example.sides[doubled]});
    TableSink sink;
    matrix(fight, request, sink);
    std::size_t row = 0;
    for (const Entrant& attacker : request.entrants.attacker) {
      for (const Entrant& defender : request.entrants.defender) {
        assert_row_equals_run(sink.table, row++, fight, {{attacker.units, defender.units}, given.rules});
      }
    }
  });
}

TEST_P(EveryRuleset, SolvesAnswerMeetsTheTargetAndItsNeighbourDoesNot) {
  check([](const Scenario& given) {
    const Fight fight = with_any_method(GetParam(), given);
    const StatPath path = any_path(fight);
    const auto metric =
        *rc::gen::element<std::string>("attacker_win", "attacker_health_left", "defender_health_left");
    // The bound is one that some value in range is known to reach.
    const double known = any_value_near(fight, path);
    const std::optional<double> bound = metric_at(fight, path, known, metric);
    RC_PRE(bound.has_value());
    const double sign = *rc::gen::element(1.0, -1.0);
    const double step = one_point(*path.field);
    double low = known;
    for (int i = 0; i < 2 && bounds_of(*path.field).contain(low - step); ++i) low -= step;
    const double high = std::min(known + 2 * step, bounds_of(*path.field).high);

    const Solution solution =
        solve(fight, {.path = path.text,
                      .target = fmt::format("{}{}{}", metric, sign > 0 ? ">=" : "<=", *bound),
                      .range = fmt::format("{:.12g}..{:.12g}:{}", low, high, step)});
    const auto meets = [&](double value) {
      const std::optional<double> found = metric_at(fight, path, value, metric);
      const double slack = metric == "attacker_win" && *bound == 1 ? 0 : 1e-12 * *bound;
      return found && sign * (*found - *bound) >= -slack;
    };
    RC_ASSERT(solution.value.has_value());
    RC_ASSERT(meets(*solution.value));
    const double beyond = *solution.value + (solution.greatest ? step : -step);
    if (beyond < low - step / 2 || beyond > high + step / 2) return;
    RC_ASSERT(std::abs(solution.neighbour.value() - beyond) < 1e-9);
    RC_ASSERT(!meets(*solution.neighbour));
  });
}

INSTANTIATE_TEST_SUITE_P(Analysis, EveryRuleset, testing::ValuesIn(games().names()),
                         [](const auto& game) { return shell::test_name(game.param); });

}  // namespace
}  // namespace battlecalc
