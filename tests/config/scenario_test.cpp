#include "framework/config/scenario/written.hpp"
#include "tests/config/games.hpp"

namespace battlecalc {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

const std::string plain_duel =
    "ruleset: duel\nattacker: {attack: 6, health: 20}\ndefender: {attack: 5, health: 20}\n";

TEST(Scenario, DefaultsAreFilledInAndOptionalStatsLeftOut) {
  const Fight fight = parsed(plain_duel + "name: First\nversion: 1\nsimulation: {trials: 5, method: exact}");
  EXPECT_EQ(fight.scenario.unit(Side::attacker).stats,
            (Stats{{"attack", 6}, {"defence", 0}, {"health", 20}, {"crit_chance", 0}}));
  EXPECT_EQ(fight.scenario.rules, (Stats{{"terrain", {"open", 1}}, {"potions", true}}));
  EXPECT_EQ(fight.settings.trials, 5);
  EXPECT_EQ(fight.settings.method, Method::exact);
  EXPECT_EQ(fight.name, "First");
}

TEST(Scenario, EveryWayOfWritingItGivesTheSameFight) {
  for (
      const char* text : {
          "\ufeffRULESET: Duel\r\nAttacker:\r\n  HP: '020' # full\r\n  Power: ' 6 '\r\n  Crit Chance: 0 "
          "%\r\nDefender: {Attack: 5e0, hp: 20, Defense: 0}\r\n",
          R"({"$schema":"duel.json","ruleset":"duel","attacker":{"attack":6.0,"health":20,"dice":null},"defender":[{"attack":5,"health":20}]})",
          "ruleset: duel\nattacker: &a {attack: 6, health: 20}\ndefender: {<<: *a, power: 5}\nrules:\n",
          "shared: &s {health: 20}\nruleset: duel\nattacker: {<<: *s, attack: 6}\ndefender: {<<: *s, attack: "
          "5}",
          "ruleset: duel\nattacker: attack=6 20\ndefender: attack = 5 hp=20\nrules: {terrain: OPEN, potions: "
          "Yes}",
      }) {
    EXPECT_EQ(parsed(text).scenario, parsed(plain_duel).scenario) << text;
  }
}

TEST(Scenario, AllMistakesAreListedAtOnceWithPlaceAndPath) {
  const auto problems = problems_of([] {
    parsed(
        "ruleset: duel\n"
        "attacker: {atack: 6, health: 2.5, hp: 3}\n"
        "defender: {attack: 5, attack: 6, potions: no}\n"
        "rules: {terrain: deep forrest}\n"
        "simulation: {trails: 5, seed: x}\n"
        "rulez: {}\n");
  });
  std::vector<std::string> lines;
  for (const Problem& problem : problems) lines.push_back(problem.path + " " + to_string(problem));
  EXPECT_THAT(
      lines, ElementsAre("attacker.atack f:2:12: unknown stat 'atack' for duel; did you mean 'attack'?",
                         "attacker.health f:2:30: 'health' must be a whole number, not '2.5'",
                         StartsWith("attacker.health f:2:35: repeated key: 'hp' gives 'health' again"),
                         StartsWith("defender.health f:3:1: 'health' is missing from the defender"),
                         StartsWith(" f:3:23: repeated key 'attack'"),
                         HasSubstr("f:3:34: unknown stat 'potions' for duel; it is a rule"),
                         AllOf(StartsWith("rules.terrain f:4:18:"), HasSubstr("did you mean 'deep_forest'?")),
                         "simulation.trails f:5:14: unknown setting 'trails'; did you mean 'trials'?",
                         StartsWith("simulation.seed f:5:31:"),
                         "rulez f:6:1: unknown key 'rulez'; did you mean 'rules'?"));
}

TEST(Scenario, AWrongShapeIsExplained) {
  EXPECT_THAT(mistakes_in("# nothing"), StartsWith("f: the file is empty"));
  EXPECT_THAT(mistakes_in("ruleset: \"\\e[2J\""), HasSubstr("'\\x1b[2J'"));
  EXPECT_THAT(mistakes_in("- 1"), StartsWith("f:1:1: a scenario is a map"));
  EXPECT_THAT(mistakes_in("name: x\nstats: {}"), HasSubstr("this is a ruleset"));
  EXPECT_EQ(mistakes_in("attacker: {}"), "f:1:1: 'ruleset' is missing; expected duel or war");
  EXPECT_EQ(mistakes_in("ruleset: dual"), "f:1:10: unknown ruleset 'dual'; did you mean 'duel'?");
  EXPECT_THAT(mistakes_in("ruleset: war\nattacker: []"),
              AllOf(HasSubstr("'attacker' is empty"), HasSubstr("'defender' is missing")));
  EXPECT_THAT(mistakes_in(plain_duel, {"attacker=attack=1 2, attack=1 2"}),
              HasSubstr("the attacker is one unit in duel"));
  EXPECT_THAT(mistakes_in(plain_duel + "rules: {terrain: [1]}"),
              HasSubstr("'terrain' takes one value, not a list"));
  EXPECT_THAT(mistakes_in(plain_duel + "rules: {terrain: }"), StartsWith("f:4:9: 'terrain' has no value"));
  EXPECT_THAT(mistakes_in(plain_duel + "rulez: &r {potions: no}"), HasSubstr("did you mean 'rules'?"));
  EXPECT_THAT(mistakes_in(plain_duel + "rules: open"), HasSubstr("'rules' must be a map"));
}

TEST(Scenario, ARulesetsOwnCheckPointsAtTheValue) {
  EXPECT_EQ(
      mistakes_in("ruleset: duel\nattacker: {attack: 6, hp: 2}\ndefender: {attack: 5, hp: 2, defense: 13}"),
      "f:3:39: unlucky");
}

TEST(Scenario, TextFromAStrangerCanNameNoFile) {
  for (const std::string& text : {std::string("ruleset: ./CMakeLists.txt"), plain_duel + "roster: README.md",
                                  plain_duel + "roster: {file: README.md}"}) {
    EXPECT_THAT(mistakes_in(text), HasSubstr("no file may be named here")) << text;
  }
  EXPECT_THAT(mistakes_in(plain_duel, {"roster=README.md"}), HasSubstr("no file may be named here"));
}

TEST(Overrides, TheyReplaceAnySpellingAndTheLastWins) {
  const Fight fight = parsed("ruleset: duel\nattacker: {power: oops, hp: 20}",
                             {"attacker.attack=1", "ATTACKER.Attack = 70", "defender={attack: 1, hp: 2}",
                              "rules.terrain=deep-forest", "simulation.seed=9", "attacker.name=A=B, c"});
  EXPECT_EQ(fight.scenario.unit(Side::attacker).stats["attack"], 70);
  EXPECT_EQ(fight.scenario.unit(Side::attacker).name, "A=B, c");
  EXPECT_EQ(fight.scenario.unit(Side::defender).stats["health"], 2);
  EXPECT_EQ(fight.scenario.rules["terrain"], 1.25);
  EXPECT_EQ(fight.settings.seed, 9);
}

TEST(Overrides, AMistakeNamesTheOption) {
  EXPECT_EQ(mistakes_in(plain_duel, {"attacker.atack=1"}),
            "--set attacker.atack=1: unknown stat 'atack' for duel; did you mean 'attack'?");
  EXPECT_THAT(mistakes_in(plain_duel, {"attack=1"}),
              HasSubstr("did you mean 'attacker.attack' or 'defender.attack'?"));
  EXPECT_THAT(mistakes_in(plain_duel, {"atacker.health=1"}), HasSubstr("did you mean 'attacker.health'?"));
  EXPECT_THAT(mistakes_in(plain_duel, {"attacker.attack"}), HasSubstr("expected PATH=VALUE"));
  EXPECT_THAT(mistakes_in(plain_duel, {"rules=5"}), HasSubstr("must be a map"));
}

TEST(Paths, OneOfSeveralUnitsIsPickedByPlaceOrName) {
  const Fight fight = parsed("ruleset: war\nattacker: archer 7, giant\ndefender: {army: old_hideout}",
                             {"defender.2.count=5", "attacker.giant.count=3"});
  EXPECT_EQ(fight.scenario.sides.defender[1].stats["count"], 5);
  WrittenScenario written = written_scenario(fight);
  const StatPath path = resolve_path(*fight.ruleset, written, "Attacker.Giant.COUNT");
  EXPECT_EQ(path.text, "attacker.giant.count");
  EXPECT_EQ(path.find(written)->number, 3);
  path.set(written, 4);
  EXPECT_EQ(written.scenario.sides.attacker[1].stats["count"], 4);
  EXPECT_THAT(mistakes_of([&] { resolve_path(*fight.ruleset, written, "attacker.count"); }),
              HasSubstr("say which"));
  EXPECT_THAT(mistakes_of([&] { resolve_path(*fight.ruleset, written, "attacker.0.count"); }),
              HasSubstr("from 1 to 2"));
}

TEST(Requests, AnOpenSideMayBeMissingOrPartial) {
  const LoadedFight loaded = read_fight(
      {.ruleset = made_up_games().at("duel"), .overrides = {"defender.defence=2"}, .open = {true, true}},
      {made_up_games()});
  EXPECT_TRUE(loaded.fight.scenario.sides.attacker.empty());
  EXPECT_TRUE(loaded.fight.scenario.sides.defender.empty());
  EXPECT_EQ(loaded.written.defender, (Stats{{"defence", 2}}));
}

std::vector<Unit> typed_side(const std::string& text) {
  return read_fight({.ruleset = made_up_games().at("war"), .sides = {text, "giant"}}, {made_up_games()})
      .fight.scenario.sides.attacker;
}

std::vector<std::string> ids_and_counts(const std::string& text) {
  std::vector<std::string> units;
  for (const Unit& unit : typed_side(text))
    units.push_back(unit.id + " " + std::to_string(static_cast<int>(unit.stats["count"])));
  return units;
}

TEST(ShortForm, ANameIsAnIdThenANameThenAUniquePrefix) {
  EXPECT_THAT(ids_and_counts("Archer 7, 20 ice archer, LIGHT CAV 2, archm,giant,"),
              ElementsAre("archer 7", "ice_archer 20", "cavarly 2", "archmage 1", "giant 1"));
}

TEST(ShortForm, WordsSetFlagsNamedValuesAndStats) {
  EXPECT_EQ(
      typed_side("veteran giant 31 walls attack=8 skills=dash").at(0).stats,
      (Stats{{"attack", 8}, {"count", 31}, {"veteran", true}, {"cover", {"walls", 4}}, {"skills", "dash"}}));
}

TEST(ShortForm, AGroupStandsForItsUnits) {
  for (const char* text : {"old hideout", "army old_hideout", "army=old", "old"}) {
    EXPECT_THAT(ids_and_counts(text), ElementsAre("archer 17", "giant 2")) << text;
  }
  EXPECT_THAT(ids_and_counts("archmage"), ElementsAre("archmage 3"));
  EXPECT_THAT(ids_and_counts("archmage 1"), ElementsAre("archmage 1"));
}

TEST(ShortForm, WhatIsUnclearIsNeverGuessed) {
  const auto mistake = [](const std::string& text) { return mistakes_of([&] { typed_side(text); }); };
  EXPECT_EQ(mistake("arch 3"), "--attacker: the unit 'arch' is ambiguous; it could be archer or archmage");
  EXPECT_EQ(mistake("gaint"), "--attacker: unknown unit 'gaint'; did you mean 'giant'?");
  EXPECT_EQ(mistake("giant vetran"), "--attacker: unknown word 'vetran'; did you mean 'veteran'?");
  EXPECT_THAT(mistake("archer 3 giant"), HasSubstr("put a comma between units"));
  EXPECT_THAT(mistake("archer 3 4"), HasSubstr("repeated"));
  EXPECT_THAT(mistake("archer 1,500"), HasSubstr("ambiguous"));
  EXPECT_THAT(mistake(repeated("archer, ", 1002)), HasSubstr("limit of 1000"));
}

}  // namespace
}  // namespace battlecalc
