#include "framework/engine/exact/attack_counter.hpp"

#include <algorithm>
#include <cmath>

namespace battlecalc {

void AttackCounter::count_one_more() {
  ++attacks_;
  const Hits& hits = curve_->hits();
  if (hits.miss_chance == 0) {
    ++hits_.first;
    return;
  }
  std::vector<double>& chances = hits_.chances;
  if (chances.empty()) return;
  if (hits_.end() < curve_->last()) chances.push_back(0);
  for (std::size_t i = chances.size() - 1; i > 0; --i) {
    chances[i] = chances[i] * hits.miss_chance + chances[i - 1] * hits.chance;
  }
  chances.front() *= hits.miss_chance;
  hits_.trim(negligible / 100);
}

void AttackCounter::look_at_target() {
  budget_.spend(20 + 8 * static_cast<double>(hits_.chances.size()), too_long);
  state_.standing = 0;
  state_.health = 0;
  std::int64_t count = hits_.first;
  for (const double chance : hits_.chances) {
    const KillCurve::Point point = curve_->at(count++);
    state_.standing += chance * point.standing;
    state_.health += chance * point.health;
  }
}

void AttackCounter::attack() {
  double one_short = 0;
  for (std::int64_t count = std::max(hits_.first, curve_->first() - 1); count < hits_.end(); ++count) {
    one_short +=
        hits_.chances[static_cast<std::size_t>(count - hits_.first)] * curve_->at(count + 1).killed_here;
  }
  state_.killed_here = one_short * curve_->hits().chance;
  count_one_more();
  look_at_target();
}

void AttackCounter::skip_to(std::int64_t attacks) {
  constexpr std::int64_t worth_leaping = 8;
  if (attacks == attacks_) return;
  if (curve_ == nullptr || state_.standing == 0) {
    attacks_ = attacks;
    return;
  }
  const Hits& hits = curve_->hits();
  if (attacks - attacks_ >= worth_leaping) {
    budget_.spend(400 * std::sqrt(static_cast<double>(attacks) * hits.chance * hits.miss_chance), too_long);
    attacks_ = attacks;
    hits_.chances.clear();
    for_each_binomial(attacks, hits.chance, hits.miss_chance, [&](std::int64_t count, double chance) {
      if (hits_.chances.empty()) hits_.first = count;
      if (count < curve_->last()) hits_.chances.push_back(chance);
    });
  }
  while (attacks_ < attacks) count_one_more();
  look_at_target();
}

void AttackCounter::add_hits_to(Window& weights, double weight) const {
  if (weight == 0 || state_.standing == 0) return;
  if (weights.chances.empty()) weights.first = hits_.first;
  if (hits_.first < weights.first) {
    weights.chances.insert(weights.chances.begin(), static_cast<std::size_t>(weights.first - hits_.first), 0);
    weights.first = hits_.first;
  }
  const auto offset = static_cast<std::size_t>(hits_.first - weights.first);
  if (hits_.end() > weights.end()) {
    budget_.spend(200 * static_cast<double>(hits_.end() - weights.end()), too_long);
    weights.chances.resize(offset + hits_.chances.size());
  }
  for (std::size_t i = 0; i < hits_.chances.size(); ++i)
    weights.chances[offset + i] += weight * hits_.chances[i];
}

Interval attacks_for_hits(const Hits& hits, std::int64_t count) {
  const auto needed = static_cast<double>(count);
  if (hits.miss_chance == 0) return {needed, needed};
  // Bernstein's bound on a binomial count, solved for its mean.
  const double rarity = -std::log(negligible);
  const double deviation = std::sqrt(2 * rarity * needed * hits.miss_chance);
  return {std::max(needed, std::floor((needed - deviation - rarity) / hits.chance)),
          std::ceil((needed + deviation + 2 * rarity) / hits.chance)};
}

}  // namespace battlecalc
