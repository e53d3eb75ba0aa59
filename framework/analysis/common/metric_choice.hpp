#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "framework/model/settings.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// A metric's label without its side, made from its name if it has none: "Win chance".
std::string label_of(const MetricInfo& metric);

/// The ruleset's metrics, each with a label that stands alone: "Win chance (attacker)".
std::vector<MetricInfo> labelled_metrics(const Ruleset& ruleset);

/// The same, and those that only this scenario's battle has, such as the losses of one kind of unit.
std::vector<MetricInfo> labelled_metrics(const Ruleset& ruleset, const Scenario& scenario);

/// Gives each duration the unit that this scenario's fight is measured in.
void add_duration_unit(std::vector<MetricInfo>& metrics, const Ruleset& ruleset, const Scenario& scenario);

/// The one of `known` that `name` spells, or a percentile of one. Throws BadInput with a suggestion.
MetricInfo find_metric(std::span<const MetricInfo> known, std::string_view name);

/// The metrics that `lists` name, each once. A list is names with commas between, or `all`.
std::vector<MetricInfo> find_metrics(std::span<const MetricInfo> known, std::span<const std::string> lists);

/// The few metrics that answer the ruleset's usual question, its headline first.
std::vector<std::string> usual_metrics(const Schema& schema, const Scenario& scenario);

/// `settings`, for a caller that will read these metrics.
Settings asking_for(Settings settings, std::span<const MetricInfo> metrics);

/// A labelled metric within a sentence: "the defender's losses", or "losses" if that side goes unsaid.
std::string metric_phrase(const MetricInfo& metric, std::optional<Side> unsaid = {});

/// A value of the metric, for a sentence: a chance as a percentage, and any other as a number.
std::string format_metric(const MetricInfo& metric, double value);

/// The side that a metric is about, if its name says.
std::optional<Side> side_of(const MetricInfo& metric);
/// The rest of its name: `losses`, of `attacker_losses`.
std::string name_without_side(const MetricInfo& metric);

/// Whether the attacker wants more of it. Where the metric does not say, its name is the guide: time, attacks
/// needed and harm taken are costs to a side.
bool attacker_wants_more(const MetricInfo& metric);

}  // namespace battlecalc
