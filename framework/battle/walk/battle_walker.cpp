#include "framework/battle/walk/battle_walker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "framework/document/errors.hpp"

namespace battlecalc::battle {

BattleWalker::BattleWalker(std::shared_ptr<const Program> program, std::optional<Side> cannot_fall)
    : program_(std::move(program)),
      machine_(*program_, cannot_fall),
      knows_steps_(has_known_steps(*program_)) {}

BattleWalker::Key BattleWalker::start() {
  park();
  machine_.begin();
  both_stand_ = false;
  return key_of_machine();
}

BattleWalker::Key BattleWalker::key_of_machine() {
  Key key;
  keys().save(key);
  return key;
}

std::size_t BattleWalker::bytes() const {
  return (keys_ ? keys_->bytes() : 0) + machine_.volleys.bytes() + machine_.state.catalog.bytes();
}

void BattleWalker::load(StateView state) {
  // Between the halves of a volley, it is as if the defenders had scored their fewest hits.
  if (state[0] < 0)
    return load(
        Key{state[1], replies_[static_cast<std::size_t>(-1 - state[0])].targets_after.front(), state[2]});
  park();
  keys().load(state);
  both_stand_ = false;
}

void BattleWalker::finish_round() {
  constexpr int most_steps = 1000;
  if (machine_.is_over() || !program_->has_actions || machine_.next == machine_.instruction(0)) return;
  Random any{0, 0};
  machine_.chooser.roll_with(any);
  for (int steps = 0; steps < most_steps && !machine_.is_over() &&
                      machine_.next != machine_.instruction(program_->round_start);
       ++steps)
    machine_.step();
  machine_.chooser.go_through_paths(nullptr);
}

Ending BattleWalker::judge(StateView state) {
  load(state);
  finish_round();
  return ending();
}

void BattleWalker::count_ending(StateView state, double weight, std::span<double> counters) {
  load(state);
  finish_round();
  ending(weight, counters);
}

void BattleWalker::step(StateView state, Step& step) {
  if (state[0] < 0) return end_volley(state, step);
  const auto control = static_cast<std::size_t>(state[0]);
  if (control < known_steps_.size() && known_steps_[control])
    return take_known_step(*known_steps_[control], state, step);

  load(state);
  go_through_paths(step);
  if (machine_.volleys.waiting) return begin_volley(step);
  const Step::Effort effort{static_cast<std::int64_t>(machine_.progress.ticks), machine_.progress.attacks};
  if (knows_steps_) remember_step(state[0], effort);
  const bool is_a_choice = program_->has_choices && std::ranges::any_of(choices_, [](const auto& path) {
                             return path.attacker.count > 1 || path.defender.count > 1;
                           });
  if (is_a_choice && std::ranges::min(chances_) < 1)
    throw Refusal("a number of targets is rolled as they are chosen, so best play has no exact answer");
  for (std::size_t counter = 1; counter < counts_.size(); ++counter) {
    if (counts_[counter] != 0)
      step.count(counter, counts_[counter] / (is_a_choice ? static_cast<double>(chances_.size()) : 1));
  }
  if (!is_a_choice) return step.branch(effort, {chances_, damages_, successors_});

  // The attackers decide first, so each of their ways has all the defenders' after it.
  Step::Choice choice;
  choice.ways.defender =
      choices_.front().attacker.count > 1 ? choices_.front().defender.count : chances_.size();
  choice.ways.attacker = chances_.size() / choice.ways.defender;
  const auto is_habit = [](const PerSide<Chooser::Chosen>& path) {
    return path.attacker.is_habit && path.defender.is_habit;
  };
  choice.habit = static_cast<std::size_t>(std::ranges::find_if(choices_, is_habit) - choices_.begin());
  step.choose(effort, choice, [&](std::size_t path, Key& next) {
    std::copy_n(&successors_[path * next.size()], next.size(), next.begin());
    return damages_[path];
  });
}

void BattleWalker::go_through_paths(Step& step) {
  const std::span<const double> block = machine_.save();
  const double work_per_path = 200 + 2 * static_cast<double>(block.size());
  chances_.clear();
  damages_.clear();
  successors_.clear();
  choices_.clear();
  counts_.assign(program_->is_bare() ? 0 : machine_.counters.size(), 0);
  before_.assign(block.begin(), block.end());
  machine_.chooser.go_through_paths(&step);
  machine_.last_blow.reset();
  machine_.volleys.waiting = false;
  step.charge(work_per_path);
  while (true) {
    machine_.progress = {};
    std::ranges::fill(machine_.counters, 0);
    const double instructions = machine_.step();
    if (machine_.volleys.waiting) return;
    const double chance = chances_.emplace_back(machine_.chooser.chance());
    damages_.push_back(machine_.progress.damage);
    choices_.push_back(machine_.chooser.chosen);
    for (std::size_t counter = 0; counter < counts_.size(); ++counter)
      counts_[counter] += chance * machine_.counters[counter];
    keys().save(successors_);
    step.charge(work_per_path + 15 * instructions);
    if (!machine_.chooser.next_path()) return;
    if (chances_.size() == Distribution::max_pieces)
      throw Refusal(fmt::format("one step of the fight can go more ways than the limit of {}",
                                Distribution::max_pieces));
    machine_.load(before_);
  }
}

const Ending& BattleWalker::ending(double weight, std::span<double> totals) {
  const State& state = machine_.state;
  const Program& program = *program_;
  ending_.health_left = ending_.losses = {};
  ending_.measures.clear();
  for (const Operand& measure : program.measures)
    ending_.measures.push_back(machine_.terms.mean(measure, machine_.frame(0, nobody)));
  const bool counts_health = program.rules->health_counts_units;
  const std::size_t width = state.width;
  const Kit* next_kit = program.kits.data();
  const double* health = state.records;
  for (const Entry& entry : state.cast.entries) {
    const Kit& kit = *next_kit++;
    if (entry.count == 0) continue;
    double health_left = 0;
    int survivors = 0;
    for (int left = entry.count; left > 0; --left, health += width) {
      health_left += *health;
      survivors += static_cast<int>(*health > 0);
    }
    if (!entry.is_bystander) {
      ending_.health_left[entry.side] += health_left;
      ending_.losses[entry.side] += counts_health ? health_lost(entry) : entry.count - survivors;
    }
    if (!totals.empty()) {
      totals[kit.first_counter + Counter::survivors] += weight * survivors;
      totals[kit.first_counter + Counter::health_left] += weight * health_left;
    }
    for (const auto& [counter, total, measure] : kit.measures) {
      for (int unit = entry.first; unit < entry.first + entry.count; ++unit) {
        const double value = machine_.terms.mean(measure, machine_.frame(unit, nobody));
        ending_.measures[total] += value;
        if (!totals.empty()) totals[counter] += weight * value;
      }
    }
  }
  for (int unit = state.cast.listed(); unit < state.units(); ++unit)
    ending_.health_left[state.side_of(unit)] += state.health(unit);

  const double verdict = state.words[State::verdict];
  ending_.outcome = verdict != 0
                        ? static_cast<Outcome>(verdict - 1)
                        : outcome_when({ending_.health_left.attacker > 0, ending_.health_left.defender > 0});
  if (state.cast.waves() > 1) ending_.waves_cleared = state.wave + (state.stands(Side::defender) ? 0 : 1);
  return ending_;
}

double BattleWalker::health_lost(const Entry& entry) const {
  const State& state = machine_.state;
  double lost = 0;
  for (int unit = entry.first; unit < entry.first + entry.count; ++unit)
    lost +=
        std::max(0.0, program_->start.begin()[state.record(unit) - state.words.data()] - state.health(unit));
  return lost;
}

}  // namespace battlecalc::battle
