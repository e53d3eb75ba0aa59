#pragma once

#include <cstdint>
#include <functional>

#include "framework/analysis/common/figures.hpp"
#include "framework/analysis/common/shard.hpp"

namespace battlecalc {

/// Works out one row, with the settings for a single thread.
using RowWork = std::function<Figures(std::int64_t row, const Settings& settings)>;
using RowTaker = std::function<void(std::int64_t row, const Figures& figures)>;

/// `settings` for a part of the work, whose progress is told as the stretch `from` one share `to` another.
Settings for_a_stretch(Settings settings, double from, double to);

/// The `Settings::fights` of a question. Each fight of a small one gets all the patience that `run` has
/// for an exact answer, unless the trials were cut to save time.
std::int64_t fights_that_share(std::int64_t fights, const Settings& asked);

/// Works rows out on `settings.threads` threads, and hands them to `take` in order and one at a time.
/// Only a few batches are ever held. `settings.on_progress` is told the share of the rows that is done.
void for_each_row(RowSpan rows, const Settings& settings, const RowWork& work, const RowTaker& take);

/// `for_each_row`, or a front end's own way to come by the same rows.
using RowRunner = std::function<void(RowSpan, const Settings&, const RowWork&, const RowTaker&)>;

}  // namespace battlecalc
