#include "framework/formula/running/formula.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utility>

#include <algorithm>
#include <array>

#include "framework/document/text.hpp"
#include "framework/formula/checking/placement.hpp"

#include "framework/formula/parsing/prose.hpp"
#include "framework/formula/running/arithmetic.hpp"
#include "framework/formula/running/working.hpp"
#include "framework/model/format.hpp"

namespace battlecalc::formula {
namespace {

/// The default of a stat that is given is no part of a working.
std::vector<bool> reached_in_a_working(const Program& program, ExprId root, Evaluator& evaluator) {
  std::vector<bool> reached(program.exprs.size());
  for (std::vector<ExprId> waiting{root}; !waiting.empty();) {
    const ExprId id = waiting.back();
    waiting.pop_back();
    const Expr& expr = program[id];
    const bool is_a_stat = expr.op == Op::branch && program[expr.operands[0]].op == Op::is_given;
    if (reached[id] || (is_a_stat && evaluator.known_value(expr.operands[0]) == 1)) continue;
    reached[id] = true;
    waiting.insert(waiting.end(), expr.operands.begin(), expr.operands.end());
    for (const Reading& reading : expr.readings) waiting.push_back(reading.parameter);
  }
  return reached;
}

/// The author's names among the parts of a formula that are reached, each after those that it uses.
std::vector<ExprId> names_among(const Program& program, const std::vector<bool>& reached) {
  std::vector<ExprId> names;
  for (ExprId id = 0; id < reached.size(); ++id) {
    const Expr& let = program[id];
    if (reached[id] && let.op == Op::let && !let.name.empty() && std::max(let.who, let.other) < Who::it)
      names.push_back(id);
  }
  return names;
}

std::string with_owner(const Expr& let) {
  constexpr std::array<const char*, 4> owners{"", "target.", "attacker.", "defender."};
  return owners.at(static_cast<std::size_t>(let.who)) + let.name;
}

}  // namespace

std::string words_of(const Formula& formula) { return on_one_line(formula.source().text); }

std::string names_in_words(const Formula& formula) {
  const Program& program = *formula.program;
  std::vector<std::string> meanings;
  for (const ExprId id : names_among(program, reached_from(program, {&formula.root, 1}))) {
    const Source& source = *program.passages[program[id].passage].source;
    std::string meaning =
        on_one_line(with_spaces(source.label)) + (program[id].kind() == Kind::condition
                                                      ? " means that " + condition_in_prose(source.text)
                                                      : " is " + in_prose(source.text));
    if (std::ranges::count(meanings, meaning) == 0) meanings.push_back(std::move(meaning));
  }
  return meanings.empty() ? "" : fmt::format(" Here {}.", fmt::join(meanings, "; "));
}

double value_of(const Formula& formula, const Frame& frame, const std::optional<Blow>& blow) {
  Evaluator evaluator{*formula.program, frame, blow};
  const double value = snap_unless_tiny(evaluator.mean(formula.root));
  if (frame.workings != nullptr) explain(formula, evaluator);
  return value;
}

Probability chance_of(const Formula& formula, const Frame& frame, const Blow& blow, std::string_view label) {
  Evaluator evaluator{*formula.program, frame, blow};
  const double chance = evaluator.mean(formula.root);
  if (chance < 0 || chance > 1) {
    const std::string fault = fault_of_roll(Op::chance, snap_to_whole(chance), 0);
    if (!fault.empty()) reject(formula, evaluator, fault);
  }
  if (frame.workings != nullptr) {
    const bool is_settled = formula.expr().kind() == Kind::condition && !formula.expr().is_random();
    explain(formula, evaluator, label,
            is_settled ? show_value(Kind::condition, chance, evaluator.catalog()) : format_chance(chance));
  }
  return Probability::clamped(chance);
}

void reject(const Formula& formula, Evaluator& evaluator, const std::string& cause) {
  evaluator.fail(formula.passage, {0, formula.source().text.size()}, cause);
}

void explain(const Formula& formula, Evaluator& evaluator, std::string_view label,
             const std::string& result) {
  const Program& program = *formula.program;
  std::vector<Working>& lines = *evaluator.frame().workings;
  for (const ExprId id : names_among(program, reached_in_a_working(program, formula.root, evaluator))) {
    const Expr& let = program[id];
    const std::optional<double> value = evaluator.known_value(id);
    const std::string shown = value ? show_value(let.shape, *value, evaluator.catalog()) : "";
    const bool is_an_example = let.chance == Chance::held && value;
    lines.push_back(
        {printable(with_owner(let)), working_of(program, let.passage, evaluator, is_an_example ? "" : shown) +
                                         (is_an_example ? ", say " + shown : "")});
  }
  if (!label.empty())
    lines.push_back({std::string{label}, working_of(program, formula.passage, evaluator, result)});
}

}  // namespace battlecalc::formula
