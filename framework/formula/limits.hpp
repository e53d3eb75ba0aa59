#pragma once

#include <cstddef>
#include <cstdint>

namespace battlecalc::formula {

/// Characters in one formula.
inline constexpr std::size_t max_length = 5'000;
/// Brackets, calls, signs and `if`s inside one another.
inline constexpr int max_nesting = 64;
/// Operations that wait on one another, through every name. It bounds the evaluator's recursion.
inline constexpr int max_depth = 300;
/// Operations in a ruleset, with every table written out where it is used.
inline constexpr std::size_t max_operations = 100'000;
/// Named values in one attack. One that is worked out for both sides counts twice.
inline constexpr std::size_t max_slots = 2'000;
/// Entries under one of a ruleset's keys, such as `stats` or `let`.
inline constexpr std::size_t max_entries = 500;
/// Files that one ruleset names, with those that they name.
inline constexpr std::size_t max_game_files = 100;
/// Named records of one kind.
inline constexpr std::size_t max_table_records = 20'000;
/// Values in all of a ruleset's tables of records.
inline constexpr std::size_t max_table_values = 1'000'000;

inline constexpr double max_sides = 1'000'000;
inline constexpr double max_repeats = 1'000;
/// No result may be larger, so that an engine can square and sum it.
inline constexpr double max_magnitude = 1e100;

/// Steps to sum over the rolls of one part of an attack. A step is about one operation.
inline constexpr std::int64_t max_steps = 20'000'000;
/// Different results of the rolls that several parts of an attack share.
inline constexpr std::size_t max_shared_outcomes = 20'000;

}  // namespace battlecalc::formula
