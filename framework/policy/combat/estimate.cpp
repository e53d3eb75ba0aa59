#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "framework/policy/combat/battle_walker.hpp"

namespace battlecalc::combat {
namespace {

/// Counts the states that sampled fights meet. Chao's estimator says how many more there must be, from how
/// many only one fight met and how many two did.
class StateCount {
 public:
  /// True if no fight has met it before.
  bool add(StateView state, std::size_t fight) {
    const std::uint32_t id = states_.intern(state);
    const bool is_new = id == seen_.size();
    if (is_new) seen_.push_back({0, SIZE_MAX});
    Seen& seen = seen_[id];
    if (std::exchange(seen.last_fight, fight) == fight) return false;
    --met_by_[std::min<std::size_t>(seen.fights, 3)];
    ++met_by_[std::min<std::size_t>(++seen.fights, 3)];
    ++meetings_;
    return is_new;
  }

  double states() const {
    return static_cast<double>(seen_.size()) + met_by_[1] * (met_by_[1] - 1) / (2 * (met_by_[2] + 1));
  }
  /// Whether most of what a fight meets has been met before.
  bool is_well_covered() const { return 4 * met_by_[1] < meetings_; }

 private:
  struct Seen {
    std::size_t fights;
    std::size_t last_fight;
  };

  Interner states_;
  std::vector<Seen> seen_;
  std::array<double, 4> met_by_{};
  double meetings_ = 0;
};

/// Learns what a step costs, and gives up on one that costs too much.
class MeasuringStep final : public Step {
 public:
  struct TooMuch {};

  double draw(std::string_view /*why*/) override { return detail::unremarkable_draw; }
  void charge(double units) override {
    constexpr double most_work = 3e6;
    if ((work += units) > most_work) throw TooMuch{};
  }

  double work = 0;
  double branches = 0;

 private:
  void take(const Effort& /*effort*/, std::span<const double> chances, const Follower& /*follow*/) override {
    branches += static_cast<double>(chances.size());
  }
};

/// Whether a status grows without end, in that repeating some stretch of one fight, with the same rolls,
/// comes back to the same state but for the statuses, and they are new each of `enough` times.
class EndlessCount {
 public:
  EndlessCount(Fight& fight, Random& random, BattleWalker& walker)
      : fight_(fight), random_(random), walker_(walker) {}

  bool is_found_in(std::uint64_t seed, double enough) {
    constexpr std::size_t most_steps = 64;
    walker_.begin({seed, 0});
    std::vector<Mark> marks;
    while (fight_.progress.steps < most_steps && !walker_.play(fight_.progress.steps + 1)) {
      Mark now{without_statuses(), fight_.state.records, random_, fight_.progress.steps};
      const auto same = std::ranges::find(marks, now.rest, &Mark::rest);
      if (same != marks.end() && same->records != now.records)
        return repeats(*same, now.steps - same->steps, enough);
      marks.push_back(std::move(now));
    }
    return false;
  }

 private:
  struct Mark {
    State rest;
    std::vector<double> records;
    Random random;
    std::size_t steps;
  };

  State without_statuses() {
    const std::vector<double> records = fight_.state.records;
    for (std::size_t word = 0; word < records.size(); ++word) {
      const std::size_t index = word % fight_.state.width;
      if (index > 0 && index <= fight_.lineup.duel.statuses.size()) fight_.state.records[word] = 0;
    }
    State key = walker_.state();
    fight_.state.records = records;
    return key;
  }

  /// Brent's method notices a count that comes round again.
  bool repeats(const Mark& start, std::size_t steps, double enough) {
    std::vector<double> earlier;
    const auto laps = static_cast<std::size_t>(enough) / steps + 1;
    for (std::size_t lap = 1; lap <= laps; ++lap) {
      random_ = start.random;
      if (walker_.play(fight_.progress.steps + steps) || fight_.state.records == earlier) return false;
      if (std::has_single_bit(lap)) earlier = fight_.state.records;
    }
    return without_statuses() == start.rest;
  }

  Fight& fight_;
  Random& random_;
  BattleWalker& walker_;
};

}  // namespace

Player::Size BattleWalker::estimate_size(double enough) {
  constexpr std::size_t fewest_fights = 16;
  constexpr std::size_t most_steps = 6000;
  constexpr std::size_t steps_to_measure = 24;
  if (!lineup_->duel.statuses.empty() && lineup_->actions.size() == 1) {
    EndlessCount endless{played(), random_, *this};
    for (std::uint64_t seed = 0; seed < fewest_fights; ++seed) {
      if (endless.is_found_in(seed, enough)) return {.is_endless = true};
    }
  }

  StateCount count;
  std::vector<State> found;
  std::size_t fight = 0;
  std::size_t steps = 0;
  for (; fight < fewest_fights || (steps < most_steps && !count.is_well_covered()); ++fight) {
    begin({fight, 1});
    for (std::size_t own = 1; own <= most_steps / fewest_fights && !play(own); ++own, ++steps) {
      State key = state();
      if (count.add(key, fight)) found.push_back(std::move(key));
    }
    ++steps;
  }

  Size size{.states = count.states(), .steps = static_cast<double>(steps) / static_cast<double>(fight)};
  if (!play(0)) {
    play(most_steps);
    size.steps = std::max(size.steps, static_cast<double>(progress().steps));
  }
  if (count.is_well_covered() || found.empty()) return size;
  MeasuringStep measure;
  double measured = 0;
  try {
    for (std::size_t index = 0; index < steps_to_measure; ++index) {
      // The second time, the tables that many states share have been made.
      const State& key = found[index * found.size() / steps_to_measure];
      MeasuringStep first;
      step(key, first);
      ++measured;
      step(key, measure);
    }
  } catch (const MeasuringStep::TooMuch&) {
    measured = std::max(measured, 1.0);
    measure.work = std::max(measure.work, 1e6);
  }
  size.branches = size.states * measure.branches / measured;
  size.work = size.states * measure.work / measured;
  return size;
}

}  // namespace battlecalc::combat
