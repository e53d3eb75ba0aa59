#include "framework/policy/combat/symmetry.hpp"

#include <algorithm>
#include <cmath>

namespace battlecalc::combat {
namespace {

bool is_of_state(std::uint64_t bits) { return (bits & detail::Reads::state_bits) != 0; }

/// Goes through everything that any unit may work out.
struct Survey {
  explicit Survey(const Lineup& lineup) : minds_itself(lineup.entries.size()) {}

  void add_entry(EntryPlan& plan) {
    own_ = {};
    for (BoundTerm* term :
         {&plan.attacks, &plan.follow_ups, &plan.initiative, &plan.interval, &plan.delay, &plan.waits_first})
      add_term(*term);
    for (const auto& action : plan.actions) {
      if (action) add_action(*action);
    }
    if (is_of_state(own_.self)) minds_itself[plan.owner.entry] = true;
    add_term(plan.never_falls);
    add_term(plan.max_health);
    // These see the first unit, whichever that is.
    for (BoundTerm& measure : plan.measures) add_leader_term(measure);
    add_leader_term(plan.until);
  }

  detail::Reads reads;
  bool reads_first_enemy = false;
  bool sets_status = false;
  std::vector<bool> minds_itself;  ///< By entry: whether its units act by their own state, or change it.
  PerSide<bool> is_picked_by_place{};
  PerSide<bool> is_picked_by_health{};

 private:
  void add_term(BoundTerm& term) {
    const detail::Reads its = term.reads();
    reads.add(its);
    own_.add(its);
    reads_first_enemy = reads_first_enemy || is_of_state(its.target);
  }

  void add_leader_term(BoundTerm& term) {
    const detail::Reads its = term.reads();
    reads.add(its);
    reads.leaders = reads.leaders || is_of_state(its.self | its.target);
  }

  void add_action(ActionPlan& plan) {
    for (BoundTerm* term :
         {&plan.when, &plan.strikes, &plan.per_round, &plan.cooldown, &plan.interval, &plan.count})
      add_term(*term);
    for (BoundTerm& roll : plan.once) add_term(roll);
    detail::Reads of_targets = plan.where.reads();
    of_targets.add(plan.rank.reads());
    bool touches_self = plan.aim != Aim::enemies || plan.rules.is_rationed();
    for (const std::size_t target : plan.owner.entries_of(plan.targets)) {
      const Blows& blows = plan.blows_on(target);
      of_targets.add(blows.reads());
      sets_status = sets_status || blows.may_set_status();
      touches_self = touches_self || blows.may_touch_self();
    }
    reads.add(of_targets);
    own_.add(of_targets);
    if (touches_self) minds_itself[plan.owner.entry] = true;
    if (plan.aim == Aim::self || plan.pick == Pick::random ||
        (plan.count.is_constant() && plan.count.constant() >= max_units))
      return;
    (plan.pick == Pick::first || plan.pick == Pick::last ? is_picked_by_place
                                                         : is_picked_by_health)[plan.targets] = true;
  }

  detail::Reads own_;
};

}  // namespace

Symmetry::Symmetry(Fight& fight) : swaps(fight.lineup.entries.size(), Swaps::none) {
  constexpr std::size_t most_entries = 40;
  const Lineup& lineup = fight.lineup;
  if (lineup.entries.size() > most_entries || (lineup.is_plain_duel && !lineup.duel.names_the_clock)) {
    if (lineup.duel.names_the_clock) clock.last_mark = HUGE_VAL;
    return;
  }

  Survey survey{lineup};
  for (int wave = 0; wave < std::ssize(lineup.waves); ++wave) {
    for (const auto& plan : fight.plans_of(wave).entries) survey.add_entry(*plan);
  }
  clock = survey.reads.clock_use;
  reads_leaders = survey.reads.leaders;
  reads_the_fallen = survey.reads.fallen;
  if (!fight.variant.short_cuts.swaps || lineup.raises_the_fallen || lineup.is_timed() || survey.reads.place)
    return;

  const bool any_order_will_do = !survey.reads.ahead && !survey.reads_first_enemy && !lineup.has_reactions &&
                                 lineup.triggers(Event::fall).empty();
  for (std::size_t index = 0; index < swaps.size(); ++index) {
    const detail::Entry& entry = lineup.entries[index];
    if (entry.count < 2 || (reads_leaders && entry.first_place == 1)) continue;
    // Of two with the same health the first is picked, so they must then be alike in all else.
    const bool is_picked_fairly = !survey.is_picked_by_place[entry.side] &&
                                  !(survey.is_picked_by_health[entry.side] && survey.sets_status);
    swaps[index] =
        any_order_will_do && is_picked_fairly && !survey.minds_itself[index] ? Swaps::all : Swaps::fallen;
  }
}

}  // namespace battlecalc::combat
