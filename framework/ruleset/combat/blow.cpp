#include <algorithm>
#include <optional>
#include <vector>

#include "framework/document/names.hpp"
#include "framework/formula/checking/placement.hpp"
#include "framework/ruleset/combat/combat.hpp"

namespace battlecalc::reading {

namespace {

void add_situation(const Binder& attack, BlowRules& blow) {
  const Program& program = *attack.program();
  const std::optional<std::vector<ExprId>> terms = find_situation(program, attack.roots());
  if (!terms) blow.situation.reset();
  if (!blow.situation) return;
  for (const ExprId id : *terms)
    blow.situation->emplace_back(Formula{attack.program(), id, program[id].passage});
}

bool reaches_a_shared_roll(const Program& program, ExprId root) {
  const std::vector<bool> reached = reached_from(program, {&root, 1});
  return std::ranges::any_of(program.shared_rolls, [&](const auto& stage) {
    return std::ranges::any_of(stage.second, [&](ExprId roll) { return reached[roll]; });
  });
}

void doubt_fixed_sides(const Binder& attack, Compilation& compilation) {
  if (attack.mentions("self") || attack.mentions("target")) return;
  if (!attack.mentions("attacker") && !attack.mentions("defender")) return;
  compilation.doubt(
      "'attacker.' and 'defender.' mean the scenario's sides, whoever strikes; for the striker and the one "
      "struck, write 'self.' and 'target.'");
}

}  // namespace

ReadBlow read_blow(const BlowNodes& nodes, bool is_attack, const Scope& scope, Combat& combat) {
  Compilation& compilation = combat.compilation;
  ReadBlow read{is_attack ? combat.base : BlowRules{}};
  BlowRules& blow = read.rules;
  Binder attack{compilation, scope};
  for (const Node* part : nodes.all()) {
    if (part == nullptr) continue;
    combat.used_parts.insert(part);
    blow.policies.erase(fold_name(part->key));
  }
  if (nodes.crit != nullptr) read_crit(*nodes.crit, attack, compilation, blow);
  if (nodes.hit != nullptr) read_hit(*nodes.hit, attack, compilation, blow);
  if (nodes.damage != nullptr) read_damage(*nodes.damage, attack, compilation, blow);
  doubt_fixed_sides(attack, compilation);
  if (nodes.effects != nullptr)
    read_effects(*nodes.effects, is_attack ? "After each attack" : "Each time", attack, compilation, read);
  attack.finish();
  blow.formulas.program = attack.program();
  add_shared_rolls(attack, blow);
  add_situation(attack, blow);
  if (nodes.damage != nullptr && !blow.policies.contains("damage") && blow.formulas.damage)
    blow.damage_sees_rolls = reaches_a_shared_roll(*attack.program(), *blow.formulas.damage);
  return read;
}

}  // namespace battlecalc::reading
