#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "framework/engine/exact/hit_sum.hpp"

namespace battlecalc {

/// `count` independent values, each uniform from 0 to `width`.
struct Uniforms {
  double width;
  std::int64_t count;
};

/// Their sum against a limit inside its range, by inclusion and exclusion. That alternating sum loses
/// digits as the values grow many, so it watches its terms' sizes and gives up when they could matter.
std::optional<Split> split_few_uniforms(std::span<const Uniforms> ranges, double limit, Budget& budget);

/// The same for any number of them, by a Fourier series.
Split split_many_uniforms(std::span<const Uniforms> ranges, double limit, Budget& budget);

}  // namespace battlecalc
