#include "framework/engine/play/search.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "framework/engine/play/best_play.hpp"
#include "tests/play/support.hpp"
#include "tests/support/results.hpp"

namespace battlecalc::play {
namespace {

Result searched(const std::vector<std::string>& overrides) {
  const Fight fight = fight_in(siege, overrides);
  return run(*fight.ruleset, fight.scenario, fight.settings);
}

TEST(Search, TakesOverWhereAFightIsTooLargeAndSaysWhatItFound) {
  const Result found = searched({"tactics.attacker=best"});
  EXPECT_EQ(found.method, Method::simulate);
  EXPECT_GT(*found.metrics["attacker_win"], *searched({}).metrics["attacker_win"] + 0.3);
  EXPECT_THAT(found.warnings, testing::Contains(testing::AllOf(testing::HasSubstr("a search found"),
                                                               testing::HasSubstr("smash"))));
  const Fight fight = fight_in(siege, {"tactics=best"});
  EXPECT_THAT([&] { run(*fight.ruleset, fight.scenario, {.method = Method::exact, .effort = 0.01}); },
              testing::ThrowsMessage<Refusal>(testing::HasSubstr("try --method simulate")));
}

TEST(Search, IsTheSameOnAnyNumberOfThreads) {
  EXPECT_TRUE(same_bits(searched({"tactics=best", "simulation.threads=1"}),
                        searched({"tactics=best", "simulation.threads=2"})));
}

TEST(Search, StopsWhenItIsAskedTo) {
  const Fight fight = fight_in(siege, {"tactics=best"});
  Settings settings = fight.settings;
  bool has_begun = false;
  settings.threads = 1;
  settings.on_progress = [&](double /*share*/) { has_begun = true; };
  settings.should_stop = [&] { return has_begun; };
  EXPECT_THROW(BestPlay(*fight.ruleset, fight.scenario, settings), Interrupted);
}

}  // namespace
}  // namespace battlecalc::play
