#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "framework/config/keys.hpp"
#include "framework/config/limits.hpp"
#include "framework/config/roster/entries.hpp"
#include "framework/config/roster/rosters.hpp"
#include "framework/config/scenario/read_side.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc {
namespace {

/// What a spreadsheet's author puts under the units.
bool is_summary(std::string_view name) {
  static const std::set<std::string> words{"total",   "totals",   "subtotal", "grand_total", "sum",
                                           "average", "averages", "avg",      "mean",        "median"};
  return words.contains(fold_name(name.substr(0, name.find_last_not_of(":.") + 1)));
}

class RosterMaker {
 public:
  RosterMaker(const RosterSource& source, const Ruleset& ruleset)
      : source_(source), ruleset_(ruleset), columns_(ruleset.schema, source.columns, problems_) {
    Places ignored;
    defaults_ =
        read_stats(source.defaults, {.schema = ruleset.schema, .path = "roster"}, ignored, problems_).values;
  }

  Roster make(std::vector<std::string>& notes) {
    for_each_entry(source_, columns_, problems_, [&](const RosterEntry& entry) { add(entry); });
    fill_groups();
    if (roster_.units.empty() && roster_.groups.empty() && problems_.size() == 0) throw nothing_found();
    problems_.throw_if_any();
    add_notes(notes);
    return std::move(roster_);
  }

 private:
  using Chosen = std::map<std::string, const RosterEntry::Cell*>;

  void leave_unused(const std::string& column) {
    if (seen_unused_.insert(column).second && !columns_.ignored(column)) unused_.push_back(column);
  }

  /// The cell that gives each target.
  Chosen choose_cells(const RosterEntry& entry) {
    Chosen chosen;
    const auto rank = [&](const RosterEntry::Cell* cell) {
      return std::pair(columns_.meaning(cell->column)->rank, cell->value->merged);
    };
    for (const RosterEntry::Cell& cell : entry.cells) {
      const auto& meaning = columns_.meaning(cell.column);
      if (!meaning) continue;
      mappings_used_.insert(meaning->mapped_as);
      const RosterEntry::Cell*& best = chosen[meaning->target];
      if (!best || rank(&cell) < rank(best)) best = &cell;
    }
    for (const RosterEntry::Cell& cell : entry.cells) {
      const auto& meaning = columns_.meaning(cell.column);
      const RosterEntry::Cell* best = meaning ? chosen.at(meaning->target) : nullptr;
      if (!best || (rank(&cell) != rank(best) && !cell.value->merged)) {
        leave_unused(cell.column);
      } else if (best != &cell && !cell.value->merged) {
        problems_.add(fmt::format("repeated: {} and {} both give '{}'; keep one, or choose with 'columns:'",
                                  in_quotes(best->column), in_quotes(cell.column), meaning->target),
                      cell.value->where);
      }
    }
    return chosen;
  }

  void add(const RosterEntry& entry) {
    Unit unit{.stats = defaults_};
    const Node* members = nullptr;
    bool has_stats = false;
    for (const auto& [target, cell] : choose_cells(entry)) {
      const Node& value = *cell->value;
      const Field* field = columns_.meaning(cell->column)->field;
      has_stats = has_stats || field != nullptr;
      if (field) {
        stats_given_.insert(field->name);
        problems_.attempt(value.where, "", [&] { unit.stats.set(field->name, read_node(*field, value)); });
      } else if (target == ruleset_.schema.group_key) {
        members = &value;
      } else {
        (target == "id" ? unit.id : unit.name) = trim(value.text);
      }
    }
    if (!has_stats && !members) {
      if (!unit.name.empty() || !unit.id.empty())
        statless_.push_back(unit.name.empty() ? unit.id : unit.name);
      return;
    }
    if (entry.is_row && is_summary(unit.name.empty() ? unit.id : unit.name)) {
      return summaries_.push_back(unit.name.empty() ? unit.id : unit.name);
    }
    if (!identify(unit, entry, members ? group_ids_ : unit_ids_)) return;
    if (!members) return roster_.units.push_back(std::move(unit));
    roster_.groups.push_back({.id = unit.id, .name = unit.name});
    members_.push_back(*members);
  }

