#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "framework/model/player.hpp"
#include "framework/policy/combat/fight_state.hpp"
#include "framework/policy/combat/plans.hpp"

namespace battlecalc::combat {

class Narrator;
class Volleys;
struct Volley;

/// Paths that only save time. Tests turn them off, to hold each to the general one.
struct ShortCuts {
  bool volleys = true;
  bool swaps = true;        ///< States that differ only in which of an entry's units is which are one.
  bool known_turns = true;  ///< A plain duel's order of turns is worked out once, and not in each state.
};

/// One of the fights that a lineup can have.
struct Variant {
  std::optional<Side> cannot_fall{};
  ShortCuts short_cuts{};
};

/// The rules of a battle, as a machine that moves a FightState on. It leaves all chance to its Chooser, so
/// the exact solver and the simulator run the same code.
class Fight {
 public:
  /// Whose blow it was, and where it came from.
  struct LastBlow {
    int unit;
    int target;
    int number;
    Blows* blows;
  };

  Fight(const Lineup& lineup, const Variant& variant);
  Fight(const Fight&) = delete;
  Fight& operator=(const Fight&) = delete;
  ~Fight();

  void begin();
  /// Goes on as far as the next blow but one. Time passes and attacks are counted only before its first
  /// choice.
  void step() { play(progress.steps + 1); }
  /// Goes on until it has taken this many steps, or is over.
  void play(std::size_t steps);
  /// Call it after changing `state.wave`.
  void use_plans();
  const Ending& judge();
  void count_units(double weight, std::span<double> totals) const;

  /// Only the health and statuses change, with no regard to who falls.
  void land_alone(int unit, int target, const detail::BlowResult& result);
  bool can_fall(int unit) const { return plan_of(unit).never_falls.is(0); }
  [[gnu::always_inline]] double changed_health(int unit, double change) {
    const double after = state.health(unit) + change;
    return change <= 0 && is_whole_number(after) ? std::max(0.0, after) : healed_or_tidied(unit, change);
  }
  detail::Frame frame(int unit, int target) {
    return {&state, chooser.random(), unit, target, state.health(target), strike_number_, once_};
  }
  /// Whom each hit of a volley strikes in turn.
  const std::vector<int>& order_of_losses(const Volley& hits);
  const WavePlans& plans_of(int wave);

  const Lineup& lineup;
  const Variant variant;
  FightState state;
  Chooser chooser;
  Progress progress;
  std::vector<double> counters;
  Narrator* narrator = nullptr;
  Player::BlowListener listener;
  std::optional<LastBlow> last_blow;
  /// When the paths of a volley are wanted, the step stops here, before it lands.
  std::optional<PerSide<const Volley*>> volley;

 private:
  friend class Volleys;

  struct Candidate {
    int unit;
    double health;
    double rank;
  };

  EntryPlan& plan_of(int unit) const { return *plans_->by_unit[static_cast<std::size_t>(unit)]; }
  ActionPlan* plan_of(int unit, int action) const {
    return plan_of(unit).actions[static_cast<std::size_t>(action)].get();
  }
  const Lineup::Wave& wave() const { return lineup.waves[static_cast<std::size_t>(state.wave)]; }
  PerSide<double>& changes_to(int unit) { return state.changes[static_cast<std::size_t>(unit)]; }
  int first_enemy(int unit) const {
    const Side side = opponent(lineup.side_of(unit));
    if (!state.standing[side].empty()) return state.standing[side].front();
    return side == Side::attacker ? 0 : wave().first;
  }

  // The loop, waves and terms: fight.cpp
  bool may_end_step(const Task& task);
  /// Asked where a step may end. If it has struck or chosen, this begins the next step, unless it was the
  /// last. A task that knows what comes next asks this and does it, which is quicker than going by the
  /// agenda.
  [[gnu::always_inline]] bool goes_on() {
    if (!has_struck_ && !chooser.has_chosen()) return true;
    // The two blows of a plain duel's moment are one step, since a state for each first blow would save
    // nothing.
    if (state.is_at_once && lineup.is_plain_duel && !lineup.actions.back().action.strikes) return true;
    if (progress.steps >= last_step_) return false;
    ++progress.steps;
    has_struck_ = false;
    return true;
  }
  void run(Task& task);
  void begin_wave();
  void end_if_a_side_is_down();
  void end_unfinished();
  double value(BoundTerm& term, int unit) {
    return term.is_constant() ? term.constant() : value(term, unit, first_enemy(unit));
  }
  double value(BoundTerm& term, int unit, int target) {
    return term.is_constant() ? term.constant() : value_at(term, unit, target, state.health(target));
  }
  [[gnu::always_inline]] double value_at(BoundTerm& term, int unit, int target, double target_health) {
    BoundTerm::Version& version = term.against(lineup.entry_of[static_cast<std::size_t>(target)]);
    if (!version.by_health) return work_out(term, version, unit, target, target_health);
    BoundTerm::ByHealth::Known& known = version.by_health->place_of(target_health);
    if (known.health != target_health)
      known = {target_health, work_out(term, version, unit, target, target_health)};
    return known.value;
  }
  double work_out(BoundTerm& term, BoundTerm::Version& version, int unit, int target, double target_health);
  Distribution chances_of(BoundTerm& term, int unit, int target, double target_health);
  int count_of(BoundTerm& term, int unit, int target, double most);
  double seconds_of(BoundTerm& term, int unit, int target, bool may_be_zero);
  [[noreturn]] void refuse(const BoundTerm& term, int unit, int target, const std::string& cause);

