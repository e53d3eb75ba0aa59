#include "rulesets/polytopia-game/blow.hpp"

#include <algorithm>

namespace battlecalc::polytopia_game {
namespace {

std::int64_t force(std::int64_t strength, std::int64_t health, const Combatant& unit) {
  return strength * health * 100 / unit.max_health;
}

const Guard& guard_when(bool poisoned, const Combatant& unit) {
  return poisoned ? unit.poisoned_guard : unit.guard;
}

std::int64_t wounded(std::int64_t health, std::int64_t damage) {
  return std::max<std::int64_t>(0, health - damage);
}

bool is_stung(const Combatant& attacker, const Combatant& defender, const Condition& condition) {
  return defender.has(Skill::tentacles) && !condition.frozen && attacker.moved && attacker.distance == 1;
}

Exchange sting(const Combatant& attacker, const Combatant& defender, const Standing& before) {
  const Guard& guard = guard_when(attacker.start.poisoned, attacker);
  const Forces forces{defender.sting, guard, force(defender.sting, before.defender.health, defender),
                      force(guard.defence, before.attacker_health, attacker)};
  const std::int64_t taken = forces.damage();
  return {.is_sting = true,
          .forces = forces,
          .taken = taken,
          .before = before,
          .after = {wounded(before.attacker_health, taken), before.defender}};
}

std::int64_t damage_of_action(const Combatant& attacker, std::int64_t full) {
  if (attacker.action == Action::attack) return full;
  if (attacker.action == Action::splash && attacker.has(Skill::poison) && attacker.has(Skill::splash))
    return 0;
  return full / 2;
}

std::string_view why_unanswered(const Combatant& attacker, const Combatant& defender, const Condition& hit) {
  if (hit.health == 0) return "it fell";
  if (attacker.action != Action::attack) return "only a direct attack draws any";
  if (defender.has(Skill::stiff)) return "it is stiff";
  if (hit.frozen) return "it is frozen";
  if (defender.attack == 0) return "it has no attack";
  if (defender.range < attacker.distance) return "the attacker is out of its range";
  if (attacker.has(Skill::surprise)) return "it is surprised";
  if (attacker.has(Skill::convert)) return "it is captured";
  if (attacker.has(Skill::freeze)) return "the blow freezes it";
  return {};
}

Condition afflicted(Condition condition, const Combatant& attacker) {
  if (condition.health == 0) return condition;
  condition.poisoned |= attacker.has(Skill::poison) || attacker.action == Action::explode;
  condition.frozen |= attacker.has(Skill::freeze);
  condition.captured = attacker.has(Skill::convert);
  if (condition.captured) condition.health = 0;
  return condition;
}

Exchange blow(const Combatant& attacker, const Combatant& defender, const Standing& before) {
  const Guard& guard = guard_when(before.defender.poisoned, defender);
  const Forces forces{attacker.attack, guard, force(attacker.attack, before.attacker_health, attacker),
                      force(guard.defence, before.defender.health, defender)};
  const std::int64_t dealt = damage_of_action(attacker, forces.damage());
  Condition hit = before.defender;
  hit.health = wounded(hit.health, dealt);

  const std::string_view unanswered = why_unanswered(attacker, defender, hit);
  const std::int64_t taken = unanswered.empty() ? forces.retaliation() : 0;
  const bool spent = attacker.action == Action::explode || attacker.has(Skill::consumed);
  return {.forces = forces,
          .dealt = dealt,
          .taken = taken,
          .unanswered = unanswered,
          .before = before,
          .after = {spent ? 0 : wounded(before.attacker_health, taken), afflicted(hit, attacker)}};
}

}  // namespace

std::int64_t Forces::damage() const {
  if (total() == 0) return 0;
  return (attack_force * attack * 450 / (1000 * total()) + 5) / 10;
}

std::int64_t Forces::retaliation() const {
  if (total() == 0) return 0;
  return (defence_force * guard.defence * 4500 / (1000 * total() * guard.bonus) + 5) / 10;
}

Standing take_turn(const Combatant& attacker, const Combatant& defender, const Condition& condition,
                   std::vector<Exchange>* exchanges) {
  Standing now{attacker.start.health, condition};
  if (attacker.action == Action::stay) return now;

  const auto happens = [&](const Exchange& exchange) {
    now = exchange.after;
    if (exchanges != nullptr) exchanges->push_back(exchange);
  };
  if (is_stung(attacker, defender, condition)) happens(sting(attacker, defender, now));
  for (int struck = 0; struck < attacker.attacks && now.attacker_health > 0 && now.defender.health > 0;
       ++struck) {
    happens(blow(attacker, defender, now));
  }
  return now;
}

}  // namespace battlecalc::polytopia_game
