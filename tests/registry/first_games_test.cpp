#include <gmock/gmock.h>

#include "framework/config/load.hpp"
#include "framework/engine/run.hpp"
#include "rulesets/builtin.hpp"

namespace battlecalc {
namespace {

using testing::Contains;
using testing::HasSubstr;

struct Played {
  explicit Played(const std::string& config, const std::vector<std::string>& overrides = {})
      : fight(load_fight("configs/" + config + ".yaml", builtin_rulesets(), {.overrides = overrides})),
        result(run(*fight.ruleset, fight.scenario)) {}

  double operator[](std::string_view metric) const { return result.metrics[metric].value(); }
  std::string verdict() const {
    return fight.ruleset->comment(*fight.ruleset, fight.scenario, result).verdict;
  }

  Fight fight;
  Result result;
};

TEST(TheresMore, ThePublishedExamplesFollowTheFormula) {
  const Played knight{"theresmore/knight-vs-orc"};
  EXPECT_EQ(knight["attacker_win"], 1);
  EXPECT_NEAR(knight["attacker_health_left"], 67.5, 1e-9);
  EXPECT_NEAR(Played{"theresmore/assassin-vs-golem"}["defender_attacks_to_win"], 4.0106, 5e-5);
}

TEST(Polytopia, TheVerdictFollowsTheWinChance) {
  EXPECT_THAT(Played{"polytopia/knight-vs-swordsman"}.verdict(), HasSubstr("Safe"));
  EXPECT_THAT(Played{"polytopia/archer-vs-warrior"}.verdict(), HasSubstr("Bring support"));
  EXPECT_THAT(Played("polytopia/archer-vs-warrior", {"defender.health=9"}).verdict(), HasSubstr("Avoid"));
}

TEST(Cursebreaker, ASpellAddsItsLevelAndGearToTheMaximum) {
  const Played mage{"cursebreaker/spell"};
  EXPECT_EQ(mage["attacker_max_damage"], 1 + 22 + 6 + 26);
  EXPECT_EQ(mage["attacker_accuracy"], 85);
  EXPECT_EQ(mage["attacker_extra_rolls"], 1);
  EXPECT_DOUBLE_EQ(mage["attacker_base_hit_chance"], 1 - 70.0 / 170);
  EXPECT_DOUBLE_EQ(mage["attacker_damage_per_second"], mage["attacker_damage_per_attack"] / 3);
}

TEST(Cursebreaker, SurvivalWithPotionsIsTheWinChanceWithout) {
  const Played with{"cursebreaker/melee"};
  EXPECT_NEAR(with["survival_without_potions"],
              Played("cursebreaker/melee", {"rules.potions=false"})["attacker_win"], 1e-12);
  EXPECT_EQ(with["attacker_health_left"], 150);
  EXPECT_THAT(Played("cursebreaker/melee", {"attacker.health=50"}).result.warnings,
              Contains(HasSubstr("survival without potions")));
}

TEST(Cursebreaker, AKillAtTimeZeroHasNoKillsPerHour) {
  const Played instant{"cursebreaker/melee", {"defender.health=1", "attacker.critical_strike=99"}};
  EXPECT_FALSE(instant.result.metrics["kills_per_hour"]);
  EXPECT_THAT(instant.result.warnings, Contains(HasSubstr("kills per hour")));
}

}  // namespace
}  // namespace battlecalc
