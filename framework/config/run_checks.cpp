#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "framework/config/check.hpp"
#include "framework/config/limits.hpp"
#include "framework/config/scenario/example.hpp"
#include "framework/config/scenario/request.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/engine/run.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

/// The ruleset's example, with a check's own stats and rules laid over it.
Node scenario_of_check(const Node& check, Node example) {
  example.where = check.where;
  for (Node& part : example.children) {
    const Node* given = check.find(part.key);
    if (!given || given->is_null()) continue;
    const Node usual = std::exchange(part, *given);
    if (!part.is_map() || !usual.is_map() || part.find("unit")) continue;
    for (const Node& stat : usual.children) {
      if (!part.find(stat.key)) part.children.emplace_back(stat).merged = true;
    }
  }
  return example;
}

/// A number or a percentage, of any size.
double read_figure(const Node& node, double least) {
  return read_value({.name = node.key, .type = Type::fraction, .min = least, .max = max_stat}, text_of(node))
      .number;
}

void hold_to(const Node& expectation, const Metrics& metrics, std::optional<double> tolerance) {
  const Metric* metric = metrics.find(fold_name(expectation.key));
  if (!metric) {
    std::vector<std::string> names;
    for (const Metric& known : metrics) names.push_back(known.name);
    throw BadInput("unknown metric " + in_quotes(expectation.key) + suggest(expectation.key, names),
                   expectation.key_where);
  }
  if (expectation.is_null() && !metric->value) return;
  if (!expectation.is_null()) {
    constexpr double usual_tolerance = 1e-6;
    constexpr double standard_errors_allowed = 4;
    const double expected = read_figure(expectation, -max_stat);
    const double allowed = tolerance.value_or(usual_tolerance * std::max(1.0, std::abs(expected))) +
                           standard_errors_allowed * metric->standard_error.value_or(0);
    if (metric->value && std::abs(*metric->value - expected) <= allowed) return;
  }
  throw BadInput(fmt::format("check failed: {} is {}, not {}", metric->name,
                             metric->value ? fmt::format("{:.10g}", *metric->value) : "null",
                             expectation.is_null() ? "null" : text_of(expectation)));
}

void run_check(const Node& check, const std::shared_ptr<const Ruleset>& ruleset, const Settings& settings,
               Problems& problems) {
  static const std::vector<std::string> keys{"attacker", "defender", "rules", "expect", "tolerance", "name"};
  const Node* expect = check.find("expect");
  if (check.is_map()) check_keys(check, keys, problems);
  if (!expect || !expect->is_map() || expect->children.empty()) {
    throw BadInput("a check needs 'expect', as in 'expect: {attacker_win: 50%}'");
  }
  std::optional<double> tolerance;
  if (const Node* given = check.find("tolerance")) tolerance = read_figure(*given, 0);

  const Registry none;
  const FightRequest request{.document = scenario_of_check(check, example_document(*ruleset)),
                             .ruleset = ruleset};
  const Result result = run(*ruleset, read_fight(request, {none}).fight.scenario, settings);
  for (const Node& expectation : expect->children) {
    problems.attempt(expectation.where, "", [&] { hold_to(expectation, result.metrics, tolerance); });
  }
}

}  // namespace

std::size_t run_checks(const std::shared_ptr<const Ruleset>& ruleset, const Node& document,
                       const Settings& settings) {
  const Node* checks = document.find("checks");
  if (!checks || checks->is_null()) return 0;
  if (!checks->is_list()) throw BadInput("'checks' must be a list, with a '- ' before each", checks->where);
  if (checks->children.size() > max_checks) {
    throw Refusal(fmt::format("more checks than the limit of {}", max_checks), checks->start());
  }
  Problems problems;
  for (const Node& check : checks->children) {
    problems.attempt(check.where, "", [&] { run_check(check, ruleset, settings, problems); });
  }
  problems.throw_if_any();
  return checks->children.size();
}

}  // namespace battlecalc
