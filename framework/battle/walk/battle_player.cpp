#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/battle/walk/battle_walker.hpp"
#include "framework/document/text.hpp"

namespace battlecalc::battle {

void BattleWalker::park() {
  if (!std::exchange(is_playing_, false)) return;
  const std::span<const double> block = machine_.save();
  parked_ = {{block.begin(), block.end()}, machine_.progress, machine_.counters};
  machine_.listener = nullptr;
}

void BattleWalker::resume() {
  if (std::exchange(is_playing_, true)) return;
  both_stand_ = false;
  machine_.listener = listener_;
  machine_.chooser.roll_with(random_);
  machine_.volleys.waiting = false;
  if (!parked_) return;
  const double spins = machine_.spins;
  machine_.load(parked_->block);
  std::tie(machine_.progress, machine_.counters, machine_.spins) =
      std::tuple{parked_->progress, parked_->counters, spins};
  parked_.reset();
}

void BattleWalker::begin(Random random) {
  random_ = random;
  parked_.reset();
  resume();
  machine_.begin();
}

bool BattleWalker::play(std::size_t steps) {
  resume();
  if (steps == machine_.progress.steps + 1) {
    machine_.step();
  } else if (steps > machine_.progress.steps) {
    machine_.play(steps);
  }
  return machine_.is_over();
}

BattleWalker::Key BattleWalker::state() {
  resume();
  park();
  return key_of_machine();
}

const Ending& BattleWalker::finish(std::span<double> counters) {
  resume();
  for (std::size_t counter = 0; counter < counters.size(); ++counter)
    counters[counter] += machine_.counters[counter];
  if (!machine_.is_over()) {
    park();
    finish_round();
  }
  return ending(1, counters);
}

std::string BattleWalker::busiest() const {
  const std::vector<double>& counters = parked_ ? parked_->counters : machine_.counters;
  const std::vector<ActionRules>& actions = program_->rules->actions;
  std::vector<double> taken(actions.size());
  for (std::size_t index = 1; index < counters.size(); ++index) {
    const Counter& counter = program_->counters[index];
    const std::size_t action = counter.order / formula::Catalog::longest_list;
    if (counter.kind == Counter::action && action < taken.size()) taken[action] += counters[index];
  }
  const auto most = std::ranges::max_element(taken);
  if (most == taken.end() || *most == 0) return {};
  const ActionRules& busiest = actions[static_cast<std::size_t>(most - taken.begin())];
  return fmt::format("the {} {} was taken {:.0f} times", busiest.event.empty() ? "action" : "trigger",
                     in_quotes(busiest.name), *most);
}

}  // namespace battlecalc::battle
