#include <gmock/gmock.h>

#include "tests/shell/shell.hpp"

namespace battlecalc {
namespace {

using testing::HasSubstr;

double number_after(const std::string& text, const std::string& key) {
  return std::stod(text.substr(text.find(':', text.find('"' + key + '"')) + 1));
}

// An exploding die of n sides has the mean (n + 1) / 2 × n / (n − 1).
TEST(CustomRuleset, IsSolvedExactlyByTheWholeCommandLine) {
  const shell::Ran ran =
      shell::Shell{}.run("siege-calc run examples/custom-ruleset/fight.yaml --format json");
  ASSERT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.out, HasSubstr("\"exact\""));
  EXPECT_NEAR(number_after(ran.out, "attacker_damage_per_attack"), 0.5 * 3.5 * 6 / 5, 1e-9);
  EXPECT_NEAR(number_after(ran.out, "defender_damage_per_attack"), 0.6 * 2.5 * 4 / 3, 1e-9);
}

TEST(CustomRuleset, StandsBesideTheBuiltInOnesAndCanBeExtended) {
  const shell::Shell shell;
  EXPECT_THAT(shell.run("siege-calc list").out, testing::AllOf(HasSubstr("siege"), HasSubstr("risk")));
  shell.write("sure.yaml",
              "extends: siege\nhit: always\nchecks: [{expect: {attacker_damage_per_attack: 4.2}}]");
  const shell::Ran ran = shell.run("siege-calc check sure.yaml");
  EXPECT_EQ(ran.status, 0) << ran;
}

TEST(CustomRuleset, IsWhatTheTutorialShows) {
  const std::string tutorial = shell::read_file("docs/adding-a-game.md");
  int listings = 0;
  for (std::size_t at = 0; (at = tutorial.find("```cpp\n", at)) != std::string::npos; ++listings) {
    at = tutorial.find('\n', at) + 1;
    const std::string listing = tutorial.substr(at, tutorial.find("```", at) - at);
    std::string sources;
    for (const std::string& file : shell::files_under("examples/custom-ruleset", "pp"))
      sources += shell::read_file(file);
    EXPECT_THAT(sources, HasSubstr(listing));
  }
  EXPECT_GT(listings, 0);
}

}  // namespace
}  // namespace battlecalc
