#pragma once

#include <vector>

#include "framework/chance/distribution.hpp"
#include "framework/formula/checking/program.hpp"

namespace battlecalc::formula {

/// Whether `op` of such operands is again points and uniform ranges. An operand that is not
/// discrete has a real range.
bool keeps_form(Op op, bool left_is_discrete, bool right_is_discrete);

/// Adds `op` of two independent pieces to `out`. At least one is a range, and `op` keeps their form.
void combine_ranges(Op op, const Piece& left, const Piece& right, double chance, std::vector<Piece>& out);

}  // namespace battlecalc::formula
