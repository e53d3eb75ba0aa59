#include "framework/engine/exact/chain_durations.hpp"

#include <utility>

#include "framework/engine/budget.hpp"

namespace battlecalc {
namespace {

/// The fights after some number of steps, merged where they agree on the state and the time.
class Frontier {
 public:
  struct Entry {
    NodeId node;
    std::uint32_t same_node;  ///< An earlier entry for this node at another time.
    double ticks;
    double chance;
  };

  explicit Frontier(NodeId nodes) : latest_(nodes, none) {}

  /// Returns the work that it took.
  std::size_t add(NodeId node, double ticks, double chance) {
    std::size_t work = 1;
    for (std::uint32_t index = latest_[node]; index != none; index = entries_[index].same_node, ++work) {
      if (entries_[index].ticks != ticks) continue;
      entries_[index].chance += chance;
      return work;
    }
    entries_.push_back(
        {node, std::exchange(latest_[node], static_cast<std::uint32_t>(entries_.size())), ticks, chance});
    return work;
  }

  void move_into(std::vector<Entry>& taken) {
    for (const Entry& entry : entries_) latest_[entry.node] = none;
    taken.swap(entries_);
    entries_.clear();
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  std::vector<std::uint32_t> latest_;
  std::vector<Entry> entries_;
};

}  // namespace

SparseBins chain_durations(const StateGraph& graph, const Components& components, double ticks_per_unit,
                           const Settings& settings) {
  constexpr double too_rare = 1e-16;
  constexpr std::size_t most_entries = 4'000'000;
  const std::size_t most_work = 4 * graph.edge_count() + static_cast<std::size_t>(1e8 * settings.effort);
  SparseBins durations;
  Frontier next{graph.size()};
  std::vector<Frontier::Entry> now;
  std::size_t work = next.add(0, 0, 1);
  for (next.move_into(now); !now.empty() && now.size() < most_entries; next.move_into(now)) {
    stop_if_asked(settings);
    work += 10;
    // Fights that end after as many steps mostly end at one time, and so go into the bins together.
    Piece ended{};
    for (const auto& [node, same_node, ticks, chance] : now) {
      if (graph.is_over(node)) {
        const double duration = ticks / ticks_per_unit;
        if (duration != ended.low) durations.add(std::exchange(ended, {duration, duration, 0}));
        ended.chance += chance;
      } else if (chance > too_rare && work < most_work && !components.is_stalemate(node)) {
        const Move& move = graph.move(node);
        std::size_t index = 0;
        for (const Move::Branch& branch : graph.branches(move)) {
          work += next.add(graph.successor(node, index++), ticks + move.ticks, chance * branch.chance);
        }
      }
    }
    durations.add(ended);
  }
  return durations;
}

}  // namespace battlecalc
