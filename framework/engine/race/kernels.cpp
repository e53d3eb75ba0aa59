#include "framework/engine/race/kernels.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <numeric>
#include <utility>

// Rows are arrays of vectors, which instruction sets of unknown width cannot have.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_DISABLE_PCLMUL_AES
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "framework/engine/race/kernels.cpp"
#include <hwy/foreach_target.h>

#include "framework/engine/race/kernels-inl.hpp"

#if HWY_ONCE
namespace battlecalc::kernels {

namespace {

// Highway's own chooser is in its shared library, which spends 8 ms timing the clock whenever it is loaded.
std::vector<const KernelSet*> find_supported_sets() {
  std::vector<const KernelSet*> sets;
#if HWY_TARGETS & HWY_AVX2
  const bool has_avx2 =
      __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
#if HWY_TARGETS & HWY_AVX3
  const bool has_avx3 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512bw");
  if (has_avx2 && has_avx3) sets.push_back(&N_AVX3::kernel_set);
#endif
  if (has_avx2) sets.push_back(&N_AVX2::kernel_set);
#endif
#if HWY_TARGETS & HWY_SSE4
  if (__builtin_cpu_supports("sse4.2")) sets.push_back(&N_SSE4::kernel_set);
#endif
  sets.push_back(&HWY_STATIC_DISPATCH(kernel_set));
  return sets;
}

const std::vector<const KernelSet*>& supported_sets() {
  static const std::vector<const KernelSet*> sets = find_supported_sets();
  return sets;
}

std::atomic<std::size_t> chosen_index = 0;

const KernelSet& chosen() { return *supported_sets()[chosen_index.load(std::memory_order_relaxed)]; }

}  // namespace

std::vector<std::string_view> instruction_sets() {
  std::vector<std::string_view> names;
  for (const KernelSet* set : supported_sets()) names.emplace_back(hwy::TargetName(set->target));
  return names;
}

void use_instruction_set(std::size_t index) { chosen_index = index; }

void draw_bits(LaneGenerators& generators, std::span<std::uint64_t> out) {
  chosen().draw_bits(generators, out);
}

void draw_from_ramps(LaneGenerators& generators, std::span<const Ramp> ramps, std::span<double> out) {
  chosen().draw_from_ramps(generators, ramps, out);
}

void look_up(const AliasTable& table, std::span<const double> cells, std::span<const std::uint64_t> bits,
             std::span<double> out) {
  chosen().look_up(table, cells, bits, out);
}

void take_blows(std::span<double> taken, DamageRows& suffered, std::int64_t blows) {
  chosen().take_blows(taken, suffered, blows);
}

void play(const Fights& fights, std::span<const Turn> turns, std::span<Falls> falls) {
  chosen().play(fights, turns, falls);
}

PerSide<DamageSums> sum_damage(const Fights& fights, PerSide<bool> standing, PerSide<double> pivot) {
  return chosen().sum_damage(fights, standing, pivot);
}

void count_wounds(std::span<const double> taken, double lethal, double scale,
                  std::span<std::uint64_t> counts) {
  chosen().count_wounds(taken, lethal, scale, counts);
}

void convolve(const double* in, std::span<const Tap> taps, std::span<double> out) {
  chosen().convolve(in, taps, out);
}

}  // namespace battlecalc::kernels
#endif
