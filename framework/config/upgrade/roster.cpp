#include <algorithm>
#include <array>
#include <exception>
#include <optional>
#include <utility>

#include "framework/config/upgrade/names.hpp"
#include "framework/config/upgrade/own_keys.hpp"
#include "framework/config/upgrade/upgrade.hpp"
#include "framework/document/names.hpp"
#include "framework/document/problems.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc::upgrade {
namespace {

constexpr std::array first_map_keys{"file",     "units",   "columns", "defaults", "element",
                                    "encoding", "decimal", "ruleset", "name",     "version"};

std::shared_ptr<const Ruleset> release_of(const Ruleset& game) {
  std::shared_ptr<const Ruleset> release;
  Problems{}.attempt({}, "", [&] { release = game.history->released(); });
  return release;
}

/// A roster can only be an old one if its units are whole for the release, and whatever it has under the
/// names of newer stats is free text, as a party's "Weapons" may be.
std::optional<Roster> as_an_old_roster(const Ruleset& game, StatsMet met, std::vector<std::string>& notes,
                                       const MakeRoster& make) {
  const std::shared_ptr<const Ruleset> release = met.refused.empty() ? nullptr : release_of(game);
  if (!release) return std::nullopt;
  const auto is_new = [&](const std::string& stat) {
    return find_field(game.schema.stats, stat) && !find_field(release->schema.stats, stat);
  };
  if (std::ranges::any_of(met.meant, is_new) || std::ranges::none_of(met.refused, is_new))
    return std::nullopt;
  std::optional<Roster> roster;
  std::vector<std::string> own_notes;
  Problems{}.attempt({}, "", [&] { roster = make(*release, own_notes, met); });
  const auto is_whole = [&](const Unit& unit) {
    return missing_fields(release->schema.stats, unit.stats).empty();
  };
  if (!roster || !std::ranges::all_of(roster->units, is_whole)) return std::nullopt;
  notes.insert(notes.end(), own_notes.begin(), own_notes.end());
  return roster;
}

}  // namespace

void roster_map(Node& map, RosterSource& source) {
  const FileVersion version = version_of(map);
  if (version == 1) source.manner = manner_of(version);
  if (version == newest_file_version) return;
  // What the units borrow from is their data, whatever its key has come to mean.
  const std::vector<std::string> first(first_map_keys.begin(), first_map_keys.end());
  for (std::size_t place = map.children.size(); place-- > 0;) {
    const Node& entry = map.children[place];
    if (did_you_mean(entry.key, first).empty() && holds_used_anchor(map, entry))
      map.children.erase(map.children.begin() + static_cast<std::ptrdiff_t>(place));
  }
}

Roster read_roster(const RosterSource& source, const Ruleset& game, std::vector<std::string>& notes,
                   const MakeRoster& make) {
  StatsMet met;
  if (!game.history || !game.history->released) return make(game, notes, met);
  if (const auto release = source.manner ? release_of(game) : nullptr) return make(*release, notes, met);

  Roster roster;
  std::vector<std::string> own_notes;
  std::exception_ptr refusal;
  try {
    roster = make(game, own_notes, met);
  } catch (const BadInput&) {
    refusal = std::current_exception();
  }
  if (auto old = as_an_old_roster(game, met, notes, make)) return *std::move(old);
  if (refusal) std::rethrow_exception(refusal);
  notes.insert(notes.end(), own_notes.begin(), own_notes.end());
  return roster;
}

std::shared_ptr<const RosterManner> manner_of(FileVersion version) {
  if (version != 1) return nullptr;
  // A sign meant nothing to an item: `+1` replaced the dice, and `+10%` was a factor of a tenth.
  const auto without_sign = [](const Field& field, const std::string& text) {
    if ((is_numeric(field) || field.type == Type::dice) && text.starts_with('+')) return text.substr(1);
    return field.type == Type::dice && has_sign(text) ? "0" + text : text;
  };
  const auto spell_out = [](Node& members, const Schema& schema, const RosterIndex& known) {
    OldNames{.schema = schema, .roster = known}.spell_out_side(members);
  };
  return std::make_shared<const RosterManner>(
      RosterManner{.passes_over_slips = true, .respell = without_sign, .respell_members = spell_out});
}

}  // namespace battlecalc::upgrade
