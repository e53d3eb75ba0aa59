#include "framework/battle/rules/turn_rules.hpp"

#include <fmt/format.h>
#include <cmath>
#include <utility>

#include <algorithm>
#include <array>

#include "framework/chance/rounding.hpp"
#include "framework/document/errors.hpp"
#include "framework/formula/parsing/prose.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/format.hpp"
#include "framework/policy/schedules.hpp"

namespace battlecalc::battle {
namespace {

void check_timing(Rounds& rounds) {
  std::erase_if(rounds.orders, [](const auto& order) { return !(order.chance > 0); });
  if (rounds.orders.empty()) throw BadInput("the schedule gives no order of turns");
  if (rounds.limit && *rounds.limit < 0) throw BadInput("the limit on rounds must be 0 or more");
  double total = 0;
  for (const auto& [chance, order] : rounds.orders) {
    total += chance;
    if (order.size() > Rounds::max_turns) {
      throw Refusal(fmt::format("a round has {} turns; the limit is {}", order.size(), Rounds::max_turns));
    }
  }
  for (auto& order : rounds.orders) order.chance /= total;
}

void check_timing(const Timed& timed) {
  for (const Side side : both_sides) {
    if (timed.interval[side].ticks() == 0) {
      throw BadInput(fmt::format("the {}'s interval must be at least a nanosecond", name_of(side)));
    }
  }
}

/// For what is worked out once, as the fight starts, and so cannot make a duel a chain.
Frame unwatched(const Context& context) {
  Frame frame = context.frame();
  frame.reads = nullptr;
  return frame;
}

Distribution counts_of(const std::optional<Term>& term, double otherwise, const Context& context,
                       double most) {
  if (!term) return Distribution{otherwise};
  Distribution values = distribution_of(*term, context);
  for (const Piece& piece : values.pieces()) {
    const double value = piece.is_point() ? piece.low : std::floor(piece.low) + 0.5;
    if (const std::string fault = fault_of_count(value, most); !fault.empty()) reject(*term, context, fault);
  }
  return values;
}

Time time_of(const Term& term, const Context& context, bool may_be_zero) {
  const double seconds = term(context);
  if (const std::string fault = fault_of_time(seconds, may_be_zero); !fault.empty())
    reject(term, context, fault);
  return Time::seconds(seconds);
}

Timed clocks_of(const TurnRules& rules, const Context& context) {
  Timed timed{.first_at_a_tie = rules.ties >= Ties::coin ? Turn::attacker : static_cast<Turn>(rules.ties)};
  for (const Context& view : {context, context.reversed()}) {
    const Side side = view.self.side();
    timed.interval[side] = time_of(*rules.interval, view, false);
    if (rules.delay) timed.first[side] = time_of(*rules.delay, view, true);
    if (rules.waits_first && (*rules.waits_first)(view) != 0) timed.first[side] = timed.interval[side];
  }
  if (rules.limit) timed.limit = time_of(*rules.limit, context, true);
  return timed;
}

Rounds::Order as_turns(const std::vector<Seat>& queue) {
  Rounds::Order order;
  for (const Seat& seat : queue) {
    if (seat.joins) {
      order.back() = Turn::both;
    } else {
      order.push_back(static_cast<Turn>(seat.unit));
    }
  }
  return order;
}

Rankings rankings_in_a_duel(const TurnRules& rules, const Context& context, Chooser& chooser) {
  if (!rules.initiative) return {{1}, {{0, 0}}};
  const Frame quiet = unwatched(context);
  const Context view = rules.reroll ? context : Context{quiet};
  const std::array rolls{distribution_of(*rules.initiative, view),
                         distribution_of(*rules.initiative, view.reversed())};
  if (rolls[0].min() < rolls[0].max() || rolls[1].min() < rolls[1].max()) return rankings_of(rolls, chooser);
  return {{1}, {{rolls[0].min(), rolls[1].min()}}};
}

Rounds rounds_of(const TurnRules& rules, const Context& context) {
  constexpr int most_orders = 100'000;
  const Context reversed = context.reversed();
  std::vector<PerSide<Distribution>> phases{{counts_of(rules.attacks, 1, context, Rounds::max_turns),
                                             counts_of(rules.attacks, 1, reversed, Rounds::max_turns)}};
  if (rules.follow_ups) {
    phases.push_back({counts_of(rules.follow_ups, 0, context, Rounds::max_turns),
                      counts_of(rules.follow_ups, 0, reversed, Rounds::max_turns)});
  }
  Rounds rounds{.drawn_each_round = rules.reroll, .counts_turns = rules.counts_turns};
  Chooser chooser;
  const Rankings rankings = rankings_in_a_duel(rules, context, chooser);
  std::vector<Seat> seats;
  std::vector<Seat> queue;
  int paths = 0;
  do {
    if (++paths > most_orders)
      throw Refusal(fmt::format("a round can go in more orders than the limit of {}", most_orders));
    const std::vector<double>& values = rankings.values[chooser.pick(rankings.chances)];
    std::array<Initiative, 2> units{{{0, Side::attacker, values[0]}, {1, Side::defender, values[1]}}};
    order_units(units, rules.ties == Ties::alternate ? Ties::attacker : rules.ties, chooser, seats);
    queue.clear();
    for (const auto& [first, second] : phases) {
      const std::array turns{static_cast<int>(chooser.pick(first, "")),
                             static_cast<int>(chooser.pick(second, ""))};
      queue_turns(seats, turns, rules.interleave, true, queue);
      rounds.drawn_each_round = rounds.drawn_each_round || first.pieces().size() + second.pieces().size() > 2;
    }
    Rounds::Order order = as_turns(queue);
    const auto same = std::ranges::find(rounds.orders, order, &Weighted<Rounds::Order>::value);
    if (same != rounds.orders.end()) {
      same->chance += chooser.chance();
    } else {
      rounds.orders.push_back({chooser.chance(), std::move(order)});
    }
  } while (chooser.next_path());
  if (rules.limit)
    rounds.limit = static_cast<std::int64_t>(counts_of(rules.limit, 0, context, max_stat).min());
  return rounds;
}

/// The schedule policy's answer, checked, with its chances summing to 1.
Schedule ask_schedule(const ScheduleSlot& slot, const Context& context) {
  Schedule schedule = slot.ask(context);
  std::visit([](auto& timing) { check_timing(timing); }, schedule.timing);
  return schedule;
}

/// What a schedule policy says of `context.self`, if it met its target in a duel.
template <std::invocable<const Schedule&, Side> Read>
Term asked_of(const ScheduleSlot& slot, const Read& read) {
  return {"the schedule", [slot, read](const Context& context) {
            const Side side = context.self.side();
            return read(ask_schedule(slot, side == Side::attacker ? context : context.reversed()), side);
          }};
}

const Timed& timed_in(const Schedule& schedule) {
  if (const auto* timed = std::get_if<Timed>(&schedule.timing)) return *timed;
  throw BadInput("a schedule cannot change between rounds and seconds during a fight");
}

std::string_view ties_in_words(Ties ties) {
  constexpr std::array<std::string_view, 5> words{"the attacker goes first", "the defender goes first",
                                                  "both strike at once", "a coin decides who goes first",
                                                  "the sides take turns, the attacker first"};
  return words.at(static_cast<std::size_t>(ties));
}

std::string times_in_words(const Term& times) {
  if (times.formula() != nullptr && times.formula()->expr().kind() == formula::Kind::condition)
    return "once if " + formula::condition_in_prose(times.words());
  return times.words() == "1" ? "once" : formula::in_prose(times.words()) + " times";
}

std::string rounds_in_words(const TurnRules& rules) {
  if (!rules.attacks && !rules.initiative && !rules.follow_ups && rules.ties == Ties::attacker) {
    return rules.counts_turns ? AlternatingTurns::describe() : StrikeAndRetaliate::describe();
  }
  std::string words = fmt::format("In a round each side strikes {}{}.",
                                  rules.attacks ? times_in_words(*rules.attacks) : "once",
                                  rules.interleave ? ", one strike at a time in turn" : "");
  if (rules.initiative) {
    words += fmt::format(" Initiative is {}. The higher goes first{}; at a tie {}.",
                         formula::in_prose(rules.initiative->words()),
                         rules.reroll ? "" : " for the whole fight", ties_in_words(rules.ties));
  } else {
    words.back() = ';';
    words += fmt::format(" {}.", ties_in_words(rules.ties));
  }
  if (rules.follow_ups)
    words += fmt::format(" Then a side strikes again, {}.", times_in_words(*rules.follow_ups));
  return words;
}

}  // namespace

Schedule TurnRules::turns_of_a_duel(const Context& context) const {
  if (policy) return ask_schedule(*policy, context);
  Schedule schedule{.unit = unit};
  if (interval) {
    schedule.timing = clocks_of(*this, context);
  } else {
    schedule.timing = rounds_of(*this, context);
  }
  if (never_falls)
    schedule.never_falls = {(*never_falls)(context) != 0, (*never_falls)(context.reversed()) != 0};
  std::visit([](auto& timing) { check_timing(timing); }, schedule.timing);
  return schedule;
}

std::string TurnRules::describe() const {
  if (round) return "Each round follows the steps that the ruleset gives.";
  std::string text = interval ? fmt::format("Each side attacks every {} seconds. At the same instant {}.",
                                            formula::in_prose(interval->words()), ties_in_words(ties))
                              : rounds_in_words(*this);
  if (declare) text += " Each unit chooses its action as the round starts.";
  if (delay) text += " Its first attack comes after " + formula::in_prose(delay->words()) + " seconds.";
  if (waits_first)
    text += " It waits one interval first when " + formula::condition_in_prose(waits_first->words()) + '.';
  if (strikes) text += " A turn has " + formula::in_prose(strikes->words()) + " strikes.";
  if (limit) {
    std::string noun = counts_turns ? "rounds" : unit;
    if (limit->words() == "1" && noun.ends_with('s')) noun.pop_back();
    text += fmt::format(" The fight stops after {} {}.", formula::in_prose(limit->words()), noun);
  }
  if (until) text += " The fight stops once " + formula::condition_in_prose(until->words()) + '.';
  if (never_falls)
    text += " A side never falls when " + formula::condition_in_prose(never_falls->words()) + '.';
  return text;
}

TurnRules TurnRules::asked(const Context& opening) const {
  if (!policy) return *this;
  const ScheduleSlot& slot = *policy;
  const Schedule schedule = ask_schedule(slot, opening);
  TurnRules rules{.never_falls = asked_of(
                      slot, [](const Schedule& now, Side side) { return now.never_falls[side] ? 1.0 : 0.0; }),
                  .unit = schedule.unit};
  if (const auto* rounds = std::get_if<Rounds>(&schedule.timing)) {
    if (rounds->limit) rules.limit = static_cast<double>(*rounds->limit);
    rules.counts_turns = rounds->counts_turns;
    rules.policy = policy;
    return rules;
  }
  const Timed& timed = timed_in(schedule);
  rules.interval = asked_of(
      slot, [](const Schedule& now, Side side) { return timed_in(now).interval[side].in_seconds(); });
  rules.delay =
      asked_of(slot, [](const Schedule& now, Side side) { return timed_in(now).first[side].in_seconds(); });
  if (timed.limit) rules.limit = timed.limit->in_seconds();
  rules.ties = static_cast<Ties>(timed.first_at_a_tie);
  return rules;
}

void repeat_turns(Rounds& rounds, PerSide<int> strikes) {
  for (auto& [chance, order] : rounds.orders) {
    Rounds::Order repeated;
    for (const Turn turn : order) {
      const int times = turn == Turn::defender ? strikes.defender : strikes.attacker;
      repeated.insert(repeated.end(), static_cast<std::size_t>(times), turn);
      if (repeated.size() > Rounds::max_turns) break;
    }
    order = std::move(repeated);
  }
  check_timing(rounds);
}

}  // namespace battlecalc::battle
