#include <fmt/format.h>

#include <algorithm>

#include "framework/config/roster/rosters.hpp"
#include "rulesets/theresmore-game/army.hpp"
#include "rulesets/theresmore-game/parts.hpp"

namespace battlecalc::embedded {
std::string_view theresmore_game_units_csv();
std::string_view theresmore_game_armies_csv();
}  // namespace battlecalc::embedded

namespace battlecalc::theresmore_game {
namespace {

// On deity a stack has under 6e7 soldiers of at most 2e10 defence each, and their product fits 63 bits.
constexpr double max_soldiers = 1e7;
constexpr double max_points = 1e10;
constexpr double max_splash = 1000;

Field bonus(const char* name, const char* help) {
  return {.name = name,
          .type = Type::whole,
          .min = -max_points,
          .max = max_points,
          .default_value = 0,
          .help = help};
}

std::vector<Field> stack_stats() {
  return {
      {.name = "count",
       .type = Type::whole,
       .min = 1,
       .max = max_soldiers,
       .default_value = 1,
       .example = {10},
       .unit = "soldiers",
       .help = "The stack's size; the enemy's is before difficulty"},
      bonus("attack_bonus", "Added to each soldier's attack"),
      bonus("defence_bonus", "Added to each soldier's defence"),
      {.name = "attack",
       .type = Type::whole,
       .min = 0,
       .max = max_points,
       .role = Role::attack,
       .example = {8},
       .help = "Each soldier's attack"},
      {.name = "defence",
       .type = Type::whole,
       .min = 1,
       .max = max_points,
       .role = Role::defence,
       .example = {8},
       .help = "Each soldier's defence, which is its health"},
      {.name = "category",
       .type = Type::whole,
       .min = 0,
       .max = 4,
       .names = {{"ranged", 1}, {"shock", 2}, {"tank", 3}, {"cavalry", 4}},
       .default_value = 0,
       .help = "Each doubles its damage against the next; cavalry and 0 do against ranged"},
      {.name = "order",
       .type = Type::whole,
       .min = 0,
       .max = 1000,
       .default_value = 1,
       .help = "The enemy lines up with the lowest first"},
      {.name = "splash",
       .type = Type::whole,
       .min = 0,
       .max = max_splash,
       .default_value = 0,
       .help = "How many soldiers a strike hits in full; 0 for a plain strike"},
      {.name = "trample_percent",
       .min = 0,
       .max = 100,
       .default_value = 0,
       .unit = "%",
       .help = "How much of a killing strike's spare attack carries on"},
      {.name = "cap",
       .type = Type::whole,
       .min = 1,
       .max = max_soldiers,
       .optional = true,
       .help = "The game's limit on this unit; difficulty does not enlarge a stack that has one"},
      {.name = "recruit_cost",
       .type = Type::text,
       .optional = true,
       .help = "What one soldier costs, as 'gold:200 wood:100'"},
  };
}

Field difficulty_rule() {
  Field field{.name = "difficulty",
              .type = Type::choice,
              .default_value = "normal",
              .help = "Above normal the enemy is larger, and its size is partly chance"};
  for (const Difficulty& difficulty : difficulties) field.names.emplace_back(difficulty.name);
  return field;
}

void check_stack(const Scenario& scenario, Side side, std::size_t index, std::vector<Problem>& problems) {
  const std::vector<Unit>& units = scenario.sides[side];
  const Unit& unit = units[index];
  const auto fail = [&](std::string_view key, std::string_view what) {
    problems.push_back({.message = fmt::format("{} {}", stack_name(scenario, side, index), what),
                        .path = fmt::format("{}.{}.{}", name_of(side), index + 1, key)});
  };
  const Stack stack = stack_of(unit);
  if (stack.attack < 0) fail("attack_bonus", "has an attack_bonus that takes its attack below 0");
  if (stack.defence < 1) fail("defence_bonus", "has a defence_bonus that takes its defence below 1");
  if (!recruit_cost(unit)) fail("recruit_cost", "has a recruit_cost that is not like 'gold:200 wood:100'");
  if (!unit.id.empty() && &*std::ranges::find(units, unit.id, &Unit::id) != &unit) {
    fail("unit",
         fmt::format("is listed twice: '{}' may appear in only one stack, so add the counts", unit.id));
  }
}

}  // namespace

Schema make_schema() {
  return {
      .name = "theresmore-game",
      .summary = "Theresmore as really played: whole armies, with the game's units and enemies",
      .stats = stack_stats(),
      .rules = {difficulty_rule()},
      .sides = {{.name = "Player", .several = true, .example = "archer 12, spearman 10, warrior 6"},
                {.name = "Enemy", .several = true, .example = "bandit 26, deserter 14"}},
      .report = {"SIDE_losses"},
      .bare_number = "count",
      .group_key = "army",
      .title = "Theresmore",
  };
}

Roster load_units_and_armies(const Schema& schema) {
  RosterSource source = parse_roster_source(embedded::theresmore_game_units_csv(), "units.csv");
  source.csv_files.push_back({"armies.csv", std::string{embedded::theresmore_game_armies_csv()}});
  std::vector<std::string> unused_columns;
  return make_roster(source, {.schema = schema}, unused_columns);
}

std::vector<Problem> check_scenario(const Scenario& scenario) {
  std::vector<Problem> problems;
  for (const Side side : both_sides) {
    for (std::size_t index = 0; index < scenario.sides[side].size(); ++index) {
      check_stack(scenario, side, index, problems);
    }
  }
  return problems;
}

}  // namespace battlecalc::theresmore_game
