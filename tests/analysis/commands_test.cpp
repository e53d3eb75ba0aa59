#include <fmt/format.h>

#include "framework/document/text.hpp"
#include "framework/report/text.hpp"
#include "tests/analysis/fixtures.hpp"
#include "tests/shell/shell.hpp"

namespace battlecalc {
namespace {

using shell::lines_of;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Commands : public testing::Test, public shell::Shell {
 protected:
  Commands() {
    write("duel.yaml", R"(
ruleset: theresmore
attacker: {name: Knight, attack: 60, defence: 40, health: 120}
defender: {name: Orc, attack: 70, defence: 35, health: 100}
rules: {variance: 15%}
)");
    write("beasts.csv", "name,attack,defence,health,cost\nRat,10,0,20,1\nWolf,20,0,30,2\nBear,30,0,60,10\n");
  }

  std::string output(const std::string& command) const {
    const shell::Ran ran = run(command);
    EXPECT_EQ(ran.status, 0) << command << '\n' << ran;
    return ran.out;
  }

  /// The first `count` fields of each line of the CSV that `battlecalc` prints, but for its header.
  std::vector<std::string> fields(const std::string& arguments, int count) const {
    return lines_of(
        output(fmt::format("battlecalc {} --format csv | tail -n +2 | cut -d, -f1-{}", arguments, count)));
  }
};

TEST_F(Commands, ARowHasTheBytesOfRun) {
  for (const char* method : {"exact", "simulate"}) {
    const std::string common = fmt::format(" duel.yaml --method {} --trials 1000 --format ", method);
    const std::string sweep =
        "battlecalc sweep --vary attacker.attack=59.7..60:0.1 --metrics duration" + common;
    const std::string one = "battlecalc run --set attacker.attack=59.9" + common;
    const std::string first_duration = R"( | grep -o '"duration": *[0-9][0-9.]*' | tr -d ' ' | sed -n )";
    EXPECT_EQ(output(sweep + "json" + first_duration + "3p"), output(one + "json" + first_duration + "1p"));
    const std::string in_csv = output(sweep + "csv | grep '^59.9,' | cut -d, -f2");
    EXPECT_EQ(in_csv, output(one + "csv | grep '^duration,' | cut -d, -f2"));
    EXPECT_THAT(in_csv, StartsWith("7."));
  }
}

TEST_F(Commands, ShardsUnderGnuParallelAreTheUnshardedRows) {
  for (const char* arguments :
       {"sweep duel.yaml --vary attacker.attack=50..70:5 --vary defender.defence=30..40:5",
        "sweep duel.yaml --vary attacker.attack=58..62 --method simulate --trials 200",
        "matrix beasts.csv --ruleset theresmore --both-orders"}) {
    const std::string command = fmt::format("battlecalc {} --format csv", arguments);
    const std::string whole = output(command + " | tail -n +2");
    EXPECT_GE(lines_of(whole).size(), 5);
    EXPECT_EQ(
        output(fmt::format("HOME=$PWD parallel -k '{} --shard {{}}/4 | tail -n +2' ::: 1 2 3 4", command)),
        whole);
  }
}

TEST_F(Commands, RowsComeOutLongBeforeTheLast) {
  for (const char* format : {"csv", "json", "markdown", "text"}) {
    const std::string command =
        "battlecalc sweep duel.yaml --set rules.variance=0 --vary attacker.attack=100..1e9";
    EXPECT_EQ(lines_of(run(fmt::format("{} --format {} | head -20", command, format)).out).size(), 20)
        << format;
  }
}

TEST_F(Commands, NamesStayText) {
  write("odd.csv", "name,attack,defence,health\n=1+1,10,0,20\n\"a|b, <i>\",20,0,30\n");
  const std::string command = "battlecalc matrix odd.csv --ruleset theresmore --format ";
  EXPECT_THAT(lines_of(output(command + "csv"))[2], StartsWith("'=1+1,\"a|b, <i>\","));
  EXPECT_THAT(output(command + "markdown"), HasSubstr(R"(| a\|b, \<i\> |)"));
}

TEST_F(Commands, AGridFitsThePageHoweverWideItIs) {
  for (const char* across : {"30,35", "20..45", "20..49.7:0.3"}) {
    const std::string grid = output(fmt::format(
        "battlecalc sweep duel.yaml --vary attacker.attack=40,90 --vary defender.defence={}", across));
    EXPECT_THAT(grid, HasSubstr("█"));
    EXPECT_THAT(grid, Not(HasSubstr("\x1b")));
    for (const std::string& line : lines_of(grid)) EXPECT_LE(display_width(line), page_width) << line;
  }
}

TEST_F(Commands, TextMarksASampledRowEvenIfEveryTrialAgrees) {
  const std::string text = output(
      "battlecalc sweep duel.yaml --vary attacker.attack=60,99 --metrics attacker_win "
      "--method simulate --trials 100");
  EXPECT_THAT(lines_of(text), testing::IsSupersetOf({HasSubstr("±"), HasSubstr("  sampled")}));
}

TEST_F(Commands, TextGivesARowsProblemAsAFootnote) {
  write("gaps.csv", "name,attack,defence,health\nGhost,5,0,\nCat,5,0,9\n");
  EXPECT_THAT(lines_of(output("battlecalc matrix duel.yaml gaps.csv")),
              testing::IsSupersetOf(
                  {testing::Matcher<std::string>{testing::ContainsRegex("Ghost.*\\(1\\)$")},
                   testing::Matcher<std::string>{StartsWith("(1) the unit 'Ghost' lacks health")}}));
}

TEST_F(Commands, CloseValuesOfAStatAreToldApartInText) {
  EXPECT_THAT(output("battlecalc sweep duel.yaml --vary attacker.health=120.001,120.002"),
              HasSubstr("120.002"));
}

TEST_F(Commands, MatrixPlaysWhoeverItIsGiven) {
  write("pets.csv", "name,attack,defence,health\nCat,5,0,9\n");
  EXPECT_THAT(fields("matrix pets.csv beasts.csv --ruleset theresmore", 2),
              ElementsAre("Cat,Rat", "Cat,Wolf", "Cat,Bear"));
  EXPECT_THAT(fields("matrix beasts.csv --against pets.csv --ruleset theresmore", 2),
              ElementsAre("Rat,Cat", "Wolf,Cat", "Bear,Cat"));
  EXPECT_THAT(fields("matrix duel.yaml pets.csv", 2), ElementsAre("Knight,Cat"));
  EXPECT_THAT(fields("matrix duel.yaml --roster pets.csv --keep defender", 2), ElementsAre("Cat,Orc"));
  EXPECT_THAT(fields("matrix duel.yaml pets.csv --keep neither", 2), ElementsAre("Cat,Cat"));
  EXPECT_THAT(fields("matrix beasts.csv --against pets.csv --ruleset theresmore --attacker wolf", 2),
              ElementsAre("Wolf,Cat"));
}

TEST_F(Commands, SetReachesEveryUnitOfARostersSide) {
  const std::string options = " beasts.csv --set defender.defence=4 --metrics attacker_damage_per_attack";
  EXPECT_THAT(fields("matrix duel.yaml --set rules.variance=0" + options, 3),
              ElementsAre("Knight,Rat,56", "Knight,Wolf,56", "Knight,Bear,56"));
  EXPECT_THAT(fields("matrix --ruleset theresmore --set rules.variance=0" + options, 3),
              Contains("Wolf,Bear,16"));
}

TEST_F(Commands, APlayerGetsEnemiesByKillsPerHourWithSurvival) {
  write("player.yaml",
        "ruleset: cursebreaker\nattacker: {health: 99, interval: 2, melee_accuracy: 90, max_damage: 40}");
  write("enemies.csv", "name,health,interval\nOgre,300,3\nImp,50,3\nBoar,100,3\n");
  EXPECT_THAT(fields("matrix player.yaml enemies.csv --rank kills_per_hour", 2),
              ElementsAre("1,Imp", "2,Boar", "3,Ogre"));
  EXPECT_THAT(
      lines_of(output("battlecalc matrix player.yaml enemies.csv --rank kills_per_hour --format csv"))[0],
      HasSubstr(",survival_without_potions,"));
}

TEST_F(Commands, AnArmyMeetsEveryGroupOfTheBuiltInRoster) {
  const std::string army = "--ruleset theresmore-game --attacker 'spearman 20, archer 20' --format csv ";
  const std::vector<std::string> rows = lines_of(output("battlecalc matrix " + army + "| tail -n +2"));
  EXPECT_EQ(rows.size(), fixtures::games().at("theresmore-game")->roster->groups.size());
  EXPECT_THAT(rows, testing::Each(testing::EndsWith(",exact,")));
}

TEST_F(Commands, ASweepKnowsTheMetricsOfItsOwnScenario) {
  EXPECT_THAT(fields("sweep --ruleset theresmore-game --attacker 'archer 1' --defender 'goblin_warrior 500' "
                     "--vary attacker.count=2,3 --metrics attacker_losses_archer",
                     2),
              ElementsAre("2,2", "3,3"));
}

TEST_F(Commands, ATargetOutOfReachIsAResult) {
  const std::string command =
      "battlecalc solve duel.yaml --for attacker.attack --range 0..40 --target 'attacker_win>0'";
  EXPECT_THAT(output(command), StartsWith("No value of Knight attack from 0 to 40"));
  EXPECT_THAT(output(command + " --format json"), HasSubstr("\"reached\": false"));
}

TEST_F(Commands, MechanicsAsCsvAreARowForEachGame) {
  const auto lines =
      lines_of(output("battlecalc compare --rulesets theresmore,polytopia --length 2 --format csv"));
  ASSERT_THAT(lines,
              ElementsAre(StartsWith("ruleset,"), StartsWith("theresmore,"), StartsWith("polytopia,")));
  EXPECT_THAT(split(lines[0], ','),
              testing::IsSupersetOf({"first_striker_wins", "damage_at_1.5x_defence", "hit_policy"}));
}

TEST_F(Commands, ARowFightsIfItsMistakesAreInCellsThatGoUnused) {
  write("game.yaml",
        "stats: {health: whole, attack: whole, speed: whole}\ndamage: self.attack\nschedule: simultaneous");
  write("units.csv",
        "name,cost,health,attack,speed\nRat,1,2,1,1\nBear,tbd,9,3,fast\nDraft,1,2,tbd,1\nWolf,2,4,1,1\n");
  const std::string matrix = "matrix units.csv --ruleset game.yaml --rank attacker_win";
  EXPECT_THAT(fields(matrix, 2), ElementsAre("1,Bear", "2,Wolf", "3,Rat"));
  const std::string notes = run("battlecalc " + matrix).err;
  EXPECT_THAT(notes, testing::AllOf(HasSubstr("Bear fights without it"),
                                    HasSubstr("left out, having a mistake: Draft")));
  EXPECT_THAT(lines_of(notes), Not(Contains(testing::ContainsRegex("left out.*Bear"))));
  EXPECT_THAT(fields(matrix + " --set attacker.attack=1 --set defender.attack=1", 2),
              ElementsAre("1,Bear", "2,Wolf", "3,Rat", "4,Draft"));
  EXPECT_THAT(output("battlecalc " + matrix + " --budget 4"), HasSubstr("left out, with no cost: Bear"));
}

TEST_F(Commands, WeightsWeighTheCountsOfAnArmy) {
  write("army.yaml",
        "ruleset: {stats: {health: whole}, damage: 9, schedule: simultaneous}\n"
        "attacker: [{health: 1, count: 3}]\ndefender: [{health: 1, count: 3}]");
  // They all fall at once, unless one side has more.
  EXPECT_EQ(fields("sweep army.yaml --weights", 4)[0], "attacker.count,3,4,1");
}

TEST_F(Commands, JsonWarnsOfHowTheInputWasRead) {
  write("odd.csv", "name,attack,defence,health,cost,colour\nRat,10,0,20,1,grey\nWolf,20,0,30,2,grey\n");
  write("odd.yaml", "{ruleset: theresmore, roster: odd.csv, attacker: wolf, defender: rat}");
  write("army.csv", "name,attack,defence,health,colour\nImp,2,1,10,red\n");
  for (const char* arguments :
       {"run odd.yaml", "compare odd.yaml duel.yaml", "compare odd.yaml --rulesets theresmore --length 2",
        "sweep odd.yaml --vary attacker.attack=1,2", "sweep odd.yaml --weights",
        "solve odd.yaml --for attacker.attack --target 'attacker_win>0'",
        "matrix odd.csv --ruleset theresmore", "matrix odd.yaml --rank duration",
        "best odd.yaml --army attacker --budget 2",
        "plan --ruleset polytopia-game --roster army.csv --attacker archer --defender warrior"}) {
    EXPECT_EQ(output(fmt::format(
                  "battlecalc {} --format json | jq -r '.warnings[]' | grep -c 'unused columns: colour'",
                  arguments)),
              "1\n")
        << arguments;
  }
  EXPECT_THAT(
      output(
          "battlecalc matrix beasts.csv --ruleset theresmore --budget 4 --format json | jq -r '.warnings[]'"),
      HasSubstr("a cost above the budget: Bear"));
}

TEST_F(Commands, OutputReplacesAnAnswerButNotWhatAUserWrote) {
  write("game.yaml", "extends: theresmore");
  write("fight.json", R"({"ruleset": "theresmore", "attacker": {}, "defender": {}})");
  write("fight", read("duel.yaml"));
  write("broken.yaml", "attacker: [");
  for (const std::string file : {"game.yaml", "fight.json", "fight", "broken.yaml"}) {
    const std::string before = read(file);
    for (const std::string command : {"new risk", "run duel.yaml"}) {
      const shell::Ran ran = run("battlecalc " + command + " --output " + file);
      EXPECT_EQ(ran.status, 2) << file;
      EXPECT_THAT(ran.err, HasSubstr("--force"));
      EXPECT_EQ(read(file), before);
    }
    output("battlecalc new risk --force --output " + file);
    EXPECT_THAT(read(file), HasSubstr("ruleset: risk"));
  }
  for (const std::string format : {"json", "text", "csv", "markdown"}) {
    for (const char* command :
         {"run duel.yaml", "run duel.yaml", "sweep duel.yaml --weights", "describe risk", "list", "list"})
      output(fmt::format("battlecalc {0} --format {1} --output answer.{1}", command, format));
  }
}

TEST_F(Commands, ACheckOfARareChanceHasOneVerdictOnAnySeed) {
  const auto status = [&](const std::string& expect, int seed) {
    write("rare.yaml",
          fmt::format(
              "ruleset: {{stats: {{health: whole}}, hit: 0.005%, damage: count(self.is_attacker), "
              "schedule: {{policy: rounds, limit: 1}}}}\nattacker: {{health: 1}}\ndefender: {{health: 1}}\n"
              "simulation: {{method: simulate, seed: {}}}\nexpect: {{{}}}",
              seed, expect));
    return run("battlecalc check rare.yaml").status;
  };
  for (int seed = 1; seed <= 6; ++seed) {
    for (const char* met : {"attacker_win: 0.005%", "attacker_win: 0.001%..0.01%",
                            "defender_losses: 0.00001..", "attacker_duration_on_win: 1"})
      EXPECT_EQ(status(met, seed), 0) << met << ", seed " << seed;
    for (const char* missed :
         {"attacker_win: 0", "attacker_win: 0.03%", "unfinished: 100%", "defender_losses: 0"})
      EXPECT_EQ(status(missed, seed), 2) << missed << ", seed " << seed;
  }
}

TEST_F(Commands, BadUsageNamesItsCauseAndPrintsNothing) {
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"sweep duel.yaml", "--vary"},
           {"sweep duel.yaml --weights --vary attacker.attack=1", "cannot be used with"},
           {"sweep duel.yaml --vary attacker.attack=1..5 --shard 0/2", "from 1 to 2"},
           {"solve duel.yaml --for attacker.attack", "--target"},
           {"compare duel.yaml", "two scenarios"},
           {"compare --rulesets theresmore,polytopa", "polytopia"},
           {"matrix duel.yaml", "roster"},
           {"matrix beasts.csv", "ruleset"},
           {"matrix duel.yaml beasts.csv --rank duration --shard 1/2", "cannot be used with"}}) {
    const shell::Ran ran = run("battlecalc " + arguments);
    EXPECT_EQ(ran.status, 2) << arguments;
    EXPECT_EQ(ran.out, "") << arguments;
    EXPECT_THAT(ran.err, HasSubstr(cause)) << arguments;
  }
}

}  // namespace
}  // namespace battlecalc
