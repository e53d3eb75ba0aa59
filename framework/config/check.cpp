#include "framework/config/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "framework/config/roster/rosters.hpp"
#include "framework/config/scenario/example.hpp"
#include "framework/config/scenario/read_stats.hpp"
#include "framework/config/scenario/request.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/compile.hpp"

namespace battlecalc {
namespace {

/// Whether only a roster comes in this form.
bool is_roster_format(const std::filesystem::path& file) {
  static const std::set<std::string> endings{".csv", ".tsv", ".txt", ".xml", ".xls", ".xlsx", ".ods"};
  std::error_code ignored;
  return endings.contains(file_ending(file)) || std::filesystem::is_directory(file, ignored);
}

/// A rule that has no value for these stats shows only once the battle is built.
void try_battle(const Ruleset& ruleset, const Scenario& scenario, const Location& where) {
  Problems problems;
  problems.attempt(where, "", [&] { make_battle(ruleset, scenario); });
  problems.throw_if_any();
}

Checked check_scenario_file(const FightRequest& request, const Sources& sources) {
  Fight fight = read_fight(request, sources).fight;
  try_battle(*fight.ruleset, fight.scenario, request.document.where);
  return {FileKind::scenario, "a scenario for " + fight.ruleset->schema.name, std::move(fight.notes)};
}

Checked check_ruleset_file(const Node& document, const Sources& sources) {
  Problems problems;
  for (Problem& problem : repeated_keys(document)) problems.add(std::move(problem));
  problems.throw_if_any();
  const std::shared_ptr<const Ruleset> ruleset = find_ruleset(document, sources);
  const std::size_t checks = run_checks(ruleset, document);
  try_battle(*ruleset, example_scenario(*ruleset), document.where);
  const std::string outcome =
      checks == 0 ? "it has no checks" : counted(checks, "check") + (checks == 1 ? " passes" : " pass");
  return {FileKind::ruleset, fmt::format("the ruleset {}; {}", ruleset->schema.name, outcome),
          doubts_about(*ruleset)};
}

Checked check_roster_for(const RosterSource& source, const Ruleset& ruleset) {
  Checked checked{.kind = FileKind::roster};
  const Roster roster = make_roster(source, ruleset, checked.notes);
  checked.summary = fmt::format("a roster of {}{} for {}", counted(roster.units.size(), "unit"),
                                roster.groups.empty() ? "" : " and " + counted(roster.groups.size(), "group"),
                                ruleset.schema.name);
  std::set<std::string> lacking;
  for (const Unit& unit : roster.units) {
    for (std::string& stat : missing_fields(ruleset.schema.stats, unit.stats))
      lacking.insert(std::move(stat));
  }
  if (!lacking.empty()) {
    checked.notes.push_back(fmt::format("{}: some units lack {}, which a scenario must then give",
                                        source.name,
                                        list_in_words(std::vector(lacking.begin(), lacking.end()), "and")));
  }
  return checked;
}

/// The rulesets that know the most of a roster's columns, and find at least half the stats they need.
std::vector<std::shared_ptr<const Ruleset>> nearest_rulesets(const RosterSource& source,
                                                             const Registry& registry) {
  std::vector<std::shared_ptr<const Ruleset>> nearest;
  std::size_t most = 1;
  for (const std::string& name : registry.names()) {
    const Schema& schema = registry.at(name)->schema;
    const std::size_t known = count_stats_named(source, schema);
    if (2 * known < missing_fields(schema.stats, {}).size()) continue;
    if (known > most) nearest.clear();
    if (known >= most) nearest.push_back(registry.at(name));
    most = std::max(most, known);
  }
  return nearest;
}

/// A roster that names no ruleset passes if it suits one of the nearest, and the summary says which.
Checked check_roster_file(const RosterSource& source, const Registry& registry,
                          const std::shared_ptr<const Ruleset>& ruleset) {
  if (ruleset) return check_roster_for(source, *ruleset);
  if (!source.ruleset.is_null()) {
    return check_roster_for(source, *find_ruleset(source.ruleset, {registry, source.ruleset_files}));
  }
  const auto nearest = nearest_rulesets(source, registry);
  if (nearest.empty()) {
    throw BadInput(
        "no built-in ruleset knows this roster's columns; name one with --ruleset, or map them with "
        "'columns:'",
        {source.name});
  }
  std::optional<Checked> best;
  std::vector<Problem> mistakes;
  for (const auto& candidate : nearest) {
    try {
      Checked checked = check_roster_for(source, *candidate);
      if (!best || checked.notes.size() < best->notes.size()) best = std::move(checked);
    } catch (const BadInput& error) {
      mistakes = error.problems();
      mistakes.push_back(
          {"it was read as a roster for " + candidate->schema.name + "; --ruleset names another",
           {source.name}});
    }
  }
  if (!best) throw BadInput(std::move(mistakes));
  best->summary += ", which its columns suit; --ruleset names another";
  return *best;
}

}  // namespace

FileKind kind_of_file(const std::filesystem::path& file, const std::string& encoding) {
  return is_roster_format(file) ? FileKind::roster : kind_of_document(load_document(file, encoding));
}

Checked check_file(const std::filesystem::path& file, const Sources& sources,
                   const std::shared_ptr<const Ruleset>& ruleset) {
  const std::string& encoding = sources.files.encoding;
  const Sources beside{sources.registry, FileAccess::beside(file, encoding)};
  if (!is_roster_format(file)) {
    Node document = load_document(file, encoding);
    const FileKind kind = kind_of_document(document);
    if (kind == FileKind::scenario)
      return check_scenario_file({.document = std::move(document), .ruleset = ruleset}, beside);
    if (kind == FileKind::ruleset) return check_ruleset_file(document, beside);
    if (file == "-")
      return check_roster_file(read_roster_source(document, beside.files), sources.registry, ruleset);
  }
  return check_roster_file(load_roster_source(file, encoding), sources.registry, ruleset);
}

}  // namespace battlecalc
