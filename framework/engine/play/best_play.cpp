#include "framework/engine/play/best_play.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>

#include "framework/battle/make_battle.hpp"
#include "framework/engine/limits.hpp"
#include "framework/engine/play/search.hpp"
#include "framework/engine/play/wording.hpp"

namespace battlecalc::play {
namespace {

std::unique_ptr<battle::BattleWalker> walker_for(const std::shared_ptr<const battle::Program>& program) {
  return std::make_unique<battle::BattleWalker>(program, std::nullopt);
}

/// Fights in which every choice is made at random show how far the states spread.
double states_at_least(const std::shared_ptr<const battle::Program>& program, double enough) {
  battle::BattleWalker walker{program, std::nullopt};
  battle::Chooser& chooser = walker.machine().chooser;
  for (const Side side : both_sides) {
    // The paths of one step must all make the same choices.
    chooser.tactics[side] = [&](const battle::Decision& decision) {
      return chooser.random() != nullptr ? chooser.random()->below(decision.options.size()) : decision.habit;
    };
  }
  const Player::Size size = walker.estimate_size(enough);
  return size.is_endless ? HUGE_VAL : size.states;
}

std::string search_in_words(const BestPlay& best, const std::string& why) {
  std::vector<std::string> parts;
  for (const Side side : both_sides) {
    if (!best.program->scenario.plays_best[side]) continue;
    const std::vector<std::string> rules = playbook_in_words(best.playbooks[side], *best.program, side);
    parts.push_back(rules.empty() ? fmt::format("Nothing beat the {}'s habit.", name_of(side))
                                  : fmt::format("For the {}: {}", name_of(side), fmt::join(rules, " ")));
  }
  return fmt::format("this is the best play that a search found, and there may be better, because {}. {}",
                     why, fmt::join(parts, " "));
}

}  // namespace

std::shared_ptr<const SolvedGame> solve_game(const std::shared_ptr<const battle::Program>& program,
                                             const Goal& goal, const Settings& settings) {
  const auto solve_within = [&](double work) {
    Budget budget{work, settings};
    return std::make_shared<const SolvedGame>(walker_for(program), goal, budget);
  };
  try {
    return solve_within(limits::work_of_few_choices);
  } catch (const Refusal&) {  // NOLINT(bugprone-empty-catch): any cause but the work is met again.
  }
  // Sampled fights seldom meet the rare states, which are most of them.
  constexpr double times_the_estimate = 20;
  const bool is_exact = settings.method == Method::exact;
  const double most_states = limits::room_for_choices * limits::states * settings.effort;
  if (states_at_least(program, most_states / times_the_estimate) * (is_exact ? 1 : times_the_estimate) >
      most_states) {
    throw Refusal(
        fmt::format("the fight has more states than the limit of {:.0f} for exact best play", most_states));
  }
  if (is_exact) return solve_within(limits::room_for_choices * limits::exact_work);
  return solve_within(settings.method == Method::simulate ? limits::automatic_work
                                                          : limits::work_of_many_choices);
}

void require_few_enough_units(const battle::Program& program) {
  if (program.has_choices && program.cast.listed() > limits::units_with_choices) {
    throw Refusal(fmt::format("the fight has more units than the limit of {} for best play",
                              fmt::group_digits(limits::units_with_choices)));
  }
}

BestPlay::BestPlay(const Ruleset& ruleset, const Scenario& scenario, const Settings& settings)
    : battle(make_battle(ruleset, scenario)) {
  auto* chain = std::get_if<Chain>(&battle);
  if (chain == nullptr || scenario.plays_best == PerSide<bool>{} || ruleset.battle) return;
  if (!chain->program || !chain->program->has_choices) return;
  program = chain->program;
  require_few_enough_units(*program);
  goal.emplace(ruleset, scenario);

  // A side that cannot fall has no need to play well, so a time to kill is the habit's.
  Scenario by_habit = scenario;
  by_habit.plays_best = {};
  chain->where_never_falls = [rules = program->rules, by_habit](Side side) {
    return battle::make_chain(rules, by_habit).where_never_falls(side);
  };

  try {
    game = solve_game(program, *goal, settings);
  } catch (const Refusal& refusal) {
    if (settings.method == Method::exact)
      throw Refusal(fmt::format("{}; try --method simulate", refusal.what()));
    playbooks = search_playbooks(program, *goal, settings);
    warnings.push_back(search_in_words(*this, refusal.what()));
  }
  if (!game) {
    if (playbooks.attacker.empty() && playbooks.defender.empty()) {
      *chain = battle::make_chain(program->rules, by_habit);
    } else {
      chain->walker = [own = program, found = playbooks] {
        auto made = walker_for(own);
        follow(found, made->machine());
        return made;
      };
    }
    chain->method = Method::simulate;
    return;
  }
  *chain = frozen(std::move(*chain), game);
  constexpr double promised = 1e-7;
  const auto [low, high] = game->bounds(0);
  if (high - low <= promised * std::max(1.0, std::abs(low))) return;
  const auto [least, most] = std::minmax({goal->shown(low), goal->shown(high)});
  warnings.push_back(
      fmt::format("a side can keep the fight going for ever, and best play's {} is only known to be from "
                  "{:.8g} to {:.8g}",
                  goal->metric().name, least, most));
}

}  // namespace battlecalc::play
