#include <algorithm>
#include <tuple>
#include <utility>

#include "framework/battle/steps/stock.hpp"
#include "framework/battle/walk/battle_walker.hpp"

namespace battlecalc::battle {

bool has_known_steps(const Program& program) {
  const auto is_blind = [](const Instruction& in) { return in.is_blind; };
  return program.purpose.short_cuts.known_steps && program.is_bare() && !program.layout.has_shared_records &&
         std::ranges::all_of(program.instructions, is_blind) && !Symmetry{program}.reads.clock;
}

void BattleWalker::remember_step(double control, const Step::Effort& effort) {
  constexpr double most_controls = 100'000;
  if (control > most_controls || (!machine_.last_blow && machine_.chooser.has_drawn)) return;
  KnownStep known{effort, machine_.last_blow, {}, {}};
  const std::size_t width = program_->layout.width;
  for (std::size_t path = 0; path < chances_.size(); ++path) {
    const double* key = &successors_[path * (1 + 2 * width)];
    if (key[1] > 0 && key[1 + width] > 0) known.controls.push_back(key[0]);
  }
  if (known.controls.empty()) return;
  if (!known.blow) known.chances = chances_;
  if (!control_when_over_) {
    Key over;
    machine_.next = machine_.end_wave();
    keys().save(over);
    control_when_over_ = over.front();
  }
  known_steps_.resize(std::max(known_steps_.size(), static_cast<std::size_t>(control) + 1));
  known_steps_[static_cast<std::size_t>(control)] = std::move(known);
}

void BattleWalker::take_known_step(const KnownStep& known, StateView state, Step& step) {
  ++known_steps_taken_;
  if (!known.blow) {
    return step.branch(known.effort, known.chances, [&](std::size_t path, Key& next) {
      next[0] = known.controls[path];
      return PerSide<double>{};
    });
  }
  if (!both_stand_ || is_playing_) load(state);
  both_stand_ = true;
  const Machine::LastBlow& blow = *known.blow;
  std::ranges::copy(state.subspan(1), machine_.state.records);
  machine_.chooser.go_through_paths(&step);
  Frame frame = Frame::of(machine_.state, blow.self, blow.target);
  frame.locals = blow.locals.data();
  const BlowTable& table =
      machine_.blows_of(blow.site, blow.self, blow.target).table(frame, machine_.chooser);
  const double share = table.widths.empty() ? 0 : machine_.chooser.draw(range_in_a_chain);
  step.charge(30 * static_cast<double>(table.chances.size()));

  const std::size_t defender = 1 + program_->layout.width;
  const auto set_control = [&](double* next) {
    next[0] = next[1] > 0 && next[defender] > 0 ? known.controls.front() : *control_when_over_;
  };
  if (table.widths.empty() && table.only_harms && machine_.can_fall(0) && machine_.can_fall(1)) {
    if (const std::size_t ways = table.results.size();
        damages_.size() != ways || successors_.size() != ways * state.size()) {
      damages_.resize(ways);
      successors_.resize(ways * state.size());
    }
    double* next = successors_.data();
    PerSide<double>* damage = damages_.data();
    for (const BlowResult& result : table.results) {
      const double to_self = 0 - result.aftermath->self_health;
      const double to_target = result.blow.damage - result.aftermath->target_health;
      *damage = blow.self == 0 ? PerSide<double>{to_self, to_target} : PerSide<double>{to_target, to_self};
      if (defender > 2) copy_all(state, next);
      next[1] = machine_.health_after(0, -damage->attacker);
      next[defender] = machine_.health_after(1, -damage++->defender);
      set_control(std::exchange(next, next + state.size()));
    }
    return step.branch(known.effort, {table.chances, damages_, successors_});
  }
  step.branch(known.effort, table.chances, [&](std::size_t way, Key& next) {
    BlowResult within = table.results[way];
    if (!table.widths.empty()) within.blow.damage += share * table.widths[way];
    const PerSide<double> damage = land_on(next, blow, within);
    set_control(next.data());
    return damage;
  });
}

PerSide<double> BattleWalker::land_on(Key& key, const Machine::LastBlow& blow, const BlowResult& result) {
  State& state = machine_.state;
  machine_.progress.damage = {};
  std::tie(machine_.self, machine_.target) = std::pair{blow.self, blow.target};
  steps::land_blow(machine_, program_->blows[static_cast<std::size_t>(blow.site)], result);
  const bool has_anyone_fallen = state.health(0) <= 0 || state.health(1) <= 0;
  std::swap_ranges(key.begin() + 1, key.end(), state.records);
  if (has_anyone_fallen) state.reindex();
  return machine_.progress.damage;
}

}  // namespace battlecalc::battle
