#include "framework/policy/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "framework/document/text.hpp"
#include "framework/model/format.hpp"
#include "framework/policy/combat/lineup.hpp"

namespace battlecalc {
namespace {

std::string damage_in_words(const Distribution& damage) {
  if (damage.min() == damage.max()) return format_number(damage.min());
  return fmt::format("{} to {}", format_number(damage.min()), format_number(damage.max()));
}

/// The shared roll that most often makes an ordinary hit, to serve as the worked example.
std::vector<double> telling_roll(const DuelSlots& duel, Context context) {
  const auto rolls = duel.shared_roll(context);
  context.workings = nullptr;
  std::vector<double> best;
  double best_chance = -1;
  for (const auto& [chance, roll] : rolls) {
    context.roll = roll;
    const double ordinary = duel.crit.ask(context).chance.complement().value();
    const double hits =
        ordinary > 0 ? chance * ordinary * (duel.later_roll ? 1 : duel.hit.ask(context, {}).value()) : 0;
    if (hits > best_chance) std::tie(best, best_chance) = std::pair{roll, hits};
  }
  for (const bool after_hit : {false, true}) {
    context.roll = best;
    const DuelSlots::Rolls later =
        duel.later_roll ? duel.later_roll(context, {true, false, 0}, after_hit) : DuelSlots::Rolls{};
    if (!later.empty()) best = std::ranges::max(later, {}, &Weighted<std::vector<double>>::chance).value;
  }
  return best;
}

/// The damage of the branches that `matter`, or nothing if there are none.
std::optional<Distribution> damage_when(const Strike& strike,
                                        const std::predicate<const Strike::Branch&> auto& matters) {
  std::vector<Weighted<Distribution>> parts;
  for (const Strike::Branch& branch : strike.branches) {
    if (matters(branch)) parts.push_back({branch.chance, branch.damage});
  }
  return parts.empty() ? std::nullopt : std::optional{Distribution::mixture(parts)};
}

/// With `whole`, a critical's damage is read from there, since one worked example would not show it.
void explain_policies(const DuelSlots& duel, const Context& context, const Strike* whole) {
  if (duel.hit.ask(context, {}).value() > 0) duel.damage.ask(context, {});
  Critical critical = duel.crit.ask(context);
  if (critical.chance.value() == 0) return;

  Context quiet = context;
  quiet.workings = nullptr;
  critical.modifiers.critical = true;
  context.explain("A critical", [&]() -> std::string {
    if (whole != nullptr) {
      const auto damage = damage_when(*whole, [](const Strike::Branch& branch) { return branch.critical; });
      return damage ? "deals " + damage_in_words(*damage) : "never lands";
    }
    const double lands = duel.hit.ask(quiet, critical.modifiers).value();
    if (lands == 0) return "never lands";
    return fmt::format("lands {} of the time and deals {}", format_chance(lands),
                       damage_in_words(landed_damage(duel, quiet, critical.modifiers)));
  });
}

std::string healing_in_words(const Strike& strike) {
  double healed = 0;
  for (const Strike::Branch& branch : strike.branches) {
    healed += branch.chance *
              (std::max(0.0, branch.aftermath.target_health) + std::max(0.0, branch.aftermath.self_health));
  }
  return healed > 0 ? fmt::format("heals up to {} on average", format_number(healed)) : "";
}

std::vector<Working> explain_blow(const DuelSlots& parts, const detail::Scene& scene, int unit, int target,
                                  bool is_attack) {
  Probe probe{scene};
  Context context = probe.context(unit, target);
  Strike strike = compose_strike(parts, context);
  const bool drew = probe.drew();
  if (drew) strike = average_strike(parts, scene, unit, target);

  std::vector<Working> workings;
  context.workings = &workings;
  const std::vector<double> roll = parts.shared_roll ? telling_roll(parts, context) : std::vector<double>{};
  context.roll = roll;
  if (is_attack || strike.mean_damage() > 0)
    explain_policies(parts, context, drew || parts.later_roll ? &strike : nullptr);

  // A term that several policies use has explained itself each time.
  std::vector<Working> lines;
  for (Working& working : workings) {
    if (std::ranges::find(lines, working) == lines.end()) lines.push_back(std::move(working));
  }
  const auto landed = damage_when(strike, [](const Strike::Branch& branch) { return branch.landed; });
  if (drew && landed) {
    lines.push_back({"A hit", fmt::format("deals {}, {} on average", damage_in_words(*landed),
                                          format_number(landed->mean()))});
  }
  if (is_attack) {
    lines.push_back(
        {"In all", fmt::format("{} of attacks land, for {} damage an attack on average",
                               format_chance(strike.hit_chance()), format_number(strike.mean_damage()))});
  } else if (const std::string healing = healing_in_words(strike); !healing.empty()) {
    lines.push_back({"In all", healing});
  }
  return lines;
}

std::string name_in_words(const detail::Entry& entry) {
  return entry.unit->name.empty()
             ? fmt::format("{} {}", capitalised(std::string{name_of(entry.side)}), entry.first_place)
             : entry.unit->name;
}

/// The first enemy that the action may strike at the start, or else the first enemy.
int example_target(const combat::Lineup& lineup, const Targets& targets, const detail::Scene& scene,
                   const detail::Entry& striker) {
  const auto value = [&](const std::optional<Term>& term, int target, double otherwise) {
    return term ? distribution_of(*term, Probe{scene}.context(striker.first, target)).mean() : otherwise;
  };
  int chosen = striker.side == Side::attacker ? lineup.waves.front().first : 0;
  double least = HUGE_VAL;
  for (const detail::Entry& enemy : lineup.entries) {
    const bool is_there = enemy.side != striker.side && enemy.wave == 0 && enemy.count > 0;
    if (targets.side != Aim::enemies || !is_there || value(targets.where, enemy.first, 1) == 0) continue;
    const double rank = value(targets.least, enemy.first, 0) - value(targets.most, enemy.first, 0);
    if (rank < least) std::tie(chosen, least) = std::pair{enemy.first, rank};
  }
  return chosen;
}

void explain_action(const combat::Lineup& lineup, const combat::ActionRules& rules,
                    const detail::Entry& entry, std::vector<Working>& lines) {
  const bool is_attack = rules.target.side == Aim::enemies;
  detail::Scene scene = lineup.scene(lineup.start, entry.wave);
  scene.clock = lineup.is_timed() ? 0 : 1;
  const int enemy = example_target(lineup, rules.target, scene, entry);
  const std::string against = is_attack ? ", on " + name_in_words(lineup.entry(enemy)) : "";
  if (!lineup.is_plain_duel) {
    lines.push_back(
        {name_in_words(entry),
         rules.is_plain ? "attack" + against : rules.action.name + against + ". " + describe(rules.action)});
  }

  std::vector<double> once;
  for (const auto& [name, term] : rules.action.once) {
    scene.once = once;
    const Distribution values = distribution_of(term, Probe{scene}.context(entry.first, enemy));
    once.push_back(values.pick(0.5));
    lines.push_back({name, fmt::format("{} = {}, say {}", term.words(), damage_in_words(values),
                                       format_number(once.back()))});
  }
  scene.once = once;
  if (rules.action.strikes) {
    const Distribution strikes =
        distribution_of(*rules.action.strikes, Probe{scene}.context(entry.first, enemy));
    if (strikes != Distribution{1})
      lines.push_back({"Strikes", rules.action.strikes->words() + " = " + damage_in_words(strikes)});
  }
  for (Working& line :
       explain_blow(rules.blow, scene, entry.first, is_attack ? enemy : entry.first, is_attack))
    lines.push_back(std::move(line));
}

}  // namespace

std::vector<Working> explain_strike(const DuelSlots& duel, const Scenario& scenario, Side side) {
  constexpr std::size_t most_lines = 400;
  const Opening opening{duel, scenario};
  const combat::Lineup lineup{opening};
  if (lineup.is_plain_duel && !opening.may_strike(side)) return {{"In all", "it makes no attack of its own"}};
  std::vector<Working> lines;
  for (std::size_t index = 0; index < lineup.entries.size(); ++index) {
    const detail::Entry& entry = lineup.entries[index];
    if (entry.side != side) continue;
    if (lines.size() > most_lines) {
      lines.push_back({name_in_words(entry), "and those after it are left out, as there are so many"});
      break;
    }
    for (std::size_t action = 0; action < lineup.actions.size(); ++action) {
      if (lineup.repertoires[index].counters[action] < 0) continue;
      try {
        explain_action(lineup, lineup.actions[action], entry, lines);
      } catch (const BadInput& error) {
        if (lineup.is_plain_duel) throw;
        lines.push_back({"At the start", error.problems().front().message});
      }
    }
  }
  return lines;
}

std::string describe(const Targets& targets) {
  if (!targets.words.empty()) return targets.words;
  if (targets.side == Aim::self) return "It is aimed at the unit itself.";
  constexpr std::array<std::string_view, 5> sides{"the enemies", "the allies", "", "the fallen allies",
                                                  "the allies, standing or not"};
  std::string words = fmt::format("It is aimed at {} of {}", targets.count ? targets.count->words() : "one",
                                  sides.at(static_cast<std::size_t>(targets.side)));
  if (targets.where) words += " for which " + targets.where->words();
  if (targets.least) words += ", with the least " + targets.least->words();
  if (targets.most) words += ", with the most " + targets.most->words();
  if (targets.pick)
    words += targets.pick == Pick::random ? ", at random" : fmt::format(", the {}", name_of(*targets.pick));
  return words + '.';
}

std::string describe(const Action& action) {
  constexpr std::array<std::string_view, 11> occasions{"As the fight starts", "As each round starts",
                                                       "As each round ends",  "As its turn starts",
                                                       "As its turn ends",    "When it is attacked",
                                                       "When it is struck",   "When it is missed",
                                                       "When it falls",       "Every",
                                                       "Between two waves"};
  std::string words{action.event ? occasions.at(static_cast<std::size_t>(*action.event)) : "On its turn"};
  if (action.every) words += ' ' + action.every->words() + " seconds";
  if (action.when) words += ", if " + action.when->words();
  if (action.uses) words += "; uses: " + action.uses->words();
  if (action.per_round) words += "; in one round: " + action.per_round->words();
  if (action.cooldown) words += "; cooldown: " + action.cooldown->words();
  if (action.strikes) words += "; strikes: " + action.strikes->words();
  words += '.';
  if (action.target) words += ' ' + describe(*action.target);
  for (const auto* part :
       {action.hit ? &action.hit->words : nullptr, action.crit ? &action.crit->words : nullptr,
        action.damage ? &action.damage->words : nullptr, &action.words}) {
    if (part != nullptr && !part->empty()) words += ' ' + *part;
  }
  return words;
}

}  // namespace battlecalc
