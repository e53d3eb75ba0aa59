#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/nested_values.hpp"
#include "framework/model/read_value.hpp"
#include "framework/model/records.hpp"

namespace battlecalc {
namespace {

bool is_none(std::string_view text) { return fold_name(text) == "none"; }

bool is_a_name_of(const Field& field, std::string_view text) {
  return (field.record ? find_record(*field.record, text) : find_named_value(field, text)) != nullptr;
}

void check_length(const Field& field, std::size_t items) {
  if (items <= max_list_items) return;
  throw Refusal(fmt::format("'{}' has more items than the limit of {}", field.name, max_list_items));
}

/// A comma parts items unless it is within a name or, between semicolons, may be part of a number or text.
std::vector<std::string_view> items_in(const Field& item, std::string_view text) {
  if (is_a_name_of(item, text)) return {text};
  const std::vector<std::string_view> pieces = split_outside_brackets(text, ';');
  const bool keeps_commas =
      pieces.size() > 1 && (is_numeric(item) || item.type == Type::text || item.type == Type::list);
  std::vector<std::string_view> items;
  for (const std::string_view piece : pieces) {
    const bool is_one = keeps_commas || (pieces.size() > 1 && is_a_name_of(item, piece));
    for (const std::string_view each : is_one ? std::vector{piece} : split_outside_brackets(piece, ',')) {
      if (!each.empty()) items.push_back(each);
    }
    check_length(item, items.size());
  }
  return items;
}

const Value& named_record(const RecordKind& kind, std::string_view name) {
  if (const Value* record = find_record(kind, name)) return *record;
  std::vector<std::string> known;
  for (std::size_t place = 0; place < kind.titles.size() && !name.empty(); ++place) {
    if (fold_name(kind.titles[place]) == fold_name(name)) known.push_back(kind.table.at(place).text);
  }
  if (!known.empty())
    throw BadInput(
        fmt::format("{} could be {}; say which", in_quotes(name), printable(list_in_words(known, "or"))));
  known.reserve(kind.table.size());
  for (const Value& record : kind.table) known.push_back(record.text);
  std::string hint = did_you_mean(name, known);
  if (hint.empty()) hint = did_you_mean(name, kind.titles);
  if (hint.empty() && !known.empty()) hint = "; there are " + printable(list_in_words(known, "and"));
  if (known.empty() && !kind.fields.empty())
    hint = fmt::format("; write it out, as in {{{}: ...}}", kind.fields.front().name);
  throw BadInput(fmt::format("unknown {} {}{}", kind.name, in_quotes(name), hint));
}

class ListReader {
 public:
  explicit ListReader(const Field& field) : field_(field) {}

  void add_text(std::string_view text, const Location& where) {
    for (const std::string_view item : items_in(*field_.item, text)) add_several(item, where);
  }

  void add_node(const Node& node) {
    // YAML parts `[a; b]` at no semicolon.
    const bool may_be_several = node.is_scalar() && !node.quoted && field_.item->type != Type::text &&
                                field_.item->type != Type::list && node.text.find(';') != std::string::npos;
    if (may_be_several) return add_text(node.text, node.where);
    if (node.is_scalar() && count_before(node.text)) return add_several(node.text, node.where);
    add(node.where, [&] { return read_value(*field_.item, node); });
  }

  Value finish() {
    problems_.throw_if_any();
    check_list(field_, list_);
    return std::move(list_);
  }

 private:
  /// In a list of records or options, the 5 of "5 strike".
  std::optional<double> count_before(std::string_view text) const {
    const Field& item = *field_.item;
    const std::size_t gap = text.find(' ');
    if ((!item.record && item.type != Type::choice) || gap == std::string_view::npos ||
        is_a_name_of(item, text) || !std::ranges::all_of(text.substr(0, gap), is_digit))
      return std::nullopt;
    return parse_number(text.substr(0, gap));
  }

  void add_several(std::string_view text, const Location& where) {
    const std::optional<double> count = count_before(text);
    if (count) text = trim(text.substr(text.find(' ')));
    const std::size_t mistakes = problems_.size();
    for (int added = 0; added < count.value_or(1) && problems_.size() == mistakes; ++added)
      add(where, [&] { return read_value(*field_.item, text); });
  }

