#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace battlecalc {

/// No sweep or matrix has more rows than this, over all its shards.
inline constexpr std::int64_t max_grid_rows = 1'000'000'000;

/// The rows from `first` up to, but not including, `last`.
struct RowSpan {
  std::int64_t first;
  std::int64_t last;
};

/// One of `count` runs of consecutive rows, so the shards in order are the whole table in order.
struct Shard {
  std::int64_t number = 1;  ///< From 1.
  std::int64_t count = 1;

  RowSpan of(std::int64_t rows) const;
};

/// Reads `K/N`. Throws BadInput.
Shard read_shard(std::string_view text);

/// The rows of a grid with these sides. Throws Refusal when there are more than `max_rows`.
std::int64_t count_rows(std::span<const std::int64_t> shape, std::int64_t max_rows);

}  // namespace battlecalc
