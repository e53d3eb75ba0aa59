#pragma once

#include <cmath>

#include "framework/engine/run.hpp"

namespace battlecalc {

inline const Settings exactly{.method = Method::exact};
inline const Settings by_sampling{.method = Method::simulate};
inline const Rounds attacker_first{.orders = {{1, {Turn::attacker, Turn::defender}}}};

/// `damage` with this chance, and otherwise a miss.
inline Distribution sometimes(double chance, const Distribution& damage) {
  return Distribution::mixture(
      std::vector<Weighted<Distribution>>{{chance, damage}, {1 - chance, Distribution{0}}});
}

inline Race race_of(const PerSide<Distribution>& damage, PerSide<double> health,
                    std::variant<Rounds, Timed> timing = attacker_first) {
  return {{{{{1, true, false, damage.attacker}}}, {{{1, true, false, damage.defender}}}},
          health,
          {std::move(timing), "rounds"}};
}

/// The attacker against a target that does not hit back.
inline Race against_a_dummy(const Distribution& damage, double health) {
  return race_of({damage, Distribution{0}}, {1, health});
}

inline Result run(const Battle& battle, const Settings& settings) {
  return run({.battle = [&](const Scenario&) { return battle; }}, {}, settings);
}

inline double value_of(const Result& result, std::string_view metric) {
  return result.metrics[metric].value_or(NAN);
}

inline double mean_of(const Histogram& histogram) {
  double mean = 0;
  for (const Piece& bin : histogram.bins) mean += bin.chance * (bin.low + bin.high) / 2;
  return mean;
}

}  // namespace battlecalc
