#include <fmt/format.h>

#include <algorithm>

#include "framework/analysis/sweep/sweep.hpp"
#include "framework/analysis/sweep/weights.hpp"
#include "framework/commands/commands.hpp"
#include "framework/commands/core/inputs.hpp"
#include "framework/commands/core/options.hpp"
#include "framework/commands/core/output.hpp"
#include "framework/commands/game_output.hpp"
#include "framework/report/figure_view.hpp"
#include "framework/report/shaded_grid.hpp"
#include "framework/report/text_table.hpp"

namespace battlecalc::commands {
namespace {

bool suits_a_grid(const std::vector<std::int64_t>& shape) {
  return shape.size() == 2 &&
         std::ranges::all_of(shape, [](std::int64_t side) { return side > 1 && side <= max_grid_side; });
}

/// A game with many stats has many that do not bear on this fight. People get their count, not their rows.
void drop_idle_stats(Table& weights) {
  const FigureColumns places{weights.columns};
  const auto is_idle = [&](const Row& row) {
    const auto changes = std::span{row}.subspan(places.keys - places.metrics, places.metrics);
    return std::ranges::all_of(changes, [](const Cell& change) { return change == Cell{0.0}; });
  };
  if (std::ranges::all_of(weights.rows, is_idle)) return;
  if (const std::size_t idle = std::erase_if(weights.rows, is_idle); idle > 0) {
    weights.notes.insert(weights.notes.begin(),
                         fmt::format("Stats whose next point changes nothing: {}; --list shows them.", idle));
  }
}

Answer answer_weights(const Request& request) {
  const Fight fight = Inputs{request}.fight();
  const Table weights = stat_weights(fight, request.texts("metrics"));
  return about_game(fight.ruleset->schema, [weights, listed = request.has("list")](const Output& output) {
    Table shown = weights;
    if ((output.style.format == Format::text || output.for_html) && !listed) drop_idle_stats(shown);
    output.stream_figures([&](RowSink& sink) { write_rows(shown, sink); });
  });
}

Answer answer_sweep(const Request& request) {
  if (request.has("weights")) return answer_weights(request);
  if (!request.has("vary")) {
    throw BadInput(fmt::format("sweep needs {} or {}; a stat is varied as in attacker.attack=40..80:5",
                               request.quoted("vary"), request.quoted("weights")));
  }
  const Fight fight = Inputs{request}.fight();
  const SweepRequest asked{.vary = request.texts("vary"),
                           .metrics = request.texts("metrics"),
                           .shard = read_shard(request.text("shard")),
                           .max_rows = request.caller().limits.rows,
                           .run_rows = request.caller().run_rows};
  for (std::size_t axis = 0; axis < asked.vary.size(); ++axis) {
    under_path(fmt::format("vary.{}", axis + 1),
               [&] { sweep_shape(fight, {.vary = {asked.vary[axis]}, .max_rows = asked.max_rows}); });
  }
  const std::vector<std::int64_t> shape = sweep_shape(fight, asked);
  const bool as_grid = suits_a_grid(shape) && !request.has("list") && !request.has("shard");

  return about_game(fight.ruleset->schema, [=](const Output& output) {
    if (output.style.format != Format::text || !as_grid) {
      return output.stream_figures([&](RowSink& sink) { sweep(fight, asked, sink); });
    }
    TableSink whole;
    sweep(fight, asked, whole);
    output.draw_grids(whole.table, shape.back(), !asked.metrics.empty());
    output.out << notes_block(whole.table.notes, output.style);
  });
}

}  // namespace

Command sweep_command() {
  return {
      .name = "sweep",
      .operands = scenario_operand(),
      .summary = "Work a fight out over a grid of stats or rules",
      .description =
          "VALUES is a list, as in 10,20,30 or forest,city, whose items may be ranges, as in 40..80:5 or "
          "5%..25%:5%. A PATH with no values takes each of its named ones. Text draws two PATHs as a grid.",
      .groups = {{"Options",
                  {{.name = "vary",
                    .takes = Takes::assignment,
                    .value = "PATH=VALUES",
                    .help = "A stat, count, rule or let to vary",
                    .repeats = true},
                   {.name = "weights",
                    .help = "In place of --vary: rank what one more point of each stat is worth",
                    .excludes = {"vary", "shard"}},
                   metrics_option(),
                   list_option(),
                   shard_option()}},
                 input_options(),
                 fight_options(),
                 method_options(),
                 output_options()},
      .answer = answer_sweep};
}

}  // namespace battlecalc::commands
