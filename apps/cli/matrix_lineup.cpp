#include "apps/cli/matrix_lineup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/config/check.hpp"
#include "framework/config/roster/rosters.hpp"
#include "framework/document/names.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc::cli {
namespace {

struct MatrixFiles {
  std::string scenario;
  std::vector<RosterSource> rosters;  ///< Those of `--roster`, then the operands, then `--against`.
};

MatrixFiles read_matrix_files(const Invocation& call) {
  const Arguments& arguments = call.arguments();
  MatrixFiles files;
  std::vector<std::string> rosters = arguments.values("roster");
  for (const std::string& file : arguments.operands()) {
    if (file != "-" && kind_of_file(file, call.encoding()) == FileKind::roster) {
      rosters.push_back(file);
    } else if (!std::exchange(files.scenario, file).empty()) {
      throw BadInput("matrix takes one scenario at most; its other files must be rosters");
    }
  }
  std::ranges::copy(arguments.values("against"), std::back_inserter(rosters));
  if (rosters.size() > 2)
    throw BadInput("matrix takes two rosters at most: the attackers, then the defenders");
  for (const std::string& file : rosters) files.rosters.push_back(load_roster_source(file, call.encoding()));
  return files;
}

/// The side that stays as the scenario has it, while the other goes through a roster.
std::optional<Side> kept_side(const Arguments& arguments, const Scenario& scenario) {
  const std::optional<std::string> asked = arguments.text("keep");
  if (!asked && arguments.has("defender") && !arguments.has("attacker")) return Side::defender;
  for (const Side side : both_sides) {
    if (asked && asked != name_of(side)) continue;
    if (!scenario.sides[side].empty()) return side;
    if (asked) throw BadInput(fmt::format("there is no whole {} to keep", *asked));
  }
  return std::nullopt;
}

/// What each unit that takes a side's place is given: all that was said of the side if it was no whole
/// unit, and otherwise only what `--set` said.
Stats changes_for(const Arguments& arguments, const LoadedFight& loaded, Side side) {
  if (loaded.fight.scenario.sides[side].empty()) return loaded.written[side];
  Stats changes;
  const std::string prefix = fmt::format("{}.", name_of(side));
  for (const std::string& change : arguments.values("set")) {
    const std::string path = fold_name(change.substr(0, change.find('=')));
    if (!path.starts_with(prefix)) continue;
    const Field* field = find_field(loaded.fight.ruleset->schema.stats, path.substr(prefix.size()));
    if (field != nullptr) changes.set(field->name, loaded.written[side].at(field->name));
  }
  return changes;
}

Roster roster_of(Invocation& call, const RosterSource& source, const Ruleset& ruleset) {
  std::vector<std::string> notes;
  Roster roster = make_roster(source, ruleset, notes);
  for (const std::string& note : notes) call.note(note);
  return roster;
}

}  // namespace

Lineup read_lineup(Invocation& call) {
  const Arguments& arguments = call.arguments();
  const MatrixFiles files = read_matrix_files(call);
  FightRequest request = call.request(files.scenario);
  if (!files.scenario.empty() && request.document.children.empty())
    throw BadInput("this file holds neither units nor a scenario", {file_label(files.scenario)});
  request.rosters = files.rosters;
  request.open = {true, true};
  for (const RosterSource& roster : files.rosters) {
    if (request.ruleset || !files.scenario.empty() || roster.ruleset.is_null()) continue;
    request.ruleset = find_ruleset(roster.ruleset, {call.registry(), roster.ruleset_files});
  }
  if (!request.ruleset && files.scenario.empty()) {
    throw BadInput("matrix needs a SCENARIO, --ruleset, or a roster that names its ruleset");
  }
  const LoadedFight loaded = call.load(request, files.scenario);
  const Ruleset& ruleset = *loaded.fight.ruleset;
  if (!loaded.roster) {
    throw BadInput(
        fmt::format("{} has no roster of its own, so matrix needs a roster file", ruleset.schema.name));
  }

  const bool two_rosters = files.rosters.size() == 2 && files.scenario.empty() && !arguments.has("attacker");
  const std::optional<Side> kept = two_rosters ? std::nullopt : kept_side(arguments, loaded.fight.scenario);
  Lineup lineup{.fight = loaded.fight};
  for (const Side side : both_sides) {
    if (side == kept) {
      lineup.entrants[side] = {entrant_of(loaded.fight, side)};
      continue;
    }
    const bool takes_last = kept || side == Side::defender;
    const Roster roster =
        files.rosters.empty()
            ? *loaded.roster
            : roster_of(call, takes_last ? files.rosters.back() : files.rosters.front(), ruleset);
    lineup.entrants[side] = entrants_of(ruleset.schema, roster, side, changes_for(arguments, loaded, side));
  }
  return lineup;
}

}  // namespace battlecalc::cli
