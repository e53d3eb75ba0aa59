#include <algorithm>
#include <cmath>
#include <optional>

#include "framework/engine/exact/attack_counter.hpp"
#include "framework/engine/exact/possible.hpp"
#include "framework/engine/exact/solve.hpp"

namespace battlecalc {
namespace {

std::int64_t as_count(double attacks) { return static_cast<std::int64_t>(std::min(attacks, 4e18)); }

/// Each side's kills do not depend on the other's. So a side wins at an attack with the chance that this
/// attack kills, times the chance that the other side's attacks so far have not.
class RaceSolver {
 public:
  RaceSolver(const PreparedRace& prepared, const Settings& settings, Budget& budget)
      : prepared_(prepared), budget_(budget), wants_bins_(settings.distributions) {
    for (const Side side : both_sides) {
      if (prepared.offences[side].hurts()) curves_[side].emplace(prepared.offences[side], budget);
      hits_landed_[side].chances.clear();
    }
  }

  Evaluation solve() && {
    for (const auto& [chance, timeline] : prepared_.timelines) {
      if (prepared_.is_endless(timeline)) {
        prepared_.add_endless(timeline, chance, evaluation_.sums);
      } else {
        follow(timeline, chance);
      }
    }
    keep_rare_outcomes();
    prepared_.complete(evaluation_.sums);
    for (const Side side : both_sides) {
      if (!curves_[side]) continue;
      evaluation_.attacks_to_kill[side].value = curves_[side]->mean_attacks();
      evaluation_.least_weight = std::max(evaluation_.least_weight, 1e8 * curves_[side]->noise());
    }
    if (wants_bins_) bin_health();
    return std::move(evaluation_);
  }

 private:
  using Counters = PerSide<AttackCounter>;

  AttackCounter counter_for(Side side) {
    return {curves_[side] ? &*curves_[side] : nullptr, prepared_.offences[side].health, budget_};
  }

  /// The chance that the target of `side` still stands.
  double spared_by(Side side, const Counters& counters) const {
    return prepared_.offences[side].target_falls ? counters[side].target().standing : 1;
  }

  /// Each side's first attack that may kill, once the work from there on is known to be affordable.
  PerSide<Tick> first_chances(const Timeline& timeline) const {
    PerSide<Tick> first{Timeline::never, Timeline::never};
    Tick over = timeline.end();
    for (const Side side : both_sides) {
      if (!prepared_.can_kill(side, timeline)) continue;
      const KillCurve& curve = *curves_[side];
      first[side] = timeline.tick_of(side, as_count(attacks_for_hits(curve.hits(), curve.first()).low));
      over =
          std::min(over, timeline.tick_of(side, as_count(attacks_for_hits(curve.hits(), curve.last()).high)));
    }
    for (const Side side : both_sides) {
      if (first[side] > over) continue;
      const auto attacks = timeline.attacks_before(side, over) - timeline.attacks_before(side, first[side]);
      budget_.foresee(work_per_attack * static_cast<double>(attacks) / 2, too_long);
    }
    return first;
  }

  void follow(const Timeline& timeline, double chance) {
    Counters counters{counter_for(Side::attacker), counter_for(Side::defender)};
    PerSide<Tick> next = first_chances(timeline);
    double going = 1;
    while (going >= negligible) {
      budget_.spend(work_per_attack, too_long);
      const Tick tick = std::min({next.attacker, next.defender, timeline.end()});
      const double duration = timeline.duration_at(tick);
      PerSide<double> kills;
      for (const Side side : both_sides) {
        const bool is_played = tick < timeline.end();
        const bool may_kill = is_played && next[side] == tick;
        // An attack at this same tick counts even if it cannot kill.
        counters[side].skip_to(timeline.attacks_before(side, is_played && !may_kill ? tick + 1 : tick));
        if (!may_kill) continue;
        counters[side].attack();
        kills[side] = counters[side].target().killed_here;
        next[side] = timeline.tick_of(side, counters[side].attacks() + 1);
      }
      const PerSide<double> spared{spared_by(Side::attacker, counters), spared_by(Side::defender, counters)};
      going = spared.attacker * spared.defender;
      if (tick == timeline.end()) return record(Outcome::unfinished, chance * going, duration, counters);
      record(Outcome::attacker_win, chance * kills.attacker * spared.defender, duration, counters);
      record(Outcome::defender_win, chance * kills.defender * spared.attacker, duration, counters);
      record(Outcome::draw, chance * kills.attacker * kills.defender, duration, counters);
    }
  }

