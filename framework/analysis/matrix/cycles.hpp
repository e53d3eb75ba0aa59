#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "framework/analysis/common/figures.hpp"

namespace battlecalc {

/// Who beats whom in a roster that plays itself.
class Tournament {
 public:
  static constexpr std::size_t max_units = 300;
  static constexpr std::size_t max_cycles = 10;

  explicit Tournament(std::size_t units) : units_(units), matchups_(units * units) {}

  void add(PerSide<std::size_t> places, const Figures& figures, std::int64_t trials);

  /// The shortest cycle through each unit that is in one, until there are `max_cycles`.
  std::vector<std::vector<std::size_t>> cycles() const;

 private:
  struct Lead {
    double wins_over_losses = 0;
    double doubt = 2;  ///< Until the matchup has an answer, more than any lead.
  };

  /// Over both seats, so that going first is not taken for strength, and by more than sampling could explain.
  bool beats(std::size_t unit, std::size_t other) const;
  std::vector<std::size_t> shortest_cycle(std::size_t start) const;

  std::size_t units_;
  std::vector<Lead> matchups_;
};

}  // namespace battlecalc
