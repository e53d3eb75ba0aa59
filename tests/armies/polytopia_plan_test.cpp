#include <gmock/gmock.h>

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "framework/config/roster/rosters.hpp"
#include "rulesets/polytopia-game/assault.hpp"
#include "tests/armies/generators.hpp"

namespace battlecalc::armies_test {
namespace {

using polytopia_game::Action;
using polytopia_game::Combatant;
using polytopia_game::Engagement;
using polytopia_game::Skill;
using testing::HasSubstr;

/// The defender's health, the loss, the health lost and the units used: less is better, in turn.
using Rank = std::array<std::int64_t, 4>;

Rank rank_of(const Engagement& engagement, bool stars) {
  const polytopia_game::Assault assault = polytopia_game::play(engagement);
  const polytopia_game::Score& end = assault.end();
  return {end.health.defender, stars ? end.stars_lost.attacker : end.losses.attacker,
          assault.start.health.attacker - end.health.attacker,
          std::ranges::count_if(engagement.attackers,
                                [](const auto& unit) { return unit.action != Action::stay; })};
}

/// The best of every way to go on from `sent` with those at `home`.
Rank best_by_brute_force(const Engagement& sent, const std::vector<Combatant>& home, bool stars,
                         bool may_explode) {
  Rank best = rank_of(sent, stars);
  for (std::size_t next = 0; next < home.size(); ++next) {
    std::vector<Combatant> rest = home;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(next));
    std::vector<Combatant> ways{home[next]};
    if (may_explode && home[next].has(Skill::explode) && home[next].range > 0) {
      ways.push_back(home[next]);
      ways.back().action = home[next].action == Action::explode ? Action::attack : Action::explode;
    }
    for (const Combatant& way : ways) {
      Engagement longer = sent;
      longer.attackers.push_back(way);
      best = std::min(best, best_by_brute_force(longer, rest, stars, may_explode));
    }
  }
  return best;
}

Unit any_unit_of(const Ruleset& ruleset, const std::vector<std::string>& ids) {
  Unit unit =
      complete_unit(ruleset.schema, find_unit(*ruleset.roster, *rc::gen::elementOf(ids)),
                    {{"defence_bonus", *rc::gen::element(1.0, 1.5, 4.0)}, {"poisoned", from_one_to(6) == 1}});
  const Combatant full = polytopia_game::combatant_of(unit, *ruleset.roster);
  if (from_one_to(2) == 1) unit.stats.set("health", from_one_to(static_cast<int>(full.max_health)));
  if (full.has(Skill::doubleattack)) unit.stats.set("attacks", from_one_to(2));
  if (full.has(Skill::splash) && from_one_to(2) == 1) unit.stats.set("action", "splash");
  if (from_one_to(4) == 1) unit.stats.set("distance", 1);
  return unit;
}

Fight any_small_siege() {
  Fight fight{.ruleset = games().at("polytopia-game"), .settings = {.distributions = false}};
  for (int count = from_one_to(5); count > 0; --count) {
    std::vector<Unit>& attackers = fight.scenario.sides.attacker;
    const bool twin = !attackers.empty() && from_one_to(5) == 1;
    attackers.push_back(
        twin ? attackers.front()
             : any_unit_of(*fight.ruleset, {"warrior", "archer", "knight", "catapult", "icearcher", "kiton",
                                            "exida", "phychi", "doomux", "segment", "boomchi", "dagger",
                                            "firedragon", "defender", "hexapod", "mooni"}));
  }
  if (from_one_to(10) == 1)
    fight.scenario.sides.attacker.back() = any_unit_of(*fight.ruleset, {"ciru", "shaman"});
  fight.scenario.sides.defender = {
      any_unit_of(*fight.ruleset, {"giant", "jelly", "jelly", "firedragon", "defender"})};
  return fight;
}

TEST(PolytopiaPlan, IsAsGoodAsTheBestOfEverySubsetAndOrder) {
  EXPECT_TRUE(rc::check([] {
    const Fight fight = any_small_siege();
    const bool stars = from_one_to(2) == 1;
    const bool may_explode = from_one_to(2) == 1;
    const Plan plan = plan_fight(fight, {{"stars", stars}, {"may_explode", may_explode}}).plan;
    const Roster& roster = *fight.ruleset->roster;
    const Engagement given = polytopia_game::engagement_of(fight.scenario, roster);

    RC_ASSERT(plan.exhaustive);
    RC_ASSERT(plan.order.size() + plan.stay_home.size() == given.attackers.size());
    RC_ASSERT(rank_of(polytopia_game::engagement_of(plan.scenario, roster), stars) ==
              best_by_brute_force({{}, given.defender}, given.attackers, stars, may_explode));
  }));
}

std::vector<std::string> labels(const std::vector<Plan::Part>& parts) {
  std::vector<std::string> found(parts.size());
  std::ranges::transform(parts, found.begin(), &Plan::Part::label);
  return found;
}

TEST(PolytopiaPlan, ThoseNotNeededStayHomeAtTheirHealth) {
  const PlannedFight planned =
      plan_fight(polytopia("{unit: warrior, health: 4}, {unit: catapult}", "{unit: warrior}"));
  EXPECT_THAT(labels(planned.plan.order), testing::ElementsAre("Catapult"));
  EXPECT_THAT(labels(planned.plan.stay_home), testing::ElementsAre("Warrior (on 4)"));
  EXPECT_EQ(metric(planned.result, "attacker_health_left"), 14);
}

TEST(PolytopiaPlan, MayBeToSendNoOne) {
  const PlannedFight planned = plan_fight(polytopia("{unit: warrior, health: 1}", "{unit: giant}"));
  EXPECT_TRUE(planned.plan.order.empty());
  EXPECT_EQ(metric(planned.result, "unfinished"), 1);
  EXPECT_EQ(metric(planned.result, "duration"), 0);
}

TEST(PolytopiaPlan, TheStarsOptionSparesTheDearerUnit) {
  // Either captures the giant and is consumed; the dearer has less health to lose.
  const Fight fight = polytopia("{unit: ciru, health: 1, cost: 9}, {unit: ciru}", "{unit: giant}");
  EXPECT_EQ(metric(plan_fight(fight).result, "attacker_stars_lost"), 9);
  EXPECT_EQ(metric(plan_fight(fight, {{"stars", true}}).result, "attacker_stars_lost"), 5);
}

TEST(PolytopiaPlan, ChoosesWhetherToExplodeOnlyWhenItMay) {
  const Fight fight = polytopia("{unit: segment}", "{unit: warrior}");
  EXPECT_EQ(metric(plan_fight(fight).result, "defender_health_left"), 8);
  EXPECT_EQ(metric(plan_fight(fight, {{"may_explode", true}}).result, "defender_health_left"), 5);
}

Fight archers_on_each_health(int count) {
  std::vector<std::string> archers;
  for (int health = 1; health <= count; ++health) {
    archers.push_back(fmt::format("{{unit: archer, max_health: {}}}", health));
  }
  return polytopia(fmt::format("{}", fmt::join(archers, ", ")), "{unit: warrior, max_health: 1e6}");
}

TEST(PolytopiaPlan, ASearchWiderThanItsFirstPassIsStillComplete) {
  // Each archer is at full health and deals 5 to a warrior that stays nearly so.
  const PlannedFight planned = plan_fight(archers_on_each_health(12));
  EXPECT_TRUE(planned.plan.exhaustive);
  EXPECT_EQ(metric(planned.result, "defender_health_left"), 1e6 - 12 * 5);
}

TEST(PolytopiaPlan, PastItsLimitItGivesTheBestFoundAndSaysSo) {
  Fight fight = archers_on_each_health(12);
  fight.settings.effort = 1e-3;
  const PlannedFight planned = plan_fight(fight);
  EXPECT_FALSE(planned.plan.exhaustive);
  EXPECT_THAT(planned.plan.search, HasSubstr("not exhaustive"));
  EXPECT_EQ(planned.plan.order.size(), 12U);
}

TEST(PolytopiaPlan, TakesSixtyFourAttackersAndRefusesMore) {
  Fight fight = polytopia("{unit: archer}", "{unit: warrior, max_health: 1e6}");
  std::vector<Unit>& attackers = fight.scenario.sides.attacker;
  attackers.resize(64, attackers.front());
  EXPECT_EQ(plan_fight(fight).plan.order.size(), 64U);
  attackers.push_back(attackers.front());
  EXPECT_THAT(complaint([&] { plan_fight(fight); }), HasSubstr("at most 64"));
}

}  // namespace
}  // namespace battlecalc::armies_test
