#pragma once

#include <string>
#include <vector>

#include "framework/model/schema.hpp"
#include "framework/model/side.hpp"
#include "framework/model/stats.hpp"

namespace battlecalc {

struct Unit {
  std::string name{};  ///< For reports; may be empty.
  Stats stats{};
  std::string id{};  ///< The roster's entry that it came from, if any.

  bool operator==(const Unit&) const = default;
};

/// One fight, checked against its ruleset's schema and with every default filled in.
struct Scenario {
  PerSide<std::vector<Unit>> sides{};
  Stats rules{};

  /// The only unit of a duel's side.
  const Unit& unit(Side side) const { return sides[side].front(); }
  Unit& unit(Side side) { return sides[side].front(); }
  bool operator==(const Scenario&) const = default;
};

/// A duel with these values and the schema's defaults. The values are not checked.
Scenario make_scenario(const Schema& schema, const Stats& attacker, const Stats& defender,
                       const Stats& rules = {});

}  // namespace battlecalc
