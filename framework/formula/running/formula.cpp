#include "framework/formula/running/formula.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "framework/document/text.hpp"
#include "framework/formula/checking/placement.hpp"
#include "framework/formula/rolling/compile_code.hpp"
#include "framework/formula/running/arithmetic.hpp"
#include "framework/formula/running/working.hpp"
#include "framework/model/format.hpp"

namespace battlecalc::formula {
namespace {

/// The author's names that a formula rests on, each after those that it uses.
std::vector<ExprId> names_under(const Formula& formula) {
  const Program& program = *formula.program;
  const std::vector<bool> reached = reached_from(program, {&formula.root, 1});
  std::vector<ExprId> names;
  for (ExprId id = 0; id < reached.size(); ++id) {
    const Expr& let = program[id];
    if (reached[id] && let.op == Op::let && !let.name.empty() && std::max(let.who, let.other) < Who::it)
      names.push_back(id);
  }
  return names;
}

class FormulaTerm final : public detail::TermFormula {
 public:
  FormulaTerm(Formula formula, const std::optional<Blow>& blow) : formula_(std::move(formula)), blow_(blow) {}

  std::string show(double value) const override {
    return show_value(*formula_.program, formula_.expr().kind, value);
  }
  double mean(const Context& context) const override { return value_of(formula_, context, blow_); }
  Distribution distribution(const Context& context) const override {
    return Evaluator{*formula_.program, context, blow_}.distribution(formula_.root);
  }
  std::unique_ptr<detail::Code> compile(const detail::Binding& binding) const override {
    return blow_ ? nullptr : compile_term(formula_, binding);
  }
  [[noreturn]] void reject(const Context& context, const std::string& cause) const override {
    Evaluator evaluator{*formula_.program, context, blow_};
    formula::reject(formula_, evaluator, cause);
  }

 private:
  Formula formula_;
  std::optional<Blow> blow_;
};

std::string with_owner(const Expr& let) {
  constexpr std::array<const char*, 4> owners{"", "target.", "attacker.", "defender."};
  return owners.at(static_cast<std::size_t>(let.who)) + let.name;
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
  const double value = snap_unless_tiny(evaluator.mean(formula.root));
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
    const bool is_settled = formula.expr().kind == Kind::condition && !formula.expr().is_random();
    explain(formula, evaluator, context, label,
            is_settled ? show_value(*formula.program, Kind::condition, chance) : format_chance(chance));
  }
  return Probability::clamped(chance);
}

Term term_of(const Formula& formula, const std::optional<Blow>& blow) {
  return {words_of(formula), std::make_shared<const FormulaTerm>(formula, blow)};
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
    context.explain(printable(with_owner(let)), [&] {
      if (let.chance == Chance::held && value)
        return working_of(program, let.passage, evaluator, "") + ", say " + shown;
      return working_of(program, let.passage, evaluator, shown);
    });
  }
  if (!label.empty())
    context.explain(label, [&] { return working_of(program, formula.passage, evaluator, result); });
}

}  // namespace battlecalc::formula
