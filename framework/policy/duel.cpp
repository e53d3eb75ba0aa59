#include "framework/policy/duel.hpp"

#include <algorithm>

#include "framework/policy/combat/make_chain.hpp"
#include "framework/policy/combat/turn_rules.hpp"
#include "framework/policy/opening.hpp"

namespace battlecalc {
namespace {

/// Looks for the race that a duel is. Policies are pure, so one that reads no state at the start gives that
/// answer in every state.
class RaceFinder {
 public:
  explicit RaceFinder(const Opening& opening)
      : opening_(opening),
        duel_(opening.duel),
        rules_(combat::turn_rules_in(duel_)),
        probe_(opening.scene()) {}

  std::optional<Race> find(FirstAttacks& attacks) {
    if (!only_attacks() || !keeps_its_turns()) return std::nullopt;
    Race race{.health = {opening_.conditions.front(), opening_.conditions[opening_.conditions.size() / 2]},
              .schedule = rules_ != nullptr ? rules_->turns_of_a_duel(view(Side::attacker))
                                            : combat::ask_schedule(duel_.schedule, view(Side::attacker)),
              .health_counts_units = duel_.health_counts_units};
    const auto* rounds = std::get_if<Rounds>(&race.schedule.timing);
    if (rounds != nullptr && rounds->drawn_each_round && rounds->orders.size() > 1) return std::nullopt;
    if (!spell_out_strikes(race.schedule) || !probe_.is_fixed_in_a_duel() || !measure(race))
      return std::nullopt;

    for (const Side side : both_sides) {
      const FirstAttack& attack = attacks[side].emplace(opening_, side);
      const auto only_damages = [](const Strike::Branch& branch) { return branch.aftermath == Aftermath{}; };
      if (attack.reads_state || !attack.strike || !std::ranges::all_of(attack.strike->branches, only_damages))
        return std::nullopt;
    }
    race.strikes = {std::move(*attacks.attacker->strike), std::move(*attacks.defender->strike)};
    return race;
  }

 private:
  Context view(Side side) {
    return side == Side::attacker ? probe_.context(0, 1) : probe_.context(0, 1).reversed();
  }

  /// Empty if it is left to chance.
  std::optional<double> value_of(const std::optional<Term>& term, double otherwise, Side side) {
    if (!term) return otherwise;
    const Distribution values = distribution_of(*term, view(side));
    return values.min() == values.max() ? std::optional{values.min()} : std::nullopt;
  }

  bool only_attacks() {
    return duel_.target.side == Aim::enemies &&
           std::ranges::all_of(opening_.entries, [&](const detail::Entry& entry) {
             const auto may_take = [&](const Action& action) { return opening_.may_take(action, entry); };
             return std::ranges::none_of(duel_.actions, may_take) &&
                    value_of(duel_.target.where, 1, entry.side) > 0 &&
                    value_of(duel_.target.count, 1, entry.side) >= 1;
           });
  }

  bool keeps_its_turns() {
    if (rules_ == nullptr) return true;
    if (value_of(rules_->until, 0, Side::attacker) != 0 ||
        (rules_->interval && rules_->ties == combat::Ties::coin))
      return false;
    return std::ranges::all_of(both_sides, [&](Side side) {
      return value_of(rules_->attacks, 1, side) && value_of(rules_->follow_ups, 0, side);
    });
  }

  /// Several strikes in a turn are as many turns, unless turns are counted, timed or shared.
  bool spell_out_strikes(Schedule& schedule) {
    const std::optional<Term>& term = duel_.strikes || rules_ == nullptr ? duel_.strikes : rules_->strikes;
    PerSide<int> strikes;
    for (const Side side : both_sides) {
      const double count = value_of(term, 1, side).value_or(-1);
      if (!combat::fault_of_count(count, Rounds::max_turns).empty()) return false;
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
    combat::repeat_turns(*rounds, strikes);
    return true;
  }

  /// False unless each measure depends on no more than who stands.
  bool measure(Race& race) const {
    if (duel_.measures.empty()) return true;
    for (const Outcome outcome : all_outcomes) {
      State conditions = opening_.conditions;
      if (outcome == Outcome::defender_win || outcome == Outcome::draw) conditions.front() = 0;
      if (outcome == Outcome::attacker_win || outcome == Outcome::draw) conditions[conditions.size() / 2] = 0;
      detail::Scene scene = opening_.scene();
      scene.records = conditions;
      Probe probe{scene};
      for (const auto& [name, term] : duel_.measures)
        race.measured[outcome].push_back(measure_of(term, probe.context(0, 1)));
      const detail::Reads& reads = probe.reads();
      if (((reads.self | reads.target) & 1) != 0 || reads.clock || probe.drew()) return false;
    }
    for (const auto& [name, term] : duel_.measures) race.measures.push_back(name);
    return true;
  }

  const Opening& opening_;
  const DuelSlots& duel_;
  const combat::TurnRules* rules_;
  Probe probe_;
};

}  // namespace

Battle make_battle(const DuelSlots& duel, const Scenario& scenario) {
  const Opening opening{duel, scenario};
  FirstAttacks attacks;
  if (scenario.is_duel()) {
    if (std::optional<Race> race = RaceFinder{opening}.find(attacks)) return *std::move(race);
  }
  return combat::make_chain(opening, std::move(attacks));
}

std::optional<Strike> first_strike(const DuelSlots& duel, const Scenario& scenario, Side side) {
  return FirstAttack{Opening{duel, scenario}, side}.strike;
}

}  // namespace battlecalc