  void record(Outcome outcome, double chance, double duration, const Counters& counters) {
    if (chance <= 0) return;
    Sums& sums = evaluation_.sums;
    const PerSide<double> attacks{static_cast<double>(counters.attacker.attacks()),
                                  static_cast<double>(counters.defender.attacks())};
    sums.add_length(outcome, duration, attacks, chance);
    if (wants_bins_) evaluation_.binned.duration.add(duration, chance);
    for (const Side side : both_sides) {
      const Side target = opponent(side);
      const KillCurve::Point& point = counters[side].target();
      // Right only over all outcomes together, by Wald's identity, which is how it is reported.
      const double mean_damage =
          curves_[side] ? curves_[side]->hits().mean * curves_[side]->hits().chance : 0;
      sums.damage_taken[target].add(attacks[side] * mean_damage, chance);
      if (!prepared_.offences[side].target_falls) {
        sums.survival[target].add(std::min(1.0, point.standing), chance);
      } else if (stands_after(outcome, target)) {
        sums.by_outcome[outcome].health_left[target].add(point.health / point.standing, chance);
        if (wants_bins_) counters[side].add_hits_to(hits_landed_[side], chance / point.standing);
      }
    }
  }

  /// Makes chances exactly 0 or 1 when the extremes of damage say so, and only then.
  void keep_rare_outcomes() {
    for (const Outcome outcome : all_outcomes) {
      Sums::Group& group = evaluation_.sums.by_outcome[outcome];
      const bool possible = std::ranges::any_of(prepared_.timelines, [&](const auto& timeline) {
        return is_possible(outcome, prepared_, timeline.value);
      });
      if (possible && group.weight() == 0) group.duration.weight = least_chance;
    }
    for (const Side side : both_sides) {
      if (!prepared_.offences[side].target_falls) keep_rare_survival(side);
    }
  }

  /// `side` attacks a target that never falls.
  void keep_rare_survival(Side side) {
    bool would_fall = false;
    bool would_stand = false;
    PreparedRace mortal = prepared_;
    mortal.offences[side].target_falls = true;
    for (const auto& [chance, timeline] : mortal.timelines) {
      for (const Outcome outcome : all_outcomes) {
        const bool possible = mortal.is_endless(timeline) ? outcome == Outcome::unfinished
                                                          : is_possible(outcome, mortal, timeline);
        if (possible) (stands_after(outcome, opponent(side)) ? would_stand : would_fall) = true;
      }
    }
    double& survival = evaluation_.sums.survival[opponent(side)].mean;
    survival = would_fall && would_stand ? std::clamp(survival, least_chance, std::nextafter(1.0, 0.0))
                                         : static_cast<double>(would_stand);
  }

  void bin_health() {
    prepared_.complete(evaluation_.sums, evaluation_.binned);
    for (const Side side : both_sides) {
      Window& weights = hits_landed_[side];
      if (weights.chances.empty()) continue;
      const Offence& offence = prepared_.offences[side];
      SparseBins& health_left = evaluation_.binned.health_left[opponent(side)];
      if (curves_[side]) {
        offence.wounds.add_to(health_left, curves_[side]->wounds(weights));
        evaluation_.health_in_full[opponent(side)] =
            health_left_in_full(offence, std::move(weights), evaluation_.sums.endless);
      } else {
        health_left.add(offence.health, weights.chances.front());
      }
    }
  }

  static constexpr double work_per_attack = 150;

  const PreparedRace& prepared_;
  Budget& budget_;
  bool wants_bins_;
  PerSide<std::optional<KillCurve>> curves_;
  PerSide<Window> hits_landed_;  ///< Weights for the hits that a standing target has taken at the end.
  Evaluation evaluation_{.binned = Binned::keeping_values()};
};

}  // namespace

Evaluation solve_race(const PreparedRace& prepared, const Settings& settings, Budget& budget) {
  return RaceSolver{prepared, settings, budget}.solve();
}

}  // namespace battlecalc
