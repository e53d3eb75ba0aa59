#pragma once

#include <optional>
#include <span>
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
  std::string unit{};             ///< Of a number: "health". A duration is in the result's `duration_unit`.
  bool has_distribution = false;  ///< Not public: results hold its histogram, so it has percentiles.
};

/// The metrics that every result has, in their order.
const std::vector<MetricInfo>& standard_metrics();

/// `attacker_win` from (attacker, "win").
std::string metric_name(Side side, std::string_view suffix);

namespace detail {
/// `duration_p90` as its two parts.
struct Percentile {
  std::string distribution;
  int percent;  ///< From 1 to 99.
};

/// Empty for a name of any other form. A ruleset's own metric of that name comes first.
std::optional<Percentile> read_percentile(std::string_view name);
/// Whether it names a percentile of one of these.
bool is_a_percentile(std::string_view name, std::span<const MetricInfo> metrics);
inline constexpr std::string_view what_has_percentiles =
    "a percentile is from 1 to 99, of duration, SIDE_health_left, SIDE_losses or an at_end metric that has "
    "no "
    "roll and no 'with', as in duration_p90";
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
