#include "framework/commands/matrix_lineup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "framework/analysis/common/figures.hpp"
#include "framework/commands/core/inputs.hpp"
#include "framework/config/check.hpp"
#include "framework/config/roster/rosters.hpp"
#include "framework/config/scenario/read_stats.hpp"
#include "framework/config/scenario/written.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc::commands {
namespace {

struct MatrixInputs {
  std::optional<ScenarioSource> scenario;
  std::vector<RosterSource> rosters;  ///< Those of `roster`, then the operands, then `against`.
};

MatrixInputs read_matrix_inputs(const Request& request, const Inputs& inputs) {
  MatrixInputs read{.rosters = inputs.rosters()};
  if (const Node* scenario = request.node("scenario")) read.scenario = inputs.scenario(*scenario);
  for (const Node& given : request.nodes("inputs")) {
    const FileKind kind =
        given.is_scalar() ? kind_of_file(given.text, request.text("encoding")) : kind_of_document(given);
    if (kind == FileKind::roster) {
      read.rosters.push_back(inputs.roster(given));
      continue;
    }
    if (kind == FileKind::ruleset && given.is_scalar())
      throw BadInput("this is a ruleset; give it with --ruleset", {file_label(given.text)});
    if (read.scenario) throw BadInput("matrix takes one scenario at most; its other files must be rosters");
    read.scenario = inputs.scenario(given);
    if (read.scenario->document.children.empty())
      throw BadInput("this holds neither units nor a scenario", {file_label(read.scenario->file)});
  }
  if (const Node* against = request.node("against")) read.rosters.push_back(inputs.roster(*against));
  if (read.rosters.size() > 2)
    throw BadInput("matrix takes two rosters at most: the attackers, then the defenders");
  return read;
}

std::shared_ptr<const Ruleset> ruleset_named_by(const std::vector<RosterSource>& rosters,
                                                const Request& request) {
  for (const RosterSource& roster : rosters) {
    if (!roster.ruleset.is_null())
      return find_ruleset(roster.ruleset, {request.caller().registry, roster.ruleset_files});
  }
  throw BadInput(fmt::format("matrix needs a scenario, {}, or a roster that names its ruleset",
                             request.quoted("ruleset")));
}

/// The side that stays as the scenario has it, while the other goes through a roster.
std::optional<Side> kept_side(const Request& request, const MatrixInputs& given, const Scenario& scenario) {
  if (request.has("keep")) {
    for (const Side side : both_sides) {
      if (request.text("keep") == name_of(side)) return side;
    }
    return std::nullopt;
  }
  if (request.has("defender") && !request.has("attacker")) return Side::defender;
  const bool only_rosters = request.has("scenario") || (given.rosters.size() == 2 && !given.scenario);
  if (only_rosters && !request.has("attacker")) return std::nullopt;
  for (const Side side : both_sides) {
    if (!scenario.sides[side].empty()) return side;
  }
  return std::nullopt;
}

bool is_set(const Request& request, const std::string& path) {
  return std::ranges::any_of(request.texts("set"), [&](const std::string& change) {
    return (fold_name(change.substr(0, change.find('='))) + ".").starts_with(path + ".");
  });
}

Stats changes_for(const Request& request, const LoadedFight& loaded, Side side) {
  if (loaded.fight.scenario.sides[side].empty()) return loaded.written[side];
  Stats changes;
  const std::string prefix = fmt::format("{}.", name_of(side));
  for (const std::string& change : request.texts("set")) {
    const std::string path = fold_name(change.substr(0, change.find('=')));
    if (!path.starts_with(prefix)) continue;
    const std::vector<std::string> steps = steps_in(path);
    const Field* field = find_field(loaded.fight.ruleset->schema.stats, steps.at(1));
    if (field != nullptr && steps.size() > 2) {
      if (!is_nested(*field)) continue;
      throw BadInput(
          fmt::format("each unit of a matrix has its own '{}', so set the whole of it", field->name));
    }
    const Value* value = field != nullptr ? loaded.written[side].find(field->name) : nullptr;
    if (value != nullptr) changes.set(field->name, *value);
  }
  return changes;
}

/// A roster none of whose rows could fight, such as a list of weapons, holds changes to the scenario's unit.
void lay_over_own_unit(Roster& roster, const Fight& fight, Side side, const Stats& changes,
                       const Request& request) {
  const std::vector<Unit>& own = fight.scenario.sides[side];
  const auto can_fight = [&](const Unit& unit) {
    Stats stats = unit.stats;
    stats.set_all(changes);
    return missing_fields(fight.ruleset->schema.stats, stats).empty();
  };
  if (own.size() != 1 || !roster.groups.empty() || std::ranges::any_of(roster.units, can_fight)) return;
  for (Unit& unit : roster.units) {
    Stats stats = own.front().stats;
    stats.set_all(unit.stats);
    unit.stats = std::move(stats);
  }
  request.note(
      fmt::format("no row of the roster is a whole unit, so each is the scenario's {} with that "
                  "row's stats",
                  name_of(side)));
}

/// Of two rosters the first attacks, unless one side is kept and the other is given its own.
Roster roster_for(const Request& request, const MatrixInputs& given, const LoadedFight& loaded, Side side,
                  bool other_is_kept, std::vector<std::string>& notes) {
  if (given.rosters.empty()) return *loaded.roster;
  const bool takes_last =
      side == Side::defender || (other_is_kept && (given.scenario || request.has("against")));
  return make_roster(takes_last ? loaded.given_rosters.back() : loaded.given_rosters.front(),
                     *loaded.fight.ruleset, notes);
}

/// A bad row as an entrant that lacks the stats with mistakes, if it can fight its own like without them.
std::optional<Entrant> without_bad_stats(const Roster::BadRow& row, const Request& request,
                                         const LoadedFight& loaded, Side side) {
  const Ruleset& ruleset = *loaded.fight.ruleset;
  const Stats changes = changes_for(request, loaded, side);
  Unit whole = row.rest;
  std::vector<std::string> lacking;
  for (const std::string& stat : row.bad_stats) {
    const Field* field = find_field(ruleset.schema.stats, stat);
    if (field == nullptr || changes.find(stat) != nullptr) continue;
    // The ruleset would take its absence as a wish, and fill it in.
    if (field->optional && field->role != Role::cost) return std::nullopt;
    whole.stats.set(stat, 1);
    lacking.push_back(stat);
  }
  Entrant entrant = entrants_for(request, loaded, {.units = {whole}}, side).front();
  if (row.bad_stats.empty() || !entrant.problem.empty()) return std::nullopt;
  entrant.cost = cost_of(ruleset.schema, row.rest);
  Stats& stats = entrant.units.front().stats;
  for (const auto& [name, value] : std::exchange(stats, {})) {
    if (std::ranges::count(lacking, name) == 0) stats.set(name, value);
  }
  if (lacking.empty()) return entrant;
  try {
    const Scenario mirror{.sides = {entrant.units, entrant.units}, .rules = loaded.fight.scenario.rules};
    const Settings brief{.method = Method::simulate, .trials = 16, .threads = 1, .metrics = {"attacker_win"}};
    return work_out(ruleset, mirror, brief, {}).method ? std::optional(entrant) : std::nullopt;
  } catch (const std::out_of_range&) {
    return std::nullopt;
  }
}

/// Moves to `entrants` the roster's bad rows whose mistakes are all in cells that go unused.
void add_rows_that_can_fight(std::vector<Entrant>& entrants, Roster& roster, const Request& request,
                             const LoadedFight& loaded, Side side, std::vector<std::string>& notes) {
  if (side == Side::defender && !roster.groups.empty()) return;
  std::size_t added = 0;
  std::erase_if(roster.bad_rows, [&](const Roster::BadRow& row) {
    const std::optional<Entrant> entrant = without_bad_stats(row, request, loaded, side);
    if (!entrant) return false;
    entrants.insert(
        entrants.begin() + static_cast<std::ptrdiff_t>(std::min(row.place + added++, entrants.size())),
        *entrant);
    const Problem& mistake = row.problems.front();
    notes.push_back(to_string(
        {fmt::format("{}; {} fights without it", mistake.message, printable(row.name)), mistake.where}));
    return true;
  });
}

/// Puts what is `now` true of a roster's bad rows in place of what was said `before`, for each side.
void correct_notes(std::vector<std::string>& notes, const PerSide<std::string>& before,
                   const PerSide<std::string>& now) {
  for (const Side side : both_sides) {
    if (before[side] == now[side]) continue;
    if (before[side] != now[opponent(side)])
      std::erase_if(notes, [&](const std::string& note) { return note.ends_with(before[side]); });
    if (!now[side].empty()) notes.push_back(now[side]);
  }
}

}  // namespace

