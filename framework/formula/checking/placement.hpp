#pragma once

#include <span>
#include <vector>

#include "framework/formula/checking/program.hpp"

namespace battlecalc::formula {

/// Decides where each named roll is made: at the innermost expression that holds all its uses. Outside
/// that it is forgotten, so sums over independent rolls stay small. A roll that several `roots` reach
/// becomes one of the program's `shared_rolls`. Sets what each expression says about chance.
void place_rolls(Program& program, std::span<const ExprId> roots);

/// When an attack first knows what `op` gives.
Stage earliest_stage(Op op);

/// The expressions that `roots` are made of, themselves included, as a flag for each.
std::vector<bool> reached_from(const Program& program, std::span<const ExprId> roots);

/// Expressions without chance whose values settle all that `roots` depend on the fight's state.
/// They are as large as can be, so that they tell few states apart. There are none for a loop that rolls.
std::optional<std::vector<ExprId>> find_situation(const Program& program, std::span<const ExprId> roots);

}  // namespace battlecalc::formula
