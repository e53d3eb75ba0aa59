#pragma once

#include <string>
#include <vector>

#include "framework/engine/results/evaluation.hpp"

namespace battlecalc {

struct Purpose {
  bool has_fine_bins = false;  ///< For percentiles, if it is sampled.
  bool is_aside = false;       ///< For a figure that nobody has asked for, and that is worth little time.
};

/// Works a battle out by the method asked for. Under `automatic` it says in `warnings` why it sampled.
Evaluation evaluate(const Battle& battle, const Settings& settings, std::vector<std::string>& warnings,
                    const Purpose& purpose = {});

}  // namespace battlecalc
