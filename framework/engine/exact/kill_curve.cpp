#include "framework/engine/exact/kill_curve.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "framework/document/errors.hpp"
#include "framework/engine/exact/renewal.hpp"

namespace battlecalc {
namespace {

/// The least count from 1 for which `holds`, which then holds for all above; or `most_hits`.
template <std::predicate<std::int64_t> Predicate>
std::int64_t least_count(const Predicate& holds) {
  std::int64_t fails = 0;
  std::int64_t passes = 1;
  while (passes < KillCurve::most_hits && !holds(passes)) {
    fails = passes;
    passes = std::min(2 * passes, KillCurve::most_hits);
  }
  while (passes - fails > 1) {
    const std::int64_t middle = fails + (passes - fails) / 2;
    (holds(middle) ? passes : fails) = middle;
  }
  return passes;
}

}  // namespace

KillCurve::KillCurve(const Offence& offence, Budget& budget)
    : offence_(offence),
      budget_(budget),
      hits_(offence.damage),
      first_(least_count([&](std::int64_t count) { return hits_.reach(count).high >= offence.lethal; })),
      last_(least_count([&](std::int64_t count) { return hits_.reach(count).low >= offence.lethal; })) {}

std::unique_ptr<HitSum> KillCurve::make_sum() const {
  auto sum = make_lattice_sum(hits_, offence_, budget_);
  if (sum) return sum;
  // A fight with no distributions is a row of a sweep or matrix, whose other rows often share a side's curve.
  const auto make = budget_.settings().distributions ? make_mixture_sum : make_remembered_sum;
  return make(hits_, offence_, budget_);
}

void KillCurve::extend() {
  if (last_ == most_hits) throw Refusal("a kill takes more than the limit of 1e15 hits");
  if (!sum_) {
    budget_.foresee(1000 * static_cast<double>(last_ - first_), too_long);
    sum_ = make_sum();
    points_.reserve(static_cast<std::size_t>(std::min<std::int64_t>(64, last_ - first_ + 1)));
  }
  const std::int64_t count = first_ + std::ssize(points_);
  Split now = count < last_ ? sum_->split(count) : Split{0, 1, 0};
  // Rounding noise must not bring the fallen back.
  now.below = std::min(now.below, latest_.below);
  now.reached = std::max(now.reached, latest_.reached);
  if (now.below < negligible) {
    now = {0, 1, 0};
    last_ = count;
  }
  const double killed = now.reached < 0.5 ? now.reached - latest_.reached : latest_.below - now.below;
  points_.push_back({now.below, killed, now.shortfall + (offence_.health - offence_.lethal) * now.below});
  latest_ = now;
}

double KillCurve::mean_attacks() {
  if (const auto hits = mean_hits_in_a_long_fight(hits_, offence_.lethal, budget_))
    return *hits / hits_.chance;
  auto hits = static_cast<double>(first_);
  for (std::int64_t count = first_; count <= last_; ++count) hits += at(count).standing;
  return hits / hits_.chance;
}

std::vector<double> KillCurve::wounds(const Window& weights) const {
  constexpr double unseen = 1e-14;
  std::vector<double> bins(offence_.wounds.size());
  std::unique_ptr<HitSum> sum;
  for (std::int64_t count = weights.first; count < std::min(weights.end(), last_); ++count) {
    const double weight = weights.chances[static_cast<std::size_t>(count - weights.first)];
    if (weight < unseen) continue;
    // In a long fight a bin is wider than all that these hits can deal.
    const Interval reach = hits_.reach(count);
    const double bin = std::ceil(reach.high * offence_.wounds.scale());
    if (count < first_ && bin == std::ceil(reach.low * offence_.wounds.scale()) && (bin > 0) == (count > 0)) {
      bins[static_cast<std::size_t>(bin)] += weight;
      continue;
    }
    if (!sum) sum = make_sum();
    sum->add_wounds(count, weight, bins);
  }
  return bins;
}

std::vector<double> KillCurve::wounds_below(const Window& weights, std::span<const double> limits) const {
  const auto [least, greatest] = std::ranges::minmax(limits);
  std::vector<double> chances(limits.size());
  std::unique_ptr<HitSum> sum;
  for (std::int64_t count = weights.first; count < std::min(weights.end(), last_); ++count) {
    const double weight = weights.chances[static_cast<std::size_t>(count - weights.first)];
    const Interval reach = hits_.reach(count);
    if (reach.high < least || count == 0) {
      for (std::size_t i = 0; i < limits.size(); ++i) chances[i] += limits[i] > 0 ? weight : 0;
    } else if (reach.low < greatest && weight > negligible) {
      if (!sum) sum = make_sum();
      sum->add_below(count, weight, limits, chances);
    }
  }
  return chances;
}

ChancesUpTo health_left_in_full(Offence offence, Window weights, double untouched) {
  return
      [offence = std::move(offence), weights = std::move(weights), untouched](std::span<const double> left) {
        std::vector<double> limits;
        for (const double health : left) limits.push_back(std::min(offence.health - health, offence.lethal));
        // It is no more work than the bins were, and those were within a budget.
        const Settings settings;
        Budget budget{HUGE_VAL, settings};
        std::vector<double> chances = KillCurve{offence, budget}.wounds_below(weights, limits);
        for (std::size_t i = 0; i < left.size(); ++i)
          chances[i] = left[i] < 0 ? 0 : 1 - chances[i] - (limits[i] > 0 ? untouched : 0);
        return chances;
      };
}

}  // namespace battlecalc
