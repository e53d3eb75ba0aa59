#pragma once

#include "framework/engine/results/evaluation.hpp"

namespace battlecalc {

/// The mean duration that `side` would need if it could not fall. It has no value if the side may never
/// finish. That takes a fight of its own, which gets few trials unless it `is_asked_for` by name.
Metric time_to_kill(const Battle& battle, Side side, const Evaluation& fight, const Settings& settings,
                    bool is_asked_for, std::vector<std::string>& warnings);

}  // namespace battlecalc
