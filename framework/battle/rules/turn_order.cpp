#include "framework/battle/rules/turn_order.hpp"

#include <fmt/format.h>
#include <cmath>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <utility>

#include "framework/chance/rounding.hpp"
#include "framework/document/errors.hpp"

namespace battlecalc::battle {
namespace {

void queue_pass(std::span<const Seat> seats, std::span<const int> turns, int pass, std::vector<Seat>& queue) {
  bool joins = false;
  for (const Seat& seat : seats) {
    joins = joins && seat.joins;
    if (turns[static_cast<std::size_t>(seat.unit)] <= pass) continue;
    queue.push_back({seat.unit, joins});
    joins = true;
  }
}

void queue_passes(std::span<const Seat> seats, std::span<const int> turns, std::vector<Seat>& queue) {
  int most = 0;
  for (const Seat& seat : seats) most = std::max(most, turns[static_cast<std::size_t>(seat.unit)]);
  for (int pass = 0; pass < most; ++pass) queue_pass(seats, turns, pass, queue);
}

constexpr std::size_t few_units = 16;

/// The highest first, and equals as they were. It counts those ahead of each, and so takes no branch on a
/// roll.
void sort_few(std::span<Initiative> units) {
  std::array<Initiative, few_units> listed;
  std::uint64_t ahead = 0;  // Four bits for each unit.
  for (std::size_t index = 0; index < units.size(); ++index) {
    const double value = (listed[index] = units[index]).value;
    std::uint64_t beaten = 0;
    for (std::size_t earlier = index; earlier-- > 0;)
      beaten = 16 * beaten + (value > listed[earlier].value ? 1 : 0);
    const std::uint64_t count = beaten * 0x1111111111111111 >> 60;
    ahead += beaten + ((index - count) << 4 * index);
  }
  for (std::size_t index = 0; index < units.size(); ++index, ahead /= 16) units[ahead % 16] = listed[index];
}

/// One value, at which rolls tie, or the stretch between two, in which they come in any order alike.
struct Band {
  bool is_point;
  std::vector<double> chances;  ///< Of each roll.
};

/// From the highest down.
std::vector<Band> bands_of(std::span<const Distribution> rolls) {
  std::vector<double> edges;
  for (const Distribution& roll : rolls) {
    for (const Piece& piece : roll.pieces()) edges.insert(edges.end(), {piece.low, piece.high});
  }
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end(), nearly_equal), edges.end());
  const auto edge_at = [&](double value) {
    return static_cast<std::size_t>(std::ranges::upper_bound(edges, value) - edges.begin() - 1);
  };

  std::vector<Band> bands(2 * edges.size() - 1);
  const auto add = [&](std::size_t band, std::size_t roll, double chance) {
    bands[band].is_point = band % 2 == 0;
    bands[band].chances.resize(rolls.size());
    bands[band].chances[roll] += chance;
  };
  for (std::size_t roll = 0; roll < rolls.size(); ++roll) {
    for (const Piece& piece : rolls[roll].pieces()) {
      const std::size_t low = edge_at(piece.low);
      const std::size_t high = edge_at(piece.high);
      if (low == high) add(2 * low, roll, piece.chance);
      for (std::size_t edge = low; edge < high; ++edge) {
        add(2 * edge + 1, roll, piece.chance * (edges[edge + 1] - edges[edge]) / (edges[high] - edges[low]));
      }
    }
  }
  std::erase_if(bands, [](const Band& band) { return band.chances.empty(); });
  std::ranges::reverse(bands);
  return bands;
}

/// Deals the bands out from the highest down. A ranking so far has 0 for each roll that is lower still.
class Ranker {
 public:
  Ranker(std::span<const Distribution> rolls, Chooser& chooser) : bands_(bands_of(rolls)), chooser_(chooser) {
    open_[std::vector<double>(rolls.size())] = 1;
    for (std::size_t roll = 0; roll < rolls.size(); ++roll) {
      std::size_t last = bands_.size() - 1;
      while (bands_[last].chances[roll] == 0) --last;
      last_band_.push_back(last);
    }
  }

  Rankings rank() && {
    for (std::size_t band = 0; band < bands_.size(); ++band) {
      for (const auto& [ranking, chance] : std::exchange(open_, {})) deal(band, ranking, chance);
    }
    Rankings all;
    for (const auto& [ranking, chance] : open_) {
      all.values.push_back(ranking);
      all.chances.push_back(chance);
    }
    return all;
  }

