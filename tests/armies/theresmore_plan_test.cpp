#include <gmock/gmock.h>

#include <numeric>

#include "tests/armies/generators.hpp"
#include "tests/armies/plain_theresmore.hpp"

namespace battlecalc::armies_test {
namespace {

/// The chance of not winning, the losses, and the enemy's losses negated: less is better, in turn.
using Merit = std::array<double, 3>;

Merit merit_of(const Result& result) {
  const auto rounded = [&](const char* name) { return std::round(metric(result, name) * 1e8) / 1e8; };
  return {1 - rounded("attacker_win"), rounded("attacker_losses"), -rounded("defender_losses")};
}

Merit plain_merit(const Fight& fight) {
  PerSide<plain::Army> armies = plain::armies_of(fight.scenario);
  plain::fight(armies);
  return {armies.attacker.line.empty() ? 1.0 : 0.0, armies.attacker.losses, -armies.defender.losses};
}

template <std::invocable<const Fight&> Judge>
Merit best_of_every_order(const Fight& fight, const Judge& judge) {
  const std::vector<Unit>& stacks = fight.scenario.sides.attacker;
  std::vector<std::size_t> order(stacks.size());
  std::iota(order.begin(), order.end(), 0);
  Fight ordered = fight;
  Merit best{2, 0, 0};
  do {
    std::ranges::transform(order, ordered.scenario.sides.attacker.begin(),
                           [&](auto index) { return stacks[index]; });
    best = std::min(best, judge(ordered));
  } while (std::ranges::next_permutation(order).found);
  return best;
}

double soldiers_of(const Scenario& scenario) {
  double soldiers = 0;
  for (const Unit& unit : scenario.sides.attacker) soldiers += unit.stats["count"];
  return soldiers;
}

/// Of every count of the stacks from `index` on: the fewest soldiers who win, and their best merit.
std::pair<double, Merit> fewest_by_brute_force(Fight fight, std::size_t index = 0) {
  constexpr double too_many = 1e9;
  if (index == fight.scenario.sides.attacker.size()) {
    const Merit merit = best_of_every_order(fight, plain_merit);
    return {merit[0] == 0 ? soldiers_of(fight.scenario) : too_many, merit};
  }
  std::pair<double, Merit> best{too_many, {}};
  Stats& stats = fight.scenario.sides.attacker[index].stats;
  for (int count = static_cast<int>(stats["count"]); count >= 0; --count) {
    stats.set("count", count);
    best = std::min(best, fewest_by_brute_force(fight, index + 1));
  }
  return best;
}

TEST(TheresmorePlan, IsAsGoodAsTheBestOfEveryOrder) {
  EXPECT_TRUE(rc::check([] {
    const Fight fight = any_armies({4, 3}, 10);
    const PlannedFight planned = plan_fight(fight);
    RC_ASSERT(planned.plan.exhaustive);
    RC_ASSERT(merit_of(planned.result) == best_of_every_order(fight, plain_merit));
  }));
}

TEST(TheresmorePlan, IsAsGoodAsTheBestOfEveryOrderWhenSizesAreDrawn) {
  EXPECT_TRUE(rc::check([] {
    Fight fight = any_armies({3, 2}, 8);
    fight.scenario.rules.set("difficulty", from_one_to(2) == 1 ? "hard" : "impossible");
    const PlannedFight planned = plan_fight(fight);
    RC_ASSERT(planned.plan.exhaustive);
    RC_ASSERT(merit_of(planned.result) ==
              best_of_every_order(fight, [](const Fight& ordered) { return merit_of(result_of(ordered)); }));
  }));
}

TEST(TheresmorePlan, FewestIsTheSmallestOfEveryPartInEveryOrder) {
  EXPECT_TRUE(rc::check([] {
    const Fight fight = any_armies({3, 2}, 3);
    RC_PRE(best_of_every_order(fight, plain_merit)[0] == 0);
    const PlannedFight planned = plan_fight(fight, {{"fewest", true}});
    RC_ASSERT(planned.plan.exhaustive);
    RC_ASSERT(std::pair(soldiers_of(planned.plan.scenario), merit_of(planned.result)) ==
              fewest_by_brute_force(fight));
  }));
}

TEST(TheresmorePlan, FewestSaysWhoStaysHome) {
  // Each archer kills a bandit and each bandit an archer, so one more than the 17 is needed.
  const Plan plan =
      plan_fight(theresmore("{unit: archer, count: 50}", "{army: ancient_hideout}"), {{"fewest", true}}).plan;
  EXPECT_EQ(plan.order.at(0).label, "18 Archer");
  EXPECT_EQ(plan.stay_home.at(0).label, "32 Archer");
}

TEST(TheresmorePlan, FewestMustBeatTheLargestArmyThatMayBeDrawn) {
  // 17 × 4.5 × 1.3 is 99.45.
  const PlannedFight planned = plan_fight(
      theresmore("{unit: archer, count: 500}", "{army: ancient_hideout}", "deity"), {{"fewest", true}});
  EXPECT_EQ(soldiers_of(planned.plan.scenario), 100);
  EXPECT_NEAR(metric(planned.result, "attacker_win"), 1, 1e-12);
}

TEST(TheresmorePlan, FewestSaysSoWhenTheWholeArmyLoses) {
  const Plan plan =
      plan_fight(theresmore("{unit: archer, count: 5}", "{army: ancient_hideout}"), {{"fewest", true}}).plan;
  EXPECT_THAT(plan.search, testing::HasSubstr("No winning order"));
  EXPECT_TRUE(plan.stay_home.empty());
}

constexpr const char* large_army =
    "{unit: cannon, count: 40}, {unit: archer, count: 90}, {unit: knight, count: 80}, {unit: cleric, count: "
    "70}, "
    "{unit: warrior, count: 60}, {unit: paladin, count: 90}, {unit: jager, count: 50}, {unit: phalanx, "
    "count: 99}";

TEST(TheresmorePlan, PastItsBudgetItStillImprovesTheOrderAndSaysSo) {
  Fight fight = theresmore(large_army, "{army: dark_village}");
  fight.settings.effort = 1e-3;
  const PlannedFight planned = plan_fight(fight);
  EXPECT_FALSE(planned.plan.exhaustive);
  EXPECT_THAT(planned.plan.search, testing::HasSubstr("not exhaustive"));
  EXPECT_LT(merit_of(planned.result), merit_of(result_of(fight)));
}

TEST(TheresmorePlan, PastItsBudgetFewestStillWinsWithNoSoldierToSpare) {
  Fight fight = theresmore(large_army, "{army: dark_village}");
  fight.settings.effort = 5e-3;
  const PlannedFight planned = plan_fight(fight, {{"fewest", true}});
  EXPECT_FALSE(planned.plan.exhaustive);
  EXPECT_EQ(metric(planned.result, "attacker_win"), 1);
  for (std::size_t index = 0; index < planned.plan.order.size(); ++index) {
    fight.scenario = planned.plan.scenario;
    Stats& stats = fight.scenario.sides.attacker[index].stats;
    stats.set("count", stats["count"] - 1);
    EXPECT_EQ(plain_merit(fight)[0], 1);
  }
}

TEST(TheresmorePlan, FewestHasABudgetOfItsOwnAfterTheOrders) {
  Fight fight = theresmore(large_army, "{army: dark_village}");
  fight.settings.effort = 1e-4;
  EXPECT_FALSE(plan_fight(fight, {{"fewest", true}}).plan.stay_home.empty());
}

TEST(TheresmorePlan, ASearchOnSomeOfTheEnemysSizesSaysSo) {
  Fight fight = theresmore("{unit: cannon, count: 3000}, {unit: paladin, count: 9000}",
                           "{army: orc_war_party_13}", "deity");
  fight.settings.trials = 100;
  fight.settings.effort = 1e-2;
  const PlannedFight planned = plan_fight(fight);
  EXPECT_FALSE(planned.plan.exhaustive);
  EXPECT_THAT(planned.plan.search, testing::HasSubstr("of the armies that the enemy may field"));
  EXPECT_LE(merit_of(planned.result), merit_of(result_of(fight)));
}

}  // namespace
}  // namespace battlecalc::armies_test
