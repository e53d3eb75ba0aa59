#include "framework/policy/opening.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "framework/document/errors.hpp"
#include "framework/model/fields.hpp"
#include "framework/policy/combat/turn_rules.hpp"

namespace battlecalc {
namespace {

double checked_health(double given, Side side) {
  const double health = snap_to_whole(given);
  if (std::isfinite(health) && health > 0) return health;
  const bool is_tiny = health == 0 && given > 0;
  throw BadInput(fmt::format("the {}'s health must be above 0, not {}{}", name_of(side), given,
                             is_tiny ? ", which is 0 but for rounding error" : ""));
}

}  // namespace

Opening::Opening(const DuelSlots& its_duel, const Scenario& its_scenario)
    : duel(its_duel), scenario(its_scenario) {
  if (duel.statuses.size() > DuelSlots::max_statuses)
    throw Refusal(fmt::format("the limit is {} statuses", DuelSlots::max_statuses));
  if (duel.actions.size() > DuelSlots::max_actions)
    throw Refusal(fmt::format("the limit is {} actions and triggers", DuelSlots::max_actions));
  list_entries();
  const std::size_t width = 1 + duel.statuses.size();
  conditions.resize(static_cast<std::size_t>(units) * width);
  for (const detail::Entry& entry : entries) {
    for (std::size_t word = 0; word < width; ++word) {
      auto unit = static_cast<std::size_t>(entry.first);
      for (const double value :
           before_fight(word == 0 ? duel.health : duel.statuses[word - 1].initial, entry)) {
        conditions[unit++ * width + word] = word == 0 ? checked_health(value, entry.side) : value;
      }
    }
  }
}

void Opening::list_entries() {
  entries.reserve(scenario.sides.attacker.size() + scenario.sides.defender.size());
  for (const Side side : both_sides) {
    const int before = units;
    int wave = 0;
    int place = 1;
    for (const Unit& unit : scenario.sides[side]) {
      if (side == Side::defender && unit.wave == wave + 1 && place > 1)
        std::tie(wave, place) = std::pair{wave + 1, 1};
      if (side == Side::defender && unit.wave != wave)
        throw BadInput("each wave needs a unit, and the waves must be listed in order");
      if (unit.count < 0 || unit.count > max_units - (units - before)) {
        throw Refusal(
            fmt::format("a count must be at least 0, and the limit is {} units on a side", max_units));
      }
      entries.push_back({&unit, side, wave, units, unit.count, place});
      units += unit.count;
      place += unit.count;
    }
    if (place == 1) throw BadInput(fmt::format("the {} has no units", name_of(side)));
    waves = wave + 1;
  }
}

std::vector<double> Opening::before_fight(const Term& term, const detail::Entry& entry) const {
  std::vector<double> values;
  values.reserve(static_cast<std::size_t>(entry.count));
  detail::Reads reads;
  const detail::Scene scene{.scenario = &scenario, .wave = entry.wave, .reads = &reads};
  for (int unit = entry.first; unit < entry.first + entry.count; ++unit) {
    const bool differs = values.empty() || reads.place || reads.ahead;
    values.push_back(differs ? term(scene.context(unit, first_enemy(entry))) : values.back());
  }
  return values;
}

detail::Scene Opening::scene(int wave) const {
  return {&scenario, wave, conditions, 1 + duel.statuses.size(), duel.statuses.size()};
}

int Opening::first_unit(Side side, int wave) const {
  const auto is_there = [&](const detail::Entry& entry) { return entry.side == side && entry.wave == wave; };
  return side == Side::attacker ? 0 : std::ranges::find_if(entries, is_there)->first;
}

bool Opening::may_strike(Side side) const {
  Probe probe{scene()};
  const Context context = probe.context(0, first_unit(Side::defender));
  if (const combat::TurnRules* rules = combat::turn_rules_in(duel)) {
    const auto is_none = [&](const Term& turns) {
      return distribution_of(turns, side == Side::attacker ? context : context.reversed()).max() == 0;
    };
    return !rules->attacks || !is_none(*rules->attacks) ||
           (rules->follow_ups && !is_none(*rules->follow_ups)) || !probe.is_fixed_in_a_duel();
  }
  const Schedule schedule = combat::ask_schedule(duel.schedule, context);
  const auto* rounds = std::get_if<Rounds>(&schedule.timing);
  return rounds == nullptr || !probe.is_fixed_in_a_duel() ||
         std::ranges::any_of(rounds->orders, [&](const auto& order) {
           return std::ranges::any_of(order.value, [&](Turn turn) { return strikes_in(turn, side); });
         });
}

std::vector<double> Opening::uses_of(const Action& action, const detail::Entry& entry) const {
  std::vector<double> uses(static_cast<std::size_t>(entry.count), HUGE_VAL);
  if (!action.uses) return uses;
  uses = before_fight(*action.uses, entry);
  for (std::size_t index = 0; index < uses.size(); ++index) {
    if (const std::string fault = combat::fault_of_count(uses[index], max_stat); !fault.empty()) {
      const detail::Scene scene{&scenario, entry.wave};
      reject(*action.uses, scene.context(entry.first + static_cast<int>(index), first_enemy(entry)), fault);
    }
  }
  return uses;
}

bool Opening::may_take(const Action& action, const detail::Entry& entry) const {
  if (entry.count == 0 || (action.event == Event::rest && (waves == 1 || entry.side == Side::defender)))
    return false;
  if (action.uses && std::ranges::max(uses_of(action, entry)) == 0) return false;
  if (!action.when) return true;

  for (const detail::Entry& enemy : entries) {
    const int wave = std::max(entry.wave, enemy.wave);
    if (enemy.side == entry.side || enemy.count == 0) continue;
    Probe probe{scene(wave)};
    try {
      if ((*action.when)(probe.context(entry.first, enemy.first)) != 0) return true;
    } catch (const BadInput&) {
      return true;  // The mistake counts only if the fight comes to it.
    }
    if (!(scenario.is_duel() && !action.event ? probe.is_fixed_in_a_duel() : probe.is_fixed())) return true;
    if (probe.reads().target == 0 && probe.reads().others == 0) break;
  }
  return false;
}

FirstAttack::FirstAttack(const Opening& opening, Side side) {
  Probe probe{opening.scene()};
  strike = compose_strike(opening.duel,
                          probe.context(opening.first_unit(side), opening.first_unit(opponent(side))));
  if (probe.drew()) strike.reset();
  reads_state = !probe.reads().is_fixed_in_a_duel();
}

}  // namespace battlecalc
