#include "rulesets/theresmore-game/round.hpp"

namespace battlecalc::theresmore_game {
namespace {

/// Whether anyone fell.
bool remove_fallen(Line& line) {
  bool any = false;
  for (Ranks& ranks : line) {
    std::int64_t standing = 0;
    for (const Run& run : ranks.standing) standing += run.count;
    any = any || standing < ranks.soldiers;
    ranks.lost += ranks.soldiers - standing;
    ranks.soldiers = standing;
    ranks.fallen.clear();
  }
  return any;
}

/// Has everyone strike `times` times, and says whether anyone fell. If no one did, the order of the
/// strikes made no difference, so that is the same as `times` rounds.
bool trade_volleys(Battlefield& field, std::int64_t times, RoundsFought& fought) {
  for (const Side side : both_sides) {
    const Host& host = field[side];
    Casualties& casualties = fought.taken[opponent(side)];
    for (const std::size_t place : host.striking) {
      const Ranks& ranks = host.line[place];
      strike(field[opponent(side)].line, *ranks.stack, times * ranks.soldiers, casualties);
      fought.strikes[side] += static_cast<double>(times * ranks.soldiers);
      ++casualties.work;
    }
  }
  const bool attackers_fell = remove_fallen(field.attacker.line);
  return remove_fallen(field.defender.line) || attackers_fell;
}

}  // namespace

std::int64_t Host::soldiers() const {
  std::int64_t total = 0;
  for (const Ranks& ranks : line) total += ranks.soldiers;
  return total;
}

std::int64_t Host::lost() const {
  std::int64_t total = 0;
  for (const Ranks& ranks : line) total += ranks.lost;
  return total;
}

double Host::defence_left() const {
  double total = 0;
  for (const Ranks& ranks : line) {
    for (const Run& run : ranks.standing) total += static_cast<double>(run.count * run.left);
  }
  return total;
}

Host muster(const Army& army) {
  Host host{.striking = army.striking};
  for (const Stack& stack : army.line) host.line.emplace_back().muster(stack, stack.count);
  return host;
}

RoundsFought fight_on(Battlefield& field) {
  RoundsFought fought;
  if (trade_volleys(field, 1, fought) || fought.hurt_no_one()) return fought;
  // Doubling the stretch until someone would fall makes a billion quiet rounds a few hundred volleys.
  for (;;) {
    Battlefield ahead = field;
    RoundsFought longer = fought;
    if (trade_volleys(ahead, fought.count, longer)) return fought;
    field = std::move(ahead);
    fought = longer;
    fought.count *= 2;
  }
}

}  // namespace battlecalc::theresmore_game
