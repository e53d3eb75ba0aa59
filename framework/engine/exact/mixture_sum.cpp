#include <algorithm>
#include <cmath>
#include <optional>

#include "framework/engine/exact/fourier_series.hpp"
#include "framework/engine/exact/hit_sum.hpp"
#include "framework/engine/exact/uniform_sum.hpp"
#include "framework/engine/exact/window.hpp"

namespace battlecalc {
namespace {

/// A total of points and ranges, in either of two ways. With few hits or pieces, it goes through how many
/// hits fall in each piece, which leaves a sum of plain uniforms. With many, it uses one Fourier series.
class MixtureSum final : public HitSum {
 public:
  MixtureSum(const Hits& hits, const Offence& offence, Budget& budget)
      : hits_(hits),
        pieces_(hits.damage.pieces()),
        offence_(offence),
        budget_(budget),
        rests_(pieces_.size() + 1) {
    for (std::size_t i = pieces_.size(); i-- > 0;) {
      const Piece& piece = pieces_[i];
      const Rest& later = rests_[i + 1];
      const double chance = later.chance + piece.chance;
      const double mean = later.mean + ((piece.low + piece.high) / 2 - later.mean) * (piece.chance / chance);
      rests_[i] = {chance, mean, std::max(later.max, piece.high)};
    }
  }

  Split split(std::int64_t hits) override {
    choose_method(hits);
    return split_at(hits, offence_.lethal);
  }

  void add_wounds(std::int64_t hits, double weight, std::span<double> bins) override {
    if (hits == 0) {
      bins.front() += weight;
      return;
    }
    choose_method(hits);
    const WoundBins& wounds = offence_.wounds;
    const Interval reach = hits_.reach(hits);
    const auto bin_of = [&](double total) {
      return static_cast<std::size_t>(
          std::clamp(std::ceil(total * wounds.scale()), 1.0, static_cast<double>(bins.size() - 1)));
    };
    double so_far = 0;
    for (std::size_t bin = bin_of(reach.low), last = bin_of(reach.high); bin <= last; ++bin) {
      const double below =
          std::max(so_far, split_at(hits, std::min(wounds.edge(bin), offence_.lethal)).below);
      bins[bin] += weight * (below - so_far);
      so_far = below;
    }
  }

  void add_below(std::int64_t hits, double weight, std::span<const double> limits,
                 std::span<double> chances) override {
    choose_method(hits);
    for (std::size_t i = 0; i < limits.size(); ++i) chances[i] += weight * split_at(hits, limits[i]).below;
  }

  double noise() const override { return used_series_ ? 1e-15 : negligible; }

 private:
  /// The pieces from one onward, as a mixture of their own.
  struct Rest {
    double chance = 0;
    double mean = 0;
    double max = 0;
  };

  /// The hits that have been given to pieces. Their ranges are in `ranges_`.
  struct Placed {
    double low = 0;
    double span = 0;
  };

  void choose_method(std::int64_t hits) {
    series_.reset();
    const auto count = static_cast<double>(hits);
    const auto kinds = static_cast<double>(pieces_.size());
    double combinations = 1;
    for (int i = 1; i < kinds && i <= count && combinations < 1e12; ++i)
      combinations *= (count + kinds - i) / i;
    constexpr double few_combinations = 20;
    if (combinations <= few_combinations && count <= few_combinations) return;

    const Interval reach = hits_.reach(hits);
    const double radius = std::max(reach.high - count * hits_.mean, count * hits_.mean - reach.low);
    const Summand all{pieces_, hits_.mean, hits};
    const double terms =
        hits_.damage.is_discrete() ? HUGE_VAL : FourierSeries::terms_needed({&all, 1}, radius);
    if (terms * kinds > 10 * combinations + 100) return;
    series_.emplace(std::span{&all, 1}, radius, budget_);
    used_series_ = true;
  }

  Split split_at(std::int64_t hits, double limit) {
    if (series_) {
      budget_.spend(10 * series_->terms(), too_varied);
      return series_->split(limit - static_cast<double>(hits) * hits_.mean);
    }
    limit_ = limit;
    total_ = {};
    place(0, hits, {}, 1);
    return total_;
  }

  /// Gives `hits` more to the pieces from `index` on. What is wholly to one side of the limit stops early.
  void place(std::size_t index, std::int64_t hits, Placed placed, double weight) {
    for (; weight > negligible / 100; ++index) {
      budget_.spend(30, too_varied);
      if (is_settled(index, hits, placed, weight)) return;
      if (hits == 0) return split_ranges(limit_ - placed.low, weight);

      const Piece& piece = pieces_[index];
      const double chance = rests_[index].chance;
      double none_here = 0;
      for_each_binomial(
          hits, piece.chance / chance, rests_[index + 1].chance / chance,
          [&](std::int64_t here, double share) {
            if (here == 0) {
              none_here = share;
              return;
            }
            const auto count = static_cast<double>(here);
            if (!piece.is_point()) ranges_.push_back({piece.high - piece.low, here});
            place(index + 1, hits - here,
                  {placed.low + count * piece.low, placed.span + count * (piece.high - piece.low)},
                  weight * share);
            if (!piece.is_point()) ranges_.pop_back();
          });
      weight *= none_here;
    }
  }

  bool is_settled(std::size_t index, std::int64_t hits, Placed placed, double weight) {
    const auto count = static_cast<double>(hits);
    const double low = placed.low + (hits > 0 ? count * pieces_[index].low : 0);
    const double high = placed.low + placed.span + count * rests_[index].max;
    // A range that meets the limit only by rounding error does not meet it.
    const double rounding = placed.span > 0 ? 1e-15 * limit_ : 0;
    if (low >= limit_ - rounding) {
      total_.reached += weight;
    } else if (high < limit_ + rounding) {
      total_.add({1, 0, limit_ - placed.low - placed.span / 2 - count * rests_[index].mean}, weight);
    } else {
      return false;
    }
    return true;
  }

  void split_ranges(double limit, double weight) {
    const std::optional<Split> split = split_few_uniforms(ranges_, limit, budget_);
    used_series_ = used_series_ || !split;
    total_.add(split ? *split : split_many_uniforms(ranges_, limit, budget_), weight);
  }

  const Hits& hits_;
  std::span<const Piece> pieces_;
  const Offence& offence_;
  Budget& budget_;
  std::vector<Rest> rests_;
  std::optional<FourierSeries> series_;
  bool used_series_ = false;

  // The split that `place` is working out.
  double limit_ = 0;
  Split total_;
  std::vector<Uniforms> ranges_;
};

}  // namespace

std::unique_ptr<HitSum> make_mixture_sum(const Hits& hits, const Offence& offence, Budget& budget) {
  return std::make_unique<MixtureSum>(hits, offence, budget);
}

}  // namespace battlecalc
