#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "framework/model/fields.hpp"
#include "framework/model/nested_values.hpp"
#include "framework/model/read_value.hpp"
#include "framework/model/records.hpp"

namespace battlecalc {
namespace {

/// More letters need quotes inside brackets than outside them.
std::string flow_scalar(const std::string& text) {
  std::string scalar = yaml_scalar(text);
  if (scalar != text || text.find_first_of(",;:?[]{}()\"") == std::string::npos) return scalar;
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

/// Only what sets it apart from the table's record of its name, or else from the defaults.
std::string write_record(const RecordKind& kind, const Value& record) {
  if (record.items.empty()) return "none";
  const Value* base = record.text.empty() ? nullptr : find_record(kind, record.text);
  if (base != nullptr && *base == record) return record.text;
  if (base != nullptr && (base->text != record.text || find_field(kind.fields, kind.name) != nullptr))
    base = nullptr;

  std::vector<std::string> entries;
  bool gives_a_name = false;
  for (std::size_t place = 0; place < kind.fields.size(); ++place) {
    const Field& field = kind.fields[place];
    const Value& value = record.items.at(place);
    const bool is_its_name = field.name == "name" || field.name == "id";
    const std::optional<Value> usual = base != nullptr                          ? base->items.at(place)
                                       : is_its_name && !record.text.empty()    ? Value{record.text}
                                       : field.default_value || !field.optional ? field.default_value
                                                                                : Value{};
    if (value == usual) continue;
    gives_a_name = gives_a_name || field.name == "name";
    entries.push_back(field.name + ": " + flow_value(field, value));
  }
  const auto start_with = [&](const std::string& key) {
    entries.insert(entries.begin(), key + ": " + flow_scalar(record.text));
  };
  if (!record.text.empty() && (gives_a_name || base == nullptr)) start_with(gives_a_name ? "id" : "name");
  if (base != nullptr) start_with(kind.name);
  return fmt::format("{{{}}}", fmt::join(entries, ", "));
}

std::string length_in_words(const Field& list) {
  const double least = list.min.value_or(0);
  if (list.max == least) return fmt::format(" of {}", least);
  if (list.max)
    return least > 0 ? fmt::format(" of {} to {}", least, *list.max) : fmt::format(" of up to {}", *list.max);
  return least > 0 ? fmt::format(" of {} or more", least) : "";
}

}  // namespace

std::string flow_value(const Field& field, const Value& value) {
  const std::string text = write_value(field, value);
  return is_nested(field) && has_brackets(text) ? text : flow_scalar(text);
}

std::string flow_text(const Node& node) {
  if (!node.is_list() && !node.is_map()) return node.is_null() ? "null" : flow_scalar(node.text);
  std::vector<std::string> parts;
  parts.reserve(node.children.size());
  for (const Node& child : node.children)
    parts.push_back((node.is_map() ? flow_scalar(child.key) + ": " : "") + flow_text(child));
  return fmt::format("{}{}{}", node.is_map() ? '{' : '[', fmt::join(parts, ", "), node.is_map() ? '}' : ']');
}

std::string write_nested(const Field& field, const Value& value) {
  if (field.type == Type::record) return write_record(*field.record, value);
  std::vector<std::string> items;
  items.reserve(value.items.size());
  for (const Value& item : value.items) items.push_back(flow_value(*field.item, item));
  return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string describe_nested(const Field& field) {
  if (field.type == Type::list) {
    return fmt::format("a list{}{}, each {}", length_in_words(field),
                       field.distinct ? " with no repeats" : "", describe_values(*field.item));
  }
  const RecordKind& kind = *field.record;
  const bool takes_an = kind.name.find_first_of("aeio") == 0;
  const std::string one = (takes_an ? "an " : "a ") + kind.name;
  if (kind.table.empty()) return one + ", as a map of its fields";
  return fmt::format("{}, by its name (such as {}) or as a map of its fields", one, kind.table.front().text);
}

}  // namespace battlecalc
