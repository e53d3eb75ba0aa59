#include "framework/engine/play/search.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "framework/engine/play/best_play.hpp"
#include "tests/play/support.hpp"
#include "tests/support/results.hpp"

namespace battlecalc::play {
namespace {

TEST(Search, WinsMostOfWhatExactBestPlayGains) {
  const Settings settings;
  std::string gains;
  double exact_gain = 0;
  double found_gain = 0;
  std::ifstream cases{"tests/cases/best-play.jsonl"};
  for (std::string line; std::getline(cases, line);) {
    const auto entry = nlohmann::ordered_json::parse(line);
    const Fight fight = fight_in(entry["scenario"].dump());
    const PerSide<bool> chooses = fight.scenario.plays_best;
    if (!entry.contains("by_habit") || chooses.attacker == chooses.defender) continue;
    const BestPlay played{*fight.ruleset, fight.scenario, {}};
    if (!played.program) continue;

    // What the search finds is valued exactly, so that luck cannot flatter it.
    auto walker = std::make_unique<battle::BattleWalker>(played.program, std::nullopt);
    follow(search_playbooks(played.program, *played.goal, settings), walker->machine());
    Budget budget{1e10, settings};
    const double found = SolvedGame{std::move(walker), *played.goal, budget}.worth(0);
    const double sign = chooses.attacker ? 1 : -1;
    const double habit = entry["by_habit"];
    const double best = entry["expect"].front();
    EXPECT_GE(sign * (found - habit), -1e-9) << line;
    gains += testing::PrintToString(std::pair{sign * (found - habit), sign * (best - habit)});
    exact_gain += sign * (best - habit);
    found_gain += sign * (found - habit);
  }
  RecordProperty("gains", gains);
  RecordProperty("share", std::to_string(found_gain / exact_gain));
  EXPECT_GT(exact_gain, 3);
  EXPECT_GE(found_gain, 0.8 * exact_gain) << gains;
}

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

TEST(Search, RefusesMoreUnitsThanItsLimit) {
  EXPECT_THAT(mistake_in(siege, {"tactics=best", "attacker.count=100000"}),
              testing::HasSubstr("the limit of 2,000 for best play"));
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
