#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>

#include "framework/analysis/best/best.hpp"
#include "framework/commands/commands.hpp"
#include "framework/commands/core/inputs.hpp"
#include "framework/commands/core/options.hpp"
#include "framework/commands/game_output.hpp"
#include "framework/commands/matrix_lineup.hpp"
#include "framework/config/limits.hpp"
#include "framework/config/roster/rosters.hpp"
#include "framework/document/text.hpp"
#include "framework/report/analysis_report.hpp"

namespace battlecalc::commands {
namespace {

/// The roster's units, or only those that `from` names.
Roster units_for_sale(const Request& request, const LoadedFight& loaded) {
  if (!loaded.roster)
    throw BadInput("there is no roster to buy from; name one with 'roster:' or " + request.quoted("roster"));
  if (!request.has("from")) return {.units = loaded.roster->units};
  const Roster known = with_built_in(*loaded.roster, *loaded.fight.ruleset);
  Roster named;
  under_path("from", [&] {
    for (const std::string& list : request.texts("from")) {
      for (const std::string_view name : split(list, ',')) {
        const Unit& unit = find_unit(known, name);
        if (std::ranges::count(named.units, unit.id, &Unit::id) == 0) named.units.push_back(unit);
      }
    }
  });
  return named;
}

LoadedFight fight_to_buy_for(const Request& request, Side side) {
  const Inputs inputs{request};
  const Node* given = request.node("scenario");
  const ScenarioSource source = given != nullptr ? inputs.scenario(*given) : ScenarioSource{};
  FightRequest wanted = inputs.fight_request(source);
  wanted.open[side] = true;
  return inputs.load(wanted, source.file);
}

Side side_named(const std::string& name) {
  return name == name_of(Side::defender) ? Side::defender : Side::attacker;
}

Shop shop_for(const Request& request, const LoadedFight& loaded, std::optional<double> budget) {
  if (request.has("order")) return order_shop(loaded.fight, side_named(request.text("order")));
  if (request.has("gear")) return gear_shop(loaded.fight, request.text("gear"), budget);
  std::optional<int> copies;
  if (request.has("copies")) copies = static_cast<int>(request.whole("copies", 1, max_side_units));
  const Side side = side_named(request.text("army"));
  return army_shop(loaded.fight, side, entrants_for(request, loaded, units_for_sale(request, loaded), side),
                   budget.value(), copies);
}

Answer answer_best(const Request& request) {
  if (!request.has("gear") && !request.has("army") && !request.has("order")) {
    throw BadInput(fmt::format("best needs {}, {} or {}, with the side to choose for, such as attacker",
                               request.quoted("gear"), request.quoted("army"), request.quoted("order")));
  }
  const std::optional<double> budget = budget_of(request);
  if (request.has("army") && !budget)
    throw BadInput({{.message = "an army needs a " + request.quoted("budget"), .path = "budget"}});
  const LoadedFight loaded = request.has("army") ? fight_to_buy_for(request, side_named(request.text("army")))
                                                 : LoadedFight{Inputs{request}.fight()};
  const Fight& fight = loaded.fight;
  const Shop shop = shop_for(request, loaded, budget);
  const BestRequest asked{.metric = request.text(request.has("minimise") ? "minimise" : "maximise"),
                          .maximise = !request.has("minimise"),
                          .metrics = request.texts("metrics"),
                          .max_fights = request.caller().limits.rows};
  return about_game(fight.ruleset->schema,
                    [best = find_best(fight, shop, asked), budget](const Output& output) {
                      write_best(output.out, best, budget, output.style);
                      output.notes_beside(best.table.notes);
                    });
}

}  // namespace

Command best_command() {
  return {
      .name = "best",
      .operands = scenario_operand(),
      .summary = "Find the best gear, army for a budget, or order of units",
      .description =
          "It gives the top five, with their cost, their figures and how far behind each is. Up to 100,000 "
          "choices it tries them all; past that it searches, and says so.",
      .groups = {{"Options",
                  {{.name = "gear",
                    .takes = Takes::text,
                    .value = "SIDE",
                    .help =
                        "Choose from the scenario's items for this side, or for one unit, as attacker.knight",
                    .excludes = {"army", "from", "copies"}},
                   {.name = "army",
                    .takes = Takes::text,
                    .value = "SIDE",
                    .help = "Buy this side from the roster",
                    .choices = {"attacker", "defender"}},
                   {.name = "order",
                    .takes = Takes::text,
                    .value = "SIDE",
                    .help = "Put this side's entries in the best order, as a line-up or an order of losses",
                    .choices = {"attacker", "defender"},
                    .excludes = {"gear", "army", "budget", "from", "copies"}},
                   {"budget", Takes::number, "COST", "The most that a choice may cost"},
                   {.name = "from",
                    .takes = Takes::text,
                    .value = "UNITS",
                    .help = "Buy only these, with commas between",
                    .repeats = true},
                   {"copies", Takes::whole, "N", "Buy at most this many of any one unit"},
                   {.name = "maximise",
                    .takes = Takes::text,
                    .value = "METRIC",
                    .help = "Look for the most of this, in place of the score or the game's headline",
                    .excludes = {"minimise"}},
                   {"minimise", Takes::text, "METRIC", "Look for the least of this"},
                   metrics_option()}},
                 input_options(),
                 fight_options(),
                 method_options(),
                 output_options()},
      .answer = answer_best};
}

}  // namespace battlecalc::commands
