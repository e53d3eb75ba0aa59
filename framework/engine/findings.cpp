#include "framework/engine/findings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "framework/engine/course.hpp"

namespace battlecalc {
namespace {

Metric named(std::string name, Metric metric) {
  metric.name = std::move(name);
  return metric;
}

Histogram histogram_of(std::string name, const SparseBins& spread, double total) {
  Histogram histogram{std::move(name), spread.bins()};
  double binned = 0;
  for (const Piece& bin : histogram.bins) binned += bin.chance;
  for (Piece& bin : histogram.bins) bin.chance /= std::max(total, binned);
  constexpr double rounding = 1e-13;
  if (total - binned > rounding * total) histogram.omitted = 1 - binned / total;
  return histogram;
}

}  // namespace

Interval wilson_interval(double share, double trials) {
  const double pull = errors_in_95_percent * errors_in_95_percent / trials;
  const double centre = (share + pull / 2) / (1 + pull);
  const double reach = std::sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
  return {share > 0 ? centre - reach : 0, share < 1 ? centre + reach : 1};
}

MetricMaker::MetricMaker(const Battle& battle, const Findings& findings) : findings_(findings) {
  const auto* race = std::get_if<Race>(&battle);
  const auto* chain = std::get_if<Chain>(&battle);
  if (chain != nullptr) measures_ = chain->measures;
  for (const Side side : both_sides) {
    if (chain != nullptr && !chain->first_strikes[side]) continue;
    const Strike& strike = race != nullptr ? race->strikes[side] : *chain->first_strikes[side];
    hit_chance_[side].value = strike.hit_chance();
    crit_chance_[side].value = strike.crit_chance();
    if (race != nullptr) damage_per_attack_[side].value = strike.mean_damage();
  }
}

Metric MetricMaker::mean_of(const Moments& moments) const {
  if (moments.weight <= findings_.least_weight) return {};
  Metric metric{.value = moments.mean};
  if (findings_.method == Method::simulate && moments.weight > 1) {
    metric.standard_error = std::sqrt(moments.squares / (moments.weight - 1) / moments.weight);
  }
  return metric;
}

Metric MetricMaker::chance_of(double weight, double total) const {
  const double share = std::clamp(weight / total, 0.0, 1.0);
  if (findings_.method == Method::exact) return {.value = share};
  return {.value = share,
          .standard_error = std::sqrt(share * (1 - share) / total),
          .interval = wilson_interval(share, total)};
}

Metrics MetricMaker::operator()(const Tally& tally) const {
  const double total = tally.weight();
  // A chance is 1 only if nothing else can happen, however small the rest is.
  const auto chance_that = [&](const std::predicate<Outcome> auto& holds) {
    double weight = 0;
    double rest = 0;
    for (const Outcome outcome : all_outcomes)
      (holds(outcome) ? weight : rest) += tally.by_outcome[outcome].weight();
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
  const auto win = [&](Side side) -> const Tally::Group& { return tally.by_outcome[win_of(side)]; };

  for (const Outcome outcome : all_outcomes) add(chance_that([&](Outcome each) { return each == outcome; }));
  add(mean_of(tally.overall([](const Tally::Group& group) { return group.duration; })));
  add_both([&](Side side) { return mean_of(win(side).duration); });
  add_both([&](Side side) { return mean_of(win(side).attacks[side]); });
  add_both([&](Side side) { return mean_of(win(side).health_left[side]); });
  add_both([&](Side side) { return findings_.attacks_to_kill[side]; });
  add_both([&](Side side) { return damage_per_attack_[side]; });
  add_both([&](Side side) { return mean_of(tally.damage_taken[side]); });
  add_both([&](Side side) {
    return mean_of(tally.overall([&](const Tally::Group& group) { return group.health_left[side]; }));
  });
  add_both([&](Side side) { return mean_of(tally.losses[side]); });
  add_both([&](Side side) { return hit_chance_[side]; });
  add_both([&](Side side) { return crit_chance_[side]; });
  add_both([&](Side side) {
    const Moments& survival = tally.survival[side];
    if (survival.weight == 0)
      return chance_that([&](Outcome outcome) { return stands_after(outcome, side); });
    const double survivors = survival.mean * total;
    return findings_.method == Method::exact ? chance_of(survival.mean, 1)
                                             : chance_of(std::rint(survivors), total);
  });
  for (std::size_t i = 0; i < measures_.size(); ++i)
    metrics.add(named(measures_[i], mean_of(tally.measures.at(i))));
  return metrics;
}

PerOutcome<Metrics> MetricMaker::by_outcome() const {
  static const PerSide<std::string> attacks{"attacker_attacks", "defender_attacks"};
  static const PerSide<std::string> health_left{"attacker_health_left", "defender_health_left"};
  PerOutcome<Metrics> all;
  for (const Outcome outcome : all_outcomes) {
    const Tally::Group& group = findings_.tally.by_outcome[outcome];
    Metrics& metrics = all[outcome];
    metrics.reserve(5);
    metrics.add(named("duration", mean_of(group.duration)));
    for (const Side side : both_sides) metrics.add(named(attacks[side], mean_of(group.attacks[side])));
    for (const Side side : both_sides)
      metrics.add(named(health_left[side], mean_of(group.health_left[side])));
  }
  return all;
}

std::vector<Histogram> make_histograms(const Battle& battle, const Findings& findings) {
  const double total = findings.tally.weight();
  const auto* race = std::get_if<Race>(&battle);
  std::vector<Histogram> histograms;
  histograms.reserve(5);
  histograms.push_back(histogram_of("duration", findings.spreads.duration, total));
  for (const Side side : both_sides) {
    std::string name = metric_name(side, "damage_per_attack");
    if (race == nullptr) {
      histograms.push_back(histogram_of(std::move(name), findings.spreads.damage_per_attack[side], 0));
      continue;
    }
    const Distribution damage = race->strikes[side].damage();
    if (damage.pieces().size() <= SparseBins::max_bins) {
      histograms.push_back({std::move(name), damage.pieces()});
      continue;
    }
    SparseBins spread;
    for (const Piece& piece : damage.pieces()) spread.add(piece);
    histograms.push_back(histogram_of(std::move(name), spread, 0));
  }
  for (const Side side : both_sides) {
    histograms.push_back(
        histogram_of(metric_name(side, "health_left"), findings.spreads.health_left[side], total));
  }
  return histograms;
}

}  // namespace battlecalc
