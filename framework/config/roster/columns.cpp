#include "framework/config/roster/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "framework/config/keys.hpp"
#include "framework/config/limits.hpp"
#include "framework/config/scenario/read_stats.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc {
namespace {

std::string_view first_part(std::string_view path) { return path.substr(0, path.find('.')); }

int count_dots(std::string_view text) { return static_cast<int>(std::ranges::count(text, '.')); }

/// Takes `name(` and `)` from around `key`, if they are there.
bool unwrap(std::string_view& key, std::string_view opening) {
  if (fold_name(key.substr(0, opening.size())) != opening || !key.ends_with(')')) return false;
  key = trim(key.substr(opening.size(), key.size() - opening.size() - 1));
  return true;
}

/// The path within a key such as `number(Save)`, with its functions.
std::optional<ColumnPath> path_in_function(ColumnPath path) {
  using enum ColumnPath::Function;
  using Named = std::pair<std::string_view, ColumnPath::Function>;
  std::string_view key = trim(path.key->key);
  path.is_summed = unwrap(key, "sum(");
  for (const auto& [opening, function] :
       std::array{Named{"number(", number}, Named{"dice(", dice}, Named{"bonus(", bonus}}) {
    if (path.function == none && unwrap(key, opening)) path.function = function;
  }
  path.folded = fold_name(key);
  return path.has_function() ? std::optional(path) : std::nullopt;
}

}  // namespace

std::optional<PathMatch> PathMatch::after(std::string_view part) const {
  if (part.empty() || !rest.starts_with(part)) return std::nullopt;
  if (rest.size() > part.size() && rest[part.size()] != '.') return std::nullopt;
  return PathMatch{path, rest.substr(std::min(rest.size(), part.size() + 1)), from_top};
}

std::string FileColumn::path(std::string_view item) const {
  std::string text = parent && parent->parent ? parent->path(item) : "";
  text += text.empty() || key.empty() ? key : "." + key;
  return is_list && !item.empty() ? fmt::format("{}.{}", text, item) : text;
}

const PathMatch* closest_key(const PathMatches& matches) {
  const PathMatch* closest = nullptr;
  for (const PathMatch& match : matches) {
    const ColumnPath& path = *match.path;
    if (!match.rest.empty() || !path.key || path.has_function()) continue;
    if (!closest || count_dots(path.folded) > count_dots(closest->path->folded)) closest = &match;
  }
  return closest;
}

RosterColumns::RosterColumns(const Schema& schema, const RosterSource& source,
                             std::span<const FormulaName> formula_names, Problems& problems)
    : schema_(schema), ignores_others_(source.ignores_other_columns) {
  std::set<std::string> keys;
  for (const Node& key : source.columns.children) {
    if (keys.insert(fold_name(key.key)).second)
      problems.attempt(key.where, "roster", [&] { add_key(key, formula_names); });
  }
  for (const FormulaName& name : formula_names) {
    const ColumnTarget* own = target_called(name.text);
    add_path({.folded = name.text, .gives_stat = name.gives_stat && !(own && own->is_identity())});
  }
}

void RosterColumns::add_key(const Node& key, std::span<const FormulaName> formula_names) {
  const std::string name = text_of(key);
  ColumnPath path{.folded = fold_name(key.key), .key = &key, .target = target_called(name)};
  const auto in_formula = std::ranges::find(formula_names, fold_name(name), &FormulaName::text);
  if (path.target) {
    path.gives_stat = !path.target->is_identity();
  } else if (in_formula != formula_names.end()) {
    path.target = keep({ColumnTarget::Kind::alias, in_formula->text});
    path.gives_stat = in_formula->gives_stat;
  } else if (!name.empty() && fold_name(name) != "ignore") {
    if (!target_called(key.key)) {
      std::vector<std::string> known = field_names(schema_.stats);
      known.insert(known.end(), {"name", "id", "ignore"});
      throw BadInput(
          fmt::format("unknown stat {} for {}{}", in_quotes(name), schema_.name, suggest(name, known)));
    }
    throw BadInput(fmt::format("{} is no stat of {}; the file's own name goes first, as in {}",
                               in_quotes(name), schema_.name, in_quotes(name + ": " + key.key)));
  }
  // A sheet may well have a heading such as `SUM(damage)`, so the key is also looked for as it stands.
  if (std::optional<ColumnPath> within = path_in_function(path)) add_path(std::move(*within));
  add_path(std::move(path));
}

