#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "framework/engine/course.hpp"
#include "framework/engine/findings.hpp"
#include "framework/engine/sample/random.hpp"

namespace battlecalc {

/// Plays fights on one thread. A block's tally depends only on its generator and its size.
class Sampler {
 public:
  virtual ~Sampler() = default;
  virtual Tally sample(Random random, std::int64_t fights) = 0;
  /// Over all its blocks. They are whole counts, so the order of adding them does not matter.
  virtual Spreads take_spreads() = 0;
};

using MakeSampler = std::function<std::unique_ptr<Sampler>()>;

/// Runs the trials in blocks on the threads, and sums the blocks in order.
Findings sample_in_blocks(const MakeSampler& make_sampler, const Settings& settings);

/// Each throws Refusal for a fight that is too long to play.
Findings simulate_race(const Course& course, const Settings& settings);
Findings simulate_chain(const Chain& chain, const Settings& settings);

std::unique_ptr<Sampler> make_race_sampler(const Course& course, const Settings& settings);

}  // namespace battlecalc
