// Rulesets that build on the framework: in C++, and by extending dnd5e.
#include "framework/policy/crit.hpp"
#include "framework/policy/damage.hpp"
#include "framework/policy/hit.hpp"
#include "framework/policy/schedules.hpp"
#include "tests/battles/support.hpp"

namespace battlecalc::battle_tests {
namespace {

struct HardestHitterFirst {
  static std::optional<double> priority(const Context& context) { return context.target["attack"]; }
  static std::string describe() { return "The enemy with the most attack."; }
};

TEST(RulesetsInCpp, MayChooseTargetsAndHaveActions) {
  const Fight fight = fight_in(
      "ruleset: {stats: {health: whole, attack: whole, bombs: {default: 0}}, damage: 0}\n"
      "attacker: {health: 20, attack: 2, bombs: 1}\ndefender: [{health: 4, attack: 1}, {health: 6, attack: "
      "5}]");
  DuelSlots duel = slots_of(Duel{AlwaysHits{}, NeverCrits{}, AttackMinusDefence{own("attack"), 0.0},
                                 StrikeAndRetaliate{}, HardestHitterFirst{}});
  duel.actions.push_back(
      {.name = "bomb", .uses = own("bombs"), .damage = damage_slot(AttackMinusDefence{6.0, 0.0})});
  const Ruleset ruleset{.schema = fight.ruleset->schema, .duel = duel};
  for (const Settings& settings : {exactly, by_sampling}) {
    // The bomb fells the second defender. The first strikes twice, and falls to two plain attacks.
    const Result result = run(ruleset, fight.scenario, settings);
    EXPECT_NEAR(value_of(result, "duration"), 3, tiny);
    EXPECT_NEAR(value_of(result, "attacker_health_left"), 18, tiny);
    ASSERT_EQ(result.units.defender.size(), 2U);
    EXPECT_NEAR(result.units.defender[0].damage_dealt, 2, tiny);
    EXPECT_NEAR(result.units.defender[1].damage_dealt, 0, tiny);
  }
}

constexpr const char* fighters =
    "attacker: {health: 12, armor_class: 12, attack_bonus: 4, damage_dice: 1d6, attacks: 2}\n"
    "defender: {health: 15, armor_class: 13, attack_bonus: 5, damage_dice: 1d8, attacks: 3}";

TEST(Dnd5e, ItsDuelIsARace) {
  const Fight fight = fight_in(fmt::format("ruleset: dnd5e\n{}", fighters));
  EXPECT_TRUE(std::holds_alternative<Race>(make_battle(*fight.ruleset, fight.scenario)));
}

TEST(Dnd5e, ANewScheduleKeepsItsAttacks) {
  const auto under = [](const char* schedule) {
    return result_of(fmt::format("ruleset: {{extends: dnd5e, schedule: {}}}\n{}", schedule, fighters));
  };
  EXPECT_TRUE(same_answer(under("simultaneous"), under("{policy: simultaneous, strikes: self.attacks}")));
}

TEST(Dnd5e, AFileThatExtendsItKeepsItsAnswer) {
  struct Answer {
    const char* keys;
    double win;
    double duration;
    double health_left;
  };
  // The figures are those of release 0.1.
  constexpr auto answers = std::to_array<Answer>({
      {"schedule: {policy: simultaneous, strikes: 1}", 0.1320052243118963, 4.038772752636803,
       0.579551971895684},
      {"schedule: {policy: rounds, attacks: self.attacks, initiative: d20}", 0.07936688631839503,
       1.7287830228970982, 0.3899578522875533},
      {"stats: {regeneration: {default: 1}}, effects: {when: hit, heal_self: self.regeneration}",
       0.09203897322750253, 1.7774497169730719, 0.6396875583161723},
      {"let: {regeneration: d2}, effects: {heal_self: regeneration}", 0.03978265116250794, 1.8986899459445665,
       0.3238074652073859},
  });
  for (const Answer& answer : answers) {
    SCOPED_TRACE(answer.keys);
    const Result result =
        result_of(fmt::format("ruleset: {{extends: dnd5e, {}}}\n{}", answer.keys, fighters));
    EXPECT_NEAR(value_of(result, "attacker_win"), answer.win, tiny);
    EXPECT_NEAR(value_of(result, "duration"), answer.duration, tiny);
    EXPECT_NEAR(value_of(result, "attacker_health_left"), answer.health_left, tiny);
  }
}

}  // namespace
}  // namespace battlecalc::battle_tests
