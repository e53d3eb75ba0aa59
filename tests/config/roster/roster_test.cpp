#include "tests/config/roster/rosters.hpp"

namespace battlecalc {
namespace {

std::string as_utf16(const std::u16string& text) {
  std::string bytes = "\xff\xfe";
  for (const char16_t unit : text) bytes += {static_cast<char>(unit & 0xff), static_cast<char>(unit >> 8)};
  return bytes;
}

TEST_F(Rosters, EveryFormatAndLayoutGivesTheSameUnits) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"plain.csv", "name,attack,health\nOrc,3.5,10\nÉlf,2,7\n"},
      {"german.CSV",
       "\ufeffEinheiten, Stand heute;;\r\n;;\r\nHP;Unit;Attack\r\n010;Orc;3,5\r\n;;\r\n7;\"Élf\";2\r\n"},
      {"quoted.csv", " Name , Power , HP\n Orc ,\"3,5\", 1e1\nÉlf,2,7"},
      {"bars.csv", "sep=|\nname|attack|health\nOrc|3,5|10\nÉlf|2|7\n"},
      {"pasted.txt", "| name | attack | hp |\n|---|---:|:---:|\n| Orc | 3.5 | 10 |\n| Élf | 2 | 7 |\n"},
      {"sheet.dat", "Title: my units\nname,attack,health\nOrc,3.5,10\nÉlf,2,7\n"},
      {"units.dat", "- {name: Orc, attack: 3.5, health: 10}\n- {name: Élf, attack: 2, hp: 7}"},
      {"mod.json",
       "// a mod\n[{\"name\": \"Orc\", /* raised */ \"attack\": 3.5, \"hp\": 10, \"hp\": 10,}\n"
       "{\"name\": \"Élf\", \"attack\": 2, \"hp\": 7},]"},
      {"game.cat",
       "<?xml version='1.0'?><us><u name='Orc'><s name='attack' unit='points'>3.5</s><s name='hp' min='1' "
       "value='10'/></u><u name='Élf'><s name='attack' unit='points'>2</s><s name='hp' "
       "unit='x'>7</s></u></us>"},
      {"excel.txt", as_utf16(u"Name\tAttack\tHealth\r\nOrc\t3.5\t10\r\nÉlf\t2\t7\r\n")},
      {"list.yaml", "- &o {name: Orc, attack: 3.5, health: 10}\n- {<<: *o, name: Élf, attack: 2, hp: 7}"},
      {"shared.yaml",
       "big: &b {attack: 3.5, health: 10}\nunits:\n- {name: Orc, <<: *b}\n- {name: Élf, attack: 2, hp: 7}"},
      {"ours.yaml", "ruleset: duel\nunits:\n  Orc: {attack: 3.5, health: 10}\n  Élf: {attack: 2, health: 7}"},
      {"game.json",
       R"({"name":"Pack","build":3,"foes":[{"name":"Orc","stats":{"attack":3.5,"hp":10}},{"name":"Élf","stats":{"attack":2,"hp":7}}]})"},
      {"attributes.xml",
       "<Units name='Pack'><Unit Name='Orc' Attack='3.5' HP='10'/><Unit Name='Élf' Attack='2' "
       "HP='7'/></Units>"},
      {"elements.xml",
       "<a><b><name>Orc</name><attack value='3.5'/><s><hp>10</hp></s></b><b name='Élf'><stat "
       "name='attack'>2</stat><stat name='hp' value='7'/></b></a>"},
  };
  for (const auto& [name, bytes] : files) EXPECT_EQ(load(write(name, bytes)).units, orc_and_elf) << name;
  EXPECT_THAT(notes, ElementsAre());
}

TEST_F(Rosters, AFolderOfXmlIsMappedUnedited) {
  write("npcs/a.xml", "<NPC Title='Orc'><Combat Hit='3.5' Life='10'/><Drop name='Coin' Life='1'/></NPC>");
  write("npcs/deeper/Élf.XML", "<NPC><Combat Hit='2' Life='7'/></NPC>");
  write("npcs/settings.xml", "<Settings volume='3'/>");
  write("npcs/readme.txt", "not a unit");
  const Roster roster =
      load(write("map.yaml", "file: npcs\ncolumns: {Title: name, Hit: attack, Combat.Life: health}"));
  EXPECT_EQ(roster.units, orc_and_elf);
  EXPECT_THAT(notes, ElementsAre(HasSubstr("unused columns: Drop.name, Drop.Life and volume")));
}

TEST_F(Rosters, ElementSaysWhatHoldsAUnit) {
  write("u.xml", "<all health='1'><npc><info name='Orc'/><s attack='3.5' hp='10'/></npc></all>");
  EXPECT_THAT(load(write("map.yaml", "file: u.xml\nelement: npc\ncolumns: {info.name: name}")).units,
              ElementsAre(orc_and_elf[0]));
}

