#include <fmt/format.h>
#include <tuple>
#include <utility>

#include <algorithm>
#include <array>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/ruleset/reading/parts.hpp"

namespace battlecalc::reading {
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
    auto [name, parameters] = read_signature(entry, compilation);
    if (std::ranges::count(taken, name) > 0)
      compilation.problems.add(in_quotes(name) + " has a meaning already; call this something else",
                               entry.key_where);
    Written body = compilation.read_formula(entry, name);
    if (parameters.empty()) {
      compilation.lets.emplace(name, std::move(body));
    } else {
      compilation.functions.insert_or_assign(name, Function{std::move(parameters), std::move(body)});
    }
  }
}

/// A status is declared as a stat is, with a few keys more. It may also hold a unit, or a list of them.
void read_declared_status(const Node& entry, Compilation& compilation, StatusName& status) {
  constexpr std::array<std::string_view, 3> holder_names{"unit", "side", "fight"};  // As in `Holder`.
  if (const Node* holder = entry.find("of"))
    status.holder = static_cast<Holder>(compilation.read_choice(*holder, holder_names));
  if (const Node* quiet = entry.find("quiet")) status.is_quiet = compilation.read_flag(*quiet);
  const auto is_unit = [&](const char* key) {
    return entry.find(key) != nullptr && fold_name(entry.find(key)->text) == "unit";
  };
  Node declaration = entry;
  std::erase_if(declaration.children, [&](const Node& part) {
    const std::string key = fold_name(part.key);
    return key == "of" || key == "quiet" || key == "default" ||
           ((key == "type" || key == "list_of") && is_unit(key.c_str()));
  });
  const Field field = read_field(declaration, status.name, compilation);
  const Node* first = entry.find("default");
  if (is_unit("type") || is_unit("list_of")) {
    status.shape = is_unit("type") ? Kind::unit : Shape::list_of(Kind::unit);
    if (first != nullptr)
      compilation.problems.add("a status that holds units starts with none; set it in a trigger",
                               first->key_where);
    return;
  }
  if (first == nullptr || field.type != Type::real || field.min || field.max ||
      entry.find("type") != nullptr) {
    std::tie(status.shape, status.declared) = std::pair{Shape{field}, field};
  }
  if (first == nullptr && field.type == Type::choice && !field.names.empty())
    status.initial =
        compilation.read_formula(scalar_node(status.name, '"' + field.names.front().text + '"', entry.where));
  if (first == nullptr) return;
  Node formula = *first;
  if (field.type == Type::word && is_plain_name(formula.text) &&
      !compilation.lets.contains(fold_name(formula.text)))
    formula.text = '"' + formula.text + '"';
  status.initial = compilation.read_formula(formula, status.name);
}

void read_statuses(const Node* statuses, Compilation& compilation) {
  for (const Node& entry : compilation.entries(statuses)) {
    StatusName status{compilation.name_of(entry)};
    if (status.name == compilation.health && !entry.is_map()) {
      compilation.first_health = compilation.read_formula(entry);
      continue;
    }
    if (entry.is_map()) {
      read_declared_status(entry, compilation, status);
    } else {
      status.initial = compilation.read_formula(entry, status.name);
    }
    // A status of a stat's name is that stat as it changes.
    const bool is_a_stat =
        find_field(compilation.schema.stats, status.name) != nullptr && status.holder == Holder::unit;
    const bool starts_as_it =
        status.initial &&
        fold_name(status.initial->source->text).find("self." + status.name) != std::string::npos;
    if ((is_a_stat && !starts_as_it) || status.name == compilation.health ||
        compilation.lets.contains(status.name) || compilation.status_named(status.name))
      compilation.problems.add(in_quotes(status.name) + " is taken; a status needs a name of its own",
                               entry.key_where);
    compilation.statuses.push_back(std::move(status));
  }
}

}  // namespace

std::pair<std::string, std::vector<std::string>> read_signature(const Node& entry, Compilation& compilation) {
  const std::size_t open = entry.key.find('(');
  if (open == std::string::npos || !entry.key.ends_with(')')) return {compilation.name_of(entry), {}};
  const auto name_of = [&](std::string_view text) {
    return compilation.name_of(scalar_node(std::string{text}, "", entry.key_where));
  };
  std::vector<std::string> parameters;
  const std::string_view inside =
      trim(std::string_view{entry.key}.substr(open + 1, entry.key.size() - open - 2));
  for (const std::string_view part : inside.empty() ? std::vector<std::string_view>{} : split(inside, ',')) {
    if (std::ranges::count(parameters, fold_name(part)) > 0)
      compilation.problems.add(in_quotes(part) + " is given twice", entry.key_where);
    parameters.push_back(name_of(part));
  }
  return {name_of(entry.key.substr(0, open)), parameters};
}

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

}  // namespace battlecalc::reading
