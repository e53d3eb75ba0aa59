#include "framework/formula/running/working.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "framework/document/text.hpp"
#include "framework/formula/parsing/prose.hpp"

namespace battlecalc::formula {
namespace {

struct Rewriter {
  struct Replacement {
    std::size_t end;
    std::string text;
  };

  const Program& program;
  const Passage& passage;
  Evaluator& evaluator;
  bool shows_values;

  std::string rewrite(Span span) const {
    std::string text;
    for (std::size_t at = span.begin; at < span.end;) {
      const std::optional<Replacement> replacement = replacement_at(at);
      if (!replacement) {
        text += passage.source->text[at++];
        continue;
      }
      const std::string_view before = trim((*passage.source)[{span.begin, at}]);
      const std::string_view after = trim((*passage.source)[{replacement->end, span.end}]);
      const bool stands_alone = (before.empty() || before.ends_with('(') || before.ends_with(',')) &&
                                (after.empty() || after.starts_with(')') || after.starts_with(','));
      const bool has_parts = replacement->text.find_first_of("+-*/^<>= ") != std::string::npos;
      text += has_parts && !stands_alone ? '(' + replacement->text + ')' : replacement->text;
      at = replacement->end;
    }
    return text;
  }

  std::optional<Replacement> replacement_at(std::size_t at) const {
    for (const auto& [span, condition, then, otherwise] : passage.choices) {
      const auto holds = span.begin == at ? evaluator.known_value(condition) : std::nullopt;
      if (holds) return Replacement{span.end, rewrite(*holds != 0 ? then : otherwise)};
    }
    for (const auto& [span, meaning] : passage.mentions) {
      if (span.begin != at || !shows_values) continue;
      const Expr& expr = program[meaning];
      const ExprId shown = expr.op == Op::dice_of ? expr.operands[0] : meaning;
      const auto value = expr.readings.empty() ? evaluator.known_value(shown) : std::nullopt;
      if (value) return Replacement{span.end, show_value(program[shown].shape, *value, evaluator.catalog())};
    }
    return std::nullopt;
  }
};

/// What a player would call a part of a formula, or "" if it has no name. `written` is how it was first
/// named.
std::string name_for_a_player(const Expr& expr, std::string_view written) {
  constexpr std::array<const char*, 4> owners{"self.", "target.", "attacker.", "defender."};
  if (expr.op == Op::local || expr.op == Op::item || expr.op == Op::rule || expr.op == Op::shared)
    return written.empty() || written.ends_with(')') ? "" : in_prose(written);
  if (expr.op != Op::stat && expr.op != Op::let && expr.op != Op::status && expr.op != Op::health) return {};
  if (expr.op == Op::let && expr.who == Who::self && written == expr.name) return with_spaces(written);
  const std::string name = expr.op == Op::stat || expr.op == Op::let
                               ? expr.name
                               : std::string{written.substr(written.find('.') + 1)};
  return name.empty() || expr.who >= Who::it ? ""
                                             : in_prose(owners.at(static_cast<std::size_t>(expr.who)) + name);
}

}  // namespace

std::string figures_in_words(const Program& program, ExprId root, Evaluator& evaluator) {
  constexpr std::size_t most_figures = 8;
  std::map<ExprId, std::string_view> written;
  for (const Passage& passage : program.passages) {
    for (const auto& [span, meaning] : passage.mentions) written.emplace(meaning, (*passage.source)[span]);
  }
  std::vector<std::string> figures;
  std::vector<bool> seen(program.exprs.size());
  for (std::vector<ExprId> waiting{root}; !waiting.empty() && figures.size() < most_figures;) {
    const ExprId id = waiting.back();
    waiting.pop_back();
    const Expr& expr = program[id];
    if (seen[id] || expr.op == Op::over || expr.op == Op::look_up) continue;
    seen[id] = true;
    const bool is_a_figure =
        id != root && !expr.has_dice() && (expr.kind() == Kind::number || expr.kind() == Kind::dice);
    const std::string name = is_a_figure ? name_for_a_player(expr, written[id]) : "";
    const bool is_settled = expr.op == Op::branch && !program[expr.operands[0]].has_dice();
    if (!name.empty()) {
      const double value = evaluator.known_value(id).value_or(0);
      const std::string figure = name + " is " + show_value(expr.shape, value, evaluator.catalog());
      if (value != 0 && std::ranges::count(figures, figure) == 0) figures.push_back(figure);
    } else if (const auto holds = is_settled ? evaluator.known_value(expr.operands[0]) : std::nullopt) {
      waiting.push_back(expr.operands[*holds != 0 ? 1 : 2]);
    } else {
      waiting.insert(waiting.end(), expr.operands.rbegin(), expr.operands.rend());
    }
  }
  return figures.empty() ? "" : ", where " + list_in_words(figures, "and", figures.size());
}

std::string working_of(const Program& program, std::size_t passage, Evaluator& evaluator,
                       const std::string& result) {
  const Passage& written = program.passages[passage];
  std::vector<std::string> steps;
  for (const bool shows_values : {false, true}) {
    steps.push_back(on_one_line(
        Rewriter{program, written, evaluator, shows_values}.rewrite({0, written.source->text.size()})));
  }
  if (!result.empty()) steps.push_back(result);
  steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
  return fmt::format("{}", fmt::join(steps, " = "));
}

}  // namespace battlecalc::formula
