#include "framework/engine/measure.hpp"

#include <algorithm>
#include <cmath>
#include <list>
#include <numbers>
#include <set>
#include <utility>

#include "framework/document/text.hpp"
#include "framework/engine/evaluate.hpp"
#include "framework/engine/play/best_play.hpp"
#include "framework/engine/results/histograms.hpp"
#include "framework/engine/time_to_kill.hpp"
#include "framework/model/player.hpp"
#include "framework/ruleset/describe.hpp"

namespace battlecalc {
namespace {

/// A fight's metrics, and the same with each group of its trials left out.
struct Measured {
  Scenario scenario;
  Metrics all;
  Metrics unsampled{};
  std::vector<Metrics> without_group{};
  std::vector<double> group_shares{};
};

/// Whether a figure was sampled, but not as a mean over the fight's own trials.
bool is_sampled_apart(const Metric& metric) {
  return metric.standard_error && !metric.name.starts_with(hidden_mark) &&
         (metric.name.ends_with("_to_kill") || detail::read_percentile(metric.name));
}

/// Such a figure is the same without any group, so this moves it by as much as its error says. Each figure
/// follows a cosine of its own over the groups. Those are orthogonal, as independent errors are.
Metrics with_own_errors(const Metrics& metrics, std::size_t group, std::size_t groups, std::size_t figure) {
  const auto count = static_cast<double>(groups);
  Metrics moved;
  for (Metric metric : metrics) {
    if (is_sampled_apart(metric)) {
      const auto half_turns = static_cast<double>(1 + figure++ % (groups - 1));
      const double wave =
          std::cos(std::numbers::pi * half_turns * (static_cast<double>(group) + 0.5) / count);
      *metric.value += wave * *metric.standard_error * std::sqrt(2 / (count - 1));
    }
    moved.add(std::move(metric));
  }
  return moved;
}

/// `apart` counts the figures that were sampled apart, over a fight and its variants.
Measured measured(const Scenario& scenario, const MetricMaker& make_metrics, const Evaluation& evaluation,
                  std::size_t& apart) {
  Measured fight{scenario, make_metrics(evaluation.sums)};
  const auto own_apart = static_cast<std::size_t>(std::ranges::count_if(fight.all, is_sampled_apart));
  const std::size_t first_apart = std::exchange(apart, apart + own_apart);
  const std::vector<Sums>& groups = evaluation.groups;
  if (groups.size() < 2 && (evaluation.method == Method::simulate || own_apart == 0)) return fight;
  for (const Metric& metric : fight.all) {
    if (!metric.standard_error) fight.unsampled.add(metric);
  }
  if (groups.empty()) {
    constexpr std::size_t made_up_groups = 32;
    for (std::size_t group = 0; group < made_up_groups; ++group)
      fight.without_group.push_back(with_own_errors(fight.all, group, made_up_groups, first_apart));
    fight.group_shares.assign(made_up_groups, 1.0 / made_up_groups);
    return fight;
  }
  std::vector<Sums> after(groups.size());
  for (std::size_t group = groups.size() - 1; group > 0; --group) {
    after[group - 1] = after[group];
    after[group - 1].merge(groups[group]);
  }
  Sums before;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    after[group].merge(before);
    fight.without_group.push_back(
        with_own_errors(make_metrics(after[group]), group, groups.size(), first_apart));
    fight.group_shares.push_back(groups[group].weight() / evaluation.sums.weight());
    before.merge(groups[group]);
  }
  return fight;
}

/// Works `own` out from `source`, and adds it to `fight`, which may be the same.
void add_own(const OwnMetric& own, const Ruleset& ruleset, const Measured& source, Measured& fight) {
  const auto value_from = [&](const Metrics& metrics) {
    return own.compute ? own.compute({ruleset, source.scenario, metrics}) : metrics[own.same_as];
  };
  Metric metric{.value = value_from(source.all)};
  const bool is_sampled =
      !source.without_group.empty() && metric.value && value_from(source.unsampled) != metric.value;
  std::vector<std::optional<double>> replicates(
      std::max(source.without_group.size(), fight.without_group.size()), metric.value);
  if (is_sampled) {
    double variance = 0;
    for (std::size_t group = 0; group < source.without_group.size(); ++group) {
      replicates[group] = value_from(source.without_group[group]);
      const double shift = replicates[group].value_or(NAN) - *metric.value;
      variance += (1 / source.group_shares[group] - 1) * shift * shift;
    }
    metric.standard_error = std::sqrt(variance / static_cast<double>(source.without_group.size()));
  }
  if (const Metric* same = source.all.find(own.same_as)) metric = *same;
  metric.name = own.info.name;

  if (is_sampled && fight.without_group.empty()) {
    // An exact fight gains groups when a variant of it is sampled.
    fight.unsampled = fight.all;
    fight.without_group.assign(replicates.size(), fight.all);
    fight.group_shares = source.group_shares;
  }
  for (std::size_t group = 0; group < fight.without_group.size(); ++group) {
    fight.without_group[group].set({metric.name, replicates[group]});
  }
  if (!is_sampled && !fight.without_group.empty()) fight.unsampled.set(metric);
  fight.all.set(std::move(metric));
}

/// Works out a ruleset's own metrics, each in the fights that need it.
class OwnMetrics {
 public:
  OwnMetrics(const Ruleset& ruleset, Settings settings, Method method, std::vector<std::string>& warnings)
      : ruleset_(ruleset), quiet_(std::move(settings)), warnings_(warnings) {
    // The same seed and trials, so that a variant's groups are those of the fight itself.
    quiet_.distributions = false;
    quiet_.on_progress = nullptr;
    if (quiet_.metrics.empty()) quiet_.metrics = {"duration"};
    if (method == Method::simulate) quiet_.method = Method::simulate;
  }

