#pragma once

#include <optional>
#include <string>
#include <vector>

#include "framework/config/load.hpp"
#include "framework/document/node.hpp"

namespace battlecalc {

/// What one metric should be: in a range, one value, or undefined, which has neither end.
struct Expectation {
  std::string metric;  ///< Folded, and not yet known to be one.
  std::string text;    ///< As it was written.
  Location metric_where;
  Location where;
  std::optional<double> low{};
  std::optional<double> high{};
  bool is_range = false;
};

/// Reads a map such as `{attacker_win: 45%..55%, duration_p90: ..12, draw: 0}`. Throws BadInput.
std::vector<Expectation> read_expect(const Node& expect);

/// Works the fight out, and throws BadInput with each expectation that it misses. A sampled figure that is
/// too near an end to tell gets more trials; one that stays so passes, and gets one of the notes returned.
std::vector<std::string> check_expectations(const Fight& fight, const std::vector<Expectation>& expectations,
                                            std::optional<double> tolerance = {});

}  // namespace battlecalc
