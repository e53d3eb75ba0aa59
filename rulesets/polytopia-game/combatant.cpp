#include "rulesets/polytopia-game/combatant.hpp"

#include <algorithm>

#include "framework/chance/distribution.hpp"
#include "framework/document/names.hpp"

namespace battlecalc::polytopia_game {
namespace {

constexpr std::int64_t veteran_health = 5;

std::int64_t whole(double number) { return static_cast<std::int64_t>(true_floor(number)); }

Guard guard_of(double defence, std::int64_t bonus) {
  return {.bonus = bonus, .defence = whole(10 * defence * static_cast<double>(bonus))};
}

std::int64_t max_health_of(const Unit& unit, const Roster& roster) {
  const Stats& stats = unit.stats;
  if (const Value* given = stats.find("max_health")) return whole(given->number);
  const Unit* body = carries_passenger(unit) ? find_passenger(roster, stats.text("passenger")) : &unit;
  if (body == nullptr) return 0;
  // A unit that is in no roster may give only its health.
  const double base = body->stats.number_or("base_health", stats.number_or("health", 0));
  return whole(base) + (stats.flag("veteran") ? veteran_health : 0);
}

Action action_of(const Stats& stats, const Combatant& unit) {
  if (const Value* given = stats.find("action")) {
    return static_cast<Action>(std::ranges::find(action_names, given->text) - action_names.begin());
  }
  // Of the units that can explode, those that are stiff exist to do so.
  return unit.has(Skill::explode) && unit.has(Skill::stiff) ? Action::explode : Action::attack;
}

}  // namespace

bool Combatant::is_able() const {
  if (action == Action::splash) return has(Skill::splash) || has(Skill::stomp);
  return action != Action::explode || has(Skill::explode);
}

std::int64_t Combatant::reach() const {
  if (action == Action::explode) return 1;
  return action == Action::splash ? range + 1 : range;
}

std::vector<std::string> skill_words(std::string_view skills) {
  constexpr std::string_view separators = " ,+";
  std::vector<std::string> words;
  for (auto start = skills.find_first_not_of(separators); start != std::string_view::npos;) {
    const auto end = skills.find_first_of(separators, start);
    words.push_back(fold_name(skills.substr(start, end - start)));
    start = skills.find_first_not_of(separators, end);
  }
  return words;
}

bool carries_passenger(const Unit& unit) { return unit.stats.number_or("base_health", 1) == 0; }

const Unit* find_passenger(const Roster& roster, std::string_view name) {
  const std::string wanted = fold_name(name);
  auto found = std::ranges::find(roster.units, wanted, &Unit::id);
  if (found == roster.units.end()) {
    found = std::ranges::find(roster.units, wanted, [](const Unit& unit) { return fold_name(unit.name); });
  }
  return found == roster.units.end() || carries_passenger(*found) ? nullptr : &*found;
}

Combatant combatant_of(const Unit& unit, const Roster& roster) {
  const Stats& stats = unit.stats;
  const double defence = stats["defence"];
  const std::int64_t bonus = whole(10 * stats["defence_bonus"]);
  Combatant made{.attack = whole(100 * stats["attack"]),
                 .sting = whole(100 * defence),
                 .guard = guard_of(defence, bonus),
                 .poisoned_guard = guard_of(defence, bonus / 2),
                 .max_health = max_health_of(unit, roster),
                 .range = whole(stats["range"]),
                 .stars = whole(stats["cost"]),
                 .moved = stats.flag("moved"),
                 .attacks = static_cast<int>(stats["attacks"])};
  if (const Value* skills = stats.find("skills")) {
    for (const std::string& word : skill_words(skills->text)) {
      const auto known = std::ranges::find(skill_names, word);
      if (known != skill_names.end()) made.skills.set(static_cast<std::size_t>(known - skill_names.begin()));
    }
  }
  made.start = {.health = whole(stats.number_or("health", static_cast<double>(made.max_health))),
                .poisoned = stats.flag("poisoned"),
                .frozen = stats.flag("frozen")};
  made.action = action_of(stats, made);
  made.distance = whole(stats.number_or("distance", made.action == Action::explode ? 1 : stats["range"]));
  return made;
}

Engagement engagement_of(const Scenario& scenario, const Roster& roster) {
  Engagement engagement{.attackers = {}, .defender = combatant_of(scenario.unit(Side::defender), roster)};
  for (const Unit& unit : scenario.sides.attacker) engagement.attackers.push_back(combatant_of(unit, roster));
  return engagement;
}

}  // namespace battlecalc::polytopia_game
