#include <array>

#include "framework/formula/parts.hpp"
#include "framework/formula/schedule.hpp"

namespace battlecalc::formula {
namespace {

/// In the order of `Ties`.
constexpr std::array<std::string_view, 4> tie_names{"attacker", "defender", "together", "coin"};

/// Each of a schedule's formulas stands alone, with rolls of its own.
std::optional<Formula> bind_option(const Node* node, const Need& need, Compilation& compilation) {
  if (node == nullptr) return std::nullopt;
  return bind_alone(compilation.read_formula(*node, "schedule." + node->key), need, compilation);
}

ScheduleSlot read_clock(const Node& node, Compilation& compilation) {
  const Section section{node,
                        "a timed schedule",
                        {"policy", "interval", "delay", "waits_first", "ties", "limit", "never_falls"},
                        compilation};
  const auto interval = bind_option(section.required("interval"), {Kind::number}, compilation);
  if (!interval) return {};

  ClockPolicy policy{
      .interval = *interval,
      .delay = bind_option(section["delay"], {Kind::number, Moment::before_fight}, compilation),
      .limit = bind_option(section["limit"], {Kind::number, Moment::before_fight}, compilation),
      .never_falls =
          bind_option(section["never_falls"], {Kind::condition, Moment::before_fight}, compilation)};
  if (const Node* waits = section["waits_first"]) {
    if (policy.delay) compilation.problems.add("give 'delay' or 'waits_first', not both", waits->key_where);
    policy.delay = bind_option(waits, {Kind::condition, Moment::before_fight}, compilation);
  }
  if (const Node* ties = section["ties"]) {
    policy.ties = static_cast<Ties>(compilation.read_choice(*ties, std::span{tie_names}.first(3)));
  }
  return schedule_slot(policy);
}

ScheduleSlot read_rounds(const Node& node, const std::string& name, Compilation& compilation) {
  const Section section{node,
                        "a schedule of rounds",
                        {"policy", "attacks", "interleave", "follow_ups", "initiative", "ties", "reroll",
                         "limit", "unit", "never_falls"},
                        compilation};
  RoundsPolicy policy{
      .attacks = bind_option(section["attacks"], {.may_roll = true}, compilation),
      .follow_ups = bind_option(section["follow_ups"], {.may_roll = true}, compilation),
      .limit = bind_option(section["limit"], {Kind::number, Moment::before_fight}, compilation),
      .never_falls =
          bind_option(section["never_falls"], {Kind::condition, Moment::before_fight}, compilation),
      .ties = name == "simultaneous" ? Ties::together : Ties::attacker,
      .counts_turns = name.starts_with("alternating")};
  if (policy.counts_turns) policy.unit = "turns";
  if (const Node* unit = section["unit"]; unit != nullptr && !unit->text.empty())
    policy.unit = compilation.read_text(*unit);
  if (const Node* ties = section["ties"])
    policy.ties = static_cast<Ties>(compilation.read_choice(*ties, tie_names));
  if (const Node* interleave = section["interleave"]) policy.interleave = compilation.read_flag(*interleave);
  if (const Node* reroll = section["reroll"]) policy.reroll = compilation.read_flag(*reroll);
  const Moment moment = policy.reroll ? Moment::before_crit : Moment::before_fight;
  policy.initiative = bind_option(section["initiative"], {.moment = moment, .may_roll = true}, compilation);

  const auto is_rolled = [](const std::optional<Formula>& count) { return count && count->expr().has_dice; };
  if (!policy.reroll && (is_rolled(policy.attacks) || is_rolled(policy.follow_ups))) {
    compilation.problems.add(
        "a number of strikes that is left to chance is rolled each round, so 'reroll' must be true",
        section["reroll"]->where);
  }
  return schedule_slot(policy);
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
