#pragma once

#include <algorithm>
#include <cstdint>

#include "framework/formula/board/group.hpp"
#include "framework/model/side.hpp"

namespace battlecalc::formula {

/// How much of the fight's clock can matter.
struct ClockUse {
  double last_mark = -1;  ///< The greatest value that it is compared with. Infinite if every value matters.
  double period = 0;      ///< What it is taken modulo, if anything.

  void add(const ClockUse& other);
  /// A reading that no formula can tell from `clock`, now or later, out of as few as can be.
  double reduce(double clock) const;

  bool operator==(const ClockUse&) const = default;
};

/// What an answer depends on.
struct Reads {
  /// Marks a unit whose stats were read, where they may differ.
  static constexpr std::uint64_t stats = std::uint64_t{1} << 63;
  static constexpr std::uint64_t state = ~stats;
  /// The bit for this word of a record, which stands for all later words too.
  static constexpr std::size_t last_word = 62;
  static constexpr std::uint64_t bit_of(std::size_t word) {
    return std::uint64_t{1} << std::min(word, last_word);
  }

  // A bit for each word of the record.
  std::uint64_t self = 0;
  std::uint64_t target = 0;
  std::uint64_t others = 0;
  std::uint64_t shared = 0;  ///< The sides' statuses and the fight's.
  std::uint64_t locals = 0;
  PerSide<bool> standing{};  ///< Who is in which group.
  bool leaders = false;      ///< Either side's first unit.
  bool fallen = false;       ///< The statuses of the fallen.
  bool ahead = false;        ///< Who is listed before whom.
  bool place = false;        ///< Which unit is which.
  bool clock = false;
  ClockUse clock_use{};

  static Reads everything();
  /// Of finding who is in the group, for a unit of this side.
  static Reads of(const Group& group, Side asker);

  void add(const Reads& other);
  bool operator==(const Reads&) const = default;
  /// Whether the answer holds throughout a duel, in which both stand until it is over.
  bool is_fixed_in_a_duel() const {
    return ((self | target | others | shared) & state) == 0 && !clock && locals == 0;
  }
  /// Whether it holds for any two units of these entries, throughout any fight.
  bool is_fixed() const {
    return is_fixed_in_a_duel() && !standing.attacker && !standing.defender && !ahead && !place;
  }
};

}  // namespace battlecalc::formula
