#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <string>
#include <vector>

#include "framework/config/roster/rosters.hpp"
#include "rulesets/builtin.hpp"

namespace battlecalc {
namespace {

constexpr int roster_units = 5'000;
/// Beside each unit's stats. They bring a file to about 10 MB, in values as short as games' data has.
constexpr int unused_values = 150;

std::string large_json() {
  std::string text = "[";
  for (int unit = 0; unit < roster_units; ++unit) {
    text += fmt::format(R"({{"name":"Unit {}","attack":5,"defence":1,"health":20,"actions":[)", unit);
    for (int value = 0; value < unused_values; value += 2)
      text += fmt::format(R"({{"name":"Move {}","x":1234}},)", value);
    text += "]},\n";
  }
  return text + "]";
}

std::string large_xml() {
  std::string text = "<units>";
  for (int unit = 0; unit < roster_units; ++unit) {
    text += fmt::format(R"(<unit name="Unit {}" attack="5" defence="1" health="20">)", unit);
    for (int value = 0; value < unused_values; value += 2)
      text += fmt::format(R"(<move name="M{}" x="1234"/>)", value);
    text += "</unit>\n";
  }
  return text + "</units>";
}

std::string large_csv() {
  constexpr int columns = 400;
  std::string text = "name,attack,defence,health";
  for (int column = 0; column < columns; ++column) text += fmt::format(",x{}", column);
  for (int unit = 0; unit < roster_units; ++unit) {
    text += fmt::format("\nUnit {},5,1,20", unit);
    for (int column = 0; column < columns; ++column) text += ",1234";
  }
  return text;
}

/// From a file's bytes to its units, and back to nothing.
void large_roster(benchmark::State& state, const std::string& name, std::string (*make_file)()) {
  const std::string bytes = make_file();
  const auto ruleset = builtin_rulesets().at("theresmore");
  while (state.KeepRunning()) {
    std::vector<std::string> notes;
    if (make_roster(parse_roster_source(bytes, name), *ruleset, notes).units.size() != roster_units)
      state.SkipWithError("units were lost");
  }
  state.counters["megabytes"] = static_cast<double>(bytes.size()) / 1e6;
}

// A path as long as a real one, since each value keeps a copy of it.
BENCHMARK_CAPTURE(large_roster, json, "mods/my-mod/data/units.json", large_json)->UseRealTime();
BENCHMARK_CAPTURE(large_roster, xml, "mods/my-mod/data/units.xml", large_xml)->UseRealTime();
BENCHMARK_CAPTURE(large_roster, csv, "mods/my-mod/data/units.csv", large_csv)->UseRealTime();

}  // namespace
}  // namespace battlecalc