  /// Gives `unit` both an id and a name, and says whether it could.
  bool identify(Unit& unit, const RosterEntry& entry, std::map<std::string, Location>& taken) {
    if (unit.name.empty()) unit.name = unit.id.empty() ? entry.label : unit.id;
    if (unit.id.empty()) {
      // Two files of a folder may well hold units of one name.
      const bool use_label = !entry.label.empty() && taken.contains(fold_name(unit.name));
      unit.id = fold_name(use_label ? entry.label : unit.name);
    }
    if (unit.id.empty()) {
      problems_.add(
          "this unit has no 'name' or 'id'; if the file has its own word for that, map it with 'columns:'",
          entry.where);
      return false;
    }
    const auto [first, is_new] = taken.emplace(fold_name(unit.id), entry.where);
    if (!is_new) {
      problems_.add(fmt::format("repeated unit {}, first given at {}:{}; give each its own name or 'id'",
                                in_quotes(unit.id), first->second.file, first->second.line),
                    entry.where);
    }
    return is_new;
  }

  void fill_groups() {
    if (members_.empty()) return;
    const Roster known = with_built_in({.units = roster_.units}, ruleset_);
    const RosterIndex index(known);
    SideReader reader{.schema = ruleset_.schema, .roster = index, .problems = problems_};
    std::size_t total = 0;
    for (std::size_t group = 0; group < members_.size(); ++group) {
      for (const Node& map : reader.spell_out(members_[group], "roster")) {
        if (++total > max_group_members) {
          throw Refusal(fmt::format("the groups hold more units than the limit of {}", max_group_members),
                        map.where);
        }
        roster_.groups[group].units.push_back(reader.read_unit(map, "roster").unit);
      }
    }
  }

  BadInput nothing_found() const {
    const std::string stats = list_in_words(field_names(ruleset_.schema.stats), "or");
    const std::string found =
        unused_.empty() ? "" : "; its own names are " + printable(list_in_words(unused_, "and"));
    return BadInput(
        fmt::format("no unit here has a stat of {} ({}){}; 'columns:' maps a file's names to stats",
                    ruleset_.schema.name, stats, found),
        {source_.name});
  }

  std::vector<std::string> stats_not_given() const {
    std::vector<std::string> stats = field_names(ruleset_.schema.stats);
    std::erase_if(stats, [&](const std::string& stat) { return stats_given_.contains(stat); });
    return stats;
  }

  void add_notes(std::vector<std::string>& notes) const {
    constexpr std::size_t most_named = 40;
    const auto note = [&](std::string_view what, const std::vector<std::string>& names) {
      if (names.empty()) return;
      notes.push_back(
          fmt::format("{}: {}: {}", source_.name, what, printable(list_in_words(names, "and", most_named))));
    };
    std::vector<std::string> absent;
    for (const Node& column : source_.columns.children) {
      if (!columns_.ignored(column.key) && !mappings_used_.contains(fold_name(column.key)))
        absent.push_back(column.key);
    }
    note("unused columns", unused_);
    const std::vector<std::string> absent_stats = stats_not_given();
    for (const std::string& column : unused_ | std::views::take(most_named)) {
      const std::string near = did_you_mean(column, absent_stats);
      if (!near.empty())
        notes.push_back(fmt::format("{}: {} is no stat{}", source_.name, in_quotes(column), near));
    }
    note("named in 'columns:' but not found", absent);
    note("left out, having no stats", statless_);
    note("left out, as summary rows", summaries_);
  }

  const RosterSource& source_;
  const Ruleset& ruleset_;
  Problems problems_;
  RosterColumns columns_;
  Stats defaults_;
  Roster roster_;

  std::vector<Node> members_;  ///< Of each group, read once all the units are known.
  std::map<std::string, Location> unit_ids_;
  std::map<std::string, Location> group_ids_;
  std::vector<std::string> unused_;
  std::set<std::string> seen_unused_;
  std::set<std::string> stats_given_;
  std::set<std::string> mappings_used_;
  std::vector<std::string> statless_;
  std::vector<std::string> summaries_;
};

}  // namespace

Roster make_roster(const RosterSource& source, const Ruleset& ruleset, std::vector<std::string>& notes) {
  return RosterMaker(source, ruleset).make(notes);
}

}  // namespace battlecalc
