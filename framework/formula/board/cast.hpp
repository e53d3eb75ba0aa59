#pragma once

#include <utility>
#include <vector>

#include "framework/model/scenario.hpp"

namespace battlecalc::formula {

/// Units that are alike: one item of a side's list, or one kind that is summoned.
struct Entry {
  const Unit* unit;
  Side side;
  int wave;
  int first;  ///< Units are numbered in listed order, and then as they are summoned.
  int count;  ///< 0 for a kind that is summoned.
  int first_place;
  int summoner = -1;  ///< The listed entry that a summoned kind's deeds are credited to.
  bool is_bystander = false;
  std::vector<double> statuses{};  ///< The first value of each, which serves for one that never changes.

  bool can_appear() const { return count > 0 || summoner >= 0; }
  /// Whether it is in the fight while these defenders are.
  bool is_in(int current) const { return side == Side::attacker || summoner >= 0 || wave == current; }
};

/// Who is in a fight.
struct Cast {
  /// Throws BadInput for a side or a wave with nobody in it, and Refusal for one with too many.
  explicit Cast(const Scenario& its_scenario);

  int listed() const { return wave_starts.back(); }
  int waves() const { return static_cast<int>(wave_starts.size()) - 1; }
  /// The listed units of a side in this wave: the first, and the one after the last.
  std::pair<int, int> units_of(Side side, int wave) const {
    const auto index = static_cast<std::size_t>(wave);
    return side == Side::attacker ? std::pair{0, wave_starts[0]}
                                  : std::pair{wave_starts[index], wave_starts[index + 1]};
  }
  /// Those that can appear.
  std::vector<int> entries_of(Side side) const;
  const Entry& operator[](int entry) const { return entries[static_cast<std::size_t>(entry)]; }

  const Scenario* scenario;
  std::vector<Entry> entries;
  std::vector<int> entry_of;     ///< By listed unit.
  std::vector<int> wave_starts;  ///< Each wave's first defender, and then the number of listed units.
};

}  // namespace battlecalc::formula
