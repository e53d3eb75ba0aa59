// The inputs here are made up, in the shapes that games' tools save.
#include "framework/config/check.hpp"
#include "rulesets/builtin.hpp"
#include "tests/config/roster/rosters.hpp"

namespace battlecalc {
namespace {

class Maps : public Rosters {
 protected:
  Roster mapped(const std::string& map) { return load(write("map.yaml", map)); }
  std::string map_mistake(const std::string& map) { return mistake("map.yaml", map); }

  /// Each unit's name and its value of a stat, or `-`.
  std::vector<std::string> column_of(const std::string& map, const std::string& stat = "attack") {
    std::vector<std::string> lines;
    for (const Unit& unit : mapped(map).units) {
      const Value* value = unit.stats.find(stat);
      const std::string shown = !value                ? "-"
                                : value->text.empty() ? testing::PrintToString(value->number)
                                                      : value->text;
      lines.push_back(unit.name + " " + shown);
    }
    return lines;
  }

  void write_beasts() {
    write("u.json", R"([
      {"name": "Toad", "hp": 9, "guard": [{"type": "hide", "value": 12}], "rolls": [4, 6], "actions": [
        {"name": "Croak", "note": "loud"}, {"name": "Claw", "hit": 5, "roll": "2d6 + 3"}, {"name": "Big Bite", "hit": 3}]},
      {"name": "Crow", "hp": 4, "guard": [{"kind": "skin", "value": 16}], "rolls": [1], "actions": [
        {"name": "Big Bite", "hit": 7}, {"name": "Peck", "hit": 1, "roll": "1d4-1"}]}])");
  }
};

TEST_F(Maps, APathPicksFromAListByPlaceOrName) {
  write_beasts();
  const auto attacks = [&](const std::string& path) {
    return column_of("file: u.json\ncolumns:\n  " + path + ": attack");
  };
  EXPECT_THAT(attacks("actions.2.hit"), ElementsAre("Toad 5", "Crow 1"));
  EXPECT_THAT(attacks("actions.big bite.hit"), ElementsAre("Toad 3", "Crow 7"));
  EXPECT_THAT(attacks("actions.first.hit"), ElementsAre("Toad 5", "Crow 7"));
  EXPECT_THAT(attacks("sum(actions.hit)"), ElementsAre("Toad 8", "Crow 8"));
  EXPECT_THAT(attacks("rolls.1"), ElementsAre("Toad 4", "Crow 1"));
  EXPECT_THAT(attacks("sum(rolls)"), ElementsAre("Toad 10", "Crow 1"));
  for (const char* path : {"guard", "guard.value", "guard.1", "guard.1.value"})
    EXPECT_THAT(attacks(path), ElementsAre("Toad 12", "Crow 16")) << path;
  EXPECT_THAT(attacks("guard.hide"), ElementsAre("Toad 12", "Crow -"));
  EXPECT_THAT(map_mistake("{file: u.json, columns: {actions.hit: attack}}"),
              HasSubstr("as in 'actions.1.hit'"));
}

TEST_F(Maps, PathsThatAskForTheFirstItemShareIt) {
  write_beasts();
  const std::string map =
      "file: u.json\ncolumns:\n  actions.first.hit: attack\n  dice(actions.first.roll): dice\n  "
      "bonus(actions.first.roll): defence";
  EXPECT_THAT(column_of(map, "dice"), ElementsAre("Toad 2d6", "Crow -"));
  EXPECT_THAT(column_of(map, "defence"), ElementsAre("Toad 3", "Crow -"));
  EXPECT_THAT(column_of("file: u.json\ncolumns: {bonus(actions.2.roll): defence}", "defence"),
              ElementsAre("Toad 3", "Crow -1"));
}

TEST_F(Maps, RollsAddUp) {
  write("u.json", R"([{"name": "Toad", "hits": [{"roll": "2d6+3"}, {"roll": "1"}, {"roll": "1d4-2"}]}])");
  const std::string map =
      "file: u.json\ncolumns: {sum(dice(hits.roll)): dice, sum(bonus(hits.roll)): attack}";
  EXPECT_THAT(column_of(map, "dice"), ElementsAre("Toad 2d6+1d4"));
  EXPECT_THAT(column_of(map), ElementsAre("Toad 2"));
}

TEST_F(Maps, AUnitThatTheMapLeavesOutIsNamedAndRefusedWithTheReason) {
  write("u.csv", "name,attack,reach\nToad,5,1\nCrow,tbd,3\nNewt,7,\nImp,7,far");
  const std::string map = "file: u.csv\nleave_out: {it shoots: reach > 1}";
  EXPECT_THAT(column_of(map), ElementsAre("Toad 5"));
  EXPECT_THAT(notes, ElementsAre(HasSubstr("left out, by the map, as it shoots: Crow, Newt and Imp")));
  EXPECT_EQ(map_mistake(map), "no mistake");
  EXPECT_THAT(mistakes_of([&] { find_unit(mapped(map), "crow"); }),
              testing::EndsWith("u.csv:3:1: the map leaves out 'Crow', as it shoots"));
  EXPECT_THAT(map_mistake("file: u.csv\nleave_out: {it shoots: reach + 1}"),
              HasSubstr("must be a condition"));
}

TEST_F(Maps, MissingColumnsMayBeIgnored) {
  write("u.csv", "name,attack\nToad,5");
  EXPECT_THAT(column_of("{file: u.csv, columns: {Guard: defence}, missing_columns: ignore}"),
              ElementsAre("Toad 5"));
  EXPECT_THAT(notes, ElementsAre());
}

TEST_F(Maps, RepeatedXmlElementsAreAList) {
  write("u.xml",
        "<us><u name='Toad'><moves><move name='Claw' attack='5'/><move name='Bite' attack='3'/></moves>"
        "<roll>4</roll><roll>6</roll></u></us>");
  for (const std::string path :
       {"move.2.attack", "moves.2.attack", "moves.move.bite.attack", "moves.bite.attack"})
    EXPECT_THAT(column_of("file: u.xml\ncolumns: {" + path + ": attack}"), ElementsAre("Toad 3")) << path;
  EXPECT_THAT(column_of("file: u.xml\ncolumns: {roll.2: attack}"), ElementsAre("Toad 6"));
}

TEST_F(Maps, AColumnThatNoUnitHasIsAnErrorAndOneThatSomeLackIsCounted) {
  write_beasts();
  EXPECT_THAT(map_mistake("file: u.json\ncolumns: {gaurd: defence}\ndefaults: {defence: 1}"),
              AllOf(StartsWith("map.yaml:2:11: no unit of"), HasSubstr("'gaurd'; did you mean 'guard'?")));
  EXPECT_THAT(map_mistake("file: u.json\ncolumns: {actions.4.hit: attack}"),
              HasSubstr("has the column 'actions.4.hit'"));
  notes.clear();
  EXPECT_THAT(
      column_of("file: u.json\ncolumns: {actions.claw.hit: attack, hp: hp, gone: ignore}\ndefaults: {attack: "
                "2}\nother_columns: ignore"),
      ElementsAre("Toad 5", "Crow 2"));
  EXPECT_THAT(
      notes,
      ElementsAre(HasSubstr("1 unit lacks 'actions.claw.hit', which the map reads as 'attack': Crow")));
}

TEST_F(Maps, ColumnsMappedToNameAreJoinedAndMayShareAnId) {
  write("u.csv", "ID,Form,Name,Attack\n1, ,Toad,5\n2, ,Crow,6\n2,Young,Crow,9\n25,,Newt,1");
  const Roster roster = mapped("file: u.csv\ncolumns: {Name: name, Form: name}");
  EXPECT_EQ(find_unit(roster, "crow").stats["attack"], 6);
  EXPECT_EQ(find_unit(roster, "Crow Young").stats["attack"], 9);
  EXPECT_EQ(find_unit(roster, "1").name, "Toad");
  EXPECT_THAT(mistakes_of([&] { find_unit(roster, "2"); }), HasSubstr("it could be Crow or Crow Young"));
  EXPECT_THAT(notes, ElementsAre());
  EXPECT_THAT(map_mistake("file: u.csv"), HasSubstr("map a second column to 'name'"));
}

TEST_F(Maps, KeysThatDifferOnlyInCaseMatterOnlyIfRead) {
  write("u.yaml", "- {name: Toad, attack: 1, art: {x: 1, X: 2}}\n- {name: Crow, attack: 1, Attack: 2}");
  EXPECT_THAT(column_of("file: u.yaml"), ElementsAre("Toad 1"));
  EXPECT_THAT(column_of("file: u.yaml\ncolumns: {art.X: defence}", "defence"), ElementsAre("Toad 2"));
}

TEST_F(Maps, FormatSaysWhatAFileIs) {
  write("u.txt", R"({"file": "units", "all": [{"name": "Toad", "attack": 5}]})");
  EXPECT_THAT(column_of("{file: u.txt, format: json}"), ElementsAre("Toad 5"));
  write("u.json", "name,attack\nToad,5");
  EXPECT_THAT(column_of("{file: u.json, format: CSV}"), ElementsAre("Toad 5"));
  write("all/Crow.json", R"({"attack": 6})");
  write("all/Toad.json", R"({"attack": 5})");
  EXPECT_THAT(column_of("{file: all, format: json}"), ElementsAre("Crow 6", "Toad 5"));
  EXPECT_THAT(map_mistake("{file: u.txt, format: toml}"),
              HasSubstr("expected csv, xlsx, json, yaml, xml or ini"));
}

TEST_F(Maps, TheNewerKeysTakeNoNameFromDataOrAnchors) {
  EXPECT_THAT(column_of("{format: 2, where: Europe, units: [{name: Toad, attack: 5}]}"),
              ElementsAre("Toad 5"));
  EXPECT_THAT(column_of("sheep: &a {hp: 1}\nformat: &b {attack: 5}\nunits: [{name: Toad, <<: [*a, *b]}]"),
              ElementsAre("Toad 5"));
}

TEST_F(Maps, DeriveWorksAStatOutFromColumns) {
  write("u.csv",
        "name;Max Hit;Sp. Atk;reach;kind;luck;elite;hp\nToad;3;10;;beast;7%;yes;9\nCrow;2,5;20;4;bird;0;;9");
  const auto attacks = [&](const std::string& rest) { return column_of("file: u.csv\n" + rest); };
  EXPECT_THAT(attacks("derive: {attack: max_hit * 0.6}"), ElementsAre("Toad 1.8", "Crow 1.5"));
  EXPECT_THAT(attacks("columns: {Sp. Atk: special}\nderive: {attack: special * luck}"),
              ElementsAre("Toad 0.7", "Crow 0"));
  EXPECT_THAT(attacks("derive: {attack: [reach, max_hit]}"), ElementsAre("Toad 3", "Crow 4"));
  EXPECT_THAT(attacks("derive:\n  attack: if kind == 'Bird' then reach else 1"),
              ElementsAre("Toad 1", "Crow 4"));
  EXPECT_THAT(attacks("derive:\n  attack: if elite then 2 else 1"), ElementsAre("Toad 2", "Crow 1"));
  EXPECT_THAT(attacks("derive: {defence: max_hit * 2, attack: defence + 1}"),
              ElementsAre("Toad 7", "Crow 6"));
  EXPECT_THAT(attacks("columns: {Max Hit: attack}\nderive: {attack: attack * 2}"),
              ElementsAre("Toad 6", "Crow 5"));
  notes.clear();
  EXPECT_THAT(attacks("derive: {attack: reach + 1}\ncolumns: {hp: hp}\nother_columns: ignore"),
              ElementsAre("Toad -", "Crow 5"));
  EXPECT_THAT(notes,
              ElementsAre(HasSubstr("1 unit lacks a column that the formula for 'attack' uses: Toad")));
}

TEST_F(Maps, ADefaultNeverStandsInForHalfASum) {
  write("u.csv", "name,hp,hide,shield\nToad,9,3,2\nCrow,9,3,\nNewt,9,,");
  const auto defences = [&](const std::string& rest) {
    return column_of("file: u.csv\nderive:\n  defence: " + rest, "defence");
  };
  EXPECT_THAT(defences("hide + shield"), ElementsAre("Toad 5", "Newt -"));
  EXPECT_THAT(notes.back(),
              HasSubstr("u.csv:3:1: this unit has no 'shield', which the formula for 'defence' needs"));
  EXPECT_THAT(defences("[hide + shield, hide]"), ElementsAre("Toad 5", "Crow 3", "Newt -"));
  EXPECT_THAT(defences("hide + shield\ndefaults: {defense: 1}"), ElementsAre("Toad 5", "Crow 1", "Newt 1"));
}

TEST_F(Maps, WhereKeepsOnlySomeRowsAndHidesTheMistakesOfTheRest) {
  write("u.csv", "name,attack,tier,form\nToad,5,1,\nCrow,6,2,Young\nNewt,7,,\nDraft,tbd,0,Old");
  EXPECT_THAT(column_of("file: u.csv\nwhere: tier >= 1\ncolumns: {attack: attack}\nother_columns: ignore"),
              ElementsAre("Toad 5", "Crow 6"));
  EXPECT_THAT(notes, ElementsAre(HasSubstr("lacking a number that 'where' uses: Newt")));
  EXPECT_THAT(column_of("file: u.csv\nwhere: form == \"\""), ElementsAre("Toad 5", "Newt 7"));
  write("inner.yaml", "file: u.csv\nwhere: tier >= 1");
  EXPECT_THAT(column_of("file: inner.yaml\nwhere: name != 'toad'"), ElementsAre("Crow 6"));
}

TEST_F(Maps, AFormulasMistakePointsAtTheMapAndACellsAtItsRow) {
  write("u.csv", "name,speed\nToad,4\nCrow,fast\nNewt,0");
  EXPECT_THAT(map_mistake("file: u.csv\nderive: {attack: max(speed, 2)}"),
              HasSubstr("needs quotes around it"));
  EXPECT_THAT(map_mistake("file: u.csv\nderive: {attack: speed}\nwhere: name == Toad"),
              HasSubstr("if it is a word"));
  EXPECT_THAT(map_mistake("file: u.csv\nderive: {attack: speed - 5}"),
              HasSubstr("not '-1', which the map's formula gives"));
  EXPECT_THAT(map_mistake("file: u.csv\nderive: {attack: sped * 2}"),
              AllOf(StartsWith("map.yaml:2:18"), HasSubstr("did you mean 'speed'?")));
  EXPECT_THAT(map_mistake("file: u.csv\nderive: {attack: speed *}"), StartsWith("map.yaml:2:25: expected"));
  EXPECT_THAT(map_mistake("file: u.csv\nderive: {atack: speed}"), HasSubstr("did you mean 'attack'?"));
  EXPECT_THAT(map_mistake("file: u.csv\nderive: {attack: speed + d6}"), StartsWith("map.yaml:2:"));
  EXPECT_THAT(map_mistake("file: u.csv\nderive: {attack: speed}\nwhere: speed + 1"),
              HasSubstr("'where' must be a condition"));
  EXPECT_THAT(map_mistake("file: u.csv\nderive: {attack: speed}\nwhere: name == 'Orc'"),
              HasSubstr("meets this condition"));
  EXPECT_THAT(map_mistake("file: u.csv\nderive: {attack: 8 / speed}"),
              AllOf(StartsWith("u.csv:3:6: 'speed' must be a number"),
                    HasSubstr("u.csv:4:1: the map's formula has no value")));
}

TEST_F(Maps, AttachmentsOfABoardGamesXmlAreUnits) {
  write(
      "game.xml",
      R"(<?xml version="1.0"?><!DOCTYPE game SYSTEM "game.dtd"><game><unitList><unit name="pike"/></unitList>
    <attachment name="unitAttachment" attachTo="pike" type="unitType"><option name="attack" value="1"/></attachment>
    <attachment name="unitAttachment" attachTo="galley" type="unitType">
      <option name="attack" value="4"/><option name="hitPoints" value="2"/></attachment>
    <attachment name="techAttachment" attachTo="North" type="player"><option name="attack" value="9"/></attachment></game>)");
  const std::string manual = read_text("docs/rosters.md");
  const std::string map = manual.substr(manual.find("# A TripleA map's XML"));
  EXPECT_THAT(column_of("file: game.xml\n" + map.substr(0, map.find("```")), "health"),
              ElementsAre("pike 1", "galley 2"));
}

TEST_F(Maps, ProfilesOfAWargamesCatalogueAreUnits) {
  write("army.cat",
        R"(<?xml version="1.0"?><catalogue xmlns="x" name="Army"><selectionEntry name="Squad"><profiles>
    <profile id="a-1" name="Lancer" typeName="Unit"><characteristics>
      <characteristic name="M" typeId="1">5&quot;</characteristic><characteristic name="SV" typeId="2">3+</characteristic>
      <characteristic name="W" typeId="3">2</characteristic></characteristics></profile>
    <profile id="a-2" name="Lance" typeName="Weapon"><characteristics>
      <characteristic name="W" typeId="4">D6</characteristic></characteristics></profile></profiles></selectionEntry></catalogue>)");
  const std::string map =
      "file: army.cat\nelement: profile\ncolumns: {W: health, number(SV): defence, number(M): attack}\n";
  EXPECT_THAT(mapped(map + "where: typeName == 'Unit'").units,
              ElementsAre(Unit{"Lancer", {{"attack", 5}, {"defence", 3}, {"health", 2}}, "a-1"}));
  EXPECT_THAT(map_mistake("file: army.cat\nelement: profile\ncolumns: {number(W): health}"),
              HasSubstr("not 'D6'"));
}

TEST_F(Maps, AFirstMapListsTheColumnsAndLoadsAsItIs) {
  const CheckedAgainst duel{.stated = {"duel", made_up_games().at("duel")}};
  for (const auto& [name, bytes] : std::vector<std::pair<std::string, std::string>>{
           {"u.csv", "My units\nTitle,Life,Atk,Lore: old\nOrc,10,3.5,grim\nÉlf,7,2,"},
           {"u.json",
            R"({"build": 3, "npcs": [{"Title": "Orc", "c": {"Life": 10, "Atk": 3.5}, "Lore": "grim"},
                                               {"Title": "Élf", "c": {"Life": 7, "Atk": 2}}]})"},
           {"u.xml",
            "<a v='1'><n Title='Orc' Lore='grim'><c Life='10' Atk='3.5'/></n><n Title='Élf'><c Life='7' "
            "Atk='2'/></n></a>"},
       }) {
    const auto file = write(name, bytes);
    EXPECT_THROW(check_file(file, {made_up_games()}, duel), UnmappedRoster);
    const std::string map = draft_map(file, {made_up_games()}, duel);
    EXPECT_THAT(map, testing::ContainsRegex("Life: health +# a guess; as in '10'"));
    EXPECT_THAT(map, testing::ContainsRegex(": ignore +# as in 'grim'"));
    EXPECT_EQ(mapped(map).units, orc_and_elf) << map;
  }
}

