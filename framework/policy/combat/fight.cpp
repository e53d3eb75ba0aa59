#include "framework/policy/combat/fight.hpp"

#include <algorithm>
#include <cmath>

#include "framework/chance/rounding.hpp"
#include "framework/policy/combat/narrator.hpp"
#include "framework/policy/combat/volleys.hpp"

namespace battlecalc::combat {

Fight::Fight(const Lineup& its_lineup, const Variant& its_variant)
    : lineup(its_lineup),
      variant(its_variant),
      counters(lineup.counters),
      plans_by_wave_(lineup.waves.size()),
      has_turn_triggers_(!lineup.triggers(Event::turn_start).empty() ||
                         !lineup.triggers(Event::turn_end).empty()),
      fixed_orders_(lineup.waves.size()),
      turns_(lineup.entry_of.size()) {
  state.changes.resize(lineup.entry_of.size());
  if (lineup.is_timed()) state.due.resize(lineup.entry_of.size() + lineup.triggers(Event::tick).size());
  if (variant.short_cuts.volleys && !lineup.scenario.is_duel()) volleys_ = std::make_unique<Volleys>(*this);
  begin();
}

Fight::~Fight() = default;

const WavePlans& Fight::plans_of(int wave) {
  std::unique_ptr<WavePlans>& plans = plans_by_wave_[static_cast<std::size_t>(wave)];
  if (!plans) plans = std::make_unique<WavePlans>(lineup, wave, variant.cannot_fall);
  return *plans;
}

const std::vector<int>& Fight::order_of_losses(const Volley& hits) { return volleys_->order_of_losses(hits); }

void Fight::use_plans() { plans_ = &plans_of(state.wave); }

void Fight::begin() {
  static_cast<detail::Board&>(state) = lineup.start;
  state.wave = 0;
  state.agenda.assign(1, {Task::Kind::begin_wave});
  for (const int unit : state.changed) changes_to(unit) = {};
  state.changed.clear();
  state.writes.clear();
  state.aimed.clear();
  state.once.clear();
  state.fallen.clear();
  state.attacked.clear();
  state.is_at_once = state.is_in_falls = false;
  state.next_in_queue = state.queue.size();
  progress = {};
  std::ranges::fill(counters, 0);
  use_plans();
}

void Fight::play(std::size_t steps) {
  last_step_ = steps;
  while (!state.is_over() && progress.steps < steps) {
    has_struck_ = false;
    ++progress.steps;
    do {
      run(state.agenda.back());
    } while (!state.is_over() && state.agenda.back().kind > Task::Kind::next_instant && !volley &&
             (!may_end_step(state.agenda.back()) || goes_on()));
  }
}

[[gnu::always_inline]] inline bool Fight::may_end_step(const Task& task) {
  using enum Task::Kind;
  switch (task.kind) {
    case next_turn:
      return state.has_turns_left();
    case at_once:
      return task.number < std::ssize(state.group);
    case plan_round:
    case strikes:
    case blows:
      return true;
    default:
      return false;
  }
}

[[gnu::always_inline]] inline void Fight::run(Task& task) {
  using enum Task::Kind;
  switch (task.kind) {
    case begin_wave:
      return this->begin_wave();
    case begin_round:
      return this->begin_round();
    case next_instant:
      return this->next_instant();
    case next_turn:
      return this->next_turn();
    case plan_round:
      return this->plan_round();
    case end_round:
    case end_instant:
      return this->end_round();
    case triggers:
      return run_triggers(task);
    case act:
      state.agenda.pop_back();
      return this->act(own_choice);
    case at_once:
      return act_at_once(task);
    case strikes:
      return strike();
    case blows:
      return next_blow();
    case falls:
      return next_fall();
    case fall:
      return run_fall(task);
    case reactions:
      return next_reaction();
    case react:
      return this->react(task);
  }
}

void Fight::begin_wave() {
  if (state.agenda.back().number > 0) {
    ++state.wave;
    use_plans();
    count_standing(lineup, state.wave, state);
    for (const ActionRules& rules : lineup.actions) {
      if (rules.ready_word == 0) continue;
      for (int unit = 0; unit < lineup.attackers; ++unit) state.word(unit, rules.ready_word) = 0;
    }
    if (narrator != nullptr) narrator->wave_begins();
  }
  state.clock = 0;
  state.weakest = {nobody, nobody};
  state.queue.clear();
  state.next_in_queue = 0;
  state.held_draw = nobody;
  if (lineup.is_timed()) {
    start_clocks();
  } else if (!lineup.turns.reroll) {
    draw_order(state.held_order, true);
  }
  state.agenda.back() = {lineup.is_timed() ? Task::Kind::next_instant : Task::Kind::begin_round};
  add_triggers(Event::fight_start);
}

void Fight::end_if_a_side_is_down() {
  if (!state.standing.attacker.empty() && !state.standing.defender.empty()) return;
  const bool goes_on = !state.standing.attacker.empty() && state.wave + 1 < std::ssize(lineup.waves);
  if (goes_on && state.agenda.front().kind == Task::Kind::begin_wave) return;  // They are resting already.
  end_unfinished();
  if (!goes_on) return;
  state.agenda.push_back({.kind = Task::Kind::begin_wave, .number = 1});
  add_triggers(Event::rest);
}

void Fight::end_unfinished() {
  state.agenda.clear();
  state.queue.clear();
  state.next_in_queue = 0;
  state.once.clear();
  state.attacked.clear();
}

Distribution Fight::chances_of(BoundTerm& term, int unit, int target, double target_health) {
  if (term.is_constant()) return Distribution{term.constant()};
  detail::Scene scene = lineup.scene(state, state.wave);
  scene.strike = strike_number_;
  scene.once = once_;
  Probe probe{scene, &chooser};
  Context context = probe.context(unit, target);
  context.target = context.target.with_health(target_health);
  Distribution values = distribution_of(*term.source(), context);
  chooser.charge(500 + 100 * static_cast<double>(values.pieces().size()));
  BoundTerm::Version& version = term.against(lineup.entry_of[static_cast<std::size_t>(target)]);
  if (version.code && version.reads.is_fixed() && !probe.drew()) version.distribution = values;
  return values;
}

double Fight::work_out(BoundTerm& term, BoundTerm::Version& version, int unit, int target,
                       double target_health) {
  constexpr std::string_view why = "an action or the schedule rolls a real range";
  if (version.constant) return *version.constant;
  if (version.code && (!version.rolls || chooser.random() != nullptr)) {
    const double value =
        version.code->run({&state, chooser.random(), unit, target, target_health, strike_number_, once_});
    if (!std::isnan(value)) [[likely]]
      return value;
  } else if (version.distribution) {
    return chooser.pick(*version.distribution, why);
  }
  return chooser.pick(chances_of(term, unit, target, target_health), why);
}

int Fight::count_of(BoundTerm& term, int unit, int target, double most) {
  const double count = value(term, unit, target);
  if (count < 0 || count > most || !is_whole_number(count)) [[unlikely]]
    refuse(term, unit, target, fault_of_count(count, most));
  return static_cast<int>(count);
}

double Fight::seconds_of(BoundTerm& term, int unit, int target, bool may_be_zero) {
  const double seconds = value(term, unit, target);
  if (seconds > 1e-3 && seconds < Time::max_seconds) return seconds;
  if (const std::string fault = fault_of_time(seconds, may_be_zero); !fault.empty())
    refuse(term, unit, target, fault);
  return seconds;
}

void Fight::refuse(const BoundTerm& term, int unit, int target, const std::string& cause) {
  detail::Scene scene = lineup.scene(state, state.wave);
  scene.once = once_;
  reject(*term.source(), scene.context(unit, target), cause);
}

const Ending& Fight::judge() {
  for (const Side side : both_sides) {
    const int end = side == Side::attacker ? lineup.attackers : static_cast<int>(lineup.entry_of.size());
    double health_left = 0;
    double health_lost = 0;
    int fallen = 0;
    for (int unit = side == Side::attacker ? 0 : lineup.attackers; unit < end; ++unit) {
      const double health = state.health(unit);
      health_left += health;
      fallen += static_cast<int>(health <= 0);
      if (lineup.duel.health_counts_units) health_lost += std::max(0.0, lineup.start.health(unit) - health);
    }
    ending_.health_left[side] = health_left;
    ending_.losses[side] = lineup.duel.health_counts_units ? health_lost : fallen;
  }
  ending_.outcome = outcome_when({ending_.health_left.attacker > 0, ending_.health_left.defender > 0});
  if (lineup.waves.size() > 1) ending_.waves_cleared = state.wave + (state.standing.defender.empty() ? 1 : 0);

  ending_.measures.clear();
  const int target = first_enemy(0);
  for (BoundTerm& measure : plan_of(0).measures) {
    double value = measure.constant();
    if (!measure.is_constant()) {
      const BoundTerm::Version& version = measure.against(lineup.entry_of[static_cast<std::size_t>(target)]);
      value = version.code && !version.rolls
                  ? version.code->run(frame(0, target))
                  : measure_of(*measure.source(), lineup.scene(state, state.wave).context(0, target));
    }
    ending_.measures.push_back(value);
  }
  return ending_;
}

void Fight::count_units(double weight, std::span<double> totals) const {
  for (std::size_t index = 0; index < lineup.entries.size(); ++index) {
    const detail::Entry& entry = lineup.entries[index];
    int survivors = 0;
    double health = 0;
    for (int unit = entry.first; unit < entry.first + entry.count; ++unit) {
      survivors += static_cast<int>(state.stands(unit));
      health += state.health(unit);
    }
    const std::size_t first = lineup.repertoires[index].first_counter;
    totals[first + detail::BattleNotes::survivors] += weight * survivors;
    totals[first + detail::BattleNotes::health_left] += weight * health;
  }
}

}  // namespace battlecalc::combat
