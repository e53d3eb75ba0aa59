#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "framework/formula/running/formula.hpp"
#include "framework/model/fields.hpp"
#include "framework/ruleset/reading/parts.hpp"

namespace battlecalc::reading {
namespace {

bool looks_past_the_unit(const Expr& expr) {
  return expr.op == Op::rule || expr.op == Op::is_attacker ||
         (expr.op == Op::over && expr.loop.of != Loop::Of::list) ||
         (expr.op == Op::stat && expr.who != Who::self);
}

}  // namespace

Need need_of_default(const Field& stat) {
  const bool is_dice = stat.type == Type::dice;
  return {is_dice ? Shape{Kind::number} : Shape{stat}, Stage::before_fight, is_dice};
}

DefaultOf compile_defaults(Compilation& compilation) {
  std::map<std::string, std::pair<Field, Formula>> known;
  for (auto& [name, formula] : compilation.bound_defaults) {
    const Field& stat = *find_field(compilation.schema.stats, name);
    if (std::ranges::any_of(formula.program->exprs, looks_past_the_unit)) continue;
    // Only dice that a stat or a record holds can be written out again.
    if (stat.type == Type::dice && formula.expr().op != Op::dice_of) continue;
    if (stat.type == Type::dice) formula.root = formula.expr().operands[0];
    known.emplace(name, std::pair{stat, std::move(formula)});
  }
  return [known = std::move(known), words = compilation.words](
             const Unit& unit, const std::string& stat) -> std::optional<Value> {
    const auto found = known.find(stat);
    if (found == known.end()) return std::nullopt;
    Scenario alone;
    for (const Side side : both_sides) alone.sides[side] = {unit};
    Prelude prelude{alone, words};
    const Frame frame = prelude.frame_of(Side::attacker);
    const auto& [field, formula] = found->second;
    return frame.board->catalog.value_of(value_of(formula, frame), field);
  };
}

}  // namespace battlecalc::reading
