#include <fmt/format.h>

#include "rulesets/cursebreaker/parts.hpp"

namespace battlecalc::rulesets::curse {
namespace {

using Example = PerSide<std::optional<Value>>;

Field level(const char* name, const char* help, const Example& example = {}) {
  return {.name = name, .type = Type::whole, .min = 0, .default_value = 1, .example = example, .help = help};
}

Field gear(const char* name, const char* help, const Example& example = {}, Role role = Role::none) {
  return {
      .name = name, .type = Type::whole, .default_value = 0, .role = role, .example = example, .help = help};
}

/// The field, which matters only while `whose` style is one of these.
Field for_styles(const std::string& whose, std::initializer_list<const char*> styles, Field field) {
  for (const char* style : styles) field.only_with.push_back(fmt::format("{}.style={}", whose, style));
  return field;
}

}  // namespace

Schema schema() {
  return {
      .name = "cursebreaker",
      .summary = "The Black Grimoire: Cursebreaker, by its Combat Simulator: time to kill and survival",
      .stats =
          {
              {.name = "health",
               .type = Type::whole,
               .min = 1,
               .role = Role::health,
               .example = {150, 300},
               .help = "The damage that fells it"},
              {.name = "interval",
               .above = 0,
               .max = Time::max_seconds,
               .example = {2.4, 3},
               .unit = "seconds",
               .help = "Time between attacks"},
              {.name = "style",
               .type = Type::choice,
               .names = {"melee", "ranged", "spell", "plain"},
               .default_value = "melee",
               .example = {"melee", "plain"},
               .help = "Picks the skill and gear; plain is an enemy's basic attack"},
              for_styles("self", {"melee", "plain"},
                         level("swordsmanship", "Skill for melee and plain attacks", {40, 20})),
              for_styles("self", {"ranged"}, level("archery", "Skill for ranged attacks")),
              for_styles("self", {"spell"}, level("magic", "Skill for spells")),
              for_styles("self", {"spell"}, level("spell_level", "The level of the spell that is cast")),
              level("defence_level", "Changes nothing, as in the game"),
              for_styles(
                  "self", {"melee", "plain"},
                  gear("melee_accuracy", "From gear, for melee and plain attacks", {55, 70}, Role::attack)),
              for_styles("self", {"ranged"}, gear("ranged_accuracy", "From gear, for ranged attacks")),
              for_styles("self", {"spell"}, gear("spell_accuracy", "From gear, for spells")),
              for_styles("self", {"melee", "plain"},
                         gear("melee_damage", "From gear, for melee and plain attacks", {25, 7})),
              for_styles("self", {"ranged"}, gear("ranged_damage", "From gear, for ranged attacks")),
              for_styles("self", {"spell"}, gear("spell_damage", "From gear, for spells")),
              for_styles(
                  "target", {"melee", "plain"},
                  gear("melee_protection", "Against melee and plain attacks", {60, 50}, Role::defence)),
              for_styles("target", {"ranged"}, gear("ranged_protection", "Against ranged attacks")),
              for_styles("target", {"spell"}, gear("spell_resistance", "Against spells")),
              gear("critical_strike", "Crit points beyond the 2 that everyone has", {5, 0}),
              {.name = "max_damage",
               .type = Type::whole,
               .min = 1,
               .optional = true,
               .help = "Replaces the maximum worked out from skill and gear"},
          },
      .rules =
          {
              {.name = "potions",
               .type = Type::flag,
               .default_value = true,
               .help = "The player never falls, and ends at full health"},
              {.name = "first_attack",
               .type = Type::choice,
               .names = {"immediate", "after_interval"},
               .default_value = "immediate",
               .help = "When each side's first attack comes"},
              {.name = "seconds_between_kills",
               .min = 0,
               .default_value = 0,
               .unit = "seconds",
               .help = "To loot and find the next enemy"},
          },
      .sides = {{.name = "Player", .example = "name=Swordsman"}, {.name = "Enemy", .example = "name=Troll"}},
      .headline = "sustained_kills_per_hour",
      .report = {"time_to_kill", "survival_without_potions", "damage_taken_per_kill", "SIDE_accuracy",
                 "SIDE_base_hit_chance", "SIDE_hit_chance", "SIDE_crit_chance", "SIDE_max_damage",
                 "SIDE_extra_rolls", "SIDE_damage_per_attack", "SIDE_damage_per_second"},
      .fair_rules = {{"potions", false}},
      .assumptions = {"Protection of 0 or less rolls from itself to 2.",
                      "Spells add gear damage, and a plain attack has melee's maximum damage.",
                      "The player goes first at the same instant.",
                      "Buffs, traits, blocking, damage over time and potion supply are not modelled."},
      .title = "The Black Grimoire: Cursebreaker",
  };
}

}  // namespace battlecalc::rulesets::curse
