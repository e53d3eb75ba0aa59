#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "framework/document/text.hpp"
#include "rulesets/polytopia-game/assault.hpp"
#include "rulesets/polytopia-game/parts.hpp"

namespace battlecalc::polytopia_game {
namespace {

Cell number(std::int64_t value) { return static_cast<double>(value); }

/// "The giant" for a kind of unit, and a name of the user's as it was given.
std::string defender_as_subject(const Scenario& scenario, const Roster& roster) {
  std::string name = unit_name(scenario, Side::defender);
  if (std::ranges::count(roster.units, name, &Unit::name) == 0) return name;
  for (char& letter : name) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return "The " + name;
}

std::string fate_of_defender(const Assault& assault) {
  const Condition& end = assault.events.empty() ? assault.engagement.defender.start
                                                : assault.events.back().exchange.after.defender;
  if (end.health == 0) return end.captured ? "is captured" : "falls";
  const char* state =
      end.poisoned ? (end.frozen ? ", poisoned and frozen" : ", poisoned") : (end.frozen ? ", frozen" : "");
  return fmt::format("survives on {}{}", end.health, state);
}

std::string losses_in_words(const Score& end) {
  std::vector<std::string> sentences;
  for (const Side side : both_sides) {
    const std::int64_t units = end.losses[side];
    const std::int64_t stars = end.stars_lost[side];
    if (units == 0) continue;
    sentences.push_back(fmt::format("The {} loses {} worth {}.", battlecalc::name_of(side),
                                    counted(units, "unit"), counted(stars, "star")));
  }
  return sentences.empty() ? "Neither side loses a unit." : fmt::format("{}", fmt::join(sentences, " "));
}

Table blow_table(const Scenario& scenario, const Assault& assault) {
  Table table{.title = "Blow by blow",
              .columns = {{"unit", "Unit"},
                          {"action", "Action"},
                          {"dealt", "Deals"},
                          {"taken", "Takes"},
                          {"health_left", "Left on"},
                          {"defender_health_left", "Defender on"},
                          {"effects", "Then"}}};
  for (const auto& [attacker, exchange, score] : assault.events) {
    const char* action =
        exchange.is_sting ? "is stung" : name_of(assault.engagement.attackers[attacker].action);
    table.rows.push_back({unit_name(scenario, Side::attacker, attacker), action, number(exchange.dealt),
                          number(exchange.taken), number(exchange.after.attacker_health),
                          number(exchange.after.defender.health),
                          fmt::format("{}", fmt::join(effects_of(exchange), ", "))});
  }
  if (table.rows.empty()) table.notes.emplace_back("No one attacks.");
  return table;
}

std::vector<Working> forces_in_words(const Exchange& exchange, const Combatant& attacker,
                                     const Combatant& defender) {
  const Forces& forces = exchange.forces;
  return {
      {"Attack force",
       fmt::format("A {} × health {} × 100 / max {} = {}", forces.attack, exchange.before.attacker_health,
                   attacker.max_health, forces.attack_force)},
      {"Defence force", fmt::format("D {} (with B {}) × health {} × 100 / max {} = {}", forces.guard.defence,
                                    forces.guard.bonus, exchange.before.defender.health, defender.max_health,
                                    forces.defence_force)}};
}

std::vector<Working> damage_in_words(const Exchange& exchange, const Combatant& attacker) {
  const Forces& forces = exchange.forces;
  std::vector<Working> lines{
      {"Damage", fmt::format("({} × {} × 450 / (1000 × {}) + 5) / 10 = {}", forces.attack_force,
                             forces.attack, forces.total(), forces.damage())}};
  if (attacker.action != Action::attack) {
    lines.push_back(
        {"Action", fmt::format("to {} deals {} of that", name_of(attacker.action), exchange.dealt)});
  }
  return lines;
}

std::vector<Working> retaliation_in_words(const Exchange& exchange) {
  if (!exchange.unanswered.empty()) return {{"Retaliation", fmt::format("none: {}", exchange.unanswered)}};
  const Forces& forces = exchange.forces;
  return {
      {"Retaliation", fmt::format("({} × {} × 4500 / (1000 × {} × {}) + 5) / 10 = {}", forces.defence_force,
                                  forces.guard.defence, forces.total(), forces.guard.bonus, exchange.taken)}};
}

}  // namespace

std::vector<Working> mechanics() {
  return {
      {"Hit", "always"},
      {"Crit", "never"},
      {"Damage",
       "4.5 × attack × the attacker's share of the two forces, each force scaled by its unit's health"},
      {"Schedule", "each attacker acts once, in order; a defender that survives and can reach strikes back"}};
}

std::vector<Working> explain_blow(const Scenario& scenario, Side side, const Roster& roster) {
  const Assault assault = play(engagement_of(scenario, roster));
  const auto first = std::ranges::find_if(
      assault.events, [](const Assault::Event& event) { return !event.exchange.is_sting; });
  if (first == assault.events.end()) return {{"Blow", "no attacker strikes one"}};

  const Combatant& attacker = assault.engagement.attackers[first->attacker];
  std::vector<Working> lines{{"Blow", fmt::format("the first, by {}; every division rounds down",
                                                  unit_name(scenario, Side::attacker, first->attacker))}};
  std::ranges::move(forces_in_words(first->exchange, attacker, assault.engagement.defender),
                    std::back_inserter(lines));
  std::ranges::move(side == Side::attacker ? damage_in_words(first->exchange, attacker)
                                           : retaliation_in_words(first->exchange),
                    std::back_inserter(lines));
  return lines;
}

Commentary comment_on(const Scenario& scenario, const Roster& roster) {
  const Assault assault = play(engagement_of(scenario, roster));
  return {.headline = fmt::format("{} {}.", defender_as_subject(scenario, roster), fate_of_defender(assault)),
          .verdict = losses_in_words(assault.end()),
          .tables = {blow_table(scenario, assault)}};
}

}  // namespace battlecalc::polytopia_game
