#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/reading/parts.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc::formula {
namespace {

LookUp read_table(const Node& node, const std::string& name, Compilation& compilation) {
  const std::string key = fold_name(node.key) == "else" ? "else" : node.key;
  if (!node.is_map() || node.children.empty())
    return {key, node.key_where, compilation.read_formula(node, name)};
  LookUp table{key, node.key_where, {std::make_shared<const Source>(source_of(node, name))}};
  for (const Node& row : compilation.entries(&node)) table.rows.push_back(read_table(row, name, compilation));
  return table;
}

void read_lets(const Node* lets, Compilation& compilation) {
  constexpr std::array taken{"hit", "crit", "damage", "true", "false"};
  for (const Node& entry : compilation.entries(lets)) {
    const std::string name = compilation.name_of(entry);
    if (std::ranges::count(taken, name) > 0) {
      compilation.problems.add(in_quotes(name) + " has a meaning already; call this something else",
                               entry.key_where);
    }
    compilation.lets.emplace(name, compilation.read_formula(entry, name));
  }
}

void read_statuses(const Node* statuses, Compilation& compilation) {
  for (const Node& entry : compilation.entries(statuses)) {
    const std::string name = compilation.name_of(entry);
    if (find_field(compilation.schema.stats, name) != nullptr || compilation.lets.contains(name) ||
        std::ranges::count(compilation.statuses, name, &StatusName::name) > 0) {
      compilation.problems.add(in_quotes(name) + " is taken; a status needs a name of its own",
                               entry.key_where);
    }
    if (compilation.statuses.size() == DuelSlots::max_statuses) {
      compilation.problems.add(fmt::format("the limit is {} statuses", DuelSlots::max_statuses),
                               entry.key_where);
    }
    compilation.statuses.push_back({name, compilation.read_formula(entry, name)});
  }
}

}  // namespace

void read_names(const Section& file, Compilation& compilation) {
  read_lets(file["let"], compilation);
  read_statuses(file["status"], compilation);
  for (const Node& entry : compilation.entries(file["tables"])) {
    const std::string name = compilation.name_of(entry);
    if (entry.is_map()) {
      compilation.tables.emplace(name, read_table(entry, name, compilation));
    } else {
      compilation.problems.add("a table is a map of rows, as in {sword: 2, else: 1}", entry.where);
    }
  }
}

}  // namespace battlecalc::formula
