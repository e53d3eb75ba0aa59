#include <fmt/format.h>

#include "framework/battle/make_battle.hpp"
#include "framework/model/format.hpp"
#include "framework/policy/crit.hpp"
#include "rulesets/cursebreaker/parts.hpp"

namespace battlecalc::rulesets::curse {
namespace {

using Number = std::optional<double>;

Number ratio(Number top, Number bottom) { return top && bottom > 0 ? Number{*top / *bottom} : std::nullopt; }

/// The mean number of enemies that fall in a fight.
double kills(const MetricInput& input) {
  return input.metrics[input.scenario.is_duel() ? "attacker_win" : "defender_losses"].value_or(0);
}

Number kills_per_hour(const MetricInput& input) {
  return ratio(3600 * kills(input), input.metrics["duration"]);
}

/// A player who waits before the first attack has paid for every attack already.
Number sustained_kills_per_hour(const MetricInput& input) {
  const Stats& rules = input.scenario.rules;
  Number seconds = input.metrics["duration"];
  if (!seconds) return std::nullopt;
  if (rules.text("first_attack") == "immediate")
    *seconds += input.scenario.unit(Side::attacker).stats["interval"];
  for (const Unit& enemy : input.scenario.sides.defender)
    *seconds += enemy.count * rules.number_or("seconds_between_kills", 0);
  return ratio(3600 * kills(input), seconds);
}

Number damage_taken_per_kill(const MetricInput& input) {
  return ratio(input.metrics["attacker_damage_taken"], kills(input));
}

Number damage_per_second(const MetricInput& input, Side side) {
  return ratio(input.metrics[metric_name(side, "damage_per_attack")],
               input.scenario.unit(side).stats["interval"]);
}

/// Asks the ruleset's own hit policy, so that it stays right when another ruleset replaces that.
Number base_hit_chance(const MetricInput& input, Side side) {
  battle::Rules ordinary = *combat_of(input.ruleset);
  battle::BlowRules blow = *ordinary.attack.blow;
  blow.crit.ask = NeverCrits::crit;
  blow.damage = battle::BlowRules{}.damage;
  ordinary.attack.blow = std::make_shared<const battle::BlowRules>(std::move(blow));
  const auto strike = battle::first_strike(ordinary, input.scenario, side);
  return strike ? Number{strike->hit_chance()} : std::nullopt;
}

SideMetric from_stats(double (*term)(const Context&)) {
  return [term](const MetricInput& input, Side side) { return term(context_of(input.scenario, side)); };
}

std::vector<std::string> warnings(const Scenario& scenario, const Result& result) {
  constexpr double low_survival = 0.9;
  std::vector<std::string> found;
  if (result.metrics["duration"] == 0) {
    found.emplace_back(
        "the first attack always ends the fight, at 0 seconds, so kills per hour has no value");
  }
  if (const Number survival = result.metrics["survival_without_potions"];
      survival && *survival < low_survival) {
    found.push_back(fmt::format("survival without potions is only {}{}", format_chance(*survival),
                                scenario.rules.flag("potions") ? ": carry them" : ""));
  }
  return found;
}

}  // namespace

void add_report(Ruleset& ruleset) {
  using enum Quantity;
  using enum Better;
  ruleset.metrics = {
      {.info = {"time_to_kill", "Time to kill", duration, "Mean time of the lethal hit, over the fights won",
                lower},
       .same_as = "attacker_duration_on_win"},
      {{"kills_per_hour", "Kills per hour", number, "Kills in an hour of such fights, with no pause", higher,
        "kills"},
       kills_per_hour},
      {{"sustained_kills_per_hour", "Sustained kills per hour", number,
        "Kills in an hour, with the last attack's interval and the pause between kills", higher, "kills"},
       sustained_kills_per_hour},
      {.info = {"survival_without_potions", "Survival without potions", chance,
                "Chance that the damage taken stays below the player's health", higher},
       .changed_rules = {{"potions", false}},
       .same_as = "attacker_survival",
       .races_need_no_change = true},
      {{"damage_taken_per_kill", "Damage taken a kill", number,
        "The player's damage taken, for each enemy killed", lower, "health"},
       damage_taken_per_kill},
  };
  add_for_each_side(
      ruleset, {"base_hit_chance", "Base hit chance", chance, "Of an attack that is not critical", higher},
      base_hit_chance);
  add_for_each_side(ruleset, {"max_damage", "Max damage", number, "Of a hit that is not critical", higher},
                    from_stats(max_damage));
  add_for_each_side(ruleset, {"accuracy", "Accuracy", number, "The top of the hit roll", higher},
                    from_stats(accuracy));
  add_for_each_side(ruleset, {"extra_rolls", "Extra rolls", number, "Damage rolls beyond the first", higher},
                    from_stats(extra_rolls));
  add_for_each_side(
      ruleset,
      {"damage_per_second", "Damage a second", number, "Damage per attack over the interval", higher},
      damage_per_second);
  ruleset.warn = warnings;
}

}  // namespace battlecalc::rulesets::curse
