#include "framework/engine/play/summary.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <memory>
#include <utility>

#include "framework/engine/limits.hpp"
#include "framework/engine/play/weighing.hpp"

namespace battlecalc::play {

Summary::Summary(const BestPlay& played, Side side, const Settings& settings)
    : played_(played),
      side_(side),
      settings_(settings),
      facts_(facts_of(*played.program)),
      lessons_(lessons_of(played.game, side, facts_, settings)),
      affordable_(limits::work_of_many_choices * settings.effort / played.game->work()) {}

double Summary::own_worth(const SolvedGame& game) const {
  return side_ == Side::attacker ? game.worth(0) : -game.worth(0);
}

double Summary::best() const { return own_worth(*played_.game); }

std::optional<double> Summary::worth_if(const std::function<void(battle::Machine&)>& change) const {
  auto walker = std::make_unique<battle::BattleWalker>(played_.program, std::nullopt);
  change(walker->machine());
  try {
    Budget budget{limits::room_for_choices * limits::exact_work, settings_};
    return own_worth(SolvedGame{std::move(walker), played_.goal.value(), budget});
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

std::optional<double> Summary::worth_by(const Playbook& playbook) const {
  return worth_if(
      [&](battle::Machine& machine) { machine.chooser.tactics[side_] = playbook.tactic_for(machine); });
}

double Summary::regret_of(const Playbook& playbook) const {
  double regret = 0;
  for (const Lesson& lesson : lessons_)
    regret +=
        lesson.weight * (std::ranges::max(lesson.worths) - lesson.worths[lesson.taken_by(playbook, facts_)]);
  return regret;
}

std::vector<Playbook> Summary::improvements(const Playbook& playbook) const {
  constexpr double for_each_bound = 0.9;
  std::vector<Playbook> all = with_other_targets(playbook, lessons_);
  std::ranges::move(with_another_rule(playbook, lessons_, facts_, 0), std::back_inserter(all));
  const double regret = regret_of(playbook);
  std::vector<std::pair<double, Playbook>> ranked;
  for (Playbook& each : all) {
    const std::size_t bounds = each.rules.size() > playbook.rules.size() ? each.rules.back().when.size() : 0;
    const double gain = (regret - regret_of(each)) * std::pow(for_each_bound, bounds);
    if (gain > 0) ranked.emplace_back(gain, std::move(each));
  }
  std::ranges::stable_sort(ranked, std::greater{}, &std::pair<double, Playbook>::first);
  all.clear();
  for (auto& [gain, each] : ranked) all.push_back(std::move(each));
  return all;
}

Summary::Booked Summary::as_a_playbook() {
  constexpr int most_changes = 5;
  constexpr std::size_t most_tries = 3;
  constexpr double least_share =
      0.03;  // Of all that there is to gain. A change for less is not worth learning.
  Booked habit{{}, worth_by({})};
  const double gap = best() - habit.worth.value_or(best());
  if (gap <= 1e-9 * std::max(1.0, std::abs(best()))) return habit;

  // The lessons know only the states that best play meets, so where it is cheap each change is checked.
  const bool is_cheap = affordable_ > 4 * most_changes * most_tries;
  const double least_regret = least_share * regret_of({});
  Booked booked = habit;
  for (int changes = 0; changes < most_changes; ++changes) {
    std::vector<Playbook> tries = improvements(booked.playbook);
    tries.resize(std::min(tries.size(), is_cheap ? most_tries : 1));
    std::optional<Booked> next;
    for (Playbook& each : tries) {
      const std::optional<double> worth = is_cheap ? worth_by(each) : std::nullopt;
      if (is_cheap ? worth > (next ? *next->worth : *booked.worth) + least_share * gap
                   : regret_of(each) < regret_of(booked.playbook) - least_regret)
        next = {std::move(each), worth};
    }
    if (!next) break;
    booked = *std::move(next);
  }
  if (!booked.worth) booked.worth = worth_by(booked.playbook);
  return booked.worth > habit.worth ? booked : habit;
}

std::optional<double> Summary::loss_without(const battle::Ban& ban) {
  if (--affordable_ < 0) return std::nullopt;
  const std::optional<double> worth = worth_if([&](battle::Machine& machine) { machine.chooser.ban = ban; });
  if (!worth) return std::nullopt;
  const double loss = best() - *worth;
  return std::abs(loss) > 1e-9 * std::max(1.0, std::abs(best())) ? loss : 0;
}

}  // namespace battlecalc::play
