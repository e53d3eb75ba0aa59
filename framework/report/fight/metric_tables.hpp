#pragma once

#include <optional>
#include <string>
#include <vector>

#include "framework/report/text_table.hpp"
#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// One result, with the words that its tables need.
struct NamedResult {
  const Ruleset& ruleset;
  const Scenario& scenario;
  const Result& result;
  PerSide<std::string> names;

  /// Whether it is of a duel's ruleset, with more units than a duel.
  bool is_battle() const;
};

/// A metric that a ruleset names for its report, which may be a percentile. Empty if there is none.
std::optional<MetricInfo> reported_metric(const Ruleset& ruleset, const std::string& name);

/// A metric for people, with its interval or standard error if it was sampled: `8.02 ±0.01`.
std::string figure_text(const Metric* metric, Quantity quantity);

/// Whether a side goes by a name such as "Monsters". A unit's own name is singular, even "Cyclops".
bool has_plural_name(Side side, const Schema& schema, const PerSide<std::string>& names);

/// "Knight wins", or the game's own words.
std::string outcome_text(Outcome outcome, const Schema& schema, const PerSide<std::string>& names);

/// What a metric is called where it stands alone: "Knight's damage per attack".
std::string metric_label(const NamedResult& named, const MetricInfo& info);

/// A row for each outcome: its chance, and how long it takes and what it leaves.
TextTable outcome_table(const NamedResult& named);

/// The headline and the chosen metrics that are of the whole fight, but for who wins.
std::vector<Working> key_figures(const NamedResult& named);

/// The metrics that the schema chooses: a table with a column for each side, and one of the rest.
std::vector<TextTable> metric_tables(const NamedResult& named);

}  // namespace battlecalc
