#include "framework/battle/make_battle.hpp"
#include "framework/battle/walk/battle_walker.hpp"
#include "framework/engine/exact/solve.hpp"
#include "framework/engine/state_graph.hpp"
#include "tests/battles/generated_battle.hpp"
#include "tests/battles/support.hpp"

namespace battlecalc::battle_tests {
namespace {

using Savings = battle::BattleWalker::Savings;

Chain chain_with(const Fight& fight, const battle::ShortCuts& short_cuts) {
  return battle::make_chain(combat_of(*fight.ruleset), fight.scenario, short_cuts);
}

Result result_with(const Fight& fight, const battle::ShortCuts& short_cuts,
                   const Settings& settings = exactly) {
  const Ruleset as_a_chain{
      .battle = [&](const Scenario&) -> Battle { return chain_with(fight, short_cuts); }};
  return run(as_a_chain, fight.scenario, settings);
}

Savings savings_with(const Fight& fight, const battle::ShortCuts& short_cuts) {
  const std::unique_ptr<Walker> walker = chain_with(fight, short_cuts).walker();
  StateGraph graph{*walker};
  graph.node_of(walker->start());
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (!graph.is_over(node)) graph.expand(node);
  }
  return static_cast<battle::BattleWalker&>(*walker).savings();
}

/// Gives how often each was taken.
Savings expect_short_cuts_change_nothing(const std::string& text) {
  SCOPED_TRACE(text);
  const Fight fight = fight_in(text);
  constexpr battle::ShortCuts none{false, false, false, false, false};
  const Result general = result_with(fight, none);
  EXPECT_GT(value_of(general, "attacker_losses") + value_of(general, "defender_losses"), 0);
  EXPECT_TRUE(same_answer(general, result_with(fight, {.swaps = false}))) << "without swaps";
  EXPECT_TRUE(same_answer(general, result_with(fight, {.volleys = false}))) << "without volleys";
  EXPECT_TRUE(same_answer(general, result_with(fight, {}))) << "with all";
  const Savings unused = savings_with(fight, none);
  EXPECT_EQ(unused.volleys + unused.swaps + unused.known_steps, 0);
  return savings_with(fight, {});
}

TEST(ShortCuts, ChangeNothingInTwilightImperium) {
  for (const char* sides : {"attacker: 2 fighter, dreadnought\ndefender: destroyer, 2 cruiser",
                            "attacker: war_sun\ndefender: 2 dreadnought, fighter"})
    EXPECT_GT(expect_short_cuts_change_nothing(fmt::format("ruleset: twilight-imperium\n{}", sides)).volleys,
              0);
  expect_short_cuts_change_nothing(
      "ruleset: twilight-imperium\nattacker: 2 dreadnought\ndefender: 3 cruiser\ntactics: {defender: "
      "random}");
}

TEST(ShortCuts, ChangeNothingInAxisAndAllies) {
  for (const char* rules : {"", "anti_aircraft: true", "anti_aircraft: true, retreat_at: 1"}) {
    const Savings taken = expect_short_cuts_change_nothing(fmt::format(
        "ruleset: axis-and-allies\nattacker: 2 infantry, artillery, 2 fighter\ndefender: 2 infantry, tank\n"
        "rules: {{{}}}",
        rules));
    EXPECT_GT(taken.volleys, 0);
  }
}

TEST(ShortCuts, ChangeNothingInAVolleyOfSeveralParts) {
  for (const char* fight :
       {"attacker: 2 submarine, destroyer, fighter\ndefender: submarine, fighter, battleship, transport",
        "attacker: 2 submarine, 2 fighter\ndefender: 2 submarine, fighter\nrules: {low_luck: true}"}) {
    EXPECT_GT(
        expect_short_cuts_change_nothing(fmt::format("ruleset: axis-and-allies-1942\n{}", fight)).volleys, 0);
  }
}

TEST(ShortCuts, ChangeNothingWhateverTheTactics) {
  for (const char* schedule : {"rounds", "simultaneous"}) {
    for (const char* pick : {"random", "weakest"}) {
      const Savings taken = expect_short_cuts_change_nothing(
          fmt::format("ruleset: {{stats: {{health: whole}}, hit: 60%, damage: d2, schedule: {0}}}\n"
                      "attacker: [{{health: 2, count: 3}}]\ndefender: [{{health: 2, count: 2}}]\n"
                      "tactics: {{attacker: {1}, defender: {1}}}",
                      schedule, pick));
      if (pick == std::string_view{"random"}) {
        EXPECT_GT(taken.swaps, 0);
      }
    }
  }
}

TEST(ShortCuts, ChangeNothingInADuel) {
  for (const char* schedule :
       {"rounds", "alternating", "simultaneous", "rounds, attacks: d2, interleave: true",
        "rounds, initiative: d4, ties: together", "rounds, ties: coin, reroll: false, follow_ups: 1",
        "rounds, attacks: 2, limit: 2", "timed, interval: self.starting_health / 3"}) {
    const Savings taken = expect_short_cuts_change_nothing(
        fmt::format("ruleset: {{stats: {{health: whole}}, hit: 60%, damage: d2 + count(self.health < 3), "
                    "schedule: {{policy: {}}}}}\nattacker: {{health: 4}}\ndefender: {{health: 6}}",
                    schedule));
    if (schedule == std::string_view{"rounds"} || schedule == std::string_view{"alternating"}) {
      EXPECT_GT(taken.known_steps, 0);
    }
  }
}

TEST(ShortCuts, BlowsLandOneByOneOnlyWhereNoneCanTell) {
  const auto has_a_moment = [](const std::string& blow) {
    const std::string text = fmt::format(
        "ruleset: {{stats: {{health: whole}}, status: {{marks: 0}}, hit: 60%, damage: d2 + self.marks,\n"
        "  actions: {{sweep: {{uses: 1, target: {{count: 2}}, once: {{force: d2}}, {}}}}},\n"
        "  triggers: {{burst: {{event: fall, hit: 50%, damage: 1}}, spite: {{event: struck, damage: 1}}}}}}\n"
        "attacker: [{{health: 3}}, {{health: 2}}]\ndefender: [{{health: 2, count: 2}}]",
        blow);
    expect_short_cuts_change_nothing(text);
    const Fight fight = fight_in(text);
    return battle::Program{fight.ruleset->combat, fight.scenario}.drafts != 0;
  };
  EXPECT_FALSE(has_a_moment("damage: force"));
  EXPECT_FALSE(has_a_moment("damage: force, effects: {when: hit, target.marks: 1, self.marks: force}"));
  EXPECT_TRUE(has_a_moment("damage: count_of(enemies)"));
  EXPECT_TRUE(has_a_moment("damage: 1 + self.marks, effects: {self.marks: 1}"));
  EXPECT_TRUE(has_a_moment("damage: 1, effects: {harm_self: 2}"));
}

TEST(ShortCuts, EachStrikeKnowsWhichItIsWhetherOrNotTheyAreWrittenOut) {
  for (const int strikes : {2, 8, 9}) {
    const std::string text = fmt::format(
        "ruleset: {{stats: {{health: whole}}, strikes: {} * count(self.is_attacker), damage: fight.strike,\n"
        "  schedule: {{policy: rounds, limit: 1}}}}\nattacker: {{health: 1}}\ndefender: [{{health: 100, "
        "count: 2}}]",
        strikes);
    for (const Settings& settings : {exactly, by_sampling})
      EXPECT_NEAR(value_of(result_of(text, settings), "defender_damage_taken"), strikes * (strikes + 1) / 2.0,
                  tiny);
  }
}

TEST(ShortCuts, ALongFightOfManyKindsStillHasATimeToKill) {
  constexpr int kinds = 40;
  std::string side;
  for (int power = 0; power < kinds; ++power) side += fmt::format("{{health: 3000, power: {}}}, ", power);
  const Result result = result_of(
      fmt::format(
          "ruleset: {{stats: {{health: whole, power: whole}}, hit: 50%, strikes: 4, target: random,\n"
          "  damage: d6 + 60 + (self.power - target.power) / 1000}}\nattacker: [{0}]\ndefender: [{0}]",
          side),
      {.method = Method::simulate, .trials = 5, .threads = 1});
  // Each unit takes 3000 / 63.5 hits, and half a hit more, of which each enemy lands 2 in a round.
  EXPECT_NEAR(value_of(result, "attacker_time_to_kill"), (3000 / 63.5 + 0.5) / 2, 1.5);
}

TEST(ShortCuts, AQuickAttackSparesOnlyThoseThatCannotFall) {
  const std::string rules =
      "ruleset: {stats: {health: whole, shield: {type: flag, default: false}}, damage: 1,\n"
      "  target: {count: 2}, schedule: {policy: rounds, limit: 3, never_falls: self.shield}}\n";
  for (const Settings& settings : {exactly, by_sampling}) {
    // Two attackers strike both defenders in each of three rounds, and one defender is never the worse.
    const Result shielded = result_of(
        rules + "attacker: [{health: 50, count: 2}]\ndefender: [{health: 2, shield: true}, {health: 100}]",
        settings);
    EXPECT_NEAR(value_of(shielded, "defender_health_left"), 2 + 100 - 6, tiny);
    // The attackers fall in the first round. If they could not, they would need three.
    const Result frail =
        result_of(rules + "attacker: [{health: 1, count: 2}]\ndefender: [{health: 5, count: 2}]", settings);
    EXPECT_NEAR(value_of(frail, "defender_win"), 1, tiny);
    EXPECT_NEAR(value_of(frail, "attacker_time_to_kill"), 3, tiny);
  }
}

TEST(ShortCuts, AUnitWithNoReactionsLeftHasThemAgainInTheNextRound) {
  // Three attackers strike for two rounds. The defender only ever strikes back.
  for (const auto& [ration, blows] :
       {std::pair{"per_round: 1", 2}, {"per_round: 2", 4}, {"uses: 5", 5}, {"uses: 3, per_round: 2", 3}}) {
    const std::string text = fmt::format(
        "ruleset: {{stats: {{health: whole}}, damage: 1, triggers: {{riposte: {{event: attacked, {}}}}},\n"
        "  schedule: {{policy: rounds, limit: 2, attacks: count(self.is_attacker)}}}}\n"
        "attacker: [{{health: 9, count: 3}}]\ndefender: {{health: 20}}",
        ration);
    for (const Settings& settings : {exactly, by_sampling})
      EXPECT_NEAR(value_of(result_of(text, settings), "attacker_damage_taken"), blows, tiny) << ration;
  }
}

TEST(ShortCuts, TheSolverGivesUpEarlyOnlyOnMomentsThatItCannotFinish) {
  constexpr double allowed = 2e9;
  const auto chain_of = [](const std::string& sides) {
    return chain_with(fight_in("version: 2\nruleset: {extends: dnd5e, schedule: simultaneous}\n" + sides),
                      {});
  };
  Budget budget{allowed, exactly};
  EXPECT_THROW(solve_chain(chain_of("attacker: 4 goblin\ndefender: 4 goblin"), exactly, budget, true),
               Refusal);
  EXPECT_LT(budget.spent(), allowed / 10);
  Budget another{allowed, exactly};
  EXPECT_NEAR(
      solve_chain(chain_of("attacker: 5 kobold\ndefender: bugbear"), exactly, another, true).sums.weight(), 1,
      tiny);
  EXPECT_GT(another.spent(), allowed / 20);
}

TEST(ShortCuts, ALadderFindsTheSameTargetsInALongLine) {
  for (const char* target : {"weakest", "strongest", "{most: target.health, pick: last}",
                             "{where: target.health > 1, pick: random}"}) {
    for (const char* schedule : {"rounds", "simultaneous"}) {
      const Fight fight =
          fight_in(fmt::format("ruleset: {{stats: {{health: whole}}, hit: 60%, damage: d3, target: {}, "
                               "schedule: {{policy: {}, limit: 9}}}}\n"
                               "attacker: [{{health: 4, count: 100}}, {{health: 7, count: 30}}]\ndefender: "
                               "[{{health: 5, count: 130}}]",
                               target, schedule));
      const Settings few{.method = Method::simulate, .trials = 5};
      EXPECT_TRUE(std::ranges::any_of(battle::Program{fight.ruleset->combat, fight.scenario}.aims,
                                      &battle::Aim::has_ladder));
      EXPECT_TRUE(same_answer(result_with(fight, {.volleys = false, .ladders = false}, few),
                              result_with(fight, {.volleys = false}, few)))
          << target << schedule;
    }
  }
}

TEST(ShortCuts, TwoArmiesOf95AreSolvedByDefault) {
  const Result result =
      result_of("ruleset: axis-and-allies\nattacker: 60 tank, 35 bomber\ndefender: 60 tank, 35 fighter", {});
  // Both sides hit on 3 and then on 4, so it is a mirror match.
  EXPECT_EQ(result.method, Method::exact);
  EXPECT_NEAR(value_of(result, "attacker_win"), value_of(result, "defender_win"), tiny);
  EXPECT_NEAR(2 * value_of(result, "attacker_win") + value_of(result, "draw"), 1, tiny);
}

TEST(ShortCuts, ChangeNothingInGeneratedBattles) {
  for (unsigned seed = 600; seed < 606; ++seed)
    expect_short_cuts_change_nothing(GeneratedBattle{seed, seed % 3 == 0}.text());
}

}  // namespace
}  // namespace battlecalc::battle_tests
