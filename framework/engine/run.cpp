#include "framework/engine/run.hpp"

#include <fmt/format.h>

#include <cmath>

#include "framework/engine/evaluate.hpp"
#include "framework/engine/own_metrics.hpp"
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

void warn_of_what_is_left_out(const Battle& battle, const Findings& findings, Result& result) {
  const double endless = findings.tally.endless / findings.tally.weight();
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

}  // namespace

Result run(const Ruleset& ruleset, const Scenario& scenario, const Settings& settings) {
  const Battle battle = make_battle(ruleset, scenario);
  const auto* race = std::get_if<Race>(&battle);
  Result result{
      .ruleset = ruleset.schema.name,
      .duration_unit = race != nullptr ? race->schedule.unit : std::get<Chain>(battle).duration_unit};
  const Findings findings = evaluate(battle, settings, result.warnings);
  result.method = findings.method;
  if (findings.method == Method::simulate) {
    result.trials = std::llround(findings.tally.weight());
    result.seed = settings.seed;
  }

  const MetricMaker make_metrics{battle, findings};
  result.metrics = measure(ruleset, scenario, settings, make_metrics, findings, result.warnings);
  result.by_outcome = make_metrics.by_outcome();
  if (settings.distributions) result.distributions = make_histograms(battle, findings);
  warn_of_what_is_left_out(battle, findings, result);
  if (ruleset.warn) {
    for (std::string& warning : ruleset.warn(scenario, result)) result.warnings.push_back(std::move(warning));
  }
  return result;
}

}  // namespace battlecalc
