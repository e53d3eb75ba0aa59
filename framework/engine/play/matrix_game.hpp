#pragma once

#include <span>

namespace battlecalc::play {

/// One player picks a row and the other a column, unseen, and the first wants the payoff there high.
/// `payoffs` goes row by row. Fills `mix` with the best chances for the rows, and gives what they ensure.
/// That is worked out from the mix itself, so rounding in the search cannot make it too high.
double solve_matrix_game(std::span<const double> payoffs, std::span<double> mix);

}  // namespace battlecalc::play
