#include "framework/policy/combat/lineup.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "framework/document/errors.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/player.hpp"

namespace battlecalc::combat {
namespace {

ActionRules rules_of(const Action& action, const DuelSlots& duel, const Scenario& scenario) {
  ActionRules rules{action, blow_of(action, duel),
                    action.target.value_or(action.event ? Targets{} : duel.target)};
  rules.target.side = aim_of(action, duel);
  rules.strikes_back = !action.target && is_reaction(action);
  const std::optional<Pick> own = action.target ? action.target->pick : std::nullopt;
  for (const Side side : both_sides) {
    const Pick usual = scenario.tactics[side].value_or(duel.target.pick.value_or(Pick::first));
    rules.pick[side] =
        own.value_or(rules.target.side == Aim::enemies ? usual : rules.target.pick.value_or(Pick::first));
  }
  return rules;
}

double checked(const Term& term, const Context& context, const std::invocable<double> auto& fault_of) {
  const double value = term(context);
  if (const std::string fault = fault_of(value); !fault.empty()) reject(term, context, fault);
  return value;
}

}  // namespace

Lineup::Lineup(const Opening& opening)
    : duel(opening.duel),
      scenario(opening.scenario),
      entries(opening.entries),
      attackers(opening.first_unit(Side::defender)),
      turns(turn_rules_of(duel, Probe{opening.scene()}.context(0, attackers))),
      repertoires(entries.size()) {
  for (std::size_t index = 0, listed = 0; index < entries.size(); ++index, ++listed) {
    detail::Entry& entry = entries[index];
    if (index == scenario.sides.attacker.size()) listed = 0;
    entry.unit = &scenario.sides[entry.side][listed];
    entry_of.insert(entry_of.end(), static_cast<std::size_t>(entry.count), index);
  }
  for (const Action& action : std::exchange(duel.actions, {})) add_action(action, opening);
  add_action({.name = "attack",
              .strikes = duel.strikes ? duel.strikes : turns.strikes,
              .blow = std::make_shared<const DuelSlots>(duel)},
             opening);
  actions.back().is_plain = true;

  for (Repertoire& repertoire : repertoires) {
    repertoire.first_counter = counters;
    counters += detail::BattleNotes::first_action;
    for (int& counter : repertoire.counters) counter = counter < 0 ? -1 : static_cast<int>(counters++);
  }
  add_waves(opening);
  lay_out_records(opening);
  is_plain_duel = scenario.is_duel() && actions.size() == 1 && duel.target.side == Aim::enemies &&
                  !duel.target.where && !duel.target.count;
}

void Lineup::add_action(const Action& action, const Opening& opening) {
  if (action.event == Event::tick && !action.every)
    throw BadInput("the trigger '" + action.name + "' needs 'every'");
  const bool is_of_rounds = action.event == Event::round_start || action.event == Event::round_end;
  if (is_timed() ? is_of_rounds : action.event == Event::tick) return;
  std::vector<bool> takers;
  for (const detail::Entry& entry : opening.entries) takers.push_back(opening.may_take(action, entry));
  if (std::ranges::count(takers, true) == 0) return;

  const auto index = static_cast<int>(actions.size());
  const ActionRules& rules = actions.emplace_back(rules_of(action, duel, scenario));
  if (action.event) triggers_by_event.at(static_cast<std::size_t>(*action.event)).push_back(index);
  has_reactions = has_reactions || is_reaction(action);
  raises_the_fallen = raises_the_fallen || rules.target.side >= Aim::fallen_allies;
  for (std::size_t entry = 0; entry < entries.size(); ++entry) {
    Repertoire& repertoire = repertoires[entry];
    repertoire.counters.push_back(takers[entry] ? 0 : -1);
    if (!takers[entry]) continue;
    if (!action.event) repertoire.turn.push_back(index);
    if (is_reaction(action)) repertoire.reactions.push_back(index);
    if (action.event == Event::turn_start || action.event == Event::turn_end)
      repertoire.has_turn_triggers = true;
    if (action.event == Event::fall) repertoire.falls.push_back(index);
  }
}

void Lineup::add_waves(const Opening& opening) {
  for (int number = 0; number < opening.waves; ++number) {
    Wave& wave = waves.emplace_back(
        Wave{opening.first_unit(Side::defender, number),
             number + 1 < opening.waves ? opening.first_unit(Side::defender, number + 1) : opening.units,
             HUGE_VAL,
             {}});
    const Context context = opening.scene(number).context(0, wave.first);
    if (turns.limit) {
      wave.limit = checked(*turns.limit, context, [&](double limit) {
        return is_timed() ? fault_of_time(limit, true)
                          : fault_of_count(limit, turns.asks_for_orders ? HUGE_VAL : max_stat);
      });
    }
    for (const int trigger : triggers(Event::tick)) {
      wave.ticks.push_back(checked(*actions[static_cast<std::size_t>(trigger)].action.every, context,
                                   [](double seconds) { return fault_of_time(seconds, false); }));
    }
  }
}

void Lineup::lay_out_records(const Opening& opening) {
  const std::size_t conditions = 1 + duel.statuses.size();
  start.width = conditions;
  for (ActionRules& rules : actions) {
    if (rules.action.uses) rules.uses_word = start.width++;
    if (rules.action.per_round && !is_timed()) rules.round_word = start.width++;
    if (rules.action.cooldown) rules.ready_word = start.width++;
  }
  start.records.resize(entry_of.size() * start.width);
  for (std::size_t unit = 0; unit < entry_of.size(); ++unit) {
    std::copy_n(&opening.conditions[unit * conditions], conditions, &start.records[unit * start.width]);
  }
  for (const ActionRules& rules : actions) {
    if (rules.uses_word == 0) continue;
    for (const detail::Entry& entry : opening.entries) {
      int unit = entry.first;
      for (const double uses : opening.uses_of(rules.action, entry))
        start.word(unit++, rules.uses_word) = uses;
    }
  }
  count_standing(*this, 0, start);
}

detail::Scene Lineup::scene(const detail::Board& board, int wave) const {
  return {&scenario, wave, board.records, board.width, duel.statuses.size(), board.clock};
}

void count_standing(const Lineup& lineup, int wave, detail::Board& board) {
  board.standing_in_entry.assign(lineup.entries.size(), 0);
  const Lineup::Wave& defenders = lineup.waves[static_cast<std::size_t>(wave)];
  for (const Side side : both_sides) {
    board.standing[side].clear();
    const int end = side == Side::attacker ? lineup.attackers : defenders.end;
    for (int unit = side == Side::attacker ? 0 : defenders.first; unit < end; ++unit) {
      if (!board.stands(unit)) continue;
      board.standing[side].push_back(unit);
      ++board.standing_in_entry[lineup.entry_of[static_cast<std::size_t>(unit)]];
    }
  }
}

}  // namespace battlecalc::combat
