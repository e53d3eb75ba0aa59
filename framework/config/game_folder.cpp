#include "framework/config/game_folder.hpp"

#include <fmt/format.h>

#include <utility>
#include <vector>

#include "framework/config/roster/rosters.hpp"
#include "framework/document/file.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/reading/game_files.hpp"

namespace battlecalc {

std::filesystem::path main_file_of(const std::filesystem::path& path) {
  if (!is_folder(path)) return path;
  const std::filesystem::path full = (std::filesystem::absolute(path) / "").lexically_normal().parent_path();
  const std::string name = full.filename().string() + ".yaml";
  if (is_there(path / name)) return path / name;
  throw BadInput(fmt::format("{} is a folder with no {} in it, which would be the game's main file",
                             in_quotes(path.string()), in_quotes(name)));
}

std::shared_ptr<const Ruleset> with_folder_units(Ruleset game, const std::filesystem::path& folder,
                                                 const std::string& encoding) {
  if (const std::filesystem::path file = folder / "units.csv"; is_there(file)) {
    std::vector<std::string> notes;
    Roster own = make_roster(load_roster_source(file, encoding), game, notes);
    game.roster = std::make_shared<const Roster>(with_built_in(std::move(own), game));
  }
  return std::make_shared<const Ruleset>(std::move(game));
}

std::string text_of_game(const std::filesystem::path& path, const std::string& encoding) {
  const std::filesystem::path file = main_file_of(path);
  return with_files_carried(read_text(file, encoding), files_on_disk(FileAccess::beside(file, encoding)));
}

}  // namespace battlecalc
