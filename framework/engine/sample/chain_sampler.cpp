#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "framework/document/errors.hpp"
#include "framework/engine/budget.hpp"
#include "framework/engine/damage_spread.hpp"
#include "framework/engine/limits.hpp"
#include "framework/engine/sample/sampler.hpp"
#include "framework/engine/sample/stalemate.hpp"

namespace battlecalc {
namespace {

/// What the pilot, a fight that is played before the trials, may use. It shows whether they all could be.
struct Allowance {
  double work = HUGE_VAL;
  double steps = HUGE_VAL;
};

/// Plays one fight at a time. Steps with few branches are kept in a graph, so that the rules are asked
/// once a state; a fight draws the same numbers, and goes the same way, whether or not they were kept.
class ChainSampler final : public Sampler, private Step {
 public:
  ChainSampler(const Chain& chain, const Settings& settings, Allowance allowance = {})
      : settings_(settings),
        allowance_(allowance),
        ticks_per_unit_(static_cast<double>(chain.ticks_per_unit)),
        walker_(chain.walker()),
        start_(walker_->start()),
        graph_(*walker_) {
    graph_.node_of(start_);
  }

  Tally sample(Random random, std::int64_t fights) override {
    Tally tally;
    for (std::int64_t count = 0; count < fights; ++count) {
      stop_if_asked(settings_);
      const Fight start{.random = {random.bits(), 0}};
      while (!play(start)) wary_ = true;
      longest_ = std::max(longest_, std::min(fight_.steps, limits::sampled_steps / 8));
      add_fight(tally);
    }
    return tally;
  }

  Spreads take_spreads() override {
    forget_graph();
    return std::move(spreads_);
  }

 private:
  struct Fight {
    Random random{0, 0};
    NodeId node = 0;
    std::size_t steps = 0;
    double ticks = 0;
    PerSide<double> attacks{};
    PerSide<double> damage{};

    void add(double step_ticks, PerSide<double> step_attacks, PerSide<double> step_damage) {
      ticks += step_ticks;
      for (const Side side : both_sides) {
        attacks[side] += step_attacks[side];
        damage[side] += step_damage[side];
      }
    }
  };

  /// Looking for a stalemate at every state is slow, so it starts only once a fight is caught in one.
  /// That fight returns false, to be played again and stopped where the stalemate begins.
  bool play(const Fight& start) {
    constexpr std::size_t stretch = 1024;
    fight_ = start;
    while (!graph_.is_over(fight_.node)) {
      if (wary_ && is_stuck()) break;
      if (fight_.steps > 0 && fight_.steps % stretch == 0) {
        check_length();
        if (!wary_ && is_time_to_look() && is_stuck()) return false;
      }
      if (!graph_.is_expanded(fight_.node) && !ask_the_rules()) continue;
      follow_kept_steps(wary_ ? fight_.steps + 1 : (fight_.steps / stretch + 1) * stretch);
    }
    return true;
  }

  void check_length() const {
    stop_if_asked(settings_);
    if (fight_.steps >= limits::sampled_steps) {
      throw Refusal(
          fmt::format("the fight is too long to simulate: the limit is {} steps", limits::sampled_steps));
    }
    if (static_cast<double>(fight_.steps) > allowance_.steps) {
      throw Refusal(
          fmt::format("the fight is too long to simulate {} times: one took over {} steps, and the limit is "
                      "{:.0g} in all",
                      settings_.trials, fight_.steps, limits::steps_of_long_fights));
    }
  }

  /// At lengths that double and that no finished fight has come near, so that looking stays rare.
  bool is_time_to_look() const { return std::has_single_bit(fight_.steps) && fight_.steps > 2 * longest_; }

  bool is_stuck() { return stalemates_.contain(graph_.state(fight_.node)); }

  void follow_kept_steps(std::size_t until) {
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
      fight.add(move.ticks, move.attacks, branches[index].damage);
      ++branch_counts_[move.first_branch + index];
      fight.node = graph_.successor(fight.node, index);
    } while (++fight.steps < until && graph_.is_expanded(fight.node));
    fight_ = fight;
  }

