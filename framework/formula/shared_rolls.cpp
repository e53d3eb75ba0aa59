#include <algorithm>
#include <map>
#include <utility>

#include "framework/formula/evaluator.hpp"
#include "framework/formula/parts.hpp"
#include "framework/formula/placement.hpp"

namespace battlecalc::formula {
namespace {

using Rolls = std::vector<Weighted<std::vector<double>>>;

/// The parts that see a shared roll, if each is settled by that roll, the crit and the stats alone.
std::vector<ExprId> parts_settled_by_rolls(const Program& program, std::vector<ExprId> parts) {
  std::erase_if(parts, [&](ExprId id) { return !program[id].varies; });
  const auto is_open = [&](ExprId id) { return program[id].random || program[id].op == Op::tuple; };
  if (std::ranges::any_of(parts, is_open) || !find_situation(program, parts).empty()) parts.clear();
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
      Evaluator evaluator{program, context, Blow{.landed = true, .critical = critical, .damage = 0}};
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

void add_shared_rolls(const Binder& attack, DuelSlots& duel) {
  const std::shared_ptr<const Program> program = attack.program();
  if (program->shared_rolls.empty()) return;
  duel.shared_roll = [program, parts = parts_settled_by_rolls(*program, attack.roots()),
                      inherited = std::move(duel.shared_roll)](const Context& context) {
    Rolls own = Evaluator{*program, context}.shared_outcomes();
    if (!parts.empty()) own = merge_alike(std::move(own), *program, parts, context);
    if (inherited) return each_with_each(inherited(context), own);
    return own;
  };
}

}  // namespace battlecalc::formula
