#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/battle/program/program.hpp"
#include "framework/chance/alias_table.hpp"

namespace battlecalc::battle {

/// The hits that one side scores in a moment.
struct Volley {
  /// What the units of one entry do.
  struct Share {
    std::size_t action_counter;
    std::size_t damage_counter;
    double actions = 0;
    double hits = 0;  ///< The part of them all that it scores on average.
  };

  std::vector<double> chances{1};  ///< Of 0, 1, 2... hits.
  AliasTable<std::uint32_t> hits{};
  double damage = 0;  ///< Of each hit.
  double attacks = 0;
  std::vector<Share> shares{};
  int shooter = nobody;  ///< One that aims as they all do.
  int aim = 0;
  std::size_t losses = 0;  ///< Volleys whose hits are taken alike share these.
};

/// A moment is a volley if each blow either misses or deals the same damage, whomever it strikes, and the
/// targets follow one order. Then all that matters is how many hits each side scores, and what one more hit
/// does to a side is worked out once.
class Volleys {
 public:
  explicit Volleys(Machine& machine);

  /// False if the moment is no volley. Otherwise it lands the hits that it rolls, or sets `waiting`. The
  /// moment has a plan for each of its parts, whose hits are taken in that order.
  bool fire(int first_plan, int plans);
  /// The number of the side that is left of these targets.
  [[gnu::always_inline]] std::uint32_t after(const Volley& volley, std::uint32_t targets, std::size_t hits) {
    const Losses& known = losses_of(volley, targets);
    return hits < known.after.size() ? known.after[hits] : follow_hits(volley, targets, hits);
  }

  /// Numbers the records of a side's listed units.
  std::uint32_t number_of(Side side);
  /// Says what `number_of` is likely to find.
  void expect(Side side, std::uint32_t number) { guesses_[side][0] = number; }

  std::size_t bytes() const { return sides.bytes() + kept_bytes_; }

  Interner sides;
  /// When the paths of a volley are wanted, the step stops here, before it lands.
  bool waiting = false;
  PerSide<std::vector<const Volley*>> parts;  ///< Those of the last moment that have somebody to strike.
  std::size_t fired = 0;

 private:
  /// What more and more hits do to the side that has a number.
  struct Losses {
    std::vector<std::uint32_t> after;  ///< From no hits on. It is empty until it is known.
    bool has_a_target = false;
  };

  [[gnu::always_inline]] const Losses& losses_of(const Volley& volley, std::uint32_t targets) {
    const std::vector<Losses>& known = losses_[volley.losses];
    return targets < known.size() && !known[targets].after.empty() ? known[targets]
                                                                   : find_loss(volley, targets);
  }
  std::uint32_t follow_hits(const Volley& volley, std::uint32_t targets, std::size_t hits);
  std::span<double> records_of(Side side) const;
  const Volley* known_volley(int plan, Side side, std::uint32_t number) const;
  const Volley* volley_of(int plan, Side side, PerSide<std::uint32_t> numbers);
  const Volley* find_volley(int plan, Side side, PerSide<std::uint32_t> numbers);
  std::optional<Volley> count_hits(int plan, Side side);
  std::uint32_t roll(const Volley& volley, Side side, std::uint32_t targets, Random& random);
  void become(Side side, std::uint32_t number);
  const Losses& find_loss(const Volley& volley, std::uint32_t targets);

  Machine& machine_;
  /// The first word of a side's listed units, and how many they have.
  PerSide<std::pair<std::size_t, std::size_t>> extents_;
  Interner keys_;  ///< All that a volley may depend on.
  std::vector<const Volley*> by_key_;
  Interner kinds_;  ///< Of `volleys_`.
  /// By plan, and then by the number of a side whose volley depends on nothing else.
  std::vector<PerSide<std::vector<const Volley*>>> by_number_;
  std::deque<Volley> volleys_;
  std::map<std::tuple<int, Side, double, int>, std::size_t> kinds_of_loss_;
  std::vector<std::vector<Losses>> losses_;
  PerSide<std::vector<Board::Posts>> posts_;         ///< By the number of a side.
  PerSide<std::array<std::uint32_t, 2>> guesses_{};  ///< What it was last given, and last found to be.
  /// A record has only its visible words and each side's drafts of them, so `State::version` tells of any
  /// change.
  bool has_plain_records_;
  PerSide<std::uint32_t> left_{};  ///< By the last volley.
  std::size_t version_left_ = 0;
  std::size_t kept_bytes_ = 0;  ///< Roughly, in `losses_` and `posts_`.
  std::vector<double> key_;
};

}  // namespace battlecalc::battle
