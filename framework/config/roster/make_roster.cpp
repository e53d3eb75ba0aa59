#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "framework/config/keys.hpp"
#include "framework/config/limits.hpp"
#include "framework/config/roster/documents.hpp"
#include "framework/config/roster/formulas.hpp"
#include "framework/config/roster/notes.hpp"
#include "framework/config/roster/rosters.hpp"
#include "framework/config/roster/sheets.hpp"
#include "framework/config/roster/slips.hpp"
#include "framework/config/scenario/read_side.hpp"
#include "framework/config/upgrade/upgrade.hpp"
#include "framework/document/limits.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/nested_values.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

/// An entry, once its cells are read.
struct RosterRow {
  Unit unit{};
  std::optional<Node> members{};  ///< Of a group, to be read once all the units are known.
  Location where{};
  std::vector<Problem> problems{};
  std::vector<std::string> bad_stats{};

  /// Runs `step`, keeps its mistakes, and says whether it passed.
  template <std::invocable Step>
  bool attempt(const Location& place, const Step& step) {
    try {
      step();
      return true;
    } catch (const BadInput& error) {
      for (Problem problem : error.problems()) {
        if (problem.where.file.empty()) problem.where = place;
        problems.push_back(std::move(problem));
      }
      return false;
    }
  }

  Roster::BadRow as_bad(std::size_t place = 0) && {
    // A program's data has no lines to point at.
    for (Problem& problem : problems) {
      if (problem.where.file.empty() && problem.path.empty()) problem.path = printable(unit.name);
    }
    if (bad_stats.size() != problems.size() || members) bad_stats.clear();
    return {.id = unit.id,
            .name = unit.name,
            .problems = std::move(problems),
            .is_group = members.has_value(),
            .bad_stats = std::move(bad_stats),
            .rest = unit,
            .place = place};
  }
};

/// Game data gives each form of a creature the same id. They then go by their names, and the id by itself
/// is refused as ambiguous.
void separate_shared_ids(std::vector<RosterRow>& rows, std::vector<Roster::BadRow>& bad_rows) {
  std::map<std::string, std::set<std::string>> names_by_id;
  std::map<std::string, std::set<std::string>> ids_by_name;
  for (const RosterRow& row : rows) {
    if (row.members) continue;
    names_by_id[fold_name(row.unit.id)].insert(fold_name(row.unit.name));
    ids_by_name[fold_name(row.unit.name)].insert(fold_name(row.unit.id));
  }
  std::map<std::string, std::vector<std::string>> sharers;
  for (RosterRow& row : rows) {
    const std::string id = fold_name(row.unit.id);
    const std::string name = fold_name(row.unit.name);
    if (row.members || id == name || names_by_id.at(id).size() == 1) continue;
    if (!ids_by_name.contains(id)) sharers[id].push_back(row.unit.name);
    const bool name_is_free = ids_by_name.at(name).size() == 1 && !names_by_id.contains(name);
    row.unit.id = name_is_free ? name : fmt::format("{}_{}", name, id);
  }
  for (const auto& [id, names] : sharers) {
    const std::string message = fmt::format("the unit {} is ambiguous; it could be {}", in_quotes(id),
                                            printable(list_in_words(names, "or")));
    bad_rows.push_back({.id = id, .problems = {{message}}, .is_no_mistake = true});
  }
}

class RosterMaker {
 public:
  RosterMaker(const RosterSource& source, const Ruleset& ruleset, upgrade::StatsMet& met)
      : source_(source),
        ruleset_(ruleset),
        met_(met),
        formulas_(source, problems_),
        columns_(ruleset.schema, source, formulas_.names(), problems_),
        notes_(source, ruleset.schema) {
    Locations ignored;
    defaults_ =
        read_stats(source.defaults, {.schema = ruleset.schema, .path = "roster"}, ignored, problems_).values;
    for (const ColumnPath& path : columns_.paths()) {
      if (path.target && path.target->kind != ColumnTarget::Kind::alias)
        mapped_[path.target].push_back(&path);
    }
  }

