#include "framework/ruleset/combat/attack_part.hpp"

#include <fmt/format.h>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/parsing/prose.hpp"
#include "framework/formula/running/arithmetic.hpp"
#include "framework/formula/running/formula.hpp"

namespace battlecalc::reading {
namespace {

std::string part_at(Stage stage) {
  if (stage == Stage::before_crit) return "crit.";
  return stage == Stage::before_hit ? "hit." : "damage.";
}

}  // namespace

Term term_of(const Formula& formula, const Blow& blow) {
  return {in_prose(words_of(formula)),
          [=](const Context& context) { return value_of(formula, context.frame(), blow); }};
}

Term chance_term(const Formula& formula, const Blow& blow) {
  return {in_prose(words_of(formula)),
          [=](const Context& context) { return chance_of(formula, context.frame(), blow).value(); }};
}

AttackPart::AttackPart(const Node& node, Stage stage, const std::string& policy, Binder& binder,
                       Compilation& compilation)
    : node_(node),
      section_(node, in_quotes(node.key), keys_of(part_at(stage) + policy), compilation),
      stage_(stage),
      binder_(binder),
      compilation_(compilation) {}

Formula AttackPart::parameter(std::string_view key, std::string_view otherwise) {
  return binder_.add_shared_root(binder_.bind(read(key, otherwise), {Kind::number, stage_, true}));
}

Formula AttackPart::roll() {
  Formula formula = binder_.bind(read_main("formula"), {Kind::number, stage_, true});
  binder_.add_root(formula.root);
  return formula;
}

Formula AttackPart::chance(bool is_stock) {
  Formula formula =
      binder_.bind(is_stock ? read("chance") : read_main("chance"), {.stage = stage_, .may_roll = true});
  const Expr& expr = formula.expr();
  std::string fault;
  if (expr.kind() == Kind::number && expr.op == Op::constant)
    fault = fault_of_roll(Op::chance, expr.number, 0);
  if (expr.kind() == Kind::number && expr.has_dice()) {
    fault =
        "expected a condition or a chance, but this is a roll; compare it, as in d20 >= 11, or use "
        "chance(...)";
  }
  if (!fault.empty()) compilation_.problems.add(problem_at(formula.source(), 0, fault));
  binder_.add_root(formula.root);
  return formula;
}

Written AttackPart::read(std::string_view key, std::string_view otherwise) {
  const Node stand_in = scalar_node("", std::string{otherwise.empty() ? "0" : otherwise}, node_.where);
  const Node* given = otherwise.empty() ? section_.required(key) : section_[key];
  return compilation_.read_formula(given != nullptr ? *given : stand_in,
                                   fmt::format("{}.{}", fold_name(node_.key), key));
}

Written AttackPart::read_main(std::string_view key) {
  return node_.is_map() ? read(key) : compilation_.read_formula(node_);
}

}  // namespace battlecalc::reading
