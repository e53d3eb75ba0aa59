#include "framework/analysis/matrix/entrants.hpp"

#include "framework/analysis/common/row_labels.hpp"
#include "framework/config/roster/rosters.hpp"

namespace battlecalc {

std::vector<Entrant> entrants_of(const Schema& schema, const Roster& roster, Side side,
                                 const Stats& changes) {
  std::vector<Entrant> entrants;
  DistinctNames distinct;
  const auto enter = [&](const std::string& name, std::span<const Unit> units, std::optional<double> cost) {
    Entrant& entrant = entrants.emplace_back(Entrant{.name = distinct(name), .cost = cost});
    try {
      for (const Unit& unit : units) entrant.units.push_back(complete_unit(schema, unit, changes));
    } catch (const BadInput& error) {
      entrant.problem = error.problems().front().message;
    }
  };
  const auto name_or_id = [](const auto& entry) { return entry.name.empty() ? entry.id : entry.name; };
  if (side == Side::defender && !roster.groups.empty()) {
    for (const Roster::Group& group : roster.groups) enter(name_or_id(group), group.units, std::nullopt);
  } else {
    for (const Unit& unit : roster.units) {
      enter(name_or_id(unit), {&unit, 1}, cost_of(schema, unit));
      entrants.back().is_unit = true;
    }
  }
  return entrants;
}

Entrant entrant_of(const Fight& fight, Side side) {
  const std::vector<Unit>& units = fight.scenario.sides[side];
  const bool named = units.size() == 1 && !units.front().name.empty();
  return {.name = named ? counted_name(units.front().name, units.front().count)
                        : fight.ruleset->schema.sides[side].name,
          .units = units};
}

}  // namespace battlecalc
