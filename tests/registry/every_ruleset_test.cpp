#include "tests/registry/every_ruleset.hpp"

#include <filesystem>

#include "framework/engine/run.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/format.hpp"
#include "framework/ruleset/describe.hpp"
#include "tests/support/results.hpp"

namespace battlecalc {
namespace {

/// Small enough that what would be slow is sampled.
const Settings modest{.trials = 64, .threads = 1, .effort = 0.02};

testing::AssertionResult is_sound(const Histogram& histogram, const Result& result) {
  double total = histogram.omitted;
  for (const Piece& bin : histogram.bins) total += bin.chance;
  if (histogram.bins.empty() && histogram.name.ends_with("per_attack")) return testing::AssertionSuccess();
  const bool cut_in_silence = histogram.omitted > 1e-7 && result.warnings.empty();
  const bool below_zero = !histogram.bins.empty() && histogram.bins.front().low < 0;
  if (std::abs(total - 1) < 1e-9 && !cut_in_silence && !below_zero) return testing::AssertionSuccess();
  return testing::AssertionFailure() << histogram.name << " holds " << total << " and omits "
                                     << histogram.omitted;
}

/// No chance is lost or leaves 0 to 1, no damage heals, and no tail is cut without a warning.
testing::AssertionResult is_sound(const Result& result) {
  double outcomes = 0;
  for (const Outcome outcome : all_outcomes) outcomes += result.metrics[name_of(outcome)].value_or(NAN);
  if (!(std::abs(outcomes - 1) < 1e-12))
    return testing::AssertionFailure() << "the outcomes sum to " << outcomes;
  for (const MetricInfo& info : standard_metrics()) {
    const double value = result.metrics[info.name].value_or(0);
    if (std::signbit(value) || (info.quantity == Quantity::chance && value > 1)) {
      return testing::AssertionFailure() << info.name << " is " << value;
    }
  }
  for (const Histogram& histogram : result.distributions) {
    if (auto sound = is_sound(histogram, result); !sound) return sound;
  }
  return testing::AssertionSuccess();
}

void require(const testing::AssertionResult& holds) {
  if (!holds) RC_FAIL(holds.message());
}

TEST_P(EveryRuleset, HasAReadmeConfigsAndWordsForItsRules) {
  EXPECT_TRUE(std::filesystem::exists("rulesets/" + GetParam() + "/README.md"));
  EXPECT_FALSE(std::filesystem::is_empty("configs/" + GetParam()));
  EXPECT_EQ(ruleset.schema.name, GetParam());
  EXPECT_FALSE(describe_mechanics(ruleset).empty());
  EXPECT_FALSE(explain_attack(ruleset, example, Side::attacker).empty());
  EXPECT_FALSE(log_fight(ruleset, example, 1).entries.empty());
}

TEST_P(EveryRuleset, ChancesSumToOneAndTheEnginesAgree) {
  check([&](const Scenario& scenario) {
    const Result solved = run(ruleset, scenario, modest);
    const Result sampled = run(ruleset, scenario, {.method = Method::simulate, .trials = 1000, .threads = 1});
    require(is_sound(solved));
    require(is_sound(sampled));
    if (solved.method == Method::exact) require(agrees(sampled, solved));
  });
}

TEST_P(EveryRuleset, MoreHealthNeverHurts) {
  const Field* health = find_role(ruleset.schema, Role::health);
  if (!ruleset.has_combat() || !example.is_duel() || health == nullptr || health->optional)
    GTEST_SKIP() << "in an army, who falls first can matter more";
  check([&](const Scenario& scenario) {
    Scenario hardier = scenario;
    Stats& stats = hardier.unit(Side::attacker).stats;
    try_set(hardier, stats, *health, stats[health->name] + 1);
    RC_ASSERT(*run(ruleset, hardier).metrics["defender_win"] <=
              *run(ruleset, scenario).metrics["defender_win"] + 1e-9);
  });
}

TEST_P(EveryRuleset, ThreadsDoNotChangeASeededResult) {
  const auto sampled = [&](int threads) {
    return run(ruleset, example, {.method = Method::simulate, .trials = 700, .threads = threads});
  };
  EXPECT_TRUE(same_bits(sampled(1), sampled(2)));
}

TEST_P(EveryRuleset, PenaltiesAndHitsForNothingLeaveItSound) {
  for (const Field& field : ruleset.schema.stats) {
    Scenario scenario = example;
    if (is_number(field) &&
        try_set(scenario, scenario.unit(Side::attacker).stats, field, allowed(field, -1000))) {
      EXPECT_TRUE(is_sound(run(ruleset, scenario, modest))) << field.name;
    }
  }
}

TEST_P(EveryRuleset, TheFeeblestFightGetsAnAnswerFromEitherMethod) {
  Scenario feeble = example;
  const auto lower = [&](Stats& stats, const std::vector<Field>& fields) {
    for (const Field& field : fields) {
      const bool stays = field.role == Role::health || field.role == Role::defence;
      if (is_number(field) && !stays) try_set(feeble, stats, field, allowed(field, -1000));
    }
  };
  for (const Side side : both_sides) {
    for (Unit& unit : feeble.sides[side]) lower(unit.stats, ruleset.schema.stats);
  }
  lower(feeble.rules, ruleset.schema.rules);
  const Result solved = run(ruleset, feeble, {.method = Method::exact});
  const Result sampled = run(ruleset, feeble, {.method = Method::simulate, .trials = 64});
  EXPECT_TRUE(is_sound(solved));
  EXPECT_TRUE(agrees(sampled, solved));
  EXPECT_EQ(solved.metrics["duration"].has_value(), sampled.metrics["duration"].has_value());
  EXPECT_TRUE(solved.metrics["duration"] || (solved.metrics["unfinished"] == 1 && !solved.warnings.empty()));
}

TEST_P(EveryRuleset, HealthPast32BitsDoesNotOverflow) {
  const Field* health = find_role(ruleset.schema, Role::health);
  if (health == nullptr) GTEST_SKIP() << "it has no stat for health";
  Scenario giant = example;
  const double huge = allowed(*health, 5e9);
  if (!try_set(giant, giant.unit(Side::attacker).stats, *health, huge))
    GTEST_SKIP() << "its own checks refuse that";
  const Result result = run(ruleset, giant, modest);
  EXPECT_TRUE(is_sound(result));
  EXPECT_GT(*result.metrics["attacker_health_left"], 0.99 * huge);
}

TEST_P(EveryRuleset, AChancePrintsAsCertainOnlyWhenItIs) {
  check([&](const Scenario& scenario) {
    const Metrics metrics = run(ruleset, scenario, modest).metrics;
    const auto possible =
        std::ranges::count_if(all_outcomes, [&](Outcome outcome) { return metrics[name_of(outcome)] > 0; });
    for (const Outcome outcome : all_outcomes) {
      const double chance = *metrics[name_of(outcome)];
      RC_ASSERT((format_chance(chance) == "100%") == (chance > 0 && possible == 1));
      RC_ASSERT((format_chance(chance) == "0%") == (chance == 0));
    }
  });
}

TEST_P(EveryRuleset, NoWholeDamageComesOutAHairShort) {
  if (!ruleset.has_combat() || !first_strike(ruleset, example, Side::attacker))
    GTEST_SKIP() << "it has no one strike";
  check([&](const Scenario& scenario) {
    const Distribution damage = first_strike(ruleset, scenario, Side::attacker).value().damage();
    for (const Piece& piece : damage.pieces()) {
      const double gap = std::abs(piece.low - std::round(piece.low));
      RC_ASSERT(gap == 0 || gap > 1e-12);
    }
  });
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryRuleset, testing::ValuesIn(registry().names()), [](const auto& test) {
  std::string name = test.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace battlecalc
