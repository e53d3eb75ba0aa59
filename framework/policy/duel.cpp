#include "battlecalc/policy/duel.hpp"

#include <algorithm>

#include "battlecalc/policy/situation.hpp"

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
  const State start = starting_conditions(duel, scenario);
  Situation situation{duel, scenario, start};
  Race race{.health = {start.front(), start[start.size() / 2]},
            .schedule = ask_schedule(duel, situation.context(Side::attacker)),
            .health_counts_units = duel.health_counts_units};
  if (is_drawn_again(race.schedule)) return make_chain(duel, scenario);
  for (const Side side : both_sides) {
    race.strikes[side] = compose_strike(duel, situation.context(side));
    if (!situation.is_fixed() || !only_deals_damage(race.strikes[side])) return make_chain(duel, scenario);
  }
  return race;
}

std::optional<Strike> first_strike(const DuelSlots& duel, const Scenario& scenario, Side side) {
  const State start = starting_conditions(duel, scenario);
  Situation situation{duel, scenario, start};
  Strike strike = compose_strike(duel, situation.context(side));
  if (situation.drew()) return std::nullopt;
  return strike;
}

}  // namespace battlecalc
