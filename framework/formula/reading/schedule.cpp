#include <array>

#include "framework/formula/reading/parts.hpp"
#include "framework/formula/running/formula.hpp"
#include "framework/policy/combat/turn_rules.hpp"

namespace battlecalc::formula {
namespace {

using combat::Ties;
using combat::TurnRules;

/// Each of a schedule's formulas stands alone, with rolls of its own.
std::optional<Term> bind_option(const Node* node, const Need& need, Compilation& compilation) {
  if (node == nullptr) return std::nullopt;
  return term_of(bind_alone(compilation.read_formula(*node, "schedule." + node->key), need, compilation));
}

/// The options that every schedule has.
ScheduleSlot finished(TurnRules rules, const Section& section, Compilation& compilation) {
  constexpr std::array<std::string_view, 4> tie_names{"attacker", "defender", "together",
                                                      "coin"};  // As in `Ties`.
  if (const Node* ties = section["ties"])
    rules.ties = static_cast<Ties>(compilation.read_choice(*ties, tie_names));
  rules.strikes = bind_option(section["strikes"], {.may_roll = true}, compilation);
  rules.limit = bind_option(section["limit"], {Kind::number, Stage::before_fight}, compilation);
  rules.until = bind_option(section["until"], {.kind = Kind::condition, .may_roll = true}, compilation);
  rules.never_falls = bind_option(section["never_falls"], {Kind::condition}, compilation);
  return {rules, rules.describe()};
}

ScheduleSlot read_clock(const Node& node, Compilation& compilation) {
  const Section section{
      node,
      "a timed schedule",
      {"policy", "interval", "delay", "waits_first", "ties", "limit", "never_falls", "until", "strikes"},
      compilation};
  const TurnRules rules{
      .interval = bind_option(section.required("interval"), {Kind::number}, compilation),
      .delay = bind_option(section["delay"], {Kind::number, Stage::before_fight}, compilation),
      .waits_first = bind_option(section["waits_first"], {Kind::condition, Stage::before_fight}, compilation),
      .unit = "seconds"};
  if (rules.delay && rules.waits_first) {
    compilation.problems.add("give 'delay' or 'waits_first', not both", section["waits_first"]->key_where);
  }
  return finished(rules, section, compilation);
}

ScheduleSlot read_rounds(const Node& node, const std::string& name, Compilation& compilation) {
  const Section section{node,
                        "a schedule of rounds",
                        {"policy", "attacks", "interleave", "follow_ups", "initiative", "ties", "reroll",
                         "limit", "unit", "never_falls", "until", "strikes"},
                        compilation};
  TurnRules rules{.attacks = bind_option(section["attacks"], {.may_roll = true}, compilation),
                  .follow_ups = bind_option(section["follow_ups"], {.may_roll = true}, compilation),
                  .initiative = bind_option(section["initiative"], {.may_roll = true}, compilation),
                  .ties = name == "simultaneous" ? Ties::together : Ties::attacker,
                  .counts_turns = name.starts_with("alternating")};
  if (rules.counts_turns) rules.unit = "turns";
  if (const Node* unit = section["unit"]; unit != nullptr && !unit->text.empty())
    rules.unit = compilation.read_text(*unit);
  if (const Node* interleave = section["interleave"]) rules.interleave = compilation.read_flag(*interleave);
  if (const Node* reroll = section["reroll"]) rules.reroll = compilation.read_flag(*reroll);
  return finished(rules, section, compilation);
}

}  // namespace

ScheduleSlot compile_schedule(const Node& node, Compilation& compilation) {
  constexpr std::array<std::string_view, 7> policies{
      "rounds",         "simultaneous", "alternating", "timed", "strike_and_retaliate", "alternating_turns",
      "timed_intervals"};
  const auto policy = policy_of(node, policies, compilation);
  if (!policy) return {};
  if (policy->empty() && !node.is_map()) {
    compilation.read_choice(node, policies);
    return {};
  }
  return policy->starts_with("timed") ? read_clock(node, compilation)
                                      : read_rounds(node, *policy, compilation);
}

}  // namespace battlecalc::formula
