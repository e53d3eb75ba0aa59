#include "framework/engine/results/evaluation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "framework/engine/race/prepared_race.hpp"
#include "framework/model/player.hpp"

namespace battlecalc {
namespace {

Metric named(std::string name, Metric metric) {
  metric.name = std::move(name);
  return metric;
}

}  // namespace

Interval wilson_interval(double share, double trials) {
  const double pull = errors_in_95_percent * errors_in_95_percent / trials;
  const double centre = (share + pull / 2) / (1 + pull);
  const double reach = std::sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
  return {share > 0 ? centre - reach : 0, share < 1 ? centre + reach : 1};
}

MetricMaker::MetricMaker(const Battle& battle, const Evaluation& evaluation)
    : evaluation_(evaluation), race_(std::get_if<Race>(&battle)) {
  const Race* race = race_;
  const auto* chain = std::get_if<Chain>(&battle);
  measures_ = race != nullptr ? race->measures : chain->measures;
  for (const Side side : both_sides) {
    if (chain != nullptr && !chain->first_strikes[side]) continue;
    const Strike& strike = race != nullptr ? race->strikes[side] : *chain->first_strikes[side];
    hit_chance_[side].value = strike.hit_chance();
    crit_chance_[side].value = strike.crit_chance();
    if (race != nullptr || chain->strikes_are_fixed[side])
      damage_per_attack_[side].value = strike.mean_damage();
  }
}

Metric MetricMaker::mean_of(const Moments& moments) const {
  if (moments.weight <= evaluation_.least_weight) return {};
  Metric metric{.value = moments.mean};
  if (evaluation_.method == Method::simulate && moments.weight > 1) {
    metric.standard_error = std::sqrt(moments.squares / (moments.weight - 1) / moments.weight);
  }
  return metric;
}

Metric MetricMaker::measure_of(const Sums& sums, std::size_t index) const {
  if (race_ == nullptr) return mean_of(sums.measures.at(index));
  Moments moments;
  for (const Outcome outcome : all_outcomes)
    moments.add(race_->measured[outcome][index], sums.by_outcome[outcome].weight());
  return mean_of(moments);
}

Metric MetricMaker::chance_of(double weight, double total) const {
  const double share = std::clamp(weight / total, 0.0, 1.0);
  if (evaluation_.method == Method::exact) return {.value = share};
  return {.value = share,
          .standard_error = std::sqrt(share * (1 - share) / total),
          .interval = wilson_interval(share, total)};
}

Metrics MetricMaker::operator()(const Sums& sums) const {
  const double total = sums.weight();
  // A chance is 1 only if nothing else can happen, however small the rest is.
  const auto chance_that = [&](const std::predicate<Outcome> auto& holds) {
    double weight = 0;
    double rest = 0;
    for (const Outcome outcome : all_outcomes)
      (holds(outcome) ? weight : rest) += sums.by_outcome[outcome].weight();
    Metric metric = chance_of(weight, weight + rest);
    if (rest > 0) metric.value = std::min(*metric.value, std::nextafter(1.0, 0.0));
    return metric;
  };

  // The values come in the order of the standard names.
  Metrics metrics;
  metrics.reserve(standard_metrics().size() + measures_.size());
  auto info = standard_metrics().begin();
  const auto add = [&](const Metric& metric) { metrics.add(named(info++->name, metric)); };
  const auto add_both = [&](const std::invocable<Side> auto& metric_of) {
    for (const Side side : both_sides) add(metric_of(side));
  };
  const auto win = [&](Side side) -> const Sums::Group& { return sums.by_outcome[win_of(side)]; };

  for (const Outcome outcome : all_outcomes) add(chance_that([&](Outcome each) { return each == outcome; }));
  add(mean_of(sums.overall([](const Sums::Group& group) { return group.duration; })));
  add_both([&](Side side) { return mean_of(win(side).duration); });
  add_both([&](Side side) { return mean_of(win(side).attacks[side]); });
  add_both([&](Side side) { return mean_of(win(side).health_left[side]); });
  add_both([&](Side side) { return evaluation_.attacks_to_kill[side]; });
  add_both([&](Side side) { return damage_per_attack_[side]; });
  add_both([&](Side side) { return mean_of(sums.damage_taken[side]); });
  add_both([&](Side side) {
    return mean_of(sums.overall([&](const Sums::Group& group) { return group.health_left[side]; }));
  });
  add_both([&](Side side) { return mean_of(sums.losses[side]); });
  add_both([&](Side side) { return hit_chance_[side]; });
  add_both([&](Side side) { return crit_chance_[side]; });
  add_both([&](Side side) {
    const Moments& survival = sums.survival[side];
    if (survival.weight == 0)
      return chance_that([&](Outcome outcome) { return stands_after(outcome, side); });
    const double survivors = survival.mean * total;
    return evaluation_.method == Method::exact ? chance_of(survival.mean, 1)
                                               : chance_of(std::rint(survivors), total);
  });
  const auto is_cleared = [](Outcome outcome) { return !stands_after(outcome, Side::defender); };
  Metric waves = sums.waves_cleared.weight > 0 ? mean_of(sums.waves_cleared) : chance_that(is_cleared);
  waves.interval.reset();
  add(waves);
  add_both([&](Side side) { return evaluation_.time_to_kill[side]; });
  add_both([&](Side side) {
    Moments points;
    for (const Outcome outcome : all_outcomes) {
      const bool is_lost = outcome == win_of(opponent(side));
      points.add(outcome == win_of(side) ? 1 : is_lost ? 0 : 0.5, sums.by_outcome[outcome].weight());
    }
    // Half points only narrow the spread, so a chance's interval holds a score too.
    Metric score = chance_of(points.mean * total, total);
    if (score.standard_error) score.standard_error = std::sqrt(points.squares) / total;
    if (chance_that([&](Outcome each) { return each == win_of(side); }).value < 1)
      score.value = std::min(*score.value, std::nextafter(1.0, 0.0));
    return score;
  });
  for (std::size_t i = 0; i < measures_.size(); ++i) metrics.add(named(measures_[i], measure_of(sums, i)));
  for (const Metric& percentile : evaluation_.percentiles) metrics.add(percentile);
  return metrics;
}

PerOutcome<Metrics> MetricMaker::by_outcome() const {
  static const PerSide<std::string> attacks{"attacker_attacks", "defender_attacks"};
  static const PerSide<std::string> health_left{"attacker_health_left", "defender_health_left"};
  PerOutcome<Metrics> all;
  for (const Outcome outcome : all_outcomes) {
    const Sums::Group& group = evaluation_.sums.by_outcome[outcome];
    Metrics& metrics = all[outcome];
    metrics.reserve(5);
    metrics.add(named("duration", mean_of(group.duration)));
    for (const Side side : both_sides) metrics.add(named(attacks[side], mean_of(group.attacks[side])));
    for (const Side side : both_sides)
      metrics.add(named(health_left[side], mean_of(group.health_left[side])));
  }
  return all;
}

}  // namespace battlecalc
