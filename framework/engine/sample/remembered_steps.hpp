#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "framework/engine/results/bins.hpp"
#include "framework/engine/state_graph.hpp"
#include "framework/model/player.hpp"

namespace battlecalc {

/// Plays any walker's fights. Steps with few branches are kept in a graph, so that the rules are asked
/// once a state; a fight draws the same numbers, and goes the same way, whether or not they were kept.
class RememberedSteps final : public Playthrough, private Step {
 public:
  /// If there is `binned`, the damage of each attack goes into it, at the latest on `forget`.
  RememberedSteps(Walker& walker, Binned* binned);

  void begin(Random random) override { fight_ = {.random = random}; }
  bool play(std::size_t steps) override;
  const Progress& progress() const override { return fight_.progress; }
  double work() const override { return work_; }
  State state() override { return {graph_.state(fight_.node).begin(), graph_.state(fight_.node).end()}; }
  const Ending& finish(std::span<double> counters) override;

  void forget();

 private:
  struct Fight {
    Random random{0, 0};
    NodeId node = 0;
    Progress progress{};
  };

  void follow_kept_steps(std::size_t until);
  bool ask_the_rules();
  double draw(std::string_view why) override;
  void charge(double work) override { work_ += work; }
  void take(const Effort& effort, std::span<const double> chances, const Follower& follow) override;

  Walker& walker_;
  Binned* binned_;
  State start_;
  StateGraph graph_;
  std::vector<double> branch_counts_;
  std::unordered_map<NodeId, Ending> endings_;
  double work_ = 0;

  Fight fight_;
  State current_;
  State next_;
  bool drew_ = false;
};

}  // namespace battlecalc
