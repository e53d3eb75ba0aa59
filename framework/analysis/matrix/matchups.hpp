#pragma once

#include <functional>
#include <string>
#include <vector>

#include "framework/analysis/common/figures.hpp"
#include "framework/analysis/matrix/matrix.hpp"

namespace battlecalc {

/// The fights of a matrix. It refers to `fight` and `request`, which must outlive it.
class Matchups {
 public:
  using Observer = std::function<void(PerSide<std::size_t> places, const Figures&)>;

  /// Throws BadInput for a wrong request, and Refusal for too many rows.
  Matchups(const Fight& fight, const MatrixRequest& request);

  const std::vector<MetricInfo>& metrics() const { return metrics_; }

  /// Plays the request's shard in order, for whichever of `sink` and `observe` is given. Returns its notes.
  std::vector<std::string> play(RowSink* sink, const Observer& observe) const;

 private:
  PerSide<std::size_t> places_of(std::int64_t row) const;
  Figures play_one(const Entrant& attacker, const Entrant& defender, const Settings& settings) const;
  std::string title() const;

  const Fight& fight_;
  const MatrixRequest& request_;
  std::int64_t rows_;
  std::vector<MetricInfo> metrics_;
};

}  // namespace battlecalc
