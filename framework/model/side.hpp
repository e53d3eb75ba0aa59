#pragma once

#include <array>
#include <string_view>

namespace battlecalc {

enum class Side { attacker, defender };
inline constexpr std::array both_sides{Side::attacker, Side::defender};

constexpr Side opponent(Side side) { return side == Side::attacker ? Side::defender : Side::attacker; }
constexpr std::string_view name_of(Side side) { return side == Side::attacker ? "attacker" : "defender"; }

template <class T>
struct PerSide {
  T attacker{};
  T defender{};

  T& operator[](Side side) { return side == Side::attacker ? attacker : defender; }
  const T& operator[](Side side) const { return side == Side::attacker ? attacker : defender; }
  bool operator==(const PerSide&) const = default;
};

enum class Outcome { attacker_win, defender_win, draw, unfinished };
inline constexpr std::array all_outcomes{Outcome::attacker_win, Outcome::defender_win, Outcome::draw,
                                         Outcome::unfinished};

constexpr Outcome win_of(Side side) {
  return side == Side::attacker ? Outcome::attacker_win : Outcome::defender_win;
}

constexpr Outcome outcome_when(PerSide<bool> standing) {
  if (standing.attacker) return standing.defender ? Outcome::unfinished : Outcome::attacker_win;
  return standing.defender ? Outcome::defender_win : Outcome::draw;
}

template <class T>
struct PerOutcome {
  std::array<T, all_outcomes.size()> values{};

  T& operator[](Outcome outcome) { return values[static_cast<std::size_t>(outcome)]; }
  const T& operator[](Outcome outcome) const { return values[static_cast<std::size_t>(outcome)]; }
};

/// The name of the metric that holds this outcome's chance.
constexpr std::string_view name_of(Outcome outcome) {
  constexpr std::array<std::string_view, 4> names{"attacker_win", "defender_win", "draw", "unfinished"};
  return names.at(static_cast<std::size_t>(outcome));
}

}  // namespace battlecalc
