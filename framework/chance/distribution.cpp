#include "framework/chance/distribution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "framework/chance/rounding.hpp"
#include "framework/document/errors.hpp"

namespace battlecalc {
namespace {

void require_few_values(double count) {
  if (count > Distribution::max_pieces) {
    throw Refusal(
        fmt::format("a roll has {:.0f} possible values; the limit is {}", count, Distribution::max_pieces));
  }
}

bool comes_before(const Piece& left, const Piece& right) {
  return std::tie(left.low, left.high) < std::tie(right.low, right.high);
}

/// The part of a range's chance that lies from `low` to `high`.
double chance_within(const Piece& range, double low, double high) {
  const double overlap = std::min(high, range.high) - std::max(low, range.low);
  return range.chance * std::max(0.0, overlap) / (range.high - range.low);
}

/// Whole values add up in an array, with no table of every pair.
Distribution add_densely(const Distribution& left, const Distribution& right) {
  const double least = left.min() + right.min();
  std::vector<Piece> sums(static_cast<std::size_t>(left.max() + right.max() - least) + 1);
  for (const Piece& a : left.pieces()) {
    for (const Piece& b : right.pieces()) {
      const double total = a.low + b.low;
      Piece& sum = sums[static_cast<std::size_t>(total - least)];
      sum = {total, total, sum.chance + a.chance * b.chance};
    }
  }
  return Distribution{std::move(sums)};
}

}  // namespace

double snap_to_whole(double value) {
  if (is_whole_number(value)) return value + 0.0;
  // Some hundred roundings' worth, but never so much that a large number loses a real fraction.
  const double tolerance = std::min(1e-3, 1e-13 * std::max(1.0, std::abs(value)));
  const double whole = std::rint(value);
  return std::abs(value - whole) <= tolerance ? whole + 0.0 : value;
}

double true_floor(double value) { return std::floor(snap_to_whole(value)); }

Distribution::Distribution(double value) : Distribution(std::vector<Piece>{{value, value, 1}}) {}

Distribution::Distribution(std::vector<Piece> pieces) : pieces_(std::move(pieces)) {
  std::erase_if(pieces_, [](const Piece& piece) { return !(piece.chance > 0); });
  if (pieces_.empty()) throw BadInput("a roll has no possible value");
  double total = 0;
  for (Piece& piece : pieces_) {
    if (!std::isfinite(piece.high - piece.low)) throw BadInput("a value is too large, or is not a number");
    piece.low = snap_unless_tiny(piece.low);
    piece.high = snap_unless_tiny(piece.high);
    if (piece.low > piece.high) std::swap(piece.low, piece.high);
    total += piece.chance;
  }
  if (!std::ranges::is_sorted(pieces_, comes_before)) std::ranges::stable_sort(pieces_, comes_before);

  auto last = pieces_.begin();
  for (auto piece = last + 1; piece != pieces_.end(); ++piece) {
    if (comes_before(*last, *piece)) {
      *++last = *piece;
    } else {
      last->chance += piece->chance;
    }
  }
  pieces_.erase(last + 1, pieces_.end());
  for (Piece& piece : pieces_) piece.chance /= total;
  require_few_values(static_cast<double>(pieces_.size()));
}

Distribution Distribution::uniform(double low, double high) {
  return Distribution{std::vector<Piece>{{low, high, 1}}};
}

Distribution Distribution::uniform_whole(std::int64_t low, std::int64_t high) {
  require_few_values(static_cast<double>(high) - static_cast<double>(low) + 1);
  std::vector<Piece> pieces;
  for (std::int64_t step = 0; low <= high && step <= high - low; ++step) {
    const auto value = static_cast<double>(low + step);
    pieces.push_back({value, value, 1});
  }
  return Distribution{std::move(pieces)};
}

Distribution Distribution::mixture(std::span<const Weighted<Distribution>> parts) {
  std::vector<Piece> pieces;
  for (const auto& [chance, part] : parts) {
    for (const Piece& piece : part.pieces_) pieces.push_back({piece.low, piece.high, piece.chance * chance});
  }
  return Distribution{std::move(pieces)};
}

bool Distribution::is_discrete() const { return std::ranges::all_of(pieces_, &Piece::is_point); }

bool Distribution::is_whole() const {
  return std::ranges::all_of(
      pieces_, [](const Piece& piece) { return piece.is_point() && std::rint(piece.low) == piece.low; });
}

double Distribution::min() const { return pieces_.front().low; }

double Distribution::max() const { return std::ranges::max(pieces_, {}, &Piece::high).high; }

double Distribution::mean() const {
  double sum = 0;
  for (const Piece& piece : pieces_) sum += piece.chance * (piece.low + piece.high) / 2;
  return sum;
}

double Distribution::variance() const {
  const double centre = mean();
  double sum = 0;
  for (const Piece& piece : pieces_) {
    const double offset = (piece.low + piece.high) / 2 - centre;
    const double width = piece.high - piece.low;
    sum += piece.chance * (offset * offset + width * width / 12);
  }
  return sum;
}

double Distribution::chance_below(double limit) const {
  if (max() < limit) return 1;
  double sum = 0;
  for (const Piece& piece : pieces_) {
    if (piece.low >= limit) break;
    sum += piece.is_point() ? piece.chance : chance_within(piece, piece.low, limit);
  }
  return std::min(sum, 1.0);
}

double Distribution::pick(double draw) const {
  for (const Piece& piece : pieces_) {
    if (draw < piece.chance) return piece.low + (piece.high - piece.low) * draw / piece.chance;
    draw -= piece.chance;
  }
  return pieces_.back().high;
}

Distribution Distribution::scaled(double factor, double offset) const {
  std::vector<Piece> pieces = pieces_;
  for (Piece& piece : pieces)
    piece = {piece.low * factor + offset, piece.high * factor + offset, piece.chance};
  return Distribution{std::move(pieces)};
}

Distribution Distribution::clamped(double low, double high) const {
  const auto hold = [&](double value) { return std::min(std::max(value, low), high); };
  std::vector<Piece> pieces;
  for (const Piece& piece : pieces_) {
    if (piece.is_point() || low >= high) {
      pieces.push_back({hold(piece.low), hold(piece.low), piece.chance});
      continue;
    }
    pieces.push_back({low, low, chance_within(piece, piece.low, low)});
    pieces.push_back({hold(piece.low), hold(piece.high), chance_within(piece, low, high)});
    pieces.push_back({high, high, chance_within(piece, high, piece.high)});
  }
  return Distribution{std::move(pieces)};
}

Distribution Distribution::floored() const {
  double count = 0;
  for (const Piece& piece : pieces_) count += std::floor(piece.high) - std::floor(piece.low) + 1;
  require_few_values(count);

  std::vector<Piece> pieces;
  for (const Piece& piece : pieces_) {
    const double first = std::floor(piece.low);
    const auto steps = static_cast<int>(std::floor(piece.high) - first);
    for (int step = 0; step <= steps; ++step) {
      const double whole = first + step;
      pieces.push_back(
          {whole, whole, piece.is_point() ? piece.chance : chance_within(piece, whole, whole + 1)});
    }
  }
  return Distribution{std::move(pieces)};
}

Distribution operator+(const Distribution& left, const Distribution& right) {
  if (!left.is_discrete() && !right.is_discrete()) {
    throw Refusal("the sum of two real ranges is not a mixture of uniform ranges");
  }
  constexpr double max_dense_pairs = 2e8;
  const double pairs = static_cast<double>(left.pieces().size()) * static_cast<double>(right.pieces().size());
  const double span = left.max() - left.min() + right.max() - right.min();
  const bool exact = std::abs(left.min()) + std::abs(right.min()) < 1e15;
  if (left.is_whole() && right.is_whole() && exact && span < pairs && pairs <= max_dense_pairs) {
    require_few_values(span + 1);
    return add_densely(left, right);
  }

  require_few_values(pairs);
  std::vector<Piece> sums;
  for (const Piece& a : left.pieces()) {
    for (const Piece& b : right.pieces())
      sums.push_back({a.low + b.low, a.high + b.high, a.chance * b.chance});
  }
  return Distribution{std::move(sums)};
}

}  // namespace battlecalc
