#include "framework/engine/results/histograms.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "framework/chance/rounding.hpp"
#include "framework/engine/race/prepared_race.hpp"

namespace battlecalc {
namespace {

ChancesUpTo chances_of(Histogram histogram) {
  return [fine = std::make_shared<const Histogram>(std::move(histogram))](std::span<const double> values) {
    return fine->chances_up_to(values);
  };
}

Histogram histogram_of(std::string name, const SparseBins& spread, double total) {
  Histogram histogram{std::move(name), spread.bins()};
  double binned = 0;
  for (const Piece& bin : histogram.bins) binned += bin.chance;
  for (Piece& bin : histogram.bins) bin.chance /= std::max(total, binned);
  constexpr double rounding = 1e-13;
  if (total - binned > rounding * total) histogram.omitted = 1 - binned / total;
  const std::vector<Piece>& finest = spread.values().empty() ? spread.bins() : spread.values();
  histogram.is_whole = std::ranges::all_of(
      finest, [](const Piece& bin) { return is_whole_number(bin.low) && is_whole_number(bin.high); });
  if (!spread.values().empty()) {
    Histogram fine{.bins = finest, .is_whole = histogram.is_whole};
    for (Piece& value : fine.bins) value.chance /= std::max(total, binned);
    histogram.in_full = chances_of(std::move(fine));
  }
  return histogram;
}

Histogram damage_in_a_race(std::string name, const Strike& strike) {
  const Distribution damage = strike.damage();
  if (damage.pieces().size() <= SparseBins::max_bins) return {std::move(name), damage.pieces()};
  SparseBins bins;
  for (const Piece& piece : damage.pieces()) bins.add(piece);
  return histogram_of(std::move(name), bins, 0);
}

Histogram health_left_of(const Race* race, Side side, const Evaluation& evaluation) {
  Histogram health = histogram_of(metric_name(side, "health_left"), evaluation.binned.health_left[side],
                                  evaluation.sums.weight());
  if (race == nullptr || std::ranges::all_of(health.bins, &Piece::is_point)) return health;
  health.in_full = evaluation.health_in_full[side];
  // The ends of a race's bins may be whole by luck.
  health.is_whole = health.is_whole && race->strikes[opponent(side)].damage().is_whole();
  return health;
}

Histogram losses_in_a_race(const Race& race, Side side, const Histogram& health, const Sums& sums) {
  Histogram losses{metric_name(side, "losses")};
  if (race.health_counts_units) {
    for (std::size_t bin = health.bins.size(); bin-- > 0;) {
      const auto [low, high, chance] = health.bins[bin];
      losses.bins.push_back({race.health[side] - high, race.health[side] - low, chance});
    }
    losses.is_whole = health.is_whole;
    if (!health.in_full) return losses;
    losses.in_full = [health, all = race.health[side]](std::span<const double> lost) {
      std::vector<double> left;
      for (const double most : lost)
        left.push_back(health.is_whole ? all - std::floor(most) - 1 : all - most);
      std::vector<double> chances = health.chances_up_to(left);
      for (double& chance : chances) chance = 1 - chance;
      return chances;
    };
    return losses;
  }
  losses.bins = {{0, 0, 0}, {1, 1, 0}};
  for (const Outcome outcome : all_outcomes) {
    losses.bins[stands_after(outcome, side) ? 0 : 1].chance +=
        sums.by_outcome[outcome].weight() / sums.weight();
  }
  std::erase_if(losses.bins, [](const Piece& bin) { return bin.chance == 0; });
  return losses;
}

Histogram histogram_of(const OwnMetric& metric, const Battle& battle, const Evaluation& evaluation) {
  const auto* race = std::get_if<Race>(&battle);
  const std::vector<std::string>& names = race != nullptr ? race->measures : std::get<Chain>(battle).measures;
  const auto index = static_cast<std::size_t>(std::ranges::find(names, metric.same_as) - names.begin());
  const Sums& sums = evaluation.sums;
  if (race == nullptr)
    return histogram_of(metric.info.name, evaluation.binned.measures.at(index), sums.weight());
  SparseBins bins;
  for (const Outcome outcome : all_outcomes) {
    if (const double value = race->measured[outcome].at(index); std::isfinite(value))
      bins.add(value, sums.by_outcome[outcome].weight());
  }
  return histogram_of(metric.info.name, bins, sums.weight());
}

/// Gathers very many real values into a few equal ranges, as a reader needs them.
void coarsen_for_reading(Histogram& histogram) {
  constexpr std::size_t ranges = 40;
  std::vector<Piece>& bins = histogram.bins;
  if (bins.size() <= (histogram.name == "duration" ? 10 : 2) * ranges || histogram.is_whole) return;
  if (!histogram.in_full) histogram.in_full = chances_of(histogram);

  // The ends are often single values with much of the chance: the fallen, and the unhurt.
  std::vector<Piece> coarse{bins.front()};
  const double low = bins[1].low;
  const double width = (bins[bins.size() - 2].high - low) / ranges;
  double last_range = -1;
  for (const Piece& bin : std::span{bins}.subspan(1, bins.size() - 2)) {
    const double range = std::min<double>(ranges - 1, std::floor((bin.low - low) / width));
    if (std::exchange(last_range, range) != range) coarse.push_back({bin.low, bin.high, 0});
    coarse.back().high = std::max(coarse.back().high, bin.high);
    coarse.back().chance += bin.chance;
  }
  coarse.push_back(bins.back());
  bins = std::move(coarse);
}

}  // namespace

std::vector<Histogram> make_histograms(const Battle& battle, const Evaluation& evaluation,
                                       std::span<const OwnMetric> own) {
  const double total = evaluation.sums.weight();
  const Binned& binned = evaluation.binned;
  const auto* race = std::get_if<Race>(&battle);
  std::vector<Histogram> histograms;
  histograms.reserve(7 + own.size());
  histograms.push_back(histogram_of("duration", binned.duration, total));
  for (const Side side : both_sides) {
    std::string name = metric_name(side, "damage_per_attack");
    histograms.push_back(race != nullptr ? damage_in_a_race(std::move(name), race->strikes[side])
                                         : histogram_of(std::move(name), binned.damage_per_attack[side], 0));
  }
  for (const Side side : both_sides) histograms.push_back(health_left_of(race, side, evaluation));
  for (const Side side : both_sides) {
    const Histogram& health = histograms[histograms.size() - 2];
    histograms.push_back(race != nullptr
                             ? losses_in_a_race(*race, side, health, evaluation.sums)
                             : histogram_of(metric_name(side, "losses"), binned.losses[side], total));
  }
  for (const OwnMetric& metric : own) {
    if (metric.info.has_distribution) histograms.push_back(histogram_of(metric, battle, evaluation));
  }
  for (Histogram& histogram : histograms) {
    // A race's own pieces of damage may overlap, and are as few as its rules make them.
    const bool is_of_time = histogram.name == "duration";
    if (is_of_time ? evaluation.method == Method::simulate
                   : race == nullptr || !histogram.name.ends_with("attack"))
      coarsen_for_reading(histogram);
  }
  return histograms;
}

Metric percentile_of(const Histogram& histogram, double share, double trials) {
  Metric metric{.value = histogram.quantile(share)};
  if (trials == 0 || !metric.value) return metric;
  // The share of the trials that fall below the true value is binomial.
  const double reach = errors_in_95_percent * std::sqrt(share * (1 - share) / trials);
  const double high = histogram.quantile(std::min(1.0, share + reach)).value_or(*metric.value);
  metric.standard_error = (high - *histogram.quantile(share - reach)) / (2 * errors_in_95_percent);
  return metric;
}

}  // namespace battlecalc