std::optional<double> budget_of(const Request& request) {
  if (!request.has("budget")) return std::nullopt;
  const double budget = request.number("budget");
  if (budget < 0)
    throw BadInput({{.message = request.quoted("budget") + " cannot be below 0", .path = "budget"}});
  return budget;
}

std::vector<Entrant> entrants_for(const Request& request, const LoadedFight& loaded, const Roster& roster,
                                  Side side) {
  const Schema& schema = loaded.fight.ruleset->schema;
  const auto is_for_all = [&](const char* key) {
    return loaded.fight.scenario.sides[side].empty() ||
           is_set(request, fmt::format("{}.{}", name_of(side), key));
  };
  const Gear gear = is_for_all("gear") ? loaded.written_gear[side] : Gear{};
  const int count = is_for_all("count") ? loaded.written_count[side] : 1;
  std::vector<Entrant> entrants = entrants_of(schema, roster, side, changes_for(request, loaded, side));
  for (Entrant& entrant : entrants) {
    try {
      for (Unit& unit : entrant.units) {
        unit.count *= count;
        if (is_for_all("status")) unit.status = loaded.written_status[side];
        if (!gear.empty()) loaded.fight.written->items->equip(schema, gear, unit);
      }
    } catch (const BadInput& error) {
      entrant.problem = error.problems().front().message;
    }
  }
  return entrants;
}

