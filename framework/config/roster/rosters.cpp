#include "framework/config/roster/rosters.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "framework/config/roster/entries.hpp"
#include "framework/config/roster/name_index.hpp"
#include "framework/config/scenario/read_stats.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc {
namespace {

template <class Entry>
void add_untaken(std::vector<Entry>& entries, const std::vector<Entry>& more) {
  const NameIndex taken(entries);
  for (const Entry& entry : more) {
    if (!taken.has_exactly(entry.id)) entries.push_back(entry);
  }
}

}  // namespace

std::size_t count_stats_named(const RosterSource& source, const Schema& schema) {
  Problems ignored;
  const RosterColumns columns(schema, source.columns, ignored);
  std::set<std::string> stats;
  for_each_entry(source, columns, ignored, [&](const RosterEntry& entry) {
    for (const RosterEntry::Cell& cell : entry.cells) {
      if (columns.is_stat(cell.column)) stats.insert(columns.meaning(cell.column)->target);
    }
  });
  return stats.size() - stats.count("cost");
}

const Unit& find_unit(const Roster& roster, std::string_view name) { return RosterIndex(roster).unit(name); }

Roster joined(Roster first, const Roster& second) {
  add_untaken(first.units, second.units);
  add_untaken(first.groups, second.groups);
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
  return {.name = unit.name, .stats = in_full(schema.stats, stats), .id = unit.id};
}

}  // namespace battlecalc
