#include "framework/engine/play/search.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "framework/engine/play/trials.hpp"

namespace battlecalc::play {
namespace {

/// Improves one side's playbook a change at a time, against the other's as it stands.
class PlaybookSearch {
 public:
  static constexpr int most_rounds = 6;

  PlaybookSearch(Trials& trials, PerSide<Playbook>& playbooks, Side side, double effort)
      : trials_(trials), playbooks_(playbooks), side_(side), fights_(trials.affordable(effort / 3)) {}

  void run(const std::function<void()>& after_each_round) {
    for (int round = 0, idle = 0; round < most_rounds && idle < 2; ++round) {
      std::optional<Playbook> leader = race(candidates(idle > 0));
      if (leader && beats(*leader, playbooks_[side_], fights_ / 2)) {
        playbooks_[side_] = *std::move(leader);
        idle = 0;
      } else {
        ++idle;
      }
      after_each_round();
    }
    if (!playbooks_[side_].empty() && !beats(playbooks_[side_], {}, fights_)) playbooks_[side_] = {};
  }

 private:
  struct Runner {
    Playbook playbook;
    double total = 0;
  };

  PerSide<Playbook> with(const Playbook& own) const {
    PerSide<Playbook> both = playbooks_;
    both[side_] = own;
    return both;
  }

  std::vector<double> play(const Playbook& own, std::uint64_t first, std::size_t count) {
    return trials_.play(with(own), side_, first, count);
  }

  /// Some gains take two changes, of which the first alone gains nothing: to wait, say, and then to strike at
  /// the right time. So a search that is stuck tries each deed always, and looks for the exception.
  std::vector<Playbook> candidates(bool is_stuck) {
    constexpr std::size_t most_bases = 4;
    constexpr std::size_t rules_on_each = 3;
    const Playbook& own = playbooks_[side_];
    const std::vector<Lesson> seen = trials_.watch(playbooks_, side_);
    std::vector<Playbook> all = with_other_targets(own, seen);
    std::size_t most_deeds = 0;
    for (const Lesson& lesson : seen) {
      const std::vector<Situation::Offered>& options = lesson.situation.options;
      std::size_t deeds = 1;
      for (std::size_t index = 1; index < options.size(); ++index)
        deeds += static_cast<std::size_t>(options[index].deed != options[index - 1].deed);
      most_deeds = std::max(most_deeds, deeds);
    }
    if (most_deeds < 2) return all;
    std::vector<Playbook> bases{own};
    if (is_stuck) {
      bases = with_a_deed_always(own, seen, trials_.facts);
      bases.resize(std::min(bases.size(), most_bases));
      all.insert(all.end(), bases.begin(), bases.end());
    }
    for (const Playbook& base : bases) {
      const std::vector<Lesson> lessons =
          trials_.experiment(with(base), side_, fights_ / most_deeds / bases.size());
      std::vector<Playbook> longer = with_another_rule(base, lessons, trials_.facts, 1);
      if (is_stuck) longer.resize(std::min(longer.size(), rules_on_each));
      std::ranges::move(longer, std::back_inserter(all));
    }
    return all;
  }

  /// Successive halving (Karnin, Koren and Somekh): each stage has as many fights, and half the runners.
  std::optional<Playbook> race(std::vector<Playbook> playbooks) {
    constexpr std::size_t fewest_fights = 4;
    std::vector<Runner> runners;
    for (Playbook& playbook : playbooks) runners.push_back({std::move(playbook)});
    if (runners.empty()) return std::nullopt;
    const auto stages = static_cast<std::size_t>(std::bit_width(runners.size() - 1));
    while (runners.size() > 1) {
      const std::size_t count = std::max(fewest_fights, fights_ / stages / runners.size());
      const std::uint64_t first = trials_.fresh(count);
      for (Runner& runner : runners)
        runner.total += static_cast<double>(count) * Estimate::of(play(runner.playbook, first, count)).mean;
      std::ranges::stable_sort(runners, std::greater{}, &Runner::total);
      runners.resize((runners.size() + 1) / 2);
    }
    return std::move(runners.front().playbook);
  }

  /// On fresh fights, and by more than luck is likely to give.
  bool beats(const Playbook& one, const Playbook& other, std::size_t count) {
    constexpr double errors = 1.5;
    const std::uint64_t first = trials_.fresh(count);
    const Estimate gain = Estimate::of_difference(play(one, first, count), play(other, first, count));
    return count > 1 && gain.mean > errors * gain.error;
  }

  Trials& trials_;
  PerSide<Playbook>& playbooks_;
  Side side_;
  std::size_t fights_;  ///< For each of a round's experiments, its race and its check.
};

}  // namespace

PerSide<Playbook> search_playbooks(const std::shared_ptr<const battle::Program>& program, const Goal& goal,
                                   const Settings& settings) {
  std::vector<Side> turns;
  for (const Side side : both_sides) {
    if (program->scenario.plays_best[side]) turns.push_back(side);
  }
  // Each may have an answer to what the other has found.
  if (turns.size() == 2) turns.insert(turns.end(), {Side::attacker, Side::defender});

  Trials trials{program, goal, settings};
  PerSide<Playbook> playbooks;
  double rounds = 0;
  for (const Side side : turns) {
    PlaybookSearch{trials, playbooks, side, turns.size() == 1 ? 1.5 : 0.75}.run([&] {
      if (settings.on_progress)
        settings.on_progress(++rounds / PlaybookSearch::most_rounds / static_cast<double>(turns.size()));
    });
  }
  return playbooks;
}

}  // namespace battlecalc::play
