#include "targets.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>
#include <string>

#include "framework/config/keys.hpp"
#include "framework/config/roster/rosters.hpp"
#include "framework/config/scenario/example.hpp"
#include "framework/config/scenario/request.hpp"
#include "framework/config/scenario/write.hpp"
#include "framework/document/text.hpp"
#include "framework/engine/run.hpp"
#include "framework/ruleset/describe.hpp"
#include "rulesets/builtin.hpp"

namespace battlecalc::fuzz {
namespace {

const Registry& games() {
  static const Registry registry = builtin_rulesets();
  return registry;
}

void require(bool promise, const std::string& fault) {
  if (!promise) throw std::logic_error(fault);
}

std::string take_line(std::string_view& input) {
  std::string line(input.substr(0, input.find('\n')));
  input.remove_prefix(std::min(input.size(), line.size() + 1));
  return line;
}

bool reaches_result(const auto& step) {
  try {
    step();
    return true;
  } catch (const BadInput& error) {
    const std::string message = error.what();
    require(!message.empty() && is_utf8(message), "a message is not text: " + printable(message));
    require(message.find('\x1b') == std::string::npos,
            "a message can steer a terminal: " + printable(message));
  } catch (const Interrupted&) {
    return false;
  }
  return false;
}

void require_sound(const Result& result) {
  for (const Metric& metric : result.metrics) {
    require(std::isfinite(metric.value.value_or(0)) && std::isfinite(metric.standard_error.value_or(0)),
            metric.name + " is not finite");
  }
  double total = 0;
  for (const Outcome outcome : all_outcomes) {
    const double chance = result.metrics[name_of(outcome)].value_or(-1);
    require(chance >= 0 && chance <= 1, std::string(name_of(outcome)) + " is no chance");
    total += chance;
  }
  require(std::abs(total - 1) < 1e-6, "the outcomes sum to " + std::to_string(total));
}

/// With little effort and few trials, since the fuzzer gains more from many inputs than from long ones.
void solve(const Ruleset& ruleset, const Scenario& scenario, Method method = Method::automatic) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(5);
  const auto too_late = [deadline] { return std::chrono::steady_clock::now() > deadline; };
  require_sound(run(ruleset, scenario,
                    {.method = method, .trials = 16, .threads = 1, .effort = 1e-3, .should_stop = too_late}));
  for (const Side side : both_sides) explain_attack(ruleset, scenario, side);
}

void solve_example(const Node& document) {
  const auto ruleset = find_ruleset(document, {games()});
  describe_mechanics(*ruleset);
  solve(*ruleset, example_scenario(*ruleset));
}

void require_round_trip(const Fight& fight) {
  const std::string text = write_scenario(fight);
  try {
    const Scenario again =
        read_fight({.document = parse_yaml(text, "written"), .ruleset = fight.ruleset}, {games()})
            .fight.scenario;
    for (const Side side : both_sides) {
      require(
          std::ranges::equal(again.sides[side], fight.scenario.sides[side], {}, &Unit::stats, &Unit::stats),
          "this loads as another fight:\n" + text);
    }
  } catch (const BadInput& error) {
    require(false, text + error.what());
  }
}

}  // namespace

bool formula(std::string_view input) {
  static const Node frame = parse_yaml(R"(
    name: fuzzed
    stats:
      health: {type: whole, min: 1, role: health, example: [9, 7]}
      power: {type: real, example: [2.5, 0]}
      weapon: {type: dice, default: 1d4}
      brave: {type: flag, default: true}
    rules: {luck: {type: fraction, default: 25%}}
    status: {stunned: false}
    schedule: {policy: rounds}
  )",
                                       "frame");
  Node document = frame;
  const auto next = [&](const char* key) {
    const std::string line = take_line(input);
    return scalar_node(key, line.empty() ? "1" : line, {"formula", 1, 1});
  };
  if (!is_utf8(input)) return false;
  document.children.push_back(next("damage"));
  document.children.push_back(next("hit"));
  document.children.push_back({.kind = Node::Kind::map, .children = {next("x")}, .key = "let"});
  return reaches_result([&] { solve_example(document); });
}

bool scenario(std::string_view input) {
  return reaches_result([&] {
    const Node document = parse_yaml_keeping_repeats(decode(input, "UTF-8", "input"), "input");
    if (kind_of_document(document) == FileKind::ruleset) return solve_example(document);
    const Fight fight = read_fight({.document = document}, {games()}).fight;
    require_round_trip(fight);
    solve(*fight.ruleset, fight.scenario, fight.settings.method);
  });
}

bool roster(std::string_view input) {
  const std::string file = take_line(input);
  const std::string game = take_line(input);
  if (!games().contains(game)) return false;
  return reaches_result([&] {
    const auto ruleset = games().at(game);
    std::vector<std::string> notes;
    const Roster roster = make_roster(parse_roster_source(input, printable(file)), *ruleset, notes);
    if (roster.units.empty()) return;
    const Scenario fight{.sides = {{complete_unit(ruleset->schema, roster.units.front())},
                                   {complete_unit(ruleset->schema, roster.units.back())}},
                         .rules = example_scenario(*ruleset).rules};
    check_scenario(*ruleset, fight);
    solve(*ruleset, fight);
  });
}

}  // namespace battlecalc::fuzz
