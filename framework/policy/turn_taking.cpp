#include "framework/policy/turn_taking.hpp"

#include <algorithm>
#include <map>

#include "framework/document/errors.hpp"

namespace battlecalc {
namespace {

template <class Timing>
const Timing& timing_of(const Schedule& schedule) {
  if (const auto* timing = std::get_if<Timing>(&schedule.timing)) return *timing;
  throw BadInput("a schedule cannot change between rounds and seconds during a fight");
}

/// The cursor is (the turns left in this round, the rounds played). Rounds are counted only under a limit,
/// so that an endless fight returns to the same states.
class RoundByRound final : public TurnTaking {
 public:
  explicit RoundByRound(const Rounds& opening) : limit_(opening.limit), counts_turns_(opening.counts_turns) {}

  Cursor start() const override { return {undrawn}; }
  std::size_t cursor_size() const override { return limit_ ? 2 : 1; }

  bool is_over(const Cursor& cursor) const override {
    return limit_ && is_empty(cursor[0]) && cursor[1] >= static_cast<double>(*limit_);
  }

  Next next(const Cursor& cursor, const Ask& schedule) override {
    const double list = cursor[0];
    if (!is_empty(list)) return take_turn(cursor, 0);

    const auto& rounds = timing_of<Rounds>(schedule());
    const std::int64_t ticks = counts_turns_ ? 0 : 1;
    const double played = limit_ ? cursor[1] + 1 : 0;
    const bool is_held = list != undrawn && held_in(list) < rounds.orders.size();
    if (rounds.orders.size() == 1 || is_held) {
      const Rounds::Order& order = rounds.orders[is_held ? held_in(list) : 0].value;
      return take_turn({list_of(order, list), played}, ticks);
    }
    Next next{.ticks = ticks};
    for (const auto& [chance, order] : rounds.orders) {
      const double end = rounds.drawn_each_round ? undrawn : holding(next.draw.size());
      next.draw.push_back({chance, {list_of(order, end), played}});
    }
    return next;
  }

 private:
  /// Lists of turns are linked and shared, so that a number stands for all the turns left. Empty lists are
  /// negative, and say which order was drawn for the whole fight.
  using Link = std::pair<Turn, double>;
  static constexpr double undrawn = -1;

  static bool is_empty(double list) { return list < 0; }
  static double holding(std::size_t order) { return -2 - static_cast<double>(order); }
  static std::size_t held_in(double empty_list) { return static_cast<std::size_t>(-2 - empty_list); }

  double list_of(const Rounds::Order& order, double end) {
    if (order == last_order_ && end == last_end_) return last_list_;
    double rest = end;
    for (std::size_t turn = order.size(); turn-- > 0;) {
      const auto [found, is_new] =
          numbers_.try_emplace({order[turn], rest}, static_cast<double>(links_.size()));
      if (is_new) links_.push_back(found->first);
      rest = found->second;
    }
    last_order_ = order;
    last_end_ = end;
    return last_list_ = rest;
  }

  Next take_turn(const Cursor& cursor, std::int64_t ticks) const {
    if (is_empty(cursor[0])) return {.ticks = ticks, .cursor = cursor};
    const auto [turn, rest] = links_[static_cast<std::size_t>(cursor[0])];
    return {.ticks = counts_turns_ ? 1 : ticks, .turn = turn, .cursor = {rest, cursor[1]}};
  }

  std::optional<std::int64_t> limit_;
  bool counts_turns_;
  std::vector<Link> links_;
  std::map<Link, double> numbers_;
  Rounds::Order last_order_;
  double last_end_ = undrawn;
  double last_list_ = undrawn;
};

/// The cursor is (the attacker's wait, the defender's wait, the time left under a limit), in ticks.
class ByTheClock final : public TurnTaking {
 public:
  explicit ByTheClock(const Timed& opening) : opening_(opening) {}

  Cursor start() const override {
    return {ticks(opening_.first.attacker), ticks(opening_.first.defender),
            ticks(opening_.limit.value_or(Time{}))};
  }

  std::size_t cursor_size() const override { return opening_.limit ? 3 : 2; }
  bool is_over(const Cursor& cursor) const override { return cursor[2] < 0; }

  Next next(const Cursor& cursor, const Ask& schedule) override {
    PerSide<double> wait{cursor[0], cursor[1]};
    const double pause = std::min(wait.attacker, wait.defender);
    if (opening_.limit && pause > cursor[2]) {
      return {.ticks = static_cast<std::int64_t>(cursor[2]), .cursor = {0, 0, -1}};
    }
    const auto& timed = timing_of<Timed>(schedule());
    Turn turn = timed.first_at_a_tie;
    if (wait.attacker != wait.defender)
      turn = wait.attacker < wait.defender ? Turn::attacker : Turn::defender;
    for (const Side side : both_sides) {
      wait[side] = strikes_in(turn, side) ? ticks(timed.interval[side]) : wait[side] - pause;
    }
    return {.ticks = static_cast<std::int64_t>(pause),
            .turn = turn,
            .cursor = {wait.attacker, wait.defender, opening_.limit ? cursor[2] - pause : 0}};
  }

 private:
  static double ticks(Time time) { return static_cast<double>(time.ticks()); }

  Timed opening_;
};

}  // namespace

std::unique_ptr<TurnTaking> make_turn_taking(const Schedule& opening) {
  if (const auto* rounds = std::get_if<Rounds>(&opening.timing))
    return std::make_unique<RoundByRound>(*rounds);
  return std::make_unique<ByTheClock>(std::get<Timed>(opening.timing));
}

}  // namespace battlecalc
