#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "framework/ruleset/roster.hpp"

namespace battlecalc {

/// Finds an entry by its id, then by its name, then by a prefix of either that is no word of another.
class NameIndex {
 public:
  NameIndex() = default;
  template <class Named>
    requires requires(Named entry) { entry.id + entry.name; }
  explicit NameIndex(const std::vector<Named>& entries) {
    for (const Named& entry : entries) add(entry.id, entry.name);
  }

  void add(const std::string& id, const std::string& name);

  std::size_t size() const { return labels_.size(); }
  bool has_exactly(std::string_view name) const;
  /// The places of the entries that have this id or name or, failing those, that start with it.
  std::vector<std::size_t> matches(std::string_view name) const;
  /// Of those that `name` may mean. Where it is only a part, these include all that have it as a word,
  /// unless they all extend one name.
  std::vector<std::size_t> candidates(std::string_view name) const;
  /// The entry's id, or its name if it has none.
  const std::string& spelling_of(std::size_t place) const;
  /// The place of the one that it means. Throws BadInput, which calls the entries by `noun`.
  std::size_t find(std::string_view name, std::string_view noun) const;
  /// "goblin" for "goblins", where only the singular means an entry. Otherwise `name` itself.
  std::string singular(const std::string& name) const;

 private:
  struct Entry {
    std::string id;  ///< Folded, as is the name.
    std::string name;
  };

  std::vector<Entry> entries_;
  std::vector<std::string> labels_;  ///< The id, with the name if that is anything else.
  std::vector<std::string> spellings_;
  std::multimap<std::string, std::size_t> ids_;
  std::multimap<std::string, std::size_t> names_;
};

/// Each index has the roster's sound entries in their order, and then its bad rows.
struct RosterIndex {
  explicit RosterIndex(const Roster& indexed);

  const Roster& roster;
  NameIndex units;
  NameIndex groups;

  /// Both throw BadInput, as `NameIndex::find` does, or with the mistakes of a bad row.
  const Unit& unit(std::string_view name) const;
  const Roster::Group& group(std::string_view name, std::string_view noun) const;

 private:
  BadInput mistakes_in_row(std::size_t place, bool is_group) const;
};

}  // namespace battlecalc
