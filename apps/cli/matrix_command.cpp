#include "apps/cli/analysis_options.hpp"
#include "apps/cli/commands.hpp"
#include "apps/cli/matrix_lineup.hpp"
#include "apps/cli/options.hpp"
#include "framework/analysis/matrix/matrix.hpp"
#include "framework/report/analysis_report.hpp"
#include "framework/report/figure_writer.hpp"
#include "framework/report/shaded_grid.hpp"

namespace battlecalc::cli {
namespace {

void draw_grid_and_ranking(Invocation& call, const Fight& fight, const MatrixRequest& request) {
  const std::int64_t height = std::ssize(request.entrants.attacker);
  const std::int64_t width = std::ssize(request.entrants.defender);
  const bool many_v_many = height > 1 && width > 1;
  const bool drawn = many_v_many && height <= max_grid_side && width <= max_numbered_columns;
  TableSink matchups;
  Table ranking = rank_matrix(fight, request, drawn ? &matchups : nullptr);
  if (drawn) {
    draw_grids(call, matchups.table, width);
    call.out() << '\n';
  } else if (many_v_many) {
    ranking.notes.emplace_back("The grid is too large to draw; --list or --format csv gives every matchup.");
  }
  write_figures(call.out(), ranking, call.style());
}

void run_matrix(Invocation& call) {
  const Arguments& arguments = call.arguments();
  refuse_with(arguments, "shard", {"rank", "reverse"});
  refuse_with(arguments, "list", {"rank", "reverse"});
  auto [fight, entrants] = read_lineup(call);
  const MatrixRequest request{.entrants = std::move(entrants),
                              .metrics = arguments.values("metrics"),
                              .rank = arguments.text("rank").value_or(""),
                              .reverse = arguments.has("reverse"),
                              .both_orders = arguments.has("both-orders"),
                              .shard = shard_of(arguments)};
  const bool may_rank = !arguments.has("shard") && !arguments.has("list");
  if (may_rank && call.style().format == Format::text) {
    draw_grid_and_ranking(call, fight, request);
  } else if (may_rank && arguments.text("format") == "html") {
    TableSink matchups;
    const Table ranking = rank_matrix(fight, request, &matchups);
    call.out() << json_text(matchups.table, ranking);
  } else if (arguments.has("rank") || arguments.has("reverse")) {
    stream_figures(call, [&](RowSink& sink) { pour(rank_matrix(fight, request), sink); });
  } else {
    stream_figures(call, [&](RowSink& sink) { matrix(fight, request, sink); });
  }
}

}  // namespace

Command matrix_command() {
  return {
      .name = "matrix",
      .operands = {"[SCENARIO] [ROSTER [ROSTER]]", 0, 3},
      .summary = "Play a roster against itself, another roster or one unit, and rank",
      .description =
          "One roster plays itself, and of two the first attacks. With a SCENARIO or --attacker, that "
          "attacker plays each unit of the roster, which is the ruleset's own if none is given. Text shows a "
          "grid and a ranking. CSV, JSON and Markdown give a row for each matchup or, with --rank, the "
          "ranking.",
      .groups = {{"Options",
                  {{"against", "ROSTER", "The roster of opponents"},
                   {.name = "keep",
                    .value = "SIDE",
                    .help = "The scenario's side that stays while the other goes through the roster",
                    .choices = {"attacker", "defender", "neither"}},
                   {"rank", "METRIC", "Rank by this, the best for the attacker first; or by worth_for_cost"},
                   {.name = "reverse", .help = "Rank the worst for the attacker first"},
                   {.name = "both-orders",
                    .help = "Average each matchup with the one where the sides change places"},
                   metrics_option(),
                   list_option(),
                   shard_option()}},
                 input_options(),
                 fight_options(),
                 method_options(),
                 output_options()},
      .examples = {{"Which unit is too strong",
                    "battlecalc matrix units.csv --ruleset polytopia --both-orders"},
                   {"Which enemy to farm",
                    "battlecalc matrix player.yaml --against enemies.csv --rank kills_per_hour"},
                   {"Which armies can be beaten now",
                    "battlecalc matrix --ruleset theresmore-game --attacker \"spearman 40, archer 60\""}},
      .run = run_matrix};
}

}  // namespace battlecalc::cli