  template <std::invocable Read>
  void add(const Location& where, const Read& read) {
    problems_.attempt(where, "", [&] {
      Value item = read();
      if (field_.item->record && item.items.empty())
        throw BadInput(fmt::format("'none' cannot be one of '{}'; leave it out", field_.name));
      parts_ += count_parts(item);
      list_.items.push_back(std::move(item));
    });
    check_length(field_, list_.items.size());
    check_size(field_, parts_);
  }

  const Field& field_;
  Value list_;
  std::size_t parts_ = 0;
  Problems problems_;
};

Value read_collection(const Field& field, const Node& node) {
  if (field.type == Type::list) {
    ListReader list{field};
    for (const Node& item : one_or_more(node)) list.add_node(item);
    return list.finish();
  }
  if (field.type != Type::record || !node.is_map()) {
    throw BadInput(fmt::format("'{}' must be {}, not a {}", field.name, describe_values(field),
                               node.is_list() ? "list" : "map"));
  }
  RecordDraft draft{*field.record};
  Problems problems;
  draft.read(node, problems);
  problems.throw_if_any();
  return draft.finish();
}

void move_to(Node& node, const Location& where) {
  node.where = node.key_where = where;
  for (Node& child : node.children) move_to(child, where);
}

Value read_flow(const Field& field, std::string_view text) {
  return read_collection(field, parse_flow(scalar_node("", std::string{text})));
}

std::string unknown_key(const RecordKind& kind, const Node& entry) {
  std::vector<std::string> keys = field_names(kind.fields);
  if (find_field(kind.fields, "name") == nullptr) keys.emplace_back("name");
  if (!kind.table.empty()) keys.push_back(kind.name);
  std::string hint = did_you_mean(entry.key, keys);
  if (hint.empty()) hint = "; it takes " + list_in_words(keys, "and", keys.size());
  return fmt::format("unknown key {} in this {}{}", in_quotes(entry.key), kind.name, hint);
}

}  // namespace

std::vector<std::string_view> split_outside_brackets(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  std::size_t start = 0;
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (is_quoted && letter == '\\') ++at;
    if (letter == '"' && depth > 0) is_quoted = !is_quoted;
    if (is_quoted) continue;
    if (letter == '[' || letter == '{' || letter == '(') ++depth;
    if (letter == ']' || letter == '}' || letter == ')') --depth;
    if (letter != separator || depth > 0) continue;
    pieces.push_back(trim(text.substr(start, at - start)));
    start = at + 1;
  }
  pieces.push_back(trim(text.substr(start)));
  return pieces;
}

Node parse_flow(const Node& scalar) {
  try {
    Node node = parse_yaml(trim(scalar.text), "");
    if (node.is_scalar()) throw BadInput("it is no list or map");
    move_to(node, scalar.where);
    return node;
  } catch (const Refusal& error) {
    throw Refusal(error.problems().front().message, scalar.where);
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("in {}: {}", in_quotes(scalar.text), error.problems().front().message),
                   scalar.where);
  }
}

std::size_t count_parts(const Value& value) {
  std::size_t parts = 1;
  for (const Value& item : value.items) parts += count_parts(item);
  return parts;
}

std::size_t count_nested(const Stats& stats) {
  std::size_t parts = 0;
  for (const auto& [name, value] : stats) parts += count_parts(value) - 1;
  return parts;
}

void check_size(const Field& field, std::size_t parts) {
  if (parts <= max_value_parts) return;
  throw Refusal(fmt::format("'{}' holds more values than the limit of {}", field.name, max_value_parts));
}

