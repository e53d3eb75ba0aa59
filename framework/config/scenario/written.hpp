#pragma once

#include <memory>
#include <vector>

#include "framework/config/load.hpp"
#include "framework/config/scenario/expect.hpp"
#include "framework/config/scenario/items.hpp"
#include "framework/config/scenario/let.hpp"
#include "framework/config/scenario/stat_path.hpp"

namespace battlecalc {

/// A scenario as it was written: its units have no gear on, and its formulas are still formulas. An analysis
/// changes this and not the finished scenario, so that it means what `--set` would.
struct detail::WrittenScenario {
  struct Formula {
    StatPath path;
    ValueFormula formula;
  };

  struct Outfit {
    Side side;
    std::size_t entry;
    Gear gear;
  };

  Scenario scenario{};
  Stats lets{};
  std::vector<Formula> formulas{};  ///< Those of `let` come first.
  std::vector<Outfit> outfits{};
  std::shared_ptr<const std::vector<Field>> let_fields{};          ///< Null when there are none.
  std::shared_ptr<const Items> items{};                            ///< Likewise.
  std::shared_ptr<const std::vector<Expectation>> expectations{};  ///< Likewise.
};

WrittenScenario written_scenario(const Fight& fight);

/// An entry's gear, which is added, empty, if it has none.
Gear& gear_of(WrittenScenario& written, Side side, std::size_t entry);

/// Works the formulas out and puts the gear on. Throws BadInput, with the `path` at fault.
Scenario finish(const Schema& schema, WrittenScenario written);

}  // namespace battlecalc
