#pragma once

#include <string_view>

#include "framework/policy/compiled.hpp"
#include "framework/policy/duel.hpp"

namespace battlecalc {

inline constexpr std::string_view range_in_a_chain =
    "damage is a real range, in a fight that depends on health or status";

/// Lets policies see one state of a fight, and notes what they use of it.
class Probe final : private Draws {
 public:
  /// With no `draws`, a draw gets a fixed number, and the answer is good only for learning that it drew.
  explicit Probe(const detail::Scene& scene, Draws* draws = nullptr) : scene_(scene), draws_(draws) {
    scene_.reads = &reads_;
  }
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;

  Context context(int self, int target) {
    Context context = scene_.context(self, target);
    context.draws = this;
    return context;
  }

  const detail::Reads& reads() const { return reads_; }
  bool drew() const { return drew_; }
  /// Whether the answers so far would be the same in any state, every time.
  bool is_fixed() const { return !drew_ && reads_.is_fixed(); }
  bool is_fixed_in_a_duel() const { return !drew_ && reads_.is_fixed_in_a_duel(); }

 private:
  double draw(std::string_view why) override {
    drew_ = true;
    return draws_ != nullptr ? draws_->draw(why) : detail::unremarkable_draw;
  }

  detail::Scene scene_;
  Draws* draws_;
  detail::Reads reads_;
  bool drew_ = false;
};

/// The shared roll, then the crit given that, the hit given the crit, and the damage given both.
Strike compose_strike(const DuelSlots& duel, const Context& context);

/// A strike that needs real draws, averaged over draws that are spread evenly and reach both their ends.
Strike average_strike(const DuelSlots& duel, const detail::Scene& scene, int self, int target);

inline bool is_reaction(const Action& action) {
  return action.event >= Event::attacked && action.event <= Event::missed;
}

/// Among whom an action finds its targets, whether or not it says.
Aim aim_of(const Action& action, const DuelSlots& duel);

/// The parts of an action's blow: its own, and for the rest the plain attack's or none.
DuelSlots blow_of(const Action& action, const DuelSlots& duel);

/// The damage of a blow that lands with these modifiers.
Distribution landed_damage(const DuelSlots& duel, const Context& context, const Modifiers& modifiers);

}  // namespace battlecalc
