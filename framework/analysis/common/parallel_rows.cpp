#include "framework/analysis/common/parallel_rows.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>

#include "framework/engine/budget.hpp"
#include "framework/engine/threads.hpp"

namespace battlecalc {
namespace {

using RowClock = std::chrono::steady_clock;

struct Batch {
  RowSpan rows{};
  std::vector<Figures> figures{};
};

/// Cheap rows go in large batches, to spread the cost of passing them on. Costly ones go singly, so
/// that every thread has work and the progress moves. The size has no bearing on any result.
std::int64_t next_batch_size(std::int64_t size, RowClock::duration took) {
  constexpr std::int64_t largest = 128;
  constexpr std::chrono::milliseconds aim{2};
  if (took < aim) return std::min(2 * size, largest);
  return std::max<std::int64_t>(1, size * aim / took);
}

Settings settings_of_one_row(Settings settings) {
  settings.threads = 1;
  settings.distributions = false;
  settings.on_progress = nullptr;
  return settings;
}

void take_batch(const Batch& batch, RowSpan all, const Settings& settings, const RowTaker& take) {
  std::int64_t row = batch.rows.first;
  for (const Figures& figures : batch.figures) take(row++, figures);
  if (settings.on_progress)
    settings.on_progress(static_cast<double>(row - all.first) / static_cast<double>(all.last - all.first));
}

}  // namespace

std::int64_t fights_that_share(std::int64_t fights, const Settings& asked) {
  constexpr std::int64_t few = 32;
  return fights <= few && asked.trials >= Settings{}.trials && !asked.target_error ? 1 : fights;
}

Settings for_a_stretch(Settings settings, double from, double to) {
  if (settings.on_progress)
    settings.on_progress = [=, whole = settings.on_progress](double share) {
      whole(from + (to - from) * share);
    };
  return settings;
}

void for_each_row(RowSpan rows, const Settings& settings, const RowWork& work, const RowTaker& take) {
  const Settings row_settings = settings_of_one_row(settings);
  std::atomic<std::int64_t> batch_size = 1;
  std::int64_t next = rows.first;

  // An exception that crossed the pipeline would leak the batches in it, so the first is kept for the end.
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto unless_failed = [&](const std::invocable auto& stage) {
    try {
      if (!failed) stage();
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };

  const auto deal = [&]() -> std::optional<Batch> {
    if (next == rows.last || failed) return std::nullopt;
    const std::int64_t first = next;
    next = std::min(rows.last, next + batch_size);
    return Batch{.rows = {first, next}};
  };
  const auto work_out_batch = [&](Batch batch) {
    const auto start = RowClock::now();
    for (std::int64_t row = batch.rows.first; row < batch.rows.last; ++row) {
      unless_failed([&] {
        stop_if_asked(settings);
        batch.figures.push_back(work(row, row_settings));
      });
    }
    batch_size = next_batch_size(batch.rows.last - batch.rows.first, RowClock::now() - start);
    return batch;
  };
  const auto hand_over = [&](const Batch& batch) {
    unless_failed([&] { take_batch(batch, rows, settings, take); });
  };

  Threads{thread_count(settings)}.pipeline<Batch>(deal, work_out_batch, hand_over);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace battlecalc
