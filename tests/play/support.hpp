#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "framework/commands/api/api.hpp"
#include "framework/config/load.hpp"
#include "framework/engine/run.hpp"
#include "rulesets/builtin.hpp"

namespace battlecalc::play {

inline const commands::Library& library() {
  static const commands::Library games{builtin_rulesets()};
  return games;
}

inline Fight fight_in(const std::string& text, const std::vector<std::string>& overrides = {}) {
  return parse_fight(text, "fight.yaml", library().registry(), {.overrides = overrides});
}

inline Result solved(const std::string& text, const std::vector<std::string>& overrides = {}) {
  const Fight fight = fight_in(text, overrides);
  return run(*fight.ruleset, fight.scenario, {.method = Method::exact});
}

inline double score_in(const std::string& text, const std::vector<std::string>& overrides = {}) {
  return solved(text, overrides).metrics["attacker_score"].value();
}

inline std::string mistake_in(const std::string& text, const std::vector<std::string>& overrides = {}) {
  try {
    solved(text, overrides);
  } catch (const BadInput& error) {
    return error.what();
  }
  return "no mistake";
}

/// The attacker has one turn. Its jab lands 50% of the time, its lunge 80% and its flourish 10%.
inline const std::string one_turn = R"(
ruleset:
  stats: {health: whole}
  hit: if self.is_attacker then 50% else 100%
  damage: 1
  actions:
    lunge: {optional: true, prefer: false, when: self.is_attacker, hit: 80%, verb: lunges at}
    flourish: {optional: true, prefer: false, when: self.is_attacker, hit: 10%}
attacker: {name: Ann, health: 1}
defender: {name: Bob, health: 1}
)";

/// The punch goes first, but lands only on a foe who attacks. With n of them it wins n times in n + 1.
inline const std::string punch = R"(
ruleset:
  stats: {health: {type: whole, default: 1}, punches: whole}
  damage: 1
  schedule:
    policy: rounds
    declare: true
    initiative: if self.action == "punch" then 2 else count(not self.is_attacker)
  actions:
    punch: {optional: true, uses: self.punches, hit: target.action == "attack"}
    boost: {optional: true, prefer: false, when: not self.is_attacker, target: self}
attacker: {punches: 3}
defender: {punches: 0}
tactics: best
)";

/// Far too large to solve. The habit strikes the wall first, and never uses the strong blow.
inline const std::string siege = R"(
ruleset:
  stats: {health: whole, power: whole}
  hit: 70%
  damage: d6 * self.power
  actions:
    smash: {optional: true, prefer: false, when: self.is_attacker, uses: 2, damage: 3d6}
attacker: [{name: Knight, health: 40, power: 1, count: 4}]
defender: [{name: Wall, health: 70, power: 0}, {name: Archer, health: 25, power: 2, count: 4}]
simulation: {trials: 400}
)";

}  // namespace battlecalc::play
