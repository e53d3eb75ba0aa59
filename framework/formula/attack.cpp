#include <fmt/core.h>

#include <array>

#include "battlecalc/document/names.hpp"
#include "battlecalc/document/text.hpp"
#include "battlecalc/formula/arithmetic.hpp"
#include "battlecalc/formula/formula.hpp"
#include "battlecalc/formula/parts.hpp"
#include "battlecalc/model/format.hpp"
#include "battlecalc/policy/crit.hpp"
#include "battlecalc/policy/damage.hpp"
#include "battlecalc/policy/hit.hpp"

namespace battlecalc::formula {
namespace {

Blow blow_so_far(bool critical) { return {.landed = true, .critical = critical, .damage = 0}; }

/// Binds the formulas of one part of an attack.
class Part {
 public:
  /// `keys` are those that the part may have besides `policy`, when it is a map.
  Part(const Node& node, Moment moment, std::vector<std::string> keys, Binder& binder,
       Compilation& compilation)
      : node_(node),
        section_(node, in_quotes(node.key), (keys.emplace_back("policy"), keys), compilation),
        moment_(moment),
        binder_(binder),
        compilation_(compilation) {}

  bool has(std::string_view key) const { return section_[key] != nullptr; }
  bool flag(std::string_view key) { return has(key) && compilation_.read_flag(*section_[key]); }

  /// A stock policy's parameter. It has one value an attack, so any dice in it are rolled first.
  Formula parameter(std::string_view key, std::string_view otherwise = {}) {
    return binder_.add_shared_root(binder_.bind(read(key, otherwise), {Kind::number, moment_, true}));
  }

  Formula roll() {
    Formula formula = binder_.bind(main("formula"), {Kind::number, moment_, true});
    binder_.add_root(formula.root);
    return formula;
  }

  /// A condition, or the chance of one.
  Formula chance(bool is_stock) {
    Formula formula =
        binder_.bind(is_stock ? read("chance") : main("chance"), {.moment = moment_, .may_roll = true});
    const Expr& expr = formula.expr();
    std::string fault;
    if (expr.kind == Kind::number && expr.op == Op::constant)
      fault = fault_of_roll(Op::chance, expr.number, 0);
    if (expr.kind == Kind::number && expr.has_dice) {
      fault =
          "expected a condition or a chance, but this is a roll; compare it, as in d20 >= 11, or use "
          "chance(...)";
    }
    if (!fault.empty()) compilation_.problems.add(problem_at(formula.source(), 0, fault));
    binder_.add_root(formula.root);
    return formula;
  }

 private:
  Written read(std::string_view key, std::string_view otherwise = {}) {
    const std::string label = fmt::format("{}.{}", fold_name(node_.key), key);
    if (const Node* given = otherwise.empty() ? section_.required(key) : section_[key]) {
      return compilation_.read_formula(*given, label);
    }
    return compilation_.read_formula(
        scalar_node("", std::string{otherwise.empty() ? "0" : otherwise}, node_.where), label);
  }

  /// The formula that is the whole part, unless that has options too.
  Written main(std::string_view key) { return node_.is_map() ? read(key) : compilation_.read_formula(node_); }

  const Node& node_;
  Section section_;
  Moment moment_;
  Binder& binder_;
  Compilation& compilation_;
};

/// A stock policy's parameters cannot see the modifiers, so it is made once for each value of `crit`.
template <std::invocable<Blow> Make>
auto by_crit(const Make& make) {
  auto slot = make(blow_so_far(false));
  slot.ask = [ordinary = slot.ask, critical = make(blow_so_far(true)).ask](const Context& context,
                                                                           const Modifiers& modifiers) {
    return modifiers.critical ? critical(context, modifiers) : ordinary(context, modifiers);
  };
  return slot;
}

std::string chance_in_words(std::string_view what, const Formula& chance) {
  const bool is_condition = chance.expr().kind == Kind::condition;
  return fmt::format("An attack {} {} {}.", what, is_condition ? "when" : "with a chance of",
                     words_of(chance));
}

DamageSlot rolled_damage(const Formula& formula) {
  const auto ask = [formula](const Context& context, const Modifiers& modifiers) {
    Evaluator evaluator{*formula.program, context, blow_so_far(modifiers.critical)};
    if (modifiers.maximum_damage) evaluator.seek_extremes();
    Distribution damage = evaluator.distribution(formula.root);
    if (context.workings != nullptr) {
      std::string result = format_number(damage.min());
      if (damage.min() < damage.max()) {
        result +=
            fmt::format(" to {}, {} on average", format_number(damage.max()), format_number(damage.mean()));
      }
      explain(formula, evaluator, context, "Damage", result);
    }
    return damage;
  };
  return {ask, "Damage is " + words_of(formula) + '.' + names_in_words(formula)};
}

/// A slot as a policy again, for variance to wrap.
struct AnyDamage {
  DamageSlot slot;

