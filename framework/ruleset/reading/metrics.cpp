#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "framework/battle/rules/rules.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/running/formula.hpp"
#include "framework/model/file_version.hpp"
#include "framework/model/player.hpp"
#include "framework/ruleset/describe.hpp"
#include "framework/ruleset/reading/parts.hpp"

namespace battlecalc::reading {
namespace {

/// In the order of `Quantity`.
constexpr std::array<std::string_view, 3> quantity_names{"number", "chance", "duration"};
/// In the order of `Better`.
constexpr std::array<std::string_view, 3> better_names{"neither", "higher", "lower"};
/// No file may take these names, alone or after a side's. It may take that of any other standard metric, so
/// the list stays as it is when one is added.
constexpr std::array<std::string_view, 15> reserved_metrics{"win",
                                                            "draw",
                                                            "unfinished",
                                                            "duration",
                                                            "duration_on_win",
                                                            "attacks_to_win",
                                                            "health_on_win",
                                                            "attacks_to_kill",
                                                            "damage_per_attack",
                                                            "damage_taken",
                                                            "health_left",
                                                            "losses",
                                                            "hit_chance",
                                                            "crit_chance",
                                                            "survival"};

bool is_reserved(const std::string& metric) {
  return std::ranges::any_of(reserved_metrics, [&](std::string_view name) {
    return metric == name || metric == metric_name(Side::attacker, name) ||
           metric == metric_name(Side::defender, name);
  });
}

struct MetricFormula {
  std::string name;
  Formula formula;
  Side side;

