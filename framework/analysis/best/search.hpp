#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "framework/analysis/best/choices.hpp"
#include "framework/model/settings.hpp"

namespace battlecalc {

/// How one choice did.
struct Rating {
  std::optional<double> merit{};  ///< More is better. Empty where the metric has no value.
  double error = 0;               ///< The merit's standard error.
  double margin =
      0;  ///< The side's health left less its enemy's, which parts choices that all win or all lose.
  bool sampled = false;
  std::string problem{};  ///< Why the fight has no answer, if it has none.
  bool refused = false;   ///< The problem is a limit, not a mistake.
  /// The side's chance to win and its standard error, where losing could flatter the merit.
  double win = 1;
  double win_error = 0;

  /// How far it is from winning half the time, if its chance is really this many errors higher.
  double shortfall(double errors = 0) const;
};

struct Candidate {
  Choice choice;
  double cost = 0;
  Rating rating{};
};

/// Whether `a` is the better answer: by its shortfall, then by merit, then the cheaper, then by its margin.
bool ranks_higher(const Candidate& a, const Candidate& b);

/// Called on any thread.
using Rater = std::function<Rating(const Choice&, const Settings&)>;

struct SearchLimits {
  static constexpr std::size_t tried_in_full = 100'000;
  static constexpr std::size_t tried_in_a_search = 30'000;
  static constexpr std::size_t finalists = 10;

  std::size_t fights = tried_in_full;  ///< A caller's own limit.
};

struct Shortlist {
  std::vector<Candidate> finalists{};  ///< The best first.
  bool exhaustive = true;
  bool sampled = false;  ///< Some were rated by sampling.
  std::size_t tried = 0;
  std::size_t failed = 0;
  bool refused = false;  ///< Some of those failed by passing a limit.
  std::optional<Candidate> first_failure{};
  int rounds = 1;  ///< How many seeds were used, from the settings' own up.
};

/// Tries every choice or, if there are too many, searches near the best so far. Where fights are
/// sampled, each round drops most of them, and gives the rest more trials on a fresh seed.
Shortlist search_choices(const Choices& choices, bool with_empty_choice, const Rater& rate,
                         const Settings& settings, const SearchLimits& limits);

}  // namespace battlecalc
