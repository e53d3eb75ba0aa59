#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <vector>

#include "framework/config/roster/columns.hpp"

namespace battlecalc {

/// A value of one unit that a stat, a name or a formula wants.
struct RosterCell {
  std::string text{};
  Location where{};
  const Node* list = nullptr;  ///< If it holds several values, which `text` then joins by spaces.
  Sheet::Cell::Kind kind = Sheet::Cell::Kind::text;
  bool merged = false;         ///< It came from YAML's `<<`.
  bool in_loose_pair = false;  ///< It is the value of a name, in a map that has other keys too.

  const FileColumn* column = nullptr;    ///< Null if it was worked out.
  const ColumnPath* path = nullptr;      ///< Null if the column's own name chose it.
  const ColumnTarget* target = nullptr;  ///< Null if it is for a formula's name.
  bool otherwise_unused = false;         ///< If it loses to another cell, nothing reads its column.
};

/// One unit or group of a roster, as a row of cells whatever the file's format.
struct RosterEntry {
  Location where{};
  std::string label{};     ///< The key or file that holds it alone, for an entry with no name of its own.
  bool is_hidden = false;  ///< In its workbook.
  /// Whether it is a sheet's row of totals or averages, if its name says so.
  std::optional<bool> is_summary{};
  std::string why_left_out{};  ///< The reason that its map gives, if any.
  std::vector<RosterCell> cells{};
  std::vector<const FileColumn*> unused{};
  std::vector<Problem> problems{};
  std::vector<std::string> not_derived{};  ///< The stats whose formulas need a column that it lacks.

  /// Without any, it is a heading or something other than a unit.
  bool has_stats() const;

  /// Whether a value in `column` would be read, when `matches` reach it.
  static bool wants(const FileColumn& column, const PathMatches& matches);

  /// Gives a value to each path that ends at it, or else to what its column's own name means.
  void add(const RosterCell& value, const FileColumn& column, const PathMatches& matches);

  /// The one value that the cells which `are_candidates` give, if there are any. A worked-out cell comes
  /// first, then a mapped one, then the least nested. Throws BadInput for a tie, or a cell with an error.
  template <std::predicate<const RosterCell&> Predicate>
  std::optional<RosterCell> choose(const Predicate& is_candidate) const {
    std::vector<const RosterCell*> candidates;
    for (const RosterCell& cell : cells) {
      if (is_candidate(cell)) candidates.push_back(&cell);
    }
    return choose_among(std::move(candidates));
  }

  std::optional<RosterCell> cell_for(const ColumnTarget* target) const;

 private:
  static std::optional<RosterCell> choose_among(std::vector<const RosterCell*> candidates);
};

/// Notes that the file has a column for each path that ends here, whether or not it holds a value.
void mark_found(const FileColumn& column, const PathMatches& matches);

/// Holds all of a roster's entries to the limits.
class RosterEntries {
 public:
  void add(RosterEntry entry);
  std::vector<RosterEntry>& all() { return entries_; }

 private:
  std::vector<RosterEntry> entries_;
  std::size_t cells_ = 0;
};

/// A number as a spreadsheet shows it at most: to 15 digits, which hides the noise of arithmetic.
std::string without_noise(double number);

}  // namespace battlecalc
