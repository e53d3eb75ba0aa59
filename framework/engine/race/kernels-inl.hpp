// Included once for each instruction set, so it has no include guard.

#include <hwy/highway.h>

#include "framework/engine/race/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace battlecalc::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using RealTag = hn::CappedTag<double, lanes / 2>;
using Reals = hn::Vec<RealTag>;
using Flags = hn::Mask<RealTag>;
inline constexpr RealTag reals;
inline constexpr hn::RebindToUnsigned<RealTag> words;
using Words = hn::Vec<decltype(words)>;

inline constexpr std::size_t width = hn::MaxLanes(reals);
inline constexpr std::size_t parts = lanes / width;  ///< Vectors to a row.

/// A vector of generators, held in registers.
struct Xoshiro {
  Words a, b, c, d;

  HWY_INLINE void load(const LaneGenerators& from, std::size_t lane) {
    a = hn::LoadU(words, &from[0][lane]);
    b = hn::LoadU(words, &from[1][lane]);
    c = hn::LoadU(words, &from[2][lane]);
    d = hn::LoadU(words, &from[3][lane]);
  }

  HWY_INLINE void store(LaneGenerators& to, std::size_t lane) const {
    hn::StoreU(a, words, &to[0][lane]);
    hn::StoreU(b, words, &to[1][lane]);
    hn::StoreU(c, words, &to[2][lane]);
    hn::StoreU(d, words, &to[3][lane]);
  }

  HWY_INLINE Words next() {
    const Words bits = hn::Add(a, d);
    const Words shifted = hn::ShiftLeft<17>(b);
    c = hn::Xor(c, a);
    d = hn::Xor(d, b);
    b = hn::Xor(b, c);
    a = hn::Xor(a, d);
    c = hn::Xor(c, shifted);
    d = hn::RotateRight<19>(d);
    return bits;
  }
};

/// Calls `use(index, bits)` for every vector of `size` values. Two go abreast, since each of a generator's
/// steps must wait for the one before.
template <class Use>
HWY_INLINE void generate(LaneGenerators& generators, std::size_t size, const Use& use) {
  for (std::size_t column = 0; column < lanes; column += 2 * width) {
    Xoshiro left;
    Xoshiro right;
    left.load(generators, column);
    right.load(generators, column + width);
    for (std::size_t index = column; index < size; index += lanes) {
      use(index, left.next());
      use(index + width, right.next());
    }
    left.store(generators, column);
    right.store(generators, column + width);
  }
}

inline void draw_bits(LaneGenerators& generators, std::span<std::uint64_t> out) {
  generate(generators, out.size(), [out](std::size_t index, Words bits) HWY_ATTR {
    hn::StoreU(hn::ShiftRight<64 - bits_in_a_draw>(bits), words, &out[index]);
  });
}

template <std::size_t count>
HWY_INLINE void draw_from(LaneGenerators& generators, std::span<const Ramp> given, std::span<double> out) {
  std::array<Ramp, count> ramps{};
  for (std::size_t i = 0; i < count; ++i) ramps[i] = given[i];
  const Reals one = hn::Set(reals, 1.0);
  const Words mantissa = hn::Set(words, (std::uint64_t{1} << 52) - 1);
  generate(generators, out.size(), [=](std::size_t index, Words bits) HWY_ATTR {
    const Reals draw = hn::Sub(hn::Or(hn::BitCast(reals, hn::And(bits, mantissa)), one), one);
    Reals value = hn::Add(hn::Set(reals, ramps[0].low), hn::Mul(draw, hn::Set(reals, ramps[0].slope)));
    for (std::size_t i = 1; i < count; ++i) {
      const Reals past = hn::Sub(draw, hn::Set(reals, ramps[i].from));
      const Reals later =
          hn::Add(hn::Set(reals, ramps[i].low), hn::Mul(past, hn::Set(reals, ramps[i].slope)));
      value = hn::IfThenElse(hn::Lt(past, hn::Zero(reals)), value, later);
    }
    hn::StoreU(value, reals, &out[index]);
  });
}

inline void draw_from_ramps(LaneGenerators& generators, std::span<const Ramp> ramps, std::span<double> out) {
  if (ramps.size() == 1) return draw_from<1>(generators, ramps, out);
  if (ramps.size() == 2) return draw_from<2>(generators, ramps, out);
  draw_from<max_ramps>(generators, ramps, out);
}

