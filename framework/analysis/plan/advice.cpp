#include "framework/analysis/plan/advice.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <utility>

#include "framework/analysis/common/parallel_rows.hpp"
#include "framework/engine/play/lessons.hpp"
#include "framework/engine/play/summary.hpp"
#include "framework/engine/play/trials.hpp"
#include "framework/engine/play/walkthrough.hpp"
#include "framework/engine/play/weighing.hpp"
#include "framework/engine/play/wording.hpp"
#include "framework/engine/run.hpp"

namespace battlecalc {
namespace {

/// Follows a fight from its start, the likeliest way first, as far as the side's first choice.
class JunctureFinder {
 public:
  JunctureFinder(play::Walkthrough& walkthrough, Side side) : walkthrough_(walkthrough), side_(side) {}

  std::vector<Advice::Juncture> find(Settings settings) && {
    constexpr std::size_t most_positions = 3000;
    constexpr std::size_t most_shown = 3;
    constexpr double too_rare = 1e-7;
    constexpr double noticeable = 1e-4;
    reach(walkthrough_.start(), 1);
    while (!open_.empty() && reached_ < most_positions) {
      stop_if_asked(settings);
      const auto likeliest =
          std::ranges::max_element(open_, {}, [](const auto& each) { return each.second.chance; });
      const Reached from = std::move(open_.extract(likeliest).mapped());
      if (from.chance < too_rare) break;
      go_on(from);
    }
    double unexplored = 0;
    for (const auto& [key, each] : open_) unexplored += each.chance;
    if (found_.empty()) dive();
    std::vector<Reached> found;
    for (auto& [key, each] : found_) found.push_back(std::move(each));
    std::ranges::stable_sort(found, std::greater{}, &Reached::chance);
    const bool is_drawn =
        !found.empty() && (found.front().position.rests_on_the_seed || unexplored > noticeable);
    found.resize(std::min(found.size(), is_drawn ? 1 : most_shown));
    settings.trials = 1 + settings.trials / std::max<std::int64_t>(1, std::ssize(found));
    std::vector<Advice::Juncture> junctures;
    for (const auto& [position, chance] : found) {
      const bool is_known = !is_drawn && !position.rests_on_the_seed;
      junctures.push_back({is_known ? std::optional{std::min(chance, 1.0)} : std::nullopt,
                           walkthrough_.lines_of(position), standing_at(position), position.choice->unit,
                           walkthrough_.ways_from(position, settings)});
    }
    return junctures;
  }

 private:
  struct Reached {
    play::Position position;
    double chance = 0;
  };

  void reach(play::Position position, double chance) {
    ++reached_;
    if (position.next == play::Position::Next::end) return;
    const bool is_found = is_its_choice(position);
    // The side cannot tell what the other has chosen at the same time.
    std::vector<double> key = position.block;
    for (const play::Position::Decided& decided : position.decided) {
      if (!is_found) key.push_back(decided.option ? static_cast<double>(*decided.option) : -1);
    }
    const auto [place, is_new] = (is_found ? found_ : open_).try_emplace(std::move(key));
    if (is_new) place->second.position = std::move(position);
    place->second.chance += chance;
  }

  /// Where there are too many ways to follow, one is drawn.
  void dive() {
    constexpr std::size_t most_steps = 5000;
    Random random{0, 0};
    for (std::size_t steps = 0; steps < most_steps && found_.empty() && !open_.empty();) {
      play::Position position = std::move(open_.extract(open_.begin()).mapped().position);
      for (; steps < most_steps && position.next != play::Position::Next::end && !is_its_choice(position);
           ++steps)
        walkthrough_.take_by_chance(position, random);
      if (is_its_choice(position)) reach(std::move(position), 0);
    }
  }

  bool is_its_choice(const play::Position& position) const {
    return position.choice && position.choice->side == side_;
  }

  std::vector<Advice::Standing> standing_at(const play::Position& position) {
    std::vector<Advice::Standing> standing;
    for (play::Walkthrough::Fighter& fighter : walkthrough_.fighters_at(position)) {
      if (fighter.health > 0)
        standing.push_back(
            {std::move(fighter.name), fighter.side, fighter.health, std::move(fighter.standing.statuses)});
    }
    return standing;
  }

  void go_on(const Reached& from) {
    const auto take = [&](std::optional<std::size_t> id, double chance) {
      if (chance <= 0) return;
      play::Position after = from.position;
      walkthrough_.take(after, id);
      reach(std::move(after), from.chance * chance);
    };
    if (const auto& choice = from.position.choice) {
      for (const play::Way& option : choice->options) take(option.id, option.chance);
      return;
    }
    for (std::size_t id = 0; id < from.position.chances.size(); ++id) take(id, from.position.chances[id]);
  }

  play::Walkthrough& walkthrough_;
  Side side_;
  std::map<std::vector<double>, Reached> open_;
  std::map<std::vector<double>, Reached> found_;
  std::size_t reached_ = 0;
};

class Adviser {
 public:
  Adviser(Advice& advice, const play::BestPlay& played)
      : advice_(advice), fight_(advice.fight), side_(advice.side), played_(played) {}

