#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "framework/config/scenario/example.hpp"
#include "framework/config/scenario/json_schema.hpp"
#include "framework/config/scenario/write.hpp"
#include "framework/config/scenario/written.hpp"
#include "framework/model/records.hpp"
#include "tests/config/lists.hpp"

namespace battlecalc {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// `carrying_game`, with a number and a condition for `status` to set.
const Registry& carrying_games() {
  static const Registry games = [] {
    Ruleset game = *game_in(carrying_game);
    const auto burn = std::make_shared<const RecordKind>(
        RecordKind{"burn",
                   {{.name = "lasts", .type = Type::whole, .default_value = 3},
                    {.name = "stacks", .type = Type::whole, .default_value = 1}}});
    game.schema.statuses = {{.name = "health", .type = Type::whole, .min = 1}, record_field("burn", burn)};
    Registry registry;
    registry.add(std::move(game));
    return registry;
  }();
  return games;
}

Fight carrying(const std::string& keys, const std::vector<std::string>& overrides = {}) {
  return parse_fight("ruleset: carry\ndefender: {health: 1}\n" + keys, "f", carrying_games(),
                     {.overrides = overrides});
}

std::string refused_carrying(const std::string& keys, const std::vector<std::string>& overrides = {}) {
  return mistakes_of([&] { carrying(keys, overrides); });
}

std::string stat_in(const Fight& fight, const char* stat, std::size_t entry = 0) {
  return write_value(*find_field(fight.ruleset->schema.stats, stat),
                     fight.scenario.sides.attacker.at(entry).stats.at(stat));
}

void expect_saved_whole(const Fight& fight) {
  const std::string text = write_scenario(fight);
  EXPECT_EQ(parse_fight(text, "saved", carrying_games()).scenario, fight.scenario) << text;
}

TEST(ListScenarios, GiveListsInYamlAndTheShortForm) {
  const Fight fight = carrying(
      "attacker: {moves: [surf, {name: 'Jab, quick', power: 5}], types: fire}\nrules: {attacker_uses: [a, "
      "b]}");
  EXPECT_EQ(stat_in(fight, "moves"), "[surf, {name: \"Jab, quick\", power: 5}]");
  EXPECT_EQ(fight.scenario.rules.at("attacker_uses"), list_value({"a", "b"}));
  EXPECT_EQ(fight.scenario.rules.at("defender_uses"), Value{});
  expect_saved_whole(fight);

  const Fight typed =
      carrying("attacker: 'Ann 3 moves=[surf, {move: ember, power: 1}] pp=[1,2], Bob 4 moves=surf;ember'");
  EXPECT_EQ(stat_in(typed, "moves"), "[surf, {move: ember, power: 1}]");
  EXPECT_EQ(stat_in(typed, "pp"), "[1, 2]");
  EXPECT_EQ(stat_in(typed, "moves", 1), "[surf, ember]");
  EXPECT_THAT(refused_carrying("attacker:\n  moves:\n    - surf\n    - embre"),
              HasSubstr("f:6:7: unknown move 'embre'"));
}

TEST(ListScenarios, SetReachesIntoThem) {
  const std::string keys = "roster: [{name: Eel, moves: [surf, ember]}]\nattacker: eel";
  EXPECT_EQ(stat_in(carrying(keys, {"attacker.moves=ember"}), "moves"), "[ember]");
  EXPECT_EQ(stat_in(carrying(keys, {"attacker.moves.1.power=7"}), "moves"),
            "[{move: surf, power: 7}, ember]");
  EXPECT_EQ(stat_in(carrying(keys, {"attacker.eel.moves.little flame.rider.save=3"}), "moves"),
            "[surf, {move: ember, rider: {save: 3}}]");
  EXPECT_EQ(stat_in(carrying(keys, {"attacker.moves.2.power=7", "attacker.moves=surf"}), "moves"), "[surf]");
  EXPECT_EQ(carrying(keys, {"rules.weather.power=2"}).scenario.rules.at("weather").items[1], Value{2});
  EXPECT_THAT(refused_carrying(keys, {"attacker.moves.3.power=7"}), HasSubstr("numbered from 1 to 2"));
  EXPECT_THAT(refused_carrying(keys, {"attacker.moves.1.powr=7"}), HasSubstr("did you mean 'power'?"));
  EXPECT_THAT(refused_carrying(keys, {"attacker.moves.power=7"}), HasSubstr("as in moves.1.power"));
  EXPECT_THAT(refused_carrying(keys, {"attacker.moves.2=surf"}), HasSubstr("twice"));
  EXPECT_THAT(refused_carrying(keys, {"attacker.favourite.power=1"}), HasSubstr("is none"));
}

TEST(ListScenarios, APathMeansWhatSetWould) {
  const std::string keys = "attacker: [{name: Ann}, {name: Eel, moves: [surf, ember]}]";
  const Fight fight = carrying(keys);
  for (const std::string text : {"attacker.eel.moves.ember.power", "attacker.2.moves.2.rider.hurts",
                                 "rules.weather.power", "attacker.1.status.health"}) {
    WrittenScenario written = written_scenario(fight);
    const StatPath path = resolve_path(*fight.ruleset, written, text);
    EXPECT_EQ(path.text, text);
    path.set(written, 4);
    EXPECT_EQ(finish(fight.ruleset->schema, written), carrying(keys, {text + "=4"}).scenario) << text;
  }
  const auto at = [&](const char* text) {
    return resolve_path(*fight.ruleset, written_scenario(fight), text);
  };
  EXPECT_EQ(at("attacker.2.moves.1.power").find(written_scenario(fight)), Value{90});
  EXPECT_FALSE(at("attacker.2.moves.1.power").is_same_as(at("attacker.2.moves.2.power")));
  EXPECT_TRUE(at("attacker.2.moves.1.power").is_same_as(at("attacker.2.moves")));
}

TEST(ListScenarios, AFormulaMayStandWithinOne) {
  const std::string keys = "let: {level: 5}\nattacker: {moves: [{power: = 2 * level}], pp: [1, = level]}";
  EXPECT_EQ(stat_in(carrying(keys), "moves"), "[{power: 10}]");
  EXPECT_EQ(stat_in(carrying(keys, {"let.level=6"}), "pp"), "[1, 6]");
  expect_saved_whole(carrying(keys));
  EXPECT_THAT(refused_carrying(keys, {"attacker.pp.1=2"}), HasSubstr("holds a formula"));
}

TEST(ListScenarios, AnItemAddsToAListOrSetsIt) {
  const std::string keys =
      "items: [{name: Disc, moves: ember}, {name: Wipe, set: {moves: []}}, {name: Dye, types: [fire, "
      "grass]}]\n"
      "attacker: {moves: surf, types: water, gear: disc}";
  EXPECT_EQ(stat_in(carrying(keys), "moves"), "[surf, ember]");
  EXPECT_EQ(stat_in(carrying(keys, {"attacker.moves=ember"}), "moves"), "[ember]");
  EXPECT_EQ(stat_in(carrying(keys, {"attacker.gear=disc, wipe"}), "moves"), "[ember]");
  EXPECT_THAT(refused_carrying(keys, {"attacker.gear=dye"}), HasSubstr("takes at most 2"));
  expect_saved_whole(carrying(keys));
}

TEST(ListScenarios, AnEntryMayStartMidway) {
  const auto status = [](const std::string& given, const std::vector<std::string>& overrides = {}) {
    const Fight fight = carrying("attacker: {status: " + given + "}", overrides);
    expect_saved_whole(fight);
    return fight.scenario.unit(Side::attacker).status;
  };
  EXPECT_EQ(status("{hp: 3, burn: 2}"), (Stats{{"health", 3}, {"burn", list_value({2, 1})}}));
  EXPECT_EQ(status("{burn: {stacks: 4}}"), (Stats{{"burn", list_value({3, 4})}}));
  for (const char* given : {"{burn: true}", "burn", "[burn]", "'{burn: yes}'"})
    EXPECT_EQ(status(given), (Stats{{"burn", list_value({3, 1})}})) << given;
  EXPECT_EQ(status("{burn: false}"), (Stats{{"burn", {}}}));
  EXPECT_EQ(status("burn", {"attacker.status.burn.stacks=2", "attacker.status.health=1"}),
            (Stats{{"burn", list_value({3, 2})}, {"health", 1}}));
  EXPECT_THAT(refused_carrying("attacker: {status: {brun: 1, health: 0}}"),
              AllOf(HasSubstr("f:3:21: unknown status 'brun' for carry; did you mean 'burn'?"),
                    HasSubstr("at least 1")));
}

TEST(ListScenarios, AStatCalledStatusKeepsTheKey) {
  Ruleset game = *game_in("name: own\nstats: {health: whole, status: {options: [calm, burn]}}\ndamage: 1");
  game.schema.statuses = {{.name = "health"}};
  Registry registry;
  registry.add(std::move(game));
  const Unit unit =
      parse_fight("ruleset: own\nattacker: {health: 1, status: burn}\ndefender: 1 calm", "f", registry)
          .scenario.unit(Side::attacker);
  EXPECT_EQ(unit.stats.text("status"), "burn");
  EXPECT_TRUE(unit.status.empty());
}

class ListRosters : public WithFiles {
 protected:
  Fight eel_of(const std::string& file, const std::string& text, const std::string& map = "") const {
    write(file, text);
    return load_fight(
        write("f.yaml", "ruleset: carry\nroster: {file: " + file + map + "}\nattacker: eel\ndefender: eel"),
        carrying_games());
  }
};

TEST_F(ListRosters, HoldListsInEveryFormat) {
  for (
      const auto& [file, text] : std::vector<std::pair<std::string, std::string>>{
          {"a.csv", "name,moves,types\nEel,\"surf, {move: ember, power: 1}\",water;fire\n"},
          {"b.json",
           R"([{"name": "Eel", "moves": ["surf", {"move": "ember", "power": 1}], "types": ["water", "fire"]}])"},
          {"c.yaml", "eel:\n  moves:\n    - surf\n    - {move: ember, power: 1}\n  types: water, fire"},
          {"d.xml",
           "<u><unit name='Eel'><moves><move>surf</move><move move='ember' power='1'/></moves>"
           "<types>water</types><types>fire</types></unit></u>"}}) {
    const Fight fight = eel_of(file, text);
    EXPECT_EQ(stat_in(fight, "moves"), "[surf, {move: ember, power: 1}]") << file;
    EXPECT_EQ(stat_in(fight, "types"), "[water, fire]") << file;
  }
  EXPECT_EQ(stat_in(eel_of("e.yaml", "- {name: Eel, favourite: {name: Jab, power: 2}}"), "favourite"),
            "{name: Jab, power: 2}");
}

TEST_F(ListRosters, AMapGathersColumnsIntoAList) {
  const std::string map = ", columns: {type1: types, type2: types}";
  EXPECT_EQ(stat_in(eel_of("a.csv", "name,type1,type2\nEel,water,fire", map), "types"), "[water, fire]");
  EXPECT_EQ(stat_in(eel_of("a.csv", "name,type1,type2\nEel,water,none", map), "types"), "[water]");
  EXPECT_EQ(stat_in(eel_of("b.json", R"([{"name": "Eel", "knows": [{"id": "surf"}, {"id": "ember"}]}])",
                           ", columns: {knows.id: moves}"),
                    "moves"),
            "[surf, ember]");
}

TEST(ListStarters, AnExampleIsMadeUpWhereNoneIsGiven) {
  const auto game = game_in(
      "records: {gun: {fields: {shots: whole, kind: word}}}\ndamage: 1\n"
      "stats: {health: whole, main: gun, guns: {list_of: gun, min: 2, distinct: true},\n"
      "        tags: {list_of: word, example: [a, b]}, pair: {list_of: whole, example: [[1], [2, 3]]}}");
  const Scenario example = example_scenario(*game);
  EXPECT_EQ(example.unit(Side::attacker).stats.at("guns").items.size(), 2);
  EXPECT_EQ(example.unit(Side::defender).stats.at("tags"), list_value({"a", "b"}));
  EXPECT_EQ(example.unit(Side::defender).stats.at("pair"), list_value({2, 3}));
  Registry registry;
  registry.add(*game);
  EXPECT_EQ(parse_fight(starter_scenario(*game, ""), "new", registry).scenario.unit(Side::attacker).stats,
            example.unit(Side::attacker).stats);
}

TEST(ListStarters, TheJsonSchemaDefinesEachRecord) {
  const auto schema = nlohmann::json::parse(scenario_json_schema(*carrying_games().at("carry")));
  const auto& unit = schema["properties"]["attacker"]["properties"];
  EXPECT_EQ(unit["moves"]["anyOf"][0]["maxItems"], 4);
  EXPECT_EQ(unit["favourite"]["anyOf"][0]["$ref"], "#/definitions/move");
  EXPECT_EQ(schema["definitions"]["move"]["anyOf"][0]["examples"], nlohmann::json({"surf", "ember"}));
  EXPECT_TRUE(unit["status"]["properties"].contains("burn"));
}

}  // namespace
}  // namespace battlecalc
