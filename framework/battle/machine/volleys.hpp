#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "framework/battle/program/program.hpp"
#include "framework/chance/alias_table.hpp"

namespace battlecalc::battle {

/// The hits that one side scores in a moment.
struct Volley {
  struct Share {
    std::size_t counter;
    double amount;
  };

  std::vector<double> chances{1};  ///< Of 0, 1, 2... hits.
  AliasTable alias{};
  double damage = 0;  ///< Of each hit.
  double attacks = 0;
  std::vector<Share> actions{};
  std::vector<Share> damage_shares{};  ///< The part of the hits that each entry scores on average.
  int shooter = nobody;                ///< One that aims as they all do.
  int aim = 0;
  std::size_t losses = 0;  ///< Volleys whose hits are taken alike share these.
};

/// A moment is a volley if each blow either misses or deals the same damage, whomever it strikes, and the
/// targets follow one order. Then all that matters is how many hits each side scores, and what one more hit
/// does to a side is worked out once.
class Volleys {
 public:
  /// What a hit does to the side that has a number.
  struct Loss {
    static constexpr int unknown = -2;

    int unit = unknown;  ///< Nobody if it can strike none.
    double health = 0;
    std::uint32_t after = 0;
  };

  explicit Volleys(Machine& machine) : machine_(machine) {}

  /// False if the moment is no volley. Otherwise it lands the hits that it rolls, or sets `waiting`. The
  /// moment has a plan for each of its parts, whose hits are taken in that order.
  bool fire(int first_plan, int plans);
  Loss loss(const Volley& volley, std::uint32_t targets) {
    const std::vector<Loss>& known = losses_[volley.losses];
    return targets < known.size() && known[targets].unit != Loss::unknown ? known[targets]
                                                                          : find_loss(volley, targets);
  }

  /// Numbers the records of a side's listed units.
  std::uint32_t number_of(Side side);
  std::span<double> records_of(Side side) const;

  Interner sides;
  /// When the paths of a volley are wanted, the step stops here, before it lands.
  bool waiting = false;
  PerSide<std::vector<const Volley*>> parts;  ///< Those of the last moment that have somebody to strike.
  std::size_t fired = 0;

 private:
  const Volley* known_volley(int plan, Side side, std::uint32_t number) const;
  const Volley* volley_of(int plan, Side side, PerSide<std::uint32_t> numbers);
  const Volley* find_volley(int plan, Side side, PerSide<std::uint32_t> numbers);
  std::optional<Volley> count_hits(int plan, Side side);
  void land(const Volley& volley, Side side, Random& random);
  Loss find_loss(const Volley& volley, std::uint32_t targets);

  Machine& machine_;
  Interner keys_;
  /// By plan, and then by the number of a side whose volley depends on nothing else.
  std::vector<PerSide<std::vector<const Volley*>>> by_number_;
  std::deque<std::optional<Volley>> volleys_;
  std::map<std::tuple<int, Side, double, int>, std::size_t> kinds_of_loss_;
  std::vector<std::vector<Loss>> losses_;
  PerSide<std::array<std::uint32_t, 2>>
      guesses_{};  ///< What the last volley left, and what the last fight began with.
  std::vector<double> key_;
};

}  // namespace battlecalc::battle
