#pragma once

#include <optional>
#include <string>

#include "framework/report/fight/metric_tables.hpp"

namespace battlecalc {

/// A row for each entry: who survives, with what health, the damage dealt and the actions taken. A duel
/// has one only if a unit does more than attack.
std::optional<TextTable> entry_table(const NamedResult& named);

/// "On average, Party loses 0.8 of its 4 units." Empty for a duel.
std::string losses_in_words(const NamedResult& named);

int units_in(const std::vector<Unit>& side);

}  // namespace battlecalc