  Metrics of(const Scenario& scenario, const MetricMaker& make_metrics, const Evaluation& evaluation) && {
    Variant& fight = variants_.emplace_back(Variant{measured(scenario, make_metrics, evaluation, apart_)});
    is_race_ = make_metrics.is_of_a_race();
    for (std::size_t index = 0; index < ruleset_.metrics.size(); ++index) add(index, fight);
    Metrics shown;
    shown.reserve(standard_metrics().size() + ruleset_.metrics.size());
    for (const Metric& metric : fight.measured.all) {
      if (!metric.name.starts_with(hidden_mark)) shown.add(metric);
    }
    return shown;
  }

 private:
  struct Variant {
    Measured measured;
    std::vector<bool> has{};  ///< Each of the own metrics.
  };

  Variant& under(const Stats& changed_rules, Variant& fight) {
    if (changed_rules.empty()) return fight;
    Scenario changed = fight.measured.scenario;
    changed.rules.set_all(changed_rules);
    const auto known = std::ranges::find_if(
        variants_, [&](const Variant& each) { return each.measured.scenario.rules == changed.rules; });
    if (known != variants_.end()) return *known;
    const play::BestPlay played{ruleset_, changed, quiet_};
    const Battle& battle = played.battle;
    warnings_.insert(warnings_.end(), played.warnings.begin(), played.warnings.end());
    const Evaluation evaluation = evaluate_in_full(ruleset_, battle, quiet_, warnings_, variants_.size());
    return variants_.emplace_back(
        Variant{measured(changed, MetricMaker{battle, evaluation}, evaluation, apart_)});
  }

  void add(std::size_t index, Variant& fight) {
    fight.has.resize(ruleset_.metrics.size());
    if (fight.has[index]) return;
    fight.has[index] = true;
    const OwnMetric& own = ruleset_.metrics[index];
    Variant& source = is_race_ && own.races_need_no_change ? fight : under(own.changed_rules, fight);
    for (std::size_t earlier = 0; earlier < index && (&source != &variants_.front() || &source != &fight);
         ++earlier) {
      const std::string& name = ruleset_.metrics[earlier].info.name;
      const bool is_needed =
          own.compute ? !own.rests_on || std::ranges::count(*own.rests_on, name) > 0 : own.same_as == name;
      if (is_needed) add(earlier, source);
    }
    add_own(own, ruleset_, source.measured, fight.measured);
  }

