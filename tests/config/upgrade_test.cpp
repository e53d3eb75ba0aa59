// Files of version 1, and those with no version that can only be old, keep their readings.
#include "framework/config/upgrade/upgrade.hpp"
#include "framework/config/check.hpp"
#include "framework/config/scenario/example.hpp"
#include "framework/config/scenario/write.hpp"
#include "framework/engine/run.hpp"
#include "rulesets/builtin.hpp"
#include "tests/config/games.hpp"

namespace battlecalc {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Registry& shipped_games() {
  static const Registry games = builtin_rulesets();
  return games;
}

Fight shipped(const std::string& text, const std::vector<std::string>& overrides = {}) {
  return parse_fight(text, "f", shipped_games(), {.overrides = overrides});
}

double figure_of(const Fight& fight, const std::string& metric) {
  return run(*fight.ruleset, fight.scenario, {.method = Method::exact}).metrics[metric].value_or(-1);
}

TEST(Versions, ANewerOneIsRefusedBeforeItsKeysAreJudged) {
  for (const char* text : {"version: 3\nnew_key: 1", "ruleset: {version: 3, new_key: 1}"}) {
    const auto problems = problems_of<Refusal>([&] { parsed(text); });
    ASSERT_EQ(problems.size(), 1) << text;
    EXPECT_THAT(problems[0].message, HasSubstr("version 3, newer"));
  }
  EXPECT_THAT(mistakes_in("version: 1.5"), HasSubstr("must be 1 or 2"));
}

TEST(Version1, ANumberAfterANameIsItsHealthAndAPrefixIsEnough) {
  const Fight fight =
      shipped("version: 1\nruleset: dnd5e\nattacker: goblin 4\nwaves: [2 bear, [{unit: bear}]]");
  EXPECT_EQ(fight.scenario.unit(Side::attacker).stats["health"], 4);
  for (const Unit& bear : fight.scenario.sides.defender) EXPECT_EQ(bear.id, "bearded_devil");
  EXPECT_EQ(shipped("ruleset: dnd5e\nattacker: orc", {"defender=goblin 4", "version=1"})
                .scenario.unit(Side::defender)
                .stats["health"],
            4);
}

TEST(Version1, APrefixOfItsOwnUnitComesFirstInADuel) {
  const std::string own =
      "ruleset: dnd5e\nroster: [{name: Goblin Boss, hp: 60, ac: 1, attack_bonus: 0, damage_dice: "
      "1}]\nattacker: orc\n";
  const auto defender = [&](const std::string& rest) {
    return shipped(own + rest).scenario.unit(Side::defender).name;
  };
  EXPECT_EQ(defender("defender: goblin\nversion: 1"), "Goblin Boss");
  EXPECT_EQ(defender("defender: 2 goblin\nversion: 1"), "Goblin");
  EXPECT_EQ(defender("defender: goblin"), "Goblin");
}

TEST(Version1, ARulesetsExampleIsReadAsItWas) {
  const auto example = [](const std::string& version) {
    return example_scenario(
        *parse_ruleset(version + "extends: dnd5e\nexample: {attacker: goblin 4, defender: '2 bear, ogre'}",
                       "f", shipped_games()));
  };
  const Scenario old = example("version: 1\n");
  EXPECT_EQ(old.unit(Side::attacker).stats["health"], 4);
  EXPECT_EQ(old.sides.defender.at(0).id, "bearded_devil");
  EXPECT_EQ(old.sides.defender.at(0).count, 2);
  EXPECT_THAT(mistakes_of([&] { example(""); }), HasSubstr("'4 goblin'"));
}

using OldFiles = WithFiles;

TEST_F(OldFiles, AnItemsSignMeantNothingInVersion1) {
  write("items.csv", "name,weapon,multiply.health\nWhetstone,+1,\nAmulet of life,,+10%\nCursed amulet,,\n");
  for (const char* items : {"items.csv",
                            "[{name: Whetstone, weapon: +1}, {name: Amulet of life, multiply: {health: "
                            "+10%}}, {name: Cursed amulet}]"}) {
    const auto stats_in = [&](const std::string& version, const std::string& amulet) {
      const auto file =
          write("s.yaml",
                version +
                    "ruleset: {stats: {health: whole, weapon: dice}, damage: 1}\n"
                    "defender: {health: 1, weapon: 1}\nattacker: {health: 80, weapon: 1d8, gear: [whet, " +
                    amulet + "]}\nitems: " + items);
      const Fight fight = load_fight(file, made_up_games());
      const Fight saved = parse_fight(
          write_scenario(fight, "stats: {health: whole, weapon: dice}\ndamage: 1"), "f", made_up_games());
      EXPECT_EQ(saved.scenario, fight.scenario);
      return fight.scenario.unit(Side::attacker).stats;
    };
    EXPECT_EQ(stats_in("", "amulet of"), (Stats{{"health", 88}, {"weapon", "1d8+1"}})) << items;
    EXPECT_EQ(stats_in("version: 1\n", "amulet"), (Stats{{"health", 8}, {"weapon", "1"}})) << items;
  }
}

TEST_F(OldFiles, TheFilesThatOneNamesAreOldToo) {
  write("game.yaml",
        "stats: {health: whole, blows: {default: 1}, armour: {max: 5, default: 2 * self.health}}\ndamage: 1\n"
        "metrics: {start: self.health, guard: {formula: self.armour + 0 * self.health}}");
  write("u.csv", "name,health,blwos\nOrc,9,2\n");
  const Fight fight = load_fight(
      write("s.yaml", "{version: 1, ruleset: game.yaml, roster: u.csv, attacker: orc, defender: orc}"),
      made_up_games());
  EXPECT_EQ(figure_of(fight, "start"), 9);
  EXPECT_EQ(figure_of(fight, "guard"), 18);
  EXPECT_THAT(run(*fight.ruleset, fight.scenario, {}).warnings, Contains(HasSubstr("'armour' comes to 18")));
}

TEST_F(OldFiles, ARulesetsChecksAreOfItsVersion) {
  const auto file =
      write("game.yaml",
            "version: 1\nextends: dnd5e\nchecks: [{attacker: goblin 4, defender: {attack_bonus: 0, "
            "damage_dice: 0, damage_bonus: 0}, expect: {attacker_health_left: 4}}]");
  EXPECT_THAT(check_file(file, {shipped_games()}, {}).summary, HasSubstr("1 check passes"));
}

TEST(Losses, AreTheCheapestFirstHoweverTheyAreTyped) {
  struct Sides {
    std::string game_and_defender, typed, in_order;
  };
  for (const auto& [game, typed, in_order] : std::vector<Sides>{
           {"twilight-imperium\ndefender: 2 cruiser, dreadnought", "dreadnought, carrier, cruiser, 2 fighter",
            "2 fighter, cruiser, carrier, dreadnought"},
           {"twilight-imperium\ndefender: destroyer, cruiser", "fighter cost=1 combat=5, fighter",
            "fighter, fighter cost=1 combat=5"},
           {"twilight-imperium\ndefender: 3 cruiser",
            "cruiser dice=2, cruiser, cruiser combat=9, fighter cost=2 combat=2",
            "fighter cost=2 combat=2, cruiser combat=9, cruiser, cruiser dice=2"},
           {"axis-and-allies\ndefender: 3 infantry, tank", "bomber, tank, artillery, 2 infantry",
            "2 infantry, artillery, tank, bomber"},
           {"axis-and-allies\ndefender: 3 tank", "tank, tank attack=1 defence=6",
            "tank attack=1 defence=6, tank"}}) {
    SCOPED_TRACE(typed);
    const auto fight = [&, head = "ruleset: " + game](const std::string& attacker, const std::string& rest) {
      return shipped(head + "\nattacker: " + attacker + "\n" + rest);
    };
    const double cheapest = figure_of(fight(in_order, "rules: {losses: listed}"), "attacker_win");
    const double listed = figure_of(fight(typed, "rules: {losses: listed}"), "attacker_win");
    EXPECT_GT(std::abs(cheapest - listed), 1e-3);
    EXPECT_NEAR(figure_of(fight(typed, ""), "attacker_win"), cheapest, 1e-9);
    EXPECT_NEAR(figure_of(fight(typed, "version: 1"), "attacker_win"), listed, 1e-9);

    EXPECT_THAT(fight(typed, "").notes,
                ElementsAre(AllOf(HasSubstr("losses: listed"), HasSubstr("version: 1"))));
    EXPECT_THAT(fight(in_order, "").notes, IsEmpty());
    EXPECT_EQ(fight(in_order, "tactics: last").notes.size(), 1);
    for (const char* stated : {"version: 1", "version: 2", "rules: {losses: cheapest}"})
      EXPECT_THAT(fight(typed, stated).notes, IsEmpty());
  }
}

TEST_F(OldFiles, ACheckThatFailsByTheNewOrderOfLossSaysSo) {
  const auto file = write(
      "s.yaml", "ruleset: axis-and-allies\nattacker: tank, infantry\ndefender: tank\nexpect: {draw: 1}");
  EXPECT_THAT(mistakes_of([&] { check_file(file, {shipped_games()}, {}); }),
              AllOf(HasSubstr("check failed"), HasSubstr("losses: listed")));
}

TEST(GainedNames, GiveWayToAFilesOwnMeaning) {
  const auto win_under = [](const std::string& keys, const std::string& rules = "") {
    return figure_of(shipped("ruleset: {extends: axis-and-allies, " + keys +
                             "}\nattacker: tank, infantry\n"
                             "defender: 2 infantry\nrules: {" +
                             rules + "}"),
                     "attacker_win");
  };
  const double listed = win_under("name: x", "losses: listed");
  const double cheapest = win_under("name: x");
  EXPECT_GT(cheapest, listed);
  for (const char* keys :
       {"version: 1", "rules: {losses: {default: listed}}", "let: {losses: 1}, damage: losses",
        "rules: {losses: {type: whole, default: 1}}, damage: rules.losses",
        "let: {loss_order: 1}, damage: loss_order"}) {
    EXPECT_NEAR(win_under(keys), listed, 1e-9) << keys;
  }
  EXPECT_NEAR(win_under("let: {loss_order: self.cost}"), cheapest, 1e-9);
}

TEST(GainedNames, AreTheGamesInANewFile) {
  const auto regeneration = [](const std::string& version) {
    const Fight fight = shipped("ruleset: {extends: dnd5e, stats: {regeneration: {default: 3}}" + version +
                                "}\nattacker: orc\ndefender: orc");
    return fight.scenario.unit(Side::attacker).stats.find("base_regeneration") ? "its own" : "the game's";
  };
  EXPECT_STREQ(regeneration(", version: 1"), "its own");
  EXPECT_STREQ(regeneration(""), "the game's");
  EXPECT_STREQ(regeneration(", version: 2, damage: self.regeneration"), "the game's");
}

/// Its blow was 2, and is now 3 and a `bonus` of 1.
Registry with_a_rewritten_game() {
  Registry games;
  games.add("duel", [](const Registry& others) {
    const ReadGameFile files = [](const Node& name) {
      return GameFile{name.text, name.text == "old.csv"
                                     ? "name,health\nOld One,7\n"
                                     : "name: duel\nstats: {health: whole}\nlet: {edge: 2}\ndamage: edge"};
    };
    return upgrade::with_history(
        compile_ruleset("stats: {health: whole, bonus: {default: 1}}\ndamage: 3 + self.bonus\n"
                        "triggers: {ward: {event: rest, effects: {heal_self: 1}}}",
                        "duel.yaml", others),
        "first_names: [health, edge]\nreleased: {rules: old.yaml, units: old.csv, rewritten: [hit]}", files);
  });
  return games;
}

TEST_F(OldFiles, ThatExtendARewrittenGameHaveItsRelease) {
  const Registry games = with_a_rewritten_game();
  const auto fight = [&](const std::string& keys, const std::string& attacker = "{health: 50}") {
    return load_fight(
        write("s.yaml", "ruleset: {" + keys + "}\nattacker: " + attacker + "\ndefender: {health: 50}"),
        games);
  };
  const auto blow = [&](const std::string& keys) {
    return figure_of(fight(keys), "attacker_damage_per_attack");
  };
  write("variant.yaml", "extends: duel\nsummary: A variant");
  write("new.yaml", "version: 2\nextends: duel");
  for (const std::string base : {"extends: duel, ", "extends: variant.yaml, "}) {
    for (const char* old :
         {"version: 1", "hit: true", "stats: {bonus: {type: flag, default: true}}", "metrics: {mine: edge}",
          "triggers: {ward: {event: rest, effects: {heal_self: 2}}}"})
      EXPECT_EQ(blow(base + old), 2) << base << old;
    for (const char* recent : {"crit: false", "version: 2, hit: true", "hit: self.bonus > 0"})
      EXPECT_EQ(blow(base + recent), 4) << base << recent;
  }
  EXPECT_EQ(blow("extends: new.yaml, hit: true"), 4);
  EXPECT_EQ(fight("extends: duel, hit: true", "old one").scenario.unit(Side::attacker).stats["health"], 7);
  EXPECT_THAT(doubts_about(*fight("extends: duel, hit: true").ruleset), Contains(HasSubstr("'version: 2'")));
}

TEST(GainedNames, OfAGameInCppGiveWayToo) {
  const Fight fight = shipped(starter_scenario(*shipped_games().at("cursebreaker"), ""),
                              {"version=1",
                               "ruleset={extends: cursebreaker, let: {sustained_kills_per_hour: 7}, metrics: "
                               "{mine: sustained_kills_per_hour}}"});
  EXPECT_EQ(figure_of(fight, "mine"), 7);
}

TEST_F(OldFiles, ThatListedTheirNewerNamesStillKeepThemApart) {
  write("base.yaml", "stats: {health: whole}\nlet: {bonus: 2}\ndamage: bonus\nnewer_names: [bonus]");
  const Fight fight = load_fight(write("s.yaml",
                                       "ruleset: {extends: base.yaml, let: {bonus: 5}, metrics: {mine: "
                                       "bonus}}\nattacker: {health: 9}\ndefender: {health: 9}"),
                                 made_up_games());
  EXPECT_EQ(figure_of(fight, "attacker_damage_per_attack"), 2);
  EXPECT_EQ(figure_of(fight, "mine"), 5);
}

TEST(OwnKeys, OneThatHoldsAnAnchorInUseAndDoesNotReadAsItsNameIsTheUsers) {
  for (const std::string key : {"waves", "wolves", "tactics", "tactic", "items", "item", "expect"}) {
    const std::string text =
        "ruleset: duel\n" + key + ": &own {health: 3, attack: 1}\nattacker: *own\ndefender: {<<: *own}";
    const Fight fight = parsed(text);
    EXPECT_EQ(fight.scenario.unit(Side::defender).stats["health"], 3) << key;
    EXPECT_EQ(fight.written, nullptr) << key;
    if (key != "expect") {
      EXPECT_THAT(mistakes_in("version: 2\n" + text), HasSubstr("f:3:")) << key;
    }
  }
}

TEST(OwnKeys, OfARulesetAreTheUsersToo) {
  for (const char* keys :
       {"actions: {one: &own 2}, damage: *own", "target: &own 2, damage: *own",
        "warnings: &own 2, damage: *own", "schedule: {policy: rounds, size: &own 2}, damage: *own"}) {
    const Fight fight = parsed(
        std::string("attacker: {health: 9}\ndefender: {health: 9}\nruleset: {stats: {health: whole}, ") +
        keys + "}");
    EXPECT_EQ(figure_of(fight, "attacker_damage_per_attack"), 2) << keys;
  }
}

}  // namespace
}  // namespace battlecalc
