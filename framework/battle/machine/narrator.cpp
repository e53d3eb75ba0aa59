#include "framework/battle/machine/narrator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>
#include <utility>

#include "framework/document/text.hpp"
#include "framework/formula/parsing/prose.hpp"
#include "framework/model/format.hpp"

namespace battlecalc::battle {

namespace {

std::string stem_of(const Entry& entry) {
  return entry.unit->name.empty() ? capitalised(std::string{name_of(entry.side)}) : entry.unit->name;
}

/// A trigger's steps have no line of their own to say why they happen.
std::string note_on(const ActionRules* action) {
  return action == nullptr || action->event.empty() || !action->verb.empty()
             ? ""
             : " (" + with_spaces(action->name) + ')';
}

}  // namespace

Narrator::Narrator(Machine& machine)
    : machine_(machine), is_duel_(machine.program.scenario.is_duel() && machine.program.summoned.empty()) {
  const State& state = machine.state;
  log.duration_unit = machine.program.turns.unit;
  if (is_duel_) {
    note_standings();
    return;
  }
  std::map<std::string, int> namesakes;
  for (const Entry& entry : state.cast.entries) namesakes[stem_of(entry)] += entry.count;
  for (int unit = 0; unit < state.units(); ++unit) {
    const std::string stem = stem_of(state.entry(unit));
    const int number = ++numbered_[stem];
    place_in_log_.push_back(log.units.size());
    log.units.push_back({namesakes[stem] > 1 ? fmt::format("{} {}", stem, number) : stem, state.side_of(unit),
                         state.health(unit)});
    shown_health_.push_back(state.health(unit));
  }
  note_standings();
}

std::string Narrator::name_of(int unit) const {
  return is_duel_ ? stem_of(machine_.state.entry(unit))
                  : log.units[place_in_log_[static_cast<std::size_t>(unit)]].name;
}

void Narrator::join(int unit) {
  const std::string stem = stem_of(machine_.state.entry(unit));
  const int number = ++numbered_[stem];
  place_in_log_.resize(static_cast<std::size_t>(machine_.state.units()));
  place_in_log_[static_cast<std::size_t>(unit)] = log.units.size();
  log.units.push_back({number > 1 ? fmt::format("{} {}", stem, number) : stem, machine_.state.side_of(unit),
                       machine_.state.health(unit), log.entries.size() + 1});
  shown_health_.push_back(machine_.state.health(unit));
  // It has no health in the log until now.
  for (FightLog::Entry& entry : std::span{log.entries}.first(settled_)) entry.unit_health.push_back(0);
  say(machine_.self, "summons " + name_of(unit));
}

void Narrator::worked_out(const Site& site, double value) {
  const formula::Formula* written = site.term.formula();
  if (!site.traits.rolls || written == nullptr || machine_.chooser.random() != nullptr) return;
  rolls.push_back(
      fmt::format("{} is {}", with_spaces(written->source().label), show(written->expr().shape, value)));
}

void Narrator::say(std::optional<int> unit, std::string words) {
  FightLog::Entry& entry = log.entries.emplace_back();
  entry.time = machine_.progress.ticks / machine_.program.ticks_per_unit();
  entry.words = std::move(words);
  if (unit) entry.actor = machine_.state.side_of(*unit);
  if (unit && !is_duel_) entry.unit = place_in_log_[static_cast<std::size_t>(*unit)];
}

std::string Narrator::show(const formula::Shape& shape, double value) const {
  return formula::value_in_prose(shape, value, machine_.state.catalog,
                                 [&](int unit) { return name_of(unit); });
}

std::string Narrator::attack_in_words(const ActionRules& rules, const Blow& blow) const {
  const std::string whom = is_duel_ ? "" : ' ' + name_of(machine_.target);
  if (!blow.landed) return "misses" + whom;
  const std::string amount = format_number(blow.damage);
  if (!rules.verb.empty() && !rules.steps)
    return fmt::format("{} {} for {}{}", rules.verb, name_of_target(machine_.target),
                       blow.critical ? "a critical " : "", amount);
  // Steps may deal the damage themselves.
  const std::string worth = rules.steps && blow.damage == 0 ? "" : " for " + amount;
  if (blow.critical) return fmt::format("lands a critical{}{}{}", is_duel_ ? "" : " on", whom, worth);
  return "hits" + whom + worth;
}

/// "" if there is nothing to tell.
std::string Narrator::status_in_words(std::size_t status, int record, double value) const {
  const StatusRules& declared = machine_.program.rules->statuses[status];
  const std::size_t word = machine_.state.layout.word_of[status];
  const bool is_the_same = word == 0 || machine_.state.record(record)[word] == value;
  if (declared.is_quiet || (is_the_same && !machine_.program.is_bare())) return {};
  std::string whose = record == machine_.self ? "its" : "the fight's";
  if (declared.holder == Holder::unit && record != machine_.self) whose = name_of_target(record) + "'s";
  if (declared.holder == Holder::side)
    whose =
        record == machine_.record_of(Holder::side, machine_.self, false) ? "its side's" : "the other side's";
  return fmt::format("sets {} {} to {}", whose, with_spaces(declared.name), show(declared.shape, value));
}

std::string Narrator::effects_in_words(const Aftermath& aftermath, double to_self, double to_target) const {
  const int target = machine_.target;
  std::string words;
  const auto add_change = [&](std::string_view who, double change) {
    if (change != 0)
      words += fmt::format(", {}{} {}", who, change > 0 ? "heals" : "loses", format_number(std::abs(change)));
  };
  add_change("", to_self);
  add_change(target == machine_.self ? "" : name_of_target(target) + ' ', to_target);
  for (const auto& [of_target, index, value] : aftermath.statuses) {
    const auto status = static_cast<std::size_t>(index);
    const Holder holder = machine_.state.layout.holder_of[status];
    const int record =
        machine_.record_of(holder, of_target && holder == Holder::unit ? target : machine_.self, of_target);
    if (const std::string told = status_in_words(status, record, value); !told.empty()) words += ", " + told;
  }
  return words;
}

void Narrator::blow(const BlowSite& site, const BlowResult& result, double to_self, double to_target) {
  const ActionRules& plain = machine_.program.rules->attack;
  const ActionRules& rules = site.setting->action != nullptr ? *site.setting->action : plain;
  const auto [unit, target] = std::pair{machine_.self, machine_.target};
  const Aftermath& aftermath = *result.aftermath;
  if (rules.is_quiet) return;
  if (to_self != 0) changed_by_[unit] = log.entries.size();
  if (to_target != 0) changed_by_[target] = log.entries.size();

  const std::string& verb = rules.verb;
  const std::string name = with_spaces(rules.name);
  const std::string note = &rules == &plain || !verb.empty() || rules.steps ? "" : " (" + name + ')';
  if (site.is_attack) {
    const double besides =
        aftermath.target_health > 0 ? to_target + result.blow.damage : aftermath.target_health;
    return say(unit,
               attack_in_words(rules, result.blow) + effects_in_words(aftermath, to_self, besides) + note);
  }
  // An action that chooses among allies has a verb that takes an object, even if it chooses its own unit.
  const std::optional<Aiming> aiming = machine_.program.rules->aiming_of(rules);
  const std::string ally = target == unit ? "itself" : name_of(target);
  const bool names_ally = aiming && (target != unit || (!aiming->is_at_self() && !is_duel_));
  if (names_ally && to_target > 0) {
    return say(unit, fmt::format("{} {} for {}{}{}", verb.empty() ? "heals" : verb, ally,
                                 format_number(to_target), effects_in_words(aftermath, to_self, 0), note));
  }
  const std::string effects = effects_in_words(aftermath, to_self, to_target);
  // A trigger that changes nothing, such as healing at full health, is not worth a line.
  if (effects.empty() && !rules.event.empty()) return;
  if (!rules.event.empty() && verb.empty() && !names_ally) return say(unit, effects.substr(2) + note);
  const std::string whom = names_ally ? (verb.empty() ? " on " : " ") + ally : "";
  say(unit, (verb.empty() ? "uses " + name : verb) + whom + effects);
}

void Narrator::change(const ActionRules* action, int by, int unit, double change) {
  if (change == 0 || (action != nullptr && action->is_quiet)) return;
  changed_by_[unit] = log.entries.size();
  const std::string amount = format_number(std::abs(change));
  if (by == unit || action == nullptr)
    return say(unit, (change > 0 ? "heals " : "loses ") + amount + note_on(action));
  say(by,
      fmt::format("{} {} for {}{}", change > 0 ? "heals" : "harms", name_of(unit), amount, note_on(action)));
}

void Narrator::set(const ActionRules* action, std::size_t status, int record, double value) {
  const std::string words =
      action != nullptr && action->is_quiet ? "" : status_in_words(status, record, value);
  if (words.empty()) return;
  say(machine_.self, words + note_on(action));
  landed();
}

void Narrator::landed() {
  const State& state = machine_.state;
  if (!state.touched.empty()) return;
  std::ranges::sort(crossed_);
  for (const int unit : std::exchange(crossed_, {})) {
    if (!machine_.program.is_bare()) say(unit, state.health(unit) > 0 ? "rises" : "falls");
  }
  for (; settled_ < log.entries.size(); ++settled_) {
    FightLog::Entry& entry = log.entries[settled_];
    for (int unit = 0; unit < state.units(); ++unit) {
      if ((state.post_of(unit) & ~Group::bystanding) != 0)
        entry.health[state.side_of(unit)] += state.health(unit);
      // Of the blows that land at once, a unit's new health stands beside the last that changed it.
      const auto last = changed_by_.find(unit);
      if (!is_duel_ && (last == changed_by_.end() || last->second <= settled_))
        shown_health_[place_in_log_[static_cast<std::size_t>(unit)]] = state.health(unit);
    }
    entry.unit_health = shown_health_;
  }
  changed_by_.clear();
  note_standings();
}

double Narrator::status_of(int unit, std::size_t status) const {
  const State& state = machine_.state;
  const std::size_t word = state.layout.word_of[status];
  return word != 0 ? state.record(unit)[word] : state.entry(unit).statuses[status];
}

/// A condition is the status `NAME.stacks` and then, if it runs out, `NAME.left`.
std::string Narrator::condition_in_words(int unit, std::size_t stacks) const {
  const std::vector<StatusRules>& statuses = machine_.program.rules->statuses;
  const std::string& name = statuses[stacks].name;
  const auto left = std::ranges::find(statuses, name.substr(0, name.find('.')) + ".left", &StatusRules::name);
  std::string words = status_of(unit, stacks) > 1 ? "×" + format_number(status_of(unit, stacks)) : "";
  const double time =
      left == statuses.end() ? 0 : status_of(unit, static_cast<std::size_t>(left - statuses.begin()));
  if (time > 0 && std::isfinite(time))
    words += fmt::format("{}{} left", words.empty() ? "" : ", ", format_number(time));
  return words.empty() ? "true" : words;
}

Standing Narrator::standing_of(int unit) const {
  const State& state = machine_.state;
  const std::vector<StatusRules>& statuses = machine_.program.rules->statuses;
  Standing standing{.is_benched = state.post_of(unit) == Group::benched};
  for (std::size_t index = 0; index < statuses.size() && state.health(unit) > 0; ++index) {
    const StatusRules& status = statuses[index];
    if (status.holder != Holder::unit || status_of(unit, index) == 0) continue;
    if (status.name.ends_with(".stacks")) {
      standing.statuses.emplace_back(status.name.substr(0, status.name.find('.')),
                                     condition_in_words(unit, index));
      continue;
    }
    // A quiet status is the ruleset's own affair, unless it is a stat that changes.
    const bool is_known = !status.is_quiet || state.entry(unit).unit->stats.find(status.name) != nullptr;
    if (!is_known || state.layout.word_of[index] == 0) continue;
    if (std::string words = show(status.shape, status_of(unit, index)); words != "none" && words != "nothing")
      standing.statuses.emplace_back(status.name, std::move(words));
  }
  return standing;
}

void Narrator::note_standings() {
  constexpr int most_units = 100;  // Each line looks at every one.
  const State& state = machine_.state;
  for (int unit = 0; unit < state.units() && state.units() <= most_units; ++unit) {
    const auto index = static_cast<std::size_t>(unit);
    const std::size_t place = is_duel_ ? index : place_in_log_[index];
    Standing now = standing_of(unit);
    if (std::exchange(shown_standing_[place], now) != now)
      log.changes.push_back({log.entries.size(), place, std::move(now)});
  }
}

FightLog log_of(const Program& silent, Random random, std::size_t steps) {
  constexpr std::size_t most_healths = 4'000'000;  // Each line has every unit's.
  const Program program{silent.rules, silent.scenario, {.narrates = true}};
  const std::size_t lines = std::min(steps, most_healths / static_cast<std::size_t>(program.cast.listed()));
  Machine machine{program};
  Narrator narrator{machine};
  machine.narrator = &narrator;
  machine.chooser.roll_with(random);
  // Not every step has something to tell.
  while (!machine.is_over() && narrator.log.entries.size() < lines && machine.progress.steps < 100 * steps)
    machine.step();
  if (!machine.state.touched.empty()) machine.land();
  narrator.landed();
  if (machine.is_over()) {
    const State& state = machine.state;
    const bool has_more_waves = state.wave + 1 < state.cast.waves();
    const double verdict = state.words[State::verdict];
    narrator.log.outcome =
        verdict != 0
            ? static_cast<Outcome>(verdict - 1)
            : outcome_when({state.stands(Side::attacker), state.stands(Side::defender) || has_more_waves});
  }
  return std::move(narrator.log);
}

}  // namespace battlecalc::battle
