#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "framework/config/keys.hpp"
#include "framework/config/limits.hpp"
#include "framework/config/roster/rosters.hpp"
#include "framework/config/scenario/items.hpp"
#include "framework/config/scenario/read_stats.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/file_version.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

constexpr std::string_view set_prefix = "set.";
constexpr std::string_view multiply_prefix = "multiply.";

/// `multiply.attack`, which a sheet may also head "Multiply attack".
Field with_prefix(std::string_view prefix, Field field) {
  const std::string word(prefix.substr(0, prefix.size() - 1));
  std::vector<std::string> spellings = std::exchange(field.aliases, {});
  spellings.push_back(field.name);
  for (const std::string& spelling : spellings)
    field.aliases.insert(field.aliases.end(), {word + "." + spelling, word + "_" + spelling});
  field.name.insert(0, prefix);
  return field;
}

/// A list of slots as one value, since a slot's name may have spaces.
void join_slots(Node& node) {
  if (!node.is_list() || fold_name(node.key) != "slot") {
    std::ranges::for_each(node.children, join_slots);
    return;
  }
  for (const Node& slot : node.children) node.text += text_of(slot) + ",";
  node.children.clear();
  node.kind = Node::Kind::scalar;
}

std::vector<std::string> slots_in(std::string text) {
  std::ranges::replace_if(
      text, [](char letter) { return std::string_view(";|/+").find(letter) != std::string_view::npos; }, ',');
  std::vector<std::string> slots;
  for (const std::string_view slot : split(text, ',')) {
    if (!slot.empty() && std::ranges::count(slots, fold_name(slot)) == 0) slots.push_back(fold_name(slot));
  }
  return slots;
}

/// `+10%` and `-10%` under `multiply`, as the factors that they stand for. Any other value as it is.
std::string with_plain_factor(const Field& field, const std::string& text) {
  if (!field.name.starts_with(multiply_prefix) || !has_sign(text)) return text;
  const double change =
      read_value({.name = field.name, .type = Type::fraction, .min = -1, .max = max_stat}, text).number;
  if (change >= 1 && !text.ends_with('%')) {
    throw BadInput(fmt::format("{} is ambiguous; write a factor such as 1.1, or a change such as +10%{}",
                               in_quotes(text), or_the_old_reading));
  }
  return fmt::format("{:.15g}", 1 + change);
}

RosterManner manner_for_items(const std::shared_ptr<const RosterManner>& given) {
  RosterManner manner = given ? *given : RosterManner{};
  manner.respell = [first = manner.respell](const Field& field, const std::string& text) {
    return with_plain_factor(field, first ? first(field, text) : text);
  };
  return manner;
}

bool is_added(const Field& stat, const Value& value) {
  if (stat.type == Type::dice) return has_sign(value.text);
  return stat.type == Type::list || (is_numeric(stat) && value.text.empty());
}

Item item_of(const Unit& row, const Schema& schema) {
  Item item{.name = row.name};
  for (const auto& [key, value] : row.stats) {
    if (key == "slot") {
      item.slots = slots_in(value.text);
    } else if (key == "cost") {
      item.cost = value.number;
    } else if (key.starts_with(set_prefix)) {
      item.set.set(key.substr(set_prefix.size()), value);
    } else if (key.starts_with(multiply_prefix)) {
      item.multiply.set(key.substr(multiply_prefix.size()), value);
    } else {
      (is_added(*find_field(schema.stats, key), value) ? item.add : item.set).set(key, value);
    }
  }
  return item;
}

Items items_of(const std::vector<Unit>& rows, const Schema& schema) {
  Items items;
  for (const Unit& row : rows) {
    items.all.push_back(item_of(row, schema));
    items.index.add(row.id, row.name);
  }
  return items;
}

/// An item's map with the keys under `set` and `multiply` brought up beside the rest.
Node flattened(Node item) {
  join_slots(item);
  for (Node& child : std::exchange(item.children, {})) {
    const std::string prefix = fold_name(child.key) + ".";
    if (prefix != set_prefix && prefix != multiply_prefix) {
      item.children.push_back(std::move(child));
      continue;
    }
    if (!child.is_map() && !child.is_null())
      throw BadInput(fmt::format("'{0}' is a map of stats, as in '{0}: {{health: 2}}'", fold_name(child.key)),
                     child.where);
    for (Node& stat : child.children) item.children.emplace_back(std::move(stat)).key.insert(0, prefix);
  }
  return item;
}

