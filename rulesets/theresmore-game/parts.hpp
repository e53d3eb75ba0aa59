#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "framework/ruleset/planner.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc::theresmore_game {

Schema make_schema();
Roster load_units_and_armies(const Schema& schema);
std::vector<Problem> check_scenario(const Scenario& scenario);

Chain army_chain(const Scenario& scenario);
/// The name of the chain's measure of one stack's losses: `attacker_losses_archer`.
std::string losses_metric(const Scenario& scenario, Side side, std::size_t index);

Planner make_planner();

struct Expense {
  std::string resource;
  double amount;
};
using Bill = std::vector<Expense>;

/// What one soldier costs, or nothing if its `recruit_cost` cannot be read.
std::optional<Bill> recruit_cost(const Unit& unit);
/// What the player's losses cost to recruit again, from the stack at `only` or from all.
Bill cost_of_losses(const Scenario& scenario, const Metrics& metrics, std::optional<std::size_t> only = {});

std::vector<Working> mechanics();
std::vector<Working> explain_strikes(const Scenario& scenario, Side side);
Commentary comment_on(const Scenario& scenario, const Result& result);

}  // namespace battlecalc::theresmore_game
