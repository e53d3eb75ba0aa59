#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "battlecalc/document/errors.hpp"
#include "battlecalc/model/format.hpp"
#include "battlecalc/policy/duel.hpp"
#include "battlecalc/policy/strike_cache.hpp"
#include "battlecalc/policy/turn_taking.hpp"

namespace battlecalc {
namespace {

/// What all of a chain's walkers share.
struct DuelSetup {
  DuelSlots duel;
  Scenario scenario;
  State conditions;
  Schedule opening;
  bool schedule_is_fixed = true;
};

/// Health after a change. Fractions are kept to 13 digits of the starting health, so that the same
/// blows in any order reach the same state.
double changed_health(double health, double change, double full) {
  const double left = health + change;
  if (left == std::rint(left)) return std::max(0.0, left);
  const double scale = std::pow(10.0, std::clamp(13 - std::ceil(std::log10(full)), 0.0, 300.0));
  const double kept = (std::rint(health * scale) + std::rint(change * scale)) / scale;
  return change < 0 && kept <= full * rounding_slack ? 0 : kept;
}

std::string blow_in_words(const Options::Option& option, const DuelSlots& duel) {
  const auto& [blow, aftermath] = option;
  std::string words = "misses";
  if (blow.landed)
    words = (blow.critical ? "lands a critical for " : "hits for ") + format_number(blow.damage);
  const auto add_change = [&](std::string_view who, double change) {
    if (change == 0) return;
    words += fmt::format(", {}{} {}", who, change > 0 ? "heals" : "loses", format_number(std::abs(change)));
  };
  add_change("", aftermath.self_health);
  add_change("the target ", aftermath.target_health);
  for (const Aftermath::Status& status : aftermath.statuses) {
    words +=
        fmt::format(", sets {} {} to {}", status.of_target ? "the target's" : "its",
                    duel.statuses[static_cast<std::size_t>(status.index)].name, format_number(status.value));
  }
  return words;
}

/// The state is each side's health and statuses, and then the schedule's cursor.
class DuelWalker final : public Walker {
 public:
  explicit DuelWalker(std::shared_ptr<const DuelSetup> setup)
      : setup_(std::move(setup)),
        width_(setup_->conditions.size() / 2),
        turns_(make_turn_taking(setup_->opening)),
        strikes_{{setup_->duel, setup_->scenario, Side::attacker},
                 {setup_->duel, setup_->scenario, Side::defender}} {}

  State start() override {
    State state = setup_->conditions;
    for (const double word : turns_->start()) state.push_back(word);
    return state;
  }

  bool is_over(StateView state) override {
    return state[at(Side::attacker)] <= 0 || state[at(Side::defender)] <= 0 ||
           turns_->is_over(cursor_of(state));
  }

  Ending judge(StateView state) override {
    const PerSide<double> health{state[at(Side::attacker)], state[at(Side::defender)]};
    Ending ending{.outcome = outcome_when({health.attacker > 0, health.defender > 0}), .health_left = health};
    for (const Side side : both_sides) {
      const double lost = std::max(0.0, setup_->conditions[at(side)] - health[side]);
      ending.losses[side] = setup_->duel.health_counts_units ? lost : static_cast<double>(health[side] <= 0);
    }
    return ending;
  }

  void step(StateView state, Step& step) override {
    const auto ask = [&]() -> const Schedule& { return schedule_in(state, step); };
    const TurnTaking::Next next = turns_->next(cursor_of(state), std::cref(ask));
    if (!next.turn) {
      pass_time(next, step);
    } else if (*next.turn == Turn::both) {
      strike_at_once(state, next, step);
    } else {
      strike_alone(*next.turn == Turn::attacker ? Side::attacker : Side::defender, state, next, step);
    }
  }

 private:
  /// The sum of a step's blows, so that healing and harm at one instant do not depend on an order.
  struct Changes {
    PerSide<double> health{};
    PerSide<double> damage{};
  };

  std::size_t at(Side side) const { return side == Side::attacker ? 0 : width_; }

  TurnTaking::Cursor cursor_of(StateView state) const {
    return {state[2 * width_], state[2 * width_ + 1], state[2 * width_ + 2]};
  }

  const Schedule& schedule_in(StateView state, Draws& draws) {
    if (setup_->schedule_is_fixed) return setup_->opening;
    Situation situation{setup_->duel, setup_->scenario, state, &draws};
    return schedule_ = ask_schedule(setup_->duel, situation.context(Side::attacker));
  }

