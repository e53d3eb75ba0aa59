// Answers in a game's own words: distributions, figures for each unit, sentences, headlines and refusals.
#include <nlohmann/json.hpp>

#include "framework/document/text.hpp"
#include "framework/report/fight/fight_report.hpp"
#include "framework/report/json.hpp"
#include "tests/battles/support.hpp"

namespace battlecalc::battle_tests {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Three archers each fell one of three goblins half the time, so the slain are binomial: 1, 3, 3 and 1 in 8.
std::string volley_with(const std::string& keys, const std::string& rest = "") {
  return "ruleset:\n"
         "  stats: {health: {type: whole, default: 1}, gap: {type: text, default: ''}}\n"
         "  rules: {sea: {type: flag, default: false}}\n"
         "  hit: self.is_attacker and chance(50%)\n"
         "  damage: 1\n"
         "  schedule: {policy: rounds, limit: 1}\n  " +
         keys +
         "\nattacker: [{name: Archer, count: 3}]\n"
         "defender: [{name: Chief, gap: Rising from 0 HP}, {name: Goblin, count: 2}]\n" +
         rest;
}

const std::string slain = "metrics: {slain: {at_end: count_of(fallen_enemies)}}\n  ";

FightReport report_on(const std::string& text) { return report_fight(fight_in(text), result_of(text)); }

std::string refusal_of(const std::string& text) {
  try {
    result_of(text);
  } catch (const BadInput& error) {
    return error.what();
  }
  return "no mistake";
}

TEST(OwnDistributions, AreThoseOfTheEndings) {
  for (const Settings& settings : {exactly, by_sampling}) {
    const Result result =
        result_of(volley_with(slain + "report: [slain_p10, slain_p51, slain_p95]"), settings);
    const std::vector<Piece>& bins = result.distribution("slain")->bins;
    ASSERT_EQ(bins.size(), 4U);
    const double slack = settings.method == Method::exact ? tiny : 0.05;
    for (const auto& [value, eighths] : {std::pair{0U, 1}, {1U, 3}, {2U, 3}, {3U, 1}})
      EXPECT_NEAR(bins[value].chance, eighths / 8.0, slack);
    EXPECT_NEAR(json_of(result)["distributions"]["slain"]["bins"][2]["at_least"].get<double>(), 0.5, slack);
    EXPECT_EQ(value_of(result, "slain_p10"), 0);
    EXPECT_EQ(value_of(result, "slain_p95"), 3);
  }
}

TEST(OwnDistributions, MayBeNegativeAndFeedOtherMetrics) {
  const Result result = result_of(
      volley_with("metrics: {swing: {at_end: count_of(fallen_enemies) - 2}, spread: swing_p90 - swing_p10}"));
  EXPECT_EQ(value_of(result, "spread"), 3);
  EXPECT_EQ(result.distribution("swing")->bins.front().low, -2);
}

TEST(OwnDistributions, OfARaceFollowItsOutcomes) {
  // Whoever strikes first at even odds wins two times in three.
  const std::string duel =
      "ruleset: {stats: {health: whole}, hit: 50%, damage: 1, report: [SIDE_loot_p30, SIDE_loot_p40], "
      "metrics: "
      "{SIDE_loot: {at_end: 10 * count_of(fallen_enemies)}, down: {at_end: count_of(allies) == 0, each_unit: "
      "true}}}\n"
      "attacker: {health: 1}\ndefender: {health: 1}";
  const Fight fight = fight_in(duel);
  ASSERT_TRUE(std::holds_alternative<Race>(make_battle(*fight.ruleset, fight.scenario)));
  const Result result = result_of(duel);
  EXPECT_EQ(value_of(result, "attacker_loot_p30"), 0);
  EXPECT_EQ(value_of(result, "attacker_loot_p40"), 10);
  EXPECT_EQ(value_of(result, "defender_loot_p40"), 0);
  EXPECT_NEAR(result.units.defender.at(0).measures.at(0).second, 2.0 / 3, 1e-7);
  EXPECT_NEAR(value_of(result, "down"), 1, tiny);
}

TEST(OwnDistributions, AreRefusedWhereOnlyAMeanIsKnown) {
  EXPECT_THAT(refusal_of(volley_with("metrics: {loot: {at_end: d6}, worst: loot_p10}")),
              testing::HasSubstr("'loot' has no percentiles"));
}

TEST(EachUnit, GivesEachEntrysTotalAndTheWholeOne) {
  const std::string text = volley_with("metrics: {SIDE_drops: {at_end: self.health == 0, each_unit: true}}");
  for (const Settings& settings : {exactly, by_sampling}) {
    const Result result = result_of(text, settings);
    const double slack = settings.method == Method::exact ? tiny : 0.06;
    // The chief is struck first, so it falls unless all three miss.
    EXPECT_NEAR(result.units.defender.at(0).measures.at(0).second, 7.0 / 8, slack);
    EXPECT_NEAR(result.units.defender.at(1).measures.at(0).second, 5.0 / 8, slack);
    EXPECT_NEAR(value_of(result, "defender_drops"), 1.5, slack);
    EXPECT_EQ(value_of(result, "attacker_drops"), 0);
  }
  const TextTable entries = report_on(text).tables.at(0);
  EXPECT_EQ(entries.headings.at(5).text, "Drops");
  EXPECT_EQ(entries.rows.at(2).at(5), "31.25%");
}

TEST(Sentence, IsTheFirstThatHoldsAndHasValues) {
  const std::string sentences = slain + R"(sentence:
    - {when: attacker_win > 50%, say: A rout.}
    - {say: "It takes {defender_duration_on_win}.", when: true}
    - "{attacker} slay {slain}, {{often}} {slain_p90}; all {attacker_win} or {slain / 3:%}.")";
  EXPECT_THAT(report_on(volley_with(sentences)).headline,
              testing::EndsWith(" slay 1.5, {often} 3; all 12.5% or 50%."));
  EXPECT_THAT(refusal_of(volley_with("sentence: 'We slay {slian}.'\n  " + slain)),
              testing::HasSubstr("fight.yaml:7:23: unknown name 'slian'; did you mean 'slain'?"));
}

