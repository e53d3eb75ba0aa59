#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <utility>

#include "framework/engine/play/solved_game.hpp"

namespace battlecalc::play {
namespace {

/// Walks a solved game's graph, so the rules are not asked again. A state is the number of a node.
class FrozenWalker final : public Player {
 public:
  FrozenWalker(std::shared_ptr<const SolvedGame> game, std::size_t counters)
      : game_(std::move(game)), graph_(game_->graph()), counters_(counters) {}

  Player* player() override { return this; }
  State start() override { return {0}; }
  bool is_over(StateView state) override { return graph_.is_over(node_in(state)); }
  Ending judge(StateView state) override { return judged(node_in(state)).ending; }
  void count_ending(StateView state, double weight, std::span<double> counters) override {
    const std::vector<double>& own = judged(node_in(state)).counters;
    for (std::size_t counter = 0; counter < counters.size(); ++counter)
      counters[counter] += weight * own[counter];
  }
  std::size_t bytes() const override { return endings_.size() * (sizeof(Judged) + 8 * counters_.size()); }
  Size estimate_size(double /*enough*/) override { return {.states = static_cast<double>(graph_.size())}; }

  /// A choice that is not mixed is one step with the roll that follows it, which halves the states.
  void step(StateView state, Step& step) override {
    NodeId node = node_in(state);
    Step::Effort effort;
    PerSide<double> damage;
    const auto add = [&](const Move& move) {
      effort.ticks += static_cast<std::int64_t>(move.ticks);
      for (const Side side : both_sides) effort.attacks[side] += move.attacks[side];
      for (const auto& [counter, amount] : graph_.counts(move)) step.count(counter, amount);
      game_->chances(node, chances_);
    };
    add(graph_.move(node));
    const auto sure = static_cast<std::size_t>(std::ranges::find(chances_, 1) - chances_.begin());
    const auto is_a_roll = [&](NodeId next) { return !graph_.is_over(next) && !graph_.move(next).choice; };
    if (graph_.move(node).choice && sure < chances_.size() && is_a_roll(graph_.successor(node, sure))) {
      damage = graph_.branches(graph_.move(node))[sure].damage;
      node = graph_.successor(node, sure);
      add(graph_.move(node));
    }
    step.branch(effort, chances_, [&](std::size_t branch, State& next) {
      next.front() = graph_.successor(node, branch);
      const PerSide<double> more = graph_.branches(graph_.move(node))[branch].damage;
      return PerSide<double>{damage.attacker + more.attacker, damage.defender + more.defender};
    });
  }

  void begin(Random random) override {
    roll_.random = random;
    roll_.state = start();
    roll_.progress = {};
    std::ranges::fill(counters_, 0);
  }
  bool play(std::size_t steps) override {
    while (!is_over(roll_.state) && roll_.progress.steps < steps) step(roll_.state, roll_);
    return is_over(roll_.state);
  }
  const Progress& progress() const override { return roll_.progress; }
  double work() const override { return 0; }
  State state() override { return roll_.state; }
  void listen(BlowListener listener) override { roll_.listener = std::move(listener); }
  const Ending& finish(std::span<double> counters) override {
    for (std::size_t counter = 0; counter < counters.size(); ++counter)
      counters[counter] += counters_[counter];
    count_ending(roll_.state, 1, counters);
    return judged(node_in(roll_.state)).ending;
  }

 private:
  struct Judged {
    Ending ending;
    std::vector<double> counters;
  };

  /// Takes one branch of each step.
  struct Roll final : Step {
    explicit Roll(std::vector<double>& its_counters) : counters(its_counters) {}

    double draw(std::string_view /*why*/) override { return random.uniform(); }
    void count(std::size_t counter, double amount) override { counters[counter] += amount; }
    void take(const Effort& effort, std::span<const double> chances, const Follower& follow) override {
      const PerSide<double> damage = follow(random.pick(chances), state);
      ++progress.steps;
      progress.ticks += static_cast<double>(effort.ticks);
      for (const Side side : both_sides) {
        progress.attacks[side] += effort.attacks[side];
        progress.damage[side] += damage[side];
        if (listener && effort.attacks[side] > 0) listener(side, damage[opponent(side)]);
      }
    }

    std::vector<double>& counters;
    Random random{0, 0};
    State state;
    Progress progress;
    BlowListener listener;
  };

  static NodeId node_in(StateView state) { return static_cast<NodeId>(state.front()); }

  const Judged& judged(NodeId node) {
    constexpr int most_steps = 1000;
    constexpr std::size_t most_kept = 50'000;
    if (const auto known = endings_.find(node); known != endings_.end()) return known->second;
    if (endings_.size() == most_kept) endings_.clear();
    const std::scoped_lock lock{game_->lock};
    battle::BattleWalker& walker = *game_->walker;
    // The walker would end a stalemate's round by habit, which may be to break it.
    NodeId last = node;
    for (int steps = 0;
         steps < most_steps && !graph_.is_over(last) && !walker.is_between_rounds(graph_.state(last));
         ++steps) {
      game_->chances(last, chances_);
      last = graph_.successor(
          last, static_cast<std::size_t>(std::ranges::max_element(chances_) - chances_.begin()));
    }
    Judged made{walker.judge(graph_.state(last)), std::vector<double>(counters_.size())};
    if (!counters_.empty()) walker.count_ending(graph_.state(last), 1, made.counters);
    return endings_.emplace(node, std::move(made)).first->second;
  }

  std::shared_ptr<const SolvedGame> game_;
  const StateGraph& graph_;
  std::vector<double> counters_;
  Roll roll_{counters_};
  std::vector<double> chances_;
  std::unordered_map<NodeId, Judged> endings_;
};

}  // namespace

Chain frozen(Chain chain, std::shared_ptr<const SolvedGame> game) {
  chain.walker = [game = std::move(game), counters = chain.counters] {
    return std::make_unique<FrozenWalker>(game, counters);
  };
  chain.remembers_steps = false;
  chain.method = Method::exact;
  return chain;
}

}  // namespace battlecalc::play
