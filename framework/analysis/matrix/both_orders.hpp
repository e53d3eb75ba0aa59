#pragma once

#include <span>
#include <string>
#include <vector>

#include "framework/analysis/common/figures.hpp"

namespace battlecalc {

/// The name of the same metric for the other side.
std::string mirrored_name(const MetricInfo& metric);

/// Whether a metric can be read for a unit in either seat. One of a ruleset's own that names no side
/// is taken to be about the attacker, and cannot.
bool reads_from_either_seat(const MetricInfo& metric);

/// The mean of a fight and the one in which the sides change places. Each `attacker_` metric stays about
/// the units that are the scenario's attacker. A mean over wins, or a percentile, is over both fights at
/// once.
Figures work_out_both_orders(const Ruleset& ruleset, Scenario scenario, Settings settings,
                             std::span<const MetricInfo> metrics);

}  // namespace battlecalc
