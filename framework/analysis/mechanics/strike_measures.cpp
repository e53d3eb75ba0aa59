#include "framework/analysis/mechanics/strike_measures.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "framework/engine/run.hpp"

namespace battlecalc {
namespace {

/// The variance of the mean damage between the kinds of branch that `kind_of` tells apart.
template <std::invocable<const Strike::Branch&> KindOf>
double variance_between(const Strike& strike, double mean, const KindOf& kind_of) {
  struct Kind {
    double chance = 0;
    double damage = 0;
  };
  std::map<int, Kind> kinds;
  for (const Strike::Branch& branch : strike.branches) {
    Kind& kind = kinds[kind_of(branch)];
    kind.chance += branch.chance;
    kind.damage += branch.chance * branch.damage.mean();
  }
  double variance = 0;
  for (const auto& [name, kind] : kinds) {
    if (kind.chance > 0) variance += kind.chance * std::pow(kind.damage / kind.chance - mean, 2);
  }
  return variance;
}

/// A ruleset in which the attacker strikes alone, so that the duration is its attacks to kill.
Ruleset striking_alone(const Strike& strike, double health) {
  const Rounds alone{.orders = {{1, {Turn::attacker}}}, .counts_turns = true};
  const Race race{.strikes = {strike, strike},
                  .health = {health, health},
                  .schedule = {.timing = alone, .unit = "attacks"}};
  return {.schema = {.name = "alone"}, .battle = [race](const Scenario&) { return Battle{race}; }};
}

}  // namespace

std::optional<VarianceShares> variance_shares(const Strike& strike) {
  const Distribution damage = strike.damage();
  if (damage.min() == damage.max()) return std::nullopt;
  const double mean = damage.mean();
  const double total = damage.variance();
  const double misses =
      variance_between(strike, mean, [](const Strike::Branch& branch) { return branch.landed ? 1 : 0; });
  const double misses_and_crits = variance_between(strike, mean, [](const Strike::Branch& branch) {
    return branch.landed ? 1 + (branch.critical ? 1 : 0) : 0;
  });
  const auto share = [total](double variance) { return snap_to_whole(1 + variance / total) - 1; };
  return VarianceShares{share(misses), share(misses_and_crits - misses), share(total - misses_and_crits)};
}

AttacksToKill attacks_to_kill(const Strike& strike, double health, Settings settings) {
  const Ruleset ruleset = striking_alone(strike, health);
  settings.method = Method::automatic;
  settings.distributions = true;
  const Result result = run(ruleset, make_scenario(ruleset.schema, {}, {}), settings);
  const Histogram* attacks = result.distribution("duration");
  if (!result.metrics["duration"] || attacks == nullptr) throw BadInput("its attacks never kill");
  return {.mean = *result.metrics["duration"], .variance = Distribution{attacks->bins}.variance()};
}

std::string_view kind_of_returns(std::span<const double> curve) {
  std::vector<double> falls;
  for (std::size_t i = 1; i < curve.size(); ++i) falls.push_back(curve[i - 1] - curve[i]);
  const auto is_fall = [](double fall) { return fall > 1e-9; };
  auto first = std::ranges::find_if(falls, is_fall);
  if (first == falls.end()) return "none";
  auto last = std::find_if(falls.rbegin(), falls.rend(), is_fall).base() - 1;
  const bool long_enough = last - first >= 3;
  if ((long_enough || last + 1 != falls.end()) && last != first) --last;
  if ((long_enough || first != falls.begin()) && first != last) ++first;

  constexpr double alike = 0.05;
  if (std::abs(*last - *first) <= alike * *first) return "linear";
  return *last < *first ? "diminishing" : "increasing";
}

}  // namespace battlecalc
