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
  EXPECT_THAT(all_meet.evidence.title,
              testing::StartsWith("Attacker attack of 70, the least that was searched,"));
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
  EXPECT_THAT(solve(fight, {"attacker.attack", "attacker_damage_per_attack<=99"}).evidence.title,
              HasSubstr("of 70, the greatest whose fight has an answer"));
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

/// The attacker hits with the chance that `aim` gives its `level`, in one exchange with a harmless enemy.
Fight with_aim(const std::string& type, const std::string& aim, const std::string& also = "") {
  return fight_from("ruleset: {stats: {health: whole, level: " + type + "}, hit: 'chance(" + aim +
                    ")', damage: count(self.is_attacker), schedule: {policy: rounds, limit: 1}}\n"
                    "attacker: {health: 1, level: 150}\ndefender: {health: 1, level: 0}\n" +
                    also);
}

TEST(Solve, FindsTheLeastValueWhereTheMetricRisesAndFalls) {
  const std::string spike = "if self.level == 37 or self.level >= 100 then 0.95 else 0.1";
  for (const char* type : {"whole", "real"}) {
    for (const char* range : {"", "0..5000"}) {
      const Solution solution = solve(with_aim(type, spike), {"attacker.level", "attacker_win>=90%", range});
      EXPECT_EQ(solution.value, 37) << type << range;
    }
  }
  const SolveRequest request{"attacker.level", "attacker_win>=90%"};
  EXPECT_EQ(solve(with_aim("whole", spike, "simulation: {method: simulate, trials: 2000}"), request).value,
            37);

  // A peak between any round values: 1 - 4 |level - 37.13| is 90% from 37.105 to 37.155.
  const Solution peak = solve(with_aim("real", "max(0, 1 - 4 * abs(self.level - 37.13))"), request);
  EXPECT_NEAR(peak.value.value(), 37.105, 0.0011);
  EXPECT_THAT(peak.evidence.notes, Contains(HasSubstr("Not every higher value meets")));
}

TEST(Solve, FindsTheGreatestValueOrRefusesIfThereIsNone) {
  const SolveRequest request{"attacker.level", "attacker_win>=90%"};
  const Solution solution =
      solve(with_aim("whole", "if self.level <= 20 or self.level == 211 then 1 else 0"), request);
  EXPECT_TRUE(solution.greatest);
  EXPECT_EQ(solution.value, 211);
  EXPECT_THAT(complaint([&] {
                solve(with_aim("whole", "if self.level <= 20 or self.level > 200 then 1 else 0"), request);
              }),
              HasSubstr("up to 20, misses it at 21, and meets it again"));
}

TEST(Solve, LosingQuicklyIsNoAnswer) {
  // The defender needs four blows for 120 health, and one for 30. The attacker needs four in any case.
  EXPECT_THAT(complaint([] { solve(plain_duel(), {"attacker.health", "duration<=3"}); }),
              testing::AllOf(HasSubstr("wins half the time"), HasSubstr("the attacker wins 0% of the time")));
  // With 90 health or less it takes under 100 by falling. With more it wins, after three blows of 30.
  const Solution cheap = solve(plain_duel(), {"attacker.health", "attacker_damage_taken<=100"});
  EXPECT_NEAR(cheap.value.value(), 90, 0.002);
  EXPECT_FALSE(cheap.greatest);

  const Solution quick = solve(plain_duel(), {"defender.health", "duration<=3"});
  EXPECT_EQ(quick.value, 50);
  EXPECT_THAT(quick.evidence.title, HasSubstr("the attacker wins 100% of the time"));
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
  const auto boundary = find_stray(points_between(1000, 0, 10), peak_at_537, peak_at_537, 100);
  ASSERT_TRUE(boundary);
  EXPECT_EQ(boundary->inside, 535);
  EXPECT_EQ(boundary->outside, 534);
}

}  // namespace
}  // namespace battlecalc
