#include "framework/battle/race/find_race.hpp"

#include <algorithm>
#include <utility>
#include <variant>

namespace battlecalc::battle {

namespace {

/// Policies are pure, so one that reads no health at the start gives that answer in every state, as long as
/// nothing changes a status.
class RaceFinder {
 public:
  explicit RaceFinder(const Opening& opening)
      : opening_(opening),
        rules_(opening.rules),
        turns_(rules_.turns),
        probe_(opening.frame_of(Side::attacker)) {}

  std::optional<Race> find(FirstAttacks& attacks) {
    if (!only_attacks() || !keeps_its_turns()) return std::nullopt;
    Race race{.health = {opening_.board.health(0), opening_.board.health(1)},
              .schedule = turns_.turns_of_a_duel(view(Side::attacker)),
              .health_counts_units = rules_.health_counts_units};
    const auto* rounds = std::get_if<Rounds>(&race.schedule.timing);
    if (rounds != nullptr && rounds->drawn_each_round && rounds->orders.size() > 1) return std::nullopt;
    if (!spell_out_strikes(race.schedule) || !holds_in_a_duel(probe_) || !measure(race)) return std::nullopt;

    for (const Side side : both_sides) {
      const FirstAttack& attack = attacks[side].emplace(opening_, side);
      const auto only_damages = [](const Strike::Branch& branch) { return branch.aftermath == Aftermath{}; };
      if (attack.reads_health || !attack.strike ||
          !std::ranges::all_of(attack.strike->branches, only_damages))
        return std::nullopt;
    }
    race.strikes = {std::move(*attacks.attacker->strike), std::move(*attacks.defender->strike)};
    return race;
  }

 private:
  Context view(Side side) const {
    return side == Side::attacker ? probe_.context() : probe_.context().reversed();
  }

  /// Empty if it is left to chance.
  std::optional<double> value_of(const std::optional<Term>& term, double otherwise, Side side) const {
    if (!term) return otherwise;
    const Distribution values = distribution_of(*term, view(side));
    return values.min() == values.max() ? std::optional{values.min()} : std::nullopt;
  }

  bool only_attacks() const {
    const Aiming& aiming = *rules_.attack.target;
    const Board& board = opening_.board;
    if (rules_.attack.steps || aiming.named || aiming.group != formula::enemies) return false;
    return std::ranges::all_of(both_sides, [&](Side side) {
      const auto may_take = [&](const ActionRules& action) {
        return opening_.may_take(action, board.entry(board.leader(side)));
      };
      return !board.standing[side].empty() && std::ranges::none_of(rules_.actions, may_take) &&
             value_of(aiming.where, 1, side) > 0 && value_of(aiming.count, 1, side) >= 1;
    });
  }

  bool keeps_its_turns() const {
    if (turns_.start || turns_.round || rules_.status_named(".action")) return false;
    if (value_of(turns_.until, 0, Side::attacker) != 0 || (turns_.interval && turns_.ties == Ties::coin))
      return false;
    return std::ranges::all_of(both_sides, [&](Side side) {
      return value_of(turns_.attacks, 1, side) && value_of(turns_.follow_ups, 0, side);
    });
  }

  /// Several strikes in a turn are as many turns, unless turns are counted, timed or shared.
  bool spell_out_strikes(Schedule& schedule) const {
    PerSide<int> strikes;
    for (const Side side : both_sides) {
      const double count =
          value_of(rules_.attack.strikes ? rules_.attack.strikes : turns_.strikes, 1, side).value_or(-1);
      if (!fault_of_count(count, Rounds::max_turns).empty()) return false;
      strikes[side] = static_cast<int>(count);
    }
    if (strikes == PerSide<int>{1, 1}) return true;
    auto* rounds = std::get_if<Rounds>(&schedule.timing);
    const auto is_awkward = [&](const Weighted<Rounds::Order>& order) {
      const auto most = static_cast<std::size_t>(std::max(strikes.attacker, strikes.defender));
      return std::ranges::count(order.value, Turn::both) > 0 || order.value.size() * most > Rounds::max_turns;
    };
    if (rounds == nullptr || rounds->counts_turns || std::ranges::any_of(rounds->orders, is_awkward))
      return false;
    repeat_turns(*rounds, strikes);
    return true;
  }

  /// False unless each measure depends on no more than who stands.
  bool measure(Race& race) const {
    if (rules_.measures.empty()) return true;
    Board board{opening_.cast, opening_.layout, opening_.board.catalog};
    for (const Outcome outcome : all_outcomes) {
      board.load(opening_.board.words);
      if (outcome == Outcome::defender_win || outcome == Outcome::draw) *board.record(0) = 0;
      if (outcome == Outcome::attacker_win || outcome == Outcome::draw) *board.record(1) = 0;
      board.index();
      const Probe attacker{Frame::of(board, 0, 1)};
      const Probe defender{Frame::of(board, 1, 0)};
      for (const Measure& each : rules_.measures) {
        double total = each.is_for_each_unit() ? 0 : measure_of(each.term, attacker.context());
        for (const Side side : both_sides) {
          if (!each.is_for_units_of(side)) continue;
          const double own = measure_of(each.term, (side == Side::attacker ? attacker : defender).context());
          race.measured_of_units[outcome][side].emplace_back(each.name_for_a_unit, own);
          total += own;
        }
        race.measured[outcome].push_back(total);
      }
      if (!holds_in_a_duel(attacker) || !holds_in_a_duel(defender)) return false;
    }
    for (const Measure& each : rules_.measures) race.measures.push_back(each.name);
    return true;
  }

  const Opening& opening_;
  const Rules& rules_;
  const TurnRules& turns_;
  Probe probe_;
};

}  // namespace

std::optional<Race> find_race(const Opening& opening, FirstAttacks& attacks) {
  return opening.cast.scenario->is_duel() ? RaceFinder{opening}.find(attacks) : std::nullopt;
}

}  // namespace battlecalc::battle
