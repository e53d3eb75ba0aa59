#include "program.hpp"

namespace battlecalc {
namespace {

class UserFiles : public Program {
 protected:
  UserFiles() { write("units.csv", "name,attack,defence,health\nCat,45,0,9\nDog,55,0,9\n"); }
};

TEST_F(UserFiles, ARosterIsCheckedAgainstTheRulesetGivenWithIt) {
  write("game.yaml",
        "name: mine\nstats:\n  health: {type: whole, min: 10, role: health, example: 10}\ndamage: 1\n");
  for (const std::string files : {"game.yaml units.csv", "units.csv game.yaml"}) {
    const shell::Ran ran = run("battlecalc check " + files);
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, Says("units.csv:2:10: 'health' must be at least 10"));
  }
  write("mine.csv", "name,attack,defence,health\nCat,45,0,10\n");
  EXPECT_THAT(output_of("battlecalc check game.yaml mine.csv"),
              Says("mine.csv: ok, a roster of 1 unit for mine\n"));
  write("game.yaml", "stats: {health: {type: hole}}\n");
  EXPECT_THAT(refusal_of("battlecalc check game.yaml units.csv"), Says("units.csv: not checked"));
}

TEST_F(UserFiles, CheckListsABadRowAndMatrixLeavesItOut) {
  write("units.csv", read("units.csv") + "Draft,tbd,0,9\n");
  EXPECT_THAT(refusal_of("battlecalc check units.csv --ruleset theresmore"),
              Says("units.csv:4:7: 'attack' must be"));
  write("fight.yaml", "{ruleset: theresmore, roster: units.csv, attacker: cat, defender: dog}");
  EXPECT_THAT(refusal_of("battlecalc check fight.yaml"), Says("units.csv:4:7"));
  const shell::Ran ran = run("battlecalc matrix units.csv --ruleset theresmore --format csv");
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out, testing::AllOf(Says("Cat,Dog"), testing::Not(Says("Draft"))));
  EXPECT_THAT(ran.err, Says("left out", "Draft", "units.csv:4:7"));
}

TEST_F(UserFiles, CheckPrintsAFirstMapThatCanBeSaved) {
  write("npcs.csv", "Title,Atk,Def,Life\nCat,45,0,9\n");
  const shell::Ran ran = run("battlecalc check npcs.csv --ruleset theresmore > map.yaml");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, Says("npcs.csv: no unit here has a stat of theresmore"));
  EXPECT_EQ(output_of("battlecalc check map.yaml"), "map.yaml: ok, a roster of 1 unit for theresmore\n");
  EXPECT_EQ(output_of("battlecalc check --map npcs.csv --ruleset theresmore"), read("map.yaml"));
}

TEST_F(UserFiles, StandardInputMayBeInAnyFormat) {
  write("units.xml", "<u name='Cat' attack='45' defence='0' health='9'/>");
  write("units.json", "// mine\n[\n{\"name\": \"Cat\",\n\"attack\": 45, \"defence\": 0, \"health\": 9},\n]");
  for (const std::string file : {"units.csv", "units.xml", "units.json"})
    EXPECT_THAT(output_of("battlecalc check - --ruleset theresmore < " + file), Says("ok, a roster of"))
        << file;
  EXPECT_THAT(output_of("battlecalc check - < duel.yaml"), Says("ok, a scenario"));
  EXPECT_THAT(output_of("battlecalc check <(cat duel.yaml) <(cat units.csv)"),
              Says("ok, a scenario", "ok, a roster"));
  write("army.yaml",
        "ruleset: polytopia-game\ndefender: giant\nattacker:\n  archer,\n  archer,\n  archer,\n  archer,\n");
  EXPECT_THAT(output_of("battlecalc check - < army.yaml"), Says("ok, a scenario"));
}

TEST_F(UserFiles, TheEncodingOptionBeatsAnXmlDeclaration) {
  write("u.xml",
        "<?xml version='1.0' encoding='ISO-8859-1'?><u name='Bête' attack='45' defence='0' health='9'/>");
  EXPECT_THAT(output_of("battlecalc matrix u.xml --ruleset theresmore --format csv --encoding UTF-8"),
              Says("Bête"));
  EXPECT_THAT(output_of("battlecalc matrix u.xml --ruleset theresmore --format csv"), Says("BÃªte"));
}

TEST_F(UserFiles, NoFormatWritesAControlCharacterRaw) {
  write("odd.csv",
        "name,attack,defence,health,x\u009b\nA\u009b31m\x7f\xe2\x80\xae"
        "B,45,0,9,1\nC\u009b,tbd,0,9,1\n");
  for (const std::string command :
       {"matrix odd.csv", "run --roster odd.csv --attacker a --defender a --log --explain"}) {
    for (const char* format : {"text", "json", "csv", "markdown"}) {
      const shell::Ran ran = run("battlecalc " + command + " --ruleset theresmore --format " + format);
      EXPECT_EQ(ran.status, 0) << ran;
      for (const char* raw : {"\u009b", "\x7f", "\xe2\x80\xae"})
        EXPECT_EQ((ran.out + ran.err).find(raw), std::string::npos) << command << " as " << format;
    }
  }
  EXPECT_EQ(
      output_of("battlecalc matrix odd.csv --ruleset theresmore --format json | jq -r '.rows[0].attacker'"),
      "A\u009b31m\x7f\xe2\x80\xae"
      "B\n");
}

TEST_F(UserFiles, AChecksFigureIsAskedForInPlainWords) {
  write("game.yaml", "extends: theresmore\nchecks: [{expect: {attacker_win: 1}, tolerance: -1}]\n");
  EXPECT_THAT(refusal_of("battlecalc check game.yaml"), Says("'tolerance' must be at least 0%, not '-1'"));
}

}  // namespace
}  // namespace battlecalc
