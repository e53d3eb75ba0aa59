#include <fmt/format.h>

#include <array>

#include "framework/formula/parsing/prose.hpp"
#include "framework/formula/running/formula.hpp"
#include "framework/policy/crit.hpp"
#include "framework/policy/hit.hpp"
#include "framework/ruleset/combat/attack_part.hpp"
#include "framework/ruleset/combat/combat.hpp"

namespace battlecalc::reading {
namespace {

std::string chance_in_words(std::string_view what, const Formula& chance) {
  const Expr& expr = chance.expr();
  if (expr.kind() != Kind::condition)
    return fmt::format("An attack {} with a chance of {}.", what, in_prose(words_of(chance)));
  if (expr.op == Op::constant) return fmt::format("{} attack {}.", expr.number != 0 ? "Every" : "No", what);
  return fmt::format("An attack {} when {}.", what, condition_in_prose(words_of(chance)));
}

}  // namespace

void read_hit(const Node& node, Binder& attack, Compilation& compilation, BlowRules& blow) {
  constexpr std::array<std::string_view, 3> policies{"always", "fixed_chance", "opposed_rolls"};
  const auto policy = policy_of(node, policies, compilation);
  if (!policy) return;

  AttackPart part{node, Stage::before_hit, *policy, attack, compilation};
  if (policy == "always") {
    blow.hit = hit_slot(AlwaysHits{});
  } else if (policy == "opposed_rolls") {
    const Formula accuracy = part.parameter("accuracy");
    const Formula protection = part.parameter("protection");
    const Formula top = part.parameter("unprotected_top", "0");
    blow.policies.insert("hit");
    blow.hit = by_crit([&](Blow so_far) {
      return hit_slot(
          OpposedRolls{term_of(accuracy, so_far), term_of(protection, so_far), term_of(top, so_far)});
    });
  } else {
    const Formula chance = part.chance(!policy->empty());
    const auto ask = [chance](const Context& context, const Modifiers& modifiers) {
      return chance_of(chance, context.frame(), blow_so_far(modifiers.critical), "Hit");
    };
    blow.formulas.hit = chance.root;
    blow.hit = {ask, chance_in_words("lands", chance) + names_in_words(chance)};
  }
}

void read_crit(const Node& node, Binder& attack, Compilation& compilation, BlowRules& blow) {
  constexpr std::array<std::string_view, 3> policies{"never", "multiplier", "forced_maximum"};
  const auto policy = policy_of(node, policies, compilation);
  if (!policy) return;

  AttackPart part{node, Stage::before_crit, *policy, attack, compilation};
  blow.crit = crit_slot(NeverCrits{});
  if (policy == "never") return;
  const Formula chance = part.chance(!policy->empty());
  if (policy->empty()) {
    const auto ask = [chance](const Context& context) {
      return Critical{chance_of(chance, context.frame(), {}, "Crit")};
    };
    blow.formulas.crit = chance.root;
    blow.crit = {ask, chance_in_words("is critical", chance) + names_in_words(chance)};
    return;
  }
  blow.policies.insert("crit");
  blow.crit =
      policy == "multiplier"
          ? crit_slot(Multiplier{chance_term(chance, {}), term_of(part.parameter("factor"), {})})
          : crit_slot(ForcedMaximum{chance_term(chance, {}), term_of(part.parameter("factor", "1"), {}),
                                    part.flag("round_down")});
}

}  // namespace battlecalc::reading
