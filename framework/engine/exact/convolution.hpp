#pragma once

#include <vector>

#include "framework/engine/budget.hpp"
#include "framework/engine/exact/window.hpp"
#include "framework/engine/race/kernels.hpp"

namespace battlecalc {

/// Adds one independent whole number to others. Directly, every term is positive and even tiny chances
/// keep their digits. By FFT, which is used when it is much cheaper, each is off by about 1e-16.
class Convolver {
 public:
  Convolver(Window addend, Budget& budget);

  void add_to(Window& total);
  bool used_fft() const { return used_fft_; }
  /// The work of one `add_to` on a window of this size.
  double cost(double size) const;

 private:
  void add_directly(Window& total);
  void add_by_fft(Window& total);

  Window addend_;
  std::vector<kernels::Tap> taps_;
  std::vector<double> padded_;
  Budget& budget_;
  bool used_fft_ = false;
};

}  // namespace battlecalc
