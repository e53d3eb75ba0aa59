#include <nlohmann/json.hpp>

#include "tests/play/support.hpp"

namespace battlecalc::play {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

commands::Reply reply_to(const std::string& route, const std::string& scenario, json body) {
  body["scenario"] = scenario;
  return commands::Api{library()}.answer(route, body.dump());
}

json ask(const std::string& route, const std::string& scenario, const json& body = json::object()) {
  const commands::Reply reply = reply_to(route, scenario, body);
  EXPECT_EQ(reply.status, 200) << reply.body;
  return json::parse(reply.body);
}

template <class T>
std::vector<T> each(const json& list, const char* key) {
  std::vector<T> values;
  for (const json& item : list) values.push_back(item.at(key).get<T>());
  return values;
}

auto are_about(const std::vector<double>& expected, double room = 1e-9) {
  return testing::Pointwise(testing::DoubleNear(room), expected);
}

TEST(Plan, OpensWithTheBestMoveAndGivesEachOption) {
  const json plan = ask("plan", one_turn);
  EXPECT_EQ(plan["report"]["headline"], "Lunge at Bob: 80%, against 50% for 'attack'.");
  EXPECT_THAT(each<std::string>(plan["rows"], "option"), ElementsAre("lunge at Bob", "attack", "flourish"));
  EXPECT_THAT(each<double>(plan["rows"], "value"), are_about({0.8, 0.5, 0.1}));
  EXPECT_THAT(each<double>(plan["rows"], "habit"), are_about({0, 1, 0}));
  EXPECT_NEAR(plan["metrics"]["attacker_win"], 0.8, 1e-9);
}

TEST(Plan, TellsADesignerWhatEachActionIsWorth) {
  const json advice = ask("plan", one_turn)["best_play"];
  EXPECT_NEAR(advice["habit"]["value"], 0.5, 1e-9);
  ASSERT_THAT(each<double>(advice["actions"], "chosen"), are_about({1, 0, 0}));
  EXPECT_NEAR(advice["actions"][0]["loss"]["value"], 0.3, 1e-9);
  EXPECT_EQ(advice["actions"][1]["name"], "flourish");
  EXPECT_EQ(advice["actions"][1]["loss"]["value"], 0);
  EXPECT_THAT(reply_to("plan", one_turn, {{"format", "text"}}).body, HasSubstr("Never needed: 'flourish'."));
}

TEST(Plan, GivesTheThresholdOfARule) {
  const json advice = ask("plan", R"(
ruleset:
  stats: {health: whole}
  damage: 2
  triggers: {start: {event: fight_start, when: not self.is_attacker, effects: {harm_self: d4}}}
  actions:
    gamble: {optional: true, prefer: false, when: self.is_attacker, hit: 50%, damage: 9}
attacker: {health: 1}
defender: {health: 5})")["best_play"];
  // The defender is left on 4, 3, 2 or 1, and strikes back if it stands.
  EXPECT_THAT(advice["rules"], ElementsAre("Choose gamble when the enemy has 3 health or more."));
  EXPECT_NEAR(advice["by_rules"]["value"], 0.75, 1e-9);
  EXPECT_THAT(each<double>(advice["situations"], "chance"), are_about({0.25, 0.25, 0.25}));
}

TEST(Plan, GivesTheMixtureForEitherSide) {
  const json attacker = ask("plan", punch);
  EXPECT_THAT(each<double>(attacker["rows"], "share"), are_about({0.75, 0.25}));
  EXPECT_THAT(attacker["report"]["headline"], HasSubstr("Mix 'punch' 75% and 'attack' 25% of the time: 75%"));
  const json defender = ask("plan", punch, {{"side", "defender"}});
  EXPECT_THAT(each<std::string>(defender["rows"], "option"), ElementsAre("boost", "attack"));
  EXPECT_THAT(each<double>(defender["rows"], "value"), are_about({0.25, 0.25}));
}

TEST(Plan, SaysSoWhereThereIsNothingToChoose) {
  EXPECT_EQ(ask("plan", one_turn, {{"side", "defender"}})["report"]["headline"],
            "The defender has no choice to make in this fight.");
  EXPECT_THAT(reply_to("plan", one_turn, {{"fewest", true}}).body, HasSubstr("has no option 'fewest'"));
}

TEST(Plan, ComesToAFirstChoiceThatIsFarOff) {
  // Far too many ways lead to round 12 for each to be followed.
  const json plan = ask("plan", R"(
ruleset:
  stats: {health: whole}
  damage: d3
  schedule: {policy: rounds, limit: 12}
  actions: {rest: {optional: true, when: fight.round == 12, target: self}}
attacker: {name: Ann, health: 900}
defender: {name: Bob, health: 900})");
  EXPECT_THAT(plan["report"]["headline"], testing::StartsWith("In one opening, "));
  EXPECT_THAT(each<std::string>(plan["rows"], "option"), testing::UnorderedElementsAre("rest", "attack"));
}

TEST(Plan, SamplesTheOptionsOfALargeFight) {
  const json plan = ask("plan", siege);
  EXPECT_FALSE(plan["best_play"]["exact"]);
  EXPECT_THAT(
      each<std::string>(plan["rows"], "option"),
      testing::UnorderedElementsAre("smash on Wall", "smash on Archer 1", "attack Wall", "attack Archer 1"));
  EXPECT_THAT(each<double>(plan["rows"], "value_error"), testing::Each(testing::Gt(0)));
  EXPECT_THAT(plan["best_play"]["rules"].dump(), HasSubstr("smash"));
}

TEST(Log, ShowsTheOptionsAtEachChoice) {
  const json log = ask("run", one_turn + "tactics: best", {{"log", true}})["log"]["steps"];
  EXPECT_EQ(log[0]["words"], "Ann chooses 'lunge at Bob' (80%) over 'flourish' (10%) and 'attack' (50%)");
  EXPECT_EQ(log[0]["time"], 1);
  const json large = ask("run", siege + "tactics: {attacker: best}", {{"log", true}})["log"];
  EXPECT_THAT(large["steps"][0]["words"], HasSubstr("Knight 1 chooses"));
  EXPECT_FALSE(large["outcome"].is_null());
}

TEST(PlayRoute, GoesFromAChoiceThroughARollToTheEnd) {
  const json choice = ask("play", one_turn);
  EXPECT_EQ(choice["next"], "choice");
  EXPECT_EQ(choice["unit"], "Ann");
  EXPECT_THAT(each<double>(choice["options"], "value"), are_about({0.8, 0.1, 0.5}));
  EXPECT_THAT(each<bool>(choice["options"], "best"), ElementsAre(true, false, false));

  const json roll = ask("play", one_turn, {{"taken", {1}}});
  ASSERT_EQ(roll["next"], "roll");
  EXPECT_NEAR(roll["value"], 0.1, 1e-9);
  ASSERT_EQ(roll["ways"].size(), 2);
  for (const json& way : roll["ways"]) {
    const bool hits = way["words"].get<std::string>().starts_with("Ann hits");
    EXPECT_NEAR(way["chance"], hits ? 0.1 : 0.9, 1e-9);
    const json end = ask("play", one_turn, {{"taken", {1, way["id"]}}});
    EXPECT_EQ(end["outcome"], hits ? "attacker_win" : "defender_win");
    EXPECT_THAT(each<double>(end["units"], "health"), ElementsAre(hits ? 1 : 0, hits ? 0 : 1));
    EXPECT_THAT(each<std::string>(end["log"], "words"), Contains(HasSubstr("Ann chooses 'flourish'")));
  }
}

TEST(PlayRoute, TellsWaysThatReadAlikeApartByWhatWasRolled) {
  const json roll = ask("play", R"(
ruleset:
  stats: {health: whole}
  steps: [{let: {power_die: d2}}, {harm_target: power_die * d2}]
attacker: {health: 4}
defender: {health: 4}
)");
  ASSERT_EQ(roll["next"], "roll");
  EXPECT_THAT(each<std::string>(roll["ways"], "words"),
              ElementsAre(HasSubstr("Power die is 1"), HasSubstr("Power die is 2")));
}

TEST(PlayRoute, HidesAChoiceThatIsMadeAtOnce) {
  const json after_a_punch = ask("play", punch, {{"taken", {0}}});
  EXPECT_EQ(after_a_punch["side"], "defender");
  EXPECT_EQ(after_a_punch["goal"]["name"], "defender_score");
  EXPECT_EQ(after_a_punch, ask("play", punch, {{"taken", {1}}}));
}

TEST(PlayRoute, NamesAMoveThatCannotBeMade) {
  for (const json& taken : {json{0, 7}, json{0, -1}, json{0, "x"}}) {
    const commands::Reply reply = reply_to("play", one_turn, {{"taken", taken}});
    EXPECT_EQ(reply.status, 400);
    EXPECT_EQ(json::parse(reply.body)["problems"][0]["path"], "taken.2");
  }
  EXPECT_THAT(reply_to("play", one_turn, {{"taken", {0, 0, 0}}}).body, HasSubstr("the fight is over"));
}

TEST(PlayRoute, AnswersTheSameWhetherOrNotItHasKeptTheFight) {
  const json body{{"taken", {1, 0}}};
  const json first = ask("play", siege, body);
  EXPECT_EQ(first["method"], "simulate");
  EXPECT_EQ(ask("play", siege, body), first);
}

/// The first in line is struck first.
const std::string line_up = R"(
ruleset: {stats: {health: whole, power: whole}, damage: self.power}
attacker: [{name: Mage, health: 1, power: 2}, {name: Imp, health: 1, power: 0}, {name: Guard, health: 2, power: 0}]
defender: {name: Ogre, health: 8, power: 1}
)";

TEST(BestOrder, PutsTheOnlyOneWhoCanWinLast) {
  // The mage needs four turns, so three blows must fall on the others first.
  const json best = ask("best", line_up, {{"order", "attacker"}});
  EXPECT_EQ(best["choices"], 6);
  for (std::size_t rank = 0; rank < 3; ++rank) {
    EXPECT_EQ(best["best"][rank]["metrics"]["attacker_win"], rank < 2 ? 1 : 0);
    EXPECT_EQ(best["best"][rank]["units"][2]["position"] == 1, rank < 2);
  }
  EXPECT_THAT(reply_to("best", line_up, {{"order", "defender"}}).body, HasSubstr("only one order"));
}

TEST(BestArmy, BuysNoMoreCopiesThanItMay) {
  const json best = ask("best", line_up,
                        {{"army", "attacker"},
                         {"budget", 9},
                         {"copies", 2},
                         {"roster_text", "name,health,power,cost\nAnt,1,1,1\nBee,1,2,2\n"}});
  EXPECT_EQ(best["choices"], 3 * 3 - 1);
}

}  // namespace
}  // namespace battlecalc::play
