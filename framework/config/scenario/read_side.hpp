#pragma once

#include <optional>
#include <string>
#include <vector>

#include "framework/config/roster/name_index.hpp"
#include "framework/config/scenario/read_stats.hpp"
#include "framework/config/scenario/written.hpp"
#include "framework/model/scenario.hpp"

namespace battlecalc {

struct Ruleset;

/// A side with a map for each entry.
struct WrittenSide {
  std::vector<Node> maps{};
  std::vector<int> waves{};  ///< The wave of each, if the side has waves.
};

/// Reads `tactics`: those of each side or one for both, and the goal of best play.
void read_tactics(const Node& tactics, const Ruleset& ruleset, Scenario& scenario, Problems& problems);

/// Reads the units and rules of one scenario. Mistakes go to `problems`, and the reading goes on.
struct SideReader {
  const Schema& schema;
  const RosterIndex& roster;
  Problems& problems;
  bool battles = false;          ///< Each side may have several entries, whatever the schema says.
  const Field* count = nullptr;  ///< An entry's `count`, if it may have one.
  const Lets* lets = nullptr;    ///< Unless this is null, a value may be a formula.
  const Items* items = nullptr;  ///< Unless this is null, an entry may have gear.
  Locations locations{};
  WrittenScenario written{};  ///< Its formulas and outfits, for what has been read.

  /// A map for each unit, whether `side` is a map, a list, the short form or a roster's group.
  std::vector<Node> expand(const Node& side, const std::string& path);

  WrittenSide expand_waves(const Node& waves);

  struct ReadUnit {
    Unit unit{};      ///< With its roster's stats, and no defaults.
    Stats written{};  ///< What its own map says.
    std::vector<std::string> missing{};
    std::vector<std::pair<const Field*, ValueFormula>> formulas{};
    Gear gear{};
  };

  ReadUnit read_unit(const Node& map, const std::string& path);

  /// The units of a side that was expanded. An `open` side that lacks a stat gives none.
  /// `first` becomes its first entry as that was read, whole or not.
  std::vector<Unit> read_side(const WrittenSide& entries, Side side, bool open, ReadUnit& first);

  Stats read_rules(const Node& rules);
};

}  // namespace battlecalc
