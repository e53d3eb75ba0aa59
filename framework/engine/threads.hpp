// All that battlecalc asks of threads. They come from oneTBB or, with BATTLECALC_SERIAL, there is only one.
#pragma once

#ifndef BATTLECALC_SERIAL
#include <tbb/enumerable_thread_specific.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#endif

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace battlecalc {

#ifdef BATTLECALC_SERIAL

inline int core_count() { return 1; }

template <std::movable T>
class PerThread {
 public:
  explicit PerThread(std::function<T()> make) : make_(std::move(make)) {}

  T& local() { return made_.empty() ? made_.emplace_back(make_()) : made_.front(); }
  auto begin() { return made_.begin(); }
  auto end() { return made_.end(); }

 private:
  std::function<T()> make_;
  std::vector<T> made_;
};

#else

inline int core_count() { return tbb::info::default_concurrency(); }

/// A value for each thread, made when that thread first calls `local()`. Iterating gives those that were
/// made.
template <std::movable T>
using PerThread = tbb::enumerable_thread_specific<T>;

#endif

/// Runs work on up to `count` threads. With one, that is the caller's, and no other is started.
class Threads {
 public:
  explicit Threads(int count) : count_(count) {}

  /// Calls `body` with each index below `size`, in any order.
  void for_each(std::int64_t size, const std::invocable<std::int64_t> auto& body) {
#ifndef BATTLECALC_SERIAL
    if (count_ > 1) {
      arena().execute([&] { tbb::parallel_for(std::int64_t{0}, size, body, tbb::simple_partitioner{}); });
      return;
    }
#endif
    for (std::int64_t index = 0; index < size; ++index) body(index);
  }

  /// Gives each item from `next`, until that has none, to `work` and then to `take`. Only `work` runs on
  /// several items at once, and `take` gets them in order. Few items are ever held.
  template <std::movable Item>
  void pipeline(const std::function<std::optional<Item>()>& next, const std::function<Item(Item)>& work,
                const std::function<void(const Item&)>& take) {
#ifndef BATTLECALC_SERIAL
    if (count_ > 1) {
      const auto deal = [&](tbb::flow_control& flow) {
        std::optional<Item> item = next();
        if (!item) flow.stop();
        return std::move(item).value_or(Item{});
      };
      arena().execute([&] {
        tbb::parallel_pipeline(8 * static_cast<std::size_t>(count_),
                               tbb::make_filter<void, Item>(tbb::filter_mode::serial_in_order, deal) &
                                   tbb::make_filter<Item, Item>(tbb::filter_mode::parallel, work) &
                                   tbb::make_filter<Item, void>(tbb::filter_mode::serial_in_order, take));
      });
      return;
    }
#endif
    while (std::optional<Item> item = next()) take(work(std::move(*item)));
  }

 private:
  [[maybe_unused]] int count_;

#ifndef BATTLECALC_SERIAL
  tbb::task_arena& arena() { return arena_ ? *arena_ : arena_.emplace(count_); }

  std::optional<tbb::task_arena> arena_;
#endif
};

}  // namespace battlecalc
