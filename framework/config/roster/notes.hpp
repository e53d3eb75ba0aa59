#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "framework/config/roster/entry.hpp"
#include "framework/ruleset/roster.hpp"

namespace battlecalc {

/// Gathers what the user should hear about a roster, though it is no mistake: all that was not read.
class RosterNotes {
 public:
  RosterNotes(const RosterSource& source, const Schema& schema) : source_(source), schema_(schema) {}

  /// `read` are the columns of the entry that gave it a value.
  void note_columns(const RosterEntry& entry, std::span<const FileColumn* const> read);
  void leave_out(const std::string& why, const std::string& name);
  /// The unit has nothing in the map's `column` for `stat` or, if that is empty, in one that its formula
  /// uses.
  void note_lack(const std::string& column, const std::string& stat, const std::string& unit);
  void read_despite(const std::string& doubt, const std::string& unit) { doubted_[doubt].push_back(unit); }

  /// Those that nothing reads, and that the map does not say to ignore.
  std::span<const FileColumn* const> unused_columns() const;
  /// Those that no column gives.
  std::vector<Field> absent_stats() const;

  void write(const Roster& roster, std::vector<std::string>& notes) const;

 private:
  std::vector<std::string> about_columns() const;

  const RosterSource& source_;
  const Schema& schema_;
  std::vector<const FileColumn*> unused_;
  std::unordered_set<const FileColumn*> seen_unused_;
  std::set<std::string> stats_given_;
  std::map<std::string, std::vector<std::string>> left_out_;
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> lacking_;
  std::map<std::string, std::vector<std::string>> doubted_;
};

}  // namespace battlecalc
