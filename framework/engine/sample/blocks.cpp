#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <thread>

#include "framework/document/errors.hpp"
#include "framework/engine/budget.hpp"
#include "framework/engine/race/kernels.hpp"
#include "framework/engine/sample/sampler.hpp"
#include "framework/engine/threads.hpp"

namespace battlecalc {
namespace {

/// Blocks are dealt in turn to this many groups, from which the errors of derived metrics are found.
constexpr std::int64_t group_count = 32;
/// The most blocks whose sums wait to be summed.
constexpr std::int64_t most_blocks_at_once = 256;

std::int64_t divide_up(std::int64_t count, std::int64_t size) { return (count + size - 1) / size; }

/// It depends on nothing but the trials, which keeps the bytes the same on any number of threads.
std::int64_t block_size(const Settings& settings) {
  constexpr std::int64_t lanes = kernels::lanes;
  if (settings.target_error) return 64 * lanes;
  return std::min(1024 * lanes, lanes * divide_up(settings.trials, group_count * lanes));
}

/// How many times the target the widest 95% interval is.
double error_over_target(const Sums& sums, double target) {
  const double trials = sums.weight();
  double widest = 0;
  for (const Sums::Group& group : sums.by_outcome.values) {
    const double share = group.weight() / trials;
    const Interval interval = wilson_interval(share, trials);
    widest = std::max({widest, interval.high - share, share - interval.low});
  }
  const Moments duration = sums.overall([](const Sums::Group& group) { return group.duration; });
  if (sums.endless == 0 && duration.mean > 0) {
    widest = std::max(widest, errors_in_95_percent * std::sqrt(duration.squares) / trials / duration.mean);
  }
  return widest / target;
}

class BlockRunner {
 public:
  BlockRunner(const MakeSampler& make_sampler, const Settings& settings)
      : settings_(settings),
        block_size_(block_size(settings)),
        threads_(thread_count(settings)),
        samplers_(make_sampler) {}

  Evaluation run() && {
    if (settings_.target_error) {
      run_to_target(*settings_.target_error);
    } else {
      run_until(settings_.trials, settings_.trials);
    }
    for (const auto& sampler : samplers_) evaluation_.binned.merge(sampler->take_bins());
    return std::move(evaluation_);
  }

 private:
  void run_to_target(double target) {
    constexpr std::int64_t first_blocks = 4;
    run_until(first_blocks * block_size_, Settings::max_trials);
    for (double excess = 0; (excess = error_over_target(evaluation_.sums, target)) > 1;) {
      const double done = evaluation_.sums.weight();
      // Errors shrink as the root of the trials, but for an outcome never yet seen, as the trials.
      const double expected = done * excess * excess;
      const double least = error_is_all_unseen() ? done * excess : expected;
      if (least > Settings::max_trials) {
        throw Refusal(fmt::format("that target error needs about {:.1g} trials; the limit is {:.0g}", least,
                                  static_cast<double>(Settings::max_trials)));
      }
      const auto goal = static_cast<std::int64_t>(std::min(1.01 * least, 8 * done));
      run_until(block_size_ * divide_up(goal, block_size_), static_cast<std::int64_t>(least));
    }
  }

  bool error_is_all_unseen() const {
    const Moments duration =
        evaluation_.sums.overall([](const Sums::Group& group) { return group.duration; });
    return !(duration.squares > 0) &&
           std::ranges::any_of(evaluation_.sums.by_outcome.values,
                               [&](const Sums::Group& group) { return group.weight() == duration.weight; });
  }

  void run_until(std::int64_t trials, std::int64_t expected_trials) {
    expected_blocks_ = divide_up(std::max(trials, expected_trials), block_size_);
    const std::int64_t end = divide_up(trials, block_size_);
    while (next_block_ < end) {
      const std::int64_t count = std::min(end - next_block_, most_blocks_at_once);
      block_sums_.resize(static_cast<std::size_t>(count));
      threads_.for_each(count, [&](std::int64_t index) {
        const std::int64_t block = next_block_ + index;
        const std::int64_t fights = std::min(block_size_, trials - block * block_size_);
        block_sums_[static_cast<std::size_t>(index)] =
            samplers_.local()->sample({settings_.seed, static_cast<std::uint64_t>(block)}, fights);
        report_progress();
      });
      evaluation_.groups.resize(static_cast<std::size_t>(std::min(next_block_ + count, group_count)));
      for (const Sums& sums : block_sums_) {
        evaluation_.sums.merge(sums);
        evaluation_.groups[static_cast<std::size_t>(next_block_++ % group_count)].merge(sums);
      }
    }
  }

  void report_progress() {
    const std::int64_t done = ++blocks_done_;
    if (settings_.on_progress && std::this_thread::get_id() == caller_) {
      settings_.on_progress(static_cast<double>(done) / static_cast<double>(expected_blocks_));
    }
  }

  const Settings& settings_;
  std::int64_t block_size_;
  Threads threads_;
  std::thread::id caller_ = std::this_thread::get_id();
  PerThread<std::unique_ptr<Sampler>> samplers_;
  std::vector<Sums> block_sums_;
  std::int64_t next_block_ = 0;
  std::int64_t expected_blocks_ = 1;
  std::atomic<std::int64_t> blocks_done_ = 0;
  Evaluation evaluation_{.method = Method::simulate};
};

}  // namespace

Evaluation sample_in_blocks(const MakeSampler& make_sampler, const Settings& settings) {
  return BlockRunner{make_sampler, settings}.run();
}

}  // namespace battlecalc
