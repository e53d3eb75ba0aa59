
#include <memory>
#include <utility>

#include "framework/battle/make_battle.hpp"

namespace battlecalc::battle {

Chain make_chain(const Race& race) {
  // The shared roll picks a branch of the strike, and each policy reads its answer from that.
  const auto shared = std::make_shared<const Race>(race);
  const auto branch = [shared](const Context& context) -> const Strike::Branch& {
    return shared->strikes[context.self.side()].branches[static_cast<std::size_t>(context.roll.front())];
  };
  const auto pick_branch = [shared](const Context& context) {
    std::vector<Weighted<std::vector<double>>> rolls;
    for (const Strike::Branch& each : shared->strikes[context.self.side()].branches) {
      rolls.push_back({each.chance, {static_cast<double>(rolls.size())}});
    }
    return rolls;
  };
  const auto certain_if = [](bool holds) { return Probability{holds ? 1.0 : 0.0}; };
  const DuelSlots duel{
      .hit = {[=](const Context& context, const Modifiers&) { return certain_if(branch(context).landed); }},
      .crit = {[=](const Context& context) { return Critical{certain_if(branch(context).critical)}; }},
      .damage = {[=](const Context& context, const Modifiers&) { return branch(context).damage; }},
      .schedule = {[shared](const Context&) { return shared->schedule; }},
      .shared_roll = pick_branch,
      .health = {"health", [shared](const Context& context) { return shared->health[context.self.side()]; }},
      .health_counts_units = race.health_counts_units,
  };
  Rules rules = rules_of(duel);
  const Scenario anyone{.sides = {{Unit{}}, {Unit{}}}};
  for (std::size_t index = 0; index < race.measures.size(); ++index) {
    const auto measure = [shared, index](const Context& context) {
      return shared->measured[outcome_when({!context.allies().empty(), !context.enemies().empty()})][index];
    };
    rules.measures.push_back({race.measures[index], Term{"", measure}});
  }
  return make_chain(std::make_shared<const Rules>(std::move(rules)), anyone);
}

}  // namespace battlecalc::battle
