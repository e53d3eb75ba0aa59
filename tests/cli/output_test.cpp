#include "program.hpp"

namespace battlecalc {
namespace {

class Output : public Program {
 protected:
  Output() { write("out/report", "old"); }

  void expect_untouched() const {
    EXPECT_EQ(read("out/report"), "old");
    EXPECT_EQ(output_of("ls -A out"), "report\n");
  }
};

TEST_F(Output, FileGetsWhatStandardOutputWould) {
  EXPECT_EQ(output_of("battlecalc run duel.yaml --output out/report"), "");
  EXPECT_EQ(read("out/report"), output_of("battlecalc run duel.yaml"));
}

TEST_F(Output, ASheetOfUnitsIsKeptAndARankingOfThemIsReplaced) {
  const std::string units = "My units;;;\nName;attack;defence;health\nOrc;5;1;9\nElf;4;2;9\n";
  write("units.csv", units);
  EXPECT_THAT(refusal_of("battlecalc run duel.yaml --format csv -o units.csv"), Says("a roster", "--force"));
  EXPECT_EQ(read("units.csv"), units);
  for (int times = 0; times < 2; ++times)
    output_of(
        "battlecalc matrix units.csv --ruleset polytopia --rank attacker_win --format csv -o ranks.csv");
}

TEST_F(Output, FailedRunLeavesTheFileWhole) {
  refusal_of("battlecalc run duel.yaml --set attacker.health=0 --output out/report");
  refusal_of("battlecalc run duel.yaml --set attacker.health=0 --output out/new");
  expect_untouched();
}

TEST_F(Output, InterruptedRunLeavesTheFileWhole) {
  for (const auto& [signal, status] : {std::pair{"INT", 130}, std::pair{"TERM", 143}}) {
    const std::string start =
        "battlecalc run duel.yaml --method simulate --trials 1e11 --output out/report &";
    const std::string wait_until_writing =
        "until [[ $(ls -A out) != report ]]; do sleep 0.02; done; sleep 0.1; ";
    EXPECT_EQ(run(start + wait_until_writing + "kill -" + signal + " $!; wait $!").status, status);
    expect_untouched();
  }
}

TEST_F(Output, FileThatCannotGrowIsAnErrorAndLeftWhole) {
  const shell::Ran ran = run("ulimit -f 1; battlecalc run duel.yaml --format json --output out/report");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.err, Says("cannot write to 'out/report'"));
  expect_untouched();
}

TEST_F(Output, FullDiskIsAnError) {
  for (const std::string words :
       {"run duel.yaml > /dev/full", "run duel.yaml --output /dev/full", "--help > /dev/full"}) {
    const shell::Ran ran = run("battlecalc " + words);
    EXPECT_EQ(ran.status, 1) << words;
    EXPECT_THAT(ran.err, Says("No space left"));
  }
}

TEST_F(Output, ClosedPipeIsQuietEvenWhereItsSignalWasIgnored) {
  EXPECT_EQ(run("trap '' PIPE; exec 3> >(true); wait $!; battlecalc run duel.yaml >&3").err, "");
}

TEST_F(Output, LinksAndPermissionsSurvive) {
  output_of(
      "chmod 640 out/report; ln -s out/report link; ln -s fresh out/dangling; umask 022;"
      "battlecalc list --output link; battlecalc list --output out/dangling");
  EXPECT_EQ(output_of("stat -c '%a %F' link out/report out/dangling out/fresh"),
            "777 symbolic link\n640 regular file\n777 symbolic link\n644 regular file\n");
  EXPECT_THAT(read("out/report"), Says("polytopia"));
}

TEST_F(Output, OpenDescriptorsAndPipesAreWrittenNotReplaced) {
  const std::string starter = output_of("battlecalc new polytopia");
  output_of(
      "battlecalc new polytopia --output /dev/stdout >> out/report; battlecalc new polytopia --output "
      "/dev/fd/3 3>> out/report");
  EXPECT_EQ(read("out/report"), "old" + starter + starter);
  EXPECT_EQ(output_of("mkfifo pipe; battlecalc new polytopia --output pipe & cat pipe; test -p pipe"),
            starter);
}

TEST_F(Output, MistypedPathIsRefusedAndInputIsNeverOverwritten) {
  EXPECT_THAT(refusal_of("battlecalc run duel.yaml --output absent/report"), Says("absent/report"));
  EXPECT_THAT(refusal_of("battlecalc run duel.yaml --output out"), Says("directory"));
  EXPECT_THAT(refusal_of("battlecalc run duel.yaml --output ./duel.yaml"), Says("overwrite"));
}

}  // namespace
}  // namespace battlecalc
