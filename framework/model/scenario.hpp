#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/model/schema.hpp"
#include "framework/model/side.hpp"
#include "framework/model/stats.hpp"

namespace battlecalc {

/// How a unit chooses among the targets that it may strike.
enum class Pick { first, last, random, weakest, strongest };
inline constexpr std::array all_picks{Pick::first, Pick::last, Pick::random, Pick::weakest, Pick::strongest};

constexpr std::string_view name_of(Pick pick) {
  constexpr std::array<std::string_view, 5> names{"first", "last", "random", "weakest", "strongest"};
  return names.at(static_cast<std::size_t>(pick));
}

/// The most units on a side, over all its waves.
inline constexpr int max_units = 200'000;

/// An entry of a side: one unit, or several that are alike.
struct Unit {
  std::string name{};  ///< For reports; may be empty.
  Stats stats{};
  std::string id{};  ///< The roster's entry that it came from, if any.
  int count = 1;   ///< How many units it stands for. A ruleset's own stat called `count` is apart from this.
  int wave = 0;    ///< Of a defender: which wave it is in, from 0. Entries are listed wave by wave.
  Stats status{};  ///< First values of statuses and conditions, for a fight that starts midway.

  bool operator==(const Unit&) const = default;
};

/// One fight, checked against its ruleset's schema and with every default filled in.
struct Scenario {
  PerSide<std::vector<Unit>> sides{};
  Stats rules{};
  PerSide<std::optional<Pick>> tactics{};  ///< Empty leaves the choice of target to the ruleset.
  PerSide<bool> plays_best{};              ///< A side that does not follows its habit.
  std::string goal{};                      ///< The metric that best play is for. Empty is `attacker_score`.

  /// The only unit of a duel's side.
  const Unit& unit(Side side) const { return sides[side].front(); }
  Unit& unit(Side side) { return sides[side].front(); }
  /// Whether each side is one unit.
  bool is_duel() const;
  bool operator==(const Scenario&) const = default;
};

/// A duel with these values and the schema's defaults. The values are not checked.
Scenario make_scenario(const Schema& schema, const Stats& attacker, const Stats& defender,
                       const Stats& rules = {});

}  // namespace battlecalc