  Roster make(std::vector<std::string>& notes) {
    problems_.throw_if_any();
    RosterEntries entries;
    add_sheet_entries(source_, columns_, entries);
    add_document_entries(source_, columns_, entries);
    if (entries.all().empty()) throw nothing_found();
    if (!source_.ignores_missing_columns) check_mapped_columns_exist();
    formulas_.apply(entries.all(), columns_, ruleset_.schema, notes_, problems_);
    problems_.throw_if_any();

    for (const RosterEntry& entry : entries.all()) add(entry);
    separate_shared_ids(rows_, roster_.bad_rows);
    merge_repeats();
    add_units();
    add_groups();
    std::ranges::stable_sort(roster_.bad_rows, {},
                             [](const Roster::BadRow& row) { return row.problems.front().where.line; });
    if (roster_.units.empty() && roster_.groups.empty()) {
      throw_if_bad_rows(roster_);
      if (!roster_.bad_rows.empty()) throw BadInput(roster_.bad_rows.front().problems);
      throw nothing_found();
    }
    if (!manner_.passes_over_slips)
      refuse_slips(notes_.unused_columns(), notes_.absent_stats(), source_.name);
    notes_.write(roster_, notes);
    return std::move(roster_);
  }

 private:
  void check_mapped_columns_exist() {
    std::set<const Node*> settled;
    for (const ColumnPath& path : columns_.paths()) {
      if (path.least_depth) settled.insert(path.key);
    }
    for (const ColumnPath& path : columns_.paths()) {
      if (!path.key || !path.target || !settled.insert(path.key).second) continue;
      problems_.add(columns_.not_found(path.key->key, source_.name), path.key->start(), "roster");
    }
  }

  /// The columns that the map gives to `name` are joined, in the map's order.
  std::optional<RosterCell> name_of(const RosterEntry& entry, const ColumnTarget* name) const {
    const auto paths = mapped_.find(name);
    if (paths == mapped_.end() || paths->second.size() < 2) return entry.cell_for(name);
    std::optional<RosterCell> joined;
    for (const ColumnPath* path : paths->second) {
      // Where a unit has no form, that of something within it must not stand in.
      const auto part = entry.choose([&](const RosterCell& cell) {
        return cell.path == path && cell.column->depth == path->least_depth;
      });
      if (!part || (joined && joined->text == part->text)) continue;
      if (joined) {
        joined->text += " " + part->text;
      } else {
        joined = part;
      }
    }
    return joined ? joined : entry.cell_for(name);
  }

  void read_cell(RosterRow& row, const ColumnTarget& target, const RosterCell& cell) {
    if (target.field) {
      const Field& stat = *target.field;
      const std::string text = manner_.respell ? manner_.respell(stat, cell.text) : cell.text;
      row.unit.stats.set(target.name, cell.list ? read_node(stat, *cell.list) : read_value(stat, text));
    } else if (target.kind == ColumnTarget::Kind::group) {
      row.members = cell.list ? *cell.list : scalar_node(target.name, cell.text, cell.where);
    } else if (target.is_identity()) {
      (target.kind == ColumnTarget::Kind::id ? row.unit.id : row.unit.name) = cell.text;
    }
  }

  void note_stat(RosterRow& row, const ColumnTarget& target, bool sound) {
    const bool is_meant = sound || row.problems.back().message.find("did you mean") != std::string::npos;
    (is_meant ? met_.meant : met_.refused).insert(target.name);
    if (!sound) row.bad_stats.push_back(target.name);
    if (!is_meant && is_nested(*target.field))
      row.problems.back().message += "; a map's 'columns' can set a column of free text to 'ignore'";
  }