  void pass_time(const TurnTaking::Next& next, Step& step) {
    const std::vector<Weighted<TurnTaking::Cursor>> cursors =
        next.draw.empty() ? std::vector<Weighted<TurnTaking::Cursor>>{{1, next.cursor}} : next.draw;
    chances_.clear();
    for (const auto& cursor : cursors) chances_.push_back(cursor.chance);
    step.branch({.ticks = next.ticks}, chances_,
                [&](std::size_t index, State& after) { return settle({}, cursors[index].value, after); });
  }

  void strike_alone(Side side, StateView state, const TurnTaking::Next& next, Step& step) {
    const Options& strike = strikes_[side].in(state, step);
    Step::Effort effort{.ticks = next.ticks};
    effort.attacks[side] = 1;
    const bool narrating = step.narrating();
    step.branch(effort, strike.chances, [&](std::size_t index, State& after) {
      Changes changes;
      apply(side, strike.options[index], changes, after);
      set_statuses(side, strike.options[index].aftermath, true, after);
      if (narrating) step.narrate(side, blow_in_words(strike.options[index], setup_->duel));
      return settle(changes, next.cursor, after);
    });
  }

  void strike_at_once(StateView state, const TurnTaking::Next& next, Step& step) {
    const Options& attack = strikes_.attacker.in(state, step);
    const Options& reply = strikes_.defender.in(state, step);
    if (attack.chances.size() * reply.chances.size() > Distribution::max_pieces) {
      throw Refusal(
          fmt::format("two blows at once can go more ways than the limit of {}", Distribution::max_pieces));
    }
    chances_.clear();
    for (const double first : attack.chances) {
      for (const double second : reply.chances) chances_.push_back(first * second);
    }
    step.branch({next.ticks, {1, 1}}, chances_, [&](std::size_t index, State& after) {
      const PerSide<const Options::Option*> options{&attack.options[index / reply.options.size()],
                                                    &reply.options[index % reply.options.size()]};
      Changes changes;
      for (const Side side : both_sides) {
        apply(side, *options[side], changes, after);
        if (step.narrating()) step.narrate(side, blow_in_words(*options[side], setup_->duel));
      }
      for (const Side side : both_sides) set_statuses(side, options[side]->aftermath, true, after);
      return settle(changes, next.cursor, after);
    });
  }

  void apply(Side side, const Options::Option& option, Changes& changes, State& after) const {
    const auto& [blow, aftermath] = option;
    const Side target = opponent(side);
    changes.health[side] += aftermath.self_health;
    changes.damage[side] += std::max(0.0, -aftermath.self_health);
    changes.health[target] += aftermath.target_health - blow.damage;
    changes.damage[target] += blow.damage + std::max(0.0, -aftermath.target_health);
    set_statuses(side, aftermath, false, after);
  }

  /// What a side sets on its target comes last, and so holds over what the target sets on itself.
  void set_statuses(Side side, const Aftermath& aftermath, bool of_target, State& after) const {
    for (const Aftermath::Status& status : aftermath.statuses) {
      if (status.of_target != of_target) continue;
      after[at(of_target ? opponent(side) : side) + 1 + static_cast<std::size_t>(status.index)] =
          status.value;
    }
  }

  PerSide<double> settle(const Changes& changes, const TurnTaking::Cursor& cursor, State& after) const {
    for (const Side side : both_sides) {
      if (changes.health[side] == 0 || setup_->opening.never_falls[side]) continue;
      after[at(side)] = changed_health(after[at(side)], changes.health[side], setup_->conditions[at(side)]);
    }
    std::ranges::copy(cursor, after.end() - std::ssize(cursor));
    return changes.damage;
  }

  std::shared_ptr<const DuelSetup> setup_;
  std::size_t width_;
  std::unique_ptr<TurnTaking> turns_;
  PerSide<StrikeCache> strikes_;
  Schedule schedule_;
  std::vector<double> chances_;
};

}  // namespace

Chain make_chain(const DuelSlots& duel, const Scenario& scenario) {
  auto setup = std::make_shared<DuelSetup>(duel, scenario, starting_conditions(duel, scenario));
  Situation situation{duel, scenario, setup->conditions};
  setup->opening = ask_schedule(duel, situation.context(Side::attacker));
  setup->schedule_is_fixed = situation.is_fixed();

  const bool timed = std::holds_alternative<Timed>(setup->opening.timing);
  Chain chain{.walker = [setup] { return std::make_unique<DuelWalker>(setup); },
              .duration_unit = setup->opening.unit,
              .ticks_per_unit = timed ? Time::ticks_per_second : 1};
  for (const Side side : both_sides) {
    if (may_strike(duel, scenario, side)) chain.first_strikes[side] = first_strike(duel, scenario, side);
  }
  return chain;
}

}  // namespace battlecalc
