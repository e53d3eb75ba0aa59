#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "framework/document/text.hpp"
#include "framework/formula/formula.hpp"
#include "framework/formula/parts.hpp"
#include "framework/ruleset/describe.hpp"

namespace battlecalc::formula {
namespace {

/// In the order of `Quantity`.
constexpr std::array<std::string_view, 3> quantity_names{"number", "chance", "duration"};

struct MetricFormula {
  std::string name;
  Formula formula;
  Side side;

  /// Throws BadInput when it has no value.
  double work_out(const Scenario& scenario, const Metrics& metrics) const {
    const Context context = context_of(scenario, side);
    Evaluator evaluator{*formula.program, context};
    evaluator.use_metrics(metrics);
    return evaluator.mean(formula.root);
  }

  std::optional<double> operator()(const MetricInput& input) const {
    try {
      return work_out(input.scenario, input.metrics);
    } catch (const BadInput&) {
      return std::nullopt;
    }
  }
};

std::string label_from(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return capitalised(std::move(name));
}

/// What a metric's entry says of it, whichever side it is for.
struct MetricEntry {
  OwnMetric metric{};
  std::optional<Written> formula{};
  bool has_quantity = false;
};

MetricEntry read_metric(const Node& node, const std::string& name, Compilation& compilation) {
  MetricEntry entry{{.info = {.name = name, .label = label_from(name)}}};
  if (!node.is_map()) {
    entry.formula = compilation.read_formula(node);
    return entry;
  }
  const Section section{
      node, "the metric " + in_quotes(node.key), {"formula", "with", "type", "label", "help"}, compilation};
  MetricInfo& info = entry.metric.info;
  if (const Node* formula = section.required("formula"))
    entry.formula = compilation.read_formula(*formula, node.key);
  if (const Node* label = section["label"]) info.label = compilation.read_text(*label);
  if (const Node* help = section["help"]) info.help = compilation.read_text(*help);
  if (const Node* type = section["type"]) {
    info.quantity = static_cast<Quantity>(compilation.read_choice(*type, quantity_names));
    entry.has_quantity = true;
  }
  entry.metric.changed_rules = read_rules(section["with"], compilation);
  return entry;
}

/// Adds to the ruleset's warnings why any of `formulas` has no value.
void warn_of_undefined(std::vector<MetricFormula> formulas, Ruleset& ruleset) {
  ruleset.warn = [earlier = ruleset.warn, formulas = std::move(formulas)](const Scenario& scenario,
                                                                          const Result& result) {
    std::vector<std::string> warnings = earlier ? earlier(scenario, result) : std::vector<std::string>{};
    for (const MetricFormula& metric : formulas) {
      if (result.metrics[metric.name]) continue;
      try {
        metric.work_out(scenario, result.metrics);
      } catch (const BadInput& error) {
        warnings.push_back(
            fmt::format("{} has no value: {}.", metric.name, error.problems().front().message));
      }
    }
    return warnings;
  };
}

OwnMetric metric_of(const MetricEntry& entry, const MetricFormula& formula) {
  OwnMetric metric = entry.metric;
  const Expr& expr = formula.formula.expr();
  metric.info.name = formula.name;
  if (!entry.has_quantity && expr.kind == Kind::condition) metric.info.quantity = Quantity::chance;
  if (metric.info.help.empty()) metric.info.help = words_of(formula.formula);
  if (expr.op == Op::metric) {
    metric.same_as = expr.name;
  } else {
    metric.compute = formula;
  }
  return metric;
}

}  // namespace

void compile_metrics(const Node* metrics, Compilation& compilation, Ruleset& ruleset) {
  for (const MetricInfo& info : all_metrics(ruleset)) compilation.metrics.push_back(info.name);

  std::vector<MetricFormula> formulas;
  for (const Node& node : compilation.entries(metrics)) {
    const std::string key = compilation.name_of(node);
    const bool for_both = key.starts_with("side_");
    const std::string stem = for_both ? key.substr(key.find('_') + 1) : key;
    const MetricEntry entry = read_metric(node, stem, compilation);

    std::vector<std::string> added;
    for (const Side side : std::span{both_sides}.first(for_both ? 2 : 1)) {
      const std::string& name = added.emplace_back(for_both ? metric_name(side, stem) : stem);
      if (std::ranges::count(compilation.metrics, name) > 0) {
        compilation.problems.add("there is a metric " + in_quotes(name) + " already", node.key_where);
      }
      if (!entry.formula) continue;

      const Need need{.moment = Moment::before_fight, .may_roll = true, .metrics_of = side};
      const MetricFormula formula{name, bind_alone(*entry.formula, need, compilation), side};
      const OwnMetric& metric = ruleset.metrics.emplace_back(metric_of(entry, formula));
      if (metric.compute && metric.changed_rules.empty()) formulas.push_back(formula);
    }
    compilation.metrics.insert(compilation.metrics.end(), added.begin(), added.end());
  }
  if (!formulas.empty()) warn_of_undefined(std::move(formulas), ruleset);
}

}  // namespace battlecalc::formula
