// Games of lists, steps, conditions and summons, made up from a seed.
#include <fmt/ranges.h>

#include <cstdlib>
#include <vector>

#include "tests/battles/support.hpp"

namespace battlecalc::battle_tests {
namespace {

/// Every game stops after two rounds, and its triggers have few uses, so its states are few.
class StepWriter {
 public:
  explicit StepWriter(unsigned seed) : choices_(seed) {}

  std::string game() {
    const std::array stackings{"refresh", "extend", "keep", "add", "separate"};
    const std::array periods{"turn_start", "turn_end", "round_end", "round_start", "lost"};
    const std::array events{"fall",   "damaged",     "before_damage",    "ally_falls",    "enemy_falls",
                            "struck", "fight_start", "enemy_turn_start", "ally_turn_end", "round_end"};
    const std::array schedules{
        "policy: rounds", "policy: simultaneous", "policy: rounds, ties: alternate",
        "policy: rounds, initiative: self.power, declare: true",
        "policy: rounds, round: [{as: attackers, do: turn}, settle, {as: defenders, do: turn}]"};
    std::string text =
        "ruleset:\n"
        "  records: {move: {fields: {force: whole}, table: {tap: {force: 1}, slam: {force: 2}}}}\n"
        "  stats: {health: whole, power: {type: whole, default: 1}, moves: {list_of: move}}\n"
        "  status: {heat: {type: whole, min: 0, max: 2}, pile: self.moves, luck: {of: side, max: 1, default: "
        "0}}\n"
        "  metrics: {heat: {at_end: self.heat, each_unit: true}, left: {at_end: count_of(everyone)}}\n"
        "  hit: 50%\n  damage: self.power\n";
    text += fmt::format("  schedule: {{{}, limit: 2}}\n", choices_.among(schedules));
    text += fmt::format("  conditions:\n    rot: {{lasts: 2, stacks: {}, ", choices_.among(stackings));
    text += fmt::format("triggers: {{{}: {{harm_self: 1}}}}}}\n", choices_.among(periods));
    text += fmt::format("    daze: {{lasts: 1, {}}}\n",
                        choices_.one_in(2) ? "skips_turns: true" : "changes: {power: -1}");
    text += fmt::format("  procedures: {{help(n): [{{harm_target: n}}, {}]}}\n", step(0));
    text += fmt::format("  steps: [attack, {}]\n", step(2));
    text += fmt::format(
        "  actions: {{use: {{for_each: {{move: self.moves}}, uses: 1, prefer: {{most: move.force}}, "
        "steps: [{{run: help(move.force)}}, {}]}}}}\n",
        step(1));
    text += fmt::format("  triggers: {{react: {{event: {}, when: not self.is_summoned, uses: 1, ",
                        choices_.among(events));
    text += fmt::format("steps: {}}}}}\n", steps(1));
    text += fmt::format("attacker: [{{health: {}, moves: [tap, slam]}}]\n", choices_.from(2, 4));
    const std::array defenders{"{health: 2, count: 2}", "{health: 4, power: 2, status: [rot]}",
                               "{health: 1}, {health: 3, moves: [tap]}"};
    return text + fmt::format("defender: [{}]\n", choices_.among(defenders));
  }

 private:
  std::string steps(int depth) {
    std::vector<std::string> each(static_cast<std::size_t>(choices_.from(1, 2)));
    for (std::string& one : each) one = step(depth);
    return fmt::format("[{}]", fmt::join(each, ", "));
  }

  std::string step(int depth) {
    const std::array plain{
        "{harm_target: d2}",
        "{harm_self: self.heat}",
        "{heal_self: 1}",
        "{self.heat: self.heat + d2 - 1}",
        "{target.heat: self.rot.stacks}",
        "{enemy.luck: 1 - side.luck}",
        "{give_target: rot}",
        "{give_self: {rot: 2}}",
        "{when: chance(50%), give_target: daze}",
        "{clear_self: all}",
        "{move_target: 1}",
        "{draw: {from: self.pile, refill: self.moves, name: card}, harm_target: card.force}",
        "{when: count_of(any_allies) < 3 and not self.is_summoned, summon: {health: 1}, before: self}",
        "{when: count_of(enemies) > 1, bench: target}",
        "{bring_out: bench}"};
    const std::array holders{
        "{{if: chance(50%), then: {}, else: {{heal_target: 1}}}}",
        "{{if: target.rot or side.luck > 0, then: {}}}",
        "{{repeat: d2, do: {}}}",
        "{{while: self.heat < 2, at_most: 2, do: {}}}",
        "{{for: enemies, do: {}}}",
        "{{for: {{side: everyone, pick: random}}, do: {}}}",
        "{{for_each: {{each: self.pile}}, do: {}}}",
        "{{as: target, do: {}}}",
        "{{at_once: {}}}",
        "{{choose: {{rest: {{when: self.health < 2, steps: {{heal_self: 1}}}}, other: {}}}}}"};
    if (depth == 0 || choices_.one_in(3)) return choices_.among(plain);
    const char* holder = choices_.among(holders);
    return fmt::format(fmt::runtime(holder), steps(depth - 1));
  }

