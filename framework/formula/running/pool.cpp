#include "framework/formula/running/pool.hpp"

#include <algorithm>
#include <cmath>

#include "framework/chance/dice.hpp"

namespace battlecalc::formula {

double contribution(const PoolQuestion& question, double count, double face, double from, double to) {
  const auto sum_of_ranks = [&](double first, double last) {
    return face * std::max(0.0, std::min(to, last) - std::max(from, first));
  };
  switch (question.keep) {
    case Keep::highest:
      return sum_of_ranks(0, question.parameter);
    case Keep::lowest:
      return sum_of_ranks(count - question.parameter, count);
    case Keep::nth_highest:
      return sum_of_ranks(question.parameter - 1, question.parameter);
    case Keep::count_at_least:
      return face >= question.parameter ? to - from : 0;
    case Keep::total:
      break;
  }
  return sum_of_ranks(0, count);
}

namespace {

/// Whether the dice from rank `placed` on, which all show less than `face`, still matter.
bool is_open(const PoolQuestion& question, double face, int placed) {
  if (question.keep == Keep::count_at_least) return face > question.parameter;
  if (question.keep == Keep::highest || question.keep == Keep::nth_highest)
    return placed < question.parameter;
  return true;
}

/// The chances that 0, 1, 2... of `dice` dice show a face that is `odds` times as likely as all below it.
std::vector<double> chances_of_showing(int dice, double odds) {
  std::vector<double> chances(static_cast<std::size_t>(dice) + 1);
  // It starts from the likelier end, at 2^-max_dice or more, so it cannot underflow on the way to the peak.
  const double lesser_odds = std::min(odds, 1 / odds);
  double chance = std::pow(1 + lesser_odds, -dice);
  for (int showing = 0; showing <= dice; ++showing) {
    chances[static_cast<std::size_t>(showing)] = chance;
    chance *= lesser_odds * (dice - showing) / (showing + 1.0);
  }
  if (odds > 1) std::ranges::reverse(chances);
  return chances;
}

/// Deals the faces out from the highest down. A row is the answers so far and then the number of dice
/// placed, so throws that differ only in what no one asks about are never told apart.
Outcomes deal_faces(int count, const std::vector<Piece>& faces, std::span<const PoolQuestion> questions,
                    const std::function<void(std::size_t)>& spend) {
  const std::size_t width = questions.size();
  std::vector<double> next(width + 1);
  Outcomes finished{width};
  Outcomes open{width + 1};
  open.add(next, 1);

  std::vector<double> below{0};
  for (const Piece& face : faces) below.push_back(below.back() + face.chance);

  for (std::size_t which = faces.size(); open.size() > 0 && which-- > 0;) {
    const double face = faces[which].low;
    const double odds = which == 0 ? HUGE_VAL : faces[which].chance / below[which];
    Outcomes still_open{width + 1};
    std::vector<std::vector<double>> showing(static_cast<std::size_t>(count) + 1);  // By the dice placed.
    for (std::size_t index = 0; index < open.size(); ++index) {
      const auto row = open.row(index);
      const int before = static_cast<int>(row.back());
      spend(static_cast<std::size_t>(count - before + 1) * (width + 1));
      int placed = before;
      std::vector<double>& chances = showing.begin()[before];
      if (chances.empty()) chances = chances_of_showing(count - before, odds);
      for (const double chance : chances) {
        for (std::size_t at = 0; at < width; ++at) {
          next[at] = row[at] + contribution(questions[at], count, face, before, placed);
        }
        next.back() = placed;
        const auto matters = [&](const PoolQuestion& question) { return is_open(question, face, placed); };
        if (placed < count && std::ranges::any_of(questions, matters)) {
          still_open.add(next, open.chance(index) * chance);
        } else {
          finished.add({next.data(), width}, open.chance(index) * chance);
        }
        ++placed;
      }
    }
    open = still_open.merged();
  }
  return finished.merged();
}

}  // namespace

Outcomes read_pool(int count, int sides, Rethrow rethrow, std::span<const PoolQuestion> questions,
                   const std::function<void(std::size_t)>& spend) {
  const auto [keep, parameter] = questions.front();
  if (rethrow.at_most < 1 && !rethrow.explodes && questions.size() == 1 && count > 0 && parameter == 1 &&
      (keep == Keep::highest || keep == Keep::lowest)) {
    spend(static_cast<std::size_t>(sides));
    const Distribution best = best_of(count, sides);
    return Outcomes{keep == Keep::highest ? best : best.scaled(-1, sides + 1)};
  }
  spend(static_cast<std::size_t>(sides) / 4);
  return deal_faces(count, faces_of(sides, rethrow).pieces(), questions, spend);
}

}  // namespace battlecalc::formula
