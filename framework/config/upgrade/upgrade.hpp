#pragma once

// The upgrade step. Every scenario, ruleset and roster passes through it on the way in, and leaves it in
// today's terms, so that no reader has an old meaning to keep. docs/compatibility.md says what it does.
//
// What is new needs no listing here, since the lists are of what is old and never grow:
//   the first format's keys   at the top of scenario.cpp, ruleset.cpp and roster.cpp
//   a game's first names      rulesets/GAME/upgrade.yaml, with the old value of any rule that it has gained
//   a rewritten game's rules  the files that `released` names there

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "framework/config/scenario/outline.hpp"
#include "framework/config/scenario/request.hpp"
#include "framework/model/file_version.hpp"
#include "framework/ruleset/compile.hpp"

namespace battlecalc {

/// How a ruleset differs from its first release.
struct detail::History {
  std::vector<std::string> gained{};  ///< Names that an old file which extends it may have for its own.
  Node old_rules{};                   ///< The values of gained rules that keep its first answers.
  Node notice{};                      ///< `when` those answers change, and what to `say` then.
  /// If it has been rewritten since a release, builds that release's ruleset. It may throw BadInput.
  std::function<std::shared_ptr<const Ruleset>()> released{};
  std::vector<std::string> rewritten{};  ///< Keys and names that do not mean what they did in that release.
};

namespace upgrade {

/// `record` is the text of the game's upgrade.yaml, or empty if the game is in its first release.
Ruleset with_history(Ruleset game, std::string_view record, const ReadGameFile& read_file = {});

/// Compiles a ruleset's document, whose `version` is its own or else that of the file that holds it.
Ruleset read_ruleset(const Node& document, FileVersion version, const ReadGameFile& read_file,
                     const FindBase& find_base);

/// The version that a file passes on to one that it names, which counts if that states none. An old file
/// names old files, but a new one may name either.
inline FileVersion passed_on(FileVersion version) { return version == 1 ? version : std::nullopt; }

/// Takes a roster's own map to today's, and tells `source` how to read its units.
void roster_map(Node& map, RosterSource& source);

/// The stats that a roster's cells were taken for.
struct StatsMet {
  std::set<std::string> meant{};    ///< Some cell is a value of it, or a slip for one.
  std::set<std::string> refused{};  ///< Some cell is nothing of the kind.
};
using MakeRoster = std::function<Roster(const Ruleset&, std::vector<std::string>& notes, StatsMet&)>;

/// Makes a roster for `game` or, if it is an old one, for the game as it was before a rewrite gave meanings
/// to more columns.
Roster read_roster(const RosterSource& source, const Ruleset& game, std::vector<std::string>& notes,
                   const MakeRoster& make);

/// How rosters and items of this version are to be read. Null if as they stand.
std::shared_ptr<const RosterManner> manner_of(FileVersion version);

/// Gives `read` a scenario's document, and again without any key that proves to be its author's own.
LoadedFight read_scenario(const Node& document, const std::function<LoadedFight(const Node&)>& read);

/// What a scenario's names are looked up in.
struct Known {
  const Ruleset& ruleset;
  const Roster* own_roster;  ///< Null if it has none.
  const RosterIndex& roster;
  const Items& items;
};

/// Takes a scenario, with its overrides and the sides that were typed beside it, to today's.
void scenario(Outline& outline, const Known& known);

/// For a scenario of no stated version whose answer has changed, what its author should hear. Otherwise none.
std::vector<std::string> notices(const Node& document, const Fight& fight);

}  // namespace upgrade
}  // namespace battlecalc
