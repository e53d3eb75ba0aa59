#include <algorithm>
#include <map>
#include <utility>

#include "framework/formula/checking/placement.hpp"
#include "framework/formula/running/evaluator.hpp"
#include "framework/ruleset/combat/combat.hpp"

namespace battlecalc::reading {
namespace {

/// The parts that see a shared roll, if each is settled by that roll, the crit and the stats alone.
std::vector<ExprId> parts_settled_by_rolls(const Program& program, std::vector<ExprId> parts) {
  std::erase_if(parts, [&](ExprId id) { return !program[id].uses_named_rolls(); });
  // Trying a part with a crit that cannot happen must not make a duel a chain.
  const std::vector<bool> reached = reached_from(program, parts);
  bool reads_a_unit = false;
  for (ExprId id = 0; id < reached.size(); ++id) {
    const Op op = program[id].op;
    reads_a_unit = reads_a_unit || (reached[id] && ((op >= Op::health && op <= Op::local) || op == Op::over));
  }
  const auto is_open = [&](ExprId id) { return program[id].is_random() || program[id].op == Op::tuple; };
  if (program.shared_rolls.size() > 1 || std::ranges::any_of(parts, is_open) || reads_a_unit) parts.clear();
  return parts;
}

/// Lets one roll stand for all that give `parts` the same values. A d20 comes down to a miss, a hit and
/// a critical, and the damage is then worked out twice and not for every face.
Rolls merge_alike(Rolls rolls, const Program& program, const std::vector<ExprId>& parts, Context context) {
  Rolls merged;
  std::map<std::vector<double>, std::size_t> places;
  std::vector<double> values;
  for (auto& roll : rolls) {
    context.roll = roll.value;
    values.clear();
    for (const bool critical : {false, true}) {
      Evaluator evaluator{program, context.frame(), Blow{.landed = true, .critical = critical, .damage = 0}};
      for (const ExprId part : parts) values.push_back(evaluator.known_value(part).value_or(no_value));
    }
    if (const auto [place, is_new] = places.try_emplace(values, merged.size()); is_new) {
      merged.push_back(std::move(roll));
    } else {
      merged[place->second].chance += roll.chance;
    }
  }
  return merged;
}

/// A C++ ruleset's rolls stay first, where its policies expect them.
Rolls each_with_each(const Rolls& inherited, const Rolls& own) {
  Rolls both;
  for (const auto& first : inherited) {
    for (const auto& [chance, roll] : own) {
      both.push_back({first.chance * chance, first.value});
      both.back().value.insert(both.back().value.end(), roll.begin(), roll.end());
    }
  }
  return both;
}

}  // namespace

void add_shared_rolls(const Binder& attack, BlowRules& rules) {
  const std::shared_ptr<const Program> program = attack.program();
  if (program->shared_rolls.empty()) return;
  rules.shared_roll = [program, parts = parts_settled_by_rolls(*program, attack.roots()),
                       inherited = std::move(rules.shared_roll)](const Context& context) {
    Rolls own = Evaluator{*program, context.frame()}.shared_outcomes(Stage::before_crit);
    if (!parts.empty()) own = merge_alike(std::move(own), *program, parts, context);
    if (inherited) return each_with_each(inherited(context), own);
    return own;
  };
  if (program->shared_rolls.size() == 1) return;
  rules.later_roll = [program](const Context& context, const Blow& blow, bool after_hit) {
    const Stage stage = after_hit ? Stage::before_damage : Stage::before_hit;
    if (!program->shared_rolls.contains(stage)) return Rolls{};
    const auto inherited = context.roll.first(context.roll.size() - program->shared_slots.size() - 1);
    return each_with_each({{1, {inherited.begin(), inherited.end()}}},
                          Evaluator{*program, context.frame(), blow}.shared_outcomes(stage));
  };
}

}  // namespace battlecalc::reading
