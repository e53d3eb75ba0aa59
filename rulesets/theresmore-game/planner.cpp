#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "framework/model/format.hpp"
#include "rulesets/theresmore-game/parts.hpp"
#include "rulesets/theresmore-game/search.hpp"

namespace battlecalc::theresmore_game {
namespace {

/// About how many lineups the quick steps of a search for the smallest part score in full.
constexpr double lineups_to_shrink = 1000;

Plan::Part part_of(const Scenario& given, const Squad& squad) {
  return {.index = squad.stack,
          .label = fmt::format("{} {}", squad.count, stack_name(given, Side::attacker, squad.stack)),
          .changes = {{"count", squad.count}}};
}

Plan plan_of(const Scenario& given, const Lineup& lineup) {
  Plan plan{.scenario = {.sides = {.defender = given.sides.defender}, .rules = given.rules}};
  for (const Squad& squad : lineup) {
    plan.order.push_back(part_of(given, squad));
    Unit& unit = plan.scenario.sides.attacker.emplace_back(given.sides.attacker[squad.stack]);
    unit.name = stack_name(given, Side::attacker, squad.stack);
    unit.stats.set_all(plan.order.back().changes);
  }
  for (std::size_t index = 0; index < given.sides.attacker.size(); ++index) {
    const auto sent = std::ranges::find(lineup, index, &Squad::stack);
    const std::int64_t rest =
        stack_of(given.sides.attacker[index]).count - (sent == lineup.end() ? 0 : sent->count);
    if (rest > 0) plan.stay_home.push_back(part_of(given, {index, rest}));
  }
  return plan;
}

/// A search on some of the enemy's sizes can mislead, so the engines have the last word on its order.
Lineup better_by_the_engines(const PlanRequest& request, const Lineup& found, const Lineup& given) {
  if (found == given) return given;
  const auto score = [&](const Lineup& lineup) {
    const Metrics metrics =
        request.evaluate(plan_of(request.scenario, lineup).scenario, request.settings).metrics;
    return Score{*metrics["attacker_win"], *metrics["attacker_losses"], *metrics["defender_losses"]};
  };
  return score(given).beats(score(found)) ? given : found;
}

std::string search_in_words(const Referee& referee, const std::string& tried_all,
                            const std::string& tried_some, bool complete) {
  std::vector<std::string> gaps;
  if (!complete) gaps.push_back(tried_some);
  if (!referee.meets_every_enemy()) {
    gaps.push_back(
        fmt::format("it met only {} of the armies that the enemy may field", referee.enemies_met()));
  }
  if (gaps.empty()) return tried_all;
  return fmt::format("The search was not exhaustive, so a better plan may exist: {}.",
                     fmt::join(gaps, ", and "));
}

Plan plan_order(const PlanRequest& request, Referee& referee, const Found& found) {
  const std::size_t stacks = referee.stacks().size();
  const Lineup& lineup = found.best.lineup;
  Plan plan = plan_of(request.scenario, referee.meets_every_enemy()
                                            ? lineup
                                            : better_by_the_engines(request, lineup, referee.given().lineup));
  plan.goal = "The aim is the best win chance, then the fewest losses and the most enemy losses.";
  plan.exhaustive = stacks == 1 || (found.tried_all && referee.meets_every_enemy());
  plan.search =
      stacks == 1
          ? "One stack has only one order."
          : search_in_words(
                referee, fmt::format("All {} orders were tried.", format_number(count_orders(stacks))),
                fmt::format("it tried only promising orders of the {} stacks", stacks), found.tried_all);
  return plan;
}

Plan plan_fewest(const PlanRequest& request, Referee& referee, const Found& whole) {
  if (whole.best.score.win == 0) {
    Plan plan = plan_order(request, referee, whole);
    plan.search =
        "No winning order of the whole army was found, so no smaller part was sought. " + plan.search;
    return plan;
  }
  referee.renew_budget();
  const Found part = smallest_part(referee, whole.best);
  Plan plan = plan_of(request.scenario, part.best.lineup);
  const bool complete = whole.tried_all && part.tried_all;
  plan.goal = "The aim is the fewest soldiers who win as often as the whole army, in their best order.";
  plan.exhaustive = complete && referee.meets_every_enemy();
  plan.search = search_in_words(referee, "Every smaller part of the army was tried, in every order.",
                                "it tried only promising parts of the army", complete);
  return plan;
}

Plan plan_army(const PlanRequest& request) {
  const bool fewest = request.options.flag("fewest");
  const double orders = count_orders(request.scenario.sides.attacker.size());
  Referee referee{request.scenario, request.settings, orders + (fewest ? lineups_to_shrink : 1)};
  const Found whole = best_order(referee);
  return fewest ? plan_fewest(request, referee, whole) : plan_order(request, referee, whole);
}

}  // namespace

Planner make_planner() {
  return {.summary = "Finds the best order of the player's stacks",
          .options = {{.name = "fewest",
                       .type = Type::flag,
                       .default_value = false,
                       .help = "Send the smallest part of the army that still wins"}},
          .find = plan_army};
}

}  // namespace battlecalc::theresmore_game