Lineup read_lineup(const Request& request) {
  const Inputs inputs{request};
  const MatrixInputs given = read_matrix_inputs(request, inputs);
  const ScenarioSource scenario = given.scenario.value_or(ScenarioSource{});
  FightRequest wanted = inputs.fight_request(scenario);
  wanted.rosters = given.rosters;
  for (const Side side : both_sides) wanted.open[side] = request.text("keep") != name_of(side);
  if (!wanted.ruleset && !given.scenario) wanted.ruleset = ruleset_named_by(given.rosters, request);

  const LoadedFight loaded = inputs.load_quietly(wanted, scenario.file);
  const Schema& schema = loaded.fight.ruleset->schema;
  if (!loaded.roster) throw BadInput(schema.name + " has no roster of its own, so matrix needs one");

  const std::optional<Side> kept = kept_side(request, given, loaded.fight.scenario);
  Lineup lineup{.fight = loaded.fight};
  std::vector<std::string> notes = loaded.fight.notes;
  PerSide<std::string> said_left_out;
  PerSide<std::string> left_out;
  for (const Side side : both_sides) {
    if (side == kept) {
      if (loaded.fight.scenario.sides[side].empty())
        throw BadInput(fmt::format("there is no whole {} to keep", name_of(side)));
      lineup.entrants[side] = {entrant_of(loaded.fight, side)};
      continue;
    }
    Roster roster = roster_for(request, given, loaded, side, kept.has_value(), notes);
    if (kept) lay_over_own_unit(roster, loaded.fight, side, changes_for(request, loaded, side), request);
    lineup.entrants[side] = entrants_for(request, loaded, roster, side);
    said_left_out[side] = about_bad_rows(roster);
    add_rows_that_can_fight(lineup.entrants[side], roster, request, loaded, side, notes);
    left_out[side] = about_bad_rows(roster);
  }
  correct_notes(notes, said_left_out, left_out);
  for (const std::string& note : notes) request.note(note);
  return lineup;
}

}  // namespace battlecalc::commands
