#include "framework/policy/combat/plans.hpp"

#include <algorithm>
#include <cmath>

#include "framework/model/player.hpp"

namespace battlecalc::combat {
namespace {

BoundTerm bound(const std::optional<Term>& term, double otherwise, const Owner& owner,
                std::optional<Side> targets = {}) {
  return {term ? &*term : nullptr, otherwise, owner, targets.value_or(opponent(owner.side()))};
}

}  // namespace

ActionPlan::ActionPlan(const ActionRules& its_rules, const Owner& its_owner, std::size_t its_counter)
    : rules(its_rules),
      aim(rules.target.side),
      targets(aim == Aim::enemies ? opponent(its_owner.side()) : its_owner.side()),
      pick(rules.pick[its_owner.side()]),
      counter(its_counter),
      damage_counter(its_owner.lineup->repertoires[its_owner.entry].first_counter +
                     detail::BattleNotes::damage_dealt),
      when(bound(rules.action.when, 1, its_owner)),
      strikes(bound(rules.action.strikes, 1, its_owner)),
      per_round(bound(rules.action.per_round, 0, its_owner)),
      cooldown(bound(rules.action.cooldown, 0, its_owner)),
      interval(bound(rules.action.interval, 0, its_owner)),
      where(bound(rules.target.where, 1, its_owner, targets)),
      rank(bound(rules.target.least ? rules.target.least : rules.target.most, 0, its_owner, targets)),
      count(bound(rules.target.count, 1, its_owner)),
      owner(its_owner),
      blows_(owner.lineup->entries.size()) {
  for (const auto& [name, term] : rules.action.once)
    once.emplace_back(&term, 0, owner, opponent(owner.side()));
  if (strikes.is_constant() && fault_of_count(strikes.constant(), max_strikes).empty())
    fixed_strikes = static_cast<int>(strikes.constant());
  is_unconditional = !rules.is_rationed() && when.is(1);
  takes_any_one = (aim == Aim::enemies || aim == Aim::allies) && !rules.strikes_back && where.is(1) &&
                  rank.is_constant() && count.is(1);
}

Blows& ActionPlan::add_blows(std::size_t target) {
  return *(blows_[target] = std::make_unique<Blows>(rules.blow, owner, target));
}

EntryPlan::EntryPlan(const Owner& its_owner, bool cannot_fall)
    : repertoire(its_owner.lineup->repertoires[its_owner.entry]), owner(its_owner) {
  const Lineup& lineup = *owner.lineup;
  for (std::size_t index = 0; index < lineup.actions.size(); ++index) {
    const int counter = repertoire.counters[index];
    actions.push_back(counter < 0 ? nullptr
                                  : std::make_unique<ActionPlan>(lineup.actions[index], owner,
                                                                 static_cast<std::size_t>(counter)));
  }

  const TurnRules& rules = lineup.turns;
  never_falls = cannot_fall ? BoundTerm{1} : bound(rules.never_falls, 0, owner);
  max_health = bound(lineup.duel.max_health, HUGE_VAL, owner);
  attacks = bound(rules.attacks, 1, owner);
  follow_ups = bound(rules.follow_ups, 0, owner);
  initiative = bound(rules.initiative, 0, owner);
  interval = bound(rules.interval, 0, owner);
  delay = bound(rules.delay, 0, owner);
  waits_first = bound(rules.waits_first, 0, owner);
  if (owner.side() == Side::attacker) until = bound(rules.until, 0, owner);
  if (owner.entry != lineup.entry_of.front()) return;
  for (const auto& [name, term] : lineup.duel.measures)
    measures.emplace_back(&term, 0, owner, Side::defender);
}

WavePlans::WavePlans(const Lineup& lineup, int wave, std::optional<Side> cannot_fall)
    : by_unit(lineup.entry_of.size()),
      has_fixed_order(lineup.turns.ties != Ties::coin),
      has_one_turn_each(!lineup.turns.follow_ups) {
  for (const Side side : both_sides) {
    for (const std::size_t index : Owner{&lineup, wave, 0}.entries_of(side)) {
      entries.push_back(std::make_unique<EntryPlan>(Owner{&lineup, wave, index}, cannot_fall == side));
      const detail::Entry& entry = lineup.entries[index];
      std::fill_n(by_unit.begin() + entry.first, entry.count, entries.back().get());
      has_fixed_order = has_fixed_order && entries.back()->initiative.is_constant();
      has_one_turn_each = has_one_turn_each && entries.back()->attacks.is(1);
    }
  }
}

}  // namespace battlecalc::combat
