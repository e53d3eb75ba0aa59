#include "framework/config/scenario/write.hpp"
#include "tests/config/games.hpp"

namespace battlecalc {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

const std::string levelled = R"(ruleset: duel
let: {level: 5, bonus: = level * 2, luck: 3%, wooded: true, ground: deep_forest}
attacker:
  attack: = 1 + bonus
  health: = 20 + 8 * level
  crit_chance: = luck * level
defender: {attack: 5, health: 20}
rules: {terrain: = ground, potions: = not wooded}
)";

TEST(Let, AStatOrRuleMayBeAFormulaOfIt) {
  const Scenario scenario = parsed(levelled).scenario;
  EXPECT_EQ(scenario.unit(Side::attacker).stats,
            (Stats{{"attack", 11}, {"defence", 0}, {"health", 60}, {"crit_chance", 0.15}}));
  EXPECT_EQ(scenario.rules, (Stats{{"terrain", {"deep_forest", 1.25}}, {"potions", false}}));
}

TEST(Let, AnOverrideReachesAllThatRestsOnIt) {
  const Stats stats = parsed(levelled, {"let.level=10"}).scenario.unit(Side::attacker).stats;
  EXPECT_EQ(stats["attack"], 21);
  EXPECT_EQ(stats["health"], 100);
  EXPECT_EQ(parsed(levelled, {"defender.health==3*level"}).scenario.unit(Side::defender).stats["health"], 15);
}

TEST(Let, ItIsWrittenOutAsFormulas) {
  EXPECT_EQ(parsed(write_scenario(parsed(levelled)), {"let.level=7"}).scenario,
            parsed(levelled, {"let.level=7"}).scenario);
}

TEST(Let, TextThatStartsWithAnEqualsSignIsStillText) {
  const Unit unit = parsed("ruleset: war\nattacker: {name: =A1, attack: 1, skills: =dash}\ndefender: giant")
                        .scenario.unit(Side::attacker);
  EXPECT_EQ(unit.name, "=A1");
  EXPECT_EQ(unit.stats.text("skills"), "=dash");
}

TEST(Let, OneWithAnAnchorStillNamesValues) {
  const Fight fight =
      parsed("ruleset: duel\nlet: &l {level: 2}\nattacker: {attack: = level, hp: 1}\ndefender: attack=1 1",
             {"let.level=4"});
  EXPECT_EQ(fight.scenario.unit(Side::attacker).stats["attack"], 4);
}

TEST(Let, AMistakeIsExplained) {
  EXPECT_THAT(mistakes_in(levelled, {"let.levle=2"}), HasSubstr("did you mean 'level'?"));
  EXPECT_THAT(mistakes_in(levelled, {"let.level=2.3"}),
              StartsWith("f:5:11: the formula gives 38.4 for 'health', which must be whole"));
  EXPECT_THAT(mistakes_in(levelled, {"let.level=40"}), HasSubstr("the formula gives 1.2 for 'crit_chance'"));
  EXPECT_THAT(
      mistakes_in(
          "ruleset: duel\nlet: {level: 1}\nattacker: {attack: = 2 * levl, hp: 1}\ndefender: attack=1 1"),
      AllOf(StartsWith("f:3:26: "), HasSubstr("did you mean 'level'?")));
  EXPECT_THAT(mistakes_in(levelled, {"attacker.attack=="}), HasSubstr("a formula has to follow"));
  EXPECT_THAT(mistakes_in(levelled, {"let=[1]"}), HasSubstr("'let' is a map"));
}

}  // namespace
}  // namespace battlecalc
