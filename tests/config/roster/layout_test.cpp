#include "rulesets/builtin.hpp"
#include "tests/config/roster/rosters.hpp"

namespace battlecalc {
namespace {

class Layouts : public Rosters {
 protected:
  std::vector<std::string> names_in(const std::string& sheet) {
    std::vector<std::string> names;
    for (const Unit& unit : load(write("u.csv", sheet)).units) names.push_back(unit.name);
    return names;
  }
};

TEST_F(Layouts, UnitsMayRunAcrossWithTheirStatsDown) {
  for (const char* sheet : {
           "name,Orc,Élf\nattack,3.5,2\nhealth,10,7\n",
           ",Orc,Élf\nattack,3.5,2\nhealth,10,7\n",
           "My units;;\n\nStat;Orc;Élf\n# one, two; three; four; five\nAttack;3,5;2\nHP;10;7\n",
           "attack\t3.5\t2\nhp\t10\t7\nunit\tOrc\tÉlf\n",
           "Group,Stat,Orc,Élf\nOffence,attack,3.5,2\n,hp,10,7\n",
           "name,Orc,Élf,Total\nattack,3.5,2,5.5\nhealth,10,7,17\n",
       })
    EXPECT_EQ(load(write("u.csv", sheet)).units, orc_and_elf) << sheet;
  write("u.csv", "Wert;Orc;Élf\nAngriff;3,5;2\nLeben;10;7");
  EXPECT_EQ(load(write("m.yaml", "{file: u.csv, columns: {Angriff: attack, Leben: health}}")).units,
            orc_and_elf);
}

TEST_F(Layouts, AMistakeInASheetThatRunsAcrossPointsAtItsCell) {
  EXPECT_THAT(mistake("u.csv", "name,Orc,Elf\nattack,1,tbd\nhp,1,1"),
              StartsWith("u.csv:2:10: 'attack' must be"));
  EXPECT_THAT(mistake("u.csv", "name,Orc,Elf\nattack,3,5,2\nhp,1,1"),
              StartsWith("u.csv:2:12: this row has more cells"));
}

TEST_F(Layouts, UnitsThatAreNamedAsStatsStayRows) {
  EXPECT_THAT(names_in("name,attack\nAttack,1\nDefence,2\nHealth,3"),
              ElementsAre("Attack", "Defence", "Health"));
}

TEST_F(Layouts, AHeaderMayTakeTwoRows) {
  for (const char* header :
       {"name,Combat,\n,attack,hp\n", "name,attack,Body\n,,hp\n", "Units\nname,,\n,attack,hp\n"})
    EXPECT_EQ(load(write("u.csv", header + std::string("Orc,3.5,10\nÉlf,2,7"))).units, orc_and_elf) << header;
  EXPECT_THAT(notes, ElementsAre());
  EXPECT_THAT(names_in("name,attack,role\nOrc,1,defence\nElf,2,hp"), ElementsAre("Orc", "Elf"));

  const auto file = write("u.csv", "name,Melee,,Ranged,\n,accuracy,damage,accuracy,damage\nOrc,1,2,3,4");
  EXPECT_EQ(
      make_roster(load_roster_source(file), *builtin_rulesets().at("cursebreaker"), notes).units.at(0).stats,
      (Stats{{"melee_accuracy", 1}, {"melee_damage", 2}, {"ranged_accuracy", 3}, {"ranged_damage", 4}}));
}

TEST_F(Layouts, TheUpperRowTellsRepeatedHeadingsApart) {
  EXPECT_THAT(mistake("u.csv", ",Young,,Old,\nname,attack,hp,attack,hp\nOrc,1,2,3.5,10"),
              HasSubstr("'Young.attack' and 'Old.attack' both give 'attack'"));
  EXPECT_THAT(load(write("m.yaml", "{file: u.csv, columns: {old.attack: attack, old.hp: health}}")).units,
              ElementsAre(orc_and_elf[0]));
}

TEST_F(Layouts, ARowIsASummaryOnlyWhereItsFiguresAreOne) {
  const std::string header = "name,attack,hp\n";
  const std::string units = "Rat,1,1\nOrc,2,10\nOx,7,30\n";
  for (const char* last : {"Total:,10,41", "Average,3.33,14", "Median,2,10", "Sum,10,\nMean,3.3,13.7"})
    EXPECT_THAT(names_in(header + units + last), ElementsAre("Rat", "Orc", "Ox")) << last;
  EXPECT_THAT(names_in(header + "Total,10,41\n" + units), ElementsAre("Rat", "Orc", "Ox"));
  EXPECT_THAT(
      names_in(header + "Rat,1,1\nOrc,2,10\nSubtotal,3,11\nBig,,\nOx,7,30\nSubtotal,7,30\nTotal,10,41"),
      ElementsAre("Rat", "Orc", "Ox"));
  EXPECT_THAT(names_in(header + "Average,7,20\n" + units), ElementsAre("Average", "Rat", "Orc", "Ox"));
  EXPECT_THAT(names_in(header + "Weak,1,10\nAverage,2,20\nStrong,3,30"),
              ElementsAre("Weak", "Average", "Strong"));
  EXPECT_THAT(names_in(header + "Mean,1,10"), ElementsAre("Mean"));
  EXPECT_THAT(notes.back(),
              testing::EndsWith("read, though named as a summary, since its figures are not one: Mean"));
}

TEST_F(Layouts, AnIniFileHasASectionForEachUnit) {
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"u.ini", "; balance pass\n[Orc]\nAttack=3.5\nHealth=10\n\n[Élf]\nAttack = 2\nHealth = 7\n"},
           {"u.INI",
            "\ufeff[Orc] ; big\r\n attack=3.5 ; was 3\r\nhp=\"10\"\r\nhp=10\r\n# old\r\n[Élf]\r\nattack=2\t# "
            "low\r\nhp=7"},
           {"u.cfg", "[DEFAULT]\nhp=7\n[e1]\nname='Orc'\nattack=3.5\nhp=10\n[e2]\nName=Élf\nattack=2"},
           {"v.ini",
            "name=My "
            "mod\n[General]\nspeed=2\n[Orc]\nattack=3.5\nhp=10\n[Élf]\nattack=2\nhp=7\ndefence=\n[Empty]"},
       }) {
    const Roster roster = load(write(name, text));
    ASSERT_EQ(roster.units.size(), 2) << name;
    for (const Unit& unit : orc_and_elf) EXPECT_EQ(find_unit(roster, unit.name).stats, unit.stats) << name;
  }
  write("all/Orc.ini", "attack=3.5\nhp=10");
  write("all/Élf.ini", "attack=2\nhp=7");
  EXPECT_EQ(load(write("m.yaml", "{file: all, format: ini}")).units, orc_and_elf);
}