class ShippedMaps : public Maps {
 protected:
  Roster through(const std::string& game, const std::string& map) {
    const auto copy = write("map.yaml", read_text("rulesets/" + game + "/maps/" + map));
    return make_roster(load_roster_source(copy), *builtin_rulesets().at(game), notes);
  }
};

TEST_F(ShippedMaps, TheOsrsMapReadsPlainMeleeAndNamesTheRest) {
  // The max hit is floor(((14 + 9) * (22 + 64) + 320) / 640), which is 3.
  const auto monster = [](const std::string& name, const std::string& rest) {
    return R"({"id": 7, "name": ")" + name + "\", " + rest +
           R"(, "skills": {"atk": 11, "def": 12, "hp": 13, "str": 14, "magic": 1},
      "offensive": {"atk": 21, "str": 22, "magic": 2}, "defensive": {"crush": 31, "slash": 32, "stab": 33}},)";
  };
  write("monsters.json",
        "[" + monster("Bog rat", R"("version": "", "speed": 4, "style": ["Crush"], "max_hit": "3")") +
            monster("Bog rat", R"("version": "Level 9", "speed": 5, "style": ["Stab"], "max_hit": "3")") +
            monster("Totem", R"("speed": -1, "style": ["Crush"], "max_hit": "3")") +
            monster("Slinger", R"("speed": 4, "style": ["Ranged"], "max_hit": "3")") +
            monster("Witch", R"("speed": 4, "style": ["Crush", "Magic"], "max_hit": "3")") +
            monster("Blob", R"("speed": 4, "style": null, "max_hit": "3")") +
            monster("Boss", R"("speed": 4, "style": ["Slash"], "max_hit": "40")") + "]");
  const Roster roster = through("osrs", "dps-calc-monsters.yaml");
  EXPECT_THAT(roster.units, testing::SizeIs(2));
  EXPECT_EQ(find_unit(roster, "bog rat level 9").stats, (Stats{{"speed", 5},
                                                               {"attack_level", 11},
                                                               {"defence_level", 12},
                                                               {"health", 13},
                                                               {"strength_level", 14},
                                                               {"attack_bonus", 21},
                                                               {"strength_bonus", 22},
                                                               {"defence_bonus", 32}}));
  EXPECT_THAT(notes, ElementsAre(testing::EndsWith("melee alone: Slinger, Witch and Blob"),
                                 testing::EndsWith("no attack speed: Totem"),
                                 testing::EndsWith("its strength gives: Boss")));
}

