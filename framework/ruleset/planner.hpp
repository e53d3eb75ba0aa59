#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "framework/model/result.hpp"
#include "framework/model/scenario.hpp"
#include "framework/model/settings.hpp"

namespace battlecalc {

/// The best use of the attacker's units that a search found.
struct Plan {
  /// What becomes of one of the attacker's units.
  struct Part {
    std::size_t index;  ///< Into the attacker's list as it was given.
    std::string label;  ///< For people: "12 Archer", "Doomux (explodes)".
    Stats changes{};    ///< Where it differs from the unit as given. A unit may be split between the lists.
  };

  Scenario scenario{};  ///< The fight as planned, which runs like any other.
  std::vector<Part> order{};
  std::vector<Part> stay_home{};
  std::string goal{};      ///< What "best" means, as a sentence.
  std::string search{};    ///< What was searched and what was not, as a sentence.
  bool exhaustive = true;  ///< No better plan exists.
};

struct PlanRequest {
  const Scenario& scenario;
  const Stats& options;  ///< A value for each of the planner's options.
  /// The caller's. A long search asks `should_stop` often, and throws Interrupted once it is true.
  const Settings& settings;
  /// Works out a fight under the same ruleset, for a search that needs the engines.
  std::function<Result(const Scenario&, const Settings&)> evaluate{};
};

/// A capability that a ruleset may offer: finding how best to use the attacker's units.
struct Planner {
  std::string summary;
  std::vector<Field> options{};  ///< Each has a default. The command line and the page offer them all.
  /// Throws Refusal past the search's limit.
  std::function<Plan(const PlanRequest&)> find{};
};

}  // namespace battlecalc