TEST_F(Layouts, AnIniFilesMistakesPointAtTheirLines) {
  EXPECT_THAT(mistake("u.ini", "[Orc]\n\nattack=tbd"), StartsWith("u.ini:3:1: 'attack' must be"));
  EXPECT_THAT(mistake("u.ini", "[Orc]\nattack=1\nattack=2"), StartsWith("u.ini:3:1: repeated"));
  EXPECT_THAT(mistake("u.ini", "[Orc]\nattack: 1"), StartsWith("u.ini:2:1: a line of an INI file must be"));
  EXPECT_THAT(mistake("u.ini", "[Orc\nattack=1"), StartsWith("u.ini:1:1: a line"));
}

TEST_F(Layouts, NanInJsonMattersOnlyWhereItIsRead) {
  const std::string toad =
      R"(/* no YAML */ [{"name": "Orc", "attack": 3.5, "hp": 10, "weight": NaN, "reach": -Infinity})";
  EXPECT_THAT(load(write("u.json", toad + "]")).units, ElementsAre(orc_and_elf[0]));
  EXPECT_THAT(mistake("u.json", toad + ",\n" + R"({"name": "Elf", "hp": NaN}])"),
              AllOf(StartsWith("u.json:2:23: 'health' must be"), HasSubstr("not 'NaN'")));
}

TEST_F(Layouts, AFormatThatIsNotReadIsNamedWithWhatToDo) {
  const std::string wml =
      "#textdomain x\n[unit_type]\n  id=Orc\n  name= _ \"Orc\"\n  {MACRO a b}\n  [attack]\n damage=9\n  "
      "[/attack]\n";
  const std::string godot = "[gd_resource type=\"Resource\" format=3]\n\n[resource]\nattack = 3\n";
  EXPECT_THAT(mistake("orc.cfg", wml), StartsWith("orc.cfg: this format is not read (WML); copy"));
  for (const char* name : {"orc.tres", "orc"})
    EXPECT_THAT(mistake(name, godot), HasSubstr("this format is not read (a Godot resource); have a script"));
  for (const char* name : {"u.ods", "u.xlsb"})
    EXPECT_THAT(mistake(name, "x"),
                AllOf(HasSubstr("this format is not read"), HasSubstr("as .xlsx or CSV")));
}

}  // namespace
}  // namespace battlecalc
