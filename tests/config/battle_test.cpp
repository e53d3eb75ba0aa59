#include "framework/config/scenario/write.hpp"
#include "tests/config/games.hpp"

namespace battlecalc {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string skirmish_rules =
    "name: skirmish\nstats: {health: {type: whole}, attack: {type: whole}}\ndamage: self.attack\n";
const std::string skirmish =
    "ruleset: {name: skirmish, stats: {health: {type: whole}, attack: {type: whole}}, damage: self.attack}\n"
    "roster: [{name: Goblin, health: 7, attack: 2}, {name: Ogre, health: 30, attack: 6},"
    " {name: Witch, health: 9, attack: 4}]\n";

/// Each entry as "COUNT NAME", after "WAVE: " for the later waves.
std::vector<std::string> entries_in(const std::vector<Unit>& side) {
  std::vector<std::string> entries;
  entries.reserve(side.size());
  for (const Unit& entry : side) {
    entries.push_back((entry.wave > 0 ? std::to_string(entry.wave) + ": " : "") +
                      std::to_string(entry.count) + " " + entry.name);
  }
  return entries;
}

std::vector<std::string> defenders_in(const std::string& text,
                                      const std::vector<std::string>& overrides = {}) {
  return entries_in(parsed(skirmish + "attacker: ogre\n" + text, overrides).scenario.sides.defender);
}

std::string battle_mistakes(const std::string& text, const std::vector<std::string>& overrides = {}) {
  return mistakes_in(skirmish + "attacker: ogre\n" + text, overrides);
}

TEST(Battles, EveryWayOfWritingASideGivesTheSameEntries) {
  for (const char* side : {"[{unit: goblin, count: 4}, {unit: ogre}]", "4 goblin, ogre",
                           "[4 Goblins, 1 ogre]", "goblin count=4, ogre"})
    EXPECT_THAT(defenders_in(std::string("defender: ") + side), ElementsAre("4 Goblin", "1 Ogre")) << side;
  EXPECT_THAT(defenders_in("defender: 2 witches, 0 ogre"), ElementsAre("2 Witch", "0 Ogre"));
}

TEST(Battles, ACountIsReadAsPeopleWriteIt) {
  for (const char* side :
       {"goblin x4, ogre", "Goblin ×4, an ogre", "4x goblin + ogre", "4 x goblin & one ogre",
        "goblins (4), ogre x 1", "four goblins and an ogre", "4 goblins, and an ogre"})
    EXPECT_THAT(defenders_in(std::string("defender: ") + side), ElementsAre("4 Goblin", "1 Ogre")) << side;
  EXPECT_THAT(battle_mistakes("defender: two gobblins"), HasSubstr("unknown unit 'gobblins'"));
}

Fight against(const std::string& side) {
  std::string file = "ruleset: {name: zoo, stats: {health: {type: whole}}, damage: 1}\nroster:\n";
  for (const char* name : {"Wolf", "Harpy", "Bandit", "Bandit Captain", "Pikeman", "Sword and Board",
                           "Dragon Turtle", "Red Dragon"})
    file += std::string("  - {health: 5, name: ") + name + "}\n";
  return parsed(file + "attacker: wolf\ndefender: " + side);
}

TEST(Battles, APluralFindsItsUnitAndANameKeepsItsAnd) {
  EXPECT_THAT(entries_in(against("2 wolves, 3 harpies, 2 bandit captains, 5 pikemen, sword and board")
                             .scenario.sides.defender),
              ElementsAre("2 Wolf", "3 Harpy", "2 Bandit Captain", "5 Pikeman", "1 Sword and Board"));
  EXPECT_THAT(defenders_in("defender: 4 goblin, ogre", {"defender.goblins.count=2"}),
              ElementsAre("2 Goblin", "1 Ogre"));
}

TEST(Battles, ANumberAfterTheNameIsStillTheHealth) {
  const Unit unit =
      parsed(skirmish + "attacker: 4 goblin 3\ndefender: 1 goblin 5").scenario.unit(Side::attacker);
  EXPECT_EQ(unit.count, 4);
  EXPECT_EQ(unit.stats["health"], 3);
  EXPECT_THAT(defenders_in("defender: 1 goblin 5"), ElementsAre("1 Goblin"));
}

TEST(Battles, ARulesetsOwnCountStaysAStat) {
  const Fight fight = parsed(
      "ruleset: {name: stacks, stats: {health: {type: whole}, count: {default: 1}}, damage: self.count}\n"
      "roster: [{name: Imp, health: 2}]\nattacker: {health: 5, count: 30}\ndefender: 2 imp");
  EXPECT_EQ(fight.scenario.unit(Side::attacker).count, 1);
  EXPECT_EQ(fight.scenario.unit(Side::attacker).stats["count"], 30);
  EXPECT_THAT(entries_in(fight.scenario.sides.defender), ElementsAre("1 Imp", "1 Imp"));
}

TEST(Battles, WavesAreListedOneAfterAnother) {
  const std::string waves = "waves: [2 goblin, [ogre, {unit: goblin, count: 3}], {unit: witch}]";
  EXPECT_THAT(defenders_in(waves), ElementsAre("2 Goblin", "1: 1 Ogre", "1: 3 Goblin", "2: 1 Witch"));
  EXPECT_EQ(defenders_in(waves, {"defender.witch.count=2"}).back(), "2: 2 Witch");
  EXPECT_THAT(defenders_in(waves, {"defender=witch"}), ElementsAre("1 Witch"));
  EXPECT_THAT(defenders_in("defender: witch", {"waves=[ogre, ogre]"}), ElementsAre("1 Ogre", "1: 1 Ogre"));
  EXPECT_THAT(battle_mistakes(waves, {"defender.goblin.count=2"}),
              HasSubstr("defender.1.count or defender.3.count"));
}

TEST(Battles, TacticsAreForOneSideOrBoth) {
  const std::string sides = skirmish + "attacker: ogre\ndefender: 2 goblin\n";
  using Picks = PerSide<std::optional<Pick>>;
  EXPECT_EQ(parsed(sides + "tactics: {attacker: Weakest}").scenario.tactics, (Picks{Pick::weakest, {}}));
  EXPECT_EQ(parsed(sides + "tactics: last", {"tactics.defender=random"}).scenario.tactics,
            (Picks{Pick::last, Pick::random}));
  EXPECT_EQ(parsed(sides + "tactics: &t {defender: last}").scenario.tactics, (Picks{{}, Pick::last}));
}

TEST(Battles, AWaveMayBeAnAlias) {
  EXPECT_THAT(defenders_in("waves: [&first [goblin], *first]"), ElementsAre("1 Goblin", "1: 1 Goblin"));
}

TEST(Battles, AMistakeSaysWhichEntryOrWave) {
  EXPECT_EQ(battle_mistakes("defender: 0 goblin"),
            "f:4:11: the defender has no unit, since every count is 0");
  EXPECT_THAT(battle_mistakes("waves: [ogre, 0 goblin]"), HasSubstr("wave 2 has no unit"));
  EXPECT_THAT(battle_mistakes("waves: [ogre, []]"), HasSubstr("wave 2 is empty"));
  EXPECT_THAT(battle_mistakes("waves: ogre"), HasSubstr("a list of sides"));
  EXPECT_THAT(battle_mistakes("waves: [ogre]\ndefender: ogre"), HasSubstr("keep only one"));
  EXPECT_THAT(battle_mistakes("defender: 2.5 goblin"), HasSubstr("'count' must be a whole number"));
  EXPECT_THAT(battle_mistakes("defender: [ogre, {health: 2}]"), HasSubstr("from the defender's unit 2"));
  EXPECT_THAT(battle_mistakes("defender: {unit: ogre, cuont: 2}"), HasSubstr("did you mean 'count'?"));
  EXPECT_THAT(battle_mistakes("defender: ogre\ntactics: {attacker: weekest}"),
              HasSubstr("did you mean 'weakest'?"));
  EXPECT_THAT(mistakes_in("ruleset: war\nattacker: archer\ndefender: giant\ntactics: last"),
              HasSubstr("takes no 'tactics'"));
}

TEST(Battles, ASideHasALimitOnUnitsOverAllItsWaves) {
  EXPECT_THAT(defenders_in("waves: [199600 goblin, 400 ogre]"), ElementsAre("199600 Goblin", "1: 400 Ogre"));
  EXPECT_THROW(defenders_in("waves: [199600 goblin, 401 ogre]"), Refusal);
}

TEST(Battles, WhatIsWrittenOutReadsBackTheSame) {
  for (const char* rest : {"defender: 4 goblin", "defender: 0 goblin, 2 ogre\ntactics: {defender: random}",
                           "waves: [2 goblin, [ogre, witch]]"}) {
    Fight fight = parsed(skirmish + "attacker: 2 witch, ogre\n" + rest);
    for (const Side side : both_sides) {
      for (Unit& entry : fight.scenario.sides[side]) entry.id.clear();
    }
    EXPECT_EQ(parsed(write_scenario(fight, skirmish_rules)).scenario, fight.scenario) << rest;
  }
}

}  // namespace
}  // namespace battlecalc
