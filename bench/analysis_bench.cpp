#include <benchmark/benchmark.h>

#include <ostream>
#include <streambuf>

#include "framework/analysis/matrix/ranking.hpp"
#include "framework/analysis/sweep/sweep.hpp"
#include "framework/report/table_writer.hpp"
#include "rulesets/builtin.hpp"

namespace battlecalc {
namespace {

/// Rows are formatted as for a user, and then thrown away.
class Discard : public std::streambuf {
 protected:
  std::streamsize xsputn(const char* /*text*/, std::streamsize count) override { return count; }
  int_type overflow(int_type letter) override { return letter; }
};

Fight archer_on_two_threads() {
  Fight fight = parse_fight(R"(
ruleset: polytopia
attacker: {attack: 3, defence: 1, health: 5, stars: 10}
defender: {attack: 3, defence: 2, health: 5}
)",
                            "bench", builtin_rulesets());
  fight.settings = {.method = Method::exact, .threads = 2};
  return fight;
}

/// 200 different units, from 1/0/5 to 5/4/40, half of them with crits.
Roster two_hundred_units() {
  Roster roster;
  for (int i = 0; i < 200; ++i) {
    roster.units.push_back({.name = "unit " + std::to_string(i),
                            .stats = {{"attack", 1 + i % 5},
                                      {"defence", i / 5 % 5},
                                      {"health", 5 + 5 * (i / 25)},
                                      {"stars", 10 * (i % 2)}}});
  }
  return roster;
}

template <std::invocable<RowSink&> Produce>
void time_as_csv(benchmark::State& state, std::int64_t rows, const Produce& produce) {
  Discard discard;
  std::ostream out{&discard};
  while (state.KeepRunning()) produce(*make_table_writer(out, {.format = Format::csv}));
  state.SetItemsProcessed(state.iterations() * rows);
}

void sweep_100_by_100(benchmark::State& state) {
  const Fight fight = archer_on_two_threads();
  const SweepRequest request{.vary = {"attacker.attack=1..10.9:0.1", "defender.defence=0..9.9:0.1"}};
  time_as_csv(state, 10'000, [&](RowSink& sink) { sweep(fight, request, sink); });
}

void matrix_200_by_200(benchmark::State& state) {
  const Fight fight = archer_on_two_threads();
  MatrixRequest request;
  for (const Side side : both_sides) {
    request.entrants[side] = entrants_of(fight.ruleset->schema, two_hundred_units(), side);
  }
  time_as_csv(state, 40'000, [&](RowSink& sink) { rank_matrix(fight, request, &sink); });
}

BENCHMARK(sweep_100_by_100)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(matrix_200_by_200)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace battlecalc
