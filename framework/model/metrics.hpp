#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/model/side.hpp"

namespace battlecalc {

/// What a number measures, which decides how it is shown and what it may be compared with.
enum class Quantity { number, chance, duration };

/// Which way a metric is good for the side that it is about, or for the attacker if it names none.
enum class Better { neither, higher, lower };

struct MetricInfo {
  std::string name;
  std::string label{};  ///< For a report, without the side: "Damage per attack".
  Quantity quantity = Quantity::number;
  std::string help{};
  Better better = Better::neither;
  std::string unit{};  ///< Of a number: "health". A duration is in the result's `duration_unit`.
};

/// The metrics that every result has, in their order.
const std::vector<MetricInfo>& standard_metrics();

/// `attacker_win` from (attacker, "win").
std::string metric_name(Side side, std::string_view suffix);

namespace detail {
/// `duration_p90` as its two parts.
struct Percentile {
  std::string distribution;  ///< `duration`, `SIDE_health_left` or `SIDE_losses`.
  int percent;               ///< From 1 to 99.
};

/// Empty for any other name. A ruleset's own metric of that name comes first.
std::optional<Percentile> read_percentile(std::string_view name);
}  // namespace detail

struct Interval {
  double low;
  double high;
};

struct Metric {
  std::string name;
  std::optional<double> value{};           ///< Empty when undefined; never NaN or infinite.
  std::optional<double> standard_error{};  ///< Only when sampled.
  std::optional<Interval> interval{};      ///< The 95% Wilson interval of a sampled chance.
};

class Metrics {
 public:
  const Metric* find(std::string_view name) const;
  /// Empty when the metric is undefined or unknown.
  std::optional<double> operator[](std::string_view name) const;
  void add(Metric metric);
  /// The same, in place of any of that name.
  void set(Metric metric);
  void reserve(std::size_t count) { metrics_.reserve(count); }

  auto begin() const { return metrics_.begin(); }
  auto end() const { return metrics_.end(); }

 private:
  std::vector<Metric> metrics_;
};

}  // namespace battlecalc
