#include "framework/analysis/mechanics/mirror_match.hpp"

#include <algorithm>
#include <cmath>

#include "framework/analysis/common/range.hpp"
#include "framework/config/scenario/request.hpp"
#include "framework/engine/run.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc {
namespace {

using Matches = std::vector<Weighted<Scenario>>;

Strike opening_strike(const Ruleset& ruleset, const Scenario& scenario) {
  const Battle battle = make_battle(ruleset, scenario);
  if (const auto* race = std::get_if<Race>(&battle)) return race->strikes.attacker;
  const std::optional<Strike> strike = ruleset.has_combat() ? first_strike(ruleset, scenario, Side::attacker)
                                                            : std::get<Chain>(battle).first_strikes.attacker;
  if (!strike)
    throw BadInput(
        "it has no fair duel, since an attack that is made of steps, or can only be sampled, gives no mean "
        "blow by which to scale health");
  return *strike;
}

/// By renewal theory, attacks of damage X fell health h in about h / E[X] + E[X²] / 2E[X]² attacks.
std::vector<double> mirror_healths(const Distribution& damage, double length, const Field& health) {
  constexpr int count = 10;
  const double mean = damage.mean();
  if (mean <= 0) throw BadInput("its unit cannot hurt itself");
  const double centre = mean * length - (damage.variance() + mean * mean) / (2 * mean);
  const double one_hit = mean / (1 - damage.chance_below(1e-9 * mean));
  const Bounds bounds = bounds_of(health);
  std::vector<double> healths;
  for (int i = 0; i < count; ++i) {
    const double value = std::max(centre + one_hit * ((i + 0.5) / count - 0.5), one_hit / (2 * count));
    healths.push_back(health.type == Type::whole ? std::ceil(snap_to_whole(value)) : value);
    if (!bounds.contain(healths.back()))
      throw BadInput("its " + health.name + " cannot be scaled to that length");
  }
  return healths;
}

/// `scenario` with a stat set. A whole stat that would be 5.3 is 5 seven times in ten, and otherwise 6.
Matches with_stat(const Weighted<Scenario>& match, Side side, const Field& field, double value) {
  value = snap_to_whole(value);
  const double lower = field.type == Type::whole ? std::floor(value) : value;
  Matches matches;
  for (const auto& [share, number] :
       {Weighted{1 - (value - lower), lower}, Weighted{value - lower, lower + 1}}) {
    if (share == 0) continue;
    if (!bounds_of(field).contain(number)) throw BadInput("its " + field.name + " cannot go that high");
    matches.push_back({match.chance * share, match.value});
    matches.back().value.unit(side).stats.set(field.name, number);
  }
  return matches;
}

double scalable_stat(const Scenario& scenario, const Field& field) {
  const double value = scenario.unit(Side::attacker).stats.number_or(field.name, 0);
  if (value <= 0) throw BadInput("its unit has no " + field.name + " to scale");
  return value;
}

Matches with_scaled_stat(const Matches& matches, Side side, const Field& field, double factor) {
  Matches scaled;
  for (const Weighted<Scenario>& match : matches) {
    const double value = factor * scalable_stat(match.value, field);
    std::ranges::move(with_stat(match, side, field, value), std::back_inserter(scaled));
  }
  return scaled;
}

double share_of_wins(double own, double others) {
  if (own + others <= 0) throw BadInput("no one wins its mirror match");
  return own / (own + others);
}

}  // namespace

MirrorMatch::MirrorMatch(Fight fight, double length) : fight_(std::move(fight)) {
  const Schema& schema = fight_.ruleset->schema;
  if (schema.sides.attacker.several || schema.sides.defender.several) throw BadInput("it is not a duel");
  Scenario& scenario = fight_.scenario;
  scenario.sides.attacker.resize(1);
  scenario.unit(Side::attacker).count = 1;
  scenario.sides.defender = scenario.sides.attacker;
  scenario.rules.set_all(schema.fair_rules);
  fight_.settings.distributions = false;
  fight_.settings.on_progress = nullptr;

  const Field& health = field(Role::health);
  strike_ = opening_strike(*fight_.ruleset, scenario);
  const std::vector<double> healths = mirror_healths(strike_.damage(), length, health);
  for (const double value : healths) {
    Scenario match = scenario;
    for (const Side side : both_sides) match.unit(side).stats.set(health.name, value);
    if (matches_.empty() || matches_.back().value != match) matches_.push_back({0, std::move(match)});
    matches_.back().chance += 1 / static_cast<double>(healths.size());
  }
}

