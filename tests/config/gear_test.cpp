#include "framework/config/scenario/write.hpp"
#include "tests/config/games.hpp"

namespace battlecalc {
namespace {

using testing::HasSubstr;

const std::string armoury = R"(
ruleset: duel
items:
  - {name: Iron sword, slot: weapon, cost: 40, attack: 12, dice: 1d8}
  - {name: Greataxe, slot: [weapon, off hand], cost: 70, attack: 25, defence: -3}
  - {name: Shield +1, slot: Off-hand, defence: 4, crit_chance: 5%}
  - {name: Ruby ring, slot: ring, cost: 30, multiply: {attack: 1.1, health: 1.25}, set: {health: 90}}
  - {name: Cursed charm, attack: -100}
defender: {attack: 5, health: 20}
attacker: {attack: 40, defence: 20, health: 100, gear: [ruby ring, iron sword]}
)";

Stats stats_with(const std::string& gear) {
  return parsed(armoury, {"attacker.gear=" + gear}).scenario.unit(Side::attacker).stats;
}

TEST(Gear, SetsComeFirstThenSumsThenFactors) {
  const Stats stats = parsed(armoury).scenario.unit(Side::attacker).stats;
  EXPECT_DOUBLE_EQ(stats["attack"], (40 + 12) * 1.1);
  EXPECT_EQ(stats["health"], 112);  // 90 × 1.25, rounded down since health is whole.
  EXPECT_EQ(stats.text("dice"), "1d8");
}

TEST(Gear, ASignAddsToDiceAndMakesAFactorAChange) {
  const auto worn = [](const std::string& item) {
    return "ruleset: duel\nitems: [{name: Charm, " + item +
           "}]\nattacker: {attack: 40, health: 1, dice: 1d8, gear: charm}\ndefender: attack=1 1";
  };
  const auto stats = [&](const std::string& item) {
    return parsed(worn(item)).scenario.unit(Side::attacker).stats;
  };
  EXPECT_EQ(stats("dice: +1d4").text("dice"), "1d8+1d4");
  EXPECT_EQ(stats("dice: -1").text("dice"), "1d8-1");
  EXPECT_EQ(stats("dice: 1").text("dice"), "1");
  EXPECT_EQ(stats("set: {dice: 2d6}, dice: +2").text("dice"), "2d6+2");
  EXPECT_DOUBLE_EQ(stats("multiply: {attack: +10%}")["attack"], 44);
  EXPECT_DOUBLE_EQ(stats("multiply: {attack: -25%}")["attack"], 30);
  EXPECT_DOUBLE_EQ(stats("multiply: {attack: 10%}")["attack"], 4);
  EXPECT_THAT(mistakes_in(worn("multiply: {attack: +1.1}")), HasSubstr("ambiguous"));
}

TEST(Gear, AddsToADefaultThatIsWorkedOutFromTheUnit) {
  const std::string text = R"(
ruleset:
  stats:
    health: whole
    level: whole
    fist: {type: dice, default: 1d4}
    attack: {type: whole, default: 2 * self.level}
    dice: {type: dice, default: self.fist}
    edge: {type: whole, default: self.level - target.level}
  damage: self.dice + self.attack + self.edge
items: [{name: Glove, attack: 1, dice: +2}, {name: Charm, edge: 1}]
attacker: {health: 9, level: 3, gear: glove}
defender: {health: 9, level: 1})";
  const Stats stats = parsed(text).scenario.unit(Side::attacker).stats;
  EXPECT_EQ(stats["attack"], 7);
  EXPECT_EQ(stats.text("dice"), "1d4+2");
  EXPECT_THAT(mistakes_of([&] { parsed(text, {"attacker.gear=charm"}); }), HasSubstr("has no value for"));
}

TEST(Gear, AnOverrideReplacesItAll) {
  EXPECT_EQ(stats_with("greataxe")["attack"], 65);
  EXPECT_EQ(stats_with("greataxe")["defence"], 17);
  EXPECT_EQ(stats_with("greataxe")["health"], 100);
  EXPECT_EQ(stats_with("none")["attack"], 40);
  EXPECT_EQ(stats_with("shield +1")["crit_chance"], 0.05);
  for (const char* both : {"iron, ruby", "[iron sword, ruby ring]", "ruby ring+iron sword"})
    EXPECT_EQ(stats_with(both), parsed(armoury).scenario.unit(Side::attacker).stats) << both;
}

