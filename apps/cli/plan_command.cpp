#include <fmt/format.h>

#include <algorithm>

#include "apps/cli/commands.hpp"
#include "apps/cli/invocation.hpp"
#include "apps/cli/options.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"
#include "framework/report/plan_report.hpp"

namespace battlecalc::cli {
namespace {

std::string flag_of(const Field& field) {
  std::string name = field.name;
  std::ranges::replace(name, '_', '-');
  return name;
}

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

std::vector<Option> planner_flags(const Registry& registry) {
  std::vector<Option> flags;
  for (const auto& [field, rulesets] : planner_options(registry)) {
    flags.push_back({.name = flag_of(field),
                     .value = field.type == Type::flag ? "" : "VALUE",
                     .help = fmt::format("{} ({})", field.help, fmt::join(rulesets, ", "))});
  }
  return flags;
}

/// Another ruleset's option is passed on too, so that the planner can refuse it.
Stats chosen_options(const Invocation& invocation, const Planner& planner) {
  Stats chosen;
  for (const PlannerOption& option : planner_options(invocation.registry())) {
    const std::string flag = flag_of(option.field);
    if (!invocation.arguments().has(flag)) continue;
    const Field* own = find_field(planner.options, option.field.name);
    const bool takes_value = own != nullptr && option.field.type != Type::flag;
    chosen.set(option.field.name,
               takes_value ? read_value(*own, *invocation.arguments().text(flag)) : Value{true});
  }
  return chosen;
}

void run_plan(Invocation& invocation) {
  const Fight fight = invocation.fight();
  const PlannedFight planned = plan_fight(fight, chosen_options(invocation, planner_of(*fight.ruleset)));
  write_plan(invocation.out(), planned, invocation.style(),
             details_of(planned.as_planned(), {.explain = invocation.arguments().has("explain")}));
  invocation.out().flush();
  for (const std::string& warning : planned.result.warnings) invocation.warn(warning);
}

}  // namespace

Command plan_command() {
  return {
      .name = "plan",
      .operands = {.usage = "[SCENARIO]", .least = 0, .most = 1},
      .summary = "Find the best way to use the attacker's units",
      .description =
          "It reports the plan and the fight that follows from it, and says whether a better plan "
          "could exist. It is for rulesets whose attacker is several units.",
      .groups = {{.options = {{.name = "explain",
                               .help = "Show how the planned fight's first attack is worked out"}}},
                 input_options(),
                 fight_options(),
                 method_options(),
                 output_options()},
      .options_from_rulesets = planner_flags,
      .examples =
          {{"In what order should these three attack?",
            R"(battlecalc plan --ruleset polytopia-game --attacker "archer 7, catapult, warrior veteran" )"
            R"(--defender "giant 31 walls")"},
           {"How few soldiers can clear this hideout?",
            R"(battlecalc plan --ruleset theresmore-game --attacker "archer 30, spearman 20" )"
            R"(--defender ancient_hideout --fewest)"}},
      .run = run_plan,
  };
}

}  // namespace battlecalc::cli
