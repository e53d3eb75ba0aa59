#include "framework/analysis/matrix/cycles.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace battlecalc {

void Tournament::add(PerSide<std::size_t> places, const Figures& figures, std::int64_t trials) {
  if (!figures.method) return;
  // A lead is a mean of numbers from -1 to 1, so this is at least two standard errors.
  const double doubt = figures.method == Method::exact ? 1e-7 : 2 / std::sqrt(static_cast<double>(trials));
  matchups_[places.attacker * units_ + places.defender] = {
      figures.outcomes[Outcome::attacker_win] - figures.outcomes[Outcome::defender_win], doubt};
}

bool Tournament::beats(std::size_t unit, std::size_t other) const {
  const Lead& attacking = matchups_[unit * units_ + other];
  const Lead& defending = matchups_[other * units_ + unit];
  return attacking.wins_over_losses - defending.wins_over_losses > attacking.doubt + defending.doubt;
}

std::vector<std::size_t> Tournament::shortest_cycle(std::size_t start) const {
  std::vector<std::optional<std::size_t>> beaten_by(units_);
  std::vector<std::size_t> queue{start};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::size_t unit = queue[next];
    if (beats(unit, start)) {
      std::vector<std::size_t> cycle{unit};
      while (cycle.back() != start) cycle.push_back(*beaten_by[cycle.back()]);
      return {cycle.rbegin(), cycle.rend()};
    }
    for (std::size_t other = 0; other < units_; ++other) {
      if (beaten_by[other] || !beats(unit, other)) continue;
      beaten_by[other] = unit;
      queue.push_back(other);
    }
  }
  return {};
}

std::vector<std::vector<std::size_t>> Tournament::cycles() const {
  std::vector<std::vector<std::size_t>> found;
  std::vector<bool> shown(units_);
  for (std::size_t unit = 0; unit < units_ && found.size() < max_cycles; ++unit) {
    if (shown[unit]) continue;
    std::vector<std::size_t> cycle = shortest_cycle(unit);
    for (const std::size_t member : cycle) shown[member] = true;
    if (!cycle.empty()) found.push_back(std::move(cycle));
  }
  return found;
}

}  // namespace battlecalc
