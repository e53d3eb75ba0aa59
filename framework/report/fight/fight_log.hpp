#pragma once

#include <cstdint>

#include "framework/report/fight/metric_tables.hpp"

namespace battlecalc {

/// `log` with its `units` and each entry's `unit_health` even in a duel, and the actor's name in the words.
FightLog log_in_sentences(FightLog log, const NamedResult& named);

/// A row for each entry. In a battle it has the health that changed, and otherwise each side's.
TextTable log_table(const FightLog& log, std::uint64_t seed, const NamedResult& named);

}  // namespace battlecalc
