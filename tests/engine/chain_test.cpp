#include <gmock/gmock.h>

#include "framework/battle/make_battle.hpp"
#include "tests/engine/battles.hpp"
#include "tests/support/results.hpp"

namespace battlecalc {
namespace {

/// A gambler's ruin: the attacker wins at `top` and loses at 0. The walk stands still for ever at `trap`.
struct Ruin final : Walker {
  Ruin(double from, double goal, double up, double stuck)
      : begin(from), top(goal), chances{up, 1 - up}, trap(stuck) {}

  State start() override { return {begin}; }
  bool is_over(StateView state) override { return state[0] == 0 || state[0] == top; }
  Ending judge(StateView state) override {
    return {outcome_when({state[0] > 0, state[0] < top}), {state[0], top - state[0]}};
  }
  void step(StateView state, Step& step) override {
    step.branch({1, {1, 0}}, chances, [&](std::size_t branch, State& next) {
      if (state[0] != trap) next[0] += branch == 0 ? 1 : -1;
      return PerSide<double>{static_cast<double>(branch), static_cast<double>(1 - branch)};
    });
  }

  double begin;
  double top;
  std::array<double, 2> chances;
  double trap;
};

Chain ruin(double from, double goal, double up = 0.5, double trap = -1) {
  return {[=] { return std::make_unique<Ruin>(from, goal, up, trap); }, "steps"};
}

TEST(Chain, LoopsSmallAndLargeMatchTheGamblersRuin) {
  for (const double top : {2.0, 10.0, 3000.0}) {
    const double from = std::ceil(top * 0.3);
    const Result result = run(ruin(from, top), {.method = Method::exact, .distributions = false});
    EXPECT_NEAR(value_of(result, "attacker_win"), from / top, 1e-10);
    EXPECT_NEAR(value_of(result, "duration") / (from * (top - from)), 1, 1e-10);
    EXPECT_NEAR(value_of(result, "attacker_duration_on_win") / ((top * top - from * from) / 3), 1, 1e-10);
    EXPECT_NEAR(value_of(result, "defender_damage_taken") / (from * (top - from) / 2), 1, 1e-10);
  }
}

TEST(Chain, ALoopThatIsAlmostNeverLeftKeepsItsDigits) {
  // Healing undoes 2 wounds in 3, so 150 of them take 6 × (2^150 − 1) − 450 steps.
  struct Healer final : Walker {
    State start() override { return {0}; }
    bool is_over(StateView state) override { return state[0] == 150; }
    Ending judge(StateView state) override { return {outcome_when({true, state[0] < 150})}; }
    void step(StateView /*state*/, Step& step) override {
      step.branch({1}, std::array{1.0 / 3, 2.0 / 3}, [](std::size_t branch, State& next) {
        next[0] = std::max(0.0, next[0] + (branch == 0 ? 1 : -1));
        return PerSide<double>{};
      });
    }
  };
  const Result result =
      run(Chain{[] { return std::make_unique<Healer>(); }}, {.method = Method::exact, .effort = 0.002});
  EXPECT_NEAR(value_of(result, "duration") / (6 * std::pow(2, 150)), 1, 1e-10);
  EXPECT_THAT(result.warnings, testing::ElementsAre(testing::HasSubstr("leaves out the longest")));
}

TEST(Chain, TheDurationHasItsWholeDistribution) {
  const Histogram duration = *run(ruin(1, 3), exactly).distribution("duration");
  for (std::size_t i = 0; i < 20; ++i) EXPECT_NEAR(duration.bins[i].chance, std::pow(0.5, i + 1), 1e-15);
  EXPECT_LT(duration.omitted, 1e-12);
}

TEST(Chain, AStalemateIsUnfinishedByEitherMethod) {
  const Result exact = run(ruin(1, 9, 0.5, 4), exactly);
  EXPECT_NEAR(value_of(exact, "unfinished"), 0.25, 1e-12);
  EXPECT_NEAR(value_of(exact, "attacker_health_left"), 1, 1e-12);
  const Result sampled = run(ruin(1, 9, 0.5, 4), by_sampling);
  EXPECT_TRUE(agrees(sampled, exact));
  for (const Result& result : {exact, sampled}) {
    EXPECT_FALSE(result.metrics["duration"]);
    EXPECT_THAT(result.warnings, testing::ElementsAre(testing::HasSubstr("stalemate")));
  }
}

TEST(Chain, AStalemateCountsTheHealthAtWhichItSettles) {
  for (const Settings& settings : {exactly, Settings{.method = Method::simulate, .trials = 50}}) {
    EXPECT_EQ(value_of(run(ruin(1, 9, 1, 4), settings), "attacker_health_left"), 4);
  }
}

TEST(Chain, SamplingAgreesWithSolving) {
  EXPECT_TRUE(agrees(run(ruin(4, 10, 0.55), by_sampling), run(ruin(4, 10, 0.55), exactly)));
}

TEST(Chain, TooManyStatesAreRefusedOrSampled) {
  const Chain wide = ruin(1, 1e6, 0.1);
  EXPECT_THAT([&] { run(wide, {.method = Method::exact, .effort = 1e-3}); },
              testing::ThrowsMessage<Refusal>(
                  testing::HasSubstr("more states than the exact solver's limit of 1000")));
  EXPECT_EQ(run(wide, {.trials = 100, .effort = 1e-3}).method, Method::simulate);
}

TEST(Chain, ARealRangeIsSampledAndNeverSolved) {
  const Race race =
      race_of({Distribution::uniform(0, 2), sometimes(0.5, Distribution::uniform(1, 3))}, {3, 3});
  EXPECT_THAT([&] { run(battle::make_chain(race), exactly); },
              testing::ThrowsMessage<Refusal>(testing::HasSubstr("real range")));
  Result solved = run(race, exactly);
  for (const Side side : both_sides)
    solved.metrics.set({metric_name(side, "attacks_to_kill")});  // Races only.
  EXPECT_TRUE(agrees(run(battle::make_chain(race), {.trials = 1500}), solved));
}

TEST(Chain, InitiativeDrawnEachRoundDiffersFromDrawnOnce) {
  const Distribution coin = sometimes(0.5, Distribution{1});
  Rounds rounds{{{0.5, {Turn::attacker}}, {0.5, {Turn::defender, Turn::defender}}}};
  EXPECT_NEAR(
      value_of(run(battle::make_chain(race_of({coin, coin}, {1, 1}, rounds)), exactly), "attacker_win"), 0.5,
      1e-12);
  rounds.drawn_each_round = true;
  // A round ends the fight with chances of 1/4 and 3/8.
  EXPECT_NEAR(
      value_of(run(battle::make_chain(race_of({coin, coin}, {1, 1}, rounds)), exactly), "attacker_win"), 0.4,
      1e-12);
}

TEST(Log, TellsEachBlowWithTheHealthAfterIt) {
  const Ruleset ruleset{
      .battle = [](const Scenario&) { return race_of({Distribution{3}, Distribution{1}}, {4, 5}); }};
  const FightLog log = log_fight(ruleset, {}, 1);
  ASSERT_EQ(log.entries.size(), 3);
  EXPECT_EQ(log.entries[1].actor, Side::defender);
  EXPECT_EQ(log.entries[1].words, "hits for 1");
  EXPECT_EQ(log.entries[1].health, (PerSide<double>{3, 2}));
  EXPECT_EQ(log.entries[2].time, 2);
  EXPECT_EQ(log.outcome, Outcome::attacker_win);
}

}  // namespace
}  // namespace battlecalc
