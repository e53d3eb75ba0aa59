#include "framework/report/fight/fight_report.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "framework/analysis/sweep/sweep.hpp"
#include "framework/engine/run.hpp"
#include "framework/report/figure_writer.hpp"
#include "framework/report/json.hpp"
#include "tests/analysis/battle_fixtures.hpp"

namespace battlecalc {
namespace {

using namespace fixtures;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// The hero fells a goblin a round, and takes 3 + 2 + 1 damage.
const std::string ambush = volley_game +
                           "attacker: {name: Hero, health: 11, attack: 2}\ndefender: {name: Goblin, health: "
                           "2, attack: 1, count: 3}\n";

FightReport report_of(const Fight& fight) {
  return report_fight(fight, run(*fight.ruleset, fight.scenario), details_of(fight, {.log = true}));
}

std::string fight_text(const Fight& fight, Format format = Format::text) {
  std::ostringstream out;
  write_fight(out, run(*fight.ruleset, fight.scenario), report_of(fight), {format});
  return out.str();
}

TEST(BattleReport, ItOpensWithTheAnswerAndThenHasARowForEachEntry) {
  const FightReport report = report_of(fight_from(ambush));
  EXPECT_EQ(report.headline, "Hero wins 100% of the time, in 3 rounds on average.");
  EXPECT_EQ(report.verdict, "On average, Goblin ×3 loses 3 of its 3 units.");
  EXPECT_THAT(report.tables[0].rows,
              ElementsAre(ElementsAre("Attacker", "Hero", "100%", "5", "6", "attack 3"),
                          ElementsAre("Defender", "Goblin ×3", "0%", "0", "6", "attack 6")));
}

TEST(BattleReport, AVerbAgreesWithItsSide) {
  const FightReport report = report_of(
      fight_from("ruleset: {stats: {health: whole}, damage: 1, sides: {attacker: Heroes, defender: Boss}}\n"
                 "attacker: {health: 9, count: 2}\ndefender: {health: 1, count: 2}"));
  EXPECT_THAT(report.headline, testing::StartsWith("Heroes win 100%"));
  EXPECT_EQ(report.verdict, "On average, Heroes lose 0 of their 2 units and Boss loses 2 of its 2 units.");
}

TEST(BattleReport, ItHasAHistogramOfLosses) {
  // The hero has one shot, at even odds.
  const FightReport report = report_of(fight_from(ambush, {"attacker.health=1", "attacker.aim=50%"}));
  ASSERT_EQ(report.histograms.size(), 1);
  EXPECT_EQ(report.histograms[0].headings[0].text, "Goblin ×3 losses");
  EXPECT_THAT(report.histograms[0].rows,
              ElementsAre(ElementsAre("0", "50%", testing::_), ElementsAre("1", "50%", testing::_)));
}

TEST(BattleReport, JsonHasEachEntryAndALogByUnit) {
  const Json json = Json::parse(fight_text(fight_from(ambush), Format::json));
  EXPECT_EQ(
      json["units"]["defender"],
      Json::parse(
          R"([{"name": "Goblin", "count": 3, "survivors": 0, "health_left": 0, "damage_dealt": 6, "actions": {"attack": 6}, "wave": 1}])"));
  EXPECT_EQ(json["log"]["units"][2], Json::parse(R"({"name": "Goblin 2", "side": "defender", "health": 2})"));
  EXPECT_EQ(json["log"]["steps"].back()["health"], Json::parse("[5, 0, 0, 0]"));
  EXPECT_THAT(fight_text(fight_from(ambush)), HasSubstr("Goblin 2 falls"));
}

TEST(FightReport, ASideThatNeverAttacksHasNoDamagePerAttack) {
  const FightReport report = report_of(fight_from(R"(
ruleset:
  name: dummy
  stats: {health: {type: whole}, swings: {type: whole}}
  damage: 3
  schedule: {policy: rounds, attacks: self.swings}
attacker: {health: 9, swings: 1}
defender: {health: 9, swings: 0}
)"));
  EXPECT_THAT(report.tables[1].rows, Contains(ElementsAre("Damage per attack", "3", "–")));
  EXPECT_THAT(notes_of(report.tables[1]), Contains(HasSubstr("never attacks")));
}

std::string swept_text(const std::string& metrics) {
  std::ostringstream out;
  sweep(plain_duel(), {.vary = {"attacker.attack=30,60"}, .metrics = {metrics}},
        *make_figure_writer(out, {}));
  return out.str();
}

TEST(Tables, ADashIsExplainedOnlyWhereThereIsOne) {
  EXPECT_THAT(fight_text(plain_duel()), HasSubstr("A dash marks"));
  EXPECT_THAT(swept_text("attacker_health_on_win"), HasSubstr("A dash marks"));
  EXPECT_THAT(swept_text("attacker_win"), Not(HasSubstr("dash")));
}

TEST(Tables, TheyShowLabelsAndFitThePageHoweverManyMetricsTheyHave) {
  std::istringstream text(swept_text("all"));
  for (std::string line; std::getline(text, line);) {
    EXPECT_LE(display_width(line), page_width) << line;
    EXPECT_THAT(line, Not(HasSubstr("_")));
  }
}

}  // namespace
}  // namespace battlecalc
