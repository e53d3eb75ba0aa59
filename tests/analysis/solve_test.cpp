#include "framework/analysis/solve/solve.hpp"

#include "framework/analysis/solve/boundary.hpp"
#include "tests/analysis/fixtures.hpp"

namespace battlecalc {
namespace {

using namespace fixtures;
using testing::Contains;
using testing::HasSubstr;

Fight duellists() {
  return fight_from(R"(
ruleset: cursebreaker
attacker: {style: plain, health: 30, interval: 2, melee_accuracy: 50, max_damage: 6}
defender: {style: plain, health: 20, interval: 3, melee_protection: 50, max_damage: 3}
)");
}

TEST(Solve, FindsTheFootOfAStep) {
  // Four attacks must deal 100 through a defence of 35.
  const Solution solution =
      solve(plain_duel({"attacker.attack=41"}), {"attacker.attack", "attacker_win>=90%"});
  EXPECT_EQ(solution.value, 60);
  EXPECT_EQ(solution.neighbour, 59.9999);
  EXPECT_FALSE(solution.greatest);
  EXPECT_EQ(solution.evidence.title,
            "Attacker attack must be at least 60 for the attacker's win chance to be at least 90%.");
}

TEST(Solve, FindsTheGreatestWhereLessIsBetter) {
  const Solution solution =
      solve(plain_duel({"defender.health=300"}), {"defender.health", "attacker_win>=100%"});
  EXPECT_EQ(solution.value, 100);
  EXPECT_EQ(solution.neighbour, 100.001);
  EXPECT_TRUE(solution.greatest);
}

TEST(Solve, RespectsWholeNumbersAndStrictBounds) {
  // Above a protection of 50, an attack lands with chance 1 - 25 / accuracy.
  EXPECT_EQ(solve(duellists(), {"attacker.melee_accuracy", "attacker_base_hit_chance>=75%"}).value, 100);
  EXPECT_EQ(solve(duellists(), {"attacker.melee_accuracy", "attacker_base_hit_chance > 0.75"}).value, 101);
  EXPECT_EQ(solve(duellists(), {"attacker.melee_accuracy", "attacker_base_hit_chance>=70%"}).value, 84);
}

TEST(Solve, ReachesFarPastTheScenariosOwnValue) {
  EXPECT_EQ(solve(duellists(), {"attacker.melee_accuracy", "attacker_base_hit_chance>=99.99%"}).value,
            250'000);
}

TEST(Solve, ReachesBelowZero) {
  EXPECT_EQ(solve(duellists(), {"attacker.critical_strike", "attacker_crit_chance<=0"}).value, -2);
}

TEST(Solve, KeepsToAGivenRangeAndStep) {
  EXPECT_EQ(solve(plain_duel(), {"attacker.attack", "attacker_win>=90%", "1..100:7"}).value, 64);
  const Solution all_meet = solve(plain_duel(), {"attacker.attack", "attacker_win>=90%", "70..80"});
  EXPECT_EQ(all_meet.value, 70);
  EXPECT_EQ(all_meet.neighbour, std::nullopt);
  EXPECT_EQ(solve(plain_duel(), {"defender.attack", "attacker_win>=90%", "10..20"}).value, 20);
}

TEST(Solve, AnUndefinedMetricMissesTheTarget) {
  EXPECT_EQ(solve(plain_duel(), {"attacker.attack", "attacker_attacks_to_win<=10"}).value, 60);
  // Three blows must leave something of 120, so each is under 40.
  EXPECT_EQ(solve(plain_duel(), {"defender.attack", "attacker_health_on_win>0"}).value, 79.9999);
}

TEST(Solve, StopsAtValuesThatTheRulesetRefuses) {
  const Fight fight = with_attack_at_most(plain_duel(), 70);
  EXPECT_EQ(solve(fight, {"attacker.attack", "attacker_win>=90%"}).value, 60);
  EXPECT_EQ(solve(fight, {"attacker.attack", "attacker_attacks_to_kill<=2"}).value, std::nullopt);
}

TEST(Solve, SaysSoWhenNothingReachesTheTarget) {
  const Solution solution =
      solve(plain_duel(), {"attacker.attack", "attacker_damage_per_attack>=20", "0..50"});
  EXPECT_EQ(solution.value, std::nullopt);
  EXPECT_EQ(
      solution.evidence.title,
      "No value of Attacker attack from 0 to 50 allows the attacker's damage per attack to be at least 20.");
  EXPECT_EQ(numbers(solution.evidence, "attacker.attack")[0], 50);
  EXPECT_EQ(solve(plain_duel(), {"attacker.health", "draw>0"}).value, std::nullopt);
}

TEST(Solve, ASampledAnswerSaysThatItIs) {
  Fight fight = plain_duel({"rules.variance=10%"});
  fight.settings = {.method = Method::simulate, .trials = 2000};
  // Against a defender that needs four attacks, four blows of 25 on average kill half of the time.
  fight.scenario.unit(Side::attacker).stats.set("health", 105);
  const Solution solution = solve(fight, {"attacker.attack", "attacker_win>=50%"});
  EXPECT_NEAR(solution.value.value(), 60, 0.1);
  EXPECT_THAT(solution.evidence.notes, Contains(HasSubstr("Sampled")));
}

TEST(Solve, AWrongRequestNamesItsCause) {
  const auto fault = [](const SolveRequest& request) {
    return complaint([&] { solve(duellists(), request); });
  };
  EXPECT_THAT(fault({"attacker.health", "attacker_win"}), HasSubstr("quotes"));
  EXPECT_THAT(fault({"attacker.health", "attacker_win=1"}), HasSubstr(">="));
  EXPECT_THAT(fault({"attacker.health", "attacker_win>=90"}), HasSubstr("'90%'"));
  EXPECT_THAT(fault({"attacker.health", "win>=90%"}), HasSubstr("attacker_win"));
  EXPECT_THAT(fault({"attacker.style", "attacker_win>=90%"}), HasSubstr("sweep"));
  EXPECT_THAT(fault({"attacker.health", "attacker_win>=90%", "1.5..9"}), HasSubstr("whole"));
}

TEST(Boundary, APeakBetweenTwoRungsIsFound) {
  const auto peak_at_537 = [](std::int64_t place) {
    const auto margin = static_cast<double>(2 - std::abs(place - 537));
    return Probe{margin >= 0 ? Probe::Verdict::meets : Probe::Verdict::misses, margin};
  };
  const auto boundary = find_boundary(points_between(0, 1000, 10), peak_at_537, false);
  ASSERT_TRUE(boundary);
  EXPECT_EQ(boundary->inside, 535);
  EXPECT_EQ(boundary->outside, 534);
}

}  // namespace
}  // namespace battlecalc
