#pragma once

#include <string>

#include "framework/formula/running/evaluator.hpp"

namespace battlecalc::formula {

/// "a + b = 1 + 2 = 3": a passage, then the same with its values, then any `result`. An `if` whose
/// condition is known stands as the branch that it takes.
std::string working_of(const Program& program, std::size_t passage, Evaluator& evaluator,
                       const std::string& result);

}  // namespace battlecalc::formula
