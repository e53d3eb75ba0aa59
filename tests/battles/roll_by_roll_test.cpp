// Generated duels, against a simulator that shares no code with the engines. It counts health and time in
// whole thirtieths, so it has no rounding error.
#include <algorithm>
#include <cmath>

#include "tests/battles/support.hpp"

namespace battlecalc::battle_tests {
namespace {

constexpr int parts_in_one = 30;
enum class Pace { rounds, simultaneous, timed, timed_together };

/// Every amount is in thirtieths. Of a pair, the attacker's is first.
struct PlainDuel {
  Pace pace;
  int step;  ///< Damage is a roll times this.
  int damage_die;
  int hit_needs;  ///< On a d6.
  int threshold;  ///< At or below it, a target takes one more step of damage.
  int drain;      ///< Healed by a striker that hits.
  int relief;     ///< Healed by a target that is missed.
  int strain;     ///< Lost by a striker that misses.
  int attacks_die;
  bool rolls_initiative;
  bool rerolls;
  std::array<int, 2> health;
  std::array<int, 2> interval;
};

PlainDuel generated_duel(unsigned seed) {
  Choices choices{seed};
  const int step = choices.among(std::array{3, 10, 21});
  const int beat = choices.among(std::array{3, 10});
  const bool is_plain = choices.one_in(4);
  const auto perhaps = [&](int amount) { return is_plain || choices.one_in(3) ? 0 : amount; };
  return {.pace = static_cast<Pace>(seed % 4),
          .step = step,
          .damage_die = choices.from(2, 3),
          .hit_needs = choices.from(2, 3),
          .threshold = perhaps(step * choices.from(2, 3)),
          .drain = perhaps(step),
          .relief = perhaps(step),
          .strain = perhaps(step * choices.from(0, 1)),
          .attacks_die = choices.from(1, 3),
          .rolls_initiative = choices.one_in(2),
          .rerolls = choices.one_in(2),
          .health = {step * choices.from(3, 6), step * choices.from(3, 6)},
          .interval = {beat * choices.from(1, 3), beat * choices.from(1, 3)}};
}

bool is_timed(const PlainDuel& duel) { return duel.pace >= Pace::timed; }

std::string schedule_of(const PlainDuel& duel) {
  if (is_timed(duel)) {
    return fmt::format("timed, interval: self.wait / 30, ties: {}",
                       duel.pace == Pace::timed ? "attacker" : "together");
  }
  if (duel.pace == Pace::simultaneous) return fmt::format("simultaneous, attacks: d{}", duel.attacks_die);
  return fmt::format("rounds, attacks: d{}, initiative: {}, reroll: {}", duel.attacks_die,
                     duel.rolls_initiative ? "d4" : "0", duel.rerolls);
}

std::string text_of(const PlainDuel& duel) {
  std::string text = fmt::format(
      "ruleset:\n  stats: {{health: real, wait: whole}}\n  schedule: {{policy: {}}}\n  hit: d6 >= {}\n"
      "  damage: (d{}{}) * ({} / 30)\n",
      schedule_of(duel), duel.hit_needs, duel.damage_die,
      duel.threshold > 0 ? fmt::format(" + count(target.health <= {} / 30)", duel.threshold) : "", duel.step);
  if (duel.drain + duel.relief + duel.strain > 0) {
    text += fmt::format(
        "  effects:\n  - {{when: hit, heal_self: {} / 30}}\n"
        "  - {{when: not hit, heal_target: {} / 30, harm_self: {} / 30}}\n",
        duel.drain, duel.relief, duel.strain);
  }
  for (const std::size_t side : {0U, 1U}) {
    text += fmt::format("{}: {{health: {}, wait: {}}}\n", side == 0 ? "attacker" : "defender",
                        duel.health.at(side) / double{parts_in_one}, duel.interval.at(side));
  }
  return text;
}

/// One fight, played with real dice.
class PlainFight {
 public:
  PlainFight(const PlainDuel& duel, Choices& dice) : duel_(duel), dice_(dice), health_(duel.health) {}

  static constexpr std::array metrics{"attacker_win", "defender_win",         "draw",
                                      "duration",     "attacker_health_left", "defender_health_left"};

