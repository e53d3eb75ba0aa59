#include <algorithm>
#include <map>
#include <vector>

#include "framework/engine/exact/hit_sum.hpp"

namespace battlecalc {
namespace {

struct RememberedSplit {
  Split split;
  double noise;
  double work;
};

/// The splits of one offence, for each number of hits from its first that can kill.
using RememberedCurve = std::vector<RememberedSplit>;

constexpr std::size_t most_pieces_remembered = 4;
constexpr std::size_t most_splits_remembered = 64;
constexpr std::size_t most_curves_remembered = 512;

std::shared_ptr<RememberedCurve> remembered_curve(const Hits& hits, double lethal) {
  thread_local std::map<std::vector<double>, std::shared_ptr<RememberedCurve>> curves;
  if (curves.size() > most_curves_remembered) curves.clear();
  std::vector<double> key{lethal};
  for (const Piece& piece : hits.damage.pieces())
    key.insert(key.end(), {piece.low, piece.high, piece.chance});
  auto& curve = curves[std::move(key)];
  if (!curve) curve = std::make_shared<RememberedCurve>();
  return curve;
}

/// It repeats each split's noise and work too, so that a result never depends on what came before it.
class RememberedSum final : public HitSum {
 public:
  RememberedSum(std::unique_ptr<HitSum> sum, std::shared_ptr<RememberedCurve> curve, Budget& budget)
      : sum_(std::move(sum)), curve_(std::move(curve)), budget_(budget) {}

  Split split(std::int64_t hits) override {
    const std::size_t index = asked_++;
    if (index < curve_->size()) {
      const RememberedSplit& known = (*curve_)[index];
      budget_.spend(known.work, too_varied);
      noise_ = std::max(noise_, known.noise);
      return known.split;
    }
    const double spent = budget_.spent();
    const Split split = sum_->split(hits);
    noise_ = std::max(noise_, sum_->noise());
    if (index < most_splits_remembered) curve_->push_back({split, noise_, budget_.spent() - spent});
    return split;
  }

  void add_wounds(std::int64_t hits, double weight, std::span<double> bins) override {
    sum_->add_wounds(hits, weight, bins);
  }

  void add_below(std::int64_t hits, double weight, std::span<const double> limits,
                 std::span<double> chances) override {
    sum_->add_below(hits, weight, limits, chances);
  }

  double noise() const override { return std::max(noise_, sum_->noise()); }

 private:
  std::unique_ptr<HitSum> sum_;
  std::shared_ptr<RememberedCurve> curve_;
  Budget& budget_;
  std::size_t asked_ = 0;
  double noise_ = 0;
};

}  // namespace

std::unique_ptr<HitSum> make_remembered_sum(const Hits& hits, const Offence& offence, Budget& budget) {
  auto sum = make_mixture_sum(hits, offence, budget);
  if (hits.damage.pieces().size() > most_pieces_remembered) return sum;
  return std::make_unique<RememberedSum>(std::move(sum), remembered_curve(hits, offence.lethal), budget);
}

}  // namespace battlecalc