  Distribution damage(const Context& context, const Modifiers& modifiers) const {
    return slot.ask(context, modifiers);
  }
  std::string describe() const { return slot.words; }
};

std::vector<std::string> keys_of_damage(const std::string& policy) {
  if (policy == "attack_minus_defence") return {"attack", "defence", "minimum", "variance"};
  if (policy == "defence_ratio") return {"attack", "defence", "half_at", "variance"};
  if (policy == "best_of_rolls") return {"maximum", "rolls", "variance"};
  return {"formula", "variance"};
}

DamageSlot unvaried_damage(const std::string& policy, Part& part) {
  if (policy.empty()) return rolled_damage(part.roll());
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

Term chance_term(const Formula& chance, const Blow& blow) {
  return {words_of(chance),
          [chance, blow](const Context& context) { return chance_of(chance, context, blow).value(); }};
}

}  // namespace

std::optional<std::string> policy_of(const Node& part, std::span<const std::string_view> policies,
                                     Compilation& compilation) {
  const Node* named = part.is_map() ? part.find("policy") : &part;
  if (named == nullptr) return "";
  if (part.is_list()) {
    compilation.problems.add(in_quotes(part.key) + " cannot be a list", part.where);
    return std::nullopt;
  }
  std::vector<Field> known;
  for (const std::string_view policy : policies) known.push_back({.name = std::string{policy}});
  const Field* found = find_field(known, named->text);
  if (named == &part && (found == nullptr || compilation.lets.contains(fold_name(part.text)))) return "";
  if (found != nullptr) return found->name;
  compilation.read_choice(*named, policies);
  return std::nullopt;
}

HitSlot compile_hit(const Node& node, Binder& attack, Compilation& compilation) {
  constexpr std::array<std::string_view, 3> policies{"always", "fixed_chance", "opposed_rolls"};
  const auto policy = policy_of(node, policies, compilation);
  if (!policy) return {};

  std::vector<std::string> keys{"chance"};
  if (policy == "always") keys.clear();
  if (policy == "opposed_rolls") keys = {"accuracy", "protection", "unprotected_top"};
  Part part{node, Moment::before_hit, keys, attack, compilation};
  if (policy == "always") return hit_slot(AlwaysHits{});
  if (policy == "opposed_rolls") {
    const Formula accuracy = part.parameter("accuracy");
    const Formula protection = part.parameter("protection");
    const Formula top = part.parameter("unprotected_top", "0");
    return by_crit([&](Blow blow) {
      return hit_slot(OpposedRolls{term_of(accuracy, blow), term_of(protection, blow), term_of(top, blow)});
    });
  }
  const Formula chance = part.chance(!policy->empty());
  return {[chance](const Context& context, const Modifiers& modifiers) {
            return chance_of(chance, context, blow_so_far(modifiers.critical), "Hit");
          },
          chance_in_words("lands", chance) + names_in_words(chance)};
}

CritSlot compile_crit(const Node& node, Binder& attack, Compilation& compilation) {
  constexpr std::array<std::string_view, 3> policies{"never", "multiplier", "forced_maximum"};
  const auto policy = policy_of(node, policies, compilation);
  if (!policy) return {};

  std::vector<std::string> keys{"chance"};
  if (policy == "never") keys.clear();
  if (policy == "multiplier") keys = {"chance", "factor"};
  if (policy == "forced_maximum") keys = {"chance", "factor", "round_down"};
  Part part{node, Moment::before_crit, keys, attack, compilation};
  if (policy == "never") return crit_slot(NeverCrits{});

  const Formula chance = part.chance(!policy->empty());
  const Blow blow{};
  if (policy == "multiplier") {
    return crit_slot(Multiplier{chance_term(chance, blow), term_of(part.parameter("factor"), blow)});
  }
  if (policy == "forced_maximum") {
    return crit_slot(ForcedMaximum{chance_term(chance, blow), term_of(part.parameter("factor", "1"), blow),
                                   part.flag("round_down")});
  }
  return {[chance](const Context& context) { return Critical{chance_of(chance, context, {}, "Crit")}; },
          chance_in_words("is critical", chance) + names_in_words(chance)};
}

DamageSlot compile_damage(const Node& node, Binder& attack, Compilation& compilation) {
  constexpr std::array<std::string_view, 3> policies{"attack_minus_defence", "defence_ratio",
                                                     "best_of_rolls"};
  const auto policy = policy_of(node, policies, compilation);
  if (!policy) return {};

  Part part{node, Moment::before_damage, keys_of_damage(*policy), attack, compilation};
  DamageSlot damage = unvaried_damage(*policy, part);
  if (!part.has("variance")) return damage;
  const Formula variance = part.parameter("variance");
  return by_crit(
      [&](Blow blow) { return damage_slot(WithVariance{AnyDamage{damage}, chance_term(variance, blow)}); });
}

}  // namespace battlecalc::formula
