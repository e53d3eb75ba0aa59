#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "framework/chance/die.hpp"
#include "framework/formula/checking/program.hpp"
#include "framework/formula/running/outcomes.hpp"

namespace battlecalc::formula {

struct PoolQuestion {
  Keep keep;
  double parameter;  ///< Whole, and not negative.
};

/// What the dice of ranks `from` to just before `to`, all showing `face`, add to an answer.
/// The highest die has rank 0.
double contribution(const PoolQuestion& question, double count, double face, double from, double to);

/// The joint answers to questions about one throw of `count` dice. Dice that the pool lacks count as 0.
/// `spend` hears of the work before it is done, and may throw.
Outcomes read_pool(int count, int sides, Rethrow rethrow, std::span<const PoolQuestion> questions,
                   const std::function<void(std::size_t)>& spend);

}  // namespace battlecalc::formula
