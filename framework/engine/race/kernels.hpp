#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "framework/model/schedule.hpp"

/// The engines' inner loops, compiled for each instruction set and chosen at run time. They work on
/// rows of 16 logical lanes whatever the vector width, so that every set gives the same bits.
namespace battlecalc::kernels {

inline constexpr std::size_t lanes = 16;

/// The instruction sets that this processor has, best first, and a way for tests to pick among them.
std::vector<std::string_view> instruction_sets();
void use_instruction_set(std::size_t index);

/// One xoshiro256+ generator a lane, as four words of state.
using LaneGenerators = std::array<std::array<std::uint64_t, lanes>, 4>;

/// A uniform draw `u` at or above `from` gives `low + (u - from) * slope`.
struct Ramp {
  double from;
  double low;
  double slope;
};
inline constexpr std::size_t max_ramps = 3;

/// A draw leaves the top bit clear, as room for an alias table's sum.
inline constexpr int bits_in_a_draw = 63;

/// Each of these fills whole rows.
void draw_bits(LaneGenerators& generators, std::span<std::uint64_t> out);
void draw_from_ramps(LaneGenerators& generators, std::span<const Ramp> ramps, std::span<double> out);

/// A draw's bits above `shift` choose one of a power of two of equally likely columns, each of two cells.
struct AliasTable {
  int shift = 0;
  /// Adding a column's lift doubles its number, and carries 1 into that for the draws of its second cell.
  std::vector<std::uint64_t> lifts;

  std::size_t cell_of(std::uint64_t bits) const { return (bits + lifts[bits >> shift]) >> shift; }
};

/// Sets each of `out` to the value of the cell that its `bits` choose.
void look_up(const AliasTable& table, std::span<const double> cells, std::span<const std::uint64_t> bits,
             std::span<double> out);

/// Hands out rows of one side's damage, drawn a buffer at a time.
class DamageRows {
 public:
  virtual ~DamageRows() = default;
  const double* next = nullptr;
  const double* end = nullptr;
  virtual void refill() = 0;
};

/// How many fights ended in one turn, and in how many of them each side fell.
struct Falls {
  std::uint32_t ended = 0;
  PerSide<std::uint32_t> fallen{};
};

struct Fights {
  PerSide<std::span<double>> taken;  ///< Whole rows. A fight is over once either total is lethal.
  PerSide<double> lethal;
  PerSide<DamageRows*> suffered;
};

/// Starts each of `taken` as the sum of this many blows, with no look at whether they are lethal.
void take_blows(std::span<double> taken, DamageRows& suffered, std::int64_t blows);

/// Plays `turns` in every fight that is not over, adding to the `falls` of each turn.
void play(const Fights& fights, std::span<const Turn> turns, std::span<Falls> falls);

struct DamageSums {
  double deviations = 0;
  double squares = 0;
};

/// DamageSums each side's `taken - pivot` over the fights in which just the sides of `standing` stand.
PerSide<DamageSums> sum_damage(const Fights& fights, PerSide<bool> standing, PerSide<double> pivot);

/// Adds 1 to `counts[ceil(taken * scale)]` for each total below `lethal`. The last `lanes` counts are
/// scratch.
void count_wounds(std::span<const double> taken, double lethal, double scale,
                  std::span<std::uint64_t> counts);

/// Convolution works in chunks of this many cells.
inline constexpr std::size_t chunk = 32;

struct Tap {
  std::size_t shift;
  double weight;
};

/// `out[i]` is the sum of `weight * in[i - shift]`, in the taps' order. `out` is whole chunks, and
/// every such `in` must be readable.
void convolve(const double* in, std::span<const Tap> taps, std::span<double> out);

/// The kernels, as compiled for one of Highway's targets.
struct KernelSet {
  std::int64_t target;
  decltype(kernels::draw_bits)* draw_bits;
  decltype(kernels::draw_from_ramps)* draw_from_ramps;
  decltype(kernels::look_up)* look_up;
  decltype(kernels::take_blows)* take_blows;
  decltype(kernels::play)* play;
  decltype(kernels::sum_damage)* sum_damage;
  decltype(kernels::count_wounds)* count_wounds;
  decltype(kernels::convolve)* convolve;
};

}  // namespace battlecalc::kernels
