// Spreads a table's rows over workers that share no memory. Each is sent the same request. The first finds
// that the rows are slow, several then work out a shard each, and the last is given all their figures. So the
// notes, ranking and format come from the usual code, and the reply is the one that a single worker would
// give.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "framework/analysis/common/parallel_rows.hpp"

namespace battlecalc::site {

// These two end a request early. Neither is a std::exception, so nothing on the way takes it for a fault.

struct SlowRows {
  std::int64_t count;
};

struct ShardDone {
  std::vector<std::uint8_t> figures;
};

/// Works the rows out, unless there are several and they take longer than `patience`. Then it calls
/// `on_giving_up`, reports the progress that the rows would have ended on, and throws SlowRows.
RowRunner rows_within(std::chrono::milliseconds patience, std::function<void()> on_giving_up);

/// Works out one shard of the rows, and throws ShardDone.
RowRunner rows_of_shard(Shard shard, std::function<void(double)> on_progress);

/// Takes the rows from the `figures` of every shard, in order.
RowRunner rows_from(std::vector<std::string> shards);

}  // namespace battlecalc::site
