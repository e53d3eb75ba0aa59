#include "framework/engine/play/trials.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "framework/engine/budget.hpp"
#include "framework/engine/results/sums.hpp"

namespace battlecalc::play {
namespace {

bool is_between_deeds(const battle::Decision& decision) {
  const battle::Option& first = decision.options.front();
  return std::ranges::any_of(decision.options, [&](const battle::Option& option) {
    return option.action != first.action || option.item != first.item;
  });
}

}  // namespace

Estimate Estimate::of(std::span<const double> values) {
  Moments moments;
  for (const double value : values) moments.add(value);
  return {moments.mean,
          values.size() > 1 ? std::sqrt(moments.squares / (moments.weight - 1) / moments.weight) : 0};
}

Estimate Estimate::of_difference(std::span<const double> first, std::span<const double> second) {
  std::vector<double> differences(first.size());
  std::ranges::transform(first, second, differences.begin(), std::minus{});
  return of(differences);
}

Trials::Trials(std::shared_ptr<const battle::Program> program, const Goal& goal, const Settings& settings)
    : facts(facts_of(*program)),
      goal_(goal),
      settings_(settings),
      threads_(thread_count(settings)),
      walkers_([program] { return std::make_unique<battle::BattleWalker>(program, std::nullopt); }) {
  constexpr std::size_t pilots = 16;
  constexpr std::size_t times_the_longest = 8;
  most_steps_ = 5000 + 100 * static_cast<std::size_t>(program->cast.listed());
  std::size_t longest = 0;
  battle::BattleWalker& walker = *walkers_.local();
  for (std::size_t pilot = 0; pilot < pilots; ++pilot) {
    stop_if_asked(settings);
    play_one(walker, Side::attacker, fresh(1));
    usual_steps_ += static_cast<double>(walker.progress().steps) / pilots;
    longest = std::max(longest, walker.progress().steps);
  }
  most_steps_ = std::min(most_steps_, 200 + times_the_longest * longest);
}

std::size_t Trials::affordable(double times_the_trials) const {
  constexpr double most_trials = 200'000;
  constexpr double short_fight = 100;
  const double trials = std::min(most_trials, static_cast<double>(settings_.trials));
  return static_cast<std::size_t>(
      std::max(2.0, times_the_trials * trials * std::min(1.0, short_fight / usual_steps_)));
}

void Trials::for_each(const PerSide<Playbook>& playbooks, std::size_t count, const Body& body) {
  constexpr std::size_t block = 64;
  threads_.for_each(static_cast<std::int64_t>((count + block - 1) / block), [&](std::int64_t number) {
    battle::BattleWalker& walker = *walkers_.local();
    walker.machine().chooser.ban.reset();
    follow(playbooks, walker.machine());
    const std::size_t first = static_cast<std::size_t>(number) * block;
    for (std::size_t index = first; index < std::min(count, first + block); ++index) {
      if (index == first || usual_steps_ > 1000) stop_if_asked(settings_);
      body(walker, index);
    }
  });
}

double Trials::play_one(battle::BattleWalker& walker, Side side, std::uint64_t fight) const {
  walker.begin({~settings_.seed, fight});
  walker.play(most_steps_);
  return (side == Side::attacker ? 1 : -1) * goal_.worth_of(walker.finish({}));
}

std::vector<double> Trials::play(const PerSide<Playbook>& playbooks, Side side, std::uint64_t first,
                                 std::size_t count, const std::optional<battle::Ban>& ban) {
  std::vector<double> worths(count);
  for_each(playbooks, count, [&](battle::BattleWalker& walker, std::size_t index) {
    walker.machine().chooser.ban = ban;
    worths[index] = play_one(walker, side, first + index);
  });
  return worths;
}

std::vector<Lesson> Trials::watch(const PerSide<Playbook>& playbooks, Side side) {
  constexpr std::size_t most_fights = 200;
  constexpr std::size_t enough = 3000;
  std::vector<Lesson> lessons;
  battle::BattleWalker& walker = *walkers_.local();
  battle::Chooser& chooser = walker.machine().chooser;
  chooser.ban.reset();
  follow(playbooks, walker.machine());
  chooser.witness = [&](const battle::Decision& decision, std::size_t taken) {
    if (decision.side == side) lessons.emplace_back(walker.machine(), decision, facts).shares[taken] = 1;
  };
  std::size_t fights = 0;
  for (; fights < std::min(most_fights, affordable(1)) && lessons.size() < enough; ++fights)
    play_one(walker, side, fresh(1));
  chooser.witness = nullptr;
  for (Lesson& lesson : lessons) lesson.weight = 1 / static_cast<double>(fights);
  return lessons;
}

std::optional<Lesson> Trials::experiment_on(battle::BattleWalker& walker, const Playbook& playbook, Side side,
                                            std::uint64_t fight) const {
  battle::Tactic& tactic = walker.machine().chooser.tactics[side];
  const battle::Tactic usual = tactic;
  std::size_t met = 0;
  std::size_t tested = SIZE_MAX;
  std::size_t option = 0;
  std::optional<Lesson> lesson;
  tactic = [&](const battle::Decision& decision) {
    if (!is_between_deeds(decision) || met++ != tested) return usual(decision);
    if (!lesson) {
      const Lesson& made = lesson.emplace(walker.machine(), decision, facts);
      // The first try is of any deed but the one that has been played.
      const Deed& played = made.situation.options[made.taken_by(playbook, facts)].deed;
      while (made.situation.options[option].deed == played) ++option;
      option = playbook.aim(made.situation, made.situation.options[option].deed);
    }
    return std::optional{option};
  };
  const double as_played = play_one(walker, side, fight);
  const std::size_t decisions = std::exchange(met, 0);
  if (decisions > 0) {
    tested = Random{fight, 0}.below(decisions);
    const double first_try = play_one(walker, side, fight);
    const Situation& situation = lesson.value().situation;
    std::ranges::fill(lesson->worths, as_played);
    lesson->worths[option] = first_try;
    lesson->weight = static_cast<double>(decisions);
    const Deed& played = situation.options[lesson->taken_by(playbook, facts)].deed;
    for (++option; option < situation.options.size(); ++option) {
      const Deed& deed = situation.options[option].deed;
      if (deed == played || playbook.aim(situation, deed) != option) continue;
      met = 0;
      lesson->worths[option] = play_one(walker, side, fight);
    }
  }
  tactic = usual;
  return lesson;
}

std::vector<Lesson> Trials::experiment(const PerSide<Playbook>& playbooks, Side side, std::size_t count) {
  std::vector<std::optional<Lesson>> results(count);
  const std::uint64_t first = fresh(count);
  for_each(playbooks, count, [&](battle::BattleWalker& walker, std::size_t index) {
    results[index] = experiment_on(walker, playbooks[side], side, first + index);
  });
  std::vector<Lesson> lessons;
  for (std::optional<Lesson>& result : results) {
    if (result) lessons.push_back(*std::move(result));
  }
  return lessons;
}

}  // namespace battlecalc::play
