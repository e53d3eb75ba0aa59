#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "framework/config/load.hpp"
#include "framework/config/roster/source.hpp"

namespace battlecalc::commands {

/// The games on offer: the program's own, and the rulesets and rosters that the user adds to them.
class Library {
 public:
  explicit Library(const Registry& built_in) : built_in_(built_in), registry_(built_in) {}

  const Registry& registry() const { return registry_; }
  /// The game that the page opens on: the first that the user added to, or else the plainest duel.
  std::string first() const;
  /// Whether the user named that game, or added to it.
  bool has_chosen() const { return !first_.empty(); }
  void open_on(const std::string& game) { first_ = game; }

  /// `text` is the ruleset's file, if it came from one.
  void add_ruleset(const Ruleset& ruleset, const std::string& text);
  /// Adds the units to each game that they suit best, trying the user's own first. Throws BadInput if they
  /// suit none. `only`, if given, is the one game to try. Returns what the user should be told.
  std::vector<std::string> add_roster(const RosterSource& source, const std::string& only = "");

  /// The YAML of a game on offer, or "" if it is written in C++.
  std::string source(const Ruleset& ruleset) const;

  /// The fight as YAML that runs without the user's files. `ruleset_text` is that of a game not on offer.
  std::string scenario_file(Fight fight, const std::string& ruleset_text) const;

 private:
  Registry built_in_;
  Registry registry_;
  std::map<std::string, std::string> texts_;
  std::string first_;
};

}  // namespace battlecalc::commands