  /// True if the step was kept, to be followed next. Otherwise it has been taken.
  bool ask_the_rules() {
    constexpr std::size_t most_bytes = 16 << 20;
    current_.assign(graph_.state(fight_.node).begin(), graph_.state(fight_.node).end());
    if (graph_.bytes() > most_bytes) {
      forget_graph();
      graph_.node_of(start_);
      fight_.node = graph_.node_of(current_);
    }
    const std::size_t steps = fight_.steps;
    drew_ = false;
    walker_->step(current_, *this);
    return fight_.steps == steps;
  }

  double draw(std::string_view /*why*/) override {
    drew_ = true;
    return fight_.random.uniform();
  }

  void charge(double work) override {
    allowance_.work -= work;
    if (allowance_.work >= 0) return;
    throw Refusal(
        fmt::format("the fight is too long to simulate: one passes the limit of {:.0g} steps of work",
                    limits::work_of_a_fight));
  }

  void take(const Effort& effort, std::span<const double> chances, const Follower& follow) override {
    constexpr std::size_t most_branches_kept = 16;
    if (!drew_ && chances.size() <= most_branches_kept) {
      graph_.record(fight_.node, current_, effort, chances, follow);
      branch_counts_.resize(graph_.branch_count());
      return;
    }
    next_ = current_;
    const PerSide<double> damage = follow(fight_.random.pick(chances), next_);
    fight_.add(static_cast<double>(effort.ticks), effort.attacks, damage);
    fight_.node = graph_.node_of(next_);
    ++fight_.steps;
    if (settings_.distributions) spread_damage(effort.attacks, damage, 1, spreads_);
  }

  void forget_graph() {
    if (settings_.distributions) spread_damage(graph_, branch_counts_, spreads_);
    graph_ = StateGraph{*walker_};
    branch_counts_.clear();
  }

  void add_fight(Tally& tally) {
    const Ending ending = walker_->judge(graph_.state(fight_.node));
    const bool ended = graph_.is_over(fight_.node);
    const double duration = fight_.ticks / ticks_per_unit_;
    if (ended) {
      tally.add_length(ending.outcome, duration, fight_.attacks, 1);
    } else {
      tally.add_endless(1);
    }
    tally.add_ending(ending, 1);
    for (const Side side : both_sides)
      tally.damage_taken[side].add(ended ? fight_.damage[side] : Moments::endless);
    if (!settings_.distributions) return;
    spreads_.add_health(ending, 1);
    if (ended) spreads_.duration.add(duration, 1);
  }

  const Settings& settings_;
  Allowance allowance_;
  double ticks_per_unit_;
  std::unique_ptr<Walker> walker_;
  State start_;
  StateGraph graph_;
  std::vector<double> branch_counts_;
  Stalemates stalemates_{*walker_};
  bool wary_ = false;
  std::size_t longest_ = 0;
  Spreads spreads_;

  Fight fight_;
  State current_;
  State next_;
  bool drew_ = false;
};

void refuse_if_too_long(const Chain& chain, const Settings& settings) {
  constexpr double long_fight = 10'000;
  const double steps =
      std::max(long_fight, limits::steps_of_long_fights / static_cast<double>(settings.trials));
  ChainSampler{chain, settings, {limits::work_of_a_fight, steps}}.sample({settings.seed, UINT64_MAX}, 1);
}

}  // namespace

Findings simulate_chain(const Chain& chain, const Settings& settings) {
  refuse_if_too_long(chain, settings);
  Findings findings =
      sample_in_blocks([&] { return std::make_unique<ChainSampler>(chain, settings); }, settings);
  // Each thread counts the attacks of the stalemate that made it wary, which would make the bytes vary.
  if (findings.tally.endless > 0) findings.spreads.damage_per_attack = {};
  return findings;
}

}  // namespace battlecalc
