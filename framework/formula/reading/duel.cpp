#include "framework/policy/duel.hpp"

#include <algorithm>
#include <utility>

#include "framework/document/names.hpp"
#include "framework/formula/reading/parts.hpp"
#include "framework/formula/running/formula.hpp"
#include "framework/model/fields.hpp"
#include "framework/policy/combat/turn_rules.hpp"

namespace battlecalc::formula {
namespace {

/// A name that nothing uses is checked all the same.
void check_names(Compilation& compilation) {
  Binder binder{compilation};
  for (const auto& [name, let] : compilation.lets) binder.check(let);
  for (const auto& [name, fallback] : compilation.defaults) {
    const bool is_flag = find_field(compilation.schema.stats, name)->type == Type::flag;
    bind_alone(fallback, {is_flag ? Kind::condition : Kind::number, Stage::before_fight}, compilation);
  }
}

void compile_conditions(Compilation& compilation, DuelSlots& duel) {
  for (const StatusName& status : compilation.statuses) {
    if (!status.initial) continue;
    const Formula initial = bind_alone(*status.initial, {.stage = Stage::before_fight}, compilation);
    duel.statuses.push_back({status.name, term_of(initial)});
  }
  if (const auto fallback = compilation.defaults.find(compilation.health);
      fallback != compilation.defaults.end()) {
    Binder binder{compilation};
    duel.health = term_of(binder.bind_own(compilation.health, fallback->second, Stage::before_fight));
  }
}

/// Healing stops at the stat, status or named value max_health if there is one, and else where the unit
/// began.
Term ceiling_of_health(const Section& file, Compilation& compilation) {
  const bool has_maximum = find_field(compilation.schema.stats, "max_health") != nullptr ||
                           compilation.lets.contains("max_health") ||
                           std::ranges::count(compilation.statuses, "max_health", &StatusName::name) > 0;
  const Node* effects = file["effects"];
  const Node text = scalar_node("effects", has_maximum ? "self.max_health" : "self.starting_health",
                                effects != nullptr ? effects->key_where : file.where());
  return term_of(
      bind_alone(compilation.read_formula(text), {Kind::number, Stage::after_damage}, compilation));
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
  DuelSlots duel = harmless_blow();
  duel.damage = {};
  const combat::TurnRules rounds;
  duel.schedule = {rounds, rounds.describe()};
  duel.health = own(health);
  return duel;
}

void compile_duel(const Section& file, Compilation& compilation, DuelSlots& duel) {
  check_names(compilation);
  compile_conditions(compilation, duel);

  const DuelSlots base = duel;
  Binder attack{compilation};
  compile_blow({file["crit"], file["hit"], duel.damage.ask ? file["damage"] : file.required("damage"),
                file["effects"]},
               attack, compilation, duel);
  if (const Node* schedule = file["schedule"]) duel.schedule = compile_schedule(*schedule, compilation);
  compile_actions(file, base, compilation, duel);
  if (const Node* crit = file["crit"]; crit != nullptr && duel.actions.empty())
    doubt_idle_crit(*crit, attack, compilation);
  if (compilation.heals) duel.max_health = ceiling_of_health(file, compilation);
  if (const Node* units = file["health_counts_units"])
    duel.health_counts_units = compilation.read_flag(*units);
  read_own_words(file["words"], compilation, duel);
}

}  // namespace battlecalc::formula
