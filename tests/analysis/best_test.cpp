#include "framework/analysis/best/best.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "framework/engine/run.hpp"
#include "tests/analysis/battle_fixtures.hpp"

namespace battlecalc {
namespace {

using namespace fixtures;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

struct MadeUpItem {
  std::vector<int> slots;
  int cost;
  int attack;
  int defence;
  int health_percent;
};

std::vector<MadeUpItem> made_up_items(std::size_t count, unsigned slots, unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](unsigned end) { return static_cast<int>(random() % end); };
  std::vector<MadeUpItem> items;
  while (items.size() < count) {
    MadeUpItem& item = items.emplace_back(
        MadeUpItem{{below(slots)}, 5 + below(40), below(12) - 2, below(8) - 2, 95 + below(20)});
    if (below(4) == 0 && item.slots[0] != 0) item.slots.push_back(0);
  }
  return items;
}

const std::string hero_and_troll = R"(
ruleset: theresmore
attacker: {attack: 45, defence: 25, health: 100}
defender: {attack: 55, defence: 30, health: 130}
rules: {variance: 40%}
)";

Fight fight_with(const std::vector<MadeUpItem>& items, const std::vector<std::string>& overrides = {}) {
  std::string text = hero_and_troll + "items:\n";
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto& [slots, cost, attack, defence, health] = items[i];
    text += fmt::format(
        "- {{name: i{}, slot: [{}], cost: {}, attack: {}, defence: {}, multiply: {{health: {}%}}}}\n", i,
        fmt::join(slots, ", "), cost, attack, defence, health);
  }
  return fight_from(text, overrides);
}

/// The metric of every subset of the items that is allowed, with the stats added up here, from the best down.
std::vector<double> brute_force(const std::vector<MadeUpItem>& items, int budget, const std::string& metric,
                                double sign) {
  const Fight bare = fight_from(hero_and_troll);
  std::vector<double> values;
  for (unsigned subset = 0; subset < 1U << items.size(); ++subset) {
    Scenario scenario = bare.scenario;
    Stats& stats = scenario.unit(Side::attacker).stats;
    std::vector<int> slots;
    int cost = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if ((subset >> i & 1U) == 0) continue;
      slots.insert(slots.end(), items[i].slots.begin(), items[i].slots.end());
      cost += items[i].cost;
      stats.set_all({{"attack", stats["attack"] + items[i].attack},
                     {"defence", stats["defence"] + items[i].defence},
                     {"health", stats["health"] * items[i].health_percent / 100}});
    }
    std::ranges::sort(slots);
    if (cost > budget || std::ranges::adjacent_find(slots) != slots.end()) continue;
    values.push_back(run(*bare.ruleset, scenario, {.distributions = false}).metrics[metric].value());
  }
  std::ranges::sort(values, std::greater{}, [&](double value) { return sign * value; });
  return values;
}

std::vector<double> top_five(std::vector<double> values) {
  values.resize(BestRequest::shown);
  return values;
}

TEST(Best, GearAgreesWithBruteForce) {
  for (unsigned seed = 1; seed <= 3; ++seed) {
    const std::vector<MadeUpItem> items = made_up_items(9, 4, seed);
    const Fight fight = fight_with(items);
    const Shop shop = gear_shop(fight, "attacker", 70);
    const std::vector<double> wins = brute_force(items, 70, "attacker_win", 1);
    const BestChoices best = find_best(fight, shop, {});
    EXPECT_TRUE(best.exhaustive);
    EXPECT_EQ(best.tried, wins.size());
    EXPECT_THAT(numbers(best.table, "attacker_win"), are_near(top_five(wins)));
    EXPECT_NEAR(best.best.back().behind.value(), wins[0] - wins[4], 1e-7);
    const BestChoices safest =
        find_best(fight, shop, {.metric = "defender_damage_per_attack", .maximise = false});
    EXPECT_THAT(numbers(safest.table, "defender_damage_per_attack"),
                are_near(top_five(brute_force(items, 70, "defender_damage_per_attack", -1))));
  }
}

TEST(Best, ASearchSaysSoAndStillFindsTheBestOfASmoothProblem) {
  const std::vector<MadeUpItem> items = made_up_items(12, 7, 4);
  const Fight fight = fight_with(items);
  const std::vector<double> wins = brute_force(items, 110, "attacker_win", 1);
  const BestChoices best =
      find_best(fight, gear_shop(fight, "attacker", 110), {.max_fights = std::ssize(wins) * 3 / 4});
  EXPECT_FALSE(best.exhaustive);
  EXPECT_LT(best.tried, wins.size());
  EXPECT_THAT(best.table.notes, Contains(HasSubstr("a better one may exist")));
  EXPECT_NEAR(numbers(best.table, "attacker_win")[0], wins[0], 1e-7);
}

