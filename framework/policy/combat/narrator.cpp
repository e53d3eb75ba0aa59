#include "framework/policy/combat/narrator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "framework/model/format.hpp"

namespace battlecalc::combat {
namespace {

std::string with_spaces(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

std::string value_in_words(const Status& status, double value) {
  const detail::TermFormula* formula = status.initial.formula();
  return formula != nullptr ? formula->show(value) : format_number(value);
}

}  // namespace

Narrator::Narrator(const Fight& fight) : fight_(fight), is_duel_(fight.lineup.scenario.is_duel()) {
  const Lineup& lineup = fight.lineup;
  log.duration_unit = lineup.turns.unit;
  if (is_duel_) return;
  const auto stem_of = [](const detail::Entry& entry) {
    if (!entry.unit->name.empty()) return entry.unit->name;
    return std::string{entry.side == Side::attacker ? "Attacker" : "Defender"};
  };
  std::map<std::string, int> namesakes;
  std::map<std::string, int> numbered;
  for (const detail::Entry& entry : lineup.entries) namesakes[stem_of(entry)] += entry.count;
  for (int unit = 0; unit < std::ssize(lineup.entry_of); ++unit) {
    const std::string stem = stem_of(lineup.entry(unit));
    log.units.push_back({namesakes[stem] > 1 ? fmt::format("{} {}", stem, ++numbered[stem]) : stem,
                         lineup.side_of(unit), lineup.start.health(unit)});
    shown_health_.push_back(lineup.start.health(unit));
  }
}

void Narrator::add(std::optional<int> unit, std::string words) {
  FightLog::Entry& entry = log.entries.emplace_back();
  entry.time = fight_.progress.ticks / fight_.lineup.ticks_per_unit();
  entry.words = std::move(words);
  if (unit) entry.actor = fight_.lineup.side_of(*unit);
  if (unit && !is_duel_) entry.unit = static_cast<std::size_t>(*unit);
}

std::string Narrator::attack_in_words(const ActionRules& rules, int target, const Blow& blow) const {
  const std::string whom = is_duel_ ? "" : ' ' + name_of(target);
  if (!blow.landed) return "misses" + whom;
  const std::string amount = format_number(blow.damage);
  if (!rules.action.verb.empty()) {
    return fmt::format("{} {} for {}{}", rules.action.verb, name_of_target(target),
                       blow.critical ? "a critical " : "", amount);
  }
  if (blow.critical) return fmt::format("lands a critical{}{} for {}", is_duel_ ? "" : " on", whom, amount);
  return fmt::format("hits{} for {}", whom, amount);
}

std::string Narrator::effects_in_words(int unit, int target, const Aftermath& aftermath, double to_self,
                                       double to_target) const {
  const std::string other = name_of_target(target);
  std::string words;
  const auto add_change = [&](std::string_view who, double change) {
    if (change != 0)
      words += fmt::format(", {}{} {}", who, change > 0 ? "heals" : "loses", format_number(std::abs(change)));
  };
  add_change("", to_self);
  add_change(target == unit ? "" : other + ' ', to_target);
  for (const Aftermath::Status& status : aftermath.statuses) {
    const auto word = static_cast<std::size_t>(status.index) + 1;
    if (!is_duel_ && fight_.state.word(status.of_target ? target : unit, word) == status.value) continue;
    const Status& declared = fight_.lineup.duel.statuses[static_cast<std::size_t>(status.index)];
    words += fmt::format(", sets {} {} to {}", status.of_target && target != unit ? other + "'s" : "its",
                         declared.name, value_in_words(declared, status.value));
  }
  return words;
}

void Narrator::blow(const ActionRules& rules, int unit, int target, const detail::BlowResult& result,
                    double to_self, double to_target) {
  const Blow& blow = result.blow;
  const Aftermath& aftermath = *result.aftermath;
  if (to_self != 0) changed_by_[unit] = log.entries.size();
  if (to_target != 0) changed_by_[target] = log.entries.size();
  const std::string& verb = rules.action.verb;
  const std::string name = with_spaces(rules.action.name);
  const std::string note = rules.is_plain || !verb.empty() ? "" : " (" + name + ')';
  if (rules.target.side == Aim::enemies) {
    const double besides = aftermath.target_health > 0 ? to_target + blow.damage : aftermath.target_health;
    return add(unit, attack_in_words(rules, target, blow) +
                         effects_in_words(unit, target, aftermath, to_self, besides) + note);
  }
  // An action that chooses among allies has a verb that takes an object, even if it chooses its own unit.
  const std::string ally = target == unit ? "itself" : name_of(target);
  const bool names_ally = target != unit || (rules.target.side != Aim::self && !is_duel_);
  if (names_ally && to_target > 0) {
    return add(unit,
               fmt::format("{} {} for {}{}{}", verb.empty() ? "heals" : verb, ally, format_number(to_target),
                           effects_in_words(unit, target, aftermath, to_self, 0), note));
  }
  const std::string effects = effects_in_words(unit, target, aftermath, to_self, to_target);
  // A trigger that changes nothing, such as healing at full health, is not worth a line.
  if (effects.empty() && rules.action.event) return;
  if (rules.action.event && verb.empty() && target == unit) return add(unit, effects.substr(2) + note);
  const std::string whom = names_ally ? (verb.empty() ? " on " : " ") + ally : "";
  add(unit, (verb.empty() ? "uses " + name : verb) + whom + effects);
}

void Narrator::landed(std::span<const int> crossed) {
  std::vector<int> listed(crossed.begin(), crossed.end());
  std::ranges::sort(listed);
  for (const int unit : listed) {
    if (!fight_.lineup.is_plain_duel) add(unit, fight_.state.stands(unit) ? "rises" : "falls");
  }
  for (; settled_ < log.entries.size(); ++settled_) {
    FightLog::Entry& entry = log.entries[settled_];
    for (int unit = 0; unit < std::ssize(fight_.lineup.entry_of); ++unit) {
      entry.health[fight_.lineup.side_of(unit)] += fight_.state.health(unit);
      if (is_duel_) continue;
      // Of the blows that land at once, a unit's new health stands beside the last that changed it.
      double& shown = shown_health_[static_cast<std::size_t>(unit)];
      const auto last = changed_by_.find(unit);
      if (last == changed_by_.end() || last->second <= settled_) shown = fight_.state.health(unit);
      entry.unit_health.push_back(shown);
    }
  }
  changed_by_.clear();
}

void Narrator::wave_begins() {
  add({}, fmt::format("Wave {} begins", fight_.state.wave + 1));
  landed({});
}

}  // namespace battlecalc::combat
