#include "framework/config/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <utility>

#include "framework/config/game_folder.hpp"
#include "framework/config/roster/first_map.hpp"
#include "framework/config/roster/rosters.hpp"
#include "framework/config/scenario/example.hpp"
#include "framework/config/scenario/read_stats.hpp"
#include "framework/config/scenario/request.hpp"
#include "framework/config/scenario/written.hpp"
#include "framework/document/limits.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/ruleset/compile.hpp"

namespace battlecalc {
namespace {

/// A rule that has no value for these stats shows only once the battle is built.
void try_battle(const Ruleset& ruleset, const Scenario& scenario, const Location& where) {
  Problems problems;
  problems.attempt(where, "", [&] { make_battle(ruleset, scenario); });
  problems.throw_if_any();
}

Checked check_scenario_file(const FightRequest& request, const Sources& sources) {
  LoadedFight loaded = read_fight(request, sources);
  if (loaded.roster) throw_if_bad_rows(*loaded.roster);
  Fight& fight = loaded.fight;
  try_battle(*fight.ruleset, fight.scenario, request.document.where);
  Checked checked{FileKind::scenario, "a scenario for " + fight.ruleset->schema.name, std::move(fight.notes)};
  if (!fight.written || fight.written->expectations->empty()) return checked;
  const std::vector<Expectation>& expectations = *fight.written->expectations;
  Problems misses;
  if (!misses.attempt({}, "", [&] {
        std::ranges::move(check_expectations(fight, expectations), std::back_inserter(checked.notes));
      })) {
    // How the input was read may be why.
    for (const std::string& note : checked.notes) misses.add("note: " + note, request.document.where);
    misses.throw_if_any();
  }
  checked.summary += fmt::format("; {} met", counted(expectations.size(), "expectation"));
  return checked;
}

/// A folder may hold any YAML or JSON, so only what says that it is a scenario or a ruleset is taken for one.
bool is_worth_checking(const std::filesystem::path& file, const std::string& encoding) {
  try {
    if (kind_of_file(file, encoding) == FileKind::roster) return false;
    const Node document = load_document(file, encoding);
    const auto has = [&](const char* key) { return document.find(key) != nullptr; };
    return kind_of_document(document) == FileKind::ruleset || has("ruleset") || has("attacker") ||
           has("defender") || has("expect");
  } catch (const BadInput&) {
    return true;  // Checking it will tell what is wrong.
  }
}

/// The main file of a game's folder has that folder's units.
Checked check_ruleset_file(const Node& document, const Sources& sources, bool is_main_file = false) {
  Problems problems;
  for (Problem& problem : repeated_keys(document)) problems.add(std::move(problem));
  problems.throw_if_any();
  std::shared_ptr<const Ruleset> ruleset = find_ruleset(document, sources);
  if (is_main_file) ruleset = with_folder_units(*ruleset, *sources.files.folder, sources.files.encoding);
  const std::size_t checks = run_checks(ruleset, document);
  try_battle(*ruleset, example_scenario(*ruleset, ExampleUse::checks), document.where);
  const std::string outcome =
      checks == 0 ? "it has no checks" : counted(checks, "check") + (checks == 1 ? " passes" : " pass");
  return {FileKind::ruleset, fmt::format("the ruleset {}; {}", ruleset->schema.name, outcome),
          doubts_about(*ruleset)};
}

constexpr std::string_view units_lack = "some units lack";

Checked check_roster_for(const RosterSource& source, const Ruleset& ruleset) {
  Checked checked{.kind = FileKind::roster};
  const Roster roster = make_roster(source, ruleset, checked.notes);
  throw_if_bad_rows(roster);
  checked.summary = fmt::format("a roster of {}{} for {}", counted(roster.units.size(), "unit"),
                                roster.groups.empty() ? "" : " and " + counted(roster.groups.size(), "group"),
                                ruleset.schema.name);
  std::set<std::string> lacking;
  for (const Unit& unit : roster.units) {
    for (std::string& stat : missing_fields(ruleset.schema.stats, unit.stats))
      lacking.insert(std::move(stat));
  }
  if (!lacking.empty()) {
    checked.notes.push_back(fmt::format("{}: {} {}, which a scenario or a map must then give (see --map)",
                                        source.name, units_lack,
                                        list_in_words(std::vector(lacking.begin(), lacking.end()), "and")));
  }
  return checked;
}

/// The rulesets that a roster may be for.
struct RosterGames {
  std::vector<NamedRuleset> games{};
  bool guessed = false;    ///< They are built-in ones that its columns suit.
  bool has_stats = false;  ///< It has a column for some stat of theirs.
};

/// Those that know the most of a roster's columns. A guess must also find at least half the stats it needs.
RosterGames nearest_games(const RosterSource& source, const std::vector<NamedRuleset>& games, bool guessed) {
  std::vector<const Schema*> schemas;
  schemas.reserve(games.size());
  for (const NamedRuleset& game : games) schemas.push_back(&game.ruleset->schema);
  const std::vector<std::size_t> counts = count_stats_named(source, schemas);
  RosterGames nearest{.guessed = guessed};
  std::size_t most = guessed ? 1 : 0;
  for (std::size_t place = 0; place < games.size(); ++place) {
    if (guessed && 2 * counts[place] < missing_fields(schemas[place]->stats, {}).size()) continue;
    if (counts[place] > most) nearest.games.clear();
    if (counts[place] >= most) nearest.games.push_back(games[place]);
    most = std::max(most, counts[place]);
  }
  nearest.has_stats = !nearest.games.empty() && (most > 0 || !source.defaults.is_null());
  return nearest;
}

RosterGames games_for(const RosterSource& source, const Registry& registry, const CheckedAgainst& against) {
  if (against.stated.ruleset) return nearest_games(source, {against.stated}, false);
  if (!source.ruleset.is_null()) {
    return nearest_games(
        source, {{source.ruleset.text, find_ruleset(source.ruleset, {registry, source.ruleset_files})}},
        false);
  }
  for (const NamedRuleset& game : against.alongside) {
    if (!game.ruleset)
      throw BadInput("not checked, as " + printable(game.reference) + " has mistakes", {source.name});
  }
  if (!against.alongside.empty()) return nearest_games(source, against.alongside, false);
  std::vector<NamedRuleset> built_in;
  for (const std::string& name : registry.names()) built_in.push_back({name, registry.at(name)});
  return nearest_games(source, built_in, true);
}

/// A roster that may be for several games passes if it suits one, and the summary says which.
Checked check_roster_file(const RosterSource& source, const Registry& registry,
                          const CheckedAgainst& against) {
  const auto [games, guessed, has_stats] = games_for(source, registry, against);
  if (games.empty()) {
    throw UnmappedRoster(
        "no built-in ruleset knows this roster's columns (--ruleset names another), so it needs a map",
        {source.name});
  }
  if (!has_stats && source.columns.children.empty()) {
    const Schema& schema = games.front().ruleset->schema;
    throw UnmappedRoster(fmt::format("no unit here has a stat of {} ({}), so the file needs a map",
                                     schema.name, list_in_words(field_names(schema.stats), "or")),
                         {source.name});
  }
  if (!guessed && games.size() == 1) return check_roster_for(source, *games.front().ruleset);

  std::optional<Checked> best;
  std::vector<Problem> mistakes;
  for (const NamedRuleset& game : games) {
    try {
      Checked checked = check_roster_for(source, *game.ruleset);
      if (!best || checked.notes.size() < best->notes.size()) best = std::move(checked);
      // No other game can suit it better than one whose units are whole.
      if (best->notes.empty() || best->notes.back().find(units_lack) == std::string::npos) break;
    } catch (const BadInput& error) {
      mistakes = error.problems();
      mistakes.push_back(
          {"it was read as a roster for " + game.ruleset->schema.name + "; --ruleset names another",
           {source.name}});
    }
  }
  if (!best) throw BadInput(std::move(mistakes));
  best->summary += ", which its columns suit; --ruleset names another";
  return *best;
}

}  // namespace

FileKind kind_of_file(const std::filesystem::path& file, const std::string& encoding) {
  if (is_game_folder(file) && kind_of_file(main_file_of(file), encoding) == FileKind::ruleset)
    return FileKind::ruleset;
  if (!is_yaml_or_json(file, encoding)) return FileKind::roster;
  const std::string text = read_text(file, encoding);
  // Only a roster is a long list, and parsing one twice would be slow.
  if (text.size() > megabyte && trim(text).starts_with('[')) return FileKind::roster;
  return kind_of_document(parse_yaml_keeping_repeats(text, file_label(file)));
}

std::vector<std::string> with_folders_opened(std::span<const std::string> paths,
                                             const std::string& encoding) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::set<std::filesystem::path> found;
    for (const char* ending : {".yaml", ".yml", ".json"}) {
      if (is_folder(path)) std::ranges::copy(files_in(path, ending), std::inserter(found, found.end()));
    }
    leave_out_included(found, encoding);
    std::erase_if(found,
                  [&](const std::filesystem::path& file) { return !is_worth_checking(file, encoding); });
    if (found.empty()) files.push_back(path);
    for (const std::filesystem::path& file : found) files.push_back(file.string());
  }
  return files;
}

