#include "program.hpp"

namespace battlecalc {
namespace {

using testing::ContainsRegex;
using testing::Not;
using testing::StartsWith;

TEST_F(Program, ReportStartsWithTheAnswerAndNamesItsMethod) {
  const shell::Ran ran = run("battlecalc run duel.yaml");
  EXPECT_THAT(ran.out, StartsWith("Knight wins 100% of the time, in 8 turns on average."));
  EXPECT_THAT(ran.out, ContainsRegex("Knight wins +100% +(█)+ +8 +4.5 +67.5 +0\n"));
  EXPECT_THAT(ran.out, ContainsRegex("7 +50% +(█)+\n +9 +50% +(█)+\n"));
  EXPECT_THAT(ran.out, Says("Orc wins", "Draw", "Method: exact"));
  EXPECT_EQ(ran.err, "");
}

TEST_F(Program, ReportFollowsTheGamesHeadlineVerdictAndChoiceOfMetrics) {
  EXPECT_THAT(output_of("battlecalc new polytopia | battlecalc run -"),
              Says("wins 58.98%", "Bring support", "Damage per attack", "Attacks to kill"));
  const std::string report = output_of("battlecalc new cursebreaker | battlecalc run -");
  EXPECT_THAT(report, StartsWith("Sustained kills per hour: "));
  EXPECT_THAT(report, Says("Time to kill", "Survival without potions", "Damage taken a kill", "Accuracy",
                           "Extra rolls", "Damage a second", "Median", "Assumptions"));
}

TEST_F(Program, HeadlineNamesTheFavouriteAndStillGivesTheAttackersChance) {
  EXPECT_THAT(output_of("battlecalc run duel.yaml --set attacker.health=1"),
              StartsWith("Orc wins 100% of the time, in 2 turns on average; Knight wins 0%."));
}

TEST_F(Program, SampledReportHasIntervalsAndErrors) {
  // Wilson's lower bound for 1,000 wins in 1,000 is 1000 / (1000 + 1.96²).
  EXPECT_THAT(output_of("battlecalc run duel.yaml --method simulate --trials 1e3 --seed 7"),
              Says("(99.62–100%)", "±0.032", "1,000 trials with seed 7"));
}

TEST_F(Program, ScenarioMayComeFromStandardInput) {
  EXPECT_EQ(output_of("battlecalc run - < duel.yaml"), output_of("battlecalc run duel.yaml"));
}

TEST_F(Program, SetOverridesTheFileAndMayRepeat) {
  EXPECT_THAT(output_of("battlecalc run duel.yaml --set attacker.attack=85 --set=rules.variance=0"),
              StartsWith("Knight wins 100% of the time, in 3 turns"));
}

TEST_F(Program, OptionsOverrideTheFilesSimulation) {
  write("sampled.yaml", read("duel.yaml") + "simulation: {method: simulate, target_error: 1%, seed: 5}\n");
  EXPECT_THAT(output_of("battlecalc run sampled.yaml --trials 300"), Says("300 trials with seed 5"));
  EXPECT_THAT(output_of("battlecalc run sampled.yaml --method exact"), Says("Method: exact"));
}

TEST_F(Program, TargetErrorSamplesUnlessAMethodIsGiven) {
  EXPECT_THAT(output_of("battlecalc run duel.yaml --target-error 1%"), Says("Method: simulated"));
  EXPECT_THAT(output_of("battlecalc run duel.yaml --target-error 1% --method auto"), Says("Method: exact"));
}

TEST_F(Program, SamplingOptionsOnAnExactAnswerGetANote) {
  EXPECT_THAT(run("battlecalc run duel.yaml --trials 500").err, Says("note:", "--method simulate"));
  EXPECT_EQ(run("battlecalc run duel.yaml --seed 3 --log").err, "");
}

TEST_F(Program, SeedGivesTheSameBytesOnAnyThreadCountAndLocale) {
  const std::string sample = "battlecalc run duel.yaml --method simulate --format json --log ";
  EXPECT_EQ(output_of(sample + "--threads 1"), output_of("LC_ALL=de_DE.UTF-8 " + sample + "--threads 3"));
  EXPECT_NE(output_of(sample + "--seed 1"), output_of(sample + "--seed 2"));
}

TEST_F(Program, ExplainFillsInTheNumbersAndLogTellsEachBlow) {
  const std::string report = output_of("battlecalc run duel.yaml --set rules.variance=0 --explain --log");
  EXPECT_THAT(report, ContainsRegex("How Knight attacks Orc\n[^─]*60[^\n]*35[^\n]*25"));
  EXPECT_THAT(report, ContainsRegex("1 +Knight [^\n]*25 +120 +75\n +2 +Orc [^\n]*15 +105 +75\n"));
}

TEST_F(Program, EachFormatHoldsTheSameAnswer) {
  EXPECT_THAT(output_of("battlecalc run duel.yaml --format json"),
              Says("\"attacker_win\": 1.0", "\"defender_health_on_win\": null"));
  EXPECT_THAT(output_of("battlecalc run duel.yaml --format CSV"),
              Says("\nattacker_win,1,,,,theresmore,exact,turns\n"));
  EXPECT_THAT(output_of("battlecalc run duel.yaml --format markdown"),
              Says("## Knight v Orc", "| Knight wins | 100% |"));
}

TEST_F(Program, FightThatCannotEndIsAResultWithAWarning) {
  const shell::Ran ran =
      run("battlecalc run duel.yaml --set attacker.attack=0 --set defender.attack=0 --set rules.min_damage=0 "
          "--log");
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out, ContainsRegex("^Neither side can win.*Unfinished +100%"));
  EXPECT_THAT(ran.out, ContainsRegex("\n +10 [^\n]*\nThe fight goes on"));
  EXPECT_THAT(ran.err, StartsWith("warning: "));
}

TEST_F(Program, NamesCannotControlTheTerminalOrBreakThePage) {
  const std::string names =
      "--set $'attacker.name=A\\e[2J\\aB' --set defender.name=$(printf '騎士%.0s' {1..30})";
  for (const std::string format : {"text", "markdown", "json"}) {
    EXPECT_THAT(output_of("battlecalc run duel.yaml --explain --log --format " + format + " " + names),
                Not(ContainsRegex("[\x1b\a]")));
  }
  EXPECT_THAT(output_of("battlecalc run duel.yaml --explain --log " + names), FitsThePage());
  EXPECT_THAT(refusal_of("battlecalc run $'\\e[2J.yaml'"), Not(Says("\x1b")));
}

TEST_F(Program, ColourIsOnlyForATerminalThatWantsIt) {
  EXPECT_THAT(on_terminal("battlecalc run duel.yaml"), Says("\x1b[1mKnight wins"));
  EXPECT_THAT(on_terminal("NO_COLOR=1 battlecalc run duel.yaml"), Not(Says("\x1b")));
  EXPECT_THAT(on_terminal("battlecalc run duel.yaml | cat"), Not(Says("\x1b")));
  EXPECT_THAT(on_terminal("battlecalc run duel.yaml --output r; cat r"), Not(Says("\x1b")));
}

TEST_F(Program, LongRunShowsProgressOnlyOnATerminal) {
  const std::string sampling =
      "timeout --foreground 2 battlecalc run duel.yaml --method simulate --trials 1e10 --threads 1";
  EXPECT_THAT(on_terminal(sampling), Says("%, about "));
  EXPECT_EQ(run(sampling).err, "");
}

}  // namespace
}  // namespace battlecalc
