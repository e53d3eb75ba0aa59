#include "rulesets/polytopia-game/assault.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>
#include <utility>

namespace battlecalc::polytopia_game {
namespace {

Score score_after(Score score, const Exchange& exchange, const Combatant& attacker,
                  const Combatant& defender) {
  score.health.attacker -= exchange.before.attacker_health - exchange.after.attacker_health;
  score.health.defender = exchange.after.defender.health;
  if (exchange.after.attacker_health == 0) {
    ++score.losses.attacker;
    score.stars_lost.attacker += attacker.stars;
  }
  if (score.health.defender == 0) {
    score.losses.defender = 1;
    score.stars_lost.defender = defender.stars;
  }
  return score;
}

PerSide<double> as_real(const PerSide<std::int64_t>& counts) {
  return {static_cast<double>(counts.attacker), static_cast<double>(counts.defender)};
}

struct NamedAssault {
  Assault assault;
  Scenario scenario;
};

class AssaultWalker : public Walker {
 public:
  explicit AssaultWalker(std::shared_ptr<const NamedAssault> fight) : fight_(std::move(fight)) {}

  State start() override { return {0}; }
  bool is_over(StateView state) override { return done(state) == fight_->assault.events.size(); }

  void step(StateView state, Step& step) override {
    const Assault::Event& event = fight_->assault.events[done(state)];
    const Exchange& exchange = event.exchange;
    const int blows = exchange.is_sting ? 0 : 1;
    const Step::Effort effort{.ticks = blows,
                              .attacks = as_real({blows, exchange.unanswered.empty() ? 1 : 0})};
    step.advance(effort, [&](State& next) {
      ++next[0];
      if (step.narrating()) step.narrate(std::nullopt, words(event));
      return as_real({exchange.taken, exchange.dealt});
    });
  }

  Ending judge(StateView state) override {
    const Score& score = fight_->assault.after(done(state));
    // The attacker has won once the defender is gone, even if the last attacker fell to do it.
    const Outcome outcome =
        score.health.defender == 0 ? Outcome::attacker_win : outcome_when({score.health.attacker > 0, true});
    return {.outcome = outcome, .health_left = as_real(score.health), .losses = as_real(score.losses)};
  }

 private:
  static std::size_t done(StateView state) { return static_cast<std::size_t>(state[0]); }

  std::string words(const Assault::Event& event) const {
    const Exchange& exchange = event.exchange;
    std::vector<std::string> parts;
    if (exchange.is_sting) {
      parts.push_back(fmt::format("is stung for {}", exchange.taken));
    } else {
      parts.push_back(fmt::format("deals {}", exchange.dealt));
      if (exchange.unanswered.empty()) parts.push_back(fmt::format("takes {}", exchange.taken));
    }
    for (std::string& effect : effects_of(exchange)) parts.push_back(std::move(effect));
    return fmt::format("{} {}", unit_name(fight_->scenario, Side::attacker, event.attacker),
                       fmt::join(parts, ", "));
  }

  std::shared_ptr<const NamedAssault> fight_;
};

}  // namespace

Assault play(Engagement engagement) {
  Assault assault{.engagement = std::move(engagement)};
  const auto& [attackers, defender] = assault.engagement;
  for (const Combatant& attacker : attackers) assault.start.health.attacker += attacker.start.health;
  assault.start.health.defender = defender.start.health;

  Condition condition = defender.start;
  for (std::size_t index = 0; index < attackers.size() && condition.health > 0; ++index) {
    std::vector<Exchange> exchanges;
    condition = take_turn(attackers[index], defender, condition, &exchanges).defender;
    for (const Exchange& exchange : exchanges) {
      assault.events.push_back(
          {index, exchange, score_after(assault.end(), exchange, attackers[index], defender)});
    }
  }
  return assault;
}

std::vector<std::string> effects_of(const Exchange& exchange) {
  const Condition& before = exchange.before.defender;
  const Condition& after = exchange.after.defender;
  std::vector<std::string> effects;
  if (after.poisoned && !before.poisoned) effects.emplace_back("poisons");
  if (after.frozen && !before.frozen) effects.emplace_back("freezes");
  if (after.health == 0) effects.emplace_back(after.captured ? "captures" : "kills");
  if (exchange.after.attacker_health == 0) effects.emplace_back("falls");
  return effects;
}

std::string unit_name(const Scenario& scenario, Side side, std::size_t index) {
  const std::string& name = scenario.sides[side][index].name;
  if (!name.empty()) return name;
  return side == Side::attacker ? fmt::format("Attacker {}", index + 1) : "Defender";
}

Chain assault_chain(const Scenario& scenario, const Roster& roster) {
  const auto fight =
      std::make_shared<const NamedAssault>(NamedAssault{play(engagement_of(scenario, roster)), scenario});
  return {.walker = [fight] { return std::make_unique<AssaultWalker>(fight); }, .duration_unit = "blows"};
}

}  // namespace battlecalc::polytopia_game
