#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "framework/commands/commands.hpp"
#include "framework/commands/core/inputs.hpp"
#include "framework/commands/core/options.hpp"
#include "framework/commands/core/output.hpp"
#include "framework/config/keys.hpp"
#include "framework/document/problems.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"
#include "framework/report/fight/advice_report.hpp"
#include "framework/report/fight/plan_report.hpp"

namespace battlecalc::commands {
namespace {

struct PlannerOption {
  Field field;
  std::vector<std::string> rulesets;
};

std::vector<PlannerOption> planner_options(const Registry& registry) {
  std::vector<PlannerOption> options;
  for (const std::string& name : registry.names()) {
    const auto planner = registry.at(name)->planner;
    if (!planner) continue;
    for (const Field& field : planner->options) {
      auto known =
          std::ranges::find(options, field.name, [](const auto& option) { return option.field.name; });
      if (known == options.end()) known = options.insert(known, {field, {}});
      known->rulesets.push_back(name);
    }
  }
  return options;
}

std::vector<Option> options_of_planners(const Registry& registry) {
  std::vector<Option> options;
  for (const auto& [field, rulesets] : planner_options(registry)) {
    const bool is_flag = field.type == Type::flag;
    options.push_back({.name = field.name,
                       .takes = is_flag ? Takes::flag : Takes::text,
                       .value = is_flag ? "" : "VALUE",
                       .help = fmt::format("{} ({})", field.help, fmt::join(rulesets, ", "))});
  }
  return options;
}

Stats chosen_options(const Request& request, const Planner& planner) {
  Stats chosen;
  Problems problems;
  const auto choose = [&](const std::string& name, const Node& value, const std::string& path) {
    // Another ruleset's option is passed on too, so that the planner can refuse it.
    const Field* own = find_field(planner.options, name);
    problems.attempt(value.where, path, [&] {
      chosen.set(name, own != nullptr ? read_value(*own, text_of(value)) : Value{true});
    });
  };
  if (const Node* map = request.node("options")) {
    expect_keys(*map, field_names(planner.options));
    for (const Node& value : map->children) {
      if (!value.is_null()) choose(value.key, value, "options." + value.key);
    }
  }
  for (const PlannerOption& option : planner_options(request.caller().registry)) {
    if (const Node* value = request.node(option.field.name))
      choose(option.field.name, *value, option.field.name);
  }
  problems.throw_if_any();
  return chosen;
}

Answer answer_by_best_play(const Request& request, const Fight& fight) {
  const Stats options = chosen_options(request, {});
  if (options.begin() != options.end()) {
    throw BadInput(fmt::format("a plan for {} has no option {}", fight.ruleset->schema.name,
                               request.quoted(options.begin()->first)));
  }
  std::optional<Side> side;
  if (request.has("side"))
    side = request.text("side") == name_of(Side::defender) ? Side::defender : Side::attacker;
  Advice advice = advise(fight, side);
  const FightDetails details = details_of(advice.fight, {.explain = request.has("explain")});
  return [advice = std::move(advice), details](const Output& output) {
    write_advice(output.out, advice, output.style, details);
    output.warn(warnings_beside(advice.result, output.style));
  };
}

Answer answer_plan(const Request& request) {
  const Fight fight = Inputs{request}.fight();
  if (!fight.ruleset->planner && fights_battles(*fight.ruleset)) return answer_by_best_play(request, fight);
  if (request.text("side") == name_of(Side::defender))
    throw BadInput(fmt::format("{} plans only for the attacker", fight.ruleset->schema.name));
  const PlannedFight planned = plan_fight(fight, chosen_options(request, planner_of(*fight.ruleset)));
  const FightDetails details = details_of(planned.as_planned(), {.explain = request.has("explain")});
  return [planned, details](const Output& output) {
    write_plan(output.out, planned, output.style, details);
    output.warn(warnings_beside(planned.result, output.style));
  };
}

}  // namespace

Command plan_command() {
  return {
      .name = "plan",
      .operands = scenario_operand(),
      .summary = "Find the best move, and a plan for the whole fight",
      .description =
          "It gives each option at the first choice with what it is worth, the plan as a few rules, what "
          "each action is worth, and the fight that follows. It says whether better play could exist. A "
          "ruleset with a planner of its own chooses which units attack, and in what order.",
      .groups = {{.options = {{.name = "side",
                               .takes = Takes::text,
                               .value = "SIDE",
                               .help = "Plan for this side, in place of the first whose tactics are best",
                               .choices = {"attacker", "defender"}},
                              {.name = "explain",
                               .help = "Show how the planned fight's first attack is worked out"},
                              {.name = "options",
                               .takes = Takes::document,
                               .help = "The planner's options, as one map",
                               .offered = Offered::to_programs}}},
                 input_options(),
                 fight_options(),
                 method_options(),
                 output_options()},
      .options_from_rulesets = options_of_planners,
      .answer = answer_plan,
  };
}

}  // namespace battlecalc::commands
