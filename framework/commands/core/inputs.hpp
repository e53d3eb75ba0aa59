#pragma once

#include <memory>
#include <string>
#include <vector>

#include "framework/commands/core/request.hpp"
#include "framework/config/scenario/request.hpp"

namespace battlecalc::commands {

/// A scenario as a request gave it.
struct ScenarioSource {
  Node document{};
  std::string file{};  ///< Empty unless it was read from one; `-` is standard input.
};

/// Reads what the shared options of a request give: scenarios, rulesets, rosters and settings.
/// It follows a path only if the front end reads files.
class Inputs {
 public:
  /// Reads the ruleset and the rosters at once. Throws BadInput, as does each member.
  explicit Inputs(const Request& request);

  /// The one that `ruleset_text` or `ruleset` gives, or null.
  const std::shared_ptr<const Ruleset>& ruleset() const { return ruleset_; }
  /// Those of `roster_text` and `roster`.
  const std::vector<RosterSource>& rosters() const { return rosters_; }

  /// A path, or text where no file may be read, or a map.
  ScenarioSource scenario(const Node& given) const;
  /// A path, or the units themselves.
  RosterSource roster(const Node& given) const;

  /// The scenario with all that the options add to it. A command may change that before it loads it.
  FightRequest fight_request(const ScenarioSource& scenario) const;
  /// Its notes are told, and its settings are `settings()`. `file` is the scenario's.
  LoadedFight load(const FightRequest& fight_request, const std::string& file = "") const;
  /// The same, but its notes are left to the caller.
  LoadedFight load_quietly(const FightRequest& fight_request, const std::string& file) const;
  /// The fight that `scenario` and the other options give.
  Fight fight() const;

  /// `base` as `method_options` change it, within the caller's limits and under its control.
  Settings settings(Settings base = {}) const;

 private:
  const Request& request_;
  std::shared_ptr<const Ruleset> ruleset_;
  std::vector<RosterSource> rosters_;
};

/// What the document in `file` may refer to. With no file, paths start at the working folder.
Sources sources_of(const Request& request, const std::string& file = "");

}  // namespace battlecalc::commands