TEST(Gear, AnItemMayGiveAStatThatTheUnitLacks) {
  EXPECT_EQ(parsed(armoury, {"attacker={attack: 10, gear: ruby ring}"})
                .scenario.unit(Side::attacker)
                .stats["health"],
            112);
}

TEST(Gear, AMistakeIsExplained) {
  EXPECT_THAT(mistakes_in(armoury, {"attacker.gear=greataxe, shield"}),
              HasSubstr("'Greataxe' and 'Shield +1' both take the slot 'off_hand'"));
  EXPECT_THAT(mistakes_in(armoury, {"attacker.gear=grataxe"}), HasSubstr("did you mean 'Greataxe'?"));
  EXPECT_THAT(mistakes_in(armoury, {"attacker.gear=cursed"}),
              HasSubstr("the gear makes 'attack' -60, and it must be a number, at least 0"));
  EXPECT_THAT(mistakes_in(armoury, {"items=[{name: Club, atack: 1}]"}), HasSubstr("did you mean 'attack'?"));
  EXPECT_THAT(mistakes_in(armoury, {"items=[{name: Club, multiply: {atack: 2}}]"}),
              HasSubstr("did you mean 'multiply.attack'?"));
  EXPECT_THAT(mistakes_in(armoury, {"items=[{attack: 1}]"}), HasSubstr("an item needs a name"));
  EXPECT_THAT(mistakes_in(armoury, {"items=[{name: A}, {name: a}]"}), HasSubstr("repeated item"));
  EXPECT_THAT(mistakes_in(armoury, {"items=[]"}), HasSubstr("there are no items"));
}

TEST(Gear, ARulesetsOwnStatOfThatNameKeepsItsMeaning) {
  const Fight fight = parsed(
      "ruleset: {name: cars, stats: {health: {type: whole}, gear: {type: whole}}, damage: self.gear}\n"
      "attacker: {health: 5, gear: 3}\ndefender: {health: 5, gear: 1}");
  EXPECT_EQ(fight.scenario.unit(Side::attacker).stats["gear"], 3);
}

TEST(Gear, ItIsWrittenOutAsItWasWritten) {
  const std::string text = write_scenario(parsed(armoury + "expect: {attacker_win: ..50%, duration: null}"));
  EXPECT_EQ(parsed(text).scenario, parsed(armoury).scenario);
  EXPECT_EQ(parsed(text, {"attacker.gear=greataxe"}).scenario.unit(Side::attacker).stats,
            stats_with("greataxe"));
  EXPECT_THAT(text, HasSubstr("attacker_win: ..50%"));
}

using ItemFiles = WithFiles;

TEST_F(ItemFiles, EachFormatGivesTheSameItems) {
  write("a.csv",
        "Armoury\r\nName;Slot;Cost;Power;Multiply attack;set.health\r\nAxe;weapon, off "
        "hand;70;25;;\r\nRing;ring;30;;1,5;90\r\nTotal;;100;25;;\r\n");
  write("b.yaml",
        "items:\n- {name: Axe, slot: [weapon, off hand], attack: 25}\n- {name: Ring, slot: ring, multiply: "
        "{attack: 1.5}, set: {health: 90}}");
  write("c.csv", "title,str,factor,life\nAxe,25,,\nRing,,150%,90\n");
  for (const char* items :
       {"a.csv", "b.yaml",
        "{file: c.csv, columns: {title: name, str: attack, factor: multiply.attack, life: set.health}}"}) {
    const auto file = write("s.yaml", std::string("ruleset: duel\nattacker: {attack: 5, health: 1, gear: "
                                                  "[axe, ring]}\ndefender: attack=1 1\nitems: ") +
                                          items);
    const Stats stats = load_fight(file, made_up_games()).scenario.unit(Side::attacker).stats;
    EXPECT_EQ(stats["attack"], 45) << items;
    EXPECT_EQ(stats["health"], 90) << items;
  }
}

}  // namespace
}  // namespace battlecalc
