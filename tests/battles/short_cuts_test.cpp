#include "framework/policy/combat/make_chain.hpp"
#include "tests/battles/generated_battle.hpp"
#include "tests/battles/support.hpp"

namespace battlecalc::battle_tests {
namespace {

Result result_with(const Fight& fight, const combat::ShortCuts& short_cuts) {
  const Opening opening{*fight.ruleset->duel, fight.scenario};
  const Ruleset as_a_chain{
      .battle = [&](const Scenario&) -> Battle { return combat::make_chain(opening, {}, short_cuts); }};
  return run(as_a_chain, fight.scenario, exactly);
}

void expect_short_cuts_change_nothing(const std::string& text) {
  SCOPED_TRACE(text);
  const Fight fight = fight_in(text);
  const Result general = result_with(fight, {.volleys = false, .swaps = false, .known_turns = false});
  EXPECT_GT(value_of(general, "attacker_losses") + value_of(general, "defender_losses"), 0);
  EXPECT_TRUE(same_answer(general, result_with(fight, {.swaps = false}))) << "without swaps";
  EXPECT_TRUE(same_answer(general, result_with(fight, {.volleys = false}))) << "without volleys";
  EXPECT_TRUE(same_answer(general, result_with(fight, {}))) << "with all";
}

TEST(ShortCuts, ChangeNothingInTwilightImperium) {
  for (const char* sides : {"attacker: 2 fighter, dreadnought\ndefender: destroyer, 2 cruiser",
                            "attacker: war_sun\ndefender: 2 dreadnought, fighter",
                            "attacker: 2 dreadnought\ndefender: 3 cruiser\ntactics: {defender: random}"})
    expect_short_cuts_change_nothing(fmt::format("ruleset: twilight-imperium\n{}", sides));
}

TEST(ShortCuts, ChangeNothingInAxisAndAllies) {
  for (const char* rules : {"", "anti_aircraft: true", "anti_aircraft: true, retreat_at: 1"}) {
    expect_short_cuts_change_nothing(fmt::format(
        "ruleset: axis-and-allies\nattacker: 2 infantry, artillery, 2 fighter\ndefender: 2 infantry, tank\n"
        "rules: {{{}}}",
        rules));
  }
}

TEST(ShortCuts, ChangeNothingWhateverTheTactics) {
  for (const char* schedule : {"rounds", "simultaneous"}) {
    for (const char* pick : {"random", "weakest"}) {
      expect_short_cuts_change_nothing(
          fmt::format("ruleset: {{stats: {{health: whole}}, hit: 60%, damage: d2, schedule: {0}}}\n"
                      "attacker: [{{health: 2, count: 3}}]\ndefender: [{{health: 2, count: 2}}]\n"
                      "tactics: {{attacker: {1}, defender: {1}}}",
                      schedule, pick));
    }
  }
}

TEST(ShortCuts, ChangeNothingInADuel) {
  for (const char* schedule :
       {"rounds", "alternating", "simultaneous", "rounds, attacks: d2, interleave: true",
        "rounds, initiative: d4, ties: together", "rounds, ties: coin, reroll: false, follow_ups: 1",
        "rounds, attacks: 2, limit: 2", "timed, interval: self.starting_health / 3"}) {
    expect_short_cuts_change_nothing(
        fmt::format("ruleset: {{stats: {{health: whole}}, hit: 60%, damage: d2 + count(self.health < 3), "
                    "schedule: {{policy: {}}}}}\nattacker: {{health: 4}}\ndefender: {{health: 6}}",
                    schedule));
  }
}

TEST(ShortCuts, ChangeNothingInGeneratedBattles) {
  for (unsigned seed = 600; seed < 606; ++seed)
    expect_short_cuts_change_nothing(GeneratedBattle{seed, seed % 3 == 0}.text());
}

}  // namespace
}  // namespace battlecalc::battle_tests
