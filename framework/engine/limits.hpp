#pragma once

#include <cstddef>

/// The engines' limits. Those of the exact solver are scaled by `Settings::effort`.
namespace battlecalc::limits {

/// The exact solver's work, in Budget's units: when asked for, and when sampling would do instead.
inline constexpr double exact_work = 2e10;
inline constexpr double automatic_work = 2e9;
inline constexpr double work_before_estimating = 2e6;

/// What `auto` may lose on an attempt that fails: this share of the work of sampling, which has every core,
/// and this much more over all the fights of a question.
inline constexpr double share_to_lose = 1.0 / 8;
inline constexpr double work_to_lose = 2.5e7;
/// About what it takes to sample one step of a chain, to set a chain's solver up, and to estimate its size.
inline constexpr double work_of_a_sampled_step = 40;
inline constexpr double work_of_setting_up = 1e5;
inline constexpr double work_of_estimating_a_step = 1e5;  ///< For each step of one fight.
inline constexpr double most_work_of_estimating = 1e7;

inline constexpr double states = 1'000'000;
inline constexpr double steps_between_states = 12'000'000;
inline constexpr std::size_t graph_megabytes = 250;

/// Best play may have this many times the states, the steps and the work, and half as many times the
/// megabytes. Each option is a state of its own.
inline constexpr double room_for_choices = 4;
/// Its work when a search would do instead: before its size is estimated, and if that is within the limit.
inline constexpr double work_of_few_choices = 3e7;
inline constexpr double work_of_many_choices = 2e10;
/// Each unit that chooses looks at every other.
inline constexpr int units_with_choices = 2000;

/// The mean attacks in a sampled race, and the steps in any one sampled chain.
inline constexpr double sampled_attacks = 1'000'000;
inline constexpr std::size_t sampled_steps = 1'000'000;
inline constexpr std::size_t sampled_steps_of_a_unit = 500;  ///< Where that allows more.

/// What working out the attacks of one sampled fight may cost, in Budget's units.
inline constexpr double work_of_a_fight = 5e8;
/// The steps of all the trials together, where each takes more than 10,000.
inline constexpr double steps_of_long_fights = 1e9;

/// The steps of all the trials for a figure that nobody has asked for, if that allows a few of them.
inline constexpr double steps_aside = 1e6;

inline constexpr std::size_t logged_steps = 1000;

}  // namespace battlecalc::limits
