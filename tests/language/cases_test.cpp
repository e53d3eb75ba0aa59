// Each file in cases/ is a run of small scenarios, whose answers are worked out by arithmetic. A scenario has
// an `expect`, and comments that say what its log holds, or with what words it is refused.
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "framework/config/load.hpp"
#include "framework/config/scenario/expect.hpp"
#include "framework/config/scenario/request.hpp"
#include "framework/engine/run.hpp"
#include "framework/report/fight/fight_report.hpp"
#include "framework/ruleset/compile.hpp"
#include "framework/ruleset/describe.hpp"
#include "framework/ruleset/steps/step_reader.hpp"
#include "rulesets/builtin.hpp"
#include "tests/shell/shell.hpp"

namespace battlecalc::language_tests {
namespace {

using testing::HasSubstr;

std::vector<std::string> all_cases() {
  std::vector<std::string> cases;
  for (const std::string& file : shell::files_under("tests/language/cases", ".yaml")) {
    cases.emplace_back();
    for (const std::string& line : shell::lines_of(shell::read_file(file))) {
      if (line == "---") {
        cases.emplace_back();
      } else {
        cases.back() += line + '\n';
      }
    }
  }
  return cases;
}

std::vector<std::string> said_after(const std::string& lead, const std::string& text) {
  std::vector<std::string> found;
  for (const std::string& line : shell::lines_of(text)) {
    if (line.starts_with(lead)) found.push_back(line.substr(lead.size()));
  }
  return found;
}

class Case : public testing::TestWithParam<std::string> {
 protected:
  static constexpr const char* file = "tests/language/cases/case.yaml";

  static Node document() { return parse_yaml(GetParam(), file); }
  static Fight fight_by(Method method) {
    static const Registry games = builtin_rulesets();
    Fight fight = read_fight({.document = document()}, {games, FileAccess::beside(file)}).fight;
    fight.settings = {.method = method, .trials = 2000, .threads = 1};
    return fight;
  }

  static void expect_refusal(const std::string& words) {
    for (const Method method : {Method::automatic, Method::simulate}) {
      EXPECT_THAT(
          [&] {
            const Fight fight = fight_by(method);
            run(*fight.ruleset, fight.scenario, fight.settings);
          },
          testing::ThrowsMessage<BadInput>(HasSubstr(words)));
    }
  }
};

TEST_P(Case, HoldsInBothEngines) {
  if (const auto refused = said_after("# refused: ", GetParam()); !refused.empty())
    return expect_refusal(refused[0]);
  const std::vector<Expectation> expected = read_expect(*document().find("expect"));
  for (const Method method : {Method::exact, Method::simulate})
    check_expectations(fight_by(method), expected);

  const Fight fight = fight_by(Method::exact);
  EXPECT_FALSE(describe_mechanics(*fight.ruleset).empty());
  const FightReport report = report_fight(fight, run(*fight.ruleset, fight.scenario, fight.settings),
                                          details_of(fight, {.explain = true, .log = true}));
  std::string log;
  for (const FightLog::Entry& entry : report.steps->entries) log += entry.words + '\n';
  for (const std::string& words : said_after("# log: ", GetParam())) EXPECT_THAT(log, HasSubstr(words));
  for (const std::string& words : said_after("# not in the log: ", GetParam()))
    EXPECT_THAT(log, testing::Not(HasSubstr(words)));
  std::string workings;
  for (const Working& line : explain_attack(*fight.ruleset, fight.scenario, Side::attacker))
    workings += line.text + '\n';
  for (const std::string& words : said_after("# explained: ", GetParam()))
    EXPECT_THAT(workings, HasSubstr(words));
  std::string rules;
  for (const Working& line : describe_mechanics(*fight.ruleset)) rules += line.text + '\n';
  for (const std::string& words : said_after("# described: ", GetParam()))
    EXPECT_THAT(rules, HasSubstr(words));
  for (const std::string& words : said_after("# not described: ", GetParam()))
    EXPECT_THAT(rules, testing::Not(HasSubstr(words)));
  for (const std::string& words : said_after("# doubted: ", GetParam()))
    EXPECT_THAT(doubts_about(*fight.ruleset), testing::Contains(HasSubstr(words)));
  EXPECT_THAT(rules, testing::Not(testing::ContainsRegex("self\\.[a-z]")));
}

INSTANTIATE_TEST_SUITE_P(Language, Case, testing::ValuesIn(all_cases()), [](const auto& each) {
  return shell::test_name(said_after("name: ", each.param).at(0));
});

TEST(EveryKey, HasACaseAPlaceInTheManualAndAWordForTheFuzzer) {
  std::string cases;
  for (const std::string& text : all_cases()) cases += text;
  const std::string manual =
      shell::read_file("docs/steps-reference.md") + shell::read_file("docs/battles.md");
  const std::string dictionary = shell::read_file("fuzz/words.dict");
  std::vector<std::string> keys(battle::event_names.begin(), battle::event_names.end());
  for (const reading::StepKind& kind : reading::step_kinds()) {
    keys.emplace_back(kind.key);
    keys.insert(keys.end(), kind.companions.begin(), kind.companions.end());
  }
  for (const std::string& key : keys) {
    EXPECT_TRUE(testing::Value(cases, testing::ContainsRegex("[ [{]" + key + "[]:,}]"))) << key;
    EXPECT_TRUE(testing::Value(manual, HasSubstr('`' + key + '`'))) << key;
    EXPECT_TRUE(testing::Value(dictionary, testing::ContainsRegex('"' + key + "(: )?\""))) << key;
  }
}

}  // namespace
}  // namespace battlecalc::language_tests
