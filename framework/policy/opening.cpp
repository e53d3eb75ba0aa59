#include "framework/policy/opening.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "framework/document/errors.hpp"
#include "framework/policy/situation.hpp"

namespace battlecalc {

State starting_conditions(const DuelSlots& duel, const Scenario& scenario) {
  if (duel.statuses.size() > DuelSlots::max_statuses) {
    throw Refusal(fmt::format("the limit is {} statuses", DuelSlots::max_statuses));
  }
  State state;
  for (const Side side : both_sides) {
    const Context context = context_of(scenario, side);
    const double given = duel.health(context);
    const double health = snap_to_whole(given);
    if (!std::isfinite(health) || health <= 0) {
      const bool is_tiny = health == 0 && given > 0;
      throw BadInput(fmt::format("the {}'s health must be above 0, not {}{}", name_of(side), given,
                                 is_tiny ? ", which is 0 but for rounding error" : ""));
    }
    state.push_back(health);
    for (const Status& status : duel.statuses) state.push_back(status.initial(context));
  }
  return state;
}

FirstAttack::FirstAttack(const DuelSlots& duel, const Scenario& scenario, StateView conditions, Side side) {
  Situation situation{duel, scenario, conditions};
  strike = compose_strike(duel, situation.context(side));
  if (situation.drew()) strike.reset();
  is_fixed = situation.is_fixed();
}

Opening::Opening(const DuelSlots& its_duel, const Scenario& its_scenario)
    : duel(its_duel), scenario(its_scenario), conditions(starting_conditions(duel, scenario)) {
  Situation situation{duel, scenario, conditions};
  schedule = ask_schedule(duel, situation.context(Side::attacker));
  schedule_is_fixed = situation.is_fixed();
}

bool Opening::may_strike(Side side) const {
  const auto* rounds = std::get_if<Rounds>(&schedule.timing);
  return rounds == nullptr || !schedule_is_fixed ||
         std::ranges::any_of(rounds->orders, [&](const auto& order) {
           return std::ranges::any_of(order.value, [&](Turn turn) { return strikes_in(turn, side); });
         });
}

FirstAttack& Opening::attack(Side side) {
  std::optional<FirstAttack>& kept = attacks_[side];
  return kept ? *kept : kept.emplace(duel, scenario, conditions, side);
}

}  // namespace battlecalc
