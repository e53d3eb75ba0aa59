#pragma once

#include <functional>
#include <string>
#include <vector>

#include "framework/analysis/common/figures.hpp"
#include "framework/analysis/matrix/matrix.hpp"

namespace battlecalc {

/// `settings`, for many fights between armies. A few of those are far costlier than the rest, so `auto` turns
/// to sampling sooner.
Settings settings_for_armies(Settings settings);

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