  void advise() {
    play::Walkthrough walkthrough{*fight_.ruleset, fight_.scenario, stretch(0.6, 0.7), &played_};
    advice_.junctures = JunctureFinder{walkthrough, side_}.find(fight_.settings);
    // What best play takes comes first, and of that the habit.
    const double up = advice_.goal.seen_by(side_, 1) - advice_.goal.seen_by(side_, 0);
    for (Advice::Juncture& juncture : advice_.junctures) {
      std::ranges::stable_sort(juncture.options, std::greater{}, [&](const play::Way& option) {
        return std::pair{option.error ? 0 : option.chance, up * option.value.value_or(0)};
      });
    }
    advice_.best = figure_in(advice_.result);
    advice_.habit = by_habit();
    if (played_.game) {
      sum_up_solved_play();
    } else {
      sum_up_found_play();
    }
  }

 private:
  Settings stretch(double from, double to) const { return for_a_stretch(fight_.settings, from, to); }

  std::optional<Advice::Figure> figure_in(const Result& result) const {
    const Metric* metric = result.metrics.find(advice_.goal.metric_for(side_).name);
    if (metric == nullptr || !metric->value) return std::nullopt;
    return Advice::Figure{*metric->value, metric->standard_error};
  }

  std::optional<Advice::Figure> by_habit() const {
    Scenario scenario = fight_.scenario;
    scenario.plays_best[side_] = false;
    Settings settings = stretch(0.7, 0.8);
    settings.distributions = false;
    settings.metrics = {advice_.goal.metric_for(side_).name};
    for (const Method method : {played_.game ? Method::exact : Method::simulate, Method::simulate}) {
      settings.method = method;
      try {
        return figure_in(run(*fight_.ruleset, scenario, settings));
      } catch (const Refusal&) {  // NOLINT(bugprone-empty-catch): the advice stands without it.
      }
    }
    return std::nullopt;
  }

  /// `loss_without` gives nothing for a deed that it has not weighed.
  void list_actions(std::span<const play::Lesson> lessons,
                    const std::function<std::optional<Advice::Figure>(const battle::Ban&)>& loss_without) {
    advice_.has_choices = !lessons.empty() || !advice_.junctures.empty();
    std::vector<play::Deed> deeds;
    for (const play::Lesson& lesson : lessons) {
      for (std::size_t option = 0; option < lesson.shares.size(); ++option) {
        const play::Deed& deed = lesson.situation.options[option].deed;
        if (deed.action == nullptr) continue;
        const auto place = static_cast<std::size_t>(std::ranges::find(deeds, deed) - deeds.begin());
        if (place == deeds.size()) {
          deeds.push_back(deed);
          advice_.actions.push_back({deed.words, 0});
        }
        advice_.actions[place].chosen += lesson.weight * lesson.shares[option];
      }
    }
    for (std::size_t place = 0; place < deeds.size(); ++place) {
      const auto& [action, item, words] = deeds[place];
      if (action->is_optional || action->inline_steps || action->for_each)
        advice_.actions[place].loss = loss_without({side_, action, item});
    }
    std::ranges::stable_sort(advice_.actions, std::greater{}, &Advice::Action::chosen);
  }

  void sum_up_solved_play() {
    const Settings settings = stretch(0.8, 1);
    play::Summary summary{played_, side_, settings};
    advice_.best = {advice_.goal.seen_by(side_, summary.best())};
    const auto [playbook, worth] = summary.as_a_playbook();
    advice_.rules = play::playbook_in_words(playbook, *played_.program, side_);
    if (worth) advice_.by_rules = {advice_.goal.seen_by(side_, *worth)};
    list_actions(summary.lessons(), [&](const battle::Ban& ban) {
      const std::optional<double> loss = summary.loss_without(ban);
      return loss ? std::optional{Advice::Figure{*loss}} : std::nullopt;
    });
  }

  void sum_up_found_play() {
    constexpr std::size_t most_weighed = 16;
    advice_.rules = play::playbook_in_words(played_.playbooks[side_], *played_.program, side_);
    advice_.by_rules = advice_.best;
    Settings settings = fight_.settings;
    ++settings.seed;  // The search has had the seed's own fights.
    play::Trials trials{played_.program, advice_.goal, settings};
    const std::size_t count = trials.affordable(0.25);
    const std::uint64_t first = trials.fresh(count);
    std::vector<double> with_all;
    std::size_t weighed = 0;
    list_actions(trials.watch(played_.playbooks, side_),
                 [&](const battle::Ban& ban) -> std::optional<Advice::Figure> {
                   if (++weighed > most_weighed) return std::nullopt;
                   if (with_all.empty()) with_all = trials.play(played_.playbooks, side_, first, count);
                   const play::Estimate loss = play::Estimate::of_difference(
                       with_all, trials.play(played_.playbooks, side_, first, count, ban));
                   return Advice::Figure{loss.mean, loss.error};
                 });
  }

  Advice& advice_;
  const Fight& fight_;
  Side side_;
  const play::BestPlay& played_;
};

}  // namespace

Advice advise(Fight fight, std::optional<Side> side) {
  Scenario& scenario = fight.scenario;
  const Side own =
      side.value_or(scenario.plays_best == PerSide<bool>{false, true} ? Side::defender : Side::attacker);
  scenario.plays_best[own] = true;
  const Ruleset& ruleset = *fight.ruleset;
  const play::BestPlay played{ruleset, scenario, for_a_stretch(fight.settings, 0, 0.5)};
  Advice advice{
      .fight = fight,
      .side = own,
      .goal = {ruleset, scenario},
      .result = play::run_as_played(ruleset, scenario, played, for_a_stretch(fight.settings, 0.5, 0.6)),
      .is_exact = !played.program || played.game};
  if (played.program) Adviser{advice, played}.advise();
  return advice;
}

}  // namespace battlecalc
