#include <algorithm>
#include "framework/analysis/matrix/ranking.hpp"
#include "framework/commands/commands.hpp"
#include "framework/commands/core/inputs.hpp"
#include "framework/commands/core/options.hpp"
#include "framework/commands/core/output.hpp"
#include "framework/commands/game_output.hpp"
#include "framework/commands/matrix_lineup.hpp"
#include "framework/report/analysis_report.hpp"
#include "framework/report/figure_writer.hpp"
#include "framework/report/shaded_grid.hpp"

namespace battlecalc::commands {
namespace {

void draw_grid_and_ranking(const Output& output, const Fight& fight, const MatrixRequest& asked) {
  const std::int64_t height = std::ssize(asked.entrants.attacker);
  const std::int64_t width = std::ssize(asked.entrants.defender);
  const bool many_v_many = height > 1 && width > 1;
  const bool drawn = many_v_many && height <= max_grid_side && width <= max_numbered_columns;
  TableSink matchups;
  Table ranking = rank_matrix(fight, asked, drawn ? &matchups : nullptr).table;
  if (drawn) {
    // A budget may have left some units out.
    const std::vector<Row>& rows = matchups.table.rows;
    output.draw_grids(matchups.table,
                      std::ranges::count_if(rows, [&](const Row& row) { return row[0] == rows[0][0]; }),
                      !asked.metrics.empty());
    output.out << '\n';
  } else if (many_v_many) {
    ranking.notes.emplace_back("The grid is too large to draw; --list or --format csv gives every matchup.");
  }
  write_figures(output.out, ranking, output.style);
}

Answer answer_matrix(const Request& request) {
  Lineup lineup = read_lineup(request);
  MatrixRequest asked{.entrants = std::move(lineup.entrants),
                      .metrics = request.texts("metrics"),
                      .rank = request.text("rank"),
                      .reverse = request.has("reverse"),
                      .both_orders = request.has("both_orders"),
                      .budget = budget_of(request),
                      .shard = read_shard(request.text("shard")),
                      .max_rows = request.caller().limits.rows,
                      .run_rows = request.caller().run_rows};
  const Settings& settings = lineup.fight.settings;
  const bool has_usual_trials =
      !request.has("trials") && settings.trials == Settings{}.trials && !settings.target_error;
  asked.spares_trials = asked.budget && has_usual_trials && asked.metrics.empty() &&
                        (asked.rank.empty() || ranks_by_fair_cost(*lineup.fight.ruleset, asked));
  const bool may_rank = !request.has("shard") && !request.has("list");
  const bool with_ranking =
      request.has("with_ranking") || (may_rank && asked.budget && asked.rank.empty() && !asked.reverse);
  const Schema& schema = lineup.fight.ruleset->schema;

  return about_game(
      schema, [fight = lineup.fight, asked = std::move(asked), may_rank, with_ranking](const Output& output) {
        const Format format = output.style.format;
        const bool ranks = !asked.rank.empty() || asked.reverse;
        if (may_rank && format == Format::text) {
          draw_grid_and_ranking(output, fight, asked);
        } else if ((may_rank && output.for_html) || (with_ranking && format == Format::json)) {
          TableSink matchups;
          const Ranking ranking = rank_matrix(fight, asked, &matchups);
          output.out << json_text(ranking, &matchups.table, output.style);
        } else if (ranks && format == Format::json) {
          output.out << json_text(rank_matrix(fight, asked), nullptr, output.style);
        } else if (ranks) {
          output.stream_figures([&](RowSink& sink) { write_rows(rank_matrix(fight, asked).table, sink); });
        } else {
          output.stream_figures([&](RowSink& sink) { matrix(fight, asked, sink); });
        }
      });
}

}  // namespace

Command matrix_command() {
  return {
      .name = "matrix",
      .operands = {{.name = "inputs",
                    .takes = Takes::document,
                    .value = "[SCENARIO] [ROSTER [ROSTER]]",
                    .help = "A scenario, one roster or two, in any order",
                    .repeats = true,
                    .offered = Offered::with_files},
                   3},
      .summary = "Play a roster against itself, another roster or one unit, and rank",
      .description =
          "One roster plays itself, and of two the first attacks. With a SCENARIO or --attacker, that "
          "attacker plays each unit of the roster, which is the ruleset's own if none is given. Text shows a "
          "grid and a ranking. CSV, JSON and Markdown give a row for each matchup or, with --rank, the "
          "ranking. With --budget, the ranking has each unit's fair cost.",
      .groups = {{"Options",
                  {{.name = "scenario",
                    .takes = Takes::document,
                    .help = "A scenario, of which neither side stays unless keep says so",
                    .offered = Offered::to_programs},
                   {"against", Takes::document, "ROSTER", "The roster of opponents"},
                   {.name = "keep",
                    .takes = Takes::text,
                    .value = "SIDE",
                    .help = "The scenario's side that stays while the other goes through the roster",
                    .choices = {"attacker", "defender", "neither"}},
                   {"rank", Takes::text, "METRIC",
                    "Rank by this, the best for the attacker first; or by fair_cost or worth_for_cost"},
                   {"budget", Takes::number, "COST",
                    "Fight equal costs: each side is as many of its unit as this buys"},
                   {.name = "reverse", .help = "Rank the worst for the attacker first"},
                   {.name = "both_orders",
                    .help = "Average each matchup with the one where the sides change places"},
                   {.name = "with_ranking",
                    .help = "In JSON, give the matchups, and the ranking as one more key",
                    .offered = Offered::to_programs},
                   metrics_option(),
                   list_option({"rank", "reverse"}),
                   shard_option({"rank", "reverse", "with_ranking"})}},
                 input_options(),
                 fight_options(),
                 method_options(),
                 output_options()},
      .answer = answer_matrix};
}

}  // namespace battlecalc::commands
