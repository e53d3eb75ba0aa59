#include "framework/config/roster/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/config/keys.hpp"
#include "framework/config/scenario/read_stats.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc {

RosterColumns::RosterColumns(const Schema& schema, const Node& columns, Problems& problems)
    : schema_(schema) {
  for (const Node& column : columns.children) {
    problems.attempt(column.where, "roster", [&] {
      const std::string target = text_of(column);
      std::optional<Meaning> meaning = own_meaning(target);
      if (meaning) {
        meaning->mapped_as = fold_name(column.key);
      } else if (!target.empty() && fold_name(target) != "ignore") {
        if (!own_meaning(column.key)) throw BadInput(unknown_field({schema}, target));
        throw BadInput(fmt::format("{} is no stat of {}; the file's own name goes first, as in {}",
                                   in_quotes(target), schema.name, in_quotes(target + ": " + column.key)));
      }
      mapped_.emplace(fold_name(column.key), meaning);
    });
  }
}

std::optional<RosterColumns::Meaning> RosterColumns::own_meaning(std::string_view name) const {
  static const Field cost{.name = "cost", .min = 0};
  const std::string folded = fold_name(name);
  if (folded == "id" || folded == "name" || (!folded.empty() && folded == schema_.group_key))
    return Meaning{folded};
  if (const Field* field = find_field(schema_.stats, folded)) return Meaning{field->name, field};
  if (folded == "unit") return Meaning{.target = "name", .rank = 1};
  if (folded != "cost") return std::nullopt;
  const Field* field = find_role(schema_, Role::cost);
  return field ? Meaning{field->name, field} : Meaning{cost.name, &cost};
}

const std::optional<RosterColumns::Meaning>* RosterColumns::mapping(std::string_view folded) const {
  for (;; folded.remove_prefix(folded.find('.') + 1)) {
    if (const auto mapped = mapped_.find(folded); mapped != mapped_.end()) return &mapped->second;
    if (folded.find('.') == std::string_view::npos) return nullptr;
  }
}

const std::optional<RosterColumns::Meaning>& RosterColumns::meaning(const std::string& column) const {
  auto [entry, is_new] = remembered_.try_emplace(column);
  std::optional<Meaning>& found = entry->second;
  if (!is_new) return found;
  const int depth = static_cast<int>(std::ranges::count(column, '.'));
  if (const auto* mapped = mapping(fold_name(column))) {
    constexpr int ahead_of_any_depth = 1000;
    found = *mapped;
    if (found) found->rank = depth - ahead_of_any_depth;
    return found;
  }
  found = own_meaning(find_field(schema_.stats, column) ? column : column.substr(column.rfind('.') + 1));
  // A nested name is that of something else, such as an item that the unit drops.
  if (found && depth > 0 && !found->field) found.reset();
  if (found) found->rank += depth;
  return found;
}

bool RosterColumns::ignored(const std::string& column) const {
  const auto* mapped = mapping(fold_name(column));
  return mapped && !*mapped;
}

bool RosterColumns::is_stat(const std::string& column) const {
  return meaning(column) && !is_identity(column);
}

bool RosterColumns::is_identity(const std::string& column) const {
  const std::optional<Meaning>& found = meaning(column);
  return found && !found->field && (found->target == "id" || found->target == "name");
}

}  // namespace battlecalc
