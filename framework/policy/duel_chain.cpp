#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "framework/document/errors.hpp"
#include "framework/model/format.hpp"
#include "framework/model/rounding.hpp"
#include "framework/policy/opening.hpp"
#include "framework/policy/strike_cache.hpp"
#include "framework/policy/turn_taking.hpp"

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

/// Fractions are kept to 13 digits of the starting health, so that the same blows in any order reach the
/// same state.
double changed_by_a_fraction(double health, double change, double full) {
  const double scale = std::pow(10.0, std::clamp(13 - std::ceil(std::log10(full)), 0.0, 300.0));
  const double kept = (std::rint(health * scale) + std::rint(change * scale)) / scale;
  return change < 0 && kept <= full * lethal_slack ? 0 : kept;
}

inline double changed_health(double health, double change, double full) {
  const double left = health + change;
  return left == std::rint(left) ? std::max(0.0, left) : changed_by_a_fraction(health, change, full);
}

std::string blow_in_words(const Options::Option& option, const DuelSlots& duel) {
  const auto& [blow, aftermath, changes] = option;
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
        cursor_size_(turns_->cursor_size()),
        strikes_{{setup_->duel, setup_->scenario, Side::attacker},
                 {setup_->duel, setup_->scenario, Side::defender}} {}

  State start() override {
    State state = setup_->conditions;
    state.resize(state.size() + cursor_size_);
    set_cursor(turns_->start(), state);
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
    const TurnTaking::Next& next = next_in(state, step);
    if (!next.turn) {
      pass_time(next, step);
    } else if (*next.turn == Turn::both) {
      strike_at_once(state, next, step);
    } else {
      strike_alone(*next.turn == Turn::attacker ? Side::attacker : Side::defender, state, next, step);
    }
  }

 private:
  std::size_t at(Side side) const { return side == Side::attacker ? 0 : width_; }

  TurnTaking::Cursor cursor_of(StateView state) const {
    const auto word = [&](std::size_t index) { return index < cursor_size_ ? state[2 * width_ + index] : 0; };
    return {word(0), word(1), word(2)};
  }

  void set_cursor(const TurnTaking::Cursor& cursor, State& state) const {
    for (std::size_t index = 0; index < cursor.size() && index < cursor_size_; ++index)
      state[2 * width_ + index] = cursor[index];
  }

  const TurnTaking::Next& next_in(StateView state, Draws& draws) {
    const TurnTaking::Cursor cursor = cursor_of(state);
    if (setup_->schedule_is_fixed && cursor == last_cursor_) return next_;
    const auto ask = [&]() -> const Schedule& {
      if (setup_->schedule_is_fixed) return setup_->opening;
      Situation situation{setup_->duel, setup_->scenario, state, &draws};
      return schedule_ = ask_schedule(setup_->duel, situation.context(Side::attacker));
    };
    next_ = turns_->next(cursor, std::cref(ask));
    last_cursor_ = cursor;
    return next_;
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
      const Options::Option& option = strike.options[index];
      for (const Aftermath::Status& status : option.aftermath.statuses) set_status(side, status, after);
      if (narrating) narrate(side, option, step);
      return settle(option.changes, next.cursor, after);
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
        changes.health[side] =
            options.attacker->changes.health[side] + options.defender->changes.health[side];
        changes.damage[side] =
            options.attacker->changes.damage[side] + options.defender->changes.damage[side];
        if (step.narrating()) narrate(side, *options[side], step);
      }
      // What a side sets on its target comes last, and so holds over what the target sets on itself.
      for (const bool of_target : {false, true}) {
        for (const Side side : both_sides) {
          for (const Aftermath::Status& status : options[side]->aftermath.statuses) {
            if (status.of_target == of_target) set_status(side, status, after);
          }
        }
      }
      return settle(changes, next.cursor, after);
    });
  }

  [[gnu::cold]] void narrate(Side side, const Options::Option& option, Step& step) const {
    step.narrate(side, blow_in_words(option, setup_->duel));
  }

  void set_status(Side striker, const Aftermath::Status& status, State& after) const {
    const Side owner = status.of_target ? opponent(striker) : striker;
    after[at(owner) + 1 + static_cast<std::size_t>(status.index)] = status.value;
  }

  PerSide<double> settle(const Changes& changes, const TurnTaking::Cursor& cursor, State& after) const {
    const auto change_health = [&](Side side) {
      if (changes.health[side] == 0 || setup_->opening.never_falls[side]) return;
      after[at(side)] = changed_health(after[at(side)], changes.health[side], setup_->conditions[at(side)]);
    };
    change_health(Side::attacker);
    change_health(Side::defender);
    set_cursor(cursor, after);
    return changes.damage;
  }

  std::shared_ptr<const DuelSetup> setup_;
  std::size_t width_;
  std::unique_ptr<TurnTaking> turns_;
  std::size_t cursor_size_;
  PerSide<StrikeCache> strikes_;
  std::optional<TurnTaking::Cursor> last_cursor_;
  TurnTaking::Next next_;  ///< From `last_cursor_`.
  Schedule schedule_;
  std::vector<double> chances_;
};

}  // namespace

Chain make_chain(Opening opening) {
  const auto setup = std::make_shared<const DuelSetup>(opening.duel, opening.scenario, opening.conditions,
                                                       opening.schedule, opening.schedule_is_fixed);
  const bool timed = std::holds_alternative<Timed>(setup->opening.timing);
  Chain chain{.walker = [setup] { return std::make_unique<DuelWalker>(setup); },
              .duration_unit = setup->opening.unit,
              .ticks_per_unit = timed ? Time::ticks_per_second : 1};
  for (const Side side : both_sides) {
    if (opening.may_strike(side)) chain.first_strikes[side] = std::move(opening.attack(side).strike);
  }
  return chain;
}

}  // namespace battlecalc
