#include "framework/engine/exact/convolution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <unsupported/Eigen/FFT>

#include "framework/document/errors.hpp"
#include "framework/engine/exact/hit_sum.hpp"

namespace battlecalc {
namespace {

double direct_cost(double size, std::size_t taps) { return size * (2 + 0.12 * static_cast<double>(taps)); }
double fft_cost(double size) { return 10 * size * std::log2(2 * size) + 1e4; }

}  // namespace

Convolver::Convolver(Window addend, Budget& budget) : addend_(std::move(addend)), budget_(budget) {
  taps_.reserve(addend_.chances.size());
  for (std::size_t shift = 0; shift < addend_.chances.size(); ++shift) {
    if (addend_.chances[shift] > 0) taps_.push_back({shift, addend_.chances[shift]});
  }
}

double Convolver::cost(double size) const {
  size += static_cast<double>(addend_.chances.size());
  return std::min(direct_cost(size, taps_.size()), fft_cost(size));
}

void Convolver::add_to(Window& total) {
  constexpr std::size_t max_cells = 4'000'000;
  if (total.chances.empty()) return;
  const std::size_t size = total.chances.size() + addend_.chances.size();
  if (size > max_cells) {
    throw Refusal(
        fmt::format("{} that an exact answer passes the limit of {} totals", too_varied, max_cells));
  }
  const double work = cost(static_cast<double>(total.chances.size()));
  budget_.spend(work, too_varied);
  total.first += addend_.first;
  if (work < direct_cost(static_cast<double>(size), taps_.size())) {
    add_by_fft(total);
  } else {
    add_directly(total);
  }
}

void Convolver::add_directly(Window& total) {
  const std::size_t margin = addend_.chances.size() - 1;
  const std::size_t size =
      (total.chances.size() + margin + kernels::chunk - 1) / kernels::chunk * kernels::chunk;
  padded_.assign(margin, 0);
  padded_.insert(padded_.end(), total.chances.begin(), total.chances.end());
  padded_.resize(margin + size);
  total.chances.resize(size);
  kernels::convolve(padded_.data() + margin, taps_, total.chances);
  total.trim(negligible * 1e-4);
}

void Convolver::add_by_fft(Window& total) {
  used_fft_ = true;
  const std::size_t size = total.chances.size() + addend_.chances.size() - 1;
  const std::size_t length = std::bit_ceil(size);
  Eigen::FFT<double> fft;
  fft.SetFlag(Eigen::FFT<double>::HalfSpectrum);
  const auto spectrum_of = [&](const Window& window) {
    padded_ = window.chances;
    padded_.resize(length);
    std::vector<std::complex<double>> spectrum(length / 2 + 1);
    fft.fwd(spectrum.data(), padded_.data(), static_cast<Eigen::Index>(length));
    return spectrum;
  };
  auto product = spectrum_of(total);
  std::ranges::transform(product, spectrum_of(addend_), product.begin(), std::multiplies{});
  total.chances.resize(length);
  fft.inv(total.chances.data(), product.data(), static_cast<Eigen::Index>(length));
  total.chances.resize(size);

  const double noise = 1e-15 * std::ranges::max(total.chances);
  for (double& chance : total.chances) chance = chance > noise ? chance : 0;
  total.trim(0);
}

}  // namespace battlecalc
