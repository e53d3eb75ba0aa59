#include "framework/analysis/mechanics/mechanics.hpp"

#include <cmath>

#include "framework/analysis/mechanics/strike_measures.hpp"
#include "framework/policy/crit.hpp"
#include "framework/policy/damage.hpp"
#include "framework/policy/hit.hpp"
#include "framework/policy/schedules.hpp"
#include "tests/analysis/fixtures.hpp"

namespace battlecalc {
namespace {

using namespace fixtures;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

/// Half of the attacks land, for 1 to `most`; a critical doubles that.
Mechanics coin_game(const Term& most, double crit_chance, double length) {
  const Duel duel{.hit = FixedChance{0.5},
                  .crit = Multiplier{.chance = crit_chance, .factor = 2.0},
                  .damage = BestOfRolls{.maximum = most},
                  .schedule = AlternatingTurns{}};
  const Field health{.name = "health", .type = Type::whole, .min = 1, .role = Role::health, .example = {3}};
  const Ruleset ruleset{.schema = {.name = "coin", .stats = {health}}, .duel = slots_of(duel)};
  return compare_mechanics({.rulesets = {std::make_shared<const Ruleset>(ruleset)}, .length = length});
}

double measure(const Mechanics& mechanics, const std::string& name) {
  return numbers(mechanics.measures, name)[0];
}
bool is_undefined(const Mechanics& mechanics, const std::string& name) {
  return cells(mechanics.measures, name)[0] == Cell{};
}

TEST(Mechanics, WithNoChanceTheFirstStrikerAlwaysWins) {
  // Blows of 20 against healths of 81, 83, ... 99.
  const Mechanics mechanics = compare_mechanics({.scenario = plain_duel()});
  EXPECT_NEAR(measure(mechanics, "attacks_to_kill"), 5, 1e-9);
  EXPECT_NEAR(measure(mechanics, "attacks_to_kill_spread"), 0, 1e-9);
  EXPECT_EQ(measure(mechanics, "first_striker_wins"), 1);
  EXPECT_TRUE(is_undefined(mechanics, "variance_from_roll"));
  EXPECT_THAT(mechanics.measures.notes, Contains(HasSubstr("never varies")));
}

TEST(Mechanics, TenPercentMoreIsWorthTheFightsInWhichItChangesACountOfBlows) {
  const Mechanics mechanics = compare_mechanics({.scenario = plain_duel()});
  // Dealing 26 always saves a blow, and taking 16 always gains one. Health gains one from 91 up.
  EXPECT_NEAR(measure(mechanics, "attack_worth"), 0.5, 1e-9);
  EXPECT_NEAR(measure(mechanics, "defence_worth"), 0.5, 1e-9);
  EXPECT_NEAR(measure(mechanics, "health_worth"), 0.25, 1e-9);
  EXPECT_EQ(measure(mechanics, "weaker_wins"), 0);
}

TEST(Mechanics, AFightToTheFirstHitIsGeometric) {
  const Mechanics mechanics = coin_game(1.0, 0, 2);
  EXPECT_NEAR(measure(mechanics, "attacks_to_kill"), 2, 1e-7);
  EXPECT_NEAR(measure(mechanics, "attacks_to_kill_spread"), std::sqrt(2), 1e-5);
  EXPECT_NEAR(measure(mechanics, "first_striker_wins"), 2.0 / 3, 1e-7);
  EXPECT_EQ(measure(mechanics, "variance_from_misses"), 1);
  // Health 1.1 is 2 one time in ten. Then it loses 1/3 × 1/3 striking first, and 2/3 × 1/3 second.
  EXPECT_NEAR(measure(mechanics, "health_worth"), 0.1 * (5.0 / 6 - 0.5), 1e-7);
  EXPECT_NEAR(measure(mechanics, "weaker_wins"), 0.5 - 1.0 / 30, 1e-7);
}

TEST(Mechanics, HealthIsScaledToTheLengthThatIsAskedFor) {
  // Each point of health takes two attacks, so 5 needs healths of 2 and 3, with variances 4 and 6.
  const Mechanics mechanics = coin_game(1.0, 0, 5);
  EXPECT_NEAR(measure(mechanics, "attacks_to_kill"), 5, 1e-7);
  EXPECT_NEAR(measure(mechanics, "attacks_to_kill_spread"), std::sqrt(5), 1e-5);
  EXPECT_THROW(coin_game(1.0, 0, 0.5), BadInput);
}

TEST(Mechanics, VarianceSplitsByTheLawOfTotalVariance) {
  // Landing has mean 3: 1/4 × 3² = 27/12. Crits: 1/2 × 1² = 6/12. Rolls: 1/4 × (2/3 + 8/3) = 10/12.
  const Mechanics mechanics = coin_game(3.0, 0.5, 5);
  EXPECT_NEAR(measure(mechanics, "variance_from_misses"), 27.0 / 43, 1e-12);
  EXPECT_NEAR(measure(mechanics, "variance_from_crits"), 6.0 / 43, 1e-12);
  EXPECT_NEAR(measure(mechanics, "variance_from_roll"), 10.0 / 43, 1e-12);
}

TEST(Mechanics, SubtractionIsLinearAndARatioDiminishes) {
  const Mechanics mechanics =
      compare_mechanics({.rulesets = {games().at("theresmore"), games().at("polytopia")}});
  EXPECT_THAT(words(mechanics.measures, "defence_returns"), ElementsAre("linear", "diminishing"));
  // The example units have attack 60 and defence 40, and defence 1.
  std::vector<double> expected;
  for (int quarters = 0; quarters <= 12; ++quarters)
    expected.push_back(std::max(1, 60 - 10 * quarters) / 60.0);
  for (int quarters = 0; quarters <= 12; ++quarters) expected.push_back(5 / (5 + quarters / 4.0));
  EXPECT_THAT(numbers(mechanics.curves, "damage"), are_near(expected));
  EXPECT_THAT(words(mechanics.policies, "policy"),
              ElementsAre("Hit", "Crit", "Damage", "Schedule", "Hit", "Crit", "Damage", "Schedule"));
}

TEST(Mechanics, ACapOrFloorDoesNotBendALine) {
  EXPECT_EQ(kind_of_returns(std::vector{1.0, 1.0, 0.95, 0.75, 0.55, 0.35, 0.3, 0.3}), "linear");
  EXPECT_EQ(kind_of_returns(std::vector{1.0, 0.7, 0.4, 0.1, 0.0}), "linear");
  EXPECT_EQ(kind_of_returns(std::vector{1.0, 0.9, 0.7, 0.4}), "increasing");
  EXPECT_EQ(kind_of_returns(std::vector{1.0, 1.0, 1.0}), "none");
}

TEST(Mechanics, AMirrorMatchUsesTheFairRules) {
  const Mechanics mechanics = compare_mechanics({.rulesets = {games().at("cursebreaker")}});
  EXPECT_LT(measure(mechanics, "first_striker_wins"), 1) << "with potions the player would never fall";
  EXPECT_GT(measure(mechanics, "first_striker_wins"), 0.5);
}

TEST(Mechanics, AMissingRoleHasNoMeasure) {
  const Mechanics mechanics = coin_game(1.0, 0, 2);
  EXPECT_TRUE(is_undefined(mechanics, "attack_worth"));
  EXPECT_TRUE(is_undefined(mechanics, "defence_returns"));
  EXPECT_TRUE(mechanics.curves.rows.empty());
  EXPECT_THAT(mechanics.measures.notes, Contains(HasSubstr("role of defence")));
}

TEST(Mechanics, AChainHasOddsButNoAttacksToKill) {
  const Term reads_health{"1", [](const Context& context) { return std::min(1.0, context.self.health()); }};
  const Mechanics mechanics = coin_game(reads_health, 0, 2);
  EXPECT_NEAR(measure(mechanics, "first_striker_wins"), 2.0 / 3, 1e-7);
  EXPECT_TRUE(is_undefined(mechanics, "attacks_to_kill"));
  EXPECT_TRUE(is_undefined(mechanics, "variance_from_misses"));
}

TEST(Mechanics, EveryGameHasEachMeasureOrAReason) {
  for (const std::string& name : games().names()) {
    const Mechanics mechanics = compare_mechanics(
        {.rulesets = {games().at(name)}, .length = 2, .settings = {.trials = 100, .effort = 0.002}});
    const Row& row = mechanics.measures.rows.at(0);
    const auto is_a_reason = [](const std::string& note) { return note.starts_with("Undefined"); };
    EXPECT_EQ(std::ranges::count(row, Cell{}) > 0, std::ranges::any_of(mechanics.measures.notes, is_a_reason))
        << name;
    for (const Cell& cell : row) {
      const auto* number = std::get_if<double>(&cell);
      EXPECT_TRUE(number == nullptr || std::isfinite(*number)) << name;
    }
  }
}

}  // namespace
}  // namespace battlecalc
