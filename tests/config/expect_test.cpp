#include "framework/config/scenario/written.hpp"
#include "tests/config/games.hpp"

namespace battlecalc {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Each round the attacker wins with chance 1/2, and the defender never: the duration is geometric, and the
/// limit leaves 1/16 unfinished.
std::vector<std::string> notes_of(const std::string& expect, const std::vector<std::string>& overrides = {}) {
  const Fight fight = parsed(
      "ruleset: {name: coin, stats: {health: {type: whole}, aim: {type: fraction}}, hit: chance(self.aim), "
      "damage: 1,"
      " schedule: {policy: rounds, limit: 4}}\nattacker: {health: 1, aim: 50%}\ndefender: {health: 1, aim: "
      "0}\nexpect: " +
          expect,
      overrides);
  return check_expectations(fight, *fight.written->expectations);
}

std::string misses_of(const std::string& expect, const std::vector<std::string>& overrides = {}) {
  return mistakes_of([&] { notes_of(expect, overrides); });
}

TEST(Expect, ARangeHoldsItsEndsAndEitherMayBeOpen) {
  EXPECT_THAT(notes_of("{attacker_win: 93.75%..95%, unfinished: 0.0625, duration: 1.., duration_p50: ..1, "
                       "duration_p80: 3, defender_health_on_win: null}"),
              IsEmpty());
}

TEST(Expect, EachMissGivesTheValueAndTheRange) {
  EXPECT_EQ(misses_of("{attacker_win: 45%..55%, draw: 0, duration_p90: ..3}"),
            "f:4:24: check failed: attacker_win is 93.75%, not in 45%..55%\nf:4:57: check failed: "
            "duration_p90 is 4, not in ..3");
}

TEST(Expect, AMissGivesTheFightsNameAndSaysWhatNullMeans) {
  EXPECT_THAT(misses_of("{defender_health_on_win: 1}\nname: Four throws"),
              HasSubstr("is null, not 1; it has no value in this fight (Four throws)"));
}

TEST(Expect, ASampledFigureNearAnEndGetsTheSameVerdictWithAnySeed) {
  for (int seed = 1; seed <= 5; ++seed) {
    const std::vector<std::string> sampled{"simulation.method=simulate", "simulation.trials=500",
                                           "simulation.seed=" + std::to_string(seed)};
    // At 500 trials the standard error is 1.1%, and each end is 0.75% away.
    EXPECT_THAT(notes_of("{attacker_win: 93%..}", sampled), IsEmpty());
    EXPECT_THAT(misses_of("{attacker_win: ..93%}", sampled), HasSubstr("check failed"));
    EXPECT_THAT(notes_of("{attacker_win: ..93.75%}", sampled), ElementsAre(HasSubstr("too near an end")));
  }
}

TEST(Expect, AMistakeIsExplained) {
  EXPECT_THAT(misses_of("{atacker_win: 1}"), HasSubstr("did you mean 'attacker_win'?"));
  EXPECT_THAT(misses_of("{attacker_win: 45..55%}"), HasSubstr("write % after each"));
  EXPECT_THAT(misses_of("{attacker_win: 45%-55%}"), HasSubstr("45%..55%"));
  EXPECT_THAT(misses_of("{attacker_win: 45..55}"), HasSubstr("45%"));
  EXPECT_THAT(misses_of("[1]"), HasSubstr("'expect' is a map"));
}

}  // namespace
}  // namespace battlecalc
