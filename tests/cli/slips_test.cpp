// What people write by mistake, and what could be read in two ways.
#include "program.hpp"

namespace battlecalc {
namespace {

using testing::AllOf;
using testing::Not;

class Slips : public Program {
 protected:
  /// What a command says on standard error, though it succeeds.
  std::string notes_of(const std::string& command) const {
    const shell::Ran ran = run(command);
    EXPECT_EQ(ran.status, 0) << command << "\n" << ran;
    return ran.err;
  }

  std::string notes_on_ruleset(const std::string& parts) const {
    write("game.yaml", "stats: {health: whole, attack: whole}\n" + parts);
    return notes_of("battlecalc check game.yaml");
  }
};

TEST_F(Slips, ARangeWithAnotherMarkIsToldHowToBeWritten) {
  for (const std::string range : {"50...53", "50-53", "50:53:1"}) {
    EXPECT_THAT(refusal_of("battlecalc sweep duel.yaml --vary attacker.attack=" + range), Says("a range"));
  }
  EXPECT_THAT(refusal_of("battlecalc solve duel.yaml --for attacker.attack --target 'draw<1%' --range 5...7"),
              Says("two dots"));
  EXPECT_THAT(refusal_of("battlecalc sweep duel.yaml --vary rules.variance=0..50%:25"), Says("'25%'"));
  output_of("battlecalc sweep duel.yaml --vary rules.variance=1e-1");
}

TEST_F(Slips, APathNeedsANameAfterEachDot) {
  for (const std::string path : {"attacker.", "attacker..attack"})
    EXPECT_THAT(refusal_of("battlecalc run duel.yaml --set " + path + "=5"), Says("after each dot"));
}

TEST_F(Slips, ANumberBeforeANameIsNeverTakenForHealth) {
  const std::string raid = "battlecalc run --ruleset polytopia-game --defender giant --attacker ";
  EXPECT_EQ(output_of(raid + "'3 archer'"), output_of(raid + "'archer, archer, archer'"));
  EXPECT_EQ(output_of(raid + "'veteran 2 warrior'"), output_of(raid + "'warrior veteran, warrior veteran'"));
  const std::string armies = "battlecalc run --ruleset theresmore-game --defender 'bandit 2' --attacker ";
  EXPECT_EQ(output_of(armies + "'3 archer'"), output_of(armies + "'archer 3'"));
}

TEST_F(Slips, StatsThatAreNotIndentedAreToldSo) {
  write("flat.yaml", "ruleset: theresmore\nattacker:\nattack: 1\ndefender:\nattack: 2\n");
  EXPECT_THAT(refusal_of("battlecalc run flat.yaml"), Says("flat.yaml:3:1", "'attacker', indent it"));
}

TEST_F(Slips, ATargetErrorInAFileSamplesAsTheOptionDoes) {
  write("sampled.yaml", read("duel.yaml") + "simulation: {target_error: 5%}\n");
  EXPECT_EQ(output_of("battlecalc run sampled.yaml"),
            output_of("battlecalc run duel.yaml --target-error 5%"));
  EXPECT_EQ(output_of("battlecalc run sampled.yaml --set simulation.method=auto"),
            output_of("battlecalc run duel.yaml"));
}

TEST_F(Slips, APointThatMayPartThousandsIsRefusedBetweenTabs) {
  write("units.tsv", "name\thp\nwarrior\t1.500\narcher\t900\n");
  EXPECT_THAT(refusal_of("battlecalc check units.tsv --ruleset polytopia"), Says("units.tsv:2", "ambiguous"));
}

TEST_F(Slips, AWholeNumbersCommaIsNotOfferedAsAPoint) {
  EXPECT_THAT(refusal_of("battlecalc run duel.yaml --trials 1,000"),
              AllOf(Says("'1000'"), Not(Says("1.000"))));
}

TEST_F(Slips, HealthThatRoundsToNothingIsQuotedAsGiven) {
  EXPECT_THAT(refusal_of("battlecalc run duel.yaml --set attacker.health=1e-14"), Says("1e-14", "rounding"));
}

// The Knight needs four blows or five, each as likely, so the chance stays near a half over a wide range.
TEST_F(Slips, AnAnswerAndItsNeighbourDoNotLookAlike) {
  const std::string out =
      output_of("battlecalc solve duel.yaml --for defender.attack --target 'attacker_win>=50%'");
  EXPECT_THAT(out, testing::ContainsRegex("yes +50.*no +49[.]9"));
}

TEST_F(Slips, AnEmptyRosterIsSaidToBeEmpty) {
  for (const std::string text : {"", "[]"}) {
    write("units.yaml", text);
    EXPECT_THAT(refusal_of("battlecalc matrix units.yaml --ruleset polytopia"),
                Says("units.yaml: ", "neither"));
  }
}

TEST_F(Slips, SummaryRowsAreNoUnits) {
  write("units.csv", "name,hp\nMax,1\nTotal:,1\nAvg.,1\nMEAN,1\n");
  EXPECT_THAT(output_of("battlecalc check units.csv --ruleset polytopia"), Says("1 unit "));
}

TEST_F(Slips, AnUnusedColumnIsToldTheStatThatItResembles) {
  write("units.csv", "name,ATK,Str,hp,health2\nwarrior,2,1,10,3\n");
  const std::string notes = notes_of("battlecalc check units.csv --ruleset polytopia");
  EXPECT_THAT(notes, Says("did you mean 'attack'", "did you mean 'stars'"));
  EXPECT_THAT(notes, Not(Says("did you mean 'health'")));
}

TEST_F(Slips, AnAttackThatNamesOnlyTheScenariosSidesGetsANote) {
  EXPECT_THAT(notes_on_ruleset("damage: attacker.attack"), Says("write 'self.' and 'target.'"));
  EXPECT_THAT(notes_of("battlecalc new game.yaml | battlecalc run -"), Says("write 'self.' and 'target.'"));
  EXPECT_EQ(notes_on_ruleset("damage: self.attack + attacker.attack"), "");
}

TEST_F(Slips, ACritThatChangesNothingGetsANote) {
  EXPECT_THAT(notes_on_ruleset("crit: 10%\ndamage: 5"), Says("changes nothing"));
  EXPECT_EQ(notes_on_ruleset("crit: 10%\ndamage: if crit then 9 else 5"), "");
  EXPECT_EQ(notes_on_ruleset("crit: {policy: multiplier, chance: 10%, factor: 2}\ndamage: 5"), "");
  EXPECT_EQ(notes_of("battlecalc check rulesets/risk/risk.yaml"), "");
}

TEST_F(Slips, TheReasonForSamplingNamesTheFormula) {
  write("game.yaml", "stats: {health: whole}\ndamage: uniform(1, 6) + uniform(1, 6)");
  EXPECT_THAT(refusal_of("battlecalc new game.yaml | battlecalc run - --method exact"),
              Not(Says("depends on health")));
}

TEST_F(Slips, AnOutputFilesNameDoesNotChooseItsFormatInSilence) {
  EXPECT_THAT(notes_of("battlecalc run duel.yaml --output fight.html"), Says("will hold text"));
  EXPECT_EQ(notes_of("battlecalc run duel.yaml --output fight.csv --format csv"), "");
  EXPECT_EQ(notes_of("battlecalc new risk --output fight.json"), "") << "it has no formats";
}

TEST_F(Slips, OutputNeverReplacesAFileThatTheScenarioNames) {
  write("units.csv", "name,damage,hp\nwarrior,2,10\n");
  write("game.yaml", "stats: {health: whole, damage: whole}\ndamage: self.damage");
  write("fight.yaml", "{ruleset: ./game.yaml, roster: units.csv, attacker: warrior, defender: warrior}");
  for (const std::string file : {"units.csv", "game.yaml"}) {
    const std::string before = read(file);
    EXPECT_THAT(refusal_of("battlecalc run fight.yaml --output " + file), Says("overwrite"));
    EXPECT_EQ(read(file), before);
  }
}

}  // namespace
}  // namespace battlecalc
