#include "apps/cli/help.hpp"
#include "apps/cli/own_commands.hpp"
#include "program.hpp"
#include "rulesets/builtin.hpp"

namespace battlecalc {
namespace {

TEST_F(Program, MistakesInOptionsAreNamed) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"--trials -1", "trials"},
      {"--trials 0", "trials"},
      {"--trials 2.5", "whole"},
      {"--seed -1", "seed"},
      {"--threads -1", "threads"},
      {"--target-error nan", "target"},
      {"--trials", "--trials"},
      {"--trials --log", "--trials"},
      {"--tri 5", "no option '--tri'"},
      {"--trails=5", "did you mean '--trials'?"},
      {"-x", "no option '-x'"},
      {"--log=yes", "--log"},
      {"--trials=", "--trials"},
      {"-o", "--output"},
      {"-o --log", "'-o' needs its FILE"},
      {"--=1", "'--"},
      {"''", "empty"},
      {"-- --log", "'--log' is one word too many"},
      {"--format jsno", "did you mean 'json'?"},
      {"--trials 5 --target-error 1%", "give one"},
      {"--set attack", "attack"},
      {"other.yaml", "'other.yaml' is one word too many"},
  };
  for (const auto& [options, cause] : mistakes) {
    EXPECT_THAT(refusal_of("battlecalc run duel.yaml " + options), Says(cause));
  }
}

TEST_F(Program, AnOptionGivenTwiceTakesItsLastValueUnlessItRepeats) {
  const std::string duel = "battlecalc run duel.yaml ";
  EXPECT_EQ(output_of(duel + "--format csv --log --format=markdown --log"),
            output_of(duel + "--format markdown --log"));
  // Blows of 25 take two turns of the Knight's to deal 50, with one of the Orc's between them.
  EXPECT_THAT(output_of(duel + "--set rules.variance=0 --set defender.health=50"), Says("in 3 turns"));
}

TEST_F(Program, OutputHasAShortName) {
  EXPECT_EQ(output_of("battlecalc list -o first -o last; battlecalc list -ojoined; test ! -e first"), "");
  EXPECT_EQ(read("last"), output_of("battlecalc list"));
  EXPECT_EQ(read("joined"), read("last"));
  EXPECT_EQ(output_of("battlecalc list -o=signed; cat signed"), read("last"));
  EXPECT_THAT(output_of("battlecalc list --help"), Says("-o, --output FILE"));
}

TEST_F(Program, VersionIsTheChangelogsNewestAndIsGivenAnywhere) {
  const std::string changes = shell::read_file("CHANGELOG.md");
  const std::size_t heading = changes.find("\n## ") + 4;
  const std::string release = changes.substr(heading, changes.find_first_of(" \n", heading) - heading);
  const std::string version = output_of("battlecalc --version");
  EXPECT_THAT(version, testing::MatchesRegex("battlecalc " + release + "(\\.[0-9]+)?\n"));
  for (const std::string words : {"--version run", "run --version", "run absent.yaml --trails --version"})
    EXPECT_EQ(output_of("battlecalc " + words), version);
  EXPECT_THAT(refusal_of("battlecalc run -- --version"), Says("No such file"));
}

TEST_F(Program, MissingOrUnknownCommandsGetAdvice) {
  EXPECT_THAT(refusal_of("battlecalc"), Says("Usage:"));
  EXPECT_THAT(refusal_of("battlecalc descirbe"), Says("did you mean 'describe'?"));
  EXPECT_THAT(refusal_of("battlecalc duel.yaml"), Says("did you mean 'run duel.yaml'?"));
  EXPECT_THAT(refusal_of("battlecalc run"), Says("needs a SCENARIO"));
  EXPECT_THAT(refusal_of("battlecalc run absent.yaml"), Says("absent.yaml: ", "No such file"));
  EXPECT_THAT(refusal_of("battlecalc describe theresmor"), Says("did you mean 'theresmore'?"));
}

