#include "framework/formula/formula.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/document/text.hpp"
#include "framework/formula/arithmetic.hpp"
#include "framework/formula/placement.hpp"
#include "framework/formula/working.hpp"
#include "framework/model/format.hpp"

namespace battlecalc::formula {
namespace {

/// The author's names that a formula rests on, each after those that it uses.
std::vector<ExprId> names_under(const Formula& formula) {
  const Program& program = *formula.program;
  const std::vector<bool> reached = reached_from(program, {&formula.root, 1});
  std::vector<ExprId> names;
  for (ExprId id = 0; id < reached.size(); ++id) {
    if (reached[id] && program[id].op == Op::let && !program[id].name.empty()) names.push_back(id);
  }
  return names;
}

}  // namespace

std::string words_of(const Formula& formula) { return on_one_line(formula.source().text); }

std::string names_in_words(const Formula& formula) {
  const Program& program = *formula.program;
  std::vector<std::string> meanings;
  for (const ExprId id : names_under(formula)) {
    const Source& source = *program.passages[program[id].passage].source;
    std::string meaning = on_one_line(source.label + " is " + source.text);
    if (std::ranges::count(meanings, meaning) == 0) meanings.push_back(std::move(meaning));
  }
  return meanings.empty() ? "" : fmt::format(" Here {}.", fmt::join(meanings, "; "));
}

double value_of(const Formula& formula, const Context& context, const std::optional<Blow>& blow) {
  Evaluator evaluator{*formula.program, context, blow};
  const double value = snap_to_whole(evaluator.mean(formula.root));
  if (context.workings != nullptr) explain(formula, evaluator, context);
  return value;
}

Probability chance_of(const Formula& formula, const Context& context, const Blow& blow,
                      std::string_view label) {
  Evaluator evaluator{*formula.program, context, blow};
  const double chance = evaluator.mean(formula.root);
  if (chance < 0 || chance > 1) {
    const std::string fault = fault_of_roll(Op::chance, snap_to_whole(chance), 0);
    if (!fault.empty()) reject(formula, evaluator, fault);
  }
  if (context.workings != nullptr) {
    const bool is_settled = formula.expr().kind == Kind::condition && !formula.expr().random;
    explain(formula, evaluator, context, label,
            is_settled ? show_value(*formula.program, Kind::condition, chance) : format_chance(chance));
  }
  return Probability::clamped(chance);
}

Term term_of(const Formula& formula, const std::optional<Blow>& blow) {
  return {words_of(formula),
          [formula, blow](const Context& context) { return value_of(formula, context, blow); }};
}

Term chance_term(const Formula& chance, const Blow& blow) {
  return {words_of(chance),
          [chance, blow](const Context& context) { return chance_of(chance, context, blow).value(); }};
}

void reject(const Formula& formula, Evaluator& evaluator, const std::string& cause) {
  evaluator.fail(formula.passage, {0, formula.source().text.size()}, cause);
}

void explain(const Formula& formula, Evaluator& evaluator, const Context& context, std::string_view label,
             const std::string& result) {
  const Program& program = *formula.program;
  for (const ExprId id : names_under(formula)) {
    const Expr& let = program[id];
    const std::optional<double> value = evaluator.known_value(id);
    const std::string shown = value ? show_value(program, let.kind, *value) : "";
    context.explain(printable(let.of_target ? "target." + let.name : let.name), [&] {
      if (let.is_held && value) return working_of(program, let.passage, evaluator, "") + ", say " + shown;
      return working_of(program, let.passage, evaluator, shown);
    });
  }
  if (!label.empty())
    context.explain(label, [&] { return working_of(program, formula.passage, evaluator, result); });
}

}  // namespace battlecalc::formula
