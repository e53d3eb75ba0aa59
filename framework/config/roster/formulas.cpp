#include "framework/config/roster/formulas.hpp"

namespace battlecalc {
MapFormulas::MapFormulas(const RosterSource& source, Problems&) : source_(source) {}
void MapFormulas::apply(std::vector<RosterEntry>&, RosterColumns&, const Schema&, RosterNotes&,
                        Problems&) const {}
}  // namespace battlecalc