TEST_F(ShippedMaps, TheDnd5eMapReadsEachAttackOfARoutineOrNamesTheMonster) {
  const auto monster = [](const std::string& name, const std::string& multiattack) {
    return R"({"name": ")" + name + R"(", "hit_points": 30, "xp": 200, "dexterity": 9,
    "armor_class": [{"type": "natural", "value": 13}, {"type": "condition", "value": 9}], "actions": [)" +
           (multiattack.empty() ? "" : R"({"name": "Multiattack", )" + multiattack + "},") + R"(
      {"name": "Bite", "attack_bonus": 5, "damage": [{"damage_dice": "2d6+3"}, {"damage_dice": "1d4"}]},
      {"name": "Pike", "attack_bonus": 3, "damage": [{"from": {"options": [{"damage_dice": "1d6-1"}, {"damage_dice": "1d8"}]}}]},
      {"name": "Kick", "attack_bonus": 1, "damage": [{"damage_dice": "1"}]}]},)";
  };
  const std::string bite = R"({"action_name": "Bite", "count": 2, "type": "melee"})";
  const std::string pike = R"({"action_name": "Pike", "count": 3, "type": "ranged"})";
  const std::string kick = R"({"action_name": "Kick", "count": 1, "type": "melee"})";
  const auto choice = [&](const std::string& first) {
    return R"("action_options": {"from": {"options": [)" + first + "," + kick + "]}}";
  };
  write("5e-SRD-Monsters.json",
        "[" + monster("Once", "") + monster("Fixed", R"("actions": [)" + bite + "]") +
            monster("Choice", choice(bite)) +
            monster("Mixed", choice(R"({"items": [)" + pike + "," + bite + "]}")) +
            monster("Three", R"("actions": [)" + bite + "," + pike + "," + kick + "]") +
            monster("Heads", R"("actions": [{"action_name": "Bite", "count": "Number of Heads"}])") + "]");
  const Roster roster = through("dnd5e", "5e-database-monsters.yaml");
  const auto attacks = [&](const char* name) {
    const Stats& stats = find_unit(roster, name).stats;
    return std::vector{stats["attacks"], stats["second_attacks"]};
  };
  EXPECT_THAT(attacks("once"), ElementsAre(1, 0));
  EXPECT_THAT(attacks("fixed"), ElementsAre(2, 0));
  EXPECT_THAT(attacks("choice"), ElementsAre(2, 0));
  EXPECT_THAT(attacks("mixed"), ElementsAre(2, 3));
  const Stats stats = find_unit(roster, "mixed").stats;
  EXPECT_EQ(stats.text("damage_dice"), "2d6+1d4");
  EXPECT_EQ(stats.text("second_damage_dice"), "1d6");
  EXPECT_THAT(
      (std::vector{stats["health"], stats["armor_class"], stats["initiative_bonus"], stats["attack_bonus"],
                   stats["damage_bonus"], stats["second_attack_bonus"], stats["second_damage_bonus"]}),
      ElementsAre(30, 13, -1, 5, 3, 3, -1));
  EXPECT_THAT(notes, ElementsAre(testing::EndsWith("first two weapons: Three and Heads")));
}

}  // namespace
}  // namespace battlecalc
