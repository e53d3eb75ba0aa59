#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "framework/model/chain.hpp"
#include "rulesets/polytopia-game/blow.hpp"

namespace battlecalc::polytopia_game {

/// How the two sides stand as a whole.
struct Score {
  PerSide<std::int64_t> health{};
  PerSide<std::int64_t> losses{};
  PerSide<std::int64_t> stars_lost{};
};

/// A whole fight. Nothing in it is left to chance, so it is played once and then read.
struct Assault {
  struct Event {
    std::size_t attacker;
    Exchange exchange;
    Score after;
  };

  Engagement engagement;
  Score start{};
  std::vector<Event> events{};

  const Score& after(std::size_t count) const { return count == 0 ? start : events[count - 1].after; }
  const Score& end() const { return after(events.size()); }
};

Assault play(Engagement engagement);

/// What an exchange leaves the two units as, beyond their health: "poisons", "falls".
std::vector<std::string> effects_of(const Exchange& exchange);

/// A unit's name, or its place in the list if it has none.
std::string unit_name(const Scenario& scenario, Side side, std::size_t index = 0);

/// The fight as a chain, whose state is the count of events so far.
Chain assault_chain(const Scenario& scenario, const Roster& roster);

}  // namespace battlecalc::polytopia_game
