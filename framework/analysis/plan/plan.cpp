#include "framework/analysis/plan/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "framework/engine/run.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc {
namespace {

Stats planner_options(const Ruleset& ruleset, const Stats& given) {
  const std::vector<Field>& fields = planner_of(ruleset).options;
  Stats options = with_defaults(fields);
  for (const auto& [name, value] : given) {
    const Field* field = find_field(fields, name);
    if (field == nullptr) {
      const std::vector<std::string> known = field_names(fields);
      throw BadInput(fmt::format("a plan for {} has no option '{}'; it has {}", ruleset.schema.name, name,
                                 known.empty() ? "none" : fmt::format("'{}'", fmt::join(known, "', '"))));
    }
    options.set(field->name, value);
  }
  return options;
}

}  // namespace

const Planner& planner_of(const Ruleset& ruleset) {
  if (!ruleset.planner) {
    throw BadInput(
        fmt::format("{} has no planner, so there is nothing to plan; 'run' works out the fight as given",
                    ruleset.schema.name));
  }
  return *ruleset.planner;
}

PlannedFight plan_fight(const Fight& fight, const Stats& options) {
  const Ruleset& ruleset = *fight.ruleset;
  const auto evaluate = [&](const Scenario& scenario, const Settings& settings) {
    return run(ruleset, scenario, settings);
  };
  Plan plan = planner_of(ruleset).find({.scenario = fight.scenario,
                                        .options = planner_options(ruleset, options),
                                        .settings = fight.settings,
                                        .evaluate = evaluate});
  Result result = evaluate(plan.scenario, fight.settings);
  return {.given = fight, .plan = std::move(plan), .result = std::move(result)};
}

}  // namespace battlecalc