TEST_F(Program, CheckListsEveryMistakeOfEveryFile) {
  const shell::Ran ran =
      run("sed 's/attack: 60/atack: 60/; s/15%/15/' duel.yaml > bad.yaml; battlecalc check bad.yaml "
          "duel.yaml absent.yaml");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.out, testing::StartsWith("duel.yaml: ok"));
  EXPECT_THAT(ran.err, Says("bad.yaml:2:26: unknown stat 'atack' for theresmore; did you mean 'attack'?\n",
                            "bad.yaml:4:19: ", "absent.yaml: "));
}

TEST_F(Program, EveryCommandHasHelpWithExamples) {
  const std::string overview = output_of("battlecalc --help");
  EXPECT_THAT(overview, FitsThePage());
  for (const cli::Command& command : cli::typed_commands()) {
    const std::string help = output_of("battlecalc " + command.name + " --help");
    EXPECT_THAT(overview, Says("  " + command.name + " "));
    EXPECT_THAT(help, Says("Usage: battlecalc " + command.name, "Examples:"));
    EXPECT_THAT(help, FitsThePage());
  }
  EXPECT_EQ(output_of("battlecalc help run"), output_of("battlecalc run duel.yaml -h"));
}

TEST_F(Program, EveryRulesetIsListedDescribedAndHasAStarterThatRuns) {
  const std::string list = output_of("battlecalc list");
  EXPECT_THAT(list, FitsThePage());
  for (const std::string& name : builtin_rulesets().names()) {
    EXPECT_THAT(list, Says("\n" + name + " "));
    EXPECT_THAT(output_of("battlecalc describe " + name), FitsThePage());
    EXPECT_THAT(output_of("battlecalc new " + name + " | battlecalc run - --explain --log"), FitsThePage());
    EXPECT_THAT(output_of("battlecalc new " + name + " | battlecalc run - --method simulate --trials 200"),
                FitsThePage());
  }
}

TEST_F(Program, DescribeGivesTheFourPoliciesOrAJsonSchema) {
  EXPECT_THAT(output_of("battlecalc describe polytopia"),
              Says("\nHit ", "\nCrit ", "\nDamage ", "\nSchedule ", "terrain", "polytopia-game"));
  EXPECT_THAT(output_of("battlecalc describe polytopia --format json"), Says("\"$schema\"", "\"terrain\""));
}

TEST_F(Program, NewScenarioFindsItsRulesetFromAnotherFolder) {
  output_of(
      "battlecalc new --ruleset > game.yaml && mkdir fights && battlecalc new game.yaml --output "
      "fights/a.yaml");
  EXPECT_THAT(output_of("battlecalc run fights/a.yaml"), Says("my-game"));
}

TEST_F(Program, ManPageHasEveryOptionAndFormatsCleanly) {
  const shell::Ran page = run("battlecalc generate man | groff -man -ww -k -Tutf8 -P-cbou");
  EXPECT_EQ(page.err, "");
  for (const cli::Command& command : cli::typed_commands()) {
    for (const cli::Option& option : options_of(as_offered(command, cli::front_end, builtin_rulesets())))
      EXPECT_THAT(page.out, Says(cli::usage_of(option)));
  }
}

TEST_F(Program, BashCompletesCommandsOptionsAndValues) {
  const auto completion = [&](const std::string& typed) {
    return output_of("source <(battlecalc generate bash); COMP_WORDS=(battlecalc " + typed + R"()
                      COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                      _battlecalc battlecalc "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo -n "${COMPREPLY[*]}")");
  };
  EXPECT_EQ(completion("desc"), "describe");
  EXPECT_EQ(completion("run duel.yaml --exp"), "--explain");
  EXPECT_EQ(completion("run --format m"), "markdown");
  EXPECT_EQ(completion("describe curse"), "cursebreaker");
  EXPECT_EQ(completion("run du"), "");
  EXPECT_EQ(completion("describe -o curse"), "");
}

}  // namespace
}  // namespace battlecalc
