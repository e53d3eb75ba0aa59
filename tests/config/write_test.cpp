#include "framework/config/scenario/write.hpp"

#include "framework/config/scenario/example.hpp"
#include "framework/config/scenario/json_schema.hpp"
#include "rulesets/builtin.hpp"
#include "tests/config/games.hpp"

namespace battlecalc {
namespace {

using testing::HasSubstr;

void for_every_ruleset(
    const std::function<void(const Registry&, const std::shared_ptr<const Ruleset>&)>& test) {
  static const Registry built_in = builtin_rulesets();
  for (const Registry* registry : {&built_in, &made_up_games()}) {
    for (const std::string& name : registry->names()) {
      SCOPED_TRACE(name);
      test(*registry, registry->at(name));
    }
  }
}

TEST(Write, EveryExampleIsWrittenAsItLoads) {
  for_every_ruleset([](const Registry& registry, const auto& ruleset) {
    const Fight fight{ruleset, example_scenario(*ruleset)};
    EXPECT_EQ(parse_fight(write_scenario(fight), "f", registry).scenario, fight.scenario);
  });
}

TEST(Write, AwkwardNamesNumbersAndSettingsSurvive) {
  Fight fight = parsed(
      "ruleset: duel\nname: 'a: b'\nattacker: {name: \"null\", attack: 0.30000000000000004, hp: 1e12, dice: "
      "2d6 + 1}\n"
      "defender: {name: \"#\\n\\\"é\", attack: 1e-7, hp: 1, crit_chance: 0.123456789012345}\nrules: "
      "{terrain: deep forest, potions: no}\n"
      "simulation: {seed: 18446744073709551615, target_error: 1%}");
  const Fight again = parsed(write_scenario(fight));
  EXPECT_EQ(again.scenario, fight.scenario);
  EXPECT_EQ(again.name, "a: b");
  EXPECT_EQ(again.settings.seed, UINT64_MAX);
  EXPECT_EQ(again.settings.target_error, 0.01);
}

TEST(Write, OnlyWhatDiffersFromTheBuiltInUnitIsWritten) {
  EXPECT_EQ(
      write_scenario(parsed("ruleset: war\nattacker: archer 7 walls\ndefender: {attack: 1}")),
      "version: 2\nruleset: war\nattacker:\n  - unit: archer\n    count: 7\n    cover: walls\ndefender:\n  - "
      "attack: 1\n");
}

TEST(Starter, ItLoadsAsTheExampleAndShowsEveryField) {
  for_every_ruleset([](const Registry& registry, const auto& ruleset) {
    const std::string text = starter_scenario(*ruleset);
    const Scenario scenario = parse_fight(text, "f", registry).scenario;
    const Scenario example = example_scenario(*ruleset);
    for (const Side side : both_sides) EXPECT_EQ(scenario.unit(side).stats, example.unit(side).stats);
    for (const auto* fields : {&ruleset->schema.stats, &ruleset->schema.rules}) {
      for (const Field& field : *fields) EXPECT_THAT(text, HasSubstr(" " + field.name + ":"));
    }
  });
}

TEST(JsonSchema, ItGivesEachFieldsTypeRangeAndSpellings) {
  const Node schema = parse_yaml(scenario_json_schema(*made_up_games().at("duel")), "schema");
  const Node& attacker = *schema.find("properties")->find("attacker");
  const Node& stats = *attacker.find("properties");
  EXPECT_EQ(attacker.find("additionalProperties")->text, "false");
  EXPECT_EQ(stats.find("health")->find("type")->children.at(0).text, "integer");
  EXPECT_EQ(stats.find("hp")->find("minimum")->text, "1");
  EXPECT_NE(stats.find("power"), nullptr);
  EXPECT_NE(stats.find("defense"), nullptr);
  EXPECT_EQ(stats.find("crit_chance")->find("anyOf")->children.at(0).find("maximum")->text, "1.0");
}

}  // namespace
}  // namespace battlecalc
