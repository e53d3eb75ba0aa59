#pragma once

#include <cstdint>
#include <span>

namespace battlecalc {

/// Steele, Lea and Flood's SplitMix64: one word of state, any seed, and fit to seed other generators.
class Random {
 public:
  /// Each `stream` of a seed is a generator of its own.
  Random(std::uint64_t seed, std::uint64_t stream) : state_(mix(mix(seed + gamma) + stream * gamma)) {}

  [[gnu::always_inline]] std::uint64_t bits() { return mix(state_ += gamma); }
  /// From [0, 1).
  double uniform() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11)) * 0x1p-53; }

  /// From 0 to just below `count`. The bias is at most `count` in 2^44.
  std::size_t below(std::size_t count) { return static_cast<std::size_t>((bits() >> 20) * count >> 44); }

  /// An index, picked by these chances. One that is certain takes no draw.
  std::size_t pick(std::span<const double> chances) {
    if (chances.size() == 1) return 0;
    const double draw = uniform();
    std::size_t picked = 0;
    double below = 0;
    for (std::size_t i = 0; i < chances.size() && below <= draw; below += chances[i++]) {
      if (chances[i] > 0) picked = i;
    }
    return picked;
  }

 private:
  static constexpr std::uint64_t gamma = 0x9E3779B97F4A7C15;

  [[gnu::always_inline]] static std::uint64_t mix(std::uint64_t word) {
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9;
    word = (word ^ (word >> 27)) * 0x94D049BB133111EB;
    return word ^ (word >> 31);
  }

  std::uint64_t state_;
};

}  // namespace battlecalc
