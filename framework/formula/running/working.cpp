#include "framework/formula/running/working.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "framework/document/text.hpp"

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

}  // namespace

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
