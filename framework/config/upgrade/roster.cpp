#include <algorithm>
#include <array>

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

std::shared_ptr<const Ruleset> release_for(const RosterSource& source, const Ruleset& game) {
  std::shared_ptr<const Ruleset> release;
  if (source.manner && game.history && game.history->released)
    Problems{}.attempt({}, "", [&] { release = game.history->released(); });
  return release;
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