/// Items in the scenario itself are held to the standard of its other keys: an unknown one is a mistake.
std::vector<Unit> listed_items(const Node& list, const Schema& schema, const RosterManner& manner) {
  if (list.children.size() > max_roster_entries)
    throw Refusal(fmt::format("there are more items than the limit of {}", max_roster_entries), list.start());
  std::vector<Unit> rows;
  Problems problems;
  NameIndex names;
  for (const Node& item : list.children) {
    const std::string path = fmt::format("items.{}", rows.size() + 1);
    Unit& row = rows.emplace_back();
    problems.attempt(item.where, path, [&] {
      const Node* name = item.find("name");
      if (!name || text_of(*name).empty())
        throw BadInput("an item needs a name, as in '{name: Iron sword, slot: weapon, cost: 40}'");
      row.name = text_of(*name);
      if (names.has_exactly(row.name))
        throw BadInput(fmt::format("repeated item {}; give each its own name", in_quotes(row.name)),
                       name->where);
      names.add("", row.name);
      Locations ignored;
      Node stats = flattened(item);
      for (Node& stat : stats.children) {
        const Field* field = find_field(schema.stats, stat.key);
        if (field) problems.attempt(stat.where, path, [&] { stat.text = manner.respell(*field, stat.text); });
      }
      row.stats = read_stats(stats, {.schema = schema, .path = path}, ignored, problems).values;
    });
  }
  problems.throw_if_any();
  return rows;
}

}  // namespace

bool has_sign(std::string_view text) {
  return text.starts_with('+') || text.starts_with('-') || text.starts_with("\u2212");
}

Schema item_schema(const Schema& schema) {
  Schema items{
      .name = "an item of " + schema.name,
      .stats = {
          {.name = "slot", .type = Type::text, .optional = true, .help = "Where it is worn; one or several"},
          {.name = "cost",
           .min = 0,
           .optional = true,
           .aliases = {"price"},
           .help = "What it takes from a budget"}}};
  std::vector<Field> prefixed;
  for (Field field : schema.stats) {
    if (find_field(std::span(&field, 1), "price")) items.stats[1].aliases.clear();
    field.optional = true;
    field.role = Role::none;
    field.default_value.reset();
    field.example = {};
    prefixed.push_back(with_prefix(set_prefix, field));
    if (field.type == Type::list) field.min.reset();
    if (is_numeric(field)) {
      prefixed.push_back(with_prefix(multiply_prefix, {.name = field.name,
                                                       .type = Type::fraction,
                                                       .min = 0,
                                                       .max = max_stat,
                                                       .optional = true,
                                                       .aliases = field.aliases}));
      // What is added may be negative. A fraction stays small, so that `5` is still told that it means 5%.
      field.above.reset();
      field.max = field.type == Type::fraction ? greatest_value(field) : std::nullopt;
      field.min = field.max ? std::optional(-*field.max) : std::nullopt;
    }
    if (field.name != "slot" && field.name != "cost") items.stats.push_back(std::move(field));
  }
  items.stats.insert(items.stats.end(), prefixed.begin(), prefixed.end());
  return items;
}

Items read_items(RosterSource source, const Schema& schema, std::vector<std::string>& notes) {
  for (RosterSource::Document& document : source.documents) {
    Node root = *document.root;
    join_slots(root);
    document.root = std::make_shared<const Node>(std::move(root));
  }
  source.manner = std::make_shared<const RosterManner>(manner_for_items(source.manner));
  const Roster rows = make_roster(source, {.schema = item_schema(schema)}, notes);
  throw_if_bad_rows(rows);
  return items_of(rows.units, schema);
}

Items read_items(const Node& items, const Schema& schema, const FileAccess& files,
                 const std::shared_ptr<const RosterManner>& manner, std::vector<std::string>& notes) {
  if (items.is_null()) return {};
  if (items.is_list())
    return items_of(listed_items(items, item_schema(schema), manner_for_items(manner)), schema);
  if (items.is_map() && !items.find("file"))
    throw BadInput("'items' is a list, with a '- ' before each, or the path of a file of them",
                   items.start());
  RosterSource source = read_roster_source(items, files);
  if (!source.manner) source.manner = manner;
  return read_items(std::move(source), schema, notes);
}

}  // namespace battlecalc
