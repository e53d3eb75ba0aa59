#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "framework/engine/play/playbook.hpp"
#include "framework/engine/play/solved_game.hpp"

namespace battlecalc::play {

/// How the sides that play their best go about one fight.
struct BestPlay {
  /// Solves the fight or, unless the method is exact, searches one that is too large.
  BestPlay(const Ruleset& ruleset, const Scenario& scenario, const Settings& settings);

  Battle battle;                                   ///< With every choice made.
  std::shared_ptr<const battle::Program> program;  ///< Null if no side has a choice. So are the next two.
  std::optional<Goal> goal;
  std::shared_ptr<const SolvedGame> game;  ///< Null if it is too large.
  PerSide<Playbook> playbooks;             ///< Then these are what the search found.
  std::vector<std::string> warnings;
};

/// `run`, for a fight whose play has been found already.
Result run_as_played(const Ruleset& ruleset, const Scenario& scenario, const BestPlay& played,
                     const Settings& settings);

/// Solves a fight if that is within the limits of the settings' method. Throws Refusal otherwise.
std::shared_ptr<const SolvedGame> solve_game(const std::shared_ptr<const battle::Program>& program,
                                             const Goal& goal, const Settings& settings);

/// Throws Refusal if there are too many even for a search.
void require_few_enough_units(const battle::Program& program);

}  // namespace battlecalc::play
