#pragma once

#include <string>

#include "framework/formula/running/evaluator.hpp"

namespace battlecalc::formula {

/// "a + b = 1 + 2 = 3": a passage, then the same with its values, then any `result`. An `if` whose
/// condition is known stands as the branch that it takes.
std::string working_of(const Program& program, std::size_t passage, Evaluator& evaluator,
                       const std::string& result);

/// ", where its attack is 3 and the target's armour is 12": the named numbers that a formula rests on, but
/// for those that are 0 or in a branch that is not taken. "" if there are none.
std::string figures_in_words(const Program& program, ExprId root, Evaluator& evaluator);

}  // namespace battlecalc::formula