  const Ruleset& ruleset_;
  Settings quiet_;
  std::vector<std::string>& warnings_;
  std::list<Variant> variants_;
  std::size_t apart_ = 0;
  bool is_race_ = false;
};

/// The metrics that the settings or the ruleset name. `is_shown` says whether only a report does.
template <std::invocable<const std::string&, bool> Visit>
void for_each_named(const Ruleset& ruleset, const Settings& settings, const Visit& visit) {
  for (const std::string& name : settings.metrics) visit(name, false);
  visit(ruleset.schema.headline, false);
  for (const std::string& name : ruleset.voice.metrics) visit(name, false);
  for (const std::string& name : ruleset.schema.report) {
    if (!name.starts_with("SIDE_")) {
      visit(name, true);
    } else if (name.ends_with("time_to_kill") || is_digit(name.back())) {
      for (const Side side : both_sides) visit(metric_name(side, name.substr(name.find('_') + 1)), true);
    }
  }
  for (const OwnMetric& own : ruleset.metrics) {
    visit(own.same_as, false);
    if (!own.rests_on) continue;
    for (const std::string& name : *own.rests_on) visit(name, false);
  }
}

}  // namespace

Evaluation evaluate_in_full(const Ruleset& ruleset, const Battle& battle, const Settings& settings,
                            std::vector<std::string>& warnings, std::size_t variant) {
  static const PerSide<std::string> times{"attacker_time_to_kill", "defender_time_to_kill"};
  std::set<std::string> percentiles;
  PerSide<bool> is_asked_for{};
  for_each_named(ruleset, settings, [&](const std::string& name, bool is_shown) {
    for (const Side side : both_sides)
      is_asked_for[side] = is_asked_for[side] || (name == times[side] && !is_shown);
    if (!name.empty() && is_digit(name.back()) && detail::is_a_percentile(name, all_metrics(ruleset)))
      percentiles.insert(name);
  });

  std::optional<Settings> with_bins;
  if (!percentiles.empty()) with_bins.emplace(settings).distributions = true;
  const auto is_of_health = [](const std::string& name) {
    return name.find("_health_left_p") != std::string::npos || name.find("_losses_p") != std::string::npos;
  };
  Evaluation evaluation = evaluate(battle, with_bins ? *with_bins : settings, warnings,
                                   {.has_fine_bins = std::ranges::any_of(percentiles, is_of_health)});
  for (const Side side : both_sides) {
    if (settings.metrics.empty() || is_asked_for[side]) {
      // Random numbers of its own make its error independent of every other.
      constexpr std::uint64_t between_seeds = 0x9e3779b97f4a7c15;
      const std::uint64_t seed =
          settings.seed + between_seeds * (2 * variant + (side == Side::attacker ? 1 : 2));
      evaluation.time_to_kill[side] =
          time_to_kill(battle, side, evaluation, settings, {seed, is_asked_for[side]}, warnings);
    }
  }
  if (percentiles.empty()) return evaluation;

  const std::vector<Histogram> histograms = make_histograms(battle, evaluation, ruleset.metrics);
  for (const std::string& name : percentiles) {
    const detail::Percentile wanted = *detail::read_percentile(name);
    evaluation.percentiles.push_back(percentile_of(
        *std::ranges::find(histograms, wanted.distribution, &Histogram::name), wanted.percent / 100.0,
        evaluation.method == Method::simulate ? evaluation.sums.weight() : 0));
    evaluation.percentiles.back().name = name;
  }
  return evaluation;
}

Metrics measure(const Ruleset& ruleset, const Scenario& scenario, const Settings& settings,
                const MetricMaker& make_metrics, const Evaluation& evaluation,
                std::vector<std::string>& warnings) {
  if (ruleset.metrics.empty()) return make_metrics(evaluation.sums);
  return OwnMetrics{ruleset, settings, evaluation.method, warnings}.of(scenario, make_metrics, evaluation);
}

}  // namespace battlecalc