  /// Throws BadInput when it has no value.
  double work_out(const Scenario& scenario, const Metrics& metrics) const {
    Prelude prelude{scenario, formula.program->words};
    Evaluator evaluator{*formula.program, prelude.frame_of(side)};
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

std::string label_from(std::string_view name) { return capitalised(with_spaces(name)); }

/// What a metric's entry says of it, whichever side it is for.
struct MetricEntry {
  OwnMetric metric{};
  std::optional<Written> formula{};
  bool has_quantity = false;
  bool is_at_start = false;
  bool is_at_end = false;
  bool is_for_each_unit = false;
  const Node* histogram = nullptr;
};

MetricEntry read_metric(const Node& node, const std::string& name, Compilation& compilation) {
  MetricEntry entry{{.info = {.name = name, .label = label_from(name)}}};
  if (!node.is_map()) {
    entry.formula = compilation.read_formula(node);
    return entry;
  }
  const Section section{node, "the metric " + in_quotes(node.key), keys_of("metric"), compilation};
  MetricInfo& info = entry.metric.info;
  entry.is_at_start = section["at_start"] != nullptr;
  entry.is_at_end = section["at_end"] != nullptr;
  const Node* timed = entry.is_at_end ? section["at_end"] : section["at_start"];
  if (timed != nullptr && (section["formula"] != nullptr || (entry.is_at_start && entry.is_at_end)))
    compilation.problems.add("give only one of 'formula', 'at_start' and 'at_end'", timed->key_where);
  if (const Node* formula = timed != nullptr ? timed : section.required("formula"))
    entry.formula = compilation.read_formula(*formula, node.key);
  if (const Node* better = section["better"])
    info.better = static_cast<Better>(compilation.read_choice(*better, better_names));
  if (const Node* unit = section["unit"]) info.unit = compilation.read_text(*unit);
  if (const Node* label = section["label"]) info.label = compilation.read_text(*label);
  if (const Node* help = section["help"]) info.help = compilation.read_text(*help);
  if (const Node* type = section["type"]) {
    info.quantity = static_cast<Quantity>(compilation.read_choice(*type, quantity_names));
    entry.has_quantity = true;
  }
  entry.metric.changed_rules = read_rules(section["with"], compilation);
  for (const char* key : {"each_unit", "histogram"}) {
    if (section[key] != nullptr && (!entry.is_at_end || section["with"] != nullptr))
      compilation.problems.add(in_quotes(key) + " needs 'at_end', and no 'with'", section[key]->key_where);
  }
  if (const Node* each = section["each_unit"]) entry.is_for_each_unit = compilation.read_flag(*each);
  entry.histogram = section["histogram"];
  if (entry.histogram != nullptr) entry.metric.is_charted = compilation.read_flag(*entry.histogram);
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
  if (!entry.has_quantity && expr.kind() == Kind::condition) metric.info.quantity = Quantity::chance;
  if (metric.info.help.empty())
    metric.info.help = words_of(formula.formula) + (entry.is_at_end ? ", at the end" : "");
  if (entry.is_at_end) {
    metric.same_as = hidden_mark + formula.name;
    // An ending gives only the mean of a roll.
    metric.info.has_distribution = !expr.has_dice() && metric.changed_rules.empty();
    if (!entry.is_for_each_unit) return metric;
    metric.of_a_unit.emplace(metric.info).name = entry.metric.info.name;
    if (metric.info.quantity == Quantity::chance) metric.info.quantity = Quantity::number;
  } else if (expr.op == Op::metric) {
    metric.same_as = expr.name;
  } else {
    metric.compute = formula;
    metric.rests_on.emplace();
    for (const Expr& part : formula.formula.program->exprs) {
      if (part.op == Op::metric) metric.rests_on->push_back(part.name);
    }
  }
  return metric;
}

Formula bind_metric(const MetricEntry& entry, Side side, Compilation& compilation) {
  Binder binder{compilation};
  const Need need = entry.is_at_end
                        ? Need{.may_roll = true, .self = entry.is_for_each_unit ? Side::attacker : side}
                        : Need{.stage = Stage::before_fight, .may_roll = true, .metrics_of = side};
  Formula formula = binder.bind(*entry.formula, need);
  binder.add_root(formula.root);
  binder.finish();
  if (binder.names_health_before_fight() && !entry.is_at_start) {
    compilation.problems.add(
        fmt::format("the metric {} names a unit's health, and must say when; write it as {{at_end: FORMULA}} "
                    "for the health that is left, or as {{at_start: FORMULA}}{}",
                    in_quotes(formula.source().label), or_the_old_reading),
        formula.source().where);
  }
  return formula;
}

void add_measure(const MetricEntry& entry, const OwnMetric& metric, const MetricFormula& formula,
                 bool is_of_a_side, Compilation& compilation, battle::Rules& rules) {
  if (!entry.is_at_end) return;
  rules.measures.push_back({metric.same_as, Term{formula.formula},
                            metric.of_a_unit ? metric.of_a_unit->name : "",
                            is_of_a_side ? std::optional{formula.side} : std::nullopt});
  if (metric.is_charted && formula.formula.expr().has_dice()) {
    compilation.problems.add(
        "a metric that rolls has no histogram; make the roll in a step, and keep it in a status",
        entry.histogram->key_where);
  }
}

void name_known_metrics(const Ruleset& ruleset, Compilation& compilation) {
  compilation.known_metrics = all_metrics(ruleset);
  for (const MetricInfo& info : compilation.known_metrics) compilation.metrics.push_back(info.name);
  for (const MetricInfo& info : standard_metrics()) {
    if (!is_reserved(info.name)) compilation.unreserved_metrics.insert(info.name);
  }
}

void claim_name(const std::string& name, const Node& node, Compilation& compilation) {
  if (compilation.unreserved_metrics.erase(name) == 0 && std::ranges::count(compilation.metrics, name) > 0) {
    compilation.problems.add("there is a metric " + in_quotes(name) + " already", node.key_where);
  }
}

}  // namespace

void compile_metrics(const Node* metrics, Compilation& compilation, Ruleset& ruleset, battle::Rules& rules) {
  name_known_metrics(ruleset, compilation);

  std::vector<MetricFormula> formulas;
  for (const Node& node : compilation.entries(metrics)) {
    const std::string key = compilation.name_of(node);
    const bool for_both = key.starts_with("side_");
    const std::string stem = for_both ? key.substr(key.find('_') + 1) : key;
    const MetricEntry entry = read_metric(node, stem, compilation);

    std::vector<std::string> added;
    for (const Side side : std::span{both_sides}.first(for_both ? 2 : 1)) {
      const std::string& name = added.emplace_back(for_both ? metric_name(side, stem) : stem);
      const std::optional<Formula> bound =
          entry.formula ? std::optional{bind_metric(entry, side, compilation)} : std::nullopt;
      claim_name(name, node, compilation);
      if (!bound) continue;

      const MetricFormula formula{name, *bound, side};
      const OwnMetric& metric = ruleset.metrics.emplace_back(metric_of(entry, formula));
      add_measure(entry, metric, formula, for_both, compilation, rules);
      if (metric.compute && metric.changed_rules.empty()) formulas.push_back(formula);
    }
    compilation.metrics.insert(compilation.metrics.end(), added.begin(), added.end());
    compilation.known_metrics = all_metrics(ruleset);
  }
  if (!formulas.empty()) warn_of_undefined(std::move(formulas), ruleset);
}

}  // namespace battlecalc::reading
