#include "program.hpp"

namespace battlecalc {
namespace {

using testing::ElementsAre;

class Lineups : public Program {
 protected:
  Lineups() {
    write("ours.csv", "name,attack,defence,health\nCat,45,0,9\nDog,55,0,9\n");
    write("theirs.csv", "name,attack,defence,health\nRat,10,0,20\nWolf,20,5,30\n");
  }

  /// Each row's attacker, defender and the attacker's damage.
  std::vector<std::string> rows_of(const std::string& command) const {
    return shell::lines_of(output_of(command +
                                     " --set rules.variance=0 --metrics attacker_damage_per_attack " +
                                     "--format csv | tail -n +2 | cut -d, -f1-3"));
  }
};

TEST_F(Lineups, StandardInputMayHoldARosterOrAScenario) {
  const auto knight_against_theirs = ElementsAre("Knight,Rat,60", "Knight,Wolf,55");
  EXPECT_THAT(rows_of("battlecalc matrix duel.yaml - < theirs.csv"), knight_against_theirs);
  EXPECT_THAT(rows_of("cat duel.yaml | battlecalc matrix - theirs.csv"), knight_against_theirs);
  EXPECT_THAT(rows_of("cat ours.csv | battlecalc matrix - --ruleset theresmore"),
              ElementsAre("Cat,Cat,45", "Cat,Dog,45", "Dog,Cat,55", "Dog,Dog,55"));
}

TEST_F(Lineups, AKeptDefenderStaysThoughThereAreTwoRosters) {
  EXPECT_THAT(
      rows_of("battlecalc matrix ours.csv theirs.csv --ruleset theresmore --defender wolf --keep defender"),
      ElementsAre("Cat,Wolf,40", "Dog,Wolf,50"));
}

TEST_F(Lineups, RowsThatAreNoWholeUnitsChangeTheScenariosOwn) {
  write("weapons.csv", "name,attack\nKnife,40\nAxe,75\n");
  EXPECT_THAT(rows_of("battlecalc matrix duel.yaml weapons.csv --keep defender"),
              ElementsAre("Knife,Orc,5", "Axe,Orc,40"));
}

TEST_F(Lineups, ASideThatIsNotThereCannotBeKept) {
  EXPECT_THAT(refusal_of("battlecalc matrix ours.csv theirs.csv --ruleset theresmore --keep defender"),
              Says("'defender' is missing"));
}

}  // namespace
}  // namespace battlecalc
