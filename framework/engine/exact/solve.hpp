#pragma once

#include "framework/engine/budget.hpp"
#include "framework/engine/race/prepared_race.hpp"
#include "framework/engine/results/evaluation.hpp"

namespace battlecalc {

/// Each throws Refusal, with the reason, when it cannot give an exact answer within the budget.
Evaluation solve_race(const PreparedRace& prepared, const Settings& settings, Budget& budget);
/// With `may_give_up`, that is as soon as it looks likely.
Evaluation solve_chain(const Chain& chain, const Settings& settings, Budget& budget,
                       bool may_give_up = false);

class Forecast;
class Player;
class StateGraph;

/// Expands every state that the graph's first leads to. It may hold `room` times the usual number of them.
void explore(StateGraph& graph, const Player* player, double room, Budget& budget,
             Forecast* forecast = nullptr);

}  // namespace battlecalc
