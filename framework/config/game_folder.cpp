#include "framework/config/game_folder.hpp"

#include <fmt/format.h>

#include <span>
#include <utility>
#include <vector>

#include "framework/config/roster/rosters.hpp"
#include "framework/document/file.hpp"
#include "framework/document/problems.hpp"
#include "framework/document/text.hpp"
#include "framework/ruleset/reading/game_files.hpp"

namespace battlecalc {
namespace {

std::string main_file_name(const std::filesystem::path& folder) {
  return (std::filesystem::absolute(folder) / "").lexically_normal().parent_path().filename().string() +
         ".yaml";
}

}  // namespace

bool is_game_folder(const std::filesystem::path& path) {
  return is_folder(path) && is_there(path / main_file_name(path));
}

std::filesystem::path main_file_of(const std::filesystem::path& path) {
  if (!is_folder(path)) return path;
  const std::string name = main_file_name(path);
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

void leave_out_included(std::set<std::filesystem::path>& files, const std::string& encoding) {
  std::set<std::filesystem::path> included;
  for (const std::filesystem::path& file : files) {
    // A file's mistakes are told when it is checked itself.
    Problems{}.attempt({}, "", [&] {
      const Node document = parse_yaml(read_text(file, encoding), "");
      const Node* names = document.find("include");
      if (names == nullptr) return;
      for (const Node& name : one_or_more(*names))
        included.insert((file.parent_path() / trim(name.text)).lexically_normal());
    });
  }
  std::erase_if(
      files, [&](const std::filesystem::path& file) { return included.contains(file.lexically_normal()); });
}

std::string text_of_game(const std::filesystem::path& path, const std::string& encoding) {
  const std::filesystem::path file = main_file_of(path);
  return with_files_carried(read_text(file, encoding), files_on_disk(FileAccess::beside(file, encoding)));
}

}  // namespace battlecalc
