#include <algorithm>
#include <functional>

#include "rulesets/theresmore-game/search.hpp"

namespace battlecalc::theresmore_game {
namespace {

/// Whether `lineup` was better, and so took the place of `best`.
bool challenge(Referee& referee, Scored& best, const Lineup& lineup) {
  const std::optional<Score> score = referee.score(lineup, best.score.win);
  if (!score || !score->beats(best.score)) return false;
  best = {lineup, *score};
  return true;
}

Lineup with_stack_moved(Lineup lineup, std::size_t from, std::size_t to) {
  const Squad moved = lineup[from];
  lineup.erase(lineup.begin() + static_cast<std::ptrdiff_t>(from));
  lineup.insert(lineup.begin() + static_cast<std::ptrdiff_t>(to), moved);
  return lineup;
}

/// Orders that players use: the toughest first, the least dangerous first, and the game's own.
std::vector<Lineup> likely_orders(const Referee& referee) {
  const std::vector<std::function<double(const Stack&)>> keys{
      [](const Stack& stack) { return -static_cast<double>(stack.defence); },
      [](const Stack& stack) {
        return static_cast<double>(stack.attack * std::max<std::int64_t>(1, stack.splash)) /
               static_cast<double>(stack.defence);
      },
      [](const Stack& stack) { return static_cast<double>(stack.order); }};
  std::vector<Lineup> orders;
  for (const auto& key : keys) {
    orders.push_back(referee.given().lineup);
    std::ranges::stable_sort(orders.back(), {},
                             [&](const Squad& squad) { return key(referee.stacks()[squad.stack]); });
  }
  return orders;
}

Scored climb_from_several_starts(Referee& referee) {
  Scored best = referee.given();
  const auto climb_from = [&](const Lineup& start) {
    const std::optional<Score> score = referee.score(start);
    if (!score) return;
    Scored top = improve_order(referee, {start, *score});
    if (top.score.beats(best.score)) best = std::move(top);
  };
  for (const Lineup& start : likely_orders(referee)) climb_from(start);
  climb_from(referee.given().lineup);
  for (std::size_t turn = 1; turn < best.lineup.size(); ++turn) {
    Lineup start = best.lineup;
    std::ranges::rotate(start, start.begin() + static_cast<std::ptrdiff_t>(turn));
    climb_from(start);
  }
  return best;
}

}  // namespace

double count_orders(std::size_t stacks) {
  constexpr std::size_t beyond_counting = 30;
  double orders = 1;
  for (std::size_t count = 2; count <= std::min(stacks, beyond_counting); ++count)
    orders *= static_cast<double>(count);
  return orders;
}

Scored improve_order(Referee& referee, Scored start) {
  const std::size_t size = start.lineup.size();
  for (bool improved = true; improved;) {
    improved = false;
    for (std::size_t from = 0; from < size; ++from) {
      if (start.lineup[from].count == 0) continue;
      for (std::size_t to = 0; to < size && !referee.is_spent(); ++to) {
        if (to != from && challenge(referee, start, with_stack_moved(start.lineup, from, to)))
          improved = true;
      }
    }
  }
  return start;
}

Found best_order(Referee& referee) {
  Lineup lineup = referee.given().lineup;
  const double fights = (count_orders(lineup.size()) - 1) * static_cast<double>(referee.enemies_met());
  if (fights > referee.fights_left()) return {climb_from_several_starts(referee), false};

  // A good order goes first: it cuts the others short, and stands if the estimate proves too low.
  Scored best = referee.given();
  if (lineup.size() > 4) best = improve_order(referee, best);
  while (!referee.is_spent() && std::ranges::next_permutation(lineup).found) challenge(referee, best, lineup);
  return {best, !referee.is_spent()};
}

}  // namespace battlecalc::theresmore_game
