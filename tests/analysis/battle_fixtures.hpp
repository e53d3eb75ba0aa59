#pragma once

#include "framework/config/scenario/request.hpp"
#include "tests/analysis/fixtures.hpp"

namespace battlecalc::fixtures {

/// Both sides strike at once, and each unit lands its `attack` with the chance `aim`.
inline const std::string volley_game = R"(
ruleset:
  name: volley
  stats:
    health: {type: whole}
    attack: {type: whole}
    aim: {type: fraction, default: 100%}
  hit: chance(self.aim)
  damage: self.attack
  schedule: simultaneous
)";

inline LoadedFight volley_with_open_sides(const std::string& rest) {
  return read_fight({.document = parse_yaml(volley_game + rest, "test.yaml"), .open = {true, true}},
                    {games()});
}

}  // namespace battlecalc::fixtures
