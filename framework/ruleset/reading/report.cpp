#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/ruleset/reading/parts.hpp"
#include "framework/ruleset/reading/phrase.hpp"

namespace battlecalc::reading {
namespace {

/// A metric's name, or with `for_both` perhaps `SIDE_x`.
std::string read_metric_name(const Node& node, bool for_both, Compilation& compilation) {
  const std::string name = fold_name(compilation.read_text(node));
  const std::string suffix = name.substr(name.find('_') + 1);
  const bool is_pair = for_both && name.starts_with("side_");
  const std::string one = is_pair ? metric_name(Side::attacker, suffix) : name;
  if (node.is_scalar() && !compilation.is_metric(one)) {
    const auto percentile = detail::read_percentile(one);
    const bool is_of_a_metric = percentile && compilation.is_metric(percentile->distribution);
    compilation.problems.add("unknown metric " + in_quotes(node.text) +
                                 (is_of_a_metric ? "; " + std::string{detail::what_has_percentiles}
                                                 : did_you_mean(one, compilation.metrics)),
                             node.where);
  }
  return is_pair ? "SIDE_" + suffix : name;
}

/// One item of a list in which the first that holds is taken.
struct Case {
  std::optional<Formula> when;
  const Node* value;
};

/// A value alone is an item that always holds.
std::vector<Case> read_cases(const Node* list, const std::string& key, const Need& need,
                             Compilation& compilation) {
  std::vector<Case> cases;
  for (const Node& item : compilation.items(list)) {
    if (!cases.empty() && !cases.back().when)
      compilation.problems.add("this is never reached, since the one before it has no 'when'", item.where);
    if (!item.is_map()) {
      cases.push_back({{}, &item});
      continue;
    }
    if (item.children.size() == 1 && item.children[0].is_null()) {
      compilation.problems.add("words that start with { need quotes around them", item.where);
      continue;
    }
    const Section section{item, "a " + fold_name(list->key), keys_of(key == "say" ? "sentence" : "headline"),
                          compilation};
    std::optional<Formula> when;
    if (const Node* node = section["when"])
      when = bind_alone(compilation.read_formula(*node), need, compilation);
    if (const Node* value = section.required(key)) cases.push_back({std::move(when), value});
  }
  return cases;
}

/// What the first of `options` that holds and has a value gives, or "".
template <typename Value, std::invocable<const Value&, const Frame&> Give>
std::string first_that_holds(const std::vector<std::pair<std::optional<Formula>, Value>>& options,
                             const Scenario& scenario, const Metrics& metrics,
                             const std::shared_ptr<const Words>& words, const Give& give) {
  if (scenario.sides.attacker.empty() || scenario.sides.defender.empty()) return "";
  for (const auto& [when, value] : options) {
    try {
      Prelude prelude{scenario, words};
      const Frame frame = prelude.frame_of(Side::attacker);
      if (!when) return give(value, frame);
      Evaluator evaluator{*when->program, frame};
      evaluator.use_metrics(metrics);
      if (evaluator.number(when->root) != 0) return give(value, frame);
    } catch (const BadInput&) {
      continue;
    }
  }
  return "";
}

void read_headline(const Node& list, Compilation& compilation, Ruleset& ruleset) {
  std::vector<std::pair<std::optional<Formula>, std::string>> others;
  compilation.schema.headline = name_of(Outcome::attacker_win);
  for (const auto& [when, value] :
       read_cases(&list, "metric", {Kind::condition, Stage::before_fight}, compilation)) {
    const std::string metric = read_metric_name(*value, false, compilation);
    if (!when) {
      compilation.schema.headline = metric;
      continue;
    }
    others.emplace_back(when, metric);
    ruleset.voice.metrics.push_back(metric);
  }
  if (others.empty()) return;
  compilation.schema.other_headline = [others = std::move(others),
                                       words = compilation.words](const Scenario& scenario) {
    return first_that_holds(others, scenario, {}, words,
                            [](const std::string& metric, const Frame&) { return metric; });
  };
}

void read_sentence(const Node& list, Compilation& compilation, Ruleset& ruleset) {
  const auto need = [](Kind kind) { return Need{kind, Stage::before_fight, false, Side::attacker}; };
  const auto ask_for_metrics = [&](const Formula& formula) {
    for (const Expr& part : formula.program->exprs) {
      if (part.op == Op::metric) ruleset.voice.metrics.push_back(part.name);
    }
  };
  std::vector<std::pair<std::optional<Formula>, Phrase>> sentences;
  for (const auto& [when, value] : read_cases(&list, "say", need(Kind::condition), compilation)) {
    sentences.emplace_back(when, Phrase{*value, need(Kind::unknown), compilation});
    if (when) ask_for_metrics(*when);
    for (const Phrase::Gap& gap : sentences.back().second.gaps) ask_for_metrics(gap.formula);
  }
  ruleset.voice.sentence = [sentences = std::move(sentences), words = compilation.words](
                               const Scenario& scenario, const Metrics& metrics,
                               const PerSide<std::string>& sides) {
    return first_that_holds(
        sentences, scenario, metrics, words,
        [&](const Phrase& phrase, const Frame& frame) { return phrase.fill(frame, metrics, &sides); });
  };
}

}  // namespace

void read_report(const Section& file, Compilation& compilation, Ruleset& ruleset) {
  Schema& schema = compilation.schema;
  if (const Node* headline = file["headline"]) read_headline(*headline, compilation, ruleset);
  if (const Node* sentence = file["sentence"]) read_sentence(*sentence, compilation, ruleset);
  if (file["report"] != nullptr) schema.report.clear();
  for (const Node& item : compilation.items(file["report"]))
    schema.report.push_back(read_metric_name(item, true, compilation));
}

}  // namespace battlecalc::reading
