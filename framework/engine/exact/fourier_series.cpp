#include "framework/engine/exact/fourier_series.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace battlecalc {
namespace {

using std::numbers::pi;

/// sin(x) / x − 1, with its digits kept near 0.
double sinc_less_one(double x) {
  const double square = x * x;
  if (square > 0.01) return std::sin(x) / x - 1;
  return square * (-1.0 / 6 + square * (1.0 / 120 + square * (-1.0 / 5040 + square / 362880)));
}

/// The logarithm of the characteristic function about the mean. It is worked out from its distance
/// to 1, so that raising it to a huge power loses nothing.
std::complex<double> log_characteristic(const Summand& summand, double frequency) {
  std::complex<double> less_one;
  for (const Piece& piece : summand.pieces) {
    const double half_turn = frequency * ((piece.low + piece.high) / 2 - summand.centre) / 2;
    const double sine = std::sin(half_turn);
    const double damping = sinc_less_one(frequency * (piece.high - piece.low) / 2);
    const std::complex<double> turn{-2 * sine * sine, 2 * sine * std::cos(half_turn)};
    less_one += piece.chance * (turn * (1 + damping) + damping);
  }
  const double log_size = std::norm(less_one) < 0.25
                              ? std::log1p(2 * less_one.real() + std::norm(less_one)) / 2
                              : std::log(std::abs(1.0 + less_one));
  return {std::max(log_size, -1000.0), std::arg(1.0 + less_one)};
}

/// The logarithm of a bound on the sum's characteristic function, at this frequency and all above it.
double log_envelope(std::span<const Summand> summands, double frequency) {
  constexpr double where_sinc_is_half = 1.895;
  double total = 0;
  for (const Summand& summand : summands) {
    double less_one = 0;
    for (const Piece& piece : summand.pieces) {
      const double x = frequency * (piece.high - piece.low) / 2;
      less_one += piece.chance * (x < where_sinc_is_half ? sinc_less_one(x) : std::min(0.5, 1 / x) - 1);
    }
    total += static_cast<double>(summand.count) * std::log1p(less_one);
  }
  return total;
}

}  // namespace

double FourierSeries::terms_needed(std::span<const Summand> summands, double radius) {
  constexpr int most = 4'000'000;
  for (int terms = 24; terms < most; terms += terms / 2) {
    // A series that is still going after many terms is given a looser end, which is still ample.
    const double tolerance = terms < 1000 ? 1e-15 : 1e-11;
    if (log_envelope(summands, pi * terms / radius) < std::log(tolerance)) return terms;
  }
  return std::numeric_limits<double>::infinity();
}

FourierSeries::FourierSeries(std::span<const Summand> summands, double radius, Budget& budget)
    : radius_(radius) {
  const double terms = terms_needed(summands, radius);
  for (const Summand& summand : summands) {
    budget.spend(terms * (60 + 30 * static_cast<double>(summand.pieces.size())), too_varied);
  }
  coefficients_.resize(static_cast<std::size_t>(terms));
  for (std::size_t k = 0; k < coefficients_.size(); ++k) {
    const double frequency = pi * static_cast<double>(k + 1) / radius;
    std::complex<double> logarithm;
    for (const Summand& summand : summands) {
      logarithm += static_cast<double>(summand.count) * log_characteristic(summand, frequency);
    }
    coefficients_[k] = std::polar(std::exp(logarithm.real()), logarithm.imag());
  }
}

Split FourierSeries::split(double offset) const {
  if (offset <= -radius_) return {0, 1, 0};
  if (offset >= radius_) return {1, 0, offset};
  // The density's series, integrated from −radius once for the chance and twice for the shortfall.
  const double from_start = offset + radius_;
  const std::complex<double> turn = std::polar(1.0, -pi * offset / radius_);
  std::complex<double> wave = 1;
  double wave_at_start = 1;
  double angle = 0;
  double below = from_start / (2 * radius_);
  double shortfall = below * from_start / 2;
  for (const std::complex<double>& coefficient : coefficients_) {
    wave *= turn;
    wave_at_start = -wave_at_start;
    angle += pi;
    const std::complex<double> change = coefficient * (wave - wave_at_start);
    below -= change.imag() / angle;
    shortfall += (coefficient.imag() * wave_at_start * from_start - change.real() * radius_ / angle) / angle;
  }
  below = std::clamp(below, 0.0, 1.0);
  return {below, 1 - below, std::max({0.0, offset, shortfall})};
}

}  // namespace battlecalc
