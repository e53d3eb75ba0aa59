#include "framework/analysis/common/metric_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/ruleset/describe.hpp"

namespace battlecalc {

std::vector<MetricInfo> labelled_metrics(const Ruleset& ruleset) {
  std::vector<MetricInfo> metrics = all_metrics(ruleset);
  for (MetricInfo& metric : metrics) {
    const std::optional<Side> side = side_of(metric);
    if (metric.label.empty()) {
      metric.label = metric.name;
    } else if (side) {
      metric.label = fmt::format("{} ({})", metric.label, name_of(*side));
    }
  }
  return metrics;
}

std::vector<MetricInfo> labelled_metrics(const Ruleset& ruleset, const Scenario& scenario) {
  std::vector<MetricInfo> metrics = labelled_metrics(ruleset);
  if (!ruleset.battle) return metrics;
  const Battle battle = ruleset.battle(scenario);
  if (const auto* chain = std::get_if<Chain>(&battle)) {
    for (const std::string& name : chain->measures) {
      if (std::ranges::count(metrics, name, &MetricInfo::name) == 0) metrics.push_back({name, name});
    }
  }
  return metrics;
}

const MetricInfo& find_metric(std::span<const MetricInfo> known, std::string_view name) {
  const auto found = std::ranges::find(known, fold_name(name),
                                       [](const MetricInfo& metric) { return fold_name(metric.name); });
  if (found != known.end()) return *found;

  std::vector<std::string> names;
  std::ranges::transform(known, std::back_inserter(names), &MetricInfo::name);
  std::string hint = did_you_mean(name, names);
  if (hint.empty()) hint = did_you_mean(metric_name(Side::attacker, name), names);
  if (hint.empty()) hint = "; the metrics are " + list_in_words(names, "and", names.size());
  throw BadInput("unknown metric " + in_quotes(trim(name)) + hint);
}

std::vector<MetricInfo> find_metrics(std::span<const MetricInfo> known, std::span<const std::string> lists) {
  std::vector<MetricInfo> chosen;
  const auto choose = [&](const MetricInfo& metric) {
    if (std::ranges::count(chosen, metric.name, &MetricInfo::name) == 0) chosen.push_back(metric);
  };
  for (const std::string& list : lists) {
    for (const std::string_view name : split(list, ',')) {
      if (fold_name(name) == "all") {
        std::ranges::for_each(known, choose);
      } else {
        choose(find_metric(known, name));
      }
    }
  }
  return chosen;
}

std::vector<std::string> usual_metrics(const Schema& schema) {
  constexpr std::string_view either_side = "SIDE_";
  if (schema.headline == "attacker_win" && !schema.sides.attacker.several) {
    return {schema.headline, "duration", "attacker_health_left"};
  }
  std::vector<std::string> names{schema.headline};
  // Any other game has priorities of its own, which its report lists first.
  for (const std::string& name : schema.report | std::views::take(2)) {
    names.push_back(
        name.starts_with(either_side) ? metric_name(Side::attacker, name.substr(either_side.size())) : name);
  }
  if (std::ranges::count(names, "attacker_win") == 0) names.emplace_back("attacker_win");
  return names;
}

std::optional<Side> side_of(const MetricInfo& metric) {
  for (const Side side : both_sides) {
    if (metric.name.starts_with(metric_name(side, ""))) return side;
  }
  return std::nullopt;
}

bool attacker_wants_more(const MetricInfo& metric) {
  static constexpr std::array<std::string_view, 5> costs{"attacks_to_", "taken", "losses", "lost", "cost"};
  const bool is_cost =
      metric.quantity == Quantity::duration || std::ranges::any_of(costs, [&](std::string_view word) {
        return metric.name.find(word) != std::string::npos;
      });
  return is_cost == (side_of(metric) == Side::defender);
}

}  // namespace battlecalc
