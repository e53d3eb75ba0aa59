#include "framework/formula/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "framework/formula/formula.hpp"
#include "framework/formula/ranges.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/format.hpp"
#include "framework/policy/schedules.hpp"

namespace battlecalc::formula {
namespace {

using Counts = std::vector<Weighted<PerSide<int>>>;

/// The whole numbers from 0 to `most` that a formula may give.
Distribution whole_numbers(const Formula& formula, const Context& context, double most) {
  Evaluator evaluator{*formula.program, context};
  Distribution values = evaluator.distribution(formula.root);
  if (!values.is_whole() || values.min() < 0 || values.max() > most) {
    const double shown = values.max() > most ? values.max() : values.min();
    reject(
        formula, evaluator,
        fmt::format("expected a whole number from 0 to the limit of {}, not {}", most, format_number(shown)));
  }
  return values;
}

void require_few_orders(std::size_t count, const Formula& blamed) {
  if (count <= max_orders) return;
  throw Refusal({problem_at(blamed.source(), 0,
                            fmt::format("a round can go in more orders than the limit of {}", max_orders))});
}

Counts counts_of(const std::optional<Formula>& formula, int otherwise, const Context& context) {
  if (!formula) return {{1, {otherwise, otherwise}}};
  const Distribution attackers = whole_numbers(*formula, context, Rounds::max_turns);
  const Distribution defenders = whole_numbers(*formula, context.reversed(), Rounds::max_turns);
  require_few_orders(attackers.pieces().size() * defenders.pieces().size(), *formula);
  Counts counts;
  for (const Piece& one : attackers.pieces()) {
    for (const Piece& other : defenders.pieces()) {
      counts.push_back({one.chance * other.chance, {static_cast<int>(one.low), static_cast<int>(other.low)}});
    }
  }
  return counts;
}

/// The chance that each `Turn` opens a round.
std::array<double, 3> chances_to_lead(const RoundsPolicy& policy, const Context& context) {
  std::array<double, 3> chances{};
  double tied = 1;
  if (const auto& initiative = policy.initiative) {
    const auto roll = [&](const Context& view) {
      return Evaluator{*initiative->program, view}.distribution(initiative->root);
    };
    const Distribution attackers = roll(context);
    const Distribution defenders = roll(context.reversed());
    if (attackers.pieces().size() * defenders.pieces().size() > max_steps) {
      throw Refusal({problem_at(
          initiative->source(), 0,
          fmt::format("both sides' initiative can fall in more than the limit of {} ways", max_steps))});
    }
    chances = {chance_less(defenders, attackers), chance_less(attackers, defenders), 0};
    tied = snap_to_whole(1 - chances[0] - chances[1]);
  }
  if (policy.ties == Ties::coin) return {chances[0] + tied / 2, chances[1] + tied / 2, 0};
  chances.at(static_cast<std::size_t>(policy.ties)) += tied;
  return chances;
}

void add_turns(Turn lead, PerSide<int> left, bool interleave, Rounds::Order& order) {
  for (; lead == Turn::both && left.attacker > 0 && left.defender > 0; --left.attacker, --left.defender) {
    order.push_back(Turn::both);
  }
  for (Side side = lead == Turn::defender ? Side::defender : Side::attacker;
       left.attacker + left.defender > 0; side = opponent(side)) {
    const int run = interleave ? std::min(left[side], 1) : left[side];
    order.insert(order.end(), static_cast<std::size_t>(run), turn_of(side));
    left[side] -= run;
  }
}

PerSide<bool> who_never_falls(const std::optional<Formula>& formula, const Context& context) {
  if (!formula) return {};
  return {value_of(*formula, context) != 0, value_of(*formula, context.reversed()) != 0};
}

Time time_of(const Formula& formula, const Context& context, double least) {
  Evaluator evaluator{*formula.program, context};
  const double seconds = evaluator.number(formula.root);
  if (seconds < least || seconds > Time::max_seconds) {
    reject(formula, evaluator,
           fmt::format("expected a time {} to the limit of {} seconds, not {}",
                       least > 0 ? "above 0 and up" : "from 0", Time::max_seconds, format_number(seconds)));
  }
  return Time::seconds(seconds);
}

std::string_view ties_in_words(Ties ties) {
  constexpr std::array<std::string_view, 4> words{"the attacker goes first", "the defender goes first",
                                                  "both strike at once", "a coin decides who goes first"};
  return words.at(static_cast<std::size_t>(ties));
}

std::string ending_in_words(const std::optional<Formula>& limit, const std::string& unit,
                            const std::optional<Formula>& never_falls) {
  std::string words;
  if (limit) words += fmt::format(" The fight stops after {} {}.", words_of(*limit), unit);
  if (never_falls) words += fmt::format(" A side never falls when {}.", words_of(*never_falls));
  return words;
}

}  // namespace

Schedule RoundsPolicy::schedule(const Context& context) const {
  const std::array<double, 3> leads = chances_to_lead(*this, context);
  const Counts first = counts_of(attacks, 1, context);
  const Counts extra = counts_of(follow_ups, 0, context);
  if (follow_ups) require_few_orders(first.size() * extra.size(), *follow_ups);

  Rounds rounds{.drawn_each_round = reroll, .counts_turns = counts_turns};
  for (const Turn lead : {Turn::attacker, Turn::defender, Turn::both}) {
    const double chance = leads.at(static_cast<std::size_t>(lead));
    if (chance <= 0) continue;
    for (const auto& strikes : first) {
      for (const auto& more : extra) {
        rounds.orders.push_back({chance * strikes.chance * more.chance, {}});
        add_turns(lead, strikes.value, interleave, rounds.orders.back().value);
        add_turns(lead, more.value, interleave, rounds.orders.back().value);
      }
    }
  }
  if (limit) rounds.limit = static_cast<std::int64_t>(whole_numbers(*limit, context, max_stat).min());
  return {std::move(rounds), unit, who_never_falls(never_falls, context)};
}

std::string RoundsPolicy::describe() const {
  std::string words;
  if (!attacks && !initiative && !follow_ups && ties == Ties::attacker) {
    words = counts_turns ? AlternatingTurns::describe() : StrikeAndRetaliate::describe();
  } else {
    words =
        fmt::format("In a round each side strikes {}{}.", attacks ? words_of(*attacks) + " times" : "once",
                    interleave ? ", one strike at a time in turn" : "");
    if (initiative) {
      words += fmt::format(" Initiative is {}. The higher goes first{}; at a tie {}.", words_of(*initiative),
                           reroll ? "" : " for the whole fight", ties_in_words(ties));
    } else {
      words.back() = ';';
      words += fmt::format(" {}.", ties_in_words(ties));
    }
    if (follow_ups) words += fmt::format(" Then a side strikes again by {}.", words_of(*follow_ups));
  }
  return words + ending_in_words(limit, counts_turns ? "rounds" : unit, never_falls);
}

Schedule ClockPolicy::schedule(const Context& context) const {
  Timed timed{.first_at_a_tie = static_cast<Turn>(ties)};
  for (const Context& view : {context, context.reversed()}) {
    const Side side = view.self.side();
    timed.interval[side] = time_of(interval, view, 1.0 / Time::ticks_per_second);
    if (delay && delay->expr().kind == Kind::number) {
      timed.first[side] = time_of(*delay, view, 0);
    } else if (delay && value_of(*delay, view) != 0) {
      timed.first[side] = timed.interval[side];
    }
  }
  if (limit) timed.limit = time_of(*limit, context, 0);
  return {timed, "seconds", who_never_falls(never_falls, context)};
}

std::string ClockPolicy::describe() const {
  std::string words = fmt::format("Each side attacks every {} seconds. At the same instant {}.",
                                  words_of(interval), ties_in_words(ties));
  if (delay) {
    words += delay->expr().kind == Kind::number
                 ? " Its first attack comes after " + words_of(*delay) + " seconds."
                 : " It waits one interval first when " + words_of(*delay) + '.';
  }
  return words + ending_in_words(limit, "seconds", never_falls);
}

}  // namespace battlecalc::formula
