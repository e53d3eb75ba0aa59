#pragma once

#include <optional>
#include <string>

#include "battlecalc/ruleset/ruleset.hpp"
#include "exploding_die.hpp"

namespace siege {

struct ThinnestWalls {
  std::optional<double> priority(const battlecalc::Context& context) const {
    return -context.target["walls"];
  }
  std::string describe() const { return "A unit strikes the enemy that was built with the thinnest walls."; }
};

/// The same engines, with a choice of target, an action and a trigger.
inline battlecalc::Ruleset great_siege(battlecalc::Ruleset game) {
  using namespace battlecalc;
  game.schema.name = "great-siege";
  DuelSlots& duel = *game.duel;
  duel.target = target_slot(ThinnestWalls{});
  duel.actions.push_back({.name = "firepot", .uses = 1.0, .damage = damage_slot(ExplodingDie{12.0})});
  duel.actions.push_back({.name = "return_fire", .event = Event::attacked, .cooldown = 1.0});
  return game;
}

}  // namespace siege
