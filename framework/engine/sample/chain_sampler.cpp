#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <thread>
#include <utility>

#include "framework/document/errors.hpp"
#include "framework/engine/budget.hpp"
#include "framework/engine/limits.hpp"
#include "framework/engine/sample/remembered_steps.hpp"
#include "framework/engine/sample/sampler.hpp"
#include "framework/engine/sample/stalemate.hpp"

namespace battlecalc {
namespace {

/// What the pilot, a fight that is played before the trials, may use. It shows whether they all could be.
struct Allowance {
  double work = HUGE_VAL;
  double steps = HUGE_VAL;
};

/// Plays one fight at a time.
class ChainSampler final : public Sampler {
 public:
  /// A `walker` that has played before has its tables and code made already.
  ChainSampler(const Chain& chain, const Settings& settings, Allowance allowance,
               std::unique_ptr<Walker> walker)
      : chain_(chain), settings_(settings), allowance_(allowance) {
    start_with(walker ? std::move(walker) : chain_.walker());
  }

  Sums sample(Random random, std::int64_t fights) override {
    constexpr std::size_t most_bytes = 64 << 20;
    Sums sums{.counters = std::vector<double>(chain_.counters)};
    for (std::int64_t count = 0; count < fights; ++count) {
      if (count % 16 == 0 || longest_ > 1000) stop_if_asked(settings_);
      if (player_ != nullptr && player_->bytes() > most_bytes) start_with(chain_.walker());
      const Random own{random.bits(), 0};
      std::optional<bool> has_ended;
      while (!(has_ended = play(own))) is_wary_ = true;
      longest_ = std::max(longest_, std::min(fights_->progress().steps, most_steps() / 8));
      add_fight(*has_ended, sums);
    }
    return sums;
  }

  Binned take_bins() override {
    if (remembered_) remembered_->forget();
    durations_.add_to(binned_.duration);
    for (const Side side : both_sides) {
      health_left_[side].add_to(binned_.health_left[side]);
      losses_[side].add_to(binned_.losses[side]);
      damage_[side].add_to(binned_.damage_per_attack[side]);
    }
    binned_.measures.resize(measures_.size());
    for (std::size_t i = 0; i < measures_.size(); ++i) measures_[i].add_to(binned_.measures[i]);
    return std::move(binned_);
  }

  std::size_t longest() const { return longest_; }
  std::unique_ptr<Walker> take_walker() && { return std::move(walker_); }

 private:
  void start_with(std::unique_ptr<Walker> walker) {
    walker_ = std::move(walker);
    stalemates_.emplace(*walker_);
    if (chain_.remembers_steps) {
      fights_ = &remembered_.emplace(*walker_, settings_.distributions ? &binned_ : nullptr);
      return;
    }
    fights_ = player_ = walker_->player();
    if (settings_.distributions && chain_.has_one_blow_a_step)
      player_->listen([this](Side side, double damage) { damage_[side].add(damage); });
  }

  /// Whether the fight ends. Watching for a stalemate at every state is slow, so it starts only once a fight
  /// is caught in one. That fight gives nothing, to be played again and stopped where the stalemate begins.
  std::optional<bool> play(Random random) {
    constexpr std::size_t stretch = 1024;
    const std::size_t stride = is_wary_ || std::isfinite(allowance_.work) ? 1 : stretch;
    fights_->begin(random);
    for (std::size_t steps = 0; !fights_->play(steps); steps += stride) {
      if (is_wary_ && stalemates_->are_known_to_contain(fights_->state())) return false;
      if (stride == 1) check_work();
      if (steps == 0 || steps % stretch != 0) continue;
      check_length(steps);
      // At lengths that double and that no finished fight has come near, so that searches stay rare.
      if (std::has_single_bit(steps) && steps > 2 * longest_ + 16 * chain_.units && is_in_a_stalemate())
        return std::nullopt;
    }
    return true;
  }

  /// The search has a limit of its own, and trials do not repeat it, so its work is not the fight's.
  bool is_in_a_stalemate() {
    const double before = fights_->work();
    const bool is_caught = stalemates_->contain(fights_->state());
    allowance_.work += fights_->work() - before;
    return is_caught;
  }

  std::size_t most_steps() const {
    return std::max(limits::sampled_steps, limits::sampled_steps_of_a_unit * chain_.units);
  }

