#include "framework/analysis/common/metric_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/format.hpp"
#include "framework/model/read_value.hpp"
#include "framework/ruleset/describe.hpp"

namespace battlecalc {

namespace {

/// A label as it stands within a sentence. "DPS" keeps its capitals.
std::string in_lower_case(std::string label) {
  const auto is_capital = [&](std::size_t at) {
    return at < label.size() && label[at] >= 'A' && label[at] <= 'Z';
  };
  if (is_capital(0) && !is_capital(1)) label[0] = static_cast<char>(label[0] - 'A' + 'a');
  return label;
}

MetricInfo percentile_of(MetricInfo metric, int percent) {
  static constexpr std::array<std::string_view, 4> endings{"th", "st", "nd", "rd"};
  const int last = percent / 10 == 1 || percent % 10 > 3 ? 0 : percent % 10;
  metric.name = fmt::format("{}_p{}", metric.name, percent);
  metric.label = fmt::format("{}{} percentile {}", percent, endings.at(static_cast<std::size_t>(last)),
                             in_lower_case(metric.label));
  metric.help = fmt::format("The least value that {}% of fights are at or under", percent);
  metric.has_distribution = false;
  return metric;
}

}  // namespace

std::string label_of(const MetricInfo& metric) {
  if (!metric.label.empty() && metric.label != metric.name) return metric.label;
  return capitalised(with_spaces(name_without_side(metric)));
}

std::vector<MetricInfo> labelled_metrics(const Ruleset& ruleset) {
  std::vector<MetricInfo> metrics = all_metrics(ruleset);
  for (MetricInfo& metric : metrics) {
    metric.label = label_of(metric);
    if (const std::optional<Side> side = side_of(metric))
      metric.label = fmt::format("{} ({})", metric.label, name_of(*side));
  }
  return metrics;
}

std::vector<MetricInfo> labelled_metrics(const Ruleset& ruleset, const Scenario& scenario) {
  std::vector<MetricInfo> metrics = labelled_metrics(ruleset);
  add_duration_unit(metrics, ruleset, scenario);
  if (!ruleset.battle) return metrics;
  const Battle battle = ruleset.battle(scenario);
  if (const auto* chain = std::get_if<Chain>(&battle)) {
    for (const std::string& name : chain->measures) {
      if (std::ranges::count(metrics, name, &MetricInfo::name) == 0)
        metrics.push_back({name, capitalised(with_spaces(name))});
    }
  }
  return metrics;
}

void add_duration_unit(std::vector<MetricInfo>& metrics, const Ruleset& ruleset, const Scenario& scenario) {
  std::string unit;
  try {
    const Battle battle = make_battle(ruleset, scenario);
    const auto* race = std::get_if<Race>(&battle);
    unit = race != nullptr ? race->schedule.unit : std::get<Chain>(battle).duration_unit;
  } catch (const BadInput&) {
    return;  // The fight's own row will say what is wrong with it.
  }
  for (MetricInfo& metric : metrics) {
    if (metric.quantity == Quantity::duration) metric.unit = unit;
  }
}

MetricInfo find_metric(std::span<const MetricInfo> known, std::string_view name) {
  const auto found = std::ranges::find(known, fold_name(name),
                                       [](const MetricInfo& metric) { return fold_name(metric.name); });
  if (found != known.end()) return *found;
  if (detail::is_a_percentile(fold_name(name), known)) {
    const auto [distribution, percent] = *detail::read_percentile(fold_name(name));
    return percentile_of(find_metric(known, distribution), percent);
  }

  std::vector<std::string> names;
  std::ranges::transform(known, std::back_inserter(names), &MetricInfo::name);
  std::string hint = did_you_mean(name, names);
  if (const std::size_t mark = fold_name(name).rfind("_p");
      mark != std::string::npos && parse_number(fold_name(name).substr(mark + 2))) {
    hint = "; " + std::string{detail::what_has_percentiles};
  }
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

std::vector<std::string> usual_metrics(const Schema& schema, const Scenario& scenario) {
  constexpr std::string_view either_side = "SIDE_";
  const std::string headline = schema.headline_of(scenario);
  if (headline == "attacker_win" && !schema.sides.attacker.several) {
    const bool is_party = scenario.sides.attacker.size() > 1 ||
                          (!scenario.sides.attacker.empty() && scenario.unit(Side::attacker).count > 1);
    return {headline, "duration", is_party ? "attacker_losses" : "attacker_health_left"};
  }
  std::vector<std::string> names{headline};
  // Any other game has priorities of its own, which its report lists first.
  for (const std::string& name : schema.report | std::views::take(2)) {
    names.push_back(
        name.starts_with(either_side) ? metric_name(Side::attacker, name.substr(either_side.size())) : name);
  }
  if (std::ranges::count(names, "attacker_win") == 0) names.emplace_back("attacker_win");
  return names;
}

Settings asking_for(Settings settings, std::span<const MetricInfo> metrics) {
  for (const MetricInfo& metric : metrics) settings.metrics.push_back(metric.name);
  return settings;
}

std::string metric_phrase(const MetricInfo& metric, std::optional<Side> unsaid) {
  const std::optional<Side> side = side_of(metric);
  const std::string words =
      in_lower_case(side ? metric.label.substr(0, metric.label.rfind(" (")) : metric.label);
  return side && side != unsaid ? fmt::format("the {}'s {}", name_of(*side), words) : words;
}

std::string format_metric(const MetricInfo& metric, double value) {
  return metric.quantity == Quantity::chance ? format_chance(value) : format_number(value);
}

std::optional<Side> side_of(const MetricInfo& metric) {
  for (const Side side : both_sides) {
    if (metric.name.starts_with(metric_name(side, ""))) return side;
  }
  return std::nullopt;
}

std::string name_without_side(const MetricInfo& metric) {
  const std::optional<Side> side = side_of(metric);
  return metric.name.substr(side ? metric_name(*side, "").size() : 0);
}

bool attacker_wants_more(const MetricInfo& metric) {
  static constexpr std::array<std::string_view, 5> costs{"attacks_to_", "taken", "losses", "lost", "cost"};
  bool is_cost =
      metric.quantity == Quantity::duration || std::ranges::any_of(costs, [&](std::string_view word) {
        return metric.name.find(word) != std::string::npos;
      });
  if (metric.better != Better::neither) is_cost = metric.better == Better::lower;
  return is_cost == (side_of(metric) == Side::defender);
}

}  // namespace battlecalc
