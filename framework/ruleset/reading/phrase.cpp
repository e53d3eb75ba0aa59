#include "framework/ruleset/reading/phrase.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "framework/chance/rounding.hpp"
#include "framework/document/text.hpp"
#include "framework/model/format.hpp"

namespace battlecalc::reading {

using namespace formula;

namespace {

bool is_a_chance(const Expr& expr, const Compilation& compilation) {
  const auto metric = std::ranges::find(compilation.known_metrics, expr.name, &MetricInfo::name);
  return expr.op == Op::metric && metric != compilation.known_metrics.end() &&
         metric->quantity == Quantity::chance;
}

}  // namespace

Phrase::Phrase(const Node& text, const Need& need, Compilation& compilation, const Scope& scope) : words(1) {
  constexpr std::string_view as_percentage = ":%";
  compilation.read_text(text);
  const Source source = source_of(text, text.key);
  const std::string_view all = source.text;
  for (std::size_t at = 0; at < all.size(); ++at) {
    const std::string_view rest = all.substr(at);
    if (rest.starts_with("{{") || rest.starts_with("}}")) {
      words.back() += all[at++];
    } else if (!rest.starts_with('{')) {
      words.back() += rest.front() == '\n' ? ' ' : rest.front();
    } else if (const std::size_t close = rest.find('}'); close == std::string_view::npos) {
      compilation.problems.add(
          problem_at(source, at, "this '{' is never closed; write {{ for the sign itself"));
    } else {
      std::string_view inside = rest.substr(1, close - 1);
      const bool is_marked = inside.ends_with(as_percentage);
      if (is_marked) inside.remove_suffix(as_percentage.size());
      const Node node = scalar_node(text.key, std::string{inside}, problem_at(source, at + 1, "").where);
      Need own = need;
      if (is_marked) own.kind = Kind::number;
      Formula formula = bind_alone(compilation.read_formula(node), own, compilation, scope);
      const bool is_percentage = is_marked || is_a_chance(formula.expr(), compilation);
      gaps.push_back({std::move(formula), is_percentage});
      words.emplace_back();
      at += close;
    }
  }
  while (words.back().ends_with(' ')) words.back().pop_back();
  for (std::string& part : words) part = printable(part);
}

std::string Phrase::fill(const Frame& frame, const Metrics& metrics,
                         const PerSide<std::string>* sides) const {
  const auto name_of_unit = [&](int unit) {
    const Entry& entry = frame.board->entry(unit);
    if (sides != nullptr) return (*sides)[entry.side];
    return entry.unit->name.empty() ? "the " + std::string{name_of(entry.side)} : entry.unit->name;
  };
  std::string filled = words.front();
  for (std::size_t index = 0; index < gaps.size(); ++index) {
    const auto& [formula, is_percentage] = gaps[index];
    Evaluator evaluator{*formula.program, frame};
    evaluator.use_metrics(metrics);
    const double value = evaluator.number(formula.root);
    const bool is_a_share = value >= 0 && value <= 1;
    if (is_percentage) {
      filled += is_a_share ? format_chance(value) : format_number(100 * value) + '%';
    } else {
      filled +=
          value_in_prose(formula.expr().shape, snap_unless_tiny(value), evaluator.catalog(), name_of_unit);
    }
    filled += words[index + 1];
  }
  return filled;
}

}  // namespace battlecalc::reading
