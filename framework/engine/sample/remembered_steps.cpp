#include "framework/engine/sample/remembered_steps.hpp"

#include "framework/engine/results/damage_bins.hpp"

namespace battlecalc {
namespace {

void add_step(Progress& progress, double ticks, PerSide<double> attacks, PerSide<double> damage) {
  ++progress.steps;
  progress.ticks += ticks;
  for (const Side side : both_sides) {
    progress.attacks[side] += attacks[side];
    progress.damage[side] += damage[side];
  }
}

}  // namespace

RememberedSteps::RememberedSteps(Walker& walker, Binned* binned)
    : walker_(walker), binned_(binned), start_(walker.start()), graph_(walker) {
  graph_.node_of(start_);
}

bool RememberedSteps::play(std::size_t steps) {
  while (!graph_.is_over(fight_.node) && fight_.progress.steps < steps) {
    if (graph_.is_expanded(fight_.node) || ask_the_rules()) follow_kept_steps(steps);
  }
  return graph_.is_over(fight_.node);
}

const Ending& RememberedSteps::finish(std::span<double> /*counters*/) {
  const auto known = endings_.find(fight_.node);
  return known != endings_.end() ? known->second
                                 : endings_[fight_.node] = walker_.judge(graph_.state(fight_.node));
}

void RememberedSteps::follow_kept_steps(std::size_t until) {
  Fight fight = fight_;
  do {
    const Move& move = graph_.move(fight.node);
    const std::span<const Move::Branch> branches = graph_.branches(move);
    std::size_t index = 0;
    if (branches.size() > 1) {
      // Counted and not searched for, since the processor cannot predict a fair draw.
      const double draw = fight.random.uniform();
      double below = 0;
      for (const Move::Branch& branch : branches.first(branches.size() - 1)) {
        index += static_cast<std::size_t>((below += branch.chance) <= draw);
      }
    }
    add_step(fight.progress, move.ticks, move.attacks, branches[index].damage);
    ++branch_counts_[move.first_branch + index];
    fight.node = graph_.successor(fight.node, index);
  } while (fight.progress.steps < until && graph_.is_expanded(fight.node));
  fight_ = fight;
}

/// True if the step was kept, to be followed next. Otherwise it has been taken.
bool RememberedSteps::ask_the_rules() {
  constexpr std::size_t most_bytes = 16 << 20;
  current_.assign(graph_.state(fight_.node).begin(), graph_.state(fight_.node).end());
  if (graph_.bytes() > most_bytes) {
    forget();
    fight_.node = graph_.node_of(current_);
  }
  const std::size_t steps = fight_.progress.steps;
  drew_ = false;
  walker_.step(current_, *this);
  return fight_.progress.steps == steps;
}

double RememberedSteps::draw(std::string_view /*why*/) {
  drew_ = true;
  return fight_.random.uniform();
}

void RememberedSteps::take(const Effort& effort, std::span<const double> chances, const Follower& follow) {
  constexpr std::size_t most_branches_kept = 16;
  if (!drew_ && chances.size() <= most_branches_kept) {
    graph_.record(fight_.node, current_, effort, chances, follow);
    branch_counts_.resize(graph_.branch_count());
    return;
  }
  next_ = current_;
  const PerSide<double> damage = follow(fight_.random.pick(chances), next_);
  add_step(fight_.progress, static_cast<double>(effort.ticks), effort.attacks, damage);
  fight_.node = graph_.node_of(next_);
  if (binned_ != nullptr) bin_damage(effort.attacks, damage, 1, *binned_);
}

void RememberedSteps::forget() {
  if (binned_ != nullptr) bin_damage(graph_, branch_counts_, *binned_);
  graph_ = StateGraph{walker_};
  graph_.node_of(start_);
  branch_counts_.clear();
  endings_.clear();
}

}  // namespace battlecalc
