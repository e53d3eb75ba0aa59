#include "framework/config/roster/notes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/config/roster/rosters.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc {
namespace {

constexpr std::size_t most_named_in_note = 40;
constexpr std::size_t most_left_out = 12;

std::string names_in_note(const std::vector<std::string>& names, std::size_t most = most_named_in_note) {
  return printable(list_in_words(names, "and", most));
}

}  // namespace

// The first mistake in full, since there is often only one.
std::string about_bad_rows(const Roster& roster) {
  std::vector<std::string> names;
  const Problem* first = nullptr;
  for (const Roster::BadRow& row : roster.bad_rows) {
    if (row.is_no_mistake) continue;
    names.push_back(row.name.empty() ? "one with no name" : row.name);
    if (!first) first = &row.problems.front();
  }
  if (!first) return "";
  const std::string cause = to_string({first->message, first->where});
  if (names.size() == 1)
    return fmt::format("left out, having a mistake: {} ({})", printable(names.front()), cause);
  return fmt::format("left out, having mistakes that `battlecalc check` lists: {} (the first is {})",
                     names_in_note(names), cause);
}

void RosterNotes::note_columns(const RosterEntry& entry, std::span<const FileColumn* const> read) {
  const auto note = [&](const FileColumn* column) {
    if (seen_unused_.insert(column).second) unused_.push_back(column);
  };
  for (const RosterCell& cell : entry.cells) {
    if (cell.target) stats_given_.insert(cell.target->name);
    if (cell.otherwise_unused && std::ranges::find(read, cell.column) == read.end()) note(cell.column);
  }
  std::ranges::for_each(entry.unused, note);
}

void RosterNotes::leave_out(const std::string& why, const std::string& name) {
  if (!name.empty()) left_out_[why].push_back(name);
}

void RosterNotes::note_lack(const std::string& column, const std::string& stat, const std::string& unit) {
  lacking_[{stat, column}].push_back(unit);
}

std::span<const FileColumn* const> RosterNotes::unused_columns() const {
  return std::span(unused_).first(source_.ignores_other_columns ? 0 : unused_.size());
}

std::vector<Field> RosterNotes::absent_stats() const {
  std::vector<Field> stats = schema_.stats;
  std::erase_if(stats, [&](const Field& stat) { return stats_given_.contains(stat.name); });
  return stats;
}

std::vector<std::string> RosterNotes::about_columns() const {
  if (unused_columns().empty()) return {};
  std::vector<std::string> names;
  for (const FileColumn* column : unused_)
    names.push_back(names.size() <= most_named_in_note ? column->path() : "");
  std::vector<std::string> notes{"unused columns: " + names_in_note(names)};

  const std::vector<std::string> absent = field_names(absent_stats());
  names.resize(std::min(names.size(), most_named_in_note));
  for (const std::string& name : names) {
    const std::string near = did_you_mean(name, absent);
    if (!near.empty()) notes.push_back(in_quotes(name) + " is no stat" + near);
  }
  return notes;
}

void RosterNotes::write(const Roster& roster, std::vector<std::string>& notes) const {
  std::vector<std::string> all = about_columns();
  for (const auto& [stat_and_column, units] : lacking_) {
    const auto& [stat, column] = stat_and_column;
    constexpr std::size_t examples = 3;
    const std::string lack = column.empty()
                                 ? fmt::format("a column that the formula for '{}' uses", stat)
                                 : fmt::format("{}, which the map reads as '{}'", in_quotes(column), stat);
    all.push_back(fmt::format("{} {} {}: {}", counted(units.size(), "unit"),
                              units.size() == 1 ? "lacks" : "lack", lack, names_in_note(units, examples)));
  }
  for (const auto& [doubt, names] : doubted_)
    all.push_back(fmt::format("read, though {}: {}", doubt, names_in_note(names)));
  for (const auto& [why, names] : left_out_)
    all.push_back(fmt::format("left out, {}: {}", why, names_in_note(names, most_left_out)));
  all.push_back(about_bad_rows(roster));
  for (const std::string& note : all) {
    if (!note.empty()) notes.push_back(source_.name + ": " + note);
  }
}

}  // namespace battlecalc
