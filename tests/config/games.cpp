#include "tests/config/games.hpp"

#include <cstdlib>
#include <fstream>

namespace battlecalc {
namespace {

Ruleset duel_game() {
  Ruleset game{
      .schema = {
          .name = "duel",
          .stats = {{.name = "attack", .min = 0, .example = {6, 5}, .aliases = {"power"}},
                    {.name = "defence", .default_value = 0},
                    {.name = "health", .type = Type::whole, .min = 1, .role = Role::health, .example = {20}},
                    {.name = "crit_chance", .type = Type::fraction, .default_value = 0},
                    {.name = "dice", .type = Type::dice, .optional = true}},
          .rules = {{.name = "terrain",
                     .min = 1,
                     .names = {{"open", 1}, {"deep_forest", 1.25}},
                     .default_value = Value{"open", 1}},
                    {.name = "potions", .type = Type::flag, .default_value = true}}}};
  game.check = [](const Scenario& scenario) {
    if (scenario.unit(Side::defender).stats["defence"] != 13) return std::vector<Problem>{};
    return std::vector<Problem>{{.message = "unlucky", .path = "defender.defence"}};
  };
  return game;
}

Ruleset war_game() {
  const auto soldier = [](const char* id, const char* name, double attack) {
    return Unit{name, {{"attack", attack}}, id};
  };
  const Roster roster{
      .units = {soldier("archer", "Archer", 2), soldier("ice_archer", "Ice Archer", 1),
                soldier("archmage", "Archmage", 9), soldier("cavarly", "Light Cavalry", 4),
                soldier("giant", "Giant", 5), soldier("u7", "Giant", 7)},
      .groups = {{"old_hideout",
                  "Old Hideout",
                  {{.stats = {{"count", 17}}, .id = "archer"}, {.stats = {{"count", 2}}, .id = "giant"}}},
                 {"archmage", "Archmage", {{.stats = {{"count", 3}}, .id = "archmage"}}}}};
  return {.schema = {.name = "war",
                     .stats = {{.name = "attack"},
                               {.name = "count", .type = Type::whole, .min = 1, .default_value = 1},
                               {.name = "veteran", .type = Type::flag, .default_value = false},
                               {.name = "cover", .names = {{"walls", 4}}, .default_value = 1},
                               {.name = "skills", .type = Type::text, .optional = true}},
                     .sides = {{"Player", true, "archer 7, giant"}, {"Enemy", true, "old_hideout"}},
                     .bare_number = "count",
                     .group_key = "army"},
          .roster = std::make_shared<const Roster>(roster)};
}

}  // namespace

const Registry& made_up_games() {
  static const Registry registry = [] {
    Registry games;
    games.add(duel_game());
    games.add(war_game());
    return games;
  }();
  return registry;
}

WithFiles::WithFiles() {
  std::string pattern = std::filesystem::temp_directory_path() / "battlecalc-XXXXXX";
  folder = mkdtemp(pattern.data());
}

std::filesystem::path WithFiles::write(const std::string& name, const std::string& bytes) const {
  std::filesystem::path file = folder / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

}  // namespace battlecalc
