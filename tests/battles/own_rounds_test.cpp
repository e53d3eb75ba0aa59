#include "framework/document/errors.hpp"
#include "tests/battles/support.hpp"

namespace battlecalc::battle_tests {
namespace {

std::string two_on_two(std::string_view rules) {
  return fmt::format(
      "ruleset: {{stats: {{health: whole}}, damage: 1, {}}}\n"
      "attacker: [{{health: 1, count: 2}}]\ndefender: [{{health: 1}}, {{health: 1}}]",
      rules);
}

TEST(Rounds, UsesComeBackEachRoundThoughARetreatIsConsidered) {
  // Three heavy blows fell 9 health. With only the first, it would take seven rounds.
  const Result result = result_of(
      "ruleset: {stats: {health: whole}, damage: count(self.is_attacker), actions: {heavy: {when: "
      "self.is_attacker, "
      "per_round: 1, damage: 3}}, schedule: {policy: rounds, until: target.health > 20}}\n"
      "attacker: {health: 1}\ndefender: {health: 9}");
  EXPECT_NEAR(value_of(result, "duration"), 3, tiny);
}

TEST(OwnRounds, ThatMakeNoAttacksHaveNoCountOfThem) {
  const Result result = result_of(two_on_two("schedule: {round: [{harm_target: 1}]}"));
  EXPECT_NEAR(value_of(result, "attacker_win"), 1, tiny);
  EXPECT_FALSE(result.metrics["attacker_attacks_to_win"]);
  EXPECT_FALSE(result.by_outcome[Outcome::attacker_win]["attacker_attacks"]);
}

TEST(OwnRounds, AVolleyIsASimultaneousRound) {
  EXPECT_TRUE(same_answer(result_of(two_on_two("hit: 40%, schedule: simultaneous")),
                          result_of(two_on_two("hit: 40%, schedule: {round: [{volley: act}]}"))));
}

TEST(OwnRounds, TheStepsAfterAVolleyComeBeforeTheFightEnds) {
  const Result result = result_of(
      two_on_two("schedule: {round: [{volley: act}, {when: count_of(everyone) == 0, end: defender_win}]}"));
  EXPECT_NEAR(value_of(result, "defender_win"), 1, tiny);
}

TEST(OwnRounds, AVolleyHasEveryUnitTakeItsTriggersAtOnce) {
  const Result result = result_of(
      two_on_two("triggers: {shoot: {event: salvo, target: enemies, hit: 50%}}, schedule: {limit: 1, round: "
                 "[{volley: salvo}]}"));
  EXPECT_NEAR(value_of(result, "draw"), 1.0 / 16, tiny);
  EXPECT_NEAR(value_of(result, "attacker_win"), 3.0 / 16, tiny);
}

TEST(OwnRounds, ATriggerOfAVolleyNeedsATarget) {
  EXPECT_THAT(
      [] { fight_in(two_on_two("triggers: {shoot: {event: salvo}}, schedule: {start: [{volley: salvo}]}")); },
      testing::ThrowsMessage<BadInput>(testing::HasSubstr("'shoot' needs a 'target'")));
}

TEST(OwnRounds, TheHitsOfAVolleyAreTakenInTheOrderOfItsParts) {
  // The low shot can reach only the first defender, so it is wasted unless it comes first.
  for (const auto& [parts, losses] : {std::pair{"[low, act]", 2}, std::pair{"[act, low]", 1}}) {
    const Result result = result_of(fmt::format(
        "ruleset: {{stats: {{health: whole}}, damage: count(self.is_attacker), schedule: {{limit: 1, round: "
        "[{{volley: {}}}]}}, triggers: {{low: {{event: low, target: {{where: target.entry == 1}}}}}}}}\n"
        "attacker: {{health: 1}}\ndefender: [{{health: 1}}, {{health: 1}}]",
        parts));
    EXPECT_NEAR(value_of(result, "defender_losses"), losses, tiny) << parts;
  }
}

TEST(OwnRounds, ADuelOfVolleysHasTheFiguresOfItsAttack) {
  const Result result = result_of("ruleset: twilight-imperium\nattacker: dreadnought\ndefender: cruiser");
  EXPECT_NEAR(value_of(result, "attacker_hit_chance"), 0.6, tiny);
  EXPECT_NEAR(value_of(result, "defender_damage_per_attack"), 0.4, tiny);
}

TEST(OwnRounds, CreditAddsToAUnitsFigures) {
  const Result result = result_of(
      two_on_two("schedule: {limit: 3, round: [{as: attackers, do: {credit: {attacks: 2, damage: 0.5}}}]}"));
  EXPECT_NEAR(result.units.attacker.front().actions.at(0).taken, 3 * 2 * 2, tiny);
  EXPECT_NEAR(result.units.attacker.front().damage_dealt, 3 * 2 * 0.5, tiny);
}

TEST(OwnRounds, AFixedPickMayBeThatOfTheTactics) {
  const Result result = result_of(
      "ruleset: {stats: {health: whole}, damage: 1, target: {pick: tactics, fixed: true}, schedule: {limit: "
      "1}}\nattacker: {health: 5}\ndefender: [{health: 2}, {health: 1}]\ntactics: {attacker: last}");
  EXPECT_NEAR(value_of(result, "defender_losses"), 1, tiny);
}

}  // namespace
}  // namespace battlecalc::battle_tests
