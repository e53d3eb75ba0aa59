#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory_resource>
#include <unordered_map>
#include <vector>

#include "rulesets/polytopia-game/search.hpp"

namespace battlecalc::polytopia_game {

inline constexpr std::uint32_t no_index = std::numeric_limits<std::uint32_t>::max();
inline constexpr int kinds_of_affliction = 4;

constexpr int affliction_of(const Condition& condition) {
  return (condition.poisoned ? 1 : 0) + (condition.frozen ? 2 : 0);
}

/// A state of the search, and the cheapest known way to it.
struct Position {
  std::uint64_t acted = 0;
  Condition defender{};
  Cost cost{};
  std::uint32_t parent = no_index;  ///< In the layer before.
  std::uint32_t move = no_index;
};

/// The positions after one count of turns, without any that another beats.
class Layer {
 public:
  void offer(const Position& position) {
    auto& newest = newest_[affliction_of(position.defender)];
    std::uint32_t& head = newest.try_emplace(position.acted, no_index).first->second;
    for (std::uint32_t* link = &head; *link != no_index;) {
      Entry& rival = entries_[*link];
      if (beats(rival.position, position)) return;
      rival.beaten = beats(position, rival.position);
      if (rival.beaten) {
        *link = rival.next;
      } else {
        link = &rival.next;
      }
    }
    entries_.push_back({.position = position, .next = head});
    head = static_cast<std::uint32_t>(entries_.size() - 1);
  }

  std::size_t size() const { return entries_.size(); }

  std::vector<Position> survivors() const {
    std::vector<Position> kept;
    for (const Entry& entry : entries_) {
      if (!entry.beaten) kept.push_back(entry.position);
    }
    return kept;
  }

 private:
  struct Entry {
    Position position;
    std::uint32_t next;  ///< The last one before it that differs only in health and cost.
    bool beaten = false;
  };
  using Heads = std::pmr::unordered_map<std::uint64_t, std::uint32_t>;

  static bool beats(const Position& one, const Position& other) {
    return one.defender.health <= other.defender.health && one.cost <= other.cost;
  }

  std::pmr::monotonic_buffer_resource arena_;
  std::array<Heads, kinds_of_affliction> newest_{Heads{&arena_}, Heads{&arena_}, Heads{&arena_},
                                                 Heads{&arena_}};
  std::vector<Entry> entries_;
};

}  // namespace battlecalc::polytopia_game
