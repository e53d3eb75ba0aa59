#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "framework/analysis/compare/compare.hpp"
#include "framework/analysis/mechanics/mechanics.hpp"
#include "framework/commands/commands.hpp"
#include "framework/commands/core/inputs.hpp"
#include "framework/commands/core/options.hpp"
#include "framework/commands/core/output.hpp"
#include "framework/commands/game_output.hpp"
#include "framework/config/keys.hpp"
#include "framework/document/problems.hpp"
#include "framework/document/text.hpp"
#include "framework/report/analysis_report.hpp"

namespace battlecalc::commands {
namespace {

void limit_count(const Request& request, std::size_t count, const std::string& what) {
  const std::size_t most = request.caller().limits.compared;
  if (count > most) throw Refusal(fmt::format("a request may compare {} {} at most", most, what));
}

/// A file's name without its ending, unless another of the files has the same.
std::string short_name(const std::string& file, std::span<const Node> items) {
  const auto stem = [](const std::string& path) { return std::filesystem::path{path}.stem().string(); };
  const auto clashes = [&](const Node& other) {
    return other.text != file && stem(other.text) == stem(file);
  };
  return std::ranges::any_of(items, clashes) ? file : stem(file);
}

/// An item is a scenario, or a map that gives one a name and changes of its own.
NamedFight compared_fight(const Request& request, const Inputs& inputs, std::size_t index) {
  const std::span<const Node> items = request.nodes("scenarios");
  const Node& item = items[index];
  const Node* inner = item.find("scenario");
  const ScenarioSource source = inputs.scenario(inner != nullptr ? *inner : item);
  FightRequest wanted = inputs.fight_request(source);
  std::string name;
  if (inner != nullptr) {
    expect_keys(item, std::vector<std::string>{"name", "scenario", "set"});
    if (const Node* given = item.find("name")) name = text_of(*given);
    if (const Node* changes = item.find("set")) {
      const Option set{.name = "set", .takes = Takes::assignment, .repeats = true};
      for (const Node& change : values_of(set, *changes, {})) wanted.overrides.push_back(change.text);
    }
  }
  Fight fight = inputs.load(wanted, source.file).fight;
  if (name.empty()) name = fight.name;
  if (name.empty()) name = source.file.empty() ? std::to_string(index + 1) : short_name(source.file, items);
  return {name, std::move(fight)};
}

Answer answer_scenarios(const Request& request) {
  if (request.has("length"))
    throw BadInput(request.quoted("length") + " goes with " + request.quoted("rulesets"));
  const std::size_t count = request.nodes("scenarios").size();
  limit_count(request, count, "scenarios");
  // A form starts with one, but one that is typed is a slip.
  const bool typed = request.caller().front_end.typed;
  if (count < (typed ? 2U : 1U)) {
    throw BadInput(fmt::format("compare needs {} or more, or {}", typed ? "two scenarios" : "one scenario",
                               request.quoted("rulesets")));
  }
  const Inputs inputs{request};
  std::vector<NamedFight> fights;
  Problems problems;
  for (std::size_t index = 0; index < count; ++index) {
    problems.attempt({}, "", [&] {
      under_path(fmt::format("scenarios.{}", index + 1),
                 [&] { fights.push_back(compared_fight(request, inputs, index)); });
    });
  }
  problems.throw_if_any();
  Answer answer = [table = compare(fights, request.texts("metrics")),
                   terse = !request.has("metrics")](const Output& output) {
    write_comparison(output.out, table, output.style, terse);
    output.notes_beside(table.notes);
  };
  const Schema& first = fights.front().fight.ruleset->schema;
  const bool one_game = std::ranges::all_of(
      fights, [&](const NamedFight& each) { return each.fight.ruleset->schema.name == first.name; });
  return one_game ? about_game(first, std::move(answer)) : answer;
}

std::vector<Node> rulesets_named(const Request& request) {
  std::vector<Node> references;
  for (const Node& item : request.nodes("rulesets")) {
    if (!item.is_scalar()) {
      references.push_back(item);
      continue;
    }
    for (const std::string_view name : split(item.text, ','))
      references.push_back(scalar_node("ruleset", std::string{name}, item.where));
  }
  limit_count(request, references.size(), "rulesets");
  return references;
}

Answer answer_mechanics(const Request& request, const Node* scenario) {
  const Inputs inputs{request};
  MechanicsRequest asked{.length = request.number("length")};
  for (const Node& reference : rulesets_named(request))
    asked.rulesets.push_back(find_ruleset(reference, sources_of(request)));
  if (scenario != nullptr) {
    const ScenarioSource source = inputs.scenario(*scenario);
    asked.scenario = inputs.load(inputs.fight_request(source), source.file).fight;
  } else if (inputs.ruleset()) {
    asked.rulesets.push_back(inputs.ruleset());
  }
  asked.settings = asked.scenario ? asked.scenario->settings : inputs.settings();
  return [mechanics = compare_mechanics(asked)](const Output& output) {
    write_mechanics(output.out, mechanics, output.style);
    output.notes_beside(mechanics.measures.notes);
  };
}

Answer answer_compare(const Request& request) {
  if (!request.has("rulesets")) return answer_scenarios(request);
  request.refuse_with("rulesets", {"metrics"});
  if (!request.has("scenarios")) request.refuse_with("rulesets", {"set", "roster"});
  if (request.nodes("scenarios").size() > 1)
    throw BadInput("with " + request.quoted("rulesets") + ", compare takes one scenario at most");
  return answer_mechanics(request, request.node("scenarios"));
}

Option rulesets_option() {
  return {.name = "rulesets",
          .takes = Takes::document,
          .value = "RULESETS",
          .help = "Compare the mechanics of these games: names or files, with commas between",
          .repeats = true};
}

Option length_option() {
  return {"length", Takes::number, "ATTACKS", "The attacks to kill that mirror matches are scaled to",
          fmt::format("{}", MechanicsRequest{}.length)};
}

}  // namespace

Command compare_command() {
  return {
      .name = "compare",
      .operands = {{.name = "scenarios",
                    .takes = Takes::document,
                    .value = "[SCENARIO...]",
                    .help = "Each is a scenario, or a map of its name, scenario and set",
                    .repeats = true},
                   Operands::any},
      .summary = "Set scenarios, or the mechanics of games, side by side",
      .description =
          "Each scenario is shown with its changes from the first. With --rulesets, each game's example unit "
          "fights itself; a SCENARIO's attacker stands in for that of its own game.",
      .groups = {{"Options", {metrics_option(), rulesets_option(), length_option()}},
                 input_options(),
                 method_options(),
                 output_options()},
      .answer = answer_compare};
}

Command mechanics_command() {
  return {
      .name = "mechanics",
      .operands = scenario_operand(),
      .summary = "Set the mechanics of games side by side",
      .description = "It is compare with rulesets. A scenario's attacker stands in for that of its own game.",
      .groups = {{.options = {rulesets_option(), length_option()}},
                 input_options(),
                 method_options(),
                 output_options()},
      .offered = Offered::to_programs,
      .answer = [](const Request& request) { return answer_mechanics(request, request.node("scenario")); }};
}

}  // namespace battlecalc::commands
