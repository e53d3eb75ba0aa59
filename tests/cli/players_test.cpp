// What a player of one of the built-in games types, and what the report then says.
#include "program.hpp"

namespace battlecalc {
namespace {

using testing::AllOf;
using testing::Not;

class Players : public Program {
 protected:
  const std::string dnd = "battlecalc run --ruleset dnd5e --attacker orc --method simulate --trials 1 ";

  std::string foes_in(const std::string& side) const {
    return output_of(dnd + "--format json --defender '" + side +
                     "' | jq -j '.units.defender[] | .count, \" \", .name, \";\"'");
  }
};

TEST_F(Players, AWordThatCouldSetAStatStaysInItsUnitsName) {
  EXPECT_EQ(foes_in("3 giant rats, 2 fire giants, giant spi, 2 dragon turtles"),
            "3 Giant Rat;2 Fire Giant;1 Giant Spider;2 Dragon Turtle;");
  EXPECT_EQ(foes_in("undead ogre, 2 wolves undead"), "1 Ogre;2 Wolf;");
  EXPECT_THAT(refusal_of(dnd + "--defender dragon"), Says("'dragon' is ambiguous", "adult_red_dragon"));
  EXPECT_THAT(refusal_of(dnd + "--defender '2 giant'"), Says("'giant' is ambiguous", "fire_giant"));
}

TEST_F(Players, AColumnNearToAListIsASlipOnlyIfItCouldBeOne) {
  const std::string columns = "name,health,ac,attack bonus,damage dice,";
  write("party.csv", columns + "Weapon,Power\nAda,10,12,3,1d6,Longsword,7\n");
  EXPECT_THAT(output_of("battlecalc check party.csv --ruleset dnd5e"), Says("a roster of 1 unit"));
  write("party.csv", columns + "Resistance\nAda,10,12,3,1d6,\"fire, cold\"\n");
  EXPECT_THAT(refusal_of("battlecalc check party.csv --ruleset dnd5e"), Says("did you mean 'resistances'"));
}

TEST_F(Players, AnOldSheetOfNotesOpensButANewOneKeepsItsMistakes) {
  const std::string check = "battlecalc check party.csv --ruleset dnd5e";
  const std::string columns = "name,health,ac,attack bonus,damage dice,";
  write("party.csv", columns + "Weapons,Traits\nAda,10,12,3,1d6,Quarterstaff,Brave\n");
  EXPECT_THAT(run(check).err, Says("unused columns", "Weapons"));
  EXPECT_THAT(output_of(check), Says("a roster of 1 unit"));
  write("party.csv", columns + "Resistances\nAda,10,12,3,1d6,firre\n");
  EXPECT_THAT(refusal_of(check), Says("did you mean 'fire'"));
  write("party.csv", columns + "Spells,Slots\nAda,10,12,3,1d6,counterspell,2\n");
  EXPECT_THAT(refusal_of(check), Says("unknown spell 'counterspell'", "'ignore'"));
}

TEST_F(Players, AnOldFileKeepsItsPrefixesAndItsBraces) {
  write("old.yaml", "{version: 1, ruleset: dnd5e, attacker: orc, defender: barb}");
  EXPECT_THAT(output_of("battlecalc run old.yaml"), Says("Barbed Devil"));
  write("old.yaml", "{version: 1, ruleset: twilight-imperium, attacker: f, defender: cruiser}");
  EXPECT_THAT(output_of("battlecalc run old.yaml"), Says("fighter"));

  const std::string game = "stats: {health: whole}\ndamage: 1\nwarnings: [{when: self.health > 0, say: ";
  write("game.yaml", game + "'see {the wiki}'}]");
  EXPECT_THAT(run("battlecalc run --ruleset game.yaml --attacker health=1 --defender health=1").err,
              Says("see {the wiki}", "version 1"));
  write("game.yaml", game + "'has {self.helth}'}]");
  EXPECT_THAT(refusal_of("battlecalc check game.yaml"), Says("helth"));
}

TEST_F(Players, AStatThatAHeroHasByItsClassCanBeRaised) {
  // At the first level a fighter has proficiency 2 and a modifier of 3, in armour of 18.
  const std::string fight = " --ruleset dnd5e --attacker fighter --defender commoner --format csv";
  EXPECT_THAT(output_of("battlecalc sweep --weights" + fight),
              Says("\nattacker.attack_bonus,5,6,", "\nattacker.armor_class,18,19,"));
  EXPECT_THAT(
      output_of("battlecalc solve --for attacker.armor_class --range 18..19 --target 'draw<1%'" + fight),
      Says("\nas it is,18,"));
}

TEST_F(Players, TheChanceOfAPlainAttackIsNotGivenForOneInSteps) {
  const auto chance_of = [&](const std::string& unit) {
    return output_of("battlecalc run --ruleset dnd5e --defender commoner --format json --attacker '" + unit +
                     "' | jq -j '.metrics.attacker_hit_chance | values * 100 | round'");
  };
  EXPECT_EQ(chance_of("orc"), "80");  // +5 reaches 10 from a face of 5.
  EXPECT_EQ(chance_of("barbarian level=2"), "");
}

TEST_F(Players, AReportHasNoColumnForWhatTheGameDoesNotCount) {
  write("volley.yaml",
        "ruleset: warhammer-40k\n"
        "attacker: {count: 3, weapons: [{attacks: 2, skill: 3+, damage: d3}]}\n"
        "defender: {wounds: 5, save: 4+, invulnerable: 5+, feel_no_pain: 6+}\n");
  EXPECT_THAT(output_of("battlecalc run volley.yaml"), AllOf(Not(Says("Actions")), Not(Says(">99.9999%"))));
  EXPECT_THAT(output_of("battlecalc run --ruleset pokemon --attacker 'garchomp moves=earthquake' "
                        "--defender 'pikachu moves=splash'"),
              Not(Says("Winner's")));
}

TEST_F(Players, ARollMayBeTypedAsOnADatasheet) {
  // 4/6 to hit, 3/6 to wound, and 2/6 to fail the save.
  EXPECT_EQ(output_of("battlecalc run --ruleset warhammer-40k --attacker 'weapons=[{skill: 3+}]' "
                      "--defender save=3+ --format json | jq '.metrics.models_slain * 9000 | round'"),
            "1000\n");
}

TEST_F(Players, AFightThatCannotBeWhatWasMeantSaysSo) {
  const std::string space = "battlecalc run --ruleset twilight-imperium --defender mech --attacker ";
  EXPECT_THAT(output_of(space + "'4 infantry'"), Says("no space combat"));
  EXPECT_THAT(refusal_of(space + "'upgraded cruiser'"), Says("cruiser_ii"));
  // A fighter hits on 3 and infantry on 2, so it wins 3/6 x 4/6 in 1 - 3/6 x 4/6.
  EXPECT_THAT(
      output_of("battlecalc run --ruleset axis-and-allies-1942 --attacker fighter --defender infantry"),
      Says("clears the territory 50% of the time"));
}

TEST_F(Players, AUnitThatTheOldRulesLackIsRefusedWithTheWayToTodays) {
  write("variant.yaml",
        "{ruleset: {extends: dnd5e, schedule: simultaneous}, attacker: fighter, defender: orc}");
  EXPECT_THAT(refusal_of("battlecalc run variant.yaml"), Says("unknown unit 'fighter'", "'version: 2'"));
}

TEST_F(Players, AGamesFolderIsARulesetWhereverOneIsTaken) {
  write("arena/arena.yaml", "name: arena\nstats: {health: whole}\ndamage: 1\n");
  write("arena/units.csv", "name,health\nLion,3\n");
  EXPECT_THAT(output_of("battlecalc run --ruleset arena --attacker lion --defender lion"), Says("3 rounds"));
  EXPECT_THAT(refusal_of("battlecalc matrix arena"), Says("--ruleset"));
  output_of(
      "coproc { exec battlecalc serve arena --port 0; }\n"
      "read -r said <&${COPROC[0]}; kill $COPROC_PID; [[ $said == Serving* ]]");
}

TEST_F(Players, GamesInStepsAreComparedInAPage) {
  const std::string report = output_of("battlecalc compare --rulesets pokemon,warhammer-40k");
  EXPECT_THAT(report, Says("pokemon: it has no fair duel", "warhammer-40k: it has no fair duel"));
  EXPECT_LT(shell::lines_of(report).size(), 70);
}

}  // namespace
}  // namespace battlecalc
