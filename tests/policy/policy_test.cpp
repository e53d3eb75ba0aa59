#include <gmock/gmock.h>

#include "framework/engine/run.hpp"
#include "framework/policy/crit.hpp"
#include "framework/policy/damage.hpp"
#include "framework/policy/hit.hpp"
#include "framework/policy/schedules.hpp"
#include "framework/ruleset/describe.hpp"
#include "framework/ruleset/registry.hpp"

namespace battlecalc {
namespace {

using testing::ElementsAre;

static_assert(HitPolicy<OpposedRolls> && CritPolicy<Multiplier> && SchedulePolicy<TimedIntervals>);
static_assert(DamagePolicy<WithVariance<BestOfRolls>> && !DamagePolicy<AlwaysHits>);

const Scenario plain = make_scenario({}, {{"health", 10}}, {{"health", 10}});
const Context anyone = context_of(plain, Side::attacker);

double opposed(double accuracy, double protection, Modifiers modifiers = {}) {
  return OpposedRolls{accuracy, protection, 2}.hit(anyone, modifiers).value();
}

template <class Hit, class Crit, class Damage>
Strike strike_of(const Hit& hit, const Crit& crit, const Damage& damage) {
  return *first_strike({.duel = slots_of(Duel{hit, crit, damage, AlternatingTurns{}})}, plain,
                       Side::attacker);
}

TEST(OpposedRolls, FollowsTheAreaUnderTheDiagonal) {
  EXPECT_DOUBLE_EQ(opposed(50, 50), 0.5);
  EXPECT_DOUBLE_EQ(opposed(1, 150), 1.0 / 300);
  EXPECT_DOUBLE_EQ(opposed(150, 1), 1 - 1.0 / 300);
}

TEST(OpposedRolls, NoProtectionStillRollsUpToItsTop) {
  EXPECT_DOUBLE_EQ(opposed(10, 0), 0.9);
  // The guard's roll from −6 to 2 is above 0 a quarter of the time, and then wins one time in ten.
  EXPECT_DOUBLE_EQ(opposed(10, -6), 0.975);
}

TEST(OpposedRolls, CriticalCanMissAgainstHigherProtection) {
  EXPECT_DOUBLE_EQ(opposed(30, 40, {.best_hit_roll = true}), 0.75);
  EXPECT_EQ(opposed(40, 40, {.best_hit_roll = true}), 1);
}

TEST(FixedChance, RefusesAChanceAboveOne) {
  EXPECT_EQ(FixedChance{0.3}.hit(anyone, {}).value(), 0.3);
  EXPECT_THROW(FixedChance{1.3}.hit(anyone, {}), BadInput);
}

TEST(AttackMinusDefence, StopsAtItsMinimum) {
  EXPECT_EQ((AttackMinusDefence{60, 35, 1}.damage(anyone, {})), Distribution{25});
  EXPECT_EQ((AttackMinusDefence{5, 50, 1}.damage(anyone, {})), Distribution{1});
}

TEST(DefenceRatio, StopsHalfAtItsHalfPoint) {
  EXPECT_EQ((DefenceRatio{8, 5, 5}.damage(anyone, {})), Distribution{4});
  EXPECT_EQ((DefenceRatio{8, 15, 5}.damage(anyone, {})), Distribution{2});
}

TEST(BestOfRolls, FavoursHighRolls) {
  EXPECT_THAT((BestOfRolls{2, 2}.damage(anyone, {}).pieces()),
              ElementsAre(Piece{1, 1, 0.25}, Piece{2, 2, 0.75}));
}

TEST(WithVariance, TurnsEachValueIntoARange) {
  EXPECT_THAT((WithVariance{BestOfRolls{2}, 0.5}.damage(anyone, {}).pieces()),
              ElementsAre(Piece{0.5, 1.5, 0.5}, Piece{1, 3, 0.5}));
}

TEST(Multiplier, ScalesTheWholeRange) {
  const Strike strike =
      strike_of(AlwaysHits{}, Multiplier{0.25, 2}, WithVariance{AttackMinusDefence{10, 0.0}, 0.1});
  EXPECT_THAT(strike.damage().pieces(), ElementsAre(Piece{9, 11, 0.75}, Piece{18, 22, 0.25}));
}

TEST(ForcedMaximum, TakesTheTopOfAnyDamagePolicy) {
  const Strike strike = strike_of(FixedChance{0.5}, ForcedMaximum{1, 1.5, true},
                                  WithVariance{AttackMinusDefence{10, 0.0}, 0.1});
  EXPECT_THAT(strike.damage().pieces(), ElementsAre(Piece{0, 0, 0.5}, Piece{16, 16, 0.5}));
  EXPECT_EQ(strike.crit_chance(), 0.5);
}

TEST(Duel, APenaltyNeverHeals) {
  EXPECT_EQ(strike_of(AlwaysHits{}, NeverCrits{}, AttackMinusDefence{1, 5, -10}).damage(), Distribution{0});
}

TEST(Duel, AnyFourPoliciesWorkTogether) {
  const Ruleset ruleset{
      .duel = slots_of(Duel{
          .hit = OpposedRolls{.accuracy = own("attack"), .protection = targets("defence")},
          .crit = Multiplier{.chance = 0.25, .factor = 2},
          .damage = DefenceRatio{.attack = own("attack"), .defence = targets("defence"), .half_at = 10},
          .schedule = AlternatingTurns{},
      })};
  const Scenario scenario = make_scenario({}, {{"attack", 10}, {"defence", 10}, {"health", 5}},
                                          {{"attack", 10}, {"defence", 10}, {"health", 10}});
  // Half of all attacks land, for 5, or for 10 one time in four. Any hit fells the attacker.
  // Against 5 health it wins w = 1/2 + w/4 = 2/3; against 10, v = 1/8 + (3/8)(1/2)w + v/4 = 1/3.
  const Result result = run(ruleset, scenario);
  EXPECT_NEAR(*result.metrics["attacker_win"], 1.0 / 3, 1e-12);
  EXPECT_NEAR(*result.metrics["attacker_damage_per_attack"], 3.125, 1e-12);
  EXPECT_NEAR(*result.metrics["attacker_attacks_to_kill"], 2 + 0.75 * 2, 1e-12);
}

TEST(Schedules, CountTheSameFightInTheirOwnUnits) {
  const auto length = [](const auto& schedule) {
    const Result result = run(
        {.duel = slots_of(Duel{AlwaysHits{}, NeverCrits{}, AttackMinusDefence{4, 0.0}, schedule})}, plain);
    return std::pair{*result.metrics["duration"], result.duration_unit};
  };
  EXPECT_THAT(length(AlternatingTurns{}), testing::Pair(5, "turns"));
  EXPECT_THAT(length(StrikeAndRetaliate{}), testing::Pair(3, "rounds"));
  EXPECT_THAT(length(TimedIntervals{0.6}), testing::Pair(1.2, "seconds"));
  EXPECT_THAT(length(TimedIntervals{0.6, 1}), testing::Pair(1.8, "seconds"));
}

TEST(Duel, ReadingHealthMakesAChain) {
  const Term rage{"missing health", [](const Context& context) { return 12 - context.self.health(); }};
  const Ruleset ruleset{
      .duel = slots_of(Duel{AlwaysHits{}, NeverCrits{}, AttackMinusDefence{rage, 0.0}, AlternatingTurns{}})};
  EXPECT_TRUE(std::holds_alternative<Chain>(make_battle(ruleset, plain)));
  // The blows are 2, 4, 6 and 10.
  const Result result = run(ruleset, plain);
  EXPECT_EQ(result.metrics["defender_health_on_win"], 2);
  EXPECT_EQ(result.metrics["attacker_damage_taken"], 14);
}

TEST(Explain, ShowsEachStepWithItsNumbers) {
  const DuelSlots duel = slots_of(Duel{
      AlwaysHits{}, NeverCrits{}, WithVariance{AttackMinusDefence{60, 40, 1}, 0.15}, AlternatingTurns{}});
  EXPECT_THAT(explain_attack({.duel = duel}, plain, Side::attacker),
              testing::IsSupersetOf({Working{"Damage", "max(1, 60 attack − 40 defence) = 20"},
                                     Working{"Variance", "× 0.85 to 1.15 = 17 to 23"}}));
}

TEST(Registry, BuildsARulesetOnceAndOnlyWhenAsked) {
  int builds = 0;
  Registry registry;
  registry.add("my-game", [&](const Registry&) { return Ruleset{{.name = std::to_string(++builds)}}; });
  EXPECT_EQ(builds, 0);
  EXPECT_EQ(registry.at("My Game"), registry.at("my_game"));
  EXPECT_EQ(builds, 1);
  EXPECT_THAT([&] { registry.at("my-gmae"); },
              testing::ThrowsMessage<BadInput>(testing::HasSubstr("did you mean 'my-game'")));
}

TEST(Registry, ARulesetMayBuildOnTheOneThatItReplacesButNotOnItself) {
  const auto with_a_mark = [](const Registry& registry) {
    Ruleset game = *registry.at("game");
    game.schema.summary += "!";
    return game;
  };
  Registry registry;
  registry.add("game", with_a_mark);
  EXPECT_THAT([&] { registry.at("game"); }, testing::ThrowsMessage<BadInput>(testing::HasSubstr("itself")));
  registry.add({{.name = "game", .summary = "first"}});
  registry.add("game", with_a_mark);
  registry.add("game", with_a_mark);
  EXPECT_EQ(registry.at("game")->schema.summary, "first!!");
}

TEST(Ruleset, SaysWhatItLacks) {
  EXPECT_THROW(make_battle(Ruleset{}, plain), BadInput);
  for (const int index : {-1, 0}) {
    const Term status{"status", [=](const Context& context) { return context.self.status(index); }};
    EXPECT_THROW(strike_of(FixedChance{status}, NeverCrits{}, BestOfRolls{6, 1}), std::out_of_range);
  }
}

}  // namespace
}  // namespace battlecalc
