#include "framework/config/roster/rosters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "framework/config/roster/name_index.hpp"
#include "framework/config/scenario/read_stats.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc {
namespace {

template <class Entry>
  requires requires(Entry entry) { entry.id; }
void add_untaken(std::vector<Entry>& entries, const std::vector<Entry>& more, const NameIndex& taken) {
  for (const Entry& entry : more) {
    if (!taken.has_exactly(entry.id)) entries.push_back(entry);
  }
}

}  // namespace

void throw_if_bad_rows(const Roster& roster) {
  std::vector<Problem> problems;
  for (const Roster::BadRow& row : roster.bad_rows) {
    if (!row.is_no_mistake) problems.insert(problems.end(), row.problems.begin(), row.problems.end());
  }
  // A workbook's cells have no lines, and stay in the order of their rows.
  std::ranges::stable_sort(problems, {}, [](const Problem& problem) {
    const Location& where = problem.where;
    return std::tuple(where.line > 0 ? where.file : "", where.line, where.column);
  });
  if (problems.size() > Problems::most) {
    const std::size_t more = problems.size() - Problems::most;
    problems.resize(Problems::most);
    problems.push_back({"and " + counted(more, "more mistake")});
  }
  if (!problems.empty()) throw BadInput(std::move(problems));
}

const Unit& find_unit(const Roster& roster, std::string_view name) { return RosterIndex(roster).unit(name); }

Roster joined(Roster first, const Roster& second) {
  // A bad row keeps its name, so that another roster's unit never stands in for it unnoticed.
  const RosterIndex taken(first);
  add_untaken(first.units, second.units, taken.units);
  add_untaken(first.groups, second.groups, taken.groups);
  for (const Roster::BadRow& row : second.bad_rows) {
    if (!(row.is_group ? taken.groups : taken.units).has_exactly(row.id)) first.bad_rows.push_back(row);
  }
  return first;
}

Roster with_built_in(Roster own, const Ruleset& ruleset) {
  if (ruleset.roster) return joined(std::move(own), *ruleset.roster);
  return own;
}

std::optional<double> cost_of(const Schema& schema, const Unit& unit) {
  const Field* field = find_role(schema, Role::cost);
  const Value* cost = unit.stats.find(field ? field->name : "cost");
  return cost ? std::optional(cost->number) : std::nullopt;
}

Unit complete_unit(const Schema& schema, const Unit& unit, const Stats& changes) {
  Stats stats = unit.stats;
  stats.set_all(changes);
  if (const auto missing = missing_fields(schema.stats, stats); !missing.empty()) {
    throw BadInput(fmt::format("the unit {} lacks {}; give the roster a column for each, or 'defaults'",
                               in_quotes(unit.name), list_in_words(missing, "and")));
  }
  return {.name = unit.name, .stats = complete_stats(schema.stats, stats), .id = unit.id};
}

}  // namespace battlecalc
