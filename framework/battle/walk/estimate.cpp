#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "framework/battle/walk/battle_walker.hpp"

namespace battlecalc::battle {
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
  EndlessCount(BattleWalker& walker, Random& random) : walker_(walker), random_(random) {}

  bool is_found_in(std::uint64_t seed, double enough) {
    constexpr std::size_t most_steps = 64;
    walker_.begin({seed, 0});
    std::vector<Mark> marks;
    while (steps() < most_steps && !walker_.play(steps() + 1)) {
      Mark now{{}, records(), random_, steps()};
      now.rest = without_statuses();
      const auto same = std::ranges::find(marks, now.rest, &Mark::rest);
      if (same != marks.end() && same->records != now.records)
        return repeats(*same, now.steps - same->steps, enough);
      marks.push_back(std::move(now));
    }
    return false;
  }

 private:
  struct Mark {
    BattleWalker::Key rest;
    std::vector<double> records;
    Random random;
    std::size_t steps;
  };

  std::size_t steps() const { return walker_.progress().steps; }

  std::vector<double> records() const {
    const State& state = walker_.machine().state;
    return {state.records, state.record(state.units())};
  }

  BattleWalker::Key without_statuses() {
    State& state = walker_.machine().state;
    const std::vector<double> before = records();
    for (int unit = 0; unit < state.units(); ++unit)
      std::fill_n(state.record(unit) + 1, state.layout.visible - 1, 0);
    BattleWalker::Key key = walker_.state();
    walker_.play(0);
    std::ranges::copy(before, state.records);
    state.begin_epoch();
    return key;
  }

  /// Brent's method notices a count that comes round again.
  bool repeats(const Mark& start, std::size_t length, double enough) {
    std::vector<double> earlier;
    const auto laps = static_cast<std::size_t>(enough) / length + 1;
    for (std::size_t lap = 1; lap <= laps; ++lap) {
      random_ = start.random;
      for (std::size_t step = 0; step < length; ++step) {
        if (walker_.play(steps() + 1)) return false;
      }
      const State& state = walker_.machine().state;
      const std::span<const double> now{state.records, state.record(state.units())};
      if (std::ranges::equal(now, earlier)) return false;
      if (std::has_single_bit(lap)) earlier.assign(now.begin(), now.end());
    }
    return without_statuses() == start.rest;
  }

  BattleWalker& walker_;
  Random& random_;
};

}  // namespace

Player::Size BattleWalker::estimate_size(double enough) {
  constexpr std::size_t fewest_fights = 16;
  constexpr std::size_t most_steps = 6000;
  constexpr std::size_t steps_to_measure = 24;
  constexpr std::size_t most_words = 20'000;
  if (program_->start.size() > most_words) return {.states = HUGE_VAL};
  if (program_->layout.visible > 1 && !program_->has_actions && !program_->has_steps) {
    EndlessCount endless{*this, random_};
    for (std::uint64_t seed = 0; seed < fewest_fights; ++seed) {
      if (endless.is_found_in(seed, enough)) return {.is_endless = true};
    }
  }

  StateCount count;
  std::vector<Key> found;
  std::size_t fight = 0;
  std::size_t steps = 0;
  for (; fight < fewest_fights || (steps < most_steps && !count.is_well_covered()); ++fight) {
    begin({fight, 1});
    for (std::size_t own = 1; own <= most_steps / fewest_fights && !play(own); ++own, ++steps) {
      Key key = state();
      if (count.add(key, fight)) found.push_back(std::move(key));
    }
    ++steps;
  }

  Size size{.states = count.states(), .steps = static_cast<double>(steps) / static_cast<double>(fight)};
  if (!play(0)) {
    play(most_steps);
    size.steps = std::max(size.steps, static_cast<double>(progress().steps));
  }
  if (found.empty()) return size;
  MeasuringStep measure;
  double measured = 0;
  try {
    for (std::size_t index = 0; index < steps_to_measure; ++index) {
      // The second time, the tables that many states share have been made.
      const Key& key = found[index * found.size() / steps_to_measure];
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

}  // namespace battlecalc::battle