// It is scalar, and is here to get the shifts that come with the newer instruction sets.
inline void look_up(const AliasTable& table, std::span<const double> cells,
                    std::span<const std::uint64_t> bits, std::span<double> out) {
  for (std::size_t row = 0; row < out.size(); row += lanes) {
    for (std::size_t lane = 0; lane < lanes; ++lane) out[row + lane] = cells[table.cell_of(bits[row + lane])];
  }
}

HWY_INLINE const double* next_row(DamageRows& rows) {
  if (HWY_UNLIKELY(rows.next == rows.end)) rows.refill();
  return std::exchange(rows.next, rows.next + lanes);
}

inline void take_blows(std::span<double> taken, DamageRows& suffered, std::int64_t blows) {
  for (std::size_t first = 0; first < taken.size(); first += lanes) {
    std::array<Reals, parts> sums;
    for (Reals& sum : sums) sum = hn::Zero(reals);
    for (std::int64_t blow = 0; blow < blows; ++blow) {
      const double* row = next_row(suffered);
      for (std::size_t i = 0; i < parts; ++i) sums[i] = hn::Add(sums[i], hn::LoadU(reals, row + i * width));
    }
    for (std::size_t i = 0; i < parts; ++i) hn::StoreU(sums[i], reals, &taken[first + i * width]);
  }
}

/// One row of fights, held in registers.
struct Row {
  using Totals = std::array<Reals, parts>;

  PerSide<Totals> taken;
  std::array<Flags, parts> going;
};

HWY_INLINE void suffer(Row::Totals& taken, const Row& row, DamageRows& rows) {
  const double* blows = next_row(rows);
  for (std::size_t i = 0; i < parts; ++i) {
    taken[i] = hn::Add(taken[i], hn::IfThenElseZero(row.going[i], hn::LoadU(reals, blows + i * width)));
  }
}

/// Keeps only the fights in which `taken` is not lethal, and counts them.
HWY_INLINE std::uint32_t keep_standing(std::array<Flags, parts>& going, const Row::Totals& taken,
                                       double lethal) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < parts; ++i) {
    going[i] = hn::And(going[i], hn::Lt(taken[i], hn::Set(reals, lethal)));
    count += hn::CountTrue(reals, going[i]);
  }
  return static_cast<std::uint32_t>(count);
}

template <Side target>
HWY_INLINE std::uint32_t strike(Row& row, const Fights& fights, std::uint32_t going, Falls& falls) {
  suffer(row.taken[target], row, *fights.suffered[target]);
  const std::uint32_t left = keep_standing(row.going, row.taken[target], fights.lethal[target]);
  falls.fallen[target] += going - left;
  return left;
}

HWY_INLINE std::uint32_t strike_at_once(Row& row, const Fights& fights, std::uint32_t going, Falls& falls) {
  const auto before = row.going;
  strike<Side::defender>(row, fights, going, falls);
  row.going = before;
  strike<Side::attacker>(row, fights, going, falls);
  return keep_standing(row.going, row.taken.defender, fights.lethal.defender);
}

inline void play(const Fights& given, std::span<const Turn> turns, std::span<Falls> falls) {
  const Fights fights = given;
  for (std::size_t first = 0; first < fights.taken.attacker.size(); first += lanes) {
    Row row;
    for (std::size_t i = 0; i < parts; ++i) {
      row.taken.attacker[i] = hn::LoadU(reals, &fights.taken.attacker[first + i * width]);
      row.taken.defender[i] = hn::LoadU(reals, &fights.taken.defender[first + i * width]);
      row.going[i] = hn::Lt(row.taken.attacker[i], hn::Set(reals, fights.lethal.attacker));
    }
    std::uint32_t going = keep_standing(row.going, row.taken.defender, fights.lethal.defender);
    for (std::size_t turn = 0; turn < turns.size() && going > 0; ++turn) {
      const std::uint32_t before = going;
      if (turns[turn] == Turn::attacker) {
        going = strike<Side::defender>(row, fights, going, falls[turn]);
      } else if (turns[turn] == Turn::defender) {
        going = strike<Side::attacker>(row, fights, going, falls[turn]);
      } else {
        going = strike_at_once(row, fights, going, falls[turn]);
      }
      falls[turn].ended += before - going;
    }
    for (std::size_t i = 0; i < parts; ++i) {
      hn::StoreU(row.taken.attacker[i], reals, &fights.taken.attacker[first + i * width]);
      hn::StoreU(row.taken.defender[i], reals, &fights.taken.defender[first + i * width]);
    }
  }
}

