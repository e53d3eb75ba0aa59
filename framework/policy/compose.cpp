#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include "framework/document/errors.hpp"
#include "framework/policy/situation.hpp"

namespace battlecalc {
namespace {

/// Gathers the ways that an attack may go into one branch for each kind.
class StrikeBuilder {
 public:
  explicit StrikeBuilder(const DuelSlots& duel) : duel_(duel) {}

  void add_attack(double chance, const Context& context) {
    Critical critical = duel_.crit.ask(context);
    critical.modifiers.critical = true;
    add_swing(chance * critical.chance.complement().value(), context, {});
    add_swing(chance * critical.chance.value(), context, critical.modifiers);
  }

  Strike finish() && {
    Strike strike;
    strike.branches.reserve(kinds_.size());
    for (auto& [kind, pieces] : kinds_) {
      double chance = 0;
      for (const Piece& piece : pieces) chance += piece.chance;
      strike.branches.push_back(
          {chance, kind.landed, kind.critical, Distribution{std::move(pieces)}, kind.aftermath});
    }
    return strike;
  }

 private:
  struct Kind {
    bool landed;
    bool critical;
    Aftermath aftermath;
    auto operator<=>(const Kind&) const = default;
  };

  void add_swing(double chance, const Context& context, const Modifiers& modifiers) {
    if (chance <= 0) return;
    const Probability lands = duel_.hit.ask(context, modifiers);
    if (lands.value() < 1) {
      add_blows(chance * lands.complement().value(), context, {false, false, {}}, Distribution{0});
    }
    if (lands.value() > 0) {
      add_blows(chance * lands.value(), context, {true, modifiers.critical, {}},
                landed_damage(duel_, context, modifiers));
    }
  }

  void add_blows(double chance, const Context& context, const Kind& kind, const Distribution& damage) {
    if (!duel_.effects) return pour(kind, chance, damage.pieces());
    if (!duel_.effects_see_damage) return add_effects(chance, context, kind, damage.pieces());
    for (const Piece& piece : damage.pieces()) {
      double dealt = piece.low;
      if (!piece.is_point()) dealt += (piece.high - piece.low) * context.draw(range_in_a_chain);
      add_effects(chance, context, kind, std::array{Piece{dealt, dealt, piece.chance}});
    }
  }

  void add_effects(double chance, const Context& context, const Kind& kind, std::span<const Piece> damage) {
    for (const auto& [share, aftermath] :
         duel_.effects(context, {kind.landed, kind.critical, damage.front().low})) {
      pour({kind.landed, kind.critical, aftermath}, chance * share, damage);
    }
  }

  void pour(const Kind& kind, double chance, std::span<const Piece> damage) {
    count_work(damage.size());
    std::vector<Piece>* pieces = nullptr;
    for (const Piece& piece : damage) {
      if (!(chance * piece.chance > 0)) continue;
      if (pieces == nullptr) pieces = &kinds_[kind];
      pieces->push_back({piece.low, piece.high, chance * piece.chance});
    }
  }

  void count_work(std::size_t ways) {
    constexpr std::size_t max_ways = 2 * Distribution::max_pieces;
    ways_ += ways;
    if (ways_ > max_ways)
      throw Refusal(fmt::format("one attack can go more ways than the limit of {}", max_ways));
  }

  const DuelSlots& duel_;
  std::map<Kind, std::vector<Piece>, std::less<>> kinds_;
  std::size_t ways_ = 0;
};

void check_timing(Rounds& rounds) {
  std::erase_if(rounds.orders, [](const auto& order) { return !(order.chance > 0); });
  if (rounds.orders.empty()) throw BadInput("the schedule gives no order of turns");
  if (rounds.limit && *rounds.limit < 0) throw BadInput("the limit on rounds must be 0 or more");
  double total = 0;
  for (const auto& [chance, order] : rounds.orders) {
    total += chance;
    if (order.size() > Rounds::max_turns) {
      throw Refusal(fmt::format("a round has {} turns; the limit is {}", order.size(), Rounds::max_turns));
    }
  }
  for (auto& order : rounds.orders) order.chance /= total;
}

void check_timing(const Timed& timed) {
  for (const Side side : both_sides) {
    if (timed.interval[side].ticks() == 0) {
      throw BadInput(fmt::format("the {}'s interval must be at least a nanosecond", name_of(side)));
    }
  }
}

}  // namespace

Distribution landed_damage(const DuelSlots& duel, const Context& context, const Modifiers& modifiers) {
  Distribution damage = duel.damage.ask(context, modifiers);
  if (modifiers.maximum_damage) damage = Distribution{damage.max()};
  if (modifiers.damage_factor != 1) damage = damage.scaled(modifiers.damage_factor);
  if (modifiers.round_down) damage = damage.floored();
  if (damage.min() < 0) damage = damage.clamped(0, std::numeric_limits<double>::infinity());
  return damage;
}

Strike compose_strike(const DuelSlots& duel, const Context& context) {
  StrikeBuilder builder{duel};
  if (duel.shared_roll) {
    Context rolled = context;
    for (const auto& [chance, roll] : duel.shared_roll(context)) {
      rolled.roll = roll;
      builder.add_attack(chance, rolled);
    }
  } else {
    builder.add_attack(1, context);
  }
  return std::move(builder).finish();
}

Schedule ask_schedule(const DuelSlots& duel, const Context& context) {
  Schedule schedule = duel.schedule.ask(context);
  std::visit([](auto& timing) { check_timing(timing); }, schedule.timing);
  return schedule;
}

}  // namespace battlecalc
