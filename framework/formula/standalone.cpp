#include "framework/formula/standalone.hpp"
#include <utility>

#include "framework/chance/rounding.hpp"
#include "framework/formula/checking/binder.hpp"
#include "framework/formula/running/evaluator.hpp"

namespace battlecalc {

StandaloneFormula::StandaloneFormula(const Node& text, std::vector<Field> names) {
  using namespace formula;
  Compilation compilation{.schema = {.rules = std::move(names)}, .names_are_rules = true};
  formula_ = std::make_shared<const Formula>(
      bind_alone(compilation.read_formula(text), {Kind::unknown, Stage::before_fight}, compilation));
  compilation.problems.throw_if_any();
}

Type StandaloneFormula::type() const {
  const formula::Kind kind = formula_->expr().kind();
  if (kind == formula::Kind::word) return Type::text;
  return kind == formula::Kind::condition ? Type::flag : Type::real;
}

Value StandaloneFormula::operator()(const Stats& values) const {
  const Scenario scenario{.sides = {{Unit{}}, {Unit{}}}, .rules = values};
  formula::Prelude prelude{scenario, formula_->program->words};
  formula::Evaluator evaluator{*formula_->program, prelude.frame_of(Side::attacker)};
  const double value = evaluator.number(formula_->root);
  return type() == Type::text ? Value{evaluator.catalog().spelling(value)} : Value{snap_unless_tiny(value)};
}

}  // namespace battlecalc
