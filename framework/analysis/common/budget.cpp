#include "framework/analysis/common/budget.hpp"

#include <fmt/format.h>

#include <cmath>

#include "framework/config/scenario/entries.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc {

double affordable(double budget, double cost) { return std::floor(budget / cost + 1e-9); }

void require_room_for_an_army(const Ruleset& ruleset, Side side) {
  if (fights_battles(ruleset) || ruleset.schema.sides[side].several) return;
  throw BadInput(fmt::format("the {} is one unit in {}, so a budget cannot buy several", name_of(side),
                             ruleset.schema.name));
}

void add_units(std::vector<Unit>& side, const Ruleset& ruleset, Unit unit, int count) {
  const Field* stack = find_field(ruleset.schema.stats, "count");
  int entries = 1;
  if (fights_battles(ruleset)) {
    unit.count = count;
  } else if (stack != nullptr) {
    unit.stats.set(stack->name, count);
  } else {
    entries = count;
  }
  side.insert(side.end(), static_cast<std::size_t>(entries), unit);
}

}  // namespace battlecalc