 private:
  void deal(std::size_t band, const std::vector<double>& ranking, double chance) {
    unsigned may = 0;
    unsigned must = 0;
    for (std::size_t roll = 0; roll < ranking.size(); ++roll) {
      if (ranking[roll] != 0 || bands_[band].chances[roll] == 0) continue;
      (last_band_[roll] == band ? must : may) |= 1U << roll;
    }
    for (unsigned some = may;; some = (some - 1) & may) {
      place(bands_[band], some | must, ranking, chance);
      if (some == 0) break;
    }
  }

  void place(const Band& band, unsigned chosen, std::vector<double> ranking, double chance) {
    std::vector<std::size_t> rolls;
    for (; chosen != 0; chosen &= chosen - 1) {
      rolls.push_back(static_cast<std::size_t>(std::countr_zero(chosen)));
      chance *= band.chances[rolls.back()] / (band.is_point ? 1 : static_cast<double>(rolls.size()));
    }
    const double lowest = std::ranges::min(ranking);
    do {
      spend();
      double value = lowest - 1;
      for (const std::size_t roll : rolls) ranking[roll] = band.is_point ? value : value--;
      open_[ranking] += chance;
    } while (!band.is_point && std::ranges::next_permutation(rolls).found);
  }

  void spend() {
    constexpr int most_work = 12'000'000;
    chooser_.charge(300);
    if (++work_ > most_work)
      throw Refusal(fmt::format("the initiative can fall in more ways than the limit of {}", most_work));
  }

  std::vector<Band> bands_;
  Chooser& chooser_;
  std::vector<std::size_t> last_band_;
  std::map<std::vector<double>, double> open_;
  int work_ = 0;
};

}  // namespace

void order_units(std::span<Initiative> units, Ties ties, Chooser& chooser, std::vector<Seat>& order) {
  int listed = 0;
  for (Initiative& each : units) {
    each.value = tidy_sum(0, each.value, std::abs(each.value));
    each.rank = listed++ + (ties == Ties::defender && each.side == Side::attacker ? INT32_MAX / 2 : 0);
  }
  const auto goes_before = [](const Initiative& one, const Initiative& other) {
    return one.value != other.value ? one.value > other.value : one.rank < other.rank;
  };
  if (units.size() <= few_units && ties != Ties::defender) {
    sort_few(units);
  } else if (!std::ranges::is_sorted(units, goes_before)) {
    std::ranges::sort(units, goes_before);
  }

  order.resize(units.size());
  const bool joins = ties == Ties::together || ties == Ties::alternate;
  for (std::size_t place = 0, first_equal = 0; place < units.size(); ++place) {
    if (ties >= Ties::together && units[place].value != units[first_equal].value) first_equal = place;
    order[place] = {units[place].unit, joins && place > first_equal};
    if (ties == Ties::coin)
      std::swap(order[place], order[place - chooser.pick_evenly(place - first_equal + 1)]);
  }
}

void queue_turns(std::span<const Seat> order, std::span<const int> turns, bool interleave, bool groups,
                 std::vector<Seat>& queue) {
  if (interleave) return queue_passes(order, turns, queue);
  for (std::size_t first = 0, end = 1; first < order.size(); first = end++) {
    while (end < order.size() && order[end].joins) ++end;
    if (groups && end > first + 1) {
      queue_passes(order.subspan(first, end - first), turns, queue);
      continue;
    }
    const std::size_t start = queue.size();
    for (const Seat& seat : order.subspan(first, end - first)) {
      for (int left = turns[static_cast<std::size_t>(seat.unit)]; left > 0; --left)
        queue.push_back({seat.unit, end > first + 1 && queue.size() > start});
    }
  }
}

Rankings rankings_of(std::span<const Distribution> rolls, Chooser& chooser) {
  constexpr std::size_t most_units = 30;
  constexpr int most_rolled = 8;
  const auto rolled =
      std::ranges::count_if(rolls, [](const Distribution& roll) { return roll.min() < roll.max(); });
  if (rolled > most_rolled || rolls.size() > most_units) {
    throw Refusal(fmt::format(
        "the initiative has too many orders: the exact solver's limit is {} units that roll it, among {}",
        most_rolled, most_units));
  }
  return Ranker{rolls, chooser}.rank();
}

}  // namespace battlecalc::battle
