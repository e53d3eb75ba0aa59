#include "framework/engine/play/weighing.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "framework/engine/exact/flow.hpp"
#include "framework/engine/exact/solve.hpp"
#include "framework/engine/limits.hpp"

namespace battlecalc::play {
namespace {

/// How often the frozen play comes to each of the side's choices, in one fight.
std::vector<std::pair<NodeId, double>> visits_to_choices(const std::shared_ptr<const SolvedGame>& game,
                                                         Side side, const Settings& settings) {
  const std::unique_ptr<Walker> walker = frozen({}, game).walker();
  Budget budget{limits::room_for_choices * limits::exact_work, settings};
  StateGraph played{*walker};
  played.node_of(walker->start());
  explore(played, nullptr, limits::room_for_choices * settings.effort, budget);
  const Components components{played};
  const std::vector<Flow> flows = flow_through(played, components, budget);
  std::vector<std::pair<NodeId, double>> visits;
  for (NodeId index = 0; index < played.size(); ++index) {
    if (played.is_over(index)) continue;
    const auto node = static_cast<NodeId>(played.state(index).front());
    const auto& choice = game->graph().move(node).choice;
    // A stalemate has no end of visits, and any one weight will do to show what is done there.
    if (choice && choice->ways[side] > 1)
      visits.emplace_back(node, components.is_stalemate(index) ? 1 : flows[index].front());
  }
  return visits;
}

}  // namespace

std::optional<Lesson> weigh_decision(const SolvedGame& game, NodeId node, Side side,
                                     std::span<const std::size_t> made, std::span<const Fact> facts) {
  const std::scoped_lock lock{game.lock};
  const PerSide<std::size_t> ways = game.graph().move(node).choice.value().ways;
  battle::Machine& machine = game.walker->machine();
  game.walker->load(game.graph().state(node));
  const std::span<const double> saved = machine.save();
  const std::vector<double> block(saved.begin(), saved.end());

  std::optional<Lesson> lesson;
  std::vector<std::size_t> taken;
  machine.narrator = nullptr;
  machine.chooser.tactics = {};
  machine.chooser.witness = [&](const battle::Decision& decision, std::size_t option) {
    if (decision.side != side) return;
    if (!lesson && std::ranges::equal(taken, made)) lesson.emplace(machine, decision, facts);
    taken.push_back(option);
  };
  std::vector<std::optional<std::size_t>> option_of(ways[side]);
  std::vector<double> worths(ways[side]);
  machine.chooser.go_through_paths(nullptr);
  std::size_t branch = 0;
  do {
    taken.clear();
    machine.load(block);
    machine.step();
    const PerSide<std::size_t> way{branch / ways.defender, branch % ways.defender};
    if (taken.size() > made.size() && std::equal(made.begin(), made.end(), taken.begin()))
      option_of[way[side]] = taken[made.size()];
    worths[way[side]] += (side == Side::attacker ? 1 : -1) *
                         game.mix(node, opponent(side))[way[opponent(side)]] *
                         game.worth(game.graph().successor(node, branch++));
  } while (machine.chooser.next_path());
  machine.chooser.witness = nullptr;
  if (!lesson) return lesson;

  std::ranges::fill(lesson->worths, -HUGE_VAL);
  for (std::size_t way = 0; way < worths.size(); ++way) {
    if (!option_of[way]) continue;
    lesson->worths[*option_of[way]] = std::max(lesson->worths[*option_of[way]], worths[way]);
    lesson->shares[*option_of[way]] += game.mix(node, side)[way];
  }
  // After decisions that best play would not have made, it has no shares of its own.
  std::vector<double>& shares = lesson->shares;
  if (std::ranges::max(shares) == 0)
    shares[static_cast<std::size_t>(std::ranges::max_element(lesson->worths) - lesson->worths.begin())] = 1;
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;
  return lesson;
}

std::vector<Lesson> lessons_of(const std::shared_ptr<const SolvedGame>& game, Side side,
                               std::span<const Fact> facts, const Settings& settings) {
  constexpr std::size_t most_nodes = 10'000;
  std::vector<std::pair<NodeId, double>> visits = visits_to_choices(game, side, settings);
  std::ranges::stable_sort(visits, std::greater{}, &std::pair<NodeId, double>::second);
  // The rarer ones are thinned evenly, and stand for those that are left out.
  const std::size_t stride = 1 + visits.size() / most_nodes;
  std::vector<Lesson> lessons;
  for (std::size_t index = 0; index < visits.size();) {
    const auto [node, weight] = visits[index];
    const std::size_t stands_for = index < most_nodes / 2 ? 1 : stride;
    index += stands_for;
    stop_if_asked(settings);
    std::vector<std::size_t> made;
    while (std::optional<Lesson> lesson = weigh_decision(*game, node, side, made, facts)) {
      made.push_back(
          static_cast<std::size_t>(std::ranges::max_element(lesson->shares) - lesson->shares.begin()));
      lesson->weight = weight * static_cast<double>(stands_for);
      lessons.push_back(*std::move(lesson));
    }
  }
  return lessons;
}

}  // namespace battlecalc::play