  void add(const RosterEntry& entry) {
    RosterRow row{.unit = {.stats = defaults_}, .where = entry.where, .problems = entry.problems};
    std::map<std::string_view, const ColumnTarget*> targets;
    const bool has_stats = entry.has_stats() || !entry.problems.empty();
    for (const RosterCell& cell : entry.cells) {
      if (cell.target && cell.target->kind != ColumnTarget::Kind::alias)
        targets.emplace(cell.target->name, cell.target);
    }
    std::vector<const FileColumn*> read;
    std::vector<const ColumnTarget*> from_map;
    for (const auto& [name, target] : targets) {
      std::optional<RosterCell> cell;
      row.attempt(entry.where, [&, wanted = target] {
        cell = wanted->kind == ColumnTarget::Kind::name ? name_of(entry, wanted) : entry.cell_for(wanted);
      });
      if (!cell || cell->path || !cell->column) from_map.push_back(target);
      if (!cell) continue;
      const bool sound = row.attempt(cell->where, [&, wanted = target] { read_cell(row, *wanted, *cell); });
      if (target->field) note_stat(row, *target, sound);
      if (!sound && !cell->column) row.problems.back().message += ", which the map's formula gives";
      read.push_back(cell->column);
    }
    size_.add({.values = count_nested(row.unit.stats)}, entry.where);
    // In a row with mistakes, it is not known which cells would have been read.
    if (row.problems.empty()) notes_.note_columns(entry, read);

    const std::string called = row.unit.name.empty() ? row.unit.id : row.unit.name;
    if (entry.is_summary == true) return notes_.leave_out("as summary rows", called);
    if (!has_stats) return notes_.leave_out("having no stats", called);
    identify(row, entry.label);
    if (row.unit.id.empty()) return roster_.bad_rows.push_back(std::move(row).as_bad());
    if (!entry.why_left_out.empty()) return refuse(row, entry.why_left_out);
    note_doubts(entry, row, from_map);
    rows_.push_back(std::move(row));
  }

  /// `from_map` are the stats that the map has given it.
  void note_doubts(const RosterEntry& entry, const RosterRow& row,
                   const std::vector<const ColumnTarget*>& from_map) {
    if (entry.is_hidden) notes_.read_despite("hidden in the workbook", row.unit.name);
    if (entry.is_summary == false)
      notes_.read_despite("named as a summary, since its figures are not one", row.unit.name);
    for (const auto& [target, paths] : mapped_) {
      if (target->field && !source_.ignores_missing_columns && !row.members &&
          std::ranges::count(from_map, target) == 0)
        notes_.note_lack(paths.front()->key->key, target->name, row.unit.name);
    }
    for (const std::string& stat : entry.not_derived) {
      if (std::ranges::count(from_map, stat, &ColumnTarget::name) == 0)
        notes_.note_lack("", stat, row.unit.name);
    }
  }

  /// It keeps its name, so that whoever asks for it hears why, and gets no other unit in its place.
  void refuse(const RosterRow& row, const std::string& why) {
    if (!refused_.insert(fold_name(row.unit.name)).second) return;
    notes_.leave_out("by the map, as " + printable(why), row.unit.name);
    const Problem problem{
        fmt::format("the map leaves out {}, as {}", in_quotes(row.unit.name), printable(why)), row.where};
    // Its id may be one that sound units share.
    roster_.bad_rows.push_back({.id = fold_name(row.unit.name),
                                .name = row.unit.name,
                                .problems = {problem},
                                .is_no_mistake = true});
  }

  /// Gives the row both an id and a name, or else a problem.
  void identify(RosterRow& row, const std::string& label) {
    Unit& unit = row.unit;
    if (unit.name.empty()) unit.name = unit.id.empty() ? label : unit.id;
    // Two files of a folder may well hold units of one name.
    if (unit.id.empty())
      unit.id = fold_name(!label.empty() && ids_.contains(fold_name(unit.name)) ? label : unit.name);
    ids_.insert(fold_name(unit.id));
    if (!unit.id.empty() || !row.problems.empty()) return;
    row.problems.push_back(
        {"this unit has no 'name' or 'id'; if the file has its own word for that, map it with 'columns:'",
         row.where});
  }

  /// Of two rows with one id, neither can be used unless they are alike.
  void merge_repeats() {
    std::vector<RosterRow> kept;
    std::map<std::pair<bool, std::string>, std::size_t> places;
    for (RosterRow& row : rows_) {
      const auto [place, is_new] =
          places.try_emplace({row.members.has_value(), fold_name(row.unit.id)}, kept.size());
      if (is_new) {
        kept.push_back(std::move(row));
        continue;
      }
      RosterRow& first = kept[place->second];
      if (!row.members && row.problems.empty() && first.problems.empty() &&
          row.unit.stats == first.unit.stats) {
        notes_.leave_out("as exact repeats", row.unit.name);
        continue;
      }
      std::ranges::move(row.problems, std::back_inserter(first.problems));
      first.problems.push_back(
          {fmt::format("repeated unit {}, first given at {}; give each its own name or 'id', or "
                       "map a second column to 'name'",
                       in_quotes(row.unit.id), place_in_words(first.where)),
           row.where});
    }
    rows_ = std::move(kept);
  }

