#pragma once

#include <string>

namespace battlecalc::commands {

/// Each blow deals 25, so the fourth kills, on turn 7. The Orc's three blows of 15 leave 75 health.
inline const std::string fixed_duel = R"({"ruleset": "theresmore",
  "attacker": {"name": "Knight", "attack": 60, "defence": 40, "health": 120},
  "defender": {"name": "Orc", "attack": 55, "defence": 35, "health": 100},
  "rules": {"variance": 0}})";

/// A request for that fight. `more` is further keys, each after a comma.
inline std::string duel_with(const std::string& more = "") {
  return R"({"scenario": )" + fixed_duel + more + "}";
}

/// Far more work than any test waits for.
inline const std::string endless_request = duel_with(R"(, "set": ["rules.variance=50%", "attacker.health=1e5",
  "defender.health=1e5", "simulation.method=simulate", "simulation.trials=1e7"])");

/// With 1 health each, the first to strike wins p / (1 - (1 - p)^2) of the time: 2/3 at even odds.
inline const std::string coin_ruleset = R"(name: coin
stats:
  health: {type: whole, min: 1, role: health, example: 1}
  aim: {type: fraction, role: attack, example: 50%}
hit: chance(self.aim)
damage: 1
schedule: alternating
)";

}  // namespace battlecalc::commands
