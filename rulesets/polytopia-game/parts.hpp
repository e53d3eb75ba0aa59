#pragma once

#include <memory>
#include <string>
#include <vector>

#include "framework/ruleset/planner.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc::polytopia_game {

Schema make_schema();
Roster load_units(const Schema& schema);
Planner make_planner(const std::shared_ptr<const Roster>& roster);

std::vector<Problem> check_scenario(const Scenario& scenario, const Roster& roster);
/// Stats that were given and have no effect.
std::vector<std::string> idle_stats(const Scenario& scenario);

std::vector<Working> mechanics();
std::vector<Working> explain_blow(const Scenario& scenario, Side side, const Roster& roster);
Commentary comment_on(const Scenario& scenario, const Roster& roster);

}  // namespace battlecalc::polytopia_game