void RosterColumns::add_path(ColumnPath path) {
  ColumnPath& kept = paths_.emplace_back(std::move(path));
  paths_by_first_part_.emplace(first_part(kept.folded), &kept);
}

const ColumnTarget* RosterColumns::keep(ColumnTarget target) {
  const std::string name = target.name;
  return &targets_.emplace(name, std::move(target)).first->second;
}

const ColumnTarget* RosterColumns::target_called(std::string_view name) {
  using Kind = ColumnTarget::Kind;
  static const Field plain_cost{.name = "cost", .min = 0};
  const auto [entry, is_new] = targets_by_spelling_.try_emplace(fold_name(name));
  const std::string& folded = entry->first;
  const ColumnTarget*& target = entry->second;
  if (!is_new || folded.empty()) return target;

  const Field* field = find_field(schema_.stats, folded);
  if (!field && folded == "cost") field = find_role(schema_, Role::cost);
  if (!field && folded == "cost") field = &plain_cost;
  if (folded == "id") {
    target = keep({Kind::id, folded});
  } else if (folded == "name" || (folded == "unit" && !field && folded != schema_.group_key)) {
    target = keep({Kind::name, "name"});
  } else if (folded == schema_.group_key) {
    target = keep({Kind::group, folded});
  } else if (field) {
    target = keep({Kind::stat, field->name, field});
  }
  return target;
}

const ColumnTarget* RosterColumns::own_target(const FileColumn& column) {
  const auto is_dotted = [](const Field& field) { return field.name.find('.') != std::string::npos; };
  const ColumnTarget* target = column.depth > 0 && std::ranges::any_of(schema_.stats, is_dotted)
                                   ? target_called(column.path())
                                   : nullptr;
  if (!target) target = target_called(std::string_view(column.key).substr(column.key.rfind('.') + 1));
  if (!target) return nullptr;
  // A nested name is that of something else, such as an item that the unit drops.
  if (column.depth > 0 && !target->field) return nullptr;
  return ignores_others_ && !target->is_identity() ? nullptr : target;
}

FileColumn& RosterColumns::below(FileColumn& parent, const std::string& key) {
  if (const auto known = parent.children.find(key); known != parent.children.end()) return *known->second;
  if (columns_.size() > max_roster_columns)
    throw Refusal(
        fmt::format("the roster has more different columns than the limit of {}", max_roster_columns));

  FileColumn& column = columns_.emplace_back(FileColumn{
      .key = key, .folded = fold_name(key), .parent = &parent, .depth = parent.depth + 1 + count_dots(key)});
  parent.children.emplace(key, &column);
  column.own = own_target(column);
  // A path's last parts are enough, so one may also start within a heading such as `stats.attack`.
  for (std::string_view ending = column.folded;; ending.remove_prefix(ending.find('.') + 1)) {
    for (auto [entry, end] = paths_by_first_part_.equal_range(first_part(ending)); entry != end; ++entry) {
      const PathMatch start{entry->second, entry->second->folded, &parent == &root()};
      if (const auto match = start.after(ending)) column.starts.push_back(*match);
    }
    if (ending.find('.') == std::string_view::npos) return column;
  }
}

std::vector<std::string> RosterColumns::with_values() const {
  constexpr std::size_t most = 2000;
  std::vector<std::string> paths;
  for (const FileColumn& column : columns_) {
    if (!column.sample.empty() && paths.size() < most) paths.push_back(column.path());
  }
  return paths;
}

std::string RosterColumns::not_found(const std::string& name, const std::string& file) const {
  const std::vector<std::string> known = with_values();
  const std::string near = did_you_mean(name, known);
  return fmt::format(
      "no unit of {} has the column {}{}", file, in_quotes(name),
      near.empty() && !known.empty() ? "; they have " + printable(list_in_words(known, "and")) : near);
}

const ColumnTarget* RosterColumns::target_of(const FileColumn& column, const PathMatches& matches) {
  const PathMatch* key = closest_key(matches);
  return key ? key->path->target : column.own;
}

bool RosterColumns::gives_stat(const FileColumn& column) {
  const auto is_stat_path = [](const PathMatch& match) {
    return match.rest.empty() && match.path->gives_stat;
  };
  return std::ranges::any_of(column.starts, is_stat_path) ||
         (column.own && !column.own->is_identity() && !closest_key(column.starts));
}

bool RosterColumns::gives_identity(const FileColumn& column) {
  const ColumnTarget* target = target_of(column, column.starts);
  return target && target->is_identity();
}

}  // namespace battlecalc
