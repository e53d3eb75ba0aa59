#include <fmt/format.h>

#include <tuple>

#include "framework/document/text.hpp"
#include "framework/policy/combat/battle_walker.hpp"
#include "framework/policy/combat/narrator.hpp"

namespace battlecalc::combat {

Fight& BattleWalker::played() const {
  if (!played_) played_ = std::make_unique<Fight>(*lineup_, fight_.variant);
  return *played_;
}

void BattleWalker::begin(Random random) {
  random_ = random;
  played().chooser.roll_with(random_);
  played_->begin();
}

bool BattleWalker::play(std::size_t steps) {
  played_->play(steps);
  return played_->state.is_over();
}

State BattleWalker::state() {
  fight_.state = played_->state;
  both_stand_ = false;
  State key;
  keys().save(key);
  return key;
}

const Ending& BattleWalker::finish(std::span<double> counters) {
  if (!counters.empty()) {
    for (std::size_t counter = 0; counter < counters.size(); ++counter)
      counters[counter] += played_->counters[counter];
    played_->count_units(1, counters);
  }
  return played_->judge();
}

std::string BattleWalker::busiest() const {
  const ActionRules* busiest = nullptr;
  double most = 0;
  for (std::size_t action = 0; action + 1 < lineup_->actions.size(); ++action) {
    double taken = 0;
    for (const Repertoire& repertoire : lineup_->repertoires) {
      if (const int counter = repertoire.counters[action]; counter >= 0)
        taken += played().counters[static_cast<std::size_t>(counter)];
    }
    if (taken > most) std::tie(busiest, most) = std::pair{&lineup_->actions[action], taken};
  }
  if (busiest == nullptr) return {};
  return fmt::format("the {} {} was taken {:.0f} times", busiest->action.event ? "trigger" : "action",
                     in_quotes(busiest->action.name), most);
}

FightLog BattleWalker::log(Random random, std::size_t steps) {
  begin(random);
  Fight& fight = *played_;
  Narrator narrator{fight};
  fight.narrator = &narrator;
  // Not every step has something to tell.
  while (!play(fight.progress.steps + 1) && narrator.log.entries.size() < steps &&
         fight.progress.steps < 100 * steps) {
  }
  narrator.landed({});
  fight.narrator = nullptr;
  if (fight.state.is_over()) narrator.log.outcome = fight.judge().outcome;
  return std::move(narrator.log);
}

}  // namespace battlecalc::combat
