#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace battlecalc {

/// How one value stands against a target.
struct Probe {
  enum class Verdict {
    meets,
    misses,
    undefined,  ///< The metric has no value there, which is a miss that says nothing of direction.
    no_answer,  ///< The fight is invalid or was refused.
    too_far,    ///< As `no_answer`, and no greater value is worth trying.
  };

  Verdict verdict;
  double margin = 0;  ///< How far it is on the wanted side, when it meets or misses.
  double error = 0;   ///< The margin's standard error.

  bool has_a_value() const { return verdict == Verdict::meets || verdict == Verdict::misses; }
};

/// An end of the values that meet a target, each named by its place in a Range.
struct Boundary {
  std::int64_t inside;
  std::optional<std::int64_t> outside{};  ///< The very next value, unless the search ends here.
  bool greatest = false;
};

using Prober = std::function<Probe(std::int64_t)>;

/// `from`, `to`, and values that split the way between them into at most `parts`, in that order.
std::vector<std::int64_t> points_between(std::int64_t from, std::int64_t to, std::int64_t parts);

/// Scans `grid` to the first change between missing and meeting, and bisects it. That needs no slope,
/// so steps and plateaus do no harm. When the values make no difference, `greatest_if_flat` picks the end.
std::optional<Boundary> find_boundary(const std::vector<std::int64_t>& grid, const Prober& probe,
                                      bool greatest_if_flat);

/// Looks for values that meet the target among `places`, which lead away from one that misses it, and gives
/// the boundary of the farthest. It takes a cheap `glance` at each, looks closer around peaks, and `probe`s
/// what may meet. Throws Refusal if there are too many peaks.
std::optional<Boundary> find_stray(const std::vector<std::int64_t>& places, const Prober& glance,
                                   const Prober& probe, std::size_t most_glances);

}  // namespace battlecalc
