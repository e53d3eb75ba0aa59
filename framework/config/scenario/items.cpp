#include "framework/config/scenario/items.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "framework/chance/distribution.hpp"
#include "framework/config/keys.hpp"
#include "framework/config/scenario/read_stats.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/nested_values.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

void add_named_items(const Items& items, std::string_view name, Gear& gear) {
  if (name.empty() || (fold_name(name) == "none" && !items.index.has_exactly(name))) return;
  if (items.all.empty()) {
    throw BadInput(
        fmt::format("there are no items to find {} in; list them under 'items:'", in_quotes(name)));
  }
  // "Sword +1" is one item.
  const bool is_one = !items.index.matches(name).empty();
  for (const std::string_view part : is_one ? std::vector{name} : split(name, '+'))
    gear.push_back(items.index.find(part, "item"));
}

Gear checked_gear(const Items& items, Gear gear) {
  std::ranges::sort(gear);
  std::map<std::string_view, const Item*> taken;
  for (const std::size_t place : gear) {
    const Item& item = items.all[place];
    for (const std::string& slot : item.slots) {
      const auto [first, is_free] = taken.emplace(slot, &item);
      if (is_free) continue;
      throw BadInput(fmt::format("{} and {} both take the slot {}; keep only one",
                                 in_quotes(first->second->name), in_quotes(item.name), in_quotes(slot)));
    }
  }
  return gear;
}

const Value& value_to_change(const Unit& unit, const std::string& stat, const Item& item) {
  if (const Value* value = unit.stats.find(stat)) return *value;
  throw BadInput(fmt::format("{} changes '{}', which the unit has no value for; give it one",
                             in_quotes(item.name), stat));
}

Stats defaults_to_change(const Items& items, const Gear& gear, const Unit& unit) {
  Stats found;
  for (const std::size_t place : gear) {
    for (const Stats* changes : {&items.all[place].add, &items.all[place].multiply}) {
      for (const auto& [stat, change] : *changes) {
        if (const auto value = unit.stats.find(stat) ? std::nullopt : items.default_of(unit, stat))
          found.set(stat, *value);
      }
    }
  }
  return found;
}

/// A list that takes no repeats passes over what it has already.
void add_to_list(const Field& field, const Value& more, Unit& unit) {
  Value list = unit.stats.find(field.name) ? unit.stats.at(field.name) : Value{};
  for (const Value& item : more.items) {
    if (!field.distinct || std::ranges::count(list.items, item) == 0) list.items.push_back(item);
  }
  check_size(field, count_parts(list));
  unit.stats.set(field.name, std::move(list));
}

/// A sum or product as the stat that it becomes.
double settled(const Field& field, double number) {
  number = snap_to_whole(number);
  if (field.type == Type::whole) number = std::floor(number);
  const bool fits = number >= least_value(field).value_or(-max_stat) &&
                    number <= greatest_value(field).value_or(max_stat) &&
                    (!field.above || number > *field.above);
  if (fits) return number;
  const bool percent = field.type == Type::fraction;
  throw BadInput(fmt::format("the gear makes '{}' {:.10g}{}, and it must be {}", field.name,
                             percent ? 100 * number : number, percent ? "%" : "", describe_values(field)));
}

}  // namespace

Gear Items::read_gear(std::string_view names) const {
  names = trim(names);
  if (names.starts_with('[') && names.ends_with(']')) names = names.substr(1, names.size() - 2);
  Gear gear;
  for (const std::string_view name : index.has_exactly(names) ? std::vector{names} : split(names, ','))
    add_named_items(*this, name, gear);
  return checked_gear(*this, std::move(gear));
}

Gear Items::read_gear(const Node& names) const {
  if (names.is_map()) throw BadInput("'gear' is a list of items' names, as in 'gear: [sword, ring]'");
  if (!names.is_list()) return read_gear(names.text);
  Gear gear;
  for (const Node& name : names.children) add_named_items(*this, battlecalc::text_of(name), gear);
  return checked_gear(*this, std::move(gear));
}

std::vector<std::string> Items::names_of(const Gear& gear) const {
  std::vector<std::string> names;
  names.reserve(gear.size());
  for (const std::size_t place : gear) names.push_back(all[place].name);
  return names;
}

std::string Items::text_of(const Gear& gear) const {
  return gear.empty() ? "none" : fmt::format("{}", fmt::join(names_of(gear), ", "));
}

void Items::equip(const Schema& schema, const Gear& gear, Unit& unit) const {
  for (const std::size_t place : gear) unit.stats.set_all(all[place].set);
  if (default_of) unit.stats.set_all(defaults_to_change(*this, gear, unit));
  Stats changed;
  const auto change = [&](Stats Item::* numbers, const auto& combine) {
    for (const std::size_t place : gear) {
      for (const auto& [stat, value] : all[place].*numbers) {
        const Field& field = *find_field(schema.stats, stat);
        if (field.type == Type::list) {
          add_to_list(field, value, unit);
          continue;
        }
        const Value& own = value_to_change(unit, stat, all[place]);
        if (field.type == Type::dice) {
          unit.stats.set(stat, read_value(field, own.text + value.text));
        } else {
          changed.set(stat, combine(changed.find(stat) ? changed[stat] : own.number, value.number));
        }
      }
    }
  };
  change(&Item::add, std::plus{});
  change(&Item::multiply, std::multiplies{});
  for (const Field& field : schema.stats) {
    if (const Value* value = changed.find(field.name))
      unit.stats.set(field.name, settled(field, value->number));
    if (field.type == Type::list && unit.stats.find(field.name)) check_list(field, unit.stats.at(field.name));
  }
  if (const auto missing = missing_fields(schema.stats, unit.stats); !missing.empty())
    throw BadInput(fmt::format("neither the unit nor its gear gives '{}'", missing.front()));
}

const Field* gear_field(const Schema& schema) {
  static const Field gear{.name = "gear",
                          .type = Type::text,
                          .optional = true,
                          .help = "The names of the scenario's items that it has"};
  return find_field(schema.stats, gear.name) ? nullptr : &gear;
}

}  // namespace battlecalc
