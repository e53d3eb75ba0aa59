#include "framework/commands/api/library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <optional>

#include "framework/config/roster/rosters.hpp"
#include "framework/config/scenario/write.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/ruleset/compile.hpp"

namespace battlecalc::commands {
namespace {

/// A roster as one game reads it.
struct Reading {
  Ruleset ruleset;
  Roster roster{};
  std::vector<std::string> notes{};
  std::ptrdiff_t stats_used = 0;
};

Reading read_for(const RosterSource& source, const Ruleset& ruleset) {
  Reading reading{.ruleset = ruleset};
  reading.roster = make_roster(source, ruleset, reading.notes);
  for (const Unit& unit : reading.roster.units) reading.stats_used += std::ranges::distance(unit.stats);
  return reading;
}

/// The readings under which every unit can fight, and which use the most of what the roster says.
std::vector<Reading> best_readings(const RosterSource& source, const Registry& registry,
                                   const std::vector<std::string>& games) {
  std::vector<Reading> best;
  for (const std::string& game : games) {
    try {
      Reading reading = read_for(source, *registry.at(game));
      for (const Unit& unit : reading.roster.units) complete_unit(reading.ruleset.schema, unit);
      if (reading.stats_used == 0 && reading.roster.groups.empty()) continue;
      if (!best.empty() && reading.stats_used > best.front().stats_used) best.clear();
      if (best.empty() || reading.stats_used == best.front().stats_used) best.push_back(std::move(reading));
    } catch (const BadInput&) {
      continue;  // It is for some other game.
    }
  }
  return best;
}

}  // namespace

std::string Library::first() const {
  if (!first_.empty()) return first_;
  const auto intricacy = [&](const std::string& name) {
    if (registry_.cover_of(name)) return std::tuple{true, true, std::numeric_limits<std::size_t>::max()};
    const Schema& schema = registry_.at(name)->schema;
    const bool classic =
        find_role(schema, Role::attack) != nullptr && find_role(schema, Role::defence) != nullptr;
    return std::tuple{!registry_.at(name)->has_combat(), !classic, schema.stats.size()};
  };
  const std::vector<std::string> names = registry_.names();
  return names.empty() ? "" : std::ranges::min(names, {}, intricacy);
}

void Library::add_ruleset(const Ruleset& ruleset, const std::string& text) {
  registry_.add(ruleset);
  texts_[ruleset.schema.name] = text;
  if (first_.empty()) first_ = ruleset.schema.name;
}

std::vector<std::string> Library::add_roster(const RosterSource& source, const std::string& only) {
  std::vector<std::string> own;
  own.reserve(texts_.size());
  for (const auto& [name, text] : texts_) own.push_back(name);

  std::vector<Reading> readings;
  if (!only.empty()) readings = {read_for(source, *registry_.at(only))};
  if (readings.empty()) readings = best_readings(source, registry_, own);
  if (readings.empty() && own.size() == 1) readings = {read_for(source, *registry_.at(own.front()))};
  if (readings.empty()) readings = best_readings(source, registry_, registry_.names());
  if (readings.empty()) {
    throw BadInput("these units suit no game as they stand; name theirs with --ruleset", {source.name});
  }

  std::vector<std::string> notes = readings.front().notes;
  std::vector<std::string> games;
  for (Reading& reading : readings) {
    games.push_back(reading.ruleset.schema.name);
    reading.ruleset.roster = std::make_shared<const Roster>(with_built_in(reading.roster, reading.ruleset));
    registry_.add(std::move(reading.ruleset));
  }
  if (first_.empty()) first_ = games.front();
  notes.push_back(fmt::format("{}: its units are in {}", source.name, list_in_words(games, "and")));
  return notes;
}

std::string Library::source(const Ruleset& ruleset) const {
  const auto own = texts_.find(ruleset.schema.name);
  return own != texts_.end() ? own->second : yaml_of(ruleset);
}

std::string Library::scenario_file(Fight fight, const std::string& ruleset_text) const {
  if (!ruleset_text.empty()) return write_scenario(fight, ruleset_text);
  Ruleset bare = *fight.ruleset;
  const auto own = texts_.find(bare.schema.name);
  const bool is_built_in = own == texts_.end() && built_in_.contains(bare.schema.name);
  bare.roster = is_built_in ? built_in_.at(bare.schema.name)->roster : nullptr;
  fight.ruleset = std::make_shared<const Ruleset>(std::move(bare));
  return write_scenario(fight, own == texts_.end() ? "" : own->second);
}

}  // namespace battlecalc::commands
