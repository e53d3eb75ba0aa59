#include "framework/policy/combat/make_chain.hpp"

#include <memory>
#include <tuple>

#include "framework/policy/combat/battle_walker.hpp"

namespace battlecalc::combat {
namespace {

PerSide<std::vector<UnitResult>> entries_of(const Lineup& lineup) {
  PerSide<std::vector<UnitResult>> entries;
  for (std::size_t index = 0; index < lineup.entries.size(); ++index) {
    const detail::Entry& entry = lineup.entries[index];
    UnitResult& result = entries[entry.side].emplace_back(UnitResult{entry.unit->name, entry.count});
    for (std::size_t action = 0; action < lineup.actions.size(); ++action) {
      if (lineup.repertoires[index].counters[action] >= 0)
        result.actions.push_back({lineup.actions[action].action.name, 0});
    }
  }
  return entries;
}

bool has_few_states(const Lineup& lineup, const PerSide<std::optional<Strike>>& strikes) {
  constexpr double most_pairs_of_health = 40'000;
  constexpr std::size_t most_ways = 16;
  for (const Side side : both_sides) {
    if (!strikes[side]) continue;
    std::size_t ways = 0;
    for (const Strike::Branch& branch : strikes[side]->branches)
      ways += branch.damage.is_whole() ? branch.damage.pieces().size() : most_ways + 1;
    if (ways > most_ways) return false;
  }
  return lineup.is_plain_duel && !lineup.is_timed() && lineup.turns.ties != Ties::together &&
         lineup.duel.statuses.empty() && !lineup.duel.names_the_clock &&
         lineup.start.health(0) * lineup.start.health(1) <= most_pairs_of_health;
}

Chain chain_of(const std::shared_ptr<const Lineup>& lineup, const Variant& variant,
               detail::BattleNotes notes) {
  return {.walker = [lineup, variant] { return std::make_unique<BattleWalker>(lineup, variant); },
          .duration_unit = lineup->turns.unit,
          .ticks_per_unit = static_cast<std::int64_t>(lineup->ticks_per_unit()),
          .notes = std::make_shared<const detail::BattleNotes>(std::move(notes))};
}

}  // namespace

Chain make_chain(const Opening& opening, FirstAttacks attacks, const ShortCuts& short_cuts) {
  const auto lineup = std::make_shared<const Lineup>(opening);
  detail::BattleNotes notes{.is_duel = opening.scenario.is_duel()};
  if (!lineup->is_plain_duel)
    std::tie(notes.entries, notes.counters) = std::pair{entries_of(*lineup), lineup->counters};

  PerSide<std::optional<Strike>> strikes;
  bool draws = false;
  for (const Side side : both_sides) {
    if (!notes.is_duel || !opening.may_strike(side)) continue;
    FirstAttack& attack = attacks[side] ? *attacks[side] : attacks[side].emplace(opening, side);
    notes.strikes_are_fixed[side] = !attack.reads_state && lineup->is_plain_duel;
    draws = draws || !attack.strike;
    strikes[side] = std::move(attack.strike);
    if (!strikes[side] && notes.strikes_are_fixed[side]) {
      strikes[side] = average_strike(opening.duel, opening.scene(), opening.first_unit(side),
                                     opening.first_unit(opponent(side)));
    }
  }
  notes.has_few_states = !draws && has_few_states(*lineup, strikes);
  notes.where_never_falls = [lineup, short_cuts, few = notes.has_few_states](Side side) {
    return chain_of(lineup, {side, short_cuts}, {.has_few_states = few});
  };

  Chain chain = chain_of(lineup, {.short_cuts = short_cuts}, std::move(notes));
  chain.first_strikes = std::move(strikes);
  for (const auto& [name, term] : opening.duel.measures) chain.measures.push_back(name);
  return chain;
}

}  // namespace battlecalc::combat
