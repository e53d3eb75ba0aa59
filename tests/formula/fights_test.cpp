#include "framework/model/fields.hpp"
#include "framework/policy/crit.hpp"
#include "framework/policy/damage.hpp"
#include "framework/policy/hit.hpp"
#include "framework/policy/schedules.hpp"
#include "framework/ruleset/describe.hpp"
#include "tests/formula/support.hpp"

namespace battlecalc::formula_tests {
namespace {

constexpr double solved = 1e-9;

Ruleset game(const std::string& keys) { return compiled(usual_stats + keys); }
Metrics outcome(const std::string& keys, const Stats& attacker = {}, const Stats& defender = {}) {
  return solve(game(keys), attacker, defender);
}

bool is_race(const Ruleset& ruleset, const Stats& attacker = {}) {
  return std::holds_alternative<Race>(make_battle(ruleset, fight_of(ruleset, attacker)));
}

/// The first order of a round, as letters: a, d, or b for both.
std::string order_under(const std::string& options, const Stats& attacker = {}) {
  const Ruleset ruleset = game("damage: 1\nschedule: {" + options + "}");
  const Schedule schedule =
      ruleset.combat->turns.turns_of_a_duel(context_of(fight_of(ruleset, attacker), Side::attacker));
  std::string letters;
  for (const Turn turn : std::get<Rounds>(schedule.timing).orders.at(0).value)
    letters += "adb"[static_cast<int>(turn)];
  return letters;
}

TEST(Shape, IsARaceUnlessTheseStatsMakeAStrikeDependOnTheState) {
  const Ruleset rage =
      game("damage: if self.attack > 5 and self.health < 5 then 2 else self.starting_health");
  EXPECT_TRUE(is_race(rage));
  EXPECT_FALSE(is_race(rage, {{"attack", 6}}));
  const Ruleset drain = game("damage: 1\neffects: {heal_self: self.zero}");
  EXPECT_TRUE(is_race(drain));
  EXPECT_FALSE(is_race(drain, {{"zero", 1}}));
}

TEST(Shape, RisksThrowDependsOnTwoSmallNumbersOnly) {
  EXPECT_EQ(blow_in(compiled("extends: risk")).situation->size(), 2);
}

TEST(Health, IsCurrentInAStrike) {
  // 10 strikes for 5, then 5 for 2.5, then 7.5 for 3.75, 1.25 for 0.625, and 6.875 ends it.
  EXPECT_NEAR(*outcome("damage: self.health / 2")["attacker_health_left"], 6.875, solved);
}

TEST(Effects, HealingStopsWhereTheUnitBeganOrAtMaxHealth) {
  const std::string heals = "damage: 1\neffects: {heal_self: 5}\nschedule: {limit: 1}\n";
  EXPECT_EQ(outcome(heals)["attacker_health_left"], 9);
  EXPECT_EQ(outcome(heals + "let: {max_health: 12}")["attacker_health_left"], 11);
  EXPECT_EQ(outcome("damage: 4\neffects: {heal_target: 9}\nschedule: {limit: 1}")["attacker_health_left"],
            10);
}

TEST(Effects, APenaltyNeverHealsAndHealingNeverHurts) {
  EXPECT_EQ(outcome("damage: 1\neffects: {harm_target: -5, heal_self: -5}\nschedule: {limit: 2}")
                ["defender_health_left"],
            8);
}

TEST(Effects, ACounterMakesEveryThirdBlowHeavy) {
  const Metrics metrics = outcome(R"(
status: {blows: 0}
damage: if self.blows == 2 then 4 else 1
effects: {self.blows: 'mod(self.blows + 1, 3)'})");
  EXPECT_EQ(metrics["duration"], 6);
  EXPECT_EQ(metrics["attacker_health_left"], 10 - 8);
}

TEST(Effects, OneConditionIsRolledOnceForAllItsChanges) {
  const Strike strike = strike_under("damage: 0\neffects: {when: chance(25%), harm_self: 1, harm_target: 2}");
  ASSERT_EQ(strike.branches.size(), 2);
  for (const Strike::Branch& branch : strike.branches) {
    EXPECT_EQ(branch.aftermath.target_health, 2 * branch.aftermath.self_health);
    EXPECT_NEAR(branch.chance, branch.aftermath.self_health < 0 ? 0.25 : 0.75, tiny);
  }
}

TEST(Effects, AStatusMayStartFromAStat) {
  const Metrics metrics = outcome(R"(
status: {arrows: self.attack}
damage: if self.arrows > 0 then 2 else 0
effects: {when: self.arrows > 0, self.arrows: self.arrows - 1}
schedule: {limit: 9})",
                                  {{"attack", 4}});
  EXPECT_EQ(metrics["unfinished"], 1);
  EXPECT_EQ(metrics["attacker_health_left"], 4);
  EXPECT_EQ(metrics["defender_health_left"], 2);
}

TEST(Schedule, PutsTurnsInOrder) {
  const Stats slow{{"attack", 1}};
  EXPECT_EQ(order_under("attacks: self.attack", slow), "addd");
  EXPECT_EQ(order_under("attacks: self.attack + 1, interleave: true", slow), "adaddd");
  EXPECT_EQ(order_under("initiative: self.attack", slow), "da");
  EXPECT_EQ(order_under("initiative: self.attack, ties: defender"), "da");
  EXPECT_EQ(order_under("follow_ups: self.attack > target.attack", slow), "add");
  EXPECT_EQ(order_under("policy: simultaneous, attacks: self.attack", slow), "bdd");
}

TEST(Schedule, SimultaneousBlowsCanDraw) {
  // Of the three ways in which a round ends the fight, one fells both.
  EXPECT_NEAR(*outcome("hit: 50%\ndamage: 10\nschedule: simultaneous")["draw"], 1 / 3.0, solved);
}

TEST(Schedule, InitiativeIsRolledEachRoundOrOnce) {
  const std::string keys = "damage: 5\nschedule: {initiative: d4 + self.attack, ties: coin";
  // d4 + 1 beats d4 in 10 of 16 throws, and ties in 3.
  EXPECT_NEAR(*outcome(keys + "}", {{"attack", 4}})["attacker_win"], 11.5 / 16, solved);
  EXPECT_NEAR(*outcome(keys + ", reroll: false}", {{"attack", 4}})["attacker_win"], 11.5 / 16, solved);
  EXPECT_FALSE(is_race(game(keys + "}")));
  EXPECT_TRUE(is_race(game(keys + ", reroll: false}")));
}

TEST(Schedule, AFollowUpMayBeLeftToChance) {
  EXPECT_NEAR(*outcome("damage: 5\nschedule: {follow_ups: chance(20%)}")["defender_win"], 0.8 * 0.2, solved);
}

TEST(Schedule, ClocksHaveDelaysTiesAndALimit) {
  const std::string keys = "damage: 5\nschedule: {policy: timed, interval: self.attack, ";
  EXPECT_EQ(outcome(keys + "delay: 0.5}")["duration"], 3.5);
  EXPECT_EQ(outcome(keys + "waits_first: self.is_attacker}")["defender_win"], 1);
  EXPECT_EQ(outcome(keys + "ties: together}")["draw"], 1);
  EXPECT_EQ(outcome(keys + "limit: 2.9}")["unfinished"], 1);
  EXPECT_EQ(outcome(keys + "never_falls: not self.is_attacker}")["defender_win"], 1);
}

TEST(StockPolicies, TakeFormulasAsParameters) {
  const Strike strike = strike_under(R"(
hit: {policy: opposed_rolls, accuracy: 10 * self.attack, protection: 60}
crit: {policy: multiplier, chance: d10 == 10, factor: 2}
damage: {policy: Defense Ratio, attack: 12, defense: target.attack, half_at: 6, variance: 50%})");
  EXPECT_NEAR(strike.hit_chance(), 0.25, tiny);
  EXPECT_NEAR(strike.damage().mean(), 0.25 * 8 * 1.1, tiny);
  EXPECT_NEAR(strike.damage().max(), 8 * 1.5 * 2, tiny);
}

TEST(StockPolicies, SeeDiceAndTheCrit) {
  const Strike strike = strike_under(R"(
crit: 50%
damage: {policy: attack_minus_defence, attack: d4, defence: if crit then 0 else 2, minimum: 1})");
  EXPECT_NEAR(strike.damage().mean(), (2.5 + 1.25) / 2, tiny);
}

TEST(StockPolicies, AForcedMaximumTakesTheTopOfAnyFormula) {
  const std::string crit = "crit: {policy: forced_maximum, chance: 1, factor: 1.5, round_down: true}\n";
  EXPECT_EQ(strike_under(crit + "damage: 2d6 + 1").damage(), Distribution{19});
  EXPECT_EQ(strike_under(crit + "damage: uniform(0, 2) * uniform(1, 3)").damage(), Distribution{9});
}

TEST(Defaults, MayBeFormulasOfOtherStats) {
  const Ruleset levels = compiled(R"(
stats:
  level: whole
  hit points: {role: health, default: 10 * self.level}
  power: {default: self.hit_points / 5}
damage: self.power)");
  const Metrics metrics = solve(levels, {{"level", 3}}, {{"level", 2}, {"power", 1}});
  EXPECT_EQ(metrics["duration"], 4);
  EXPECT_EQ(metrics["attacker_health_left"], 27);
}

TEST(OwnMetrics, ComeFromOtherMetricsStatsAndChangedRules) {
  const Ruleset potions = game(R"(
rules: {potions: {type: flag, default: true}}
damage: self.attack
schedule: {never_falls: self.is_attacker and rules.potions}
metrics:
  SIDE_share: self_damage_per_attack / target.starting_health
  lead: attacker_share - defender_share
  sober_win: {formula: attacker_win, with: {potions: false}, type: chance}
  SIDE_high_roll: d6 > self.attack
  broken: 1 / self.zero)");
  const Result result = run(potions, fight_of(potions, {{"attack", 2}}));
  EXPECT_EQ(result.metrics["attacker_win"], 1);
  EXPECT_EQ(result.metrics["sober_win"], 0);
  EXPECT_NEAR(*result.metrics["lead"], -0.1, tiny);
  EXPECT_NEAR(*result.metrics["defender_high_roll"], 0.5, tiny);
  EXPECT_EQ(result.metrics["broken"], std::nullopt);
  EXPECT_THAT(result.warnings, testing::Contains(HasSubstr("broken has no value: division by zero")));
}

TEST(Extends, ReplacesOnePolicyOfACppRulesetAndKeepsTheRest) {
  const Ruleset mixed = compiled(R"(
extends: theresmore
stats: {stars: {default: 20}}
rules: {variance: {default: 0}}
crit: {policy: multiplier, chance: self.stars / 100, factor: 1.5})");
  const Stats unit{{"attack", 30}, {"defence", 10}, {"health", 30}};
  const Result result = run(mixed, fight_of(mixed, unit, unit));
  EXPECT_EQ(result.ruleset, "game");
  EXPECT_EQ(result.duration_unit, "turns");
  EXPECT_NEAR(*result.metrics["attacker_damage_per_attack"], 22, tiny);
  EXPECT_NEAR(*result.metrics["defender_win"], 0.8 * 0.2, solved);
}

TEST(Extends, UsesAndReplacesTheNamesOfAYamlRuleset) {
  const Stats unit{{"health", 9}, {"armor_class", 16}, {"attack_bonus", 5}, {"damage_dice", "1d8"}};
  const Ruleset champion = compiled("extends: dnd5e\ncrit: die >= 19");
  EXPECT_NEAR(*solve(champion, unit, unit)["attacker_crit_chance"], 0.1, tiny);
  EXPECT_NEAR(*solve(champion, unit, unit)["attacker_hit_chance"], 0.5, tiny);
  EXPECT_THAT(blow_in(champion).crit.words, HasSubstr("die is at least 19"));
  EXPECT_NEAR(*solve(compiled("extends: dnd5e\nlet: {die: 2d10}"), unit, unit)["attacker_hit_chance"], 0.55,
              tiny);
}

TEST(Extends, AddsToTheStatsAndAssumptionsOfAYamlRulesetAndDropsStaleWords) {
  Registry registry;
  registry.add(
      compiled("stats: {health: whole}\nlet: {x: 1}\ndamage: x\nwords: {damage: One.}\nassumptions: Flat."));
  const Ruleset child =
      compile_ruleset("extends: game\nstats: {health: {default: 4}}\nlet: {x: 2}\nassumptions: [Dry.]",
                      "child.yaml", registry);
  EXPECT_EQ(child.schema.stats.at(0).type, Type::whole);
  EXPECT_EQ(child.schema.stats.at(0).default_value, Value{4});
  EXPECT_THAT(child.schema.assumptions, testing::ElementsAre("Flat.", "Dry."));
  EXPECT_EQ(blow_in(child).damage.words, "Damage is x. Here x is 2.");
}

TEST(Extends, KeepsTheRollsAndStatusesOfACppRuleset) {
  Ruleset base = game("damage: 1");
  base.origin = nullptr;
  base.duel = slots_of(Duel{AlwaysHits{}, NeverCrits{}, AttackMinusDefence{1.0, 0.0}, StrikeAndRetaliate{}});
  base.duel->statuses = {{"rage", 2.0}};
  base.duel->shared_roll = [](const Context&) {
    return std::vector<Weighted<std::vector<double>>>{{0.25, {1}}, {0.75, {0}}};
  };
  base.duel->crit.ask = [](const Context& context) { return Critical{Probability{context.roll[0]}}; };
  Registry registry;
  registry.add(std::move(base));

  const Ruleset mixed =
      compile_ruleset("extends: game\nlet: {die: d4}\nhit: die > 2\ndamage: die * self.rage", "", registry);
  const Strike strike = *first_strike(mixed, fight_of(mixed), Side::attacker);
  EXPECT_NEAR(strike.crit_chance(), 0.25 * 0.5, tiny);
  EXPECT_NEAR(strike.damage().mean(), (6 + 8) / 4.0, tiny);
  EXPECT_FALSE(blow_in(mixed).situation.has_value());
}

TEST(Extends, CannotBreakWhatCppPoliciesRead) {
  EXPECT_THAT(mistake_in("extends: polytopia\nstats: {attack: dice}"), HasSubstr("fixes the type"));
  EXPECT_THAT(mistake_in("extends: polytopia\nstats: {attack: {default: self.health}}"),
              HasSubstr("own stats"));
  EXPECT_THAT(mistake_in("extends: polytopa"), AllOf(HasSubstr("game.yaml:1:10"), HasSubstr("'polytopia'")));
}

TEST(Explain, ShowsFormulasWithTheirValues) {
  const Ruleset ruleset =
      game("let: {might: 2 * self.attack}\nhit: d6 > self.attack\ndamage: might + self.weapon");
  EXPECT_THAT(
      explain_attack(ruleset, fight_of(ruleset), Side::attacker),
      testing::IsSupersetOf(
          {Working{"might", "2 * self.attack = 2 * 3 = 6"}, Working{"Hit", "d6 > self.attack = d6 > 3 = 50%"},
           Working{"Damage", "might + self.weapon = 6 + (1d4+1) = 8 to 11, 9.5 on average"}}));
}

TEST(Explain, ShowsOnlyTheBranchThatIsTaken) {
  const Ruleset ruleset = game(R"(
tables: {bonus: {low: 0, high: 4}}
damage: 2 * if self.attack > 5 then 0 else if self.attack > 2 then self.attack + bonus(self.stance) else 1)");
  EXPECT_THAT(
      explain_attack(ruleset, fight_of(ruleset), Side::attacker),
      testing::Contains(Working{"Damage", "2 * (self.attack + bonus(self.stance)) = 2 * (3 + 4) = 14"}));
}

TEST(Schema, TakesEveryKeyInAnySpelling) {
  const Schema schema = compiled(R"(
Name: Arena
Summary: Two in a pit
STATS:
  HP: {Type: Whole, Example: [8, 9], Unit: hearts}
  Armor Class: {role: defense, min: 0, max: 30, default: plate, names: {Plate: 18}, aliases: [AC], help: Hard}
rules: {sudden-death: {type: flag, default: no}}
fair rules: {sudden death: yes}
damage: self.ac
sides: {attacker: Hero}
outcomes: {draw: Double knockout}
headline: Duration
report: [side_hit_chance, draw]
assumptions: No one flees.)")
                            .schema;
  EXPECT_EQ(schema.name, "Arena");
  EXPECT_EQ(find_role(schema, Role::health)->example.defender, Value{9});
  EXPECT_EQ(find_role(schema, Role::defence), find_field(schema.stats, "ac"));
  EXPECT_EQ(find_field(schema.stats, "armor_class")->default_value, (Value{"plate", 18}));
  EXPECT_TRUE(schema.fair_rules.flag("sudden_death"));
  EXPECT_EQ(schema.sides.attacker.name, "Hero");
  EXPECT_EQ(schema.outcome_words[Outcome::draw], "Double knockout");
  EXPECT_EQ(schema.headline, "duration");
  EXPECT_THAT(schema.report, testing::ElementsAre("SIDE_hit_chance", "draw"));
  EXPECT_THAT(schema.assumptions, testing::ElementsAre("No one flees."));
}

TEST(Effects, ThatDoNotApplyLeaveARealRangeExact) {
  const Ruleset game =
      compiled(usual_stats + "damage: uniform(0, 10)\neffects: {when: self.zero > 0, harm_self: 1}");
  const Result result = run(game, fight_of(game), {.method = Method::exact});
  EXPECT_NEAR(*result.metrics["attacker_attacks_to_kill"], std::exp(1.0), tiny);
}

TEST(Effects, ACounterWithNoBoundIsRefused) {
  const Ruleset game = compiled(usual_stats + "status: {n: 0}\ndamage: 0\neffects: {self.n: self.n + 1}");
  const Settings brief{.method = Method::exact, .effort = 1e-4};
  EXPECT_THAT([&] { run(game, fight_of(game), brief); }, testing::ThrowsMessage<Refusal>(HasSubstr("limit")));
}

TEST(RulesetFile, MayKeepAnchorsUnderAKeyOfItsOwn) {
  const Ruleset game =
      compiled("shared: &count {type: whole, default: 6}\nstats: {health: *count}\ndamage: 2");
  EXPECT_EQ(solve(game)["attacker_attacks_to_kill"], 3);
}

}  // namespace
}  // namespace battlecalc::formula_tests
