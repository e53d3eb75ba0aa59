#pragma once

#include "framework/engine/results/evaluation.hpp"

namespace battlecalc {

struct FightApart {
  std::uint64_t seed;
  bool is_asked_for;  ///< By name. Otherwise it gets few trials.
};

/// The mean duration that `side` would need if it could not fall, which takes a fight of its own. It has no
/// value if the side leaves more than one such fight in fifty unfinished.
Metric time_to_kill(const Battle& battle, Side side, const Evaluation& fight, const Settings& settings,
                    FightApart apart, std::vector<std::string>& warnings);

}  // namespace battlecalc
