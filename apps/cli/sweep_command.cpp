#include <fmt/format.h>

#include <algorithm>

#include "apps/cli/analysis_options.hpp"
#include "apps/cli/commands.hpp"
#include "apps/cli/options.hpp"
#include "framework/analysis/sweep/sweep.hpp"
#include "framework/analysis/sweep/weights.hpp"
#include "framework/report/figure_view.hpp"
#include "framework/report/shaded_grid.hpp"
#include "framework/report/text_table.hpp"

namespace battlecalc::cli {
namespace {

bool suits_a_grid(const std::vector<std::int64_t>& shape) {
  return shape.size() == 2 &&
         std::ranges::all_of(shape, [](std::int64_t side) { return side > 1 && side <= max_grid_side; });
}

/// A game with many stats has many that do not bear on this fight. People get their count, not their rows.
void drop_idle_stats(Table& weights) {
  const FigurePlaces places{weights.columns};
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

void show_weights(Invocation& call, const Fight& fight) {
  Table weights = stat_weights(fight, call.arguments().values("metrics"));
  if (call.style().format == Format::text && !call.arguments().has("list")) drop_idle_stats(weights);
  stream_figures(call, [&](RowSink& sink) { pour(weights, sink); });
}

void run_sweep(Invocation& call) {
  const Arguments& arguments = call.arguments();
  refuse_with(arguments, "weights", {"vary", "shard"});
  if (!arguments.has("weights") && !arguments.has("vary")) {
    throw BadInput("sweep needs --vary, as in --vary attacker.attack=40..80:5, or --weights");
  }
  const Fight fight = call.fight();
  if (arguments.has("weights")) {
    show_weights(call, fight);
    return;
  }

  const SweepRequest request{
      .vary = arguments.values("vary"), .metrics = arguments.values("metrics"), .shard = shard_of(arguments)};
  const std::vector<std::int64_t> shape = sweep_shape(fight, request);
  if (call.style().format != Format::text || arguments.has("list") || arguments.has("shard") ||
      !suits_a_grid(shape)) {
    stream_figures(call, [&](RowSink& sink) { sweep(fight, request, sink); });
    return;
  }
  TableSink whole;
  sweep(fight, request, whole);
  draw_grids(call, whole.table, shape.back());
  call.out() << notes_block(whole.table.notes, call.style());
}

}  // namespace

Command sweep_command() {
  return {
      .name = "sweep",
      .operands = {"[SCENARIO]", 0, 1},
      .summary = "Work a fight out over a grid of stats or rules",
      .description =
          "VALUES is a list, as in 10,20,30 or forest,city, whose items may be ranges, as in 40..80:5 or "
          "5%..25%:5%. A PATH with no values takes each of its named ones. Text draws two PATHs as a grid.",
      .groups =
          {{"Options",
            {{.name = "vary", .value = "PATH=VALUES", .help = "A stat or rule to vary", .repeats = true},
             {.name = "weights",
              .help = "In place of --vary: rank what one more point of each stat is worth"},
             metrics_option(),
             list_option(),
             shard_option()}},
           input_options(),
           fight_options(),
           method_options(),
           output_options()},
      .examples =
          {{"How the odds grow with attack", "battlecalc sweep duel.yaml --vary attacker.attack=40..80:5"},
           {"A grid, for a spreadsheet",
            "battlecalc sweep duel.yaml --vary attacker.attack=40..80:5 --vary defender.defence=10,20,30 "
            "--format csv"},
           {"Which stat to raise", "battlecalc sweep duel.yaml --weights"}},
      .run = run_sweep};
}

}  // namespace battlecalc::cli
