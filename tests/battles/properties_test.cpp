#include <cmath>

#include "tests/battles/generated_battle.hpp"
#include "tests/battles/support.hpp"

namespace battlecalc::battle_tests {
namespace {

/// Six standard errors, for a figure of each fight whose standard deviation is at most `spread`.
double room_for(double spread) { return 6 * spread / std::sqrt(static_cast<double>(by_sampling.trials)); }

void expect_entries_agree(const UnitResult& sampled, const UnitResult& exact) {
  EXPECT_NEAR(sampled.survivors, exact.survivors, room_for(exact.count / 2.0));
  EXPECT_NEAR(sampled.health_left, exact.health_left, room_for(exact.count * 1.5));
  EXPECT_NEAR(sampled.damage_dealt, exact.damage_dealt, room_for(1 + exact.damage_dealt / 2));
  ASSERT_EQ(sampled.actions.size(), exact.actions.size());
  for (std::size_t index = 0; index < exact.actions.size(); ++index) {
    const auto& [name, taken] = exact.actions[index];
    EXPECT_NEAR(sampled.actions[index].taken, taken, room_for(1 + taken / 2)) << name;
  }
}

TEST(GeneratedBattles, TheTwoEnginesAgree) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    const std::string text = GeneratedBattle{seed}.text();
    SCOPED_TRACE(text);
    const Result exact = result_of(text);
    const Result sampled = result_of(text, by_sampling);
    EXPECT_TRUE(agrees(sampled, exact));
    for (const Side side : both_sides) {
      ASSERT_FALSE(exact.units[side].empty());
      ASSERT_EQ(sampled.units[side].size(), exact.units[side].size());
      for (std::size_t entry = 0; entry < exact.units[side].size(); ++entry)
        expect_entries_agree(sampled.units[side][entry], exact.units[side][entry]);
    }
  }
}

TEST(GeneratedBattles, AnEntryOfThreeIsThreeEntries) {
  for (unsigned seed = 100; seed < 114; ++seed) {
    GeneratedBattle battle{seed};
    battle.keep_one_of_each();
    battle.waves = 0;
    auto& three = seed % 2 == 0 ? battle.attackers : battle.defenders;
    auto& other = seed % 2 == 0 ? battle.defenders : battle.attackers;
    other = {"health: 3, speed: 2"};
    three = {"health: 2, speed: 1, count: 3"};
    SCOPED_TRACE(battle.text());
    const Result together = result_of(battle.text());
    three.assign(3, "health: 2, speed: 1");
    EXPECT_TRUE(same_answer(together, result_of(battle.text())));
  }
}

TEST(GeneratedBattles, AnActionThatCanNeverBeTakenChangesNothing) {
  constexpr std::array obstacles{"uses: 0", "when: self.speed > 9", "when: self.health > 9",
                                 "target: {where: target.health > 9}"};
  for (unsigned seed = 200; seed < 212; ++seed) {
    GeneratedBattle battle{seed};
    const Result without = result_of(battle.text());
    battle.actions.insert(battle.actions.begin(),
                          fmt::format("doom: {{damage: 9, {}}}", obstacles.at(seed % obstacles.size())));
    EXPECT_TRUE(same_answer(without, result_of(battle.text()))) << battle.text();
  }
}

TEST(GeneratedBattles, AnIdleKeyChangesNothing) {
  constexpr std::array keys{"strikes: 1", "bench: false", "bystander: self.speed > 9",
                            "conditions: {unused: {lasts: 2}}"};
  constexpr std::array triggers{"idle: {quiet: true, event: damaged, steps: []}",
                                "idle: {quiet: true, event: turn_end, effects: {harm_self: 0}}",
                                "idle: {quiet: true, event: enemy_falls, steps: []}"};
  for (unsigned seed = 700; seed < 724; ++seed) {
    GeneratedBattle battle{seed, seed % 2 == 1};
    const Result without = result_of(battle.text());
    battle.keys.emplace_back(keys.at(seed % keys.size()));
    battle.triggers.emplace_back(triggers.at(seed % triggers.size()));
    EXPECT_TRUE(same_answer(without, result_of(battle.text()))) << battle.text();
  }
}

TEST(GeneratedBattles, OneWaveIsAPlainDefender) {
  for (unsigned seed = 300; seed < 308; ++seed) {
    GeneratedBattle battle{seed};
    battle.waves = 0;
    const Result plain = result_of(battle.text());
    battle.waves = 1;
    EXPECT_TRUE(same_answer(plain, result_of(battle.text()))) << battle.text();
  }
}

TEST(GeneratedBattles, ASimultaneousMirrorMatchIsEven) {
  for (unsigned seed = 400; seed < 424; ++seed) {
    const std::string text = GeneratedBattle{seed, true}.text();
    const Result result = result_of(text);
    for (const char* figure : {"win", "health_left", "losses"}) {
      EXPECT_NEAR(value_of(result, metric_name(Side::attacker, figure)),
                  value_of(result, metric_name(Side::defender, figure)), tiny)
          << figure << " in\n"
          << text;
    }
  }
}

TEST(GeneratedBattles, OneThreadAndTwoGiveTheSameBits) {
  for (unsigned seed = 500; seed < 504; ++seed) {
    const std::string text = GeneratedBattle{seed}.text();
    const Result one = result_of(text, {.method = Method::simulate, .trials = 5000, .threads = 1});
    const Result two = result_of(text, {.method = Method::simulate, .trials = 5000, .threads = 2});
    EXPECT_TRUE(same_bits(one, two)) << text;
    EXPECT_TRUE(same_answer(one, two)) << text;
  }
}

}  // namespace
}  // namespace battlecalc::battle_tests
