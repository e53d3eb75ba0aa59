#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/analysis/common/figures.hpp"
#include "framework/analysis/common/parallel_rows.hpp"
#include "framework/analysis/common/row_sink.hpp"
#include "framework/analysis/common/shard.hpp"
#include "framework/analysis/matrix/entrants.hpp"
#include "framework/config/load.hpp"

namespace battlecalc {

inline constexpr std::string_view worth_for_cost = "worth_for_cost";
inline constexpr std::string_view dominated_by = "dominated_by";
inline constexpr std::string_view fair_cost = "fair_cost";

struct MatrixRequest {
  /// A ranking holds one number for each matchup.
  static constexpr std::int64_t max_ranked = 25'000'000;

  PerSide<std::vector<Entrant>> entrants{};
  std::vector<std::string> metrics{};  ///< Names, or `all`. The ruleset's usual few when empty.
  std::string rank{};              ///< The metric to rank by, which then comes first; or one of those above.
  bool reverse = false;            ///< Rank the worst for the attacker first.
  bool both_orders = false;        ///< Average each matchup with the one in which the sides change places.
  std::optional<double> budget{};  ///< Each of a roster's units comes in as many as this buys.
  Shard shard{};
  std::int64_t max_rows = max_grid_rows;
  RowRunner run_rows = for_each_row;
  bool spares_trials = false;  ///< Only who wins matters, so a one-sided matchup may have few trials.
};

/// Plays each attacker against each defender, under the fight's rules and settings.
/// A row for each matchup: `attacker`, `defender`, then the `figure_columns` of the metrics.
void matrix(const Fight& fight, const MatrixRequest& request, RowSink& matchups);

/// For a title: ", with 60 to spend, in both orders".
std::string terms_in_words(const MatrixRequest& request);

bool ranks_by_fair_cost(const Ruleset& ruleset, const MatrixRequest& request);

/// The fights of a matrix. It refers to `fight`, which must outlive it.
class Matchups {
 public:
  using Observer = std::function<void(PerSide<std::size_t> places, const Figures&)>;

  /// Throws BadInput for a wrong request, and Refusal for too many rows.
  Matchups(const Fight& fight, MatrixRequest request);

  /// With the units that its budget buys, and none of those that it cannot.
  const MatrixRequest& request() const { return request_; }
  const std::vector<MetricInfo>& metrics() const { return metrics_; }
  /// Those of a sampled matchup that is even.
  std::int64_t most_trials() const;

  /// Plays the request's shard in order, for whichever of `sink` and `observe` is given. Returns its notes.
  std::vector<std::string> play(RowSink* sink, const Observer& observe) const;

 private:
  PerSide<std::size_t> places_of(std::int64_t row) const;
  Figures play_one(const Entrant& attacker, const Entrant& defender, const Settings& settings) const;
  std::string title() const;

  const Fight& fight_;
  std::vector<std::string> notes_;
  MatrixRequest request_;
  std::int64_t rows_;
  std::vector<MetricInfo> metrics_;
};

}  // namespace battlecalc
