#include "framework/policy/duel.hpp"

#include <algorithm>

#include "framework/policy/opening.hpp"

namespace battlecalc {
namespace {

bool only_deals_damage(const Strike& strike) {
  return std::ranges::all_of(strike.branches,
                             [](const Strike::Branch& branch) { return branch.aftermath == Aftermath{}; });
}

bool is_drawn_again(const Schedule& schedule) {
  const auto* rounds = std::get_if<Rounds>(&schedule.timing);
  return rounds != nullptr && rounds->drawn_each_round && rounds->orders.size() > 1;
}

}  // namespace

Battle make_battle(const DuelSlots& duel, const Scenario& scenario) {
  // Policies are pure, so one that reads no state at the start gives that answer in every state.
  Opening opening{duel, scenario};
  if (!opening.schedule_is_fixed || is_drawn_again(opening.schedule)) return make_chain(std::move(opening));
  for (const Side side : both_sides) {
    const FirstAttack& attack = opening.attack(side);
    if (!attack.is_fixed || !only_deals_damage(*attack.strike)) return make_chain(std::move(opening));
  }
  const State& start = opening.conditions;
  return Race{.strikes = {std::move(*opening.attack(Side::attacker).strike),
                          std::move(*opening.attack(Side::defender).strike)},
              .health = {start.front(), start[start.size() / 2]},
              .schedule = std::move(opening.schedule),
              .health_counts_units = duel.health_counts_units};
}

std::optional<Strike> first_strike(const DuelSlots& duel, const Scenario& scenario, Side side) {
  return FirstAttack{duel, scenario, starting_conditions(duel, scenario), side}.strike;
}

}  // namespace battlecalc
