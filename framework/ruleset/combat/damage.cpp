#include <fmt/format.h>
#include <tuple>
#include <utility>

#include <array>

#include "framework/formula/parsing/prose.hpp"
#include "framework/formula/running/formula.hpp"
#include "framework/model/format.hpp"
#include "framework/policy/damage.hpp"
#include "framework/ruleset/combat/attack_part.hpp"
#include "framework/ruleset/combat/combat.hpp"

namespace battlecalc::reading {
namespace {

Distribution damage_of(const Formula& formula, const Frame& frame, const Modifiers& modifiers) {
  Evaluator evaluator{*formula.program, frame, blow_so_far(modifiers.critical)};
  if (modifiers.maximum_damage) evaluator.seek_extremes();
  Distribution damage = evaluator.distribution(formula.root);
  if (frame.workings != nullptr) {
    std::string result = format_number(damage.min());
    if (damage.min() < damage.max())
      result +=
          fmt::format(" to {}, {} on average", format_number(damage.max()), format_number(damage.mean()));
    // After a draw, that would be only one sample's range.
    explain(formula, evaluator, "Damage", evaluator.has_drawn() ? "" : result);
  }
  return damage;
}

DamageSlot rolled_damage(const Formula& formula) {
  const auto ask = [formula](const Context& context, const Modifiers& modifiers) {
    return damage_of(formula, context.frame(), modifiers);
  };
  return {ask, "Damage is " + in_prose(words_of(formula)) + '.' + names_in_words(formula)};
}

/// A slot as a policy again, for variance to wrap.
struct AnyDamage {
  DamageSlot slot;

  Distribution damage(const Context& context, const Modifiers& modifiers) const {
    return slot.ask(context, modifiers);
  }
  std::string describe() const { return slot.words; }
};

DamageSlot stock_damage(const std::string& policy, AttackPart& part) {
  if (policy == "best_of_rolls") {
    const Formula maximum = part.parameter("maximum");
    const Formula rolls = part.parameter("rolls", "1");
    return by_crit(
        [&](Blow blow) { return damage_slot(BestOfRolls{term_of(maximum, blow), term_of(rolls, blow)}); });
  }
  const Formula attack = part.parameter("attack");
  const Formula defence = part.parameter("defence");
  const bool is_ratio = policy == "defence_ratio";
  const Formula last = is_ratio ? part.parameter("half_at") : part.parameter("minimum", "0");
  return by_crit([&](Blow blow) {
    if (is_ratio)
      return damage_slot(DefenceRatio{term_of(attack, blow), term_of(defence, blow), term_of(last, blow)});
    return damage_slot(
        AttackMinusDefence{term_of(attack, blow), term_of(defence, blow), term_of(last, blow)});
  });
}

}  // namespace

void read_damage(const Node& node, Binder& attack, Compilation& compilation, BlowRules& blow) {
  constexpr std::array<std::string_view, 3> policies{"attack_minus_defence", "defence_ratio",
                                                     "best_of_rolls"};
  const auto policy = policy_of(node, policies, compilation);
  if (!policy) return;

  AttackPart part{node, Stage::before_damage, *policy, attack, compilation};
  if (policy->empty()) {
    const Formula damage = part.roll();
    std::tie(blow.damage, blow.formulas.damage) = std::pair{rolled_damage(damage), damage.root};
  } else {
    blow.damage = stock_damage(*policy, part);
  }
  if (!policy->empty() || part.has("variance")) blow.policies.insert("damage");
  if (!part.has("variance")) return;
  const Formula variance = part.parameter("variance");
  blow.damage = by_crit([&](Blow so_far) {
    return damage_slot(WithVariance{AnyDamage{blow.damage}, chance_term(variance, so_far)});
  });
}

}  // namespace battlecalc::reading
