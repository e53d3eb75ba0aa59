#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "framework/policy/combat/fight.hpp"

namespace battlecalc::combat {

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
  int action = 0;
};

/// A moment is a volley if each blow either misses or deals the same damage, whomever it strikes, and the
/// targets follow one order. Then all that matters is how many hits each side scores, and the sides can be
/// worked out apart.
class Volleys {
 public:
  explicit Volleys(Fight& fight);

  /// False if the group's action is no volley. Otherwise it lands the hits that it rolls, or sets
  /// `fight.volley`.
  bool fire(int chosen);
  /// Whom each hit strikes in turn, until all that can fall have.
  const std::vector<int>& order_of_losses(const Volley& volley) { return *losses_to(volley); }

 private:
  /// What the volleys of one action depend on, for one side.
  struct Kind {
    detail::Reads shots;
    detail::Reads aim;
  };

  template <class Value>
  struct Memo {
    Interner keys;
    std::deque<std::optional<Value>> values;
  };

  const std::optional<PerSide<Kind>>& kind_of(int action);
  bool add_to_kind(Kind& kind, ActionPlan& plan) const;
  const Volley* volley_of(Side side, int action, const detail::Reads& reads);
  void find_shooters(Side side);
  std::optional<Volley> count_hits(int action);
  const std::vector<int>* losses_to(const Volley& volley);
  std::optional<std::vector<int>> find_losses(const Volley& volley);
  void land(Side side, std::span<const int> targets, double damage);
  void add_records(Side side, std::uint64_t bits);

  Fight& fight_;
  /// By wave and action. The outer optional is empty until it has been asked.
  std::vector<std::optional<std::optional<PerSide<Kind>>>> kinds_;
  Memo<Volley> volleys_;
  Memo<std::vector<int>> losses_;
  std::size_t kept_ = 0;
  std::vector<int> shooters_;
  std::vector<double> key_;
};

}  // namespace battlecalc::combat
