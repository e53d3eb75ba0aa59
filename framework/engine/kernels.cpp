#include "battlecalc/engine/kernels.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

// Rows are arrays of vectors, which instruction sets of unknown width cannot have.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "battlecalc/engine/kernels.cpp"
#include <hwy/foreach_target.h>

#include "battlecalc/engine/kernels-inl.hpp"

#if HWY_ONCE
namespace battlecalc::kernels {

HWY_EXPORT(draw_bits);
HWY_EXPORT(draw_from_ramps);
HWY_EXPORT(play);
HWY_EXPORT(sum_damage);
HWY_EXPORT(count_wounds);
HWY_EXPORT(convolve);

void draw_bits(LaneGenerators& generators, std::span<std::uint64_t> out) {
  HWY_DYNAMIC_DISPATCH(draw_bits)(generators, out);
}

void draw_from_ramps(LaneGenerators& generators, std::span<const Ramp> ramps, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(draw_from_ramps)(generators, ramps, out);
}

void play(const Fights& fights, std::span<const Turn> turns, std::span<Falls> falls) {
  HWY_DYNAMIC_DISPATCH(play)(fights, turns, falls);
}

PerSide<Sums> sum_damage(const Fights& fights, PerSide<bool> standing, PerSide<double> pivot) {
  return HWY_DYNAMIC_DISPATCH(sum_damage)(fights, standing, pivot);
}

void count_wounds(std::span<const double> taken, double lethal, double scale,
                  std::span<std::uint64_t> counts) {
  HWY_DYNAMIC_DISPATCH(count_wounds)(taken, lethal, scale, counts);
}

void convolve(const double* in, std::span<const Tap> taps, std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(convolve)(in, taps, out);
}

}  // namespace battlecalc::kernels
#endif
