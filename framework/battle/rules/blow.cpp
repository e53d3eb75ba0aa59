#include <fmt/format.h>
#include <utility>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <tuple>

#include "framework/battle/rules/blow.hpp"
#include "framework/document/errors.hpp"
#include "framework/policy/crit.hpp"
#include "framework/policy/hit.hpp"

namespace battlecalc::battle {
namespace {

/// Gathers the ways that an attack may go into one branch for each kind.
class StrikeBuilder {
 public:
  explicit StrikeBuilder(const BlowRules& rules) : rules_(rules) {}

  void add_attack(double chance, const Context& context) {
    Critical critical = rules_.crit.ask(context);
    critical.modifiers.critical = true;
    add_swing(chance * critical.chance.complement().value(), context, {});
    add_swing(chance * critical.chance.value(), context, critical.modifiers);
  }

  void add_strike(double chance, const Strike& strike) {
    for (const Strike::Branch& branch : strike.branches) {
      add_pieces({branch.landed, branch.critical, {}}, chance * branch.chance, branch.damage.pieces());
    }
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

  /// Calls `go_on` for each way that the rolls that waited for this much of the blow can fall.
  template <std::invocable<double, const Context&> Next>
  void roll_later(double chance, const Context& context, const Blow& blow, bool after_hit,
                  const Next& go_on) {
    const formula::Rolls rolls =
        rules_.later_roll ? rules_.later_roll(context, blow, after_hit) : formula::Rolls{};
    if (rolls.empty()) return go_on(chance, context);
    Context rolled = context;
    for (const auto& [share, roll] : rolls) {
      rolled.roll = roll;
      go_on(chance * share, rolled);
    }
  }

  void add_swing(double chance, const Context& context, const Modifiers& modifiers) {
    if (chance <= 0) return;
    roll_later(chance, context, {true, modifiers.critical, 0}, false,
               [&](double share, const Context& rolled) {
                 const Probability lands = rules_.hit.ask(rolled, modifiers);
                 if (lands.value() < 1) add_outcome(share * lands.complement().value(), rolled, false, {});
                 if (lands.value() > 0) add_outcome(share * lands.value(), rolled, true, modifiers);
               });
  }

  void add_outcome(double chance, const Context& context, bool landed, const Modifiers& modifiers) {
    roll_later(chance, context, {landed, modifiers.critical, 0}, true,
               [&](double share, const Context& rolled) {
                 add_blows(share, rolled, {landed, modifiers.critical, {}},
                           landed ? damage_of(rolled, modifiers) : no_damage_);
               });
  }

  const Distribution& damage_of(const Context& context, const Modifiers& modifiers) {
    std::optional<std::pair<Modifiers, Distribution>>& known = damages_.at(modifiers.critical ? 1 : 0);
    if (rules_.damage_sees_rolls || !known || known->first != modifiers)
      known.emplace(modifiers, landed_damage(rules_, context, modifiers));
    return known->second;
  }

  void add_blows(double chance, const Context& context, const Kind& kind, const Distribution& damage) {
    if (!rules_.effects) return add_pieces(kind, chance, damage.pieces());
    if (!rules_.effects_see_damage) return add_effects(chance, context, kind, damage.pieces());
    for (const Piece& piece : damage.pieces()) {
      double dealt = piece.low;
      if (!piece.is_point()) dealt += (piece.high - piece.low) * context.draw(range_in_a_chain);
      add_effects(chance, context, kind, std::array{Piece{dealt, dealt, piece.chance}});
    }
  }

  void add_effects(double chance, const Context& context, const Kind& kind, std::span<const Piece> damage) {
    for (const auto& [share, aftermath] :
         rules_.effects(context, {kind.landed, kind.critical, damage.front().low})) {
      add_pieces({kind.landed, kind.critical, aftermath}, chance * share, damage);
    }
  }

  void add_pieces(const Kind& kind, double chance, std::span<const Piece> damage) {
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

  const BlowRules& rules_;
  std::map<Kind, std::vector<Piece>, std::less<>> kinds_;
  std::size_t ways_ = 0;
  const Distribution no_damage_{0};
  std::array<std::optional<std::pair<Modifiers, Distribution>>, 2> damages_;
};

/// The n-th draw of each point of a lattice that fills a cube of any number of dimensions evenly.
class LatticeDraws final : public Draws {
 public:
  static constexpr int points = 4096;

  void go_to(int point) { std::tie(point_, made_) = std::pair{point, 0}; }
  /// Bit n of `corner` says at which end the n-th draw lies.
  void go_to_corner(int corner) { go_to(-1 - corner); }

  double draw(std::string_view /*why*/) override {
    constexpr int stride = 1487;  // Its powers spread the points well, in two dimensions and up.
    constexpr int corner_bits = 6;
    if (point_ < 0) return ((-1 - point_) >> (made_++ % corner_bits)) % 2 == 0 ? 0 : std::nextafter(1.0, 0.0);
    const double drawn = (point_ + 0.5) / points;
    point_ = point_ * stride % points;
    return drawn;
  }

 private:
  int point_ = 0;
  int made_ = 0;
};

}  // namespace

BlowRules::BlowRules()
    : hit(hit_slot(AlwaysHits{})),
      crit(crit_slot(NeverCrits{})),
      damage{[](const Context&, const Modifiers&) { return Distribution{0}; }, ""} {}

Distribution landed_damage(const BlowRules& rules, const Context& context, const Modifiers& modifiers) {
  Distribution damage = rules.damage.ask(context, modifiers);
  if (modifiers.maximum_damage) damage = Distribution{damage.max()};
  if (modifiers.damage_factor != 1) damage = damage.scaled(modifiers.damage_factor);
  if (modifiers.round_down) damage = damage.floored();
  if (damage.min() < 0) damage = damage.clamped(0, std::numeric_limits<double>::infinity());
  // What rounding error leaves of a difference is no damage.
  return damage.min() > 0 && snap_to_whole(damage.max()) == 0 ? Distribution{0} : damage;
}

Strike compose_strike(const BlowRules& rules, const Context& context) {
  StrikeBuilder builder{rules};
  if (rules.shared_roll) {
    Context rolled = context;
    for (const auto& [chance, roll] : rules.shared_roll(context)) {
      rolled.roll = roll;
      builder.add_attack(chance, rolled);
    }
  } else {
    builder.add_attack(1, context);
  }
  return std::move(builder).finish();
}

Strike average_strike(const BlowRules& rules, Frame frame) {
  constexpr int corners = 64;
  constexpr double only_for_the_range = 1e-30;
  constexpr std::size_t most_pieces = 200'000;
  StrikeBuilder builder{rules};
  LatticeDraws draws;
  frame.draws = &draws;
  const Context context{frame};
  const auto add = [&](double chance) {
    Strike strike = compose_strike(rules, context);
    std::size_t pieces = 0;
    for (Strike::Branch& branch : strike.branches) {
      pieces += branch.damage.pieces().size();
      const Distribution& damage = branch.damage;
      branch.damage = Distribution{{{damage.min(), damage.min(), only_for_the_range},
                                    {damage.mean(), damage.mean(), 1},
                                    {damage.max(), damage.max(), only_for_the_range}}};
    }
    builder.add_strike(chance, strike);
    return pieces;
  };
  draws.go_to_corner(0);
  // A costly attack gets every second point, or every fourth, which is a lattice too.
  const std::size_t skip = std::bit_ceil(1 + add(only_for_the_range) * LatticeDraws::points / most_pieces);
  const int step = static_cast<int>(std::min<std::size_t>(skip, LatticeDraws::points / corners));
  for (int corner = 1; corner < corners; ++corner) {
    draws.go_to_corner(corner);
    add(only_for_the_range);
  }
  for (int point = step / 2; point < LatticeDraws::points; point += step) {
    draws.go_to(point);
    add(static_cast<double>(step) / LatticeDraws::points);
  }
  return std::move(builder).finish();
}

}  // namespace battlecalc::battle
