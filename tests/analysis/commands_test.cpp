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
