#include <algorithm>
#include <cmath>

#include "framework/chance/rounding.hpp"
#include "framework/policy/combat/fight.hpp"

namespace battlecalc::combat {

void Fight::start_clocks() {
  state.due.assign(lineup.entry_of.size(), HUGE_VAL);
  for (int unit = 0; unit < wave().end; unit = unit + 1 == lineup.attackers ? wave().first : unit + 1) {
    EntryPlan& plan = plan_of(unit);
    const bool waits = value(plan.waits_first, unit) != 0;
    state.due[static_cast<std::size_t>(unit)] =
        later_by(0, seconds_of(waits ? plan.interval : plan.delay, unit, first_enemy(unit), !waits));
  }
  for (const double seconds : wave().ticks) state.due.push_back(later_by(0, seconds));
}

void Fight::wind(int unit, BoundTerm& interval) {
  state.due[static_cast<std::size_t>(unit)] =
      later_by(state.clock, seconds_of(interval, unit, first_enemy(unit), false));
}

void Fight::pass_time(double until) {
  progress.ticks += std::rint(later_by(until, -state.clock) * lineup.ticks_per_unit());
  state.clock = until;
}

void Fight::next_instant() {
  const double instant = std::ranges::min(state.due);
  if (instant > wave().limit && !nearly_equal(instant, wave().limit)) {
    pass_time(wave().limit);
    return end_unfinished();
  }
  if (std::isinf(instant)) return;  // Every clock has stopped, which is a stalemate.
  pass_time(instant);

  // A clock is stopped here, and wound again if its unit stands when its turn comes.
  initiatives_.clear();
  for (int unit = 0; unit < wave().end; ++unit) {
    double& due = state.due[static_cast<std::size_t>(unit)];
    if (std::isinf(due) || !nearly_equal(due, instant)) continue;
    due = HUGE_VAL;
    if (state.stands(unit) || lineup.raises_the_fallen) initiatives_.push_back({unit, 0});
  }
  order_units(initiatives_, lineup.turns.ties, lineup.attackers, chooser, state.queue);
  state.next_in_queue = 0;
  state.agenda.back() = {Task::Kind::next_turn};
}

bool Fight::is_ticking(std::size_t trigger) {
  double& due = state.due[lineup.entry_of.size() + trigger];
  if (!nearly_equal(due, state.clock)) return false;
  due = later_by(state.clock, wave().ticks[trigger]);
  return true;
}

}  // namespace battlecalc::combat
