#include "framework/engine/results/units.hpp"

#include "framework/engine/race/prepared_race.hpp"
#include "framework/model/player.hpp"

namespace battlecalc {
namespace {

/// In a duel with nothing but attacks, a unit's figures are its side's.
UnitResult duellist(Side side, const Unit& unit, const Race* race, const Sums& sums) {
  UnitResult result{unit.name};
  for (const Outcome outcome : all_outcomes) {
    if (stands_after(outcome, side)) result.survivors += sums.by_outcome[outcome].weight() / sums.weight();
  }
  result.health_left = sums.overall([&](const Sums::Group& group) { return group.health_left[side]; }).mean;
  result.damage_dealt = sums.damage_taken[opponent(side)].mean;
  result.actions = {
      {"attack", sums.overall([&](const Sums::Group& group) { return group.attacks[side]; }).mean}};
  if (race == nullptr) return result;
  result.measures = race->measured_of_units[Outcome::draw][side];
  for (std::size_t index = 0; index < result.measures.size(); ++index) {
    Moments value;
    for (const Outcome outcome : all_outcomes)
      value.add(race->measured_of_units[outcome][side][index].second, sums.by_outcome[outcome].weight());
    result.measures[index].second = value.mean;
  }
  return result;
}

}  // namespace

PerSide<std::vector<UnitResult>> unit_results(const Battle& battle, const Scenario& scenario,
                                              const Sums& sums) {
  const auto* chain = std::get_if<Chain>(&battle);
  if (chain == nullptr || !chain->unit_results) {
    const auto* race = std::get_if<Race>(&battle);
    return {{duellist(Side::attacker, scenario.unit(Side::attacker), race, sums)},
            {duellist(Side::defender, scenario.unit(Side::defender), race, sums)}};
  }
  std::vector<double> means = sums.counters;
  for (double& mean : means) mean /= sums.weight();
  return chain->unit_results(means);
}

}  // namespace battlecalc
