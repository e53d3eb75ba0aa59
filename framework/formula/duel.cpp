#include "framework/policy/duel.hpp"

#include <algorithm>
#include <utility>

#include "framework/document/names.hpp"
#include "framework/formula/formula.hpp"
#include "framework/formula/parts.hpp"
#include "framework/formula/placement.hpp"
#include "framework/model/fields.hpp"
#include "framework/policy/crit.hpp"
#include "framework/policy/hit.hpp"
#include "framework/policy/schedules.hpp"

namespace battlecalc::formula {
namespace {

/// A name that nothing uses is checked all the same.
void check_names(Compilation& compilation) {
  Binder binder{compilation};
  for (const auto& [name, let] : compilation.lets) binder.check(let);
  for (const auto& [name, fallback] : compilation.defaults) {
    const bool is_flag = find_field(compilation.schema.stats, name)->type == Type::flag;
    bind_alone(fallback, {is_flag ? Kind::condition : Kind::number, Moment::before_fight}, compilation);
  }
}

void compile_conditions(Compilation& compilation, DuelSlots& duel) {
  for (const StatusName& status : compilation.statuses) {
    if (!status.initial) continue;
    const Formula initial = bind_alone(*status.initial, {.moment = Moment::before_fight}, compilation);
    duel.statuses.push_back({status.name, term_of(initial)});
  }
  if (const auto fallback = compilation.defaults.find(compilation.health);
      fallback != compilation.defaults.end()) {
    Binder binder{compilation};
    duel.health = term_of(binder.bind_own(compilation.health, fallback->second, Moment::before_fight));
  }
}

void add_situation(const Binder& attack, DuelSlots& duel) {
  if (!duel.situation) return;
  for (ExprId id : find_situation(*attack.program(), attack.roots())) {
    while ((*attack.program())[id].op == Op::let) id = (*attack.program())[id].operands[0];
    duel.situation->emplace_back("", [program = attack.program(), id](const Context& context) {
      return Evaluator{*program, context}.number(id);
    });
  }
}

void doubt_fixed_sides(const Binder& attack, Compilation& compilation) {
  if (attack.mentions("self") || attack.mentions("target")) return;
  if (!attack.mentions("attacker") && !attack.mentions("defender")) return;
  compilation.doubts.emplace_back(
      "'attacker.' and 'defender.' mean the scenario's sides, whoever strikes; for the striker and the one "
      "struck, write 'self.' and 'target.'");
}

void doubt_idle_crit(const Node& crit, const Binder& attack, Compilation& compilation) {
  const std::vector<Expr>& exprs = attack.program()->exprs;
  if (crit.find("policy") != nullptr || fold_name(crit.text) == "never") return;
  if (std::ranges::find(exprs, Op::critical, &Expr::op) != exprs.end()) return;
  compilation.doubts.emplace_back(
      "a critical changes nothing, since no formula names 'crit'; or write 'crit: {policy: multiplier, "
      "chance: 10%, factor: 2}'");
}

void read_own_words(const Node* words, Compilation& compilation, DuelSlots& duel) {
  if (compilation.entries(words).empty()) return;
  const Section section{*words, "'words'", {"hit", "crit", "damage", "schedule"}, compilation};
  for (const auto& [key, slot] :
       {std::pair{"hit", &duel.hit.words}, std::pair{"crit", &duel.crit.words},
        std::pair{"damage", &duel.damage.words}, std::pair{"schedule", &duel.schedule.words}}) {
    if (const Node* text = section[key]) *slot = compilation.read_text(*text);
  }
}

}  // namespace

DuelSlots plain_duel(const std::string& health) {
  return {.hit = hit_slot(AlwaysHits{}),
          .crit = crit_slot(NeverCrits{}),
          .schedule = schedule_slot(StrikeAndRetaliate{}),
          .health = own(health),
          .situation = std::vector<Term>{}};
}

void compile_duel(const Section& file, Compilation& compilation, DuelSlots& duel) {
  check_names(compilation);
  compile_conditions(compilation, duel);

  Binder attack{compilation};
  if (const Node* crit = file["crit"]) duel.crit = compile_crit(*crit, attack, compilation);
  if (const Node* hit = file["hit"]) duel.hit = compile_hit(*hit, attack, compilation);
  if (const Node* damage = duel.damage.ask ? file["damage"] : file.required("damage")) {
    duel.damage = compile_damage(*damage, attack, compilation);
  }
  doubt_fixed_sides(attack, compilation);
  if (const Node* effects = file["effects"])
    duel.damage.words += compile_effects(*effects, attack, compilation, duel);
  if (const Node* crit = file["crit"]) doubt_idle_crit(*crit, attack, compilation);
  attack.finish();
  add_shared_rolls(attack, duel);
  add_situation(attack, duel);

  if (const Node* schedule = file["schedule"]) duel.schedule = compile_schedule(*schedule, compilation);
  if (const Node* units = file["health_counts_units"])
    duel.health_counts_units = compilation.read_flag(*units);
  read_own_words(file["words"], compilation, duel);
}

}  // namespace battlecalc::formula
