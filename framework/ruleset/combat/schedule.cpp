#include <fmt/format.h>
#include <array>

#include "framework/document/names.hpp"
#include "framework/formula/running/formula.hpp"
#include "framework/ruleset/steps/step_reader.hpp"

namespace battlecalc::reading {
namespace {

using battle::Ties;
using battle::TurnRules;

/// Each of a schedule's formulas stands alone, with rolls of its own.
std::optional<Term> bind_option(const Node* node, const Need& need, Compilation& compilation) {
  if (node == nullptr) return std::nullopt;
  return Term{bind_alone(compilation.read_formula(*node, "schedule." + node->key), need, compilation)};
}

std::shared_ptr<const battle::Procedure> read_own_steps(const Node* node, const Steps& first,
                                                        Combat& combat) {
  if (node == nullptr) return nullptr;
  const std::string name = "schedule." + fold_name(node->key);
  const Steps body = StepReader{combat, {{{}}}, name}.read(node);
  return std::make_shared<const battle::Procedure>(
      battle::Procedure{name, steps::sequence({first, body}), node->key_where});
}

/// The options that every schedule has.
TurnRules finished(TurnRules rules, const Section& section, Compilation& compilation) {
  // In the order of `Ties`.
  constexpr std::array<std::string_view, 5> tie_names{"attacker", "defender", "together", "coin",
                                                      "alternate"};
  if (const Node* ties = section["ties"])
    rules.ties = static_cast<Ties>(compilation.read_choice(*ties, tie_names));
  rules.strikes = bind_option(section["strikes"], {.may_roll = true}, compilation);
  rules.limit = bind_option(section["limit"], {Kind::number, Stage::before_fight}, compilation);
  rules.until = bind_option(section["until"], {.kind = Kind::condition, .may_roll = true}, compilation);
  rules.never_falls = bind_option(section["never_falls"], {Kind::condition}, compilation);
  return rules;
}

TurnRules read_clock(const Node& node, Compilation& compilation) {
  const Section section{node, "a timed schedule", keys_of("schedule.timed"), compilation};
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

TurnRules read_rounds(const Node& node, const std::string& name, Compilation& compilation) {
  const Section section{node, "a schedule of rounds", keys_of("schedule.rounds"), compilation};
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
  if (const Node* declare = section["declare"]) rules.declare = compilation.read_flag(*declare);
  for (const char* key : {"attacks", "interleave", "follow_ups", "initiative", "ties", "reroll"}) {
    if (section["round"] != nullptr && section[key] != nullptr)
      compilation.problems.add(
          fmt::format("'{}' changes nothing, since the steps of 'round' say who acts when", key),
          section[key]->key_where);
  }
  return finished(rules, section, compilation);
}

}  // namespace

battle::TurnRules read_schedule(const Node& node, Combat& combat) {
  Compilation& compilation = combat.compilation;
  constexpr std::array<std::string_view, 7> policies{
      "rounds",         "simultaneous", "alternating", "timed", "strike_and_retaliate", "alternating_turns",
      "timed_intervals"};
  const auto policy = policy_of(node, policies, compilation);
  if (!policy) return {};
  if (policy->empty() && !node.is_map()) {
    compilation.read_choice(node, policies);
    return {};
  }
  const bool is_timed = policy->starts_with("timed");
  TurnRules rules = is_timed ? read_clock(node, compilation) : read_rounds(node, *policy, compilation);
  const Aiming everyone{.group = *group_named("everyone + bystanders + enemy_bystanders"),
                        .count = Aiming::all};
  rules.start = read_own_steps(node.find("start"), {}, combat);
  if (!is_timed)
    rules.round =
        read_own_steps(node.find("round"), rules.declare ? steps::declare(everyone) : Steps{}, combat);
  return rules;
}

}  // namespace battlecalc::reading
