#pragma once

#include <cstddef>

namespace battlecalc {

inline constexpr std::size_t max_side_units = 1'000;       ///< That are written out, or that a search buys.
inline constexpr std::size_t max_side_values = 1'000'000;  ///< Within its lists and records.
inline constexpr std::size_t max_short_form_words = 64;    ///< For one unit.
inline constexpr std::size_t max_roster_entries = 20'000;
inline constexpr std::size_t max_map_formulas = 100;
inline constexpr std::size_t max_group_members = 100'000;    ///< Over all of a roster's groups.
inline constexpr std::size_t max_roster_values = 1'000'000;  ///< The cells that are read, of all its units.
inline constexpr std::size_t max_roster_columns = 500'000;   ///< Different paths within its units.
inline constexpr std::size_t max_file_chain = 16;            ///< Files that each name the next.
inline constexpr std::size_t max_lets = 200;
inline constexpr std::size_t max_checks = 1'000;
inline constexpr int max_threads = 1024;

}  // namespace battlecalc
