// Formulas in a player's words, and the one list of the language's keys.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <string>
#include <utility>

#include "framework/formula/parsing/prose.hpp"
#include "framework/ruleset/describe.hpp"
#include "framework/ruleset/keys.hpp"
#include "rulesets/builtin.hpp"
#include "tests/shell/shell.hpp"

namespace battlecalc::language_tests {
namespace {

TEST(Prose, KeepsTheMeaningOfAValue) {
  for (const auto& [formula, words] :
       {std::pair{"self.attack - target.armour_class", "its attack - the target's armour class"},
        {"(a + b) * c - (d - e)", "(a + b) × c - (d - e)"},
        {"-(a + b) ^ 2", "-(a + b) ^ 2"},
        {"floor(a / 2) + 1", "(a / 2, rounded down) + 1"},
        {"2 * (if crit then 2d6 else d6)", "2 × (2d6 if the blow is critical, otherwise d6)"},
        {"sum_of(fallen_allies, it.cost)", "the total over the fallen allies of that one's cost"},
        {"target.side.mana + rules.bonus", "the target's side's mana + the rule 'bonus'"},
        {"no formula (at all", "no formula (at all"}})
    EXPECT_EQ(formula::in_prose(formula), words);
}

TEST(Prose, KeepsTheMeaningOfACondition) {
  for (const auto& [formula, words] :
       {std::pair{"not self.is_attacker or target.poisoned", "it is not attacker or the target is poisoned"},
        {"not a >= 2", "a is below 2"},
        {"not (hit and crit)", "not (the blow lands and the blow is critical)"},
        {"not not self.can_fly", "it can fly"},
        {"(hit or crit) and x not in self.tags",
         "(the blow lands or the blow is critical) and x is not among its tags"},
        {"not any_of(enemies, it.taunt) and hit",
         "(there is none of the enemies for which that one has taunt) and the blow lands"}})
    EXPECT_EQ(formula::condition_in_prose(formula), words);
}

TEST(BuiltInGames, AreDescribedInAPageWithNoCode) {
  const Registry games = builtin_rulesets();
  for (const std::string& name : games.names()) {
    std::string text;
    for (const Working& line : describe_mechanics(*games.at(name))) text += line.text + '\n';
    EXPECT_THAT(text, testing::Not(testing::ContainsRegex("(self|target|rules|it)\\.[a-z]|_of\\(|\\{")))
        << name;
    EXPECT_LT(text.size(), 6000U) << name;
  }
}

TEST(RulesetSchema, HasEveryKeyThatTheReadersTakeAndTheManualShowsEach) {
  const std::string text = reading::ruleset_json_schema();
  const nlohmann::json definitions = nlohmann::json::parse(text).at("definitions");
  std::string manual;
  for (const std::string& file : shell::files_under("docs", ".md")) manual += shell::read_file(file);
  for (const auto& [kind, keys] : reading::map_kinds()) {
    for (const auto& [key, holds] : keys) {
      EXPECT_TRUE(definitions.at(kind.substr(0, kind.find('.'))).at("properties").contains(key)) << key;
      const bool is_shown =
          manual.find('`' + key) != std::string::npos || manual.find(key + ':') != std::string::npos;
      EXPECT_TRUE(is_shown) << key;
      const auto inner = holds.starts_with('{') ? holds.substr(1, holds.size() - 2) : holds;
      EXPECT_TRUE(inner.empty() || definitions.contains(inner)) << key;
    }
  }
}

}  // namespace
}  // namespace battlecalc::language_tests