TEST(Best, SampledFinalistsRunOnAFreshSeedWhateverTheThreads) {
  const std::vector<MadeUpItem> items = made_up_items(9, 4, 2);
  const auto best_with = [&](const char* threads) {
    const Fight fight = fight_with(items, {"simulation.method=simulate", "simulation.trials=4000", threads});
    return find_best(fight, gear_shop(fight, "attacker", 70), {});
  };
  const BestChoices best = best_with("simulation.threads=1");
  const Result& first = best.best[0].result;
  EXPECT_NE(first.seed, Settings{}.seed);
  EXPECT_EQ(first.trials, 4000);
  EXPECT_NEAR(first.metrics["attacker_win"].value(), brute_force(items, 70, "attacker_win", 1)[0],
              4 * 0.5 / std::sqrt(4000));
  EXPECT_EQ(best_with("simulation.threads=2").table.rows, best.table.rows);
}

TEST(Best, ChoicesThatSamplingCannotPartAreNamed) {
  const Fight fight =
      fight_from(hero_and_troll +
                 "simulation: {method: simulate, trials: 1000}\n"
                 "items: [{name: A, slot: x, attack: 20}, {name: B, slot: x, attack: 20.01}]");
  const BestChoices best = find_best(fight, gear_shop(fight, "attacker", {}), {});
  EXPECT_TRUE(best.best[1].tied);
  EXPECT_FALSE(best.best[2].tied);
  EXPECT_THAT(best.table.notes, Contains(HasSubstr("Ranks 1 and 2 cannot be told apart")));
}

TEST(Best, FallingQuicklyIsNotTheLeastDuration) {
  // Bare, the attacker falls in round 1. With the mail it wins in round 3.
  const Fight fight = fight_from(
      volley_game +
      "attacker: {health: 1, attack: 1}\ndefender: {health: 3, attack: 1}\nitems: [{name: Mail, health: 5}]");
  const BestChoices best =
      find_best(fight, gear_shop(fight, "attacker", {}), {.metric = "duration", .maximise = false});
  EXPECT_THAT(words(best.table, "choice"), ElementsAre("Mail", "nothing"));
  EXPECT_THAT(numbers(best.table, "duration"), ElementsAre(3, 1));
}

BestChoices best_army(const std::string& more, double budget, const BestRequest& request) {
  // The ogre fells one a round, and stands until it has taken 6. So three who never miss fall with it, four
  // win and lose 2, and six lose only 1, as one alone does.
  const LoadedFight loaded = volley_with_open_sides(
      "roster: [{name: Guard, cost: 1, health: 1, attack: 1}]\ndefender: {health: 6, attack: 1}\n" + more);
  const Fight& fight = loaded.fight;
  return find_best(fight,
                   army_shop(fight, Side::attacker,
                             entrants_of(fight.ruleset->schema, *loaded.roster, Side::attacker), budget),
                   request);
}

TEST(Best, LosingCheaplyRanksBelowWinning) {
  for (const char* method : {"", "simulation: {method: simulate, trials: 100}"}) {
    for (const char* metric : {"attacker_losses", "attacker_damage_taken", "duration_p90"}) {
      const BestChoices best = best_army(method, 5, {.metric = metric, .maximise = false});
      EXPECT_THAT(words(best.table, "choice"),
                  ElementsAre("4 Guard", "5 Guard", "1 Guard", "2 Guard", "3 Guard"));
      EXPECT_THAT(best.table.title, HasSubstr("win chance 100%"));
      EXPECT_EQ(best.best[2].behind, std::nullopt);
      EXPECT_FALSE(best.best[3].tied);
      EXPECT_THAT(best_army(method, 30, {.metric = metric, .maximise = false}).table.title,
                  HasSubstr("is 6 Guard"));
    }
  }
  EXPECT_THAT(best_army("", 2, {.metric = "attacker_losses", .maximise = false}).table.title,
              testing::StartsWith("No army wins half the time."));
}

TEST(Best, AStalemateIsNotAsGoodAsAWin) {
  // The wall cannot be hurt and hurts nobody. With the pike, the defender wins 9 of the 10 parts.
  const Fight fight = fight_from(R"(
ruleset:
  stats: {health: whole, aim: fraction, walled: {default: 0}}
  hit: chance(self.aim) and target.walled == 0
  damage: 1
  schedule: {policy: simultaneous, limit: 1}
items: [{name: Wall, slot: hand, walled: 1}, {name: Pike, slot: hand, aim: 100%}]
attacker: {health: 1, aim: 10%}
defender: {health: 1, aim: 0}
)");
  const BestChoices best = find_best(fight, gear_shop(fight, "defender", {}), {});
  EXPECT_THAT(words(best.table, "choice"), ElementsAre("Pike", "Wall", "nothing"));
  EXPECT_THAT(numbers(best.table, "defender_score"), are_near({0.95, 0.5, 0.45}));
  EXPECT_THAT(best.table.title, HasSubstr("score 95%, win chance 90%"));
}