const Strike& MirrorMatch::steady_strike() const {
  const auto same_race = [&](const Weighted<Scenario>& match) {
    const Battle battle = make_battle(*fight_.ruleset, match.value);
    if (const auto* race = std::get_if<Race>(&battle))
      return race->strikes.attacker.damage() == strike_.damage();
    // A game's own steps are never a race, though their volleys may all be alike.
    const auto& chain = std::get<Chain>(battle);
    const std::optional<Strike>& strike = chain.first_strikes.attacker;
    return !chain.has_one_blow_a_step && chain.strikes_are_fixed.attacker && strike &&
           strike->damage() == strike_.damage();
  };
  if (!std::ranges::all_of(matches_, same_race))
    throw BadInput("its attacks depend on the state of the fight");
  return strike_;
}

AttacksToKill MirrorMatch::attacks_to_kill() const {
  const Strike& strike = steady_strike();
  AttacksToKill pooled{};
  for (const auto& [share, match] : matches_) {
    const Battle battle = make_battle(*fight_.ruleset, match);
    const auto* race = std::get_if<Race>(&battle);
    const double health =
        race != nullptr ? race->health.defender : match.unit(Side::defender).stats[field(Role::health).name];
    const AttacksToKill one = battlecalc::attacks_to_kill(strike, health, fight_.settings);
    pooled = {pooled.mean + share * one.mean, pooled.variance + share * one.variance};
  }
  return pooled;
}

double MirrorMatch::attacker_share() {
  const PerSide<double> won = wins(matches_);
  return share_of_wins(won.attacker, won.defender);
}

double MirrorMatch::stronger_share(std::span<const Role> roles, double factor) {
  double stronger = 0;
  double weaker = 0;
  for (const Side side : both_sides) {
    Matches matches = matches_;
    for (const Role role : roles) matches = with_scaled_stat(matches, side, field(role), factor);
    const PerSide<double> won = wins(matches);
    stronger += won[side];
    weaker += won[opponent(side)];
  }
  return share_of_wins(stronger, weaker);
}

double MirrorMatch::damage_against(double multiple) const {
  const Field& defence = field(Role::defence);
  const Bounds bounds = bounds_of(defence);
  const double value = std::clamp(multiple * scalable_stat(fight_.scenario, defence),
                                  bounds.open ? bounds.low + one_point(defence) : bounds.low, bounds.high);
  double damage = 0;
  for (const auto& [share, match] : with_stat({1, fight_.scenario}, Side::defender, defence, value)) {
    damage += share * opening_strike(*fight_.ruleset, match).damage().mean();
  }
  return damage;
}

const Field& MirrorMatch::field(Role role) const {
  if (const Field* found = find_role(fight_.ruleset->schema, role)) return *found;
  const std::string name = role == Role::attack ? "attack" : role == Role::defence ? "defence" : "health";
  throw BadInput("none of its stats has the role of " + name);
}

bool MirrorMatch::has(Role role) const {
  const Field* found = find_role(fight_.ruleset->schema, role);
  return found != nullptr && fight_.scenario.unit(Side::attacker).stats.number_or(found->name, 0) > 0;
}

PerSide<double> MirrorMatch::wins(const Matches& matches) {
  PerSide<double> won;
  Settings settings = fight_.settings;
  // A game has about a hundred of these fights, so `auto` gives up on exactness sooner, and for them all.
  constexpr std::int64_t patience_shared_by = 4;
  const bool automatic = settings.method == Method::automatic;
  settings.fights = patience_shared_by;
  for (const auto& [share, match] : matches) {
    if (automatic && sampled_) {
      // The matches are pooled, so they share the trials, each with a seed of its own.
      settings.method = Method::simulate;
      settings.trials = 1 + fight_.settings.trials / std::ssize(matches);
    }
    if (fight_.settings.should_stop && fight_.settings.should_stop()) throw Interrupted{};
    check_scenario(*fight_.ruleset, match);
    const Result result = run(*fight_.ruleset, match, settings);
    if (settings.method != fight_.settings.method) ++settings.seed;
    sampled_ = sampled_ || result.method == Method::simulate;
    for (const Side side : both_sides) won[side] += share * result.metrics[name_of(win_of(side))].value_or(0);
  }
  return won;
}

}  // namespace battlecalc
