#include "framework/analysis/mechanics/mechanics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "framework/analysis/mechanics/mirror_match.hpp"
#include "framework/config/scenario/example.hpp"
#include "framework/ruleset/describe.hpp"

namespace battlecalc {
namespace {

constexpr double ten_percent_more = 1.1;
constexpr int curve_steps = 12;
constexpr double curve_step = 0.25;

/// Damage at each step of defence, as a share of that against none.
std::vector<double> damage_curve(const MirrorMatch& mirror) {
  const double undefended = mirror.damage_against(0);
  if (undefended <= 0) throw BadInput("it deals no damage against no defence");
  std::vector<double> curve;
  for (int i = 0; i <= curve_steps; ++i) curve.push_back(mirror.damage_against(i * curve_step) / undefended);
  return curve;
}

struct Measure {
  Column column;
  std::function<Cell(MirrorMatch&)> of;
};

Measure variance_measure(std::string name, std::string label, double VarianceShares::* share) {
  return {{.name = std::move(name),
           .label = std::move(label),
           .quantity = Quantity::chance,
           .help = "The share of one attack's variance in damage that this causes"},
          [share](const MirrorMatch& mirror) {
            const std::optional<VarianceShares> shares = variance_shares(mirror.steady_strike());
            if (!shares) throw BadInput("its damage never varies");
            return (*shares).*share;
          }};
}

Measure worth_measure(const std::string& name, Role role) {
  return {{.name = name + "_worth",
           .label = "Win chance from 10% more " + name,
           .quantity = Quantity::chance,
           .help = "How far that moves an even fight, over both seats"},
          [role](MirrorMatch& mirror) {
            return snap_to_whole(mirror.stronger_share({&role, 1}, ten_percent_more) + 0.5) - 1;
          }};
}

Measure role_measure(const std::string& name, Role role) {
  return {{.name = name + "_stat",
           .label = "Stat used as " + name,
           .help = "The game's own stat that was changed"},
          [role](const MirrorMatch& mirror) { return mirror.field(role).name; }};
}

double weaker_wins(MirrorMatch& mirror) {
  std::vector roles{Role::attack, Role::defence, Role::health};
  std::erase_if(roles, [&](Role role) { return role != Role::health && !mirror.has(role); });
  return 1 - mirror.stronger_share(roles, ten_percent_more);
}

std::vector<Measure> list_measures() {
  using enum Quantity;
  return {
      {{.name = "attacks_to_kill",
        .label = "Attacks to kill, mean",
        .help = "The length that the unit's health was scaled to"},
       [](const MirrorMatch& mirror) { return mirror.attacks_to_kill().mean; }},
      {{.name = "attacks_to_kill_spread",
        .label = "Attacks to kill, standard deviation",
        .help = "How much luck changes that length"},
       [](const MirrorMatch& mirror) { return std::sqrt(mirror.attacks_to_kill().variance); }},
      variance_measure("variance_from_misses", "Variance from misses", &VarianceShares::misses),
      variance_measure("variance_from_crits", "Variance from crits", &VarianceShares::crits),
      variance_measure("variance_from_roll", "Variance from the damage roll", &VarianceShares::roll),
      {{.name = "first_striker_wins",
        .label = "First to strike wins",
        .quantity = chance,
        .help = "The attacker's share of the wins between equals"},
       &MirrorMatch::attacker_share},
      worth_measure("attack", Role::attack),
      worth_measure("defence", Role::defence),
      worth_measure("health", Role::health),
      {{.name = "weaker_wins",
        .label = "Wins against 10% more of each",
        .quantity = chance,
        .help = "How often the weaker unit wins an upset"},
       weaker_wins},
      {{.name = "defence_returns",
        .label = "Returns on defence",
        .help = "Whether each further point of defence stops more damage or less"},
       [](const MirrorMatch& mirror) { return std::string{kind_of_returns(damage_curve(mirror))}; }},
      role_measure("attack", Role::attack),
      role_measure("defence", Role::defence),
      role_measure("health", Role::health),
  };
}

/// Does `work`, unless it has no meaning for this game. Each reason for that is noted once.
template <std::invocable Work>
void unless_meaningless(const std::string& game, std::vector<std::string>& notes, const Work& work) {
  try {
    work();
  } catch (const BadInput& reason) {
    const std::string note = fmt::format("Undefined for {}: {}.", game, reason.problems().front().message);
    if (std::ranges::count(notes, note) == 0) notes.push_back(note);
  }
}

/// A game in steps may have pages of rules, which would bury the comparison.
std::vector<Working> policies_of(const Ruleset& ruleset) {
  constexpr std::size_t main_policies = 4;
  constexpr std::size_t most_letters = 1500;
  std::vector<Working> policies = describe_mechanics(ruleset);
  std::size_t letters = 0;
  for (std::size_t place = main_policies; place < policies.size(); ++place)
    letters += policies[place].text.size();
  if (letters > most_letters) {
    policies.resize(main_policies);
    policies.push_back({"More", "It has many more rules, which `describe` lists."});
  }
  return policies;
}

void add_game(Mechanics& mechanics, const Fight& fight, double length, const std::vector<Measure>& measures) {
  const std::string& game = fight.ruleset->schema.name;
  for (auto [policy, words] : policies_of(*fight.ruleset)) {
    std::ranges::replace(words, '\n', ' ');
    mechanics.policies.rows.push_back({game, policy, words});
  }
  Row& row = mechanics.measures.rows.emplace_back(mechanics.measures.columns.size());
  row[0] = game;
  std::vector<std::string>& notes = mechanics.measures.notes;
  std::optional<MirrorMatch> mirror;
  unless_meaningless(game, notes, [&] { mirror.emplace(fight, length); });
  if (!mirror) return;

  for (std::size_t i = 0; i < measures.size(); ++i) {
    unless_meaningless(game, notes, [&] { row[i + 1] = measures[i].of(*mirror); });
  }
  unless_meaningless(game, notes, [&] {
    double multiple = 0;
    for (const double damage : damage_curve(*mirror)) {
      mechanics.curves.rows.push_back({game, std::exchange(multiple, multiple + curve_step), damage});
    }
  });
  if (mirror->sampled()) {
    notes.push_back(
        fmt::format("The win chances of {} are sampled, with seed {}.", game, fight.settings.seed));
  }
}

std::vector<Fight> fights_to_mirror(const MechanicsRequest& request) {
  std::vector<Fight> fights;
  const auto add = [&](const std::shared_ptr<const Ruleset>& ruleset) {
    const std::string& name = ruleset->schema.name;
    if (std::ranges::any_of(fights, [&](const Fight& fight) { return fight.ruleset->schema.name == name; }))
      return;
    const bool given = request.scenario && request.scenario->ruleset->schema.name == name;
    fights.push_back(
        given ? *request.scenario
              : Fight{.ruleset = ruleset, .scenario = example_scenario(*ruleset, ExampleUse::checks)});
    fights.back().settings = request.settings;
  };
  std::ranges::for_each(request.rulesets, add);
  if (request.scenario) add(request.scenario->ruleset);
  return fights;
}

}  // namespace

Mechanics compare_mechanics(const MechanicsRequest& request) {
  if (request.length < 1 || request.length > MechanicsRequest::max_length) {
    throw BadInput(fmt::format("the length must be from 1 to {} attacks", MechanicsRequest::max_length));
  }
  const std::vector<Fight> fights = fights_to_mirror(request);
  if (fights.empty()) throw BadInput("there is no ruleset to compare");

  const Column game{"ruleset", "Ruleset"};
  Mechanics mechanics{
      .policies = {.title = "Rules", .columns = {game, {"policy", "Policy"}, {"words", "In words"}}},
      .measures = {.title = fmt::format("Mirror matches of about {} attacks to kill", request.length),
                   .columns = {game}},
      .curves = {
          .title = "Damage against multiples of the unit's defence, as a share of that against none",
          .columns = {game, {"defence", "Multiple of own defence"}, {"damage", "Damage", Quantity::chance}}}};
  const std::vector<Measure> measures = list_measures();
  for (const Measure& measure : measures) mechanics.measures.columns.push_back(measure.column);
  if (request.scenario) {
    mechanics.measures.notes.push_back(
        fmt::format("The unit for {} is the scenario's attacker.", request.scenario->ruleset->schema.name));
  }
  for (std::size_t i = 0; i < fights.size(); ++i) {
    add_game(mechanics, fights[i], request.length, measures);
    mechanics.games.push_back(fights[i].ruleset->schema);
    if (!request.settings.on_progress) continue;
    request.settings.on_progress(static_cast<double>(i + 1) / static_cast<double>(fights.size()));
  }
  return mechanics;
}

}  // namespace battlecalc