std::vector<NamedRuleset> rulesets_among(std::span<const std::string> files, const Sources& sources) {
  std::vector<NamedRuleset> rulesets;
  const std::string& encoding = sources.files.encoding;
  for (const std::string& file : files) {
    // A file's mistakes are told when it is checked itself.
    Problems ignored;
    ignored.attempt({}, "", [&] {
      if (kind_of_file(file, encoding) != FileKind::ruleset) return;
      rulesets.push_back({file});
      rulesets.back().ruleset =
          find_ruleset(load_document(file, encoding), {sources.registry, FileAccess::beside(file, encoding)});
    });
  }
  return rulesets;
}

Checked check_file(const std::filesystem::path& file, const Sources& sources, const CheckedAgainst& against) {
  const std::string& encoding = sources.files.encoding;
  if (!is_yaml_or_json(file, encoding))
    return check_roster_file(load_roster_source(file, encoding), sources.registry, against);

  Node document = load_document(file, encoding);
  const Sources beside{sources.registry, FileAccess::beside(file, encoding)};
  const std::filesystem::path folder = std::filesystem::absolute(file).lexically_normal().parent_path();
  if (file.stem() == folder.filename() && kind_of_document(document) == FileKind::ruleset)
    return check_ruleset_file(document, beside, true);
  return check_document(std::move(document), beside, against);
}

Checked check_document(Node document, const Sources& sources, const CheckedAgainst& against) {
  const FileKind kind = kind_of_document(document);
  if (kind == FileKind::scenario)
    return check_scenario_file({.document = std::move(document), .ruleset = against.stated.ruleset}, sources);
  if (kind == FileKind::ruleset) return check_ruleset_file(document, sources);
  return check_roster_file(roster_source_of(std::move(document), sources.files), sources.registry, against);
}

std::string draft_map(const std::filesystem::path& file, const Sources& sources,
                      const CheckedAgainst& against) {
  const RosterSource source = load_roster_source(file, sources.files.encoding);
  const RosterGames nearest = games_for(source, sources.registry, against);
  if (nearest.games.empty()) return first_map(source, {}, "");
  return first_map(source, nearest.games.front().ruleset->schema, nearest.games.front().reference);
}

}  // namespace battlecalc
