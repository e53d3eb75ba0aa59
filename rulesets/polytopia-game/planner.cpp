#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "rulesets/polytopia-game/assault.hpp"
#include "rulesets/polytopia-game/parts.hpp"
#include "rulesets/polytopia-game/search.hpp"

namespace battlecalc::polytopia_game {
namespace {

Unit told_to(Action action, Unit unit) {
  unit.stats.set("action", name_of(action));
  return unit;
}

/// The unit's own action and, if the plan may choose, the other of exploding and attacking.
std::vector<Combatant> ways_to_act(const Unit& unit, const Roster& roster, bool may_explode) {
  const Combatant given = combatant_of(unit, roster);
  if (given.action == Action::stay) return {};
  if (!may_explode || !given.has(Skill::explode)) return {given};
  const Action choice = given.action == Action::explode ? Action::attack : Action::explode;
  const Combatant other = combatant_of(told_to(choice, unit), roster);
  if (other.distance < 1 || other.distance > other.reach()) return {given};
  return {given, other};
}

std::vector<Move> moves_of(const PlanRequest& request, const Roster& roster) {
  const std::vector<Unit>& attackers = request.scenario.sides.attacker;
  if (attackers.size() > max_planned_attackers) {
    throw Refusal(fmt::format("a plan takes at most {} attackers, and this fight has {}",
                              max_planned_attackers, attackers.size()));
  }
  std::vector<Move> moves;
  for (std::size_t index = 0; index < attackers.size(); ++index) {
    for (const Combatant& way : ways_to_act(attackers[index], roster, request.options.flag("may_explode"))) {
      moves.push_back(
          {.attacker = index, .unit = way, .worth = request.options.flag("stars") ? way.stars : 1});
    }
  }
  return moves;
}

/// Enough to tell the unit from others of its kind.
std::string label_of(const Scenario& scenario, std::size_t index, const Combatant& unit) {
  std::vector<std::string> details;
  if (scenario.sides.attacker[index].stats.flag("veteran")) details.emplace_back("veteran");
  if (unit.start.health < unit.max_health) details.push_back(fmt::format("on {}", unit.start.health));
  if (unit.action == Action::explode) details.emplace_back("explodes");
  if (unit.action == Action::splash) details.emplace_back("splashes");
  const std::string name = unit_name(scenario, Side::attacker, index);
  return details.empty() ? name : fmt::format("{} ({})", name, fmt::join(details, ", "));
}

Plan plan_attack(const PlanRequest& request, const Roster& roster) {
  const Scenario& given = request.scenario;
  const std::vector<Move> moves = moves_of(request, roster);
  const BestAttack best =
      find_best_attack(moves, combatant_of(given.unit(Side::defender), roster), request.settings);

  Plan plan{.scenario = {.sides = {.defender = given.sides.defender}, .rules = given.rules},
            .goal = fmt::format(
                "The aim is the weakest defender, then the fewest {} lost, the most health left and the "
                "fewest units used.",
                request.options.flag("stars") ? "stars" : "units"),
            .search = best.proven ? "No other choice or order of the attackers does better."
                                  : "The search was not exhaustive: these attackers have too many "
                                    "combinations, so a better plan may exist.",
            .exhaustive = best.proven};
  const auto add = [&](std::vector<Plan::Part>& parts, std::size_t index, const Combatant& unit) {
    Unit planned = told_to(unit.action, given.sides.attacker[index]);
    planned.name = unit_name(given, Side::attacker, index);
    plan.scenario.sides.attacker.push_back(std::move(planned));
    parts.push_back({index, label_of(given, index, unit), {{"action", name_of(unit.action)}}});
  };
  for (const std::size_t move : best.moves) add(plan.order, moves[move].attacker, moves[move].unit);
  for (std::size_t index = 0; index < given.sides.attacker.size(); ++index) {
    if (std::ranges::count(plan.order, index, &Plan::Part::index) > 0) continue;
    Combatant idle = combatant_of(given.sides.attacker[index], roster);
    idle.action = Action::stay;
    add(plan.stay_home, index, idle);
  }
  return plan;
}

}  // namespace

Planner make_planner(const std::shared_ptr<const Roster>& roster) {
  return {.summary = "Finds which units should attack, and in what order",
          .options = {{.name = "stars",
                       .type = Type::flag,
                       .default_value = false,
                       .help = "Lose the fewest stars, not the fewest units"},
                      {.name = "may_explode",
                       .type = Type::flag,
                       .default_value = false,
                       .help = "Let the plan choose whether a unit explodes or attacks"}},
          .find = [roster](const PlanRequest& request) { return plan_attack(request, *roster); }};
}

}  // namespace battlecalc::polytopia_game