  std::array<double, metrics.size()> play() {
    const double duration = is_timed(duel_) ? play_by_the_clock() : play_rounds();
    const auto chance = [](bool holds) { return holds ? 1.0 : 0.0; };
    return {chance(health_[0] > 0),
            chance(health_[1] > 0),
            chance(health_[0] + health_[1] == 0),
            duration,
            health_[0] / double{parts_in_one},
            health_[1] / double{parts_in_one}};
  }

 private:
  bool goes_on() const { return health_[0] > 0 && health_[1] > 0; }
  int roll(int sides) { return dice_.from(1, sides); }

  void add_blow(std::size_t self, std::array<int, 2>& changes) {
    const std::size_t target = 1 - self;
    const auto add = [&](std::size_t side, int change) {
      changes.at(side) += std::min(change, duel_.health.at(side) - health_.at(side));
    };
    if (roll(6) >= duel_.hit_needs) {
      add(target, -duel_.step * (roll(duel_.damage_die) + (health_.at(target) <= duel_.threshold ? 1 : 0)));
      add(self, duel_.drain);
    } else {
      add(target, duel_.relief);
      add(self, -duel_.strain);
    }
  }

  void strike(bool attacker_does, bool defender_does) {
    if (!goes_on()) return;
    std::array<int, 2> changes{};
    if (attacker_does) add_blow(0, changes);
    if (defender_does) add_blow(1, changes);
    for (const std::size_t side : {0U, 1U})
      health_.at(side) = std::clamp(health_.at(side) + changes.at(side), 0, duel_.health.at(side));
  }

  void play_round(std::size_t first) {
    const std::array attacks{roll(duel_.attacks_die), roll(duel_.attacks_die)};
    if (duel_.pace == Pace::simultaneous) {
      for (int turn = 0; turn < duel_.attacks_die; ++turn) strike(turn < attacks[0], turn < attacks[1]);
      return;
    }
    for (const std::size_t side : {first, 1 - first}) {
      for (int turn = 0; turn < attacks.at(side); ++turn) strike(side == 0, side == 1);
    }
  }

  double play_rounds() {
    std::size_t first = 0;
    int rounds = 0;
    for (; goes_on(); ++rounds) {
      if (duel_.rolls_initiative && (rounds == 0 || duel_.rerolls)) {
        const std::array initiative{roll(4), roll(4)};
        first = initiative[0] >= initiative[1] ? 0 : 1;
      }
      play_round(first);
    }
    return rounds;
  }

  double play_by_the_clock() {
    std::array<int, 2> next{};
    int now = 0;
    while (goes_on()) {
      now = std::min(next[0], next[1]);
      const bool attacker_does = next[0] == now;
      const bool defender_does = next[1] == now && (!attacker_does || duel_.pace == Pace::timed_together);
      strike(attacker_does, defender_does);
      if (attacker_does) next[0] += duel_.interval[0];
      if (defender_does) next[1] += duel_.interval[1];
    }
    return now / double{parts_in_one};
  }

  const PlainDuel& duel_;
  Choices& dice_;
  std::array<int, 2> health_;
};

void expect_plain_fights_agree(const PlainDuel& duel, const Result& exact, Choices& dice) {
  constexpr int trials = 2000;
  std::array<double, PlainFight::metrics.size()> means{};
  auto squares = means;
  for (int trial = 0; trial < trials; ++trial) {
    const auto figures = PlainFight{duel, dice}.play();
    for (std::size_t index = 0; index < figures.size(); ++index) {
      means[index] += figures[index] / trials;
      squares[index] += figures[index] * figures[index] / trials;
    }
  }
  for (std::size_t index = 0; index < means.size(); ++index) {
    const double error = std::sqrt(std::max(0.0, squares[index] - means[index] * means[index]) / trials);
    EXPECT_NEAR(value_of(exact, PlainFight::metrics[index]), means[index], 5 * error + 10.0 / trials)
        << PlainFight::metrics[index];
  }
}

TEST(GeneratedDuels, BothEnginesAgreeWithARollByRollSimulator) {
  Choices dice{1};
  for (unsigned seed = 0; seed < 32; ++seed) {
    const PlainDuel duel = generated_duel(seed);
    SCOPED_TRACE(text_of(duel));
    const Result exact = result_of(text_of(duel));
    expect_plain_fights_agree(duel, exact, dice);
    EXPECT_TRUE(agrees(result_of(text_of(duel), by_sampling), exact));
  }
}

}  // namespace
}  // namespace battlecalc::battle_tests
