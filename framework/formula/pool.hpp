#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "framework/formula/outcomes.hpp"
#include "framework/formula/program.hpp"

namespace battlecalc::formula {

struct PoolQuestion {
  Keep keep;
  double parameter;  ///< Whole, and not negative.
};

/// The joint answers to questions about one throw of `count` dice. Dice that the pool lacks count as 0.
/// `spend` hears of the work before it is done, and may throw.
Outcomes read_pool(int count, int sides, std::span<const PoolQuestion> questions,
                   const std::function<void(std::size_t)>& spend);

}  // namespace battlecalc::formula