  // Rounds: fight_rounds.cpp
  void begin_round();
  void renew_rounds_uses();
  void plan_round();
  void group_everyone();
  void queue_the_standing(const std::vector<Seat>& order);
  const std::vector<Seat>& order_of_round();
  void draw_order(std::vector<Seat>& order, bool has_the_fallen);
  void draw_initiative();
  void queue_asked_order();
  const Rounds& asked_rounds(int attacker, int defender);
  void next_turn();
  void next_turn_of_a_group();
  void begin_turn();
  void end_round();
  bool retreats();

  // Clocks: fight_clock.cpp
  void start_clocks();
  void next_instant();
  void pass_time(double until);
  void wind(int unit, BoundTerm& interval);
  bool is_ticking(std::size_t trigger);

  // Actions and triggers: fight_actions.cpp
  void add_triggers(Event event);
  void run_triggers(Task& task);
  void act(int action);
  void act_at_once(Task& task);
  bool start(int unit, int action, int other = nobody);
  bool has_reaction_left(int unit);
  bool can_take(ActionPlan& plan, int unit, int other);
  void take(ActionPlan& plan, int action, int unit, int other);
  void next_fall();
  void run_fall(Task& task);
  void next_reaction();
  void react(Task& task);

  // Targets: fight_targets.cpp
  bool has_target(ActionPlan& plan, int unit, int other);
  /// The first target, or nobody. Any others go in `state.aimed`.
  [[gnu::always_inline]] int aim(ActionPlan& plan, int unit, int other) {
    const int target = plan.takes_any_one ? pick_any_one(plan, lineup.side_of(unit)) : nobody;
    return target != nobody ? target : search_for_targets(plan, unit, other);
  }
  int search_for_targets(ActionPlan& plan, int unit, int other);
  int pick_any_one(const ActionPlan& plan, Side striker);
  void find_candidates(ActionPlan& plan, int unit);
  std::size_t pick_candidate(const ActionPlan& plan);
  const std::vector<int>& pool_of(const ActionPlan& plan);
  double health_left_by(Side striker, int unit);

  // Blows: fight_blows.cpp
  void strike();
  void strike_once(Task& task, ActionPlan& plan);
  void next_blow();
  const detail::BlowResult& draw_blow(const Task& strike, ActionPlan& plan, int target);
  void deal_blow(int unit, const ActionPlan& plan, int target, const detail::BlowResult& result);
  void count_attack(int unit, const ActionPlan& plan, int target, bool landed, double dealt);
  void end_strike(const Task& task);
  /// What is left of the changes to the striker's health and the target's, under their ceilings.
  std::pair<double, double> add_blow(int unit, int target, const detail::BlowResult& result);
  double add_change(int unit, Side striker, double change);
  void note_change(int unit, Side striker, double change) {
    PerSide<double>& changes = changes_to(unit);
    if (changes == PerSide<double>{}) state.changed.push_back(unit);
    changes[striker] += change;
  }
  double healed_or_tidied(int unit, double change);
  /// True if the unit falls or rises.
  bool set_health(int unit, double health);
  void land_changes();
  void land();
  void follow_landing(bool has_anyone_crossed);
  void note_fall_or_rise(int unit);

  std::vector<std::unique_ptr<WavePlans>> plans_by_wave_;
  const WavePlans* plans_ = nullptr;
  std::unique_ptr<Volleys> volleys_;
  bool has_turn_triggers_;
  bool has_struck_ = false;
  std::size_t last_step_ = 0;
  int strike_number_ = 1;
  std::span<const double> once_;
  std::vector<std::vector<Seat>> fixed_orders_;  ///< By wave, where every round has the same.
  std::map<std::vector<int>, Rankings> rankings_;
  std::map<std::pair<std::size_t, std::size_t>, Rounds> fixed_rounds_;
  Ending ending_;

  // Scratch, kept so that a step allocates nothing.
  Rounds asked_;
  std::vector<Initiative> initiatives_;
  std::vector<Seat> order_;
  std::vector<int> turns_;
  std::vector<int> pool_;
  std::vector<Candidate> candidates_;
  std::vector<std::pair<int, double>> landing_;
  std::vector<int> crossed_;  ///< Who has just fallen or risen.
};

}  // namespace battlecalc::combat