  Choices choices_;
};

unsigned seeds(unsigned usual) {
  const char* more = std::getenv("BATTLECALC_SEEDS");  // NOLINT(concurrency-mt-unsafe): no thread sets any.
  return more != nullptr ? static_cast<unsigned>(std::stoul(more)) : usual;
}

TEST(GeneratedSteps, TheTwoEnginesAgree) {
  for (unsigned seed = 0; seed < seeds(30); ++seed) {
    const std::string text = StepWriter{seed}.game();
    SCOPED_TRACE(text);
    Result exact;
    ASSERT_NO_THROW(exact = result_of(text));
    EXPECT_TRUE(agrees(result_of(text, by_sampling), exact));
  }
}

/// One blow, with any of the schedules and triggers that may tell two ways of writing it apart.
TEST(GeneratedSteps, AreTheSameGameAsHitAndDamage) {
  const std::array hits{"chance(60%)", "d6 + self.power > 4", "target.health > 1 or chance(25%)"};
  const std::array damages{"d2", "self.power", "d3 - self.power", "ceil(self.health / 2)"};
  const std::array schedules{"rounds",
                             "alternating",
                             "simultaneous",
                             "{policy: rounds, initiative: d2, attacks: self.power}",
                             "{policy: timed, interval: self.power + 1}",
                             "{policy: rounds, strikes: 2}"};
  const std::array triggers{"{}", "{burst: {event: fall, target: {side: enemies}, steps: {harm_target: 1}}}",
                            "{soak: {event: before_damage, uses: 1, steps: {set: {amount: amount - 1}}}}",
                            "{mend: {event: round_end, uses: 1, steps: {heal_self: 1}}}"};
  const std::array sides{"{health: 3}", "{health: 4, power: 2}", "[{health: 2, count: 2}]",
                         "[{health: 1}, {health: 3, power: 2}]"};
  for (unsigned seed = 0; seed < seeds(40); ++seed) {
    Choices choices{seed};
    const std::string hit = choices.among(hits);
    const std::string damage = choices.among(damages);
    const std::string schedule = choices.among(schedules);
    const std::string trigger =
        choices.among(schedule.find("timed") == std::string::npos
                          ? triggers
                          : std::array{triggers[0], triggers[1], triggers[2], triggers[2]});
    const std::string attacker = choices.among(sides);
    const std::string defender = choices.among(sides);
    const auto written_as = [&](const std::string& blow) {
      return fmt::format(
          "ruleset:\n  stats: {{health: whole, power: {{type: whole, default: 1}}}}\n  schedule: {}\n  "
          "triggers: {}\n  {}\n"
          "attacker: {}\ndefender: {}\n",
          schedule, trigger, blow, attacker, defender);
    };
    const std::string short_way = written_as(fmt::format("hit: {}\n  damage: {}", hit, damage));
    const Result expected = result_of(short_way);
    for (const std::string& steps :
         {fmt::format("steps: {{attack: {{hit: '{}', damage: '{}'}}}}", hit, damage),
          fmt::format(
              "steps: [{{let: {{lands: '{}'}}}}, {{if: not lands, then: stop}}, {{harm_target: '{}'}}]", hit,
              damage)}) {
      const Result found = result_of(written_as(steps));
      for (const char* metric :
           {"attacker_win", "defender_win", "draw", "duration", "attacker_health_left",
            "defender_health_left", "attacker_damage_taken", "defender_losses", "attacker_attacks_to_win"}) {
        EXPECT_THAT(value_of(found, metric),
                    testing::NanSensitiveDoubleNear(value_of(expected, metric), 1e-6))
            << metric << " in\n"
            << written_as(steps);
      }
    }
  }
}

}  // namespace
}  // namespace battlecalc::battle_tests
