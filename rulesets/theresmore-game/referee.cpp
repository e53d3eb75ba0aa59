#include "rulesets/theresmore-game/referee.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "framework/document/errors.hpp"

namespace battlecalc::theresmore_game {
namespace {

constexpr double rounding_slack = 1e-11;
constexpr double least_enemies = 64;
constexpr double most_enemies = 100'000;
constexpr double largest_spread = 1024;
constexpr double work_between_stop_checks = 50'000;

bool differ(double one, double other) {
  return std::abs(one - other) > rounding_slack * std::max({1.0, one, other});
}

std::int64_t count_at_quantile(const Sizes& sizes, double share) {
  std::size_t choice = 0;
  for (; choice + 1 < sizes.counts.size() && share >= sizes.chances[choice]; ++choice) {
    share -= sizes.chances[choice];
  }
  return sizes.counts[choice];
}

}  // namespace

std::int64_t soldiers_in(const Lineup& lineup) {
  std::int64_t total = 0;
  for (const Squad& squad : lineup) total += squad.count;
  return total;
}

bool Score::beats(const Score& other) const {
  if (differ(win, other.win)) return win > other.win;
  if (differ(losses, other.losses)) return losses < other.losses;
  return differ(kills, other.kills) && kills > other.kills;
}

Referee::Referee(const Scenario& scenario, const Settings& settings, double lineups)
    : settings_(settings),
      armies_{army_of(scenario, Side::attacker), army_of(scenario, Side::defender)},
      field_{muster(armies_.attacker), muster(armies_.defender)},
      budget_(max_planning_work * settings.effort) {
  for (const Stack& stack : stacks()) given_.lineup.push_back({stack.listed, stack.count});
  const std::vector<Sizes> sizes = sizes_of(armies_.defender, scenario.rules);

  // One fight against the largest army shows what a fight costs.
  enemies_ = spread_of_enemies(sizes, 1);
  score_or_refuse(given_.lineup);
  const double affordable = std::clamp(fights_left() / lineups, least_enemies, most_enemies);
  meets_every_enemy_ = count_armies(sizes) <= affordable;
  enemies_ = meets_every_enemy_
                 ? every_enemy(sizes)
                 : spread_of_enemies(sizes, static_cast<std::size_t>(std::min(affordable, largest_spread)));
  given_.score = score_or_refuse(given_.lineup);
}

/// The largest comes first, so that a lineup that cannot always win mostly shows it at once.
std::vector<Referee::Enemy> Referee::every_enemy(const std::vector<Sizes>& sizes) {
  std::vector<Enemy> enemies{{1, {}}};
  for (const Sizes& stack : sizes) {
    std::vector<Enemy> longer;
    for (const Enemy& enemy : enemies) {
      for (std::size_t choice = stack.counts.size(); choice-- > 0;) {
        longer.push_back({enemy.chance * stack.chances[choice], enemy.counts});
        longer.back().counts.push_back(stack.counts[choice]);
      }
    }
    enemies = std::move(longer);
  }
  return enemies;
}

/// A Kronecker sequence: each stack goes through its sizes in strides of its own irrational share,
/// so the stacks neither bunch up nor move together.
std::vector<Referee::Enemy> Referee::spread_of_enemies(const std::vector<Sizes>& sizes, std::size_t count) {
  std::vector<Enemy> enemies(count, {1 / static_cast<double>(count), {}});
  double stride = 1;
  for (const Sizes& stack : sizes) {
    stride = std::fmod((stride + 1) * std::numbers::e, 1);
    for (std::size_t index = 0; index < count; ++index) {
      enemies[index].counts.push_back(
          count_at_quantile(stack, 1 - std::fmod(static_cast<double>(index) * stride, 1)));
    }
  }
  return enemies;
}

Score Referee::score_or_refuse(const Lineup& lineup) {
  const std::optional<Score> found = score(lineup);
  if (!found)
    throw Refusal("this fight is too long to plan: one order alone passes the limit on a plan's work");
  return *found;
}

std::optional<Score> Referee::score(const Lineup& lineup, double least_win) {
  Score total;
  double failures = 0;
  for (const Enemy& enemy : enemies_) {
    (fight(lineup, enemy) == Outcome::attacker_win ? total.win : failures) += enemy.chance;
    if (is_spent() || 1 - failures < least_win - rounding_slack) return std::nullopt;
    total.losses += enemy.chance * static_cast<double>(field_.attacker.lost());
    total.kills += enemy.chance * static_cast<double>(field_.defender.lost());
  }
  return total;
}

Outcome Referee::fight(const Lineup& lineup, const Enemy& enemy) {
  Host& player = field_.attacker;
  player.line.resize(lineup.size());
  player.striking.resize(lineup.size());
  std::iota(player.striking.begin(), player.striking.end(), 0);
  for (std::size_t place = 0; place < lineup.size(); ++place) {
    player.line[place].muster(stacks()[lineup[place].stack], lineup[place].count);
  }
  for (std::size_t place = 0; place < enemy.counts.size(); ++place) {
    field_.defender.line[place].muster(armies_.defender.line[place], enemy.counts[place]);
  }
  ++fights_;
  work_ += static_cast<double>(lineup.size() + enemy.counts.size());

  for (;;) {
    const Outcome outcome = outcome_of({player.soldiers(), field_.defender.soldiers()});
    if (outcome != Outcome::unfinished || is_spent()) return outcome;
    if (work_ >= next_stop_check_) {
      if (settings_.should_stop && settings_.should_stop()) throw Interrupted{};
      next_stop_check_ = work_ + work_between_stop_checks;
    }
    const RoundsFought fought = fight_on(field_);
    work_ += static_cast<double>(fought.taken.attacker.work + fought.taken.defender.work);
    if (fought.hurt_no_one()) return outcome;
  }
}

}  // namespace battlecalc::theresmore_game
