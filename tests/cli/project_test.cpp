#include <filesystem>

#include "framework/config/check.hpp"
#include "program.hpp"
#include "rulesets/builtin.hpp"

namespace battlecalc {
namespace {

TEST_F(Program, EveryShippedFileChecksAndEveryScenarioRuns) {
  int scenarios = 0;
  for (const std::string& file : shell::files_under("configs", ".yaml")) {
    if (kind_of_file(file) != FileKind::scenario) {
      output_of("battlecalc check " + file);
      continue;
    }
    EXPECT_THAT(output_of("battlecalc run " + file), FitsThePage());
    ++scenarios;
  }
  EXPECT_GE(scenarios, std::ssize(builtin_rulesets().names()));
}

TEST_F(Program, NoGameIsNamedInTheFramework) {
  const std::string framework = std::filesystem::absolute("framework");
  for (const std::string& game : builtin_rulesets().names()) {
    const shell::Ran search = run("grep -rniw \"$(tr - . <<< " + game + ")\" '" + framework + "'");
    EXPECT_EQ(search.status, 1) << search;
  }
}

}  // namespace
}  // namespace battlecalc
