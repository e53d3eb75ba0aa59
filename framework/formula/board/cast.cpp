#include "framework/formula/board/cast.hpp"

#include <fmt/format.h>

#include <tuple>

#include "framework/document/errors.hpp"

namespace battlecalc::formula {

Cast::Cast(const Scenario& its_scenario) : scenario(&its_scenario) {
  entries.reserve(scenario->sides.attacker.size() + scenario->sides.defender.size());
  int units = 0;
  for (const Side side : both_sides) {
    const int before = units;
    int wave = 0;
    int place = 1;
    for (const Unit& unit : scenario->sides[side]) {
      if (side == Side::defender && unit.wave == wave + 1 && place > 1) {
        std::tie(wave, place) = std::pair{wave + 1, 1};
        wave_starts.push_back(units);
      }
      if (side == Side::defender && unit.wave != wave)
        throw BadInput("each wave needs a unit, and the waves must be listed in order");
      if (unit.count < 0 || unit.count > max_units - (units - before)) {
        throw Refusal(
            fmt::format("a count must be at least 0, and the limit is {} units on a side", max_units));
      }
      entry_of.insert(entry_of.end(), static_cast<std::size_t>(unit.count), static_cast<int>(entries.size()));
      entries.push_back({&unit, side, wave, units, unit.count, place});
      units += unit.count;
      place += unit.count;
    }
    if (place == 1) throw BadInput(fmt::format("the {} has no units", name_of(side)));
    wave_starts.push_back(units);
  }
}

std::vector<int> Cast::entries_of(Side side) const {
  std::vector<int> found;
  for (int entry = 0; entry < std::ssize(entries); ++entry) {
    if ((*this)[entry].side == side && (*this)[entry].can_appear()) found.push_back(entry);
  }
  return found;
}

}  // namespace battlecalc::formula
