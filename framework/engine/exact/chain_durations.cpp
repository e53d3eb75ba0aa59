#include "framework/engine/exact/chain_durations.hpp"

#include <algorithm>
#include <bit>
#include <concepts>
#include <map>
#include <tuple>
#include <utility>

#include "framework/engine/budget.hpp"

namespace battlecalc {
namespace {

/// An order in which steps that take no time lead only forwards, unless they go round in a circle.
std::vector<NodeId> order_within_an_instant(const StateGraph& graph, const Components& components) {
  std::vector<std::uint32_t> waiting;
  std::vector<NodeId> order;
  order.reserve(graph.size());
  for (std::size_t component = components.size(); component-- > 0;) {
    const std::span<const NodeId> members = components[component];
    if (members.size() == 1) {
      order.push_back(members.front());
      continue;
    }
    const auto each_instant_step = [&](NodeId node, const std::invocable<std::uint32_t> auto& visit) {
      if (graph.move(node).ticks != 0) return;
      for (const NodeId next : graph.successors(node)) {
        const std::uint32_t member = components.position(next) - components.position(members.front());
        if (member < members.size()) visit(member);
      }
    };
    const auto add_all = [&](bool that_wait) {
      for (std::size_t member = 0; member < members.size(); ++member) {
        if ((waiting[member] > 0) == that_wait) order.push_back(members[member]);
      }
    };
    waiting.assign(members.size(), 0);
    for (const NodeId node : members)
      each_instant_step(node, [&](std::uint32_t member) { ++waiting[member]; });
    std::size_t done = order.size();
    for (add_all(false); done < order.size(); ++done) {
      each_instant_step(order[done], [&](std::uint32_t member) {
        if (--waiting[member] == 0) order.push_back(members[member]);
      });
    }
    add_all(true);
  }
  return order;
}

/// Moves all the fights on together, an instant at a time, so that each state is left once in each.
class Timekeeper {
 public:
  Timekeeper(const StateGraph& graph, const Components& components)
      : graph_(graph),
        components_(components),
        order_(order_within_an_instant(graph, components)),
        places_(graph.size()),
        chances_(graph.size()),
        occupied_(graph.size() / 64 + 1) {
    for (std::size_t place = 0; place < order_.size(); ++place)
      places_[order_[place]] = static_cast<NodeId>(place);
  }

  SparseBins run(double ticks_per_unit, const Settings& settings) && {
    most_work_ = 4 * static_cast<double>(graph_.edge_count()) + 4e8 * settings.effort;
    SparseBins durations = SparseBins::keeping_values();
    double all_ended = 0;
    chances_[places_[0]] = 1;
    occupy(places_[0]);
    while (true) {
      const double ended = settle();
      durations.add(now_ / ticks_per_unit, ended);
      all_ended += ended;
      // If next to none has ended by now, the rest of the work would add as little.
      const bool is_hopeless =
          instants_ > 100 * static_cast<double>(graph_.size()) + 1e5 && all_ended < work_ / most_work_;
      if (under_way_.empty() || work_ > most_work_ || is_hopeless) return durations;

      stop_if_asked(settings);
      auto next = under_way_.extract(under_way_.begin());
      now_ = next.key();
      work_ += 100;
      ++instants_;
      for (const auto& [node, chance] : next.mapped()) take_step(node, chance);
    }
  }

 private:
  void occupy(NodeId place) {
    occupied_[place / 64] |= std::uint64_t{1} << (place % 64);
    lowest_ = std::min<std::size_t>(lowest_, place / 64);
    highest_ = std::max<std::size_t>(highest_, place / 64);
  }

  void take_step(NodeId node, double chance) {
    const std::span<const NodeId> successors = graph_.successors(node);
    const std::span<const Move::Branch> branches = graph_.branches(graph_.move(node));

    for (std::size_t index = 0; index < successors.size(); ++index) {
      const NodeId place = places_[successors[index]];
      if (chances_[place] == 0) occupy(place);
      chances_[place] += chance * branches[index].chance;
    }
    work_ += 4 + static_cast<double>(successors.size());
  }

  /// Takes every step that needs no time, and gives the chance that the fight ends now.
  double settle() {
    // So little is dropped each time that all of it together stays far below what would be noticed.
    constexpr double too_rare = 1e-16;
    double ended = 0;
    std::vector<std::pair<NodeId, double>>* later = nullptr;
    double later_ticks = 0;
    while (lowest_ <= highest_ && work_ <= most_work_) {
      std::uint64_t& word = occupied_[lowest_];
      if (word == 0) {
        ++lowest_;
        continue;
      }
      const std::size_t place = 64 * lowest_ + static_cast<std::size_t>(std::countr_zero(word));
      word &= word - 1;
      const NodeId node = order_[place];
      const double chance = std::exchange(chances_[place], 0);
      if (graph_.is_over(node)) ended += chance;
      if (graph_.is_over(node) || chance <= too_rare || components_.is_stalemate(node)) continue;
      const double ticks = graph_.move(node).ticks;
      if (ticks == 0) {
        take_step(node, chance);
        continue;
      }
      if (std::exchange(later_ticks, ticks) != ticks) later = &under_way_[now_ + ticks];
      later->emplace_back(node, chance);
    }
    std::tie(lowest_, highest_) = std::pair{occupied_.size(), std::size_t{0}};
    return ended;
  }

  const StateGraph& graph_;
  const Components& components_;
  std::vector<NodeId> order_;
  std::vector<NodeId> places_;   ///< Each node's in that order.
  std::vector<double> chances_;  ///< By place, at this instant.
  std::vector<std::uint64_t>
      occupied_;  ///< A bit for each place. Only the words from the lowest to the highest have any.
  std::size_t lowest_ = 0;
  std::size_t highest_ = 0;
  /// The states whose steps take time, by when those end.
  std::map<double, std::vector<std::pair<NodeId, double>>> under_way_;
  double now_ = 0;
  double instants_ = 0;
  double work_ = 0;
  double most_work_ = 0;
};

}  // namespace

SparseBins chain_durations(const StateGraph& graph, const Components& components, double ticks_per_unit,
                           const Settings& settings) {
  return Timekeeper{graph, components}.run(ticks_per_unit, settings);
}

}  // namespace battlecalc