inline PerSide<DamageSums> sum_damage(const Fights& fights, PerSide<bool> standing, PerSide<double> pivot) {
  // A total matches when it lies from `least` up to but not at `beyond`, which leaves out infinite padding.
  PerSide<Reals> least;
  PerSide<Reals> beyond;
  for (const Side side : both_sides) {
    least[side] = hn::Set(reals, standing[side] ? 0 : fights.lethal[side]);
    beyond[side] =
        hn::Set(reals, standing[side] ? fights.lethal[side] : std::numeric_limits<double>::infinity());
  }
  std::array<std::array<double, lanes>, 4> by_lane{};
  for (std::size_t column = 0; column < lanes; column += width) {
    std::array<Reals, 4> sums{hn::Zero(reals), hn::Zero(reals), hn::Zero(reals), hn::Zero(reals)};
    for (std::size_t index = column; index < fights.taken.attacker.size(); index += lanes) {
      const Reals ours = hn::LoadU(reals, &fights.taken.attacker[index]);
      const Reals theirs = hn::LoadU(reals, &fights.taken.defender[index]);
      const Flags matches = hn::And(hn::And(hn::Ge(ours, least.attacker), hn::Lt(ours, beyond.attacker)),
                                    hn::And(hn::Ge(theirs, least.defender), hn::Lt(theirs, beyond.defender)));
      const Reals first = hn::IfThenElseZero(matches, hn::Sub(ours, hn::Set(reals, pivot.attacker)));
      const Reals second = hn::IfThenElseZero(matches, hn::Sub(theirs, hn::Set(reals, pivot.defender)));
      sums = {hn::Add(sums[0], first), hn::Add(sums[1], hn::Mul(first, first)), hn::Add(sums[2], second),
              hn::Add(sums[3], hn::Mul(second, second))};
    }
    for (std::size_t i = 0; i < sums.size(); ++i) hn::StoreU(sums[i], reals, &by_lane[i][column]);
  }
  const auto total = [&](std::size_t i) {
    return std::accumulate(by_lane[i].begin(), by_lane[i].end(), 0.0);
  };
  return {{total(0), total(1)}, {total(2), total(3)}};
}

inline void count_wounds(std::span<const double> taken, double lethal, double scale,
                         std::span<std::uint64_t> counts) {
  constexpr hn::Rebind<std::int32_t, RealTag> indexes;
  constexpr std::size_t batch = 16 * lanes;
  std::array<std::int32_t, batch> bins;
  // The fallen are spread over the scratch counts, so that no increment waits for the last.
  const Reals scratch = hn::Iota(reals, static_cast<double>(counts.size() - lanes));
  for (std::size_t first = 0; first < taken.size(); first += batch) {
    const std::size_t size = std::min(batch, taken.size() - first);
    for (std::size_t i = 0; i < size; i += width) {
      const Reals total = hn::LoadU(reals, &taken[first + i]);
      const Reals bin = hn::Ceil(hn::Mul(total, hn::Set(reals, scale)));
      hn::StoreU(hn::DemoteTo(indexes, hn::IfThenElse(hn::Lt(total, hn::Set(reals, lethal)), bin, scratch)),
                 indexes, &bins[i]);
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < size; ++i) ++counts[static_cast<std::size_t>(bins[i])];
  }
}

inline void convolve(const double* in, std::span<const Tap> taps, std::span<double> out) {
  constexpr std::size_t vectors = std::min<std::size_t>(8, chunk / width);
  for (std::size_t first = 0; first < out.size(); first += vectors * width) {
    std::array<Reals, vectors> sums;
    for (Reals& sum : sums) sum = hn::Zero(reals);
    for (const Tap& tap : taps) {
      const Reals weight = hn::Set(reals, tap.weight);
      const double* from = in + first - tap.shift;
      for (std::size_t i = 0; i < vectors; ++i) {
        sums[i] = hn::Add(sums[i], hn::Mul(weight, hn::LoadU(reals, from + i * width)));
      }
    }
    for (std::size_t i = 0; i < vectors; ++i) hn::StoreU(sums[i], reals, &out[first + i * width]);
  }
}

inline constexpr KernelSet kernel_set{HWY_TARGET, draw_bits,  draw_from_ramps, look_up, take_blows,
                                      play,       sum_damage, count_wounds,    convolve};

}  // namespace battlecalc::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
