#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "framework/config/roster/source.hpp"
#include "framework/document/problems.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc {

/// What a column gives a unit.
struct ColumnTarget {
  enum class Kind {
    stat,  ///< Or the cost.
    id,
    name,
    group,
    alias,  ///< A name for the map's formulas to use.
  };

  Kind kind;
  std::string name;
  const Field* field = nullptr;  ///< Of a stat.

  bool is_identity() const { return kind == Kind::id || kind == Kind::name; }
};

/// A name in one of a map's formulas.
struct FormulaName {
  std::string text;
  bool gives_stat;  ///< It is under `derive`, not `where`.
};

/// A column as a map names it, under `columns` or in a formula: `Life`, or `actions.claw.damage`.
struct ColumnPath {
  /// What is taken of the cell, as in `number(Save)`.
  enum class Function { none, number, dice, bonus };

  std::string folded;
  const Node* key = nullptr;             ///< Under `columns`; null for a formula's name.
  const ColumnTarget* target = nullptr;  ///< Null for `ignore`, and for a formula's name.
  Function function = Function::none;
  bool is_summed = false;  ///< As in `sum(hits)` and `sum(dice(damage))`.
  bool gives_stat = false;
  std::optional<int> least_depth{};  ///< Of the columns that it has matched, with a value or none.

  bool has_function() const { return is_summed || function != Function::none; }
};

/// How far a path has been followed on the way down a unit.
struct PathMatch {
  ColumnPath* path;
  std::string_view rest;
  bool from_top = false;  ///< Its first part is a key of the unit itself.

  /// What is left once `part` is followed, if that comes next.
  std::optional<PathMatch> after(std::string_view part) const;
};

using PathMatches = std::vector<PathMatch>;

/// A place within a file's units: a heading of a sheet, or the keys that lead to a value. The items of a list
/// share its column.
struct FileColumn {
  std::string key{};
  std::string folded{};
  const FileColumn* parent = nullptr;
  int depth = -1;                     ///< 0 for a key of the unit itself.
  const ColumnTarget* own = nullptr;  ///< What its name means with no map.
  PathMatches starts{};               ///< The paths that begin with its key.
  bool is_list = false;               ///< Some unit has several.
  std::string sample{};               ///< The first value met.
  std::unordered_map<std::string, FileColumn*> children{};

  /// `actions.damage`, or with "1" for `item`, `actions.1.damage`.
  std::string path(std::string_view item = {}) const;
};

/// The columns that a roster's files have been seen to have, and what each means to one ruleset.
class RosterColumns {
 public:
  /// The mistakes of the source's `columns` go to `problems`.
  RosterColumns(const Schema& schema, const RosterSource& source, std::span<const FormulaName> formula_names,
                Problems& problems);
  RosterColumns(const RosterColumns&) = delete;
  RosterColumns& operator=(const RosterColumns&) = delete;
  ~RosterColumns() = default;

  /// That of the unit itself, which all others are below.
  FileColumn& root() { return columns_.front(); }
  FileColumn& below(FileColumn& parent, const std::string& key);
  /// The column that a unit's own key would be.
  const FileColumn& top(const std::string& key) { return below(root(), key); }

  const std::deque<FileColumn>& all() const { return columns_; }
  const std::deque<ColumnPath>& paths() const { return paths_; }

  /// The paths of the first few that have been seen to hold a value.
  std::vector<std::string> with_values() const;
  /// The message for a name in a map that no unit of `file` has.
  std::string not_found(const std::string& name, const std::string& file) const;

  /// What a name means by itself, or null.
  const ColumnTarget* target_called(std::string_view name);
  /// What a column gives a unit when `matches` reach it, or null.
  static const ColumnTarget* target_of(const FileColumn& column, const PathMatches& matches);

  /// Both of a unit's own key. A group's members count as a stat, as does what one is worked out from.
  static bool gives_stat(const FileColumn& column);
  static bool gives_identity(const FileColumn& column);

 private:
  void add_key(const Node& key, std::span<const FormulaName> formula_names);
  void add_path(ColumnPath path);
  const ColumnTarget* own_target(const FileColumn& column);
  const ColumnTarget* keep(ColumnTarget target);

  const Schema& schema_;
  bool ignores_others_;
  std::map<std::string, ColumnTarget> targets_;
  std::unordered_map<std::string, const ColumnTarget*> targets_by_spelling_;
  std::deque<ColumnPath> paths_;
  std::multimap<std::string_view, ColumnPath*> paths_by_first_part_;
  std::deque<FileColumn> columns_{1};
};

/// Of the keys of `columns` that `matches` have followed to their end, the one with the most parts; or null.
const PathMatch* closest_key(const PathMatches& matches);

}  // namespace battlecalc
