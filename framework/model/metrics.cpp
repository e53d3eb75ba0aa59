#include "framework/model/metrics.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace battlecalc {
namespace {

std::vector<MetricInfo> list_standard_metrics() {
  using enum Quantity;
  using enum Better;
  std::vector<MetricInfo> metrics;
  const auto add_for_each_side = [&](const MetricInfo& info) {
    for (const Side side : both_sides) metrics.emplace_back(info).name = metric_name(side, info.name);
  };
  add_for_each_side({"win", "Win chance", chance, "Only this side stands", higher});
  metrics.push_back({"draw", "Draw", chance, "Both fall"});
  metrics.push_back(
      {"unfinished", "Unfinished", chance, "Both stand when the fight stops, or it never ends"});
  metrics.push_back({"duration", "Duration", duration, "Mean length of the fight"});
  for (const MetricInfo& info : std::initializer_list<MetricInfo>{
           {"duration_on_win", "Duration of a win", duration, "Mean length of the fights that it wins",
            lower},
           {"attacks_to_win", "Attacks to win", number, "Mean attacks made in the fights that it wins", lower,
            "attacks"},
           {"health_on_win", "Health after a win", number, "Mean health left in the fights that it wins",
            higher, "health"},
           {"attacks_to_kill", "Attacks to kill", number, "Mean attacks needed if nothing stopped it", lower,
            "attacks"},
           {"damage_per_attack", "Damage per attack", number, "Mean of one attack, with misses and overkill",
            higher, "health"},
           {"damage_taken", "Damage taken", number, "Mean total over the fight, with overkill", lower,
            "health"},
           {"health_left", "Health left", number, "Mean health left, 0 if fallen", higher, "health"},
           {"losses", "Losses", number, "Mean units lost", lower, "units"},
           {"hit_chance", "Hit chance", chance, "Chance that one attack lands", higher},
           {"crit_chance", "Crit chance", chance, "Chance that one attack lands as a critical", higher},
           {"survival", "Survival", chance, "Chance that the damage it takes would not fell it", higher},
       }) {
    add_for_each_side(info);
  }
  metrics.push_back(
      {"waves_cleared", "Waves cleared", number, "Mean waves left with no unit standing", higher, "waves"});
  add_for_each_side(
      {"time_to_kill", "Time to kill", duration, "Mean time needed if it could not fall", lower});
  add_for_each_side({"score", "Score", chance, "Chance to win, with a draw or no end as half", higher});
  for (MetricInfo& info : metrics) {
    info.has_distribution =
        info.name == "duration" || info.name.ends_with("health_left") || info.name.ends_with("losses");
  }
  return metrics;
}

}  // namespace

const std::vector<MetricInfo>& standard_metrics() {
  static const std::vector<MetricInfo> metrics = list_standard_metrics();
  return metrics;
}

std::string metric_name(Side side, std::string_view suffix) {
  return std::string{name_of(side)}.append("_").append(suffix);
}

std::optional<detail::Percentile> detail::read_percentile(std::string_view name) {
  const std::size_t mark = name.rfind("_p");
  if (mark == std::string_view::npos) return std::nullopt;
  const std::string_view digits = name.substr(mark + 2);
  int percent = 0;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), percent).ptr;
  if (end != digits.data() + digits.size() || percent < 1 || percent > 99) return std::nullopt;
  return Percentile{std::string(name.substr(0, mark)), percent};
}

bool detail::is_a_percentile(std::string_view name, std::span<const MetricInfo> metrics) {
  const std::optional<Percentile> percentile = read_percentile(name);
  return percentile && std::ranges::any_of(metrics, [&](const MetricInfo& metric) {
           return metric.has_distribution && metric.name == percentile->distribution;
         });
}

const Metric* Metrics::find(std::string_view name) const {
  const auto metric = std::ranges::find(metrics_, name, &Metric::name);
  return metric == metrics_.end() ? nullptr : &*metric;
}

std::optional<double> Metrics::operator[](std::string_view name) const {
  const Metric* metric = find(name);
  return metric != nullptr ? metric->value : std::nullopt;
}

void Metrics::set(Metric metric) {
  std::erase_if(metrics_, [&](const Metric& old) { return old.name == metric.name; });
  add(std::move(metric));
}

void Metrics::add(Metric metric) {
  if (!metric.value || !std::isfinite(*metric.value)) metric = {.name = std::move(metric.name)};
  if (metric.standard_error && !std::isfinite(*metric.standard_error)) metric.standard_error.reset();
  metrics_.push_back(std::move(metric));
}

}  // namespace battlecalc
