#pragma once

#include <cstdint>
#include <string_view>

#include "framework/policy/duel.hpp"

namespace battlecalc {

inline constexpr std::string_view range_in_a_chain =
    "damage is a real range, in a fight that depends on health or status";

/// Lets a duel's policies see one state, and notes what they use of it.
/// A duel's state begins with the attacker's health and statuses, and then the defender's.
class Situation final : private Draws {
 public:
  /// With no `draws`, a draw gets a fixed number, and the answer is good only for learning that it drew.
  Situation(const DuelSlots& duel, const Scenario& scenario, StateView state, Draws* draws = nullptr)
      : scenario_(scenario), state_(state), width_(1 + duel.statuses.size()), draws_(draws) {}

  Context context(Side side) { return {fighter(side), fighter(opponent(side)), scenario_.rules, {}, this}; }

  /// For each side, a bit for its health and each status that was read.
  const PerSide<std::uint64_t>& reads() const { return reads_; }
  bool drew() const { return drew_; }
  /// Whether the answers so far would be the same in any state, every time.
  bool is_fixed() const { return !drew_ && reads_ == PerSide<std::uint64_t>{}; }

 private:
  Fighter fighter(Side side) {
    return {side, scenario_.unit(side).stats, state_.subspan(side == Side::attacker ? 0 : width_, width_),
            &reads_[side]};
  }

  double draw(std::string_view why) override {
    drew_ = true;
    return draws_ != nullptr ? draws_->draw(why) : detail::unremarkable_draw;
  }

  const Scenario& scenario_;
  StateView state_;
  std::size_t width_;
  Draws* draws_;
  PerSide<std::uint64_t> reads_{};
  bool drew_ = false;
};

/// The shared roll, then the crit given that, the hit given the crit, and the damage given both.
Strike compose_strike(const DuelSlots& duel, const Context& context);

/// The schedule policy's answer, checked, with its chances summing to 1.
Schedule ask_schedule(const DuelSlots& duel, const Context& context);

/// The damage of a blow that lands with these modifiers.
Distribution landed_damage(const DuelSlots& duel, const Context& context, const Modifiers& modifiers);

}  // namespace battlecalc