TEST(Best, UnderABudgetAnItemWithNoCostIsLeftOut) {
  const Fight fight = fight_from(hero_and_troll +
                                 "items: [{name: Relic, attack: 50}, {name: Stick, cost: 0, attack: 1}, "
                                 "{name: Club, cost: 5, attack: 9}]");
  const BestChoices best = find_best(fight, gear_shop(fight, "attacker", 5), {});
  EXPECT_THAT(words(best.table, "choice"), ElementsAre("Stick, Club", "Club", "Stick", "nothing"));
  EXPECT_THAT(best.table.notes, Contains(HasSubstr("left out, with no cost: Relic")));
  EXPECT_THAT(words(find_best(fight, gear_shop(fight, "attacker", {}), {}).table, "choice")[0],
              HasSubstr("Relic"));
}

TEST(Best, ALoadoutThatBreaksABoundIsCountedAndLeftOut) {
  const Fight fight =
      fight_from(hero_and_troll + "items: [{name: Curse, health: -500}, {name: Club, attack: 1}]");
  const BestChoices best = find_best(fight, gear_shop(fight, "defender", {}), {});
  EXPECT_THAT(words(best.table, "choice"), ElementsAre("Club", "nothing"));
  EXPECT_THAT(best.table.notes, Contains(HasSubstr("No answer for 2 of them")));
}

TEST(Best, ASearchThatMeetsALimitIsNotExhaustive) {
  const Fight fight = fight_from(volley_game +
                                 "attacker: {health: 9, attack: 1, aim: 50%}\ndefender: {health: 9, attack: "
                                 "0}\nsimulation: {method: simulate}\n"
                                 "items: [{name: Mountain, health: 1e9}]");
  const BestChoices best = find_best(fight, gear_shop(fight, "defender", {}), {});
  EXPECT_FALSE(best.exhaustive);
  EXPECT_THAT(best.table.notes, Contains(HasSubstr("a better one may be among them")));
}

TEST(Best, AnArmyAgreesWithBruteForceAndListsTheCheapestFirst) {
  const std::string scenario =
      "roster: [{name: Tank, cost: 6, health: 1, attack: 1, aim: 60%}, {name: Foot, cost: 3, health: 1, "
      "attack: 1, aim: 25%},"
      " {name: Gun, cost: 4, health: 1, attack: 1, aim: 45%}]\ndefender: 2 tank, foot\n";
  std::vector<double> wins;
  for (int foot = 0; foot <= 5; ++foot) {
    for (int guns = 0; guns <= 3; ++guns) {
      for (int tanks = 0; tanks <= 2; ++tanks) {
        if (foot + guns + tanks == 0 || 3 * foot + 4 * guns + 6 * tanks > 15) continue;
        const Fight fight = fight_from(volley_game + scenario +
                                       fmt::format("attacker: {} foot, {} gun, {} tank", foot, guns, tanks));
        wins.push_back(run(*fight.ruleset, fight.scenario).metrics["attacker_win"].value());
      }
    }
  }
  std::ranges::sort(wins, std::greater{});
  const LoadedFight loaded = volley_with_open_sides(scenario);
  const Fight& fight = loaded.fight;
  const Shop shop = army_shop(fight, Side::attacker,
                              entrants_of(fight.ruleset->schema, *loaded.roster, Side::attacker), 15);
  const BestChoices best = find_best(fight, shop, {.metric = "attacker_win"});
  EXPECT_EQ(best.tried, wins.size());
  EXPECT_THAT(numbers(best.table, "attacker_win"), are_near(top_five(wins)));
}

TEST(Best, AChanceThatIsToBeSmallIsSaidToBeHeldDown) {
  const LoadedFight loaded = volley_with_open_sides(
      "roster: [{name: Foot, cost: 3, health: 1, attack: 1, aim: 50%}]\nattacker: foot\n");
  const Fight& fight = loaded.fight;
  const Shop shop =
      army_shop(fight, Side::defender, entrants_of(fight.ruleset->schema, *loaded.roster, Side::defender), 3);
  // One against one at once: a win, a loss and a draw are equally likely.
  EXPECT_THAT(find_best(fight, shop, {.metric = "attacker_win", .maximise = false}).table.title,
              HasSubstr("holds 'Win chance (attacker)' down to 33.33%"));
}

TEST(Choices, TooManyAreKnownAtOnce) {
  EXPECT_EQ(Baskets(std::vector<Offer>(10), 0, 100).all(1024)->size(), 1024);
  EXPECT_FALSE(Baskets(std::vector<Offer>(10), 0, 100).all(1023));
  EXPECT_FALSE(Baskets(std::vector<Offer>(20'000), 0, 20'000).all(100'000));
}

}  // namespace
}  // namespace battlecalc