TEST_F(Rosters, AMappedColumnBeatsOneThatHasTheStatsName) {
  write("u.csv", "name,attack,Real attack,defence,notes\nOrc,high,3.5,low,x\n");
  const Roster roster = load(
      write("map.yaml", "file: u.csv\ncolumns: {real attack: attack, defence: ignore}\ndefaults: {hp: 10}"));
  EXPECT_EQ(roster.units.at(0).stats, (Stats{{"health", 10}, {"attack", 3.5}}));
  EXPECT_THAT(notes, ElementsAre(HasSubstr("unused columns: attack and notes")));
}

TEST_F(Rosters, HeadingsAndTotalsAreNoUnitsAndTheUserIsTold) {
  EXPECT_EQ(load(write("u.csv", "name,attack,hp\nMonsters,,\nOrc,3.5,10\nÉlf,2,7\nTOTAL,5.5,17")).units,
            orc_and_elf);
  EXPECT_THAT(notes, ElementsAre(HasSubstr("summary rows: TOTAL"), HasSubstr("no stats: Monsters")));
}

TEST_F(Rosters, ACostIsKeptButDoesNotFight) {
  const Schema& schema = made_up_games().at("duel")->schema;
  const Roster roster = load(write("u.csv", "name,attack,health,cost\nOrc,1,2,30\nElf,1,,\n"));
  EXPECT_EQ(cost_of(schema, roster.units[0]), 30);
  EXPECT_EQ(cost_of(schema, roster.units[1]), std::nullopt);
  EXPECT_EQ(complete_unit(schema, roster.units[0]).stats.find("cost"), nullptr);
  EXPECT_THAT(mistakes_of([&] { complete_unit(schema, roster.units[1]); }), HasSubstr("'Elf' lacks health"));
}

TEST_F(Rosters, AMarkThatMayPartThousandsMustBeExplained) {
  EXPECT_THAT(mistake("a.csv", "name;attack\nOrc;1,500"),
              StartsWith("a.csv:2:5: this cell under 'attack' is ambiguous: the mark in '1,500'"));
  EXPECT_THAT(mistake("b.csv", "name;attack\nOrc;1.500"),
              StartsWith("b.csv:2:5: this cell under 'attack' is ambiguous: the mark in '1.500'"));
  const auto attack = [&](const std::string& name, const std::string& bytes) {
    return load(write(name, bytes)).units.at(0).stats["attack"];
  };
  EXPECT_EQ(attack("m.yaml", "{file: a.csv, decimal: comma}"), 1.5);
  EXPECT_EQ(attack("m.yaml", "{file: a.csv, decimal: point}"), 1500);
  EXPECT_EQ(attack("m.yaml", "{file: b.csv, decimal: comma}"), 1500);
  EXPECT_EQ(attack("c.csv", "name,attack\nOrc,1.500"), 1.5);
  EXPECT_EQ(attack("d.csv", "name;attack\nOrc;0,125"), 0.125);
}

TEST_F(Rosters, MistakesPointIntoTheFile) {
  EXPECT_THAT(
      mistake("u.csv", "name,health\nOrc,lots\nElf,0\norc,1\n,4"),
      AllOf(StartsWith("u.csv:2:5: 'health' must be"), HasSubstr("u.csv:3:5: 'health' must be at least 1"),
            HasSubstr("u.csv:4:1: repeated unit 'orc'"), HasSubstr("u.csv:5:1: this unit has no 'name'")));
  EXPECT_THAT(mistake("u.csv", "name,hp,health\nOrc,1,2"), HasSubstr("'hp' and 'health' both give 'health'"));
  EXPECT_THAT(mistake("u.csv", "Nom,Vie\nOrc,1"), HasSubstr("its own names are Nom and Vie"));
  EXPECT_THAT(mistake("m.yaml", "file: u.csv\ncolumns: {health: Vie}"), HasSubstr("as in 'Vie: health'"));
  EXPECT_THAT(mistake("m.yaml", "file: u.csv\ncolums: {}"), HasSubstr("did you mean 'columns'?"));
  EXPECT_THAT(mistake("m.yaml", "file: m.yaml"), HasSubstr("cycle"));
  EXPECT_THAT(mistake("m.yaml", "version: 3\nunits: []"), HasSubstr("newer"));
  EXPECT_THAT(mistake("u.xlsx", "PK"), HasSubstr("save it again as .xlsx or CSV"));
}

