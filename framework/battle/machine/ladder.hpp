#pragma once

#include <bit>
#include <concepts>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/chance/rounding.hpp"

namespace battlecalc::battle {

/// A tournament among many candidates, so that finding the best after one has changed takes few steps.
class Ladder {
 public:
  /// The best of some candidates: those that are not doomed, with the least rank and then the least key.
  struct Rung {
    std::size_t count = 0;
    bool is_doomed = false;
    double rank = 0;
    double key = 0;
  };

  void build(std::size_t candidates, const std::invocable<std::size_t> auto& rung_of) {
    leaves_ = std::bit_ceil(candidates);
    rungs_.assign(2 * leaves_, {});
    for (std::size_t place = 0; place < candidates; ++place) rungs_[leaves_ + place] = rung_of(place);
    for (std::size_t node = leaves_; --node > 0;) play(node);
  }

  void set(std::size_t place, const Rung& rung) {
    rungs_[leaves_ + place] = rung;
    for (std::size_t node = (leaves_ + place) / 2; node > 0; node /= 2) play(node);
  }

  std::size_t best_count() const { return rungs_[1].count; }

  /// The place of one of the best, counted from the first.
  std::size_t best(std::size_t index) const {
    std::size_t node = 1;
    while (node < leaves_) {
      node *= 2;
      const std::size_t on_the_left = beats(rungs_[node + 1], rungs_[node]) ? 0 : rungs_[node].count;
      if (index >= on_the_left) std::tie(node, index) = std::pair{node + 1, index - on_the_left};
    }
    return node - leaves_;
  }

  std::size_t epoch = 0;  ///< Of the state's changes, and how many of those it has seen.
  std::size_t seen = 0;

 private:
  static bool beats(const Rung& one, const Rung& other) {
    if (one.count == 0 || other.count == 0) return one.count > 0;
    if (one.is_doomed != other.is_doomed) return other.is_doomed;
    return nearly_equal(one.rank, other.rank) ? one.key < other.key : one.rank < other.rank;
  }

  void play(std::size_t node) {
    const Rung& left = rungs_[2 * node];
    const Rung& right = rungs_[2 * node + 1];
    rungs_[node] = beats(right, left) ? right : left;
    if (!beats(right, left) && !beats(left, right)) rungs_[node].count += right.count;
  }

  std::size_t leaves_ = 0;
  std::vector<Rung> rungs_;
};

}  // namespace battlecalc::battle
