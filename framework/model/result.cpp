#include "framework/model/result.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace battlecalc {
namespace {

constexpr double rounding_of_a_share = 1e-12;

/// The quantile, if each bin's chance were all at this end of it.
std::optional<double> quantile_of_ends(std::vector<Piece> bins, double Piece::* end, double share) {
  if (!std::ranges::is_sorted(bins, {}, end)) std::ranges::sort(bins, {}, end);
  double so_far = 0;
  for (const Piece& bin : bins) {
    so_far += bin.chance;
    if (so_far >= share - rounding_of_a_share) return bin.*end;
  }
  return std::nullopt;
}

}  // namespace

std::vector<double> Histogram::chances_up_to(std::span<const double> values) const {
  if (in_full) return in_full(values);
  std::vector<double> chances(values.size());
  const auto [least, greatest] = std::ranges::minmax(values);
  double under_all = 0;
  for (const auto& [low, high, chance] : bins) {
    if (high <= least) under_all += chance;
    if (high <= least || low > greatest) continue;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i] < low) continue;
      const double covered = is_whole ? std::floor(values[i]) - low + 1 : values[i] - low;
      chances[i] += values[i] >= high ? chance : chance * covered / (high - low + (is_whole ? 1 : 0));
    }
  }
  for (double& chance : chances) chance += under_all;
  return chances;
}

// The bins' ends bound it, and each pass keeps a sixteenth of what lies between. That closes in on a value
// with a chance of its own as well as on one in a range.
std::optional<double> Histogram::quantile(double share) const {
  const std::optional<double> at_most = quantile_of_ends(bins, &Piece::high, share);
  double high = at_most.value_or(0);
  double low = quantile_of_ends(bins, &Piece::low, share).value_or(high);
  if (!at_most || low >= high) return at_most;

  const double size = std::max(std::abs(low), std::abs(high));
  while (high - low > std::max(is_whole ? 0.99 : 0, (is_whole ? 1e-15 : 1e-12) * size)) {
    std::array<double, 16> values{};
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = low + (high - low) * static_cast<double>(i) / static_cast<double>(values.size());
    const std::vector<double> chances = chances_up_to(values);
    std::size_t first = 0;
    while (first < values.size() && chances[first] < share - rounding_of_a_share) ++first;
    if (first < values.size()) high = values[first];
    if (first > 0) low = values[first - 1];
  }
  if (is_whole) return std::floor(high);
  const double ten_figures = std::pow(10, 9 - std::floor(std::log10(size)));
  return std::round(high * ten_figures) / ten_figures;
}

std::vector<double> chances_of_at_least(std::span<const Piece> bins, double beyond) {
  std::vector<double> chances(bins.size());
  for (std::size_t bin = bins.size(); bin-- > 0;)
    chances[bin] = std::min(beyond += bins[bin].chance, std::nextafter(1.0, 0.0));
  // Only the first can be certain, and rounding must not hide that it is.
  if (!bins.empty() && beyond > 1 - 1e-9) chances.front() = 1;
  return chances;
}

Histogram even_mixture(const Histogram& one, const Histogram& other) {
  Histogram both{one.name, one.bins, (one.omitted + other.omitted) / 2};
  both.bins.insert(both.bins.end(), other.bins.begin(), other.bins.end());
  for (Piece& bin : both.bins) bin.chance /= 2;
  both.is_whole = one.is_whole && other.is_whole;
  both.in_full = [one, other](std::span<const double> values) {
    std::vector<double> chances = one.chances_up_to(values);
    std::ranges::transform(chances, other.chances_up_to(values), chances.begin(),
                           [](double first, double second) { return (first + second) / 2; });
    return chances;
  };
  return both;
}

const Histogram* Result::distribution(std::string_view name) const {
  const auto histogram = std::ranges::find(distributions, name, &Histogram::name);
  return histogram == distributions.end() ? nullptr : &*histogram;
}

}  // namespace battlecalc
