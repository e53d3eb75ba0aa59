#include "framework/config/scenario/status.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>
#include <span>
#include <vector>

#include "framework/config/keys.hpp"
#include "framework/config/scenario/read_stats.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/nested_values.hpp"
#include "framework/model/read_value.hpp"
#include "framework/model/value_part.hpp"

namespace battlecalc {
namespace {

std::optional<bool> truth_in(const Node& node) {
  std::optional<bool> truth;
  if (!node.is_scalar() || parse_number(node.text)) return truth;
  Problems is_no_flag;
  is_no_flag.attempt({}, "", [&] { truth = read_value({.type = Type::flag}, node.text).number != 0; });
  return truth;
}

/// `burn, rage` or `[burn, {rage: 2}]` as a map.
void add_status_entries(const Node& node, std::vector<Node>& entries) {
  if (node.is_map()) {
    entries.insert(entries.end(), node.children.begin(), node.children.end());
  } else if (node.is_list()) {
    for (const Node& item : node.children) add_status_entries(item, entries);
  } else if (has_brackets(trim(node.text))) {
    add_status_entries(parse_flow(node), entries);
  } else if (fold_name(node.text) != "none") {
    for (const std::string_view piece : split(node.text, ';')) {
      for (const std::string_view name : split(piece, ',')) {
        if (!name.empty()) entries.push_back(scalar_node(std::string{name}, "true", node.where));
      }
    }
  }
}

}  // namespace

const Field* status_field(const Schema& schema) {
  static const Field status{.name = "status",
                            .type = Type::text,
                            .optional = true,
                            .help = "How it stands as the fight starts, as in {health: 3}"};
  return schema.statuses.empty() || find_field(schema.stats, status.name) ? nullptr : &status;
}

const Field& find_status(const Schema& schema, std::string_view name) {
  if (const Field* status = find_field(schema.statuses, name)) return *status;
  throw BadInput(fmt::format("unknown status {} for {}{}", in_quotes(name), schema.name,
                             find_field(schema.stats, name) ? "; it is a stat, so it goes beside 'status'"
                                                            : suggest(name, field_names(schema.statuses))));
}

Value read_one_status(const Field& status, const Node& node) {
  const std::optional<bool> truth = truth_in(node);
  if (status.type != Type::record || !(truth || parse_number(node.text))) return read_value(status, node);
  if (truth == false) return {};
  const Field& first = status.record->fields.front();
  Node map{.kind = Node::Kind::map, .where = node.where};
  if (!truth || first.type == Type::flag)
    map.children.push_back(scalar_node(first.name, truth ? "1" : node.text, node.where));
  return read_value(status, map);
}

Stats read_status(const Schema& schema, const Node& node) {
  std::vector<Node> entries;
  add_status_entries(node, entries);
  Stats status;
  Problems problems;
  for (const Node& entry : entries) {
    problems.attempt(entry.key_where, "", [&] {
      const Field& field = find_status(schema, entry.key);
      if (status.find(field.name))
        throw BadInput(fmt::format("'{}' is given twice; keep only one", field.name));
      status.set(field.name, read_one_status(field, entry));
    });
  }
  problems.throw_if_any();
  return status;
}

Stats status_of_entry(const Schema& schema, const Node& entry) {
  const Node* whole = entry.find("status");
  Stats status = whole ? read_status(schema, *whole) : Stats{};
  Problems problems;
  for (const Node& change : entry.children) {
    const std::vector<std::string> steps = steps_in(change.key);
    if (steps.size() < 2 || fold_name(steps[0]) != "status") continue;
    problems.attempt(change.where, "", [&] {
      const Field& field = find_status(schema, steps[1]);
      if (steps.size() == 2) return status.set(field.name, read_one_status(field, change));
      const Value old = status.find(field.name) ? status.at(field.name) : Value{};
      const ValuePart part = find_part(field, old, std::span(steps).subspan(2));
      status.set(field.name, part.changed(field, old, read_value(*part.field, change)));
    });
  }
  problems.throw_if_any();
  return status;
}

std::string write_status(const Schema& schema, const Stats& status) {
  std::vector<std::string> entries;
  for (const auto& [name, value] : status)
    entries.push_back(name + ": " + flow_value(find_status(schema, name), value));
  return fmt::format("{{{}}}", fmt::join(entries, ", "));
}

}  // namespace battlecalc
