#include "framework/model/strike.hpp"

namespace battlecalc {
namespace {

/// A ratio of two sums, so that it is exactly 0 or 1 when none or all of the branches match.
template <class Predicate>
double share_of(const Strike& strike, const Predicate& matches) {
  double matching = 0;
  double total = 0;
  for (const Strike::Branch& branch : strike.branches) {
    total += branch.chance;
    if (matches(branch)) matching += branch.chance;
  }
  return matching / total;
}

}  // namespace

double Strike::hit_chance() const {
  return share_of(*this, [](const Branch& branch) { return branch.landed; });
}

double Strike::crit_chance() const {
  return share_of(*this, [](const Branch& branch) { return branch.landed && branch.critical; });
}

double Strike::mean_damage() const {
  double mean = 0;
  for (const Branch& branch : branches) mean += branch.chance * branch.damage.mean();
  return mean;
}

Distribution Strike::damage() const {
  std::vector<Weighted<Distribution>> parts;
  parts.reserve(branches.size());
  for (const Branch& branch : branches) parts.push_back({branch.chance, branch.damage});
  return Distribution::mixture(parts);
}

}  // namespace battlecalc
