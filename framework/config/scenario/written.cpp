#include "framework/config/scenario/written.hpp"

#include <algorithm>
#include <utility>

#include "framework/config/scenario/entries.hpp"

namespace battlecalc {

WrittenScenario written_scenario(const Fight& fight) {
  return fight.written ? *fight.written : WrittenScenario{.scenario = fight.scenario};
}

Gear& gear_of(WrittenScenario& written, Side side, std::size_t entry) {
  const auto found = std::ranges::find_if(written.outfits, [&](const WrittenScenario::Outfit& outfit) {
    return outfit.side == side && outfit.entry == entry;
  });
  if (found != written.outfits.end()) return found->gear;
  return written.outfits.emplace_back(WrittenScenario::Outfit{side, entry, {}}).gear;
}

Scenario finish(const Schema& schema, WrittenScenario written) {
  for (const auto& [path, formula] : std::exchange(written.formulas, {}))
    path.set(written, formula.value(written.lets));
  for (const auto& [side, entry, gear] : written.outfits) {
    std::vector<Unit>& entries = written.scenario.sides[side];
    try {
      written.items->equip(schema, gear, entries.at(entry));
    } catch (const BadInput& error) {
      throw BadInput({{.message = error.problems().front().message,
                       .path = entry_path(schema, side, entry, entries.size()) + ".gear"}});
    }
  }
  return std::move(written.scenario);
}

}  // namespace battlecalc