TEST(Headline, IsChosenByTheScenario) {
  const std::string keys = slain + "headline: [{when: rules.sea, metric: defender_losses_p90}, slain]";
  EXPECT_EQ(report_on(volley_with(keys)).headline, "Slain: 1.5.");
  EXPECT_THAT(report_on(volley_with(keys, "rules: {sea: true}")).headline, testing::EndsWith(" is 3."));
}

TEST(Remarks, NameTheUnitTheSideOrNobody) {
  const Result result = result_of(volley_with(R"(warnings:
    - {when: true, say: "it is {rules.sea}"}
    - {when: 'any_of(allies, it.is_attacker)', say: "{allies} are many"}
    - {when: 'self.gap != ""', say: "not modelled: {self.gap}", first: true})"));
  EXPECT_THAT(result.warnings, ElementsAre("Chief: not modelled: Rising from 0 HP", "it is false",
                                           "the attacker: Archer, Archer and Archer are many"));
  EXPECT_THAT(result.first_warnings, ElementsAre("Chief: not modelled: Rising from 0 HP"));
}

TEST(Remarks, OfVersionOneHaveNoFormulas) {
  const Result result = result_of(volley_with("version: 1\n  warnings: [{when: true, say: 'try {gap: 1}'}]"));
  EXPECT_THAT(result.warnings, ElementsAre("try {gap: 1}"));
}

TEST(Remarks, RefuseAScenarioAtTheEntry) {
  const std::string keys = R"(refusals: [{when: 'rules.sea and self.gap != ""', say: cannot swim}])";
  EXPECT_THAT(result_of(volley_with(keys)).warnings, IsEmpty());
  EXPECT_THAT(refusal_of(volley_with(keys, "rules: {sea: true}")),
              testing::ContainsRegex("^fight.yaml:9:[0-9]+: Chief: cannot swim"));
}

TEST(Assumptions, AreDroppedOnlyIfInherited) {
  const std::vector<std::string>& inherited = games().at("risk")->schema.assumptions;
  const std::string words = inherited.at(0).substr(2, 25);
  const auto variant = [](const std::string& dropped) {
    return "ruleset: {extends: risk, assumptions: [\"" + dropped + "\"], drop_assumptions: [\"" + dropped +
           "\"]}\nattacker: 3\ndefender: 2";
  };
  std::vector<std::string> left(inherited.begin() + 1, inherited.end());
  left.emplace_back(trim(words));
  EXPECT_EQ(fight_in(variant(words)).ruleset->schema.assumptions, left);
  EXPECT_THAT(refusal_of(variant("moon")),
              testing::HasSubstr("no inherited assumption has the words 'moon'"));
}

}  // namespace
}  // namespace battlecalc::battle_tests