  static std::string place_in_words(const Location& where) {
    return where.line > 0 ? fmt::format("{}:{}", where.file, where.line) : where.file;
  }

  void add_units() {
    for (RosterRow& row : rows_) {
      if (row.members) continue;
      if (row.problems.empty()) {
        roster_.units.push_back(std::move(row.unit));
      } else {
        roster_.bad_rows.push_back(std::move(row).as_bad(roster_.units.size()));
      }
    }
    std::erase_if(rows_, [](const RosterRow& row) { return !row.members; });
  }

  void add_groups() {
    if (rows_.empty()) return;
    const Roster known = with_built_in(roster_, ruleset_);
    const RosterIndex index(known);
    std::size_t total = 0;
    for (RosterRow& row : rows_) {
      Roster::Group group{.id = row.unit.id, .name = row.unit.name};
      row.attempt(row.where, [&] {
        Problems problems;
        SideReader reader{.schema = ruleset_.schema, .roster = index, .problems = problems};
        if (manner_.respell_members) manner_.respell_members(*row.members, ruleset_.schema, index);
        for (const Node& map : reader.expand(*row.members, "roster"))
          group.units.push_back(reader.read_unit(map, "roster").unit);
        problems.throw_if_any();
      });
      total += group.units.size();
      if (total > max_group_members) {
        throw Refusal(fmt::format("the groups hold more units than the limit of {}", max_group_members),
                      row.where);
      }
      if (row.problems.empty()) {
        roster_.groups.push_back(std::move(group));
      } else {
        roster_.bad_rows.push_back(std::move(row).as_bad());
      }
    }
  }

  BadInput nothing_found() const {
    const std::vector<std::string> found = columns_.with_values();
    const std::string own_names =
        found.empty() ? "" : "; its own names are " + printable(list_in_words(found, "and"));
    if (found.empty() && source_.documents.empty())
      return BadInput("this sheet has no rows of units", {source_.name});
    if (source_.ignores_other_columns && !found.empty())
      return BadInput(
          "the map gives no unit a stat; with 'other_columns: ignore', list each under 'columns:'",
          {source_.name});
    if (found.empty() && !source_.element.empty())
      return BadInput("no element or key here is called " + in_quotes(source_.element), {source_.name});
    return BadInput(
        fmt::format("no unit here has a stat of {} ({}){}; 'columns:' maps a file's names to stats, and "
                    "`battlecalc check --map` drafts it",
                    ruleset_.schema.name, list_in_words(field_names(ruleset_.schema.stats), "or"), own_names),
        {source_.name});
  }

  /// Orders targets as their names do, so that notes come in the same order each time.
  struct ByName {
    bool operator()(const ColumnTarget* one, const ColumnTarget* other) const {
      return one->name < other->name;
    }
  };

  const RosterSource& source_;
  const Ruleset& ruleset_;
  upgrade::StatsMet& met_;
  const RosterManner manner_ = source_.manner ? *source_.manner : RosterManner{};
  Problems problems_;
  MapFormulas formulas_;
  RosterColumns columns_;
  RosterNotes notes_;
  Stats defaults_;
  std::map<const ColumnTarget*, std::vector<const ColumnPath*>, ByName> mapped_;

  DocumentSize size_{.most_values = max_roster_values};  ///< Of what its lists and records hold.
  std::vector<RosterRow> rows_;
  std::set<std::string> ids_;
  std::set<std::string> refused_;
  Roster roster_;
};

}  // namespace

Roster make_roster(const RosterSource& source, const Ruleset& ruleset, std::vector<std::string>& notes) {
  const auto make = [&](const Ruleset& game, std::vector<std::string>& told, upgrade::StatsMet& met) {
    return RosterMaker(source, game, met).make(told);
  };
  return upgrade::read_roster(source, ruleset, notes, make);
}

}  // namespace battlecalc
