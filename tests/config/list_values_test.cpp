#include <gmock/gmock.h>

#include "framework/model/records.hpp"
#include "tests/config/lists.hpp"

namespace battlecalc {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const Field& carried(const char* name) {
  static const auto game = game_in(carrying_game);
  return *find_field(game->schema.stats, name);
}

std::string rewritten(const char* stat, const std::string& text) {
  const Value value = read_value(carried(stat), text);
  const std::string written = write_value(carried(stat), value);
  EXPECT_EQ(read_value(carried(stat), written), value) << written;
  EXPECT_EQ(read_value(carried(stat), parse_yaml("a: " + yaml_value(carried(stat), value), "f").children[0]),
            value);
  return written;
}

std::string refusal_of(const char* stat, const std::string& text) {
  return mistakes_of([&] { read_value(carried(stat), text); });
}

TEST(ListValues, AreReadHoweverTheyAreParted) {
  for (const char* text :
       {"[fire, water]", "fire, water", "Fire;WATER", "fire ,water,", "[fire; water]", R"(["fire","water"])"})
    EXPECT_EQ(read_value(carried("types"), text), list_value({"fire", "water"})) << text;
  EXPECT_EQ(read_value(carried("pp"), "3; 0"), list_value({3, 0}));
  EXPECT_EQ(read_value(carried("pp"), "3"), list_value({3}));
  for (const char* text : {"", "[]", "none"}) EXPECT_EQ(read_value(carried("moves"), text), Value{}) << text;
  EXPECT_THAT(refusal_of("pp", "1,5; 2"), HasSubstr("ambiguous"));
  EXPECT_EQ(read_value(carried("family"), "Heavy Infantry").text, "heavy_infantry");
  EXPECT_THAT(refusal_of("family", "a, b"), HasSubstr("one word"));
}

TEST(ListValues, ARecordIsNamedWrittenOutOrChanged) {
  const Field& move = carried("favourite");
  const auto read = [&](const char* text) { return stats_of(*move.record, read_value(move, text)); };
  EXPECT_EQ(read("SURF"),
            (Stats{{"type", "water"}, {"power", 90}, {"accuracy", 1}, {"tags", {}}, {"rider", {}}}));
  EXPECT_EQ(read("little flame")["power"], 40);
  EXPECT_EQ(read("{move: surf, power: 100}")["power"], 100);
  EXPECT_EQ(read("{power: 100, move: surf}").text("type"), "water");
  EXPECT_EQ(read("{name: surf, power: 100}").text("type"), "fire");
  EXPECT_EQ(read_value(move, "{name: Jab, power: 1}").text, "Jab");
  EXPECT_EQ(read_value(move, "Little Flame").text, "ember");
  EXPECT_TRUE(read("none").empty());
}

TEST(ListValues, AreWrittenShortlyAndReadBack) {
  EXPECT_EQ(rewritten("moves", "Surf; {move: ember, power: 41}"), "[surf, {move: ember, power: 41}]");
  EXPECT_EQ(rewritten("moves", "{power: 1, accuracy: 0.5, tags: a}"),
            "[{power: 1, accuracy: 50%, tags: [a]}]");
  EXPECT_EQ(rewritten("favourite", "{move: ember, rider: none}"), "{move: ember, rider: none}");
  EXPECT_EQ(rewritten("favourite", "none"), "none");
  for (const std::string name :
       {"a, b", "a: b", "[x", "null", "a;b", "say \\\"(hi", "#1", "é?", "a\\nb", "surf", "SURF"})
    rewritten("moves", "[{name: \"" + name + "\", power: 1}, ember]");
}

TEST(ListValues, ADeclaredNameGetsTheRecordsName) {
  const auto game = game_in(
      "records: {gun: {fields: {name: text, shots: whole}, table: {hb: {name: Heavy, shots: 3}, las: {shots: "
      "1}}}}\n"
      "stats: {health: whole, guns: {list_of: gun}}\ndamage: 1");
  const Field& guns = game->schema.stats[1];
  const Value list =
      read_value(guns, "heavy, las, {name: Rifle, shots: 2}, {shots: 4}, {gun: hb, name: Big}");
  std::vector<std::string> names;
  for (const Value& gun : list.items) names.push_back(gun.items[0].text);
  EXPECT_THAT(names, testing::ElementsAre("Heavy", "las", "Rifle", "", "Big"));
  EXPECT_EQ(read_value(guns, write_value(guns, list)), list);
}

TEST(ListValues, ANameThatTwoRecordsShareIsRefused) {
  const auto game = game_in(
      "records: {gun: {fields: {shots: whole}, table: {a: {name: Las, shots: 1}, b: {name: las, shots: "
      "2}}}}\n"
      "stats: {health: whole, gun: gun}\ndamage: 1");
  EXPECT_THAT(mistakes_of([&] { read_value(game->schema.stats[1], "Las"); }), HasSubstr("could be a or b"));
}

TEST(ListValues, EachMistakeHasItsPlaceAndASuggestion) {
  const Node node = parse_yaml("- serf\n- {powr: 1}\n- {name: Jab}\n- {move: surf, type: fier}", "f");
  EXPECT_THAT(mistakes_of([&] { read_value(carried("moves"), node); }),
              AllOf(HasSubstr("f:1:3: unknown move 'serf'; did you mean 'surf'?"),
                    HasSubstr("f:2:4: unknown key 'powr' in this move; did you mean 'power'?"),
                    HasSubstr("f:3:3: 'power' is missing from 'Jab'"),
                    HasSubstr("f:4:22: 'type' must be fire or water, not 'fier'; did you mean 'fire'?")));
  EXPECT_THAT(refusal_of("moves", "surf, Surf"), HasSubstr("has 'surf' twice"));
  EXPECT_THAT(refusal_of("moves", "[surf, none]"), HasSubstr("leave it out"));
  EXPECT_THAT(refusal_of("types", "fire, water, grass"), HasSubstr("has 3 items, and takes at most 2"));
  EXPECT_THAT(refusal_of("favourite", "[surf]"), HasSubstr("not a list"));
}

TEST(ListValues, PastALimitAreRefused) {
  std::string zeros;
  for (int item = 0; item < 1000; ++item) zeros += "0,";
  EXPECT_EQ(read_value(carried("pp"), zeros).items.size(), 1000);
  EXPECT_THROW(read_value(carried("pp"), zeros + "0"), Refusal);

  // Each kind holds ten of the last, so the fifth would hold over 10,000 values.
  std::string kinds = "records:\n  k0: {fields: {n: whole}, table: {a: {n: 1}}}\n";
  for (int kind = 1; kind < 12; ++kind) {
    kinds += "  k" + std::to_string(kind) + ": {fields: {n: {list_of: k" + std::to_string(kind - 1) +
             "}}, table: {a: {n: [a, a, a, a, a, a, a, a, a, a]}}}\n";
  }
  EXPECT_THROW(game_in(kinds + "stats: {health: whole}\ndamage: 1"), Refusal);
}

TEST(ListDeclarations, ARuleMayBeForEachSide) {
  const auto game = game_in(carrying_game);
  EXPECT_THAT(
      field_names(game->schema.rules),
      testing::ElementsAre("attacker_uses", "defender_uses", "attacker_tier", "defender_tier", "weather"));
}

TEST(ListDeclarations, MistakesAreNamed) {
  const auto refused = [](const std::string& stat,
                          const std::string& records = "{move: {fields: {a: whole}}}") {
    return mistakes_of(
        [&] { game_in("records: " + records + "\nstats: {health: whole, x: " + stat + "}\ndamage: 1"); });
  };
  EXPECT_THAT(refused("{list_of: mvoe}"), AllOf(HasSubstr("g:2:37"), HasSubstr("did you mean 'move'?")));
  EXPECT_THAT(refused("list"), HasSubstr("{list_of: word}"));
  EXPECT_THAT(refused("{list_of: word, options: [a]}"), HasSubstr("list_of: {options"));
  EXPECT_THAT(refused("{list_of: word, max: 1.5}"), HasSubstr("whole number"));
  EXPECT_THAT(refused("{list_of: word, max: 1, default: [a, b]}"), HasSubstr("at most 1"));
  EXPECT_THAT(refused("{distinct: true}"), HasSubstr("only for a list"));
  EXPECT_THAT(refused("whole", "{whole: {fields: {a: whole}}}"), HasSubstr("is a type already"));
  EXPECT_THAT(refused("whole", "{move: {fields: {a: move}}}"), HasSubstr("not 'move'"));
  EXPECT_THAT(refused("whole", "{move: {fields: {}}}"), HasSubstr("needs a field"));
  EXPECT_TRUE(
      game_in("stats: {health: whole, x: {list_of: word, min: 1}}\ndamage: 1")->schema.stats[1].required());
}

}  // namespace
}  // namespace battlecalc
