#include "framework/config/roster/rosters.hpp"
#include "rulesets/polytopia-game/combatant.hpp"
#include "rulesets/polytopia-game/parts.hpp"

namespace battlecalc::embedded {
std::string_view polytopia_game_units_csv();
}

namespace battlecalc::polytopia_game {
namespace {

// With a bonus of 10, the largest products are D × health × 100 = 1e18 and Fd × D × 4500 = 4.5e17.
constexpr double max_strength = 1000;
constexpr double max_defence_bonus = 10;
constexpr double max_health = 1e10;
constexpr double max_tiles = 100;

Field flag(const char* name, bool otherwise, const char* help) {
  return {.name = name, .type = Type::flag, .default_value = otherwise, .help = help};
}

std::vector<Field> stats_in_this_fight() {
  return {
      {.name = "health",
       .type = Type::whole,
       .min = 1,
       .max = max_health,
       .optional = true,
       .role = Role::health,
       .help = "Health now; full if left out"},
      flag("veteran", false, "Promoted, for 5 more maximum health"),
      {.name = "defence_bonus",
       .min = 1,
       .max = max_defence_bonus,
       .names = {{"none", 1}, {"terrain", 1.5}, {"city", 1.5}, {"walls", 4}},
       .default_value = Value{"none", 1},
       .help = "What its tile multiplies its defence by"},
      flag("poisoned", false, "Poison halves the defence bonus"),
      flag("frozen", false, "A frozen defender neither retaliates nor stings"),
      {.name = "passenger",
       .type = Type::text,
       .default_value = "warrior",
       .help = "The unit aboard a ship, which gives the ship its health"},
      {.name = "action",
       .type = Type::choice,
       .names = {action_names.begin(), action_names.end()},
       .optional = true,
       .help = "What an attacker does; attack if left out, or explode for a boomchi, insect egg or segment"},
      {.name = "distance",
       .type = Type::whole,
       .min = 1,
       .max = max_tiles,
       .optional = true,
       .unit = "tiles",
       .help = "From an attacker to the defender; its range if left out, or 1 when it explodes"},
      flag("moved", true, "The attacker moved this turn, so tentacles sting it"),
      {.name = "attacks",
       .type = Type::whole,
       .min = 1,
       .max = 2,
       .default_value = 1,
       .help = "2 for a unit that uses its double attack"},
  };
}

std::vector<Field> stats_of_a_kind() {
  return {
      {.name = "attack",
       .min = 0,
       .max = max_strength,
       .role = Role::attack,
       .example = {2},
       .help = "Attack"},
      {.name = "defence",
       .min = 0,
       .max = max_strength,
       .role = Role::defence,
       .example = {2},
       .help = "Defence, before any bonus"},
      {.name = "range",
       .type = Type::whole,
       .min = 0,
       .max = max_tiles,
       .default_value = 1,
       .unit = "tiles",
       .help = "How far it attacks and retaliates"},
      {.name = "max_health",
       .type = Type::whole,
       .min = 1,
       .max = max_health,
       .optional = true,
       .help = "Maximum health, in place of what its kind, passenger and promotion give"},
      {.name = "base_health",
       .type = Type::whole,
       .min = 1,
       .max = max_health,
       .names = {{"passenger", 0}},
       .optional = true,
       .example = {10},
       .help = "The maximum health of its kind"},
      {.name = "cost",
       .type = Type::whole,
       .min = 0,
       .max = 1e6,
       .default_value = 0,
       .role = Role::cost,
       .unit = "stars",
       .help = "What it costs to train"},
      {.name = "skills", .type = Type::text, .optional = true, .help = "Its skills, parted by spaces"},
  };
}

}  // namespace

Schema make_schema() {
  std::vector<Field> stats = stats_in_this_fight();
  for (Field& field : stats_of_a_kind()) stats.push_back(std::move(field));
  return {
      .name = "polytopia-game",
      .summary = "The Battle of Polytopia as really played: several attackers, no chance",
      .stats = std::move(stats),
      .sides = {{.name = "Attacker", .several = true, .example = "archer 7, catapult, warrior veteran"},
                {.name = "Defender", .example = "giant 31 walls"}},
      .headline = "defender_health_left",
      .report = {"SIDE_health_left", "SIDE_losses", "SIDE_stars_lost"},
      .outcome_words = {{"", "", "", "Both sides stand"}},
      .bare_number = "health",
      .assumptions = {"Each attacker acts once, in order, against this one defender."},
      .title = "The Battle of Polytopia",
  };
}

Roster load_units(const Schema& schema) {
  RosterSource source = parse_roster_source(embedded::polytopia_game_units_csv(), "units.csv");
  source.columns = parse_yaml("{health: base_health}", "units.csv");
  std::vector<std::string> unused_columns;
  return make_roster(source, {.schema = schema}, unused_columns);
}

}  // namespace battlecalc::polytopia_game
