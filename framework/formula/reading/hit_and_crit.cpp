#include <fmt/format.h>

#include <array>

#include "framework/formula/reading/attack_part.hpp"
#include "framework/formula/reading/blow_parts.hpp"
#include "framework/formula/reading/parts.hpp"
#include "framework/formula/running/formula.hpp"
#include "framework/policy/crit.hpp"
#include "framework/policy/hit.hpp"

namespace battlecalc::formula {
namespace {

std::string chance_in_words(std::string_view what, const Formula& chance) {
  const bool is_condition = chance.expr().kind == Kind::condition;
  return fmt::format("An attack {} {} {}.", what, is_condition ? "when" : "with a chance of",
                     words_of(chance));
}

}  // namespace

Probability HitFormula::operator()(const Context& context, const Modifiers& modifiers) const {
  return formula ? chance_of(*formula, context, blow_so_far(modifiers.critical), "Hit")
                 : AlwaysHits::hit(context, modifiers);
}

Critical CritFormula::operator()(const Context& context) const {
  return formula ? Critical{chance_of(*formula, context, {}, "Crit")} : NeverCrits::crit(context);
}

HitSlot compile_hit(const Node& node, Binder& attack, Compilation& compilation) {
  constexpr std::array<std::string_view, 3> policies{"always", "fixed_chance", "opposed_rolls"};
  const auto policy = policy_of(node, policies, compilation);
  if (!policy) return {};

  std::vector<std::string> keys{"chance"};
  if (policy == "always") keys.clear();
  if (policy == "opposed_rolls") keys = {"accuracy", "protection", "unprotected_top"};
  AttackPart part{node, Stage::before_hit, keys, attack, compilation};
  if (policy == "always") return {HitFormula{}, AlwaysHits::describe()};
  if (policy == "opposed_rolls") {
    const Formula accuracy = part.parameter("accuracy");
    const Formula protection = part.parameter("protection");
    const Formula top = part.parameter("unprotected_top", "0");
    return by_crit([&](Blow blow) {
      return hit_slot(OpposedRolls{term_of(accuracy, blow), term_of(protection, blow), term_of(top, blow)});
    });
  }
  const Formula chance = part.chance(!policy->empty());
  return {HitFormula{chance}, chance_in_words("lands", chance) + names_in_words(chance)};
}

CritSlot compile_crit(const Node& node, Binder& attack, Compilation& compilation) {
  constexpr std::array<std::string_view, 3> policies{"never", "multiplier", "forced_maximum"};
  const auto policy = policy_of(node, policies, compilation);
  if (!policy) return {};

  std::vector<std::string> keys{"chance"};
  if (policy == "never") keys.clear();
  if (policy == "multiplier") keys = {"chance", "factor"};
  if (policy == "forced_maximum") keys = {"chance", "factor", "round_down"};
  AttackPart part{node, Stage::before_crit, keys, attack, compilation};
  if (policy == "never") return {CritFormula{}, NeverCrits::describe()};

  const Formula chance = part.chance(!policy->empty());
  const Blow blow{};
  if (policy == "multiplier") {
    return crit_slot(Multiplier{chance_term(chance, blow), term_of(part.parameter("factor"), blow)});
  }
  if (policy == "forced_maximum") {
    return crit_slot(ForcedMaximum{chance_term(chance, blow), term_of(part.parameter("factor", "1"), blow),
                                   part.flag("round_down")});
  }
  return {CritFormula{chance}, chance_in_words("is critical", chance) + names_in_words(chance)};
}

}  // namespace battlecalc::formula