void check_list(const Field& field, const Value& list) {
  const std::vector<Value>& items = list.items;
  check_length(field, items.size());
  const auto length = static_cast<double>(items.size());
  if (length < field.min.value_or(0) || length > field.max.value_or(length)) {
    const bool is_short = length < field.min.value_or(0);
    throw BadInput(fmt::format("'{}' has {}, and {} {}", field.name, counted(items.size(), "item"),
                               is_short ? "needs at least" : "takes at most",
                               (is_short ? field.min : field.max).value_or(0)));
  }
  for (auto item = items.begin(); field.distinct && item != items.end(); ++item) {
    const bool is_named = field.item->record && !item->text.empty();
    const auto is_same = [&](const Value& other) {
      return is_named ? other.text == item->text : other == *item;
    };
    if (std::none_of(items.begin(), item, is_same)) continue;
    throw BadInput(fmt::format("'{}' has {} twice; keep only one", field.name,
                               in_quotes(is_named ? item->text : write_value(*field.item, *item))));
  }
}

void RecordDraft::read(const Node& map, Problems& problems) {
  const Node* base = find_field(kind.fields, kind.name) == nullptr ? map.find(kind.name) : nullptr;
  std::string base_name;
  if (base != nullptr) {
    problems.attempt(base->where, "", [&] {
      const Value& record = named_record(kind, read_value({kind.name, Type::text}, *base).text);
      base_name = record.text;
      values.assign(record.items.begin(), record.items.end());
    });
  }
  std::vector<const Field*> given;
  for (const Node& entry : map.children) {
    if (&entry == base) continue;
    const std::string key = fold_name(entry.key);
    const Field* field = find_field(kind.fields, key);
    const bool is_repeat = field != nullptr && std::ranges::count(given, field) > 0;
    given.push_back(field);
    if (is_repeat && entry.merged) continue;
    problems.attempt(entry.where, "", [&] {
      if (is_repeat)
        throw BadInput(fmt::format("'{}' is given twice; keep only one", field->name), entry.key_where);
      if (key == "id" || key == "name") {
        (key == "id" ? id : name) = read_value({key, Type::text}, entry).text;
      } else if (field == nullptr) {
        throw BadInput(unknown_key(kind, entry), entry.key_where);
      }
      if (field != nullptr)
        values[static_cast<std::size_t>(field - kind.fields.data())] = read_value(*field, entry);
    });
  }
  if (id.empty() && name.empty()) id = base_name;
}

Value RecordDraft::finish() {
  Value record{id.empty() ? name : id};
  record.items.reserve(values.size());
  std::vector<Problem> missing;
  for (std::size_t place = 0; place < values.size(); ++place) {
    const Field& field = kind.fields[place];
    std::optional<Value>& value = values[place];
    const bool is_its_name = field.name == "name" || field.name == "id";
    if (!value && is_its_name && (!record.text.empty() || (field.type == Type::text && field.required())))
      value = read_value(field, record.text);
    if (!value && field.required()) {
      missing.push_back({fmt::format("'{}' is missing from {}; it takes {}", field.name,
                                     record.text.empty() ? "this " + kind.name : in_quotes(record.text),
                                     describe_values(field))});
    }
    record.items.push_back(value ? std::move(*value) : field.default_value.value_or(Value{}));
  }
  if (!missing.empty()) throw BadInput(std::move(missing));
  check_size({kind.name}, count_parts(record));
  return record;
}

Value read_nested(const Field& field, std::string_view text) {
  if (field.type == Type::record) {
    if (const Value* record = find_record(*field.record, text)) return *record;
    if (has_brackets(text)) return read_flow(field, text);
    if (text.empty())
      throw BadInput(fmt::format("'{}' has no value; it takes {}", field.name, describe_values(field)));
    return is_none(text) ? Value{} : named_record(*field.record, text);
  }
  if (text.starts_with('[') &&
      split_outside_brackets(text, ',').size() + split_outside_brackets(text, ';').size() == 2)
    return read_flow(field, text);
  ListReader list{field};
  if (!is_none(text) || is_a_name_of(*field.item, text)) list.add_text(text, {});
  return list.finish();
}

Value read_value(const Field& field, const Node& node) {
  Value value;
  Problems problems;
  problems.attempt(node.where, "", [&] {
    value = node.is_list() || node.is_map() ? read_collection(field, node) : read_value(field, node.text);
  });
  problems.throw_if_any();
  return value;
}

}  // namespace battlecalc
