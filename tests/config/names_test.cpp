// What is ambiguous is refused, and what is nearly right is never passed over.
#include "framework/battle/rules/rules.hpp"
#include "framework/config/check.hpp"
#include "rulesets/builtin.hpp"
#include "tests/config/games.hpp"

namespace battlecalc {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const auto offers_version_1 = HasSubstr("'version: 1'");

std::string zoo_against(const std::string& defender) {
  return "ruleset: {stats: {health: {type: whole, default: 5}}, damage: 1}\nattacker: imp\n"
         "roster: [{name: Imp, hp: 1}, {name: Bearded Devil, hp: 1}, {name: Brown Bear, hp: 1}, {name: "
         "'Bear, "
         "polar', hp: 1}, {name: Dreadnought, hp: 1}, {name: Dreadnought II, hp: 1}, {name: Wolf, hp: 1}, "
         "{name: Wolfhound, hp: 1}, {name: Dragon Turtle, hp: 1}, {name: Red Dragon, hp: 1}]\ndefender: " +
         defender;
}

std::string animal_called(const std::string& name) {
  return parsed(zoo_against(name)).scenario.unit(Side::defender).name;
}

TEST(Names, AWordThatSeveralHoldIsRefusedWithThem) {
  for (const char* side : {"2 bear", "2 bears", "{unit: bear}", "[wolf, bear]"}) {
    EXPECT_THAT(mistakes_in(zoo_against(side)),
                AllOf(HasSubstr("bearded_devil"), HasSubstr("brown_bear"), HasSubstr("polar")));
  }
  EXPECT_THAT(mistakes_in(zoo_against("dragon")), AllOf(HasSubstr("red_dragon"), offers_version_1));
  EXPECT_THAT(mistakes_in(zoo_against("wol")), AllOf(HasSubstr("wolfhound"), Not(offers_version_1)));
  EXPECT_THAT(mistakes_in(zoo_against("[dragon turtle, red dragon]"), {"defender.dragon.health=2"}),
              HasSubstr("more than one"));
}

TEST(Names, APrefixWillDoForOneNameOrForTheOneThatTheRestExtend) {
  EXPECT_EQ(animal_called("beard"), "Bearded Devil");
  EXPECT_EQ(animal_called("wolf"), "Wolf");
  EXPECT_EQ(animal_called("dread"), "Dreadnought");
  EXPECT_EQ(animal_called("dreadnought i"), "Dreadnought II");
}

TEST(Names, ANumberAfterANameNeedsACountBeforeIt) {
  EXPECT_THAT(mistakes_in(zoo_against("wolf 4")),
              AllOf(HasSubstr("'4 wolf'"), HasSubstr("'wolf health=4'"), offers_version_1));
  EXPECT_THAT(mistakes_in(zoo_against("imp and wolf 4")), HasSubstr("'4 wolf'"));
  EXPECT_THAT(mistakes_in("version: 2\n" + zoo_against("wolf 4")),
              AllOf(HasSubstr("'4 wolf'"), Not(offers_version_1)));
  for (const char* side : {"1 wolf 4", "a wolf 4", "wolf health=4", "wolf 4 count=1"})
    EXPECT_EQ(parsed(zoo_against(side)).scenario.unit(Side::defender).stats["health"], 4) << side;
}

TEST(Anchors, ChangeNoKeysMeaning) {
  const Fight fight = parsed(
      "ruleset: {stats: {health: whole}, damage: 1, strikes: &n 2, actions: {smash: &s {damage: *n}}}\n"
      "attacker: {health: 1}\nwaves: &w [{health: 1}]\ntactics: &t last");
  EXPECT_EQ(fight.ruleset->combat->actions.size(), 1);
  EXPECT_EQ(fight.scenario.tactics.attacker, Pick::last);
}

TEST(Anchors, HideNoMistake) {
  for (const char* key :
       {"tactics: &t {defender: weakst}", "tactics: {weakst: &t last}", "let: &l {a: = weakst}",
        "items: &i [{name: Axe, weakst: 1}]", "expect: &e {draw: weakst}"}) {
    EXPECT_THAT(mistakes_in(zoo_against("wolf\n") + key), HasSubstr("weakst")) << key;
  }
  for (const char* key :
       {"target: &t weakst", "actions: {a: &a {weakst: 1}}", "actions: {a: {weakst: &a 1}}",
        "schedule: {policy: rounds, until: &u weakst}",
        "actions: {a: &a {uses: 1}, b: &b {weakst: 1}}, triggers: {t: {<<: *a, event: struck}}",
        "actions: {a: &a {weakst: 1}, b: &b {<<: *a}}"}) {
    EXPECT_THAT(mistakes_in(std::string("ruleset: {stats: {health: whole}, damage: 1, ") + key + "}"),
                HasSubstr("weakst"))
        << key;
  }
}

using Files = WithFiles;

TEST_F(Files, AnExpectationWithAnAnchorIsChecked) {
  const auto file = write("s.yaml", zoo_against("wolf\nexpect: &fair {attacker_win: 45%..55%}"));
  EXPECT_THAT(mistakes_of([&] { check_file(file, {made_up_games()}, {}); }), HasSubstr("check failed"));
}

TEST_F(Files, AColumnThatIsPlainlyASlipIsAMistake) {
  const Registry games = builtin_rulesets();
  const auto with_column = [&](const std::string& column, const std::string& value,
                               const std::string& map = "") {
    write("u.csv", "name,health,ac,attack_bonus,damage_dice," + column + "\nBrom,30,16,5,1d8," + value);
    const auto file =
        write("s.yaml", "ruleset: dnd5e\nattacker: brom\ndefender: orc\nroster: {file: u.csv" + map + "}");
    return mistakes_of([&] { load_fight(file, games); });
  };
  for (const char* slip : {"Atacks", "Attack", "DamageBonus", "dmg bonus", "regenration", "Haels"})
    EXPECT_THAT(with_column(slip, "2"), AllOf(HasSubstr(slip), offers_version_1)) << slip;
  for (const char* other : {"Role", "Level", "INT", "Attack 2", "Speed", "Bonus"})
    EXPECT_EQ(with_column(other, "2"), "no mistake") << other;
  EXPECT_EQ(with_column("Attack", "Longsword"), "no mistake");
  EXPECT_EQ(with_column("Atacks,attacks", "2,1"), "no mistake");
  for (const char* mend : {", columns: {Atacks: ignore}", ", columns: {Atacks: attacks}", ", version: 1"})
    EXPECT_EQ(with_column("Atacks", "2", mend), "no mistake") << mend;
}

std::string dodging(const std::string& more, const std::string& defender) {
  return "ruleset: {damage: 1, stats: {health: whole, dodge: {type: fraction, max: 30%, default: 0.1 * "
         "self.health" +
         more + "}}}\nattacker: {health: 1}\ndefender: " + defender;
}

TEST(Defaults, OneOutsideItsBoundsIsAMistake) {
  EXPECT_THAT(mistakes_in(dodging("", "{health: 9}")),
              AllOf(HasSubstr("f:3:"), HasSubstr("'dodge' comes to 0.9"), offers_version_1));
  EXPECT_THAT(mistakes_in(dodging("", "[{health: 1}, {health: 4}]")), HasSubstr("comes to 0.4"));
  EXPECT_EQ(mistakes_in(dodging("", "{health: 3}")), "no mistake");
  EXPECT_EQ(mistakes_in(dodging("", "{health: 9, dodge: 0}")), "no mistake");
  EXPECT_EQ(mistakes_in(dodging(", loose_default: true", "{health: 9}")), "no mistake");
}

TEST(MetricsOfHealth, MustSayWhen) {
  const auto with_metric = [](const std::string& metric) {
    return mistakes_in(
        "attacker: {health: 1}\ndefender: {health: 1}\nruleset: {stats: {health: whole}, damage: 1, let: "
        "{half: "
        "self.health / 2}, metrics: {left: " +
        metric + "}}");
  };
  for (const char* metric : {"self.health", "{formula: target.health}", "half"})
    EXPECT_THAT(with_metric(metric), AllOf(HasSubstr("at_end"), offers_version_1)) << metric;
  for (const char* metric : {"{at_end: half}", "{at_start: half}", "self.starting_health"})
    EXPECT_EQ(with_metric(metric), "no mistake") << metric;
}

}  // namespace
}  // namespace battlecalc
