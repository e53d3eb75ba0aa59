#pragma once

#include <string>

#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"
#include "tests/config/games.hpp"

namespace battlecalc {

/// A game whose units carry lists and records.
inline const std::string carrying_game = R"(name: carry
records:
  rider: {fields: {save: whole, hurts: {type: dice, default: 0}}}
  move:
    fields:
      type: {options: [fire, water], default: fire}
      power: {type: whole, min: 0}
      accuracy: {type: fraction, default: 100%}
      tags: {list_of: word}
      rider: {type: rider, default: none}
    table:
      surf: {type: water, power: 90}
      ember: {name: Little Flame, power: 40, tags: [hot], rider: {save: 12}}
stats:
  health: {type: whole, default: 10}
  moves: {list_of: move, max: 4, distinct: true}
  favourite: {type: move, default: none}
  pp: {list_of: {type: whole, min: 0, max: 64}}
  types: {list_of: {options: [fire, water, grass]}, max: 2}
  family: {type: word, default: any}
  motto: {type: text, default: ""}
rules:
  SIDE_uses: {list_of: word}
  SIDE_tier: {type: whole, default: 1}
  weather: {type: move, default: surf}
damage: 1
)";

inline std::shared_ptr<const Ruleset> game_in(const std::string& text) {
  return find_ruleset(parse_yaml(text, "g"), {made_up_games()});
}

}  // namespace battlecalc
