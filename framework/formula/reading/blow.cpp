#include <tuple>

#include "framework/formula/checking/placement.hpp"
#include "framework/formula/reading/blow_parts.hpp"
#include "framework/formula/reading/parts.hpp"
#include "framework/formula/rolling/compile_code.hpp"
#include "framework/formula/running/formula.hpp"
#include "framework/policy/crit.hpp"
#include "framework/policy/hit.hpp"

namespace battlecalc::formula {
namespace {

std::unique_ptr<detail::BlowCode> compile_if_all_formulas(const DuelSlots& blow,
                                                          const detail::Binding& binding) {
  const auto* crit = blow.crit.ask.target<CritFormula>();
  const auto* hit = blow.hit.ask.target<HitFormula>();
  const auto* damage = blow.damage.ask.target<DamageFormula>();
  const auto* effects = blow.effects.target<EffectsFormula>();
  if (crit == nullptr || hit == nullptr || damage == nullptr || (blow.effects && effects == nullptr))
    return nullptr;

  BlowFormulas parts;
  bool is_one_program = true;
  const auto root_of = [&](const std::optional<Formula>& part) -> std::optional<ExprId> {
    if (!part) return std::nullopt;
    is_one_program = is_one_program && (!parts.program || parts.program == part->program);
    parts.program = part->program;
    return part->root;
  };
  parts.crit = root_of(crit->formula);
  parts.hit = root_of(hit->formula);
  parts.damage = root_of(damage->formula);
  if (effects != nullptr)
    std::tie(parts.effects, parts.statuses) = std::pair{root_of(effects->formula), effects->statuses};
  if (!parts.program) parts.program = std::make_shared<const Program>();
  return is_one_program ? compile_blow(parts, binding) : nullptr;
}

void add_situation(const Binder& attack, DuelSlots& blow) {
  if (!blow.situation) return;
  const Program& program = *attack.program();
  for (const ExprId id : find_situation(program, attack.roots())) {
    blow.situation->push_back(term_of({attack.program(), id, program[id].passage}));
  }
}

void doubt_fixed_sides(const Binder& attack, Compilation& compilation) {
  if (attack.mentions("self") || attack.mentions("target")) return;
  if (!attack.mentions("attacker") && !attack.mentions("defender")) return;
  compilation.doubt(
      "'attacker.' and 'defender.' mean the scenario's sides, whoever strikes; for the striker and the one "
      "struck, write 'self.' and 'target.'");
}

}  // namespace

DuelSlots harmless_blow() {
  return {.hit = {HitFormula{}, AlwaysHits::describe()},
          .crit = {CritFormula{}, NeverCrits::describe()},
          .damage = {DamageFormula{}, ""},
          .situation = std::vector<Term>{}};
}

void compile_blow(const BlowNodes& nodes, Binder& attack, Compilation& compilation, DuelSlots& blow) {
  if (nodes.crit != nullptr) blow.crit = compile_crit(*nodes.crit, attack, compilation);
  if (nodes.hit != nullptr) blow.hit = compile_hit(*nodes.hit, attack, compilation);
  if (nodes.damage != nullptr) blow.damage = compile_damage(*nodes.damage, attack, compilation);
  doubt_fixed_sides(attack, compilation);
  if (nodes.effects != nullptr) blow.damage.words += compile_effects(nodes, attack, compilation, blow);
  attack.finish();
  add_shared_rolls(attack, blow);
  add_situation(attack, blow);
  blow.compile_blow = compile_if_all_formulas;
}

}  // namespace battlecalc::formula
