#include "framework/engine/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "framework/battle/program/program.hpp"
#include "framework/engine/measure.hpp"
#include "framework/engine/play/best_play.hpp"
#include "framework/engine/results/histograms.hpp"
#include "framework/engine/results/units.hpp"
#include "framework/model/format.hpp"

namespace battlecalc {
namespace {

std::string why_endless(const Battle& battle) {
  const auto* race = std::get_if<Race>(&battle);
  if (race == nullptr) return "it reaches a stalemate in which neither side can fall";
  const bool harmless =
      race->strikes.attacker.mean_damage() == 0 && race->strikes.defender.mean_damage() == 0;
  return harmless ? "neither side can damage the other" : "no side that can fall is ever damaged";
}

void warn_of_what_is_left_out(const Battle& battle, const Evaluation& evaluation, Result& result) {
  const double endless = evaluation.sums.endless / evaluation.sums.weight();
  if (endless >= 1) {
    result.warnings.push_back("the fight can never end: " + why_endless(battle));
  } else if (endless > 0) {
    result.warnings.push_back(fmt::format("{} of the time the fight can never end: {}",
                                          format_chance(endless), why_endless(battle)));
  }
  constexpr double noticeable = 1e-7;
  const Histogram* duration = result.distribution("duration");
  if (duration != nullptr && duration->omitted - endless > noticeable) {
    result.warnings.push_back(fmt::format(
        "the distribution of the duration leaves out the longest {} of fights; the metrics include them",
        format_chance(duration->omitted - endless)));
  }
}

/// Whether the side took actions whose steps make their own blows, and never the plain attack.
bool attacks_only_in_steps(const battle::Rules& rules, const std::vector<UnitResult>& entries) {
  bool has_steps = false;
  for (const UnitResult& entry : entries) {
    for (const UnitResult::Action& action : entry.actions) {
      if (action.taken <= 0) continue;
      if (action.name == "attack") return false;
      has_steps = has_steps || std::ranges::any_of(rules.actions, [&](const battle::ActionRules& known) {
                    return known.steps_attack && known.event.empty() &&
                           (action.name == known.name || action.name.starts_with(known.name + ' '));
                  });
    }
  }
  return has_steps;
}

/// The chances of the plain attack say nothing of such a side.
void clear_chances_of_no_attack(const battle::Rules& rules, Result& result) {
  for (const Side side : both_sides) {
    if (!attacks_only_in_steps(rules, result.units[side])) continue;
    for (const char* figure : {"hit_chance", "crit_chance"}) result.metrics.set({metric_name(side, figure)});
  }
}

/// A game whose own steps do all its harm has no attacks to count, which is not to say that it makes none.
void clear_counts_of_no_attacks(const Sums& sums, Result& result) {
  const auto has_some = [](const Sums::Group& group) {
    return group.attacks.attacker.mean + group.attacks.defender.mean > 0;
  };
  if (std::ranges::any_of(sums.by_outcome.values, has_some)) return;
  for (const Side side : both_sides) {
    result.metrics.set({metric_name(side, "attacks_to_win")});
    for (Metrics& means : result.by_outcome.values) means.set({metric_name(side, "attacks")});
  }
}

}  // namespace

Result run(const Ruleset& ruleset, const Scenario& scenario, const Settings& settings) {
  if (!settings.on_progress || scenario.plays_best == PerSide<bool>{})
    return run_as_played(ruleset, scenario, play::BestPlay{ruleset, scenario, settings}, settings);
  // A search is most of the work, and the sampling after it has the rest of the bar.
  double searched = 0;
  Settings part = settings;
  part.on_progress = [&](double share) { settings.on_progress(searched = 0.9 * share); };
  const play::BestPlay played{ruleset, scenario, part};
  part.on_progress = [&](double share) { settings.on_progress(searched + (1 - searched) * share); };
  return run_as_played(ruleset, scenario, played, part);
}

Result play::run_as_played(const Ruleset& ruleset, const Scenario& scenario, const BestPlay& played,
                           const Settings& settings) {
  const Battle& battle = played.battle;
  const auto* race = std::get_if<Race>(&battle);
  Result result{
      .ruleset = ruleset.schema.name,
      .duration_unit = race != nullptr ? race->schedule.unit : std::get<Chain>(battle).duration_unit,
      .warnings = played.warnings};
  const Evaluation evaluation = evaluate_in_full(ruleset, battle, settings, result.warnings);
  result.method = evaluation.method;
  if (evaluation.method == Method::simulate) {
    result.trials = std::llround(evaluation.sums.weight());
    result.seed = settings.seed;
  }

  const MetricMaker make_metrics{battle, evaluation};
  result.metrics = measure(ruleset, scenario, settings, make_metrics, evaluation, result.warnings);
  result.by_outcome = make_metrics.by_outcome();
  if (settings.distributions) result.distributions = make_histograms(battle, evaluation, ruleset.metrics);
  if (!ruleset.battle) result.units = unit_results(battle, scenario, evaluation.sums);
  if (const auto* chain = std::get_if<Chain>(&battle);
      chain != nullptr && chain->program && chain->program->has_steps) {
    clear_chances_of_no_attack(*chain->program->rules, result);
    clear_counts_of_no_attacks(evaluation.sums, result);
  }
  warn_of_what_is_left_out(battle, evaluation, result);
  if (ruleset.voice.warn_first) result.first_warnings = ruleset.voice.warn_first(scenario);
  result.warnings.insert(result.warnings.end(), result.first_warnings.begin(), result.first_warnings.end());
  if (ruleset.warn) {
    for (std::string& warning : ruleset.warn(scenario, result)) result.warnings.push_back(std::move(warning));
  }
  return result;
}

}  // namespace battlecalc