  void check_work() const {
    if (fights_->work() <= allowance_.work) return;
    throw Refusal(fmt::format("the fight is too long to simulate: one passes the limit of {} steps of work",
                              fmt::group_digits(std::llround(limits::work_of_a_fight))));
  }

  void check_length(std::size_t steps) const {
    stop_if_asked(settings_);
    if (steps < most_steps() && static_cast<double>(steps) <= allowance_.steps) return;
    const std::string busiest = fights_->busiest();
    const std::string cause = busiest.empty() ? "" : "; it may never end, as " + busiest;
    if (steps >= most_steps()) {
      throw Refusal(
          fmt::format("the fight is too long to simulate: the limit is {} steps{}", most_steps(), cause));
    }
    throw Refusal(
        fmt::format("the fight is too long to simulate {} times: one took over {} steps, and the limit is "
                    "{:.0g} in all{}",
                    settings_.trials, steps, limits::steps_of_long_fights, cause));
  }

  void add_fight(bool has_ended, Sums& sums) {
    const Ending& ending = fights_->finish(sums.counters);
    const Progress& progress = fights_->progress();
    const double duration = progress.ticks / static_cast<double>(chain_.ticks_per_unit);
    if (has_ended) {
      sums.add_length(ending.outcome, duration, progress.attacks, 1);
    } else {
      sums.add_endless(1);
    }
    sums.add_ending(ending, 1);
    for (const Side side : both_sides)
      sums.damage_taken[side].add(has_ended ? progress.damage[side] : Moments::endless);
    if (!settings_.distributions) return;
    for (const Side side : both_sides) {
      health_left_[side].add(ending.health_left[side]);
      losses_[side].add(ending.losses[side]);
    }
    if (has_ended) durations_.add(duration);
    if (measures_.size() < ending.measures.size()) measures_.resize(ending.measures.size());
    for (std::size_t i = 0; i < ending.measures.size(); ++i) {
      if (std::isfinite(ending.measures[i])) measures_[i].add(ending.measures[i]);
    }
  }

  const Chain& chain_;
  const Settings& settings_;
  Allowance allowance_;
  std::unique_ptr<Walker> walker_;
  std::optional<RememberedSteps> remembered_;
  Player* player_ = nullptr;
  Playthrough* fights_ = nullptr;  ///< One of those two.
  std::optional<Stalemates> stalemates_;
  bool is_wary_ = false;
  std::size_t longest_ = 0;
  Binned binned_;
  CountedBins durations_;
  PerSide<CountedBins> health_left_;
  PerSide<CountedBins> losses_;
  PerSide<CountedBins> damage_;
  std::vector<CountedBins> measures_;
};

}  // namespace

Evaluation simulate_chain(const Chain& chain, const Settings& settings, bool is_aside) {
  constexpr double long_fight = 10'000;
  constexpr double fewest_trials = 50;
  const double steps =
      is_aside ? limits::steps_aside / fewest_trials
               : std::max(long_fight, limits::steps_of_long_fights / static_cast<double>(settings.trials));
  ChainSampler pilot{chain,
                     settings,
                     {is_aside ? limits::work_of_a_fight / fewest_trials : limits::work_of_a_fight, steps},
                     nullptr};
  const bool pilot_is_endless = pilot.sample({settings.seed, UINT64_MAX}, 1).endless > 0;

  Settings used = settings;
  if (is_aside) {
    // Trials that are many anyway may take as many steps as a short fight has.
    constexpr double short_fight = 400;
    const double affordable =
        std::max(limits::steps_aside, short_fight * static_cast<double>(settings.trials)) /
        static_cast<double>(std::max<std::size_t>(1, pilot.longest()));
    used.trials = std::min(settings.trials, static_cast<std::int64_t>(affordable));
    if (pilot_is_endless) throw Refusal("the fight may never end");
  }
  std::unique_ptr<Walker> spare = std::move(pilot).take_walker();
  const auto make_sampler = [&, caller = std::this_thread::get_id()] {
    const bool is_caller = std::this_thread::get_id() == caller;
    return std::make_unique<ChainSampler>(chain, used, Allowance{}, is_caller ? std::move(spare) : nullptr);
  };
  Evaluation evaluation = sample_in_blocks(make_sampler, used);
  // Each thread counts the attacks of the stalemate that made it wary, which would make the bytes vary.
  if (evaluation.sums.endless > 0) evaluation.binned.damage_per_attack = {};
  return evaluation;
}

}  // namespace battlecalc
