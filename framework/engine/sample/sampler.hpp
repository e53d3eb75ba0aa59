#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "framework/chance/random.hpp"
#include "framework/engine/race/prepared_race.hpp"
#include "framework/engine/results/evaluation.hpp"

namespace battlecalc {

/// Plays fights on one thread. A block's sums depend only on its generator and its size.
class Sampler {
 public:
  virtual ~Sampler() = default;
  virtual Sums sample(Random random, std::int64_t fights) = 0;
  /// Over all its blocks. They are whole counts, so the order of adding them does not matter.
  virtual Binned take_bins() = 0;
};

using MakeSampler = std::function<std::unique_ptr<Sampler>()>;

/// Runs the trials in blocks on the threads, and sums the blocks in order.
Evaluation sample_in_blocks(const MakeSampler& make_sampler, const Settings& settings);

/// Each throws Refusal for a fight that is too long to play.
Evaluation simulate_race(const PreparedRace& prepared, const Settings& settings);
/// For a figure that `is_aside`, long fights get fewer trials.
Evaluation simulate_chain(const Chain& chain, const Settings& settings, bool is_aside = false);

std::unique_ptr<Sampler> make_race_sampler(const PreparedRace& prepared, const Settings& settings);

}  // namespace battlecalc
