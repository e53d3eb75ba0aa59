// How long `auto` tries for an exact answer.
#include <utility>

#include "framework/engine/evaluate.hpp"
#include "tests/analysis/battle_fixtures.hpp"

namespace battlecalc {
namespace {

using namespace fixtures;

/// Each unit has its own health, so no two are alike and the states multiply.
Battle battle_of(int health) {
  const auto side = [&](int more) {
    return "[{health: " + std::to_string(health + more) +
           ", attack: 1, aim: 50%}, {health: " + std::to_string(health + more + 1) +
           ", attack: 2, aim: 50%}]\n";
  };
  const Fight fight =
      fight_from(volley_game + "tactics: {attacker: random, defender: random}\nattacker: " + side(0) +
                 "defender: " + side(2));
  return make_battle(*fight.ruleset, fight.scenario);
}

struct Attempt {
  Method method;
  double work;  ///< Of the exact solver, which asks whether to stop after each 100,000 steps of it.
};

Attempt attempt(const Battle& battle, Settings settings) {
  int asked = 0;
  settings.threads = 1;
  settings.distributions = false;
  settings.should_stop = [&] { return ++asked < 0; };
  std::vector<std::string> warnings;
  const Method method = evaluate(battle, settings, warnings).method;
  const int in_all = std::exchange(asked, 0);
  settings.method = Method::simulate;
  if (method == Method::simulate) evaluate(battle, settings, warnings);
  return {method, 1e5 * (in_all - asked)};
}

TEST(Auto, LosesLittleOnAnAttemptThatFailsAndLessForEachOfManyFights) {
  for (const int health : {12, 16, 24, 100}) {
    const Battle battle = battle_of(health);
    const Attempt alone = attempt(battle, {.trials = 100});
    EXPECT_EQ(alone.method, Method::simulate);
    EXPECT_LT(alone.work, 3e7) << health;
    EXPECT_LT(attempt(battle, {.trials = 100, .fights = 100}).work, 1e6) << health;
  }
}

TEST(Auto, SolvesALongRaceThatWouldTakeAsLongToSample) {
  const Fight fight = fight_from(
      "ruleset: dnd5e\nattacker: {unit: ogre, health: 200000}\ndefender: {unit: ogre, health: 100000}");
  std::vector<std::string> warnings;
  EXPECT_EQ(evaluate(make_battle(*fight.ruleset, fight.scenario), {}, warnings).method, Method::exact);
}

TEST(Auto, SolvesASmallFightWhateverTheTrials) {
  EXPECT_EQ(attempt(battle_of(1), {.trials = 1}).method, Method::exact);
  EXPECT_EQ(attempt(battle_of(1), {.fights = 100'000}).method, Method::exact);
  EXPECT_EQ(attempt(battle_of(5), {}).method, Method::exact);
}

}  // namespace
}  // namespace battlecalc
