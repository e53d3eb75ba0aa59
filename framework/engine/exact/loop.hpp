#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "framework/engine/budget.hpp"

namespace battlecalc {

/// States that lead back to each other, numbered from 0.
struct Loop {
  struct Link {
    std::uint32_t from;
    std::uint32_t to;
    double chance;
  };

  std::vector<Link> links;    ///< Between different states.
  std::vector<double> exits;  ///< Each state's chance of a step out of the loop.
};

/// Solves `visits = arrivals + visits * P` for a loop.
class LoopSolver {
 public:
  virtual ~LoopSolver() = default;
  /// Turns arrivals into visits. False if rounding error has spoilt the answer.
  virtual bool solve(std::span<double> values) = 0;
  /// The other way round, `totals = gains + P * totals`: turns what each state gains in one step into its
  /// mean gain until the loop is left.
  virtual bool solve_backwards(std::span<double> values) = 0;
};

/// Elimination in which each pivot is a sum of the chances of leaving (Grassmann, Taksar and Heyman).
/// It never subtracts, so it is accurate however rarely the loop is left.
std::unique_ptr<LoopSolver> make_dense_solver(const Loop& loop, Budget& budget);

/// Sparse LU with refinement, for loops too large for that.
std::unique_ptr<LoopSolver> make_sparse_solver(const Loop& loop, Budget& budget);

/// Gives `use` the solver that suits the loop, and the other if that fails. Throws Refusal if both do.
void solve_loop(const Loop& loop, Budget& budget, const std::function<bool(LoopSolver&)>& use);

inline constexpr std::string_view too_loopy = "the fight can return to so many earlier states";

}  // namespace battlecalc
