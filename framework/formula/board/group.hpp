#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace battlecalc::formula {

inline constexpr int nobody = -1;

/// Some of a fight's units, as one of them sees it: `allies`, `fallen_enemies`, `neighbours`.
struct Group {
  /// What a unit is doing. The fallen are fallen wherever they are.
  enum Post : std::uint8_t { standing = 1, fallen = 2, benched = 4, bystanding = 8, anywhere = 15 };
  enum class Part : std::uint8_t {
    all,
    ahead,  ///< Those that come before it in the line.
    left,   ///< The nearest of those.
    right,
    beside,   ///< Both of those.
    leaders,  ///< Each side's first listed unit.
    self,
  };

  std::uint8_t own = 0;  ///< The posts that count on its own side.
  std::uint8_t other = 0;
  Part part = Part::all;
  bool is_absolute = false;   ///< `own` is the attackers, whoever asks.
  bool before_fight = false;  ///< It is the listed units, and no state matters.

  bool operator==(const Group&) const = default;
};

inline constexpr Group allies{Group::standing};
inline constexpr Group enemies{0, Group::standing};
inline constexpr Group itself{.own = Group::anywhere, .part = Group::Part::self};

/// The group that a name stands for, or several with `+` between them.
std::optional<Group> group_named(std::string_view names);
std::vector<std::string> group_names();

}  // namespace battlecalc::formula
