#pragma once

#include "framework/config/roster/rosters.hpp"
#include "tests/config/games.hpp"

namespace battlecalc {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Rosters : public WithFiles {
 protected:
  Roster load(const std::filesystem::path& path, const char* game = "duel") {
    return make_roster(load_roster_source(path), *made_up_games().at(game), notes);
  }

  /// All that `check` would list, with the test's folder left out.
  std::string mistake(const std::string& name, const std::string& bytes) {
    const std::string message = mistakes_of([&] { throw_if_bad_rows(load(write(name, bytes))); });
    return message.substr(message.starts_with('/') ? folder.string().size() + 1 : 0);
  }

  const std::vector<Unit> orc_and_elf{{"Orc", {{"attack", 3.5}, {"health", 10}}, "orc"},
                                      {"Élf", {{"attack", 2}, {"health", 7}}, "élf"}};
  std::vector<std::string> notes;
};

}  // namespace battlecalc
