#pragma once

#include <cstdint>
#include <vector>

#include "rulesets/theresmore-game/army.hpp"

namespace battlecalc::theresmore_game {

/// Neighbours in line who have the same defence left.
struct Run {
  std::int64_t count;
  std::int64_t left;

  bool operator==(const Run&) const = default;
};

/// One stack's part of a line. Every blow lands on the first who stand, so within a stack the fallen come
/// first, then the most wounded, and a few runs describe any number of soldiers.
struct Ranks {
  const Stack* stack = nullptr;
  std::int64_t soldiers = 0;  ///< When the round began.
  std::int64_t lost = 0;      ///< Before the round began.
  std::vector<Run> standing{};
  std::vector<Run> fallen{};  ///< To splash in this round, each with the defence that it had before.

  /// Makes this `count` unhurt soldiers of `kind`.
  void muster(const Stack& kind, std::int64_t count) {
    stack = &kind;
    soldiers = count;
    lost = 0;
    standing.assign(count > 0 ? 1 : 0, {count, kind.defence});
  }
};

using Line = std::vector<Ranks>;

/// What strikes did, and what working that out cost.
struct Casualties {
  double damage = 0;  ///< Each hit on a standing soldier in full.
  std::int64_t work = 0;
};

/// Lands `strikes` strikes of one kind of soldier on `line`. Runs of like strikes on like targets are
/// done by arithmetic, so the work is at most linear in the soldiers, and mostly does not grow with them.
void strike(Line& line, const Stack& striker, std::int64_t strikes, Casualties& casualties);

}  // namespace battlecalc::theresmore_game
