#include <fmt/format.h>

#include "framework/config/check.hpp"
#include "framework/config/scenario/write.hpp"
#include "tests/config/games.hpp"

namespace battlecalc {
namespace {

using testing::HasSubstr;

/// The attacker strikes first, and one hit at 50% kills: it wins 1/2 + 1/8 + ... = 2/3 of the time.
const std::string coin_game =
    "name: coin\nstats:\n  health: {type: whole, min: 1, role: health, example: 1}\n"
    "  aim: {type: fraction, example: 50%}\nhit: self.aim\ndamage: 1\nschedule: alternating\n";

class RulesetFiles : public WithFiles {
 protected:
  std::string checked(const std::string& name, const std::string& text) {
    try {
      return check_file(write(name, text), {made_up_games()}).summary;
    } catch (const BadInput& error) {
      return error.what();
    }
  }
};

TEST_F(RulesetFiles, EachPathStartsAtTheFileThatHoldsIt) {
  write("games/base/coin.yaml", coin_game);
  write("games/mine.yaml", "name: mine\nextends: base/coin.yaml\ndamage: 2");
  EXPECT_EQ(checked("fights/f.yaml", "ruleset: ../games/mine.yaml\nattacker: aim=1 3\ndefender: aim=1 3"),
            "a scenario for mine");
}

TEST_F(RulesetFiles, ACycleOrAMissingFileIsNamed) {
  write("b.yaml", "name: b\nextends: ./a.yaml");
  EXPECT_THAT(checked("a.yaml", "name: a\nextends: b.yaml"),
              HasSubstr("cycle: b.yaml extends a.yaml extends b.yaml"));
  EXPECT_THAT(checked("f.yaml", "ruleset: gone.yaml"), HasSubstr("f.yaml:1:10: there is no file"));
  for (int link = 0; link < 17; ++link)
    write(fmt::format("{}.yaml", link), fmt::format("name: x\nextends: {}.yaml", link + 1));
  EXPECT_THAT(checked("f.yaml", "ruleset: 0.yaml"), HasSubstr("limit of 16"));
}

TEST_F(RulesetFiles, AScenarioMayHoldItsRuleset) {
  const Fight fight = load_fight(write("f.yaml", "ruleset: " + write("c.yaml", coin_game).string() +
                                                     "\nattacker: aim=1 3\ndefender: aim=0 2"),
                                 made_up_games());
  EXPECT_EQ(parsed(write_scenario(fight, "---\n" + coin_game)).scenario, fight.scenario);
}

TEST_F(RulesetFiles, ChecksAreLaidOverTheExamples) {
  EXPECT_EQ(checked("c.yaml",
                    coin_game +
                        "checks:\n- expect: {attacker_win: 0.6666667}\n"
                        "- {expect: {attacker_win: 67%}, tolerance: 1%}\n"
                        "- {defender: {aim: 0, HP: 2}, expect: {duration: 7, defender_health_on_win: null}}"),
            "the ruleset coin; 3 checks pass");
}

TEST_F(RulesetFiles, EachFailedCheckPointsAtItsFigure) {
  EXPECT_THAT(checked("c.yaml", coin_game + "checks:\n- expect: {attacker_win: 67%, atacker_win: 1, draw: "
                                            "null}\n- {attacker: {am: 1}, expect: {draw: 0}}\n- {}"),
              AllOf(HasSubstr(":9:26: check failed: attacker_win is 66.66666667%, not 67%"),
                    HasSubstr("did you mean 'attacker_win'?"), HasSubstr("draw is 0, not null"),
                    HasSubstr(":10:15: unknown stat 'am'"), HasSubstr(":11:3: a check needs 'expect'")));
}

TEST_F(RulesetFiles, CheckTellsRostersFromTheRest) {
  EXPECT_EQ(checked("r.yaml", "ruleset: duel\nunits: [{name: Orc, attack: 1, hp: 2}]"),
            "a roster of 1 unit for duel");
  EXPECT_THAT(checked("r.json", R"([{"name": "Orc", "attack": 1, "count": 2}])"),
              HasSubstr("a roster of 1 unit for war"));
  EXPECT_THAT(checked("r.csv", "name,attack,hp\nOrc,1,x"),
              AllOf(HasSubstr("r.csv:2:7"), HasSubstr("read as a roster for duel")));
  EXPECT_THAT(checked("r.csv", "name,mana\nOrc,1"), HasSubstr("--ruleset"));
}

}  // namespace
}  // namespace battlecalc
