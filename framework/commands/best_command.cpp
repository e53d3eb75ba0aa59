#include <fmt/format.h>

#include <algorithm>

#include "framework/analysis/best/best.hpp"
#include "framework/commands/commands.hpp"
#include "framework/commands/core/inputs.hpp"
#include "framework/commands/core/options.hpp"
#include "framework/commands/game_output.hpp"
#include "framework/commands/matrix_lineup.hpp"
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

Answer answer_best(const Request& request) {
  if (!request.has("gear") && !request.has("army")) {
    throw BadInput(fmt::format("best needs {} or {}, with the side to choose for, such as attacker",
                               request.quoted("gear"), request.quoted("army")));
  }
  const std::optional<double> budget = budget_of(request);
  if (request.has("army") && !budget)
    throw BadInput({{.message = "an army needs a " + request.quoted("budget"), .path = "budget"}});
  const Side side = request.text("army") == name_of(Side::defender) ? Side::defender : Side::attacker;
  const LoadedFight loaded =
      request.has("army") ? fight_to_buy_for(request, side) : LoadedFight{Inputs{request}.fight()};
  const Fight& fight = loaded.fight;
  const Shop shop =
      request.has("army")
          ? army_shop(fight, side, entrants_for(request, loaded, units_for_sale(request, loaded), side),
                      *budget)
          : gear_shop(fight, request.text("gear"), budget);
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
      .summary = "Find the best gear, or the best army for a budget",
      .description =
          "It gives the top five, with their cost, their figures and how far behind each is. Up to 100,000 "
          "choices it tries them all; past that it searches, and says so.",
      .groups = {{"Options",
                  {{.name = "gear",
                    .takes = Takes::text,
                    .value = "SIDE",
                    .help =
                        "Choose from the scenario's items for this side, or for one unit, as attacker.knight",
                    .excludes = {"army", "from"}},
                   {.name = "army",
                    .takes = Takes::text,
                    .value = "SIDE",
                    .help = "Buy this side from the roster",
                    .choices = {"attacker", "defender"}},
                   {"budget", Takes::number, "COST", "The most that a choice may cost"},
                   {.name = "from",
                    .takes = Takes::text,
                    .value = "UNITS",
                    .help = "Buy only these, with commas between",
                    .repeats = true},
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
