// A turn's result depends only on the attacker and the defender's condition, and costs add up. So the
// search is over states (who has acted, the defender's condition), a layer for each count of attackers.
// It leaves out only what cannot be better than something that it keeps:
//  - Of attackers that are alike, the earlier acts first.
//  - Once an attack is known to finish the defender, a state that already costs as much is dropped.
//  - Of two states that differ only in the defender's health, the healthier is dropped unless it cost less.
//    Against less health no blow deals less or draws more, so whatever follows it can follow the other,
//    leaving out any attacker who was stung to death before it could act.
#include "rulesets/polytopia-game/search.hpp"

#include <algorithm>
#include <limits>
#include <ranges>
#include <tuple>
#include <unordered_map>

#include "framework/document/errors.hpp"
#include "rulesets/polytopia-game/blow.hpp"
#include "rulesets/polytopia-game/layer.hpp"

namespace battlecalc::polytopia_game {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
constexpr std::size_t scouting_width = 500;

Cost operator+(const Cost& left, const Cost& right) {
  return {left.lost + right.lost, left.health + right.health, left.used + right.used};
}

std::uint64_t bit_of(const Move& move) { return std::uint64_t{1} << move.attacker; }

/// For each move, the bit of the nearest earlier attacker with the same moves, or 0.
std::vector<std::uint64_t> earlier_twins(const std::vector<Move>& moves) {
  std::vector<std::vector<Combatant>> ways(moves.empty() ? 0 : moves.back().attacker + 1);
  for (const Move& move : moves) ways[move.attacker].push_back(move.unit);
  std::vector<std::uint64_t> twins;
  for (const Move& move : moves) {
    std::uint64_t twin = 0;
    for (std::size_t other = 0; other < move.attacker; ++other) {
      if (ways[other] == ways[move.attacker]) twin = std::uint64_t{1} << other;
    }
    twins.push_back(twin);
  }
  return twins;
}

class Search {
 public:
  Search(const std::vector<Move>& moves, const Combatant& defender, const Settings& settings)
      : moves_(moves),
        defender_(defender),
        settings_(settings),
        twins_(earlier_twins(moves)),
        best_{.defender_health = defender.start.health} {}

  BestAttack run() {
    // A narrow pass finds a good attack to prune by. If it never had to narrow, it was the whole search.
    best_.proven = sweep(scouting_width) || sweep(unlimited);
    return best_;
  }

 private:
  struct Effect {
    Condition defender;
    Cost cost;
  };

  /// Whether it covered every state.
  bool sweep(std::size_t width) {
    bool complete = true;
    layers_.assign(1, {Position{.defender = defender_.start}});
    while (!layers_.back().empty()) {
      Layer next;
      for (std::uint32_t index = 0; index < layers_.back().size(); ++index) {
        if (index % 1024 == 0 && settings_.should_stop && settings_.should_stop()) throw Interrupted{};
        if (width == unlimited && is_past_limits(next)) return false;
        expand(index, next);
      }
      layers_.push_back(next.survivors());
      if (layers_.back().size() > width) {
        keep_most_promising(layers_.back(), width);
        complete = false;
      }
    }
    return complete;
  }

  bool is_past_limits(const Layer& next) const {
    return turns_ > max_searched_turns * settings_.effort ||
           static_cast<double>(next.size()) > max_states_in_a_layer * settings_.effort;
  }

  static void keep_most_promising(std::vector<Position>& layer, std::size_t width) {
    std::ranges::stable_sort(layer, {}, [](const Position& position) {
      return std::tuple{position.defender.health + position.cost.health, position.cost};
    });
    layer.resize(width);
  }

  void expand(std::uint32_t index, Layer& next) {
    const Position& from = layers_.back()[index];
    const std::vector<Effect>& effects = effects_on(from.defender);
    for (std::uint32_t move = 0; move < moves_.size(); ++move) {
      const std::uint64_t bit = bit_of(moves_[move]);
      if ((from.acted & (bit | twins_[move])) != twins_[move]) continue;
      ++turns_;
      const Position to{from.acted | bit, effects[move].defender, from.cost + effects[move].cost, index,
                        move};
      if (std::tie(to.defender.health, to.cost) < std::tie(best_.defender_health, best_.cost)) record(to);
      const bool may_do_better = best_.defender_health > 0 || to.cost + Cost{.used = 1} < best_.cost;
      if (to.defender.health > 0 && may_do_better) next.offer(to);
    }
  }

  /// What each move does to a defender in this condition.
  const std::vector<Effect>& effects_on(const Condition& condition) {
    auto& effects = effects_[condition.health * kinds_of_affliction + affliction_of(condition)];
    for (std::size_t index = effects.size(); index < moves_.size(); ++index) {
      const Move& move = moves_[index];
      const Standing after = take_turn(move.unit, defender_, condition);
      effects.push_back({after.defender,
                         {.lost = after.attacker_health == 0 ? move.worth : 0,
                          .health = move.unit.start.health - after.attacker_health,
                          .used = 1}});
    }
    return effects;
  }

  void record(const Position& last) {
    best_ = {.defender_health = last.defender.health, .cost = last.cost};
    const Position* position = &last;
    for (const std::vector<Position>& layer : std::views::reverse(layers_)) {
      best_.moves.push_back(position->move);
      position = &layer[position->parent];
    }
    std::ranges::reverse(best_.moves);
  }

  const std::vector<Move>& moves_;
  const Combatant& defender_;
  const Settings& settings_;
  std::vector<std::uint64_t> twins_;
  std::unordered_map<std::int64_t, std::vector<Effect>> effects_;
  std::vector<std::vector<Position>> layers_;
  BestAttack best_;
  double turns_ = 0;
};

}  // namespace

BestAttack find_best_attack(const std::vector<Move>& moves, const Combatant& defender,
                            const Settings& settings) {
  return Search{moves, defender, settings}.run();
}

}  // namespace battlecalc::polytopia_game