TEST_F(Rosters, ABadRowStopsOnlyWhoeverAsksForIt) {
  write("u.csv",
        "name,attack,hp\nOrc,3.5,10\nDraft,tbd,1\nWide,1,500,2\nTwin,1,1\ntwin,2,2\n,1,1\nBig,1,\"1,500\"\n");
  EXPECT_THAT(load(folder / "u.csv").units, ElementsAre(orc_and_elf[0]));
  EXPECT_THAT(notes, ElementsAre(AllOf(HasSubstr("left out, having mistakes"),
                                       HasSubstr("Draft, Wide, Twin, one with no name and Big"))));

  const auto fight = [&](const std::string& defender) {
    return mistakes_of([&] {
      load_fight(write("f.yaml", "{ruleset: duel, roster: u.csv, attacker: orc, defender: " + defender + "}"),
                 made_up_games());
    });
  };
  EXPECT_EQ(fight("orc"), "no mistake");
  EXPECT_THAT(fight("draft"), HasSubstr("u.csv:3:7: 'attack' must be"));
  EXPECT_THAT(fight("{unit: dra, attack: 3}"), HasSubstr("u.csv:3:7"));
  EXPECT_THAT(fight("wide"), HasSubstr("u.csv:4:12: this row has more cells"));
  EXPECT_THAT(fight("twin"), HasSubstr("u.csv:6:1: repeated unit"));
  EXPECT_THAT(fight("big"), HasSubstr("u.csv:8:7: this cell under 'hp' is ambiguous"));
}

TEST_F(Rosters, NoOtherUnitStandsInForABadRow) {
  const std::string roster =
      "\nroster: [{name: Archer, attack: x}, {name: Orc, attack: 1}, {name: Band, army: archer 2}]";
  EXPECT_EQ(mistakes_in("ruleset: war\nattacker: orc\ndefender: orc" + roster), "no mistake");
  for (const std::string side : {"archer", "band"})
    EXPECT_THAT(mistakes_in("ruleset: war\nattacker: orc\ndefender: " + side + roster),
                HasSubstr("f:4:33: 'attack' must be"));
}

TEST_F(Rosters, AUnitThatIsListedTwiceAlikeIsOneUnit) {
  const Roster roster =
      load(write("u.csv", "id,name,attack,hp\na,Orc,1,2\na,Orc,1,2\nb,Orc,1,2\nc,Elf,1,2\nd,Elf,1,3"));
  EXPECT_THAT(notes, ElementsAre(HasSubstr("exact repeats: Orc")));
  EXPECT_EQ(find_unit(roster, "orc").id, "a");
  EXPECT_THAT(mistakes_of([&] { find_unit(roster, "elf"); }), HasSubstr("it could be c (Elf) or d (Elf)"));
}

TEST_F(Rosters, AMessageListsNoEmptyChoices) {
  EXPECT_THAT(
      mistakes_in("ruleset: war\nattacker: [{attack: 1}]\ndefender: archer", {"attacker.wolf.attack=2"}),
      testing::EndsWith("unknown unit 'wolf'"));
}

TEST_F(Rosters, AScenarioFindsItsRosterBesideItAndOverridesAUnit) {
  write("game/units.csv", "name,attack,health,speed\nCaf\xe9,3,10,1\n");
  const auto file = write("game/fight.yaml",
                          "ruleset: duel\nroster: {file: units.csv, encoding: latin1}\nattacker: {unit: "
                          "CAFÉ, hp: 4}\ndefender: caf");
  const Fight fight = load_fight(file, made_up_games());
  EXPECT_EQ(fight.scenario.unit(Side::attacker).name, "Café");
  EXPECT_EQ(fight.scenario.unit(Side::attacker).stats["health"], 4);
  EXPECT_EQ(fight.scenario.unit(Side::defender).stats["health"], 10);
  EXPECT_THAT(fight.notes, ElementsAre(HasSubstr("unused columns: speed")));
}

TEST_F(Rosters, AUsersUnitsAndGroupsAddToTheBuiltInOnes) {
  const Fight fight = parsed(
      "ruleset: war\nattacker: archer\ndefender: {army: mine}\nroster:\n"
      "- {name: Archer, attack: 50, skills: [dash, hide]}\n- {name: Mine, army: 'archer 2, giant 3'}");
  EXPECT_EQ(fight.scenario.sides.attacker.at(0).stats.text("skills"), "dash hide");
  EXPECT_EQ(fight.scenario.sides.defender.at(0).stats["attack"], 50);
  EXPECT_EQ(fight.scenario.sides.defender.at(1).stats["count"], 3);
}

TEST_F(Rosters, AGroupsUnitsCarryTheirOwnStats) {
  const Roster roster = load(write("u.csv", "id,army\nmine,archer 2"), "war");
  EXPECT_EQ(roster.groups.at(0).units.at(0).stats, (Stats{{"attack", 2}, {"count", 2}}));
}

TEST_F(Rosters, TheRequestsRosterComesBeforeTheScenarios) {
  const FightRequest request{
      .document = parse_yaml(
          "{ruleset: duel, roster: {Units: {orc: {attack: 1, hp: 1}}}, attacker: orc, defender: orc}", "f"),
      .rosters = {parse_roster_source("name,attack,hp\nOrc,3,4", "u.csv")}};
  EXPECT_EQ(read_fight(request, {made_up_games()}).fight.scenario.unit(Side::attacker).stats["health"], 4);
}

}  // namespace
}  // namespace battlecalc
