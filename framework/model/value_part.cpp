#include "framework/model/value_part.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/nested_values.hpp"
#include "framework/model/read_value.hpp"
#include "framework/model/records.hpp"

namespace battlecalc {
namespace {

std::size_t place_of_item(const Field& list, const Value& value, const std::string& path,
                          const std::string& step) {
  const std::vector<Value>& items = value.items;
  if (items.empty())
    throw BadInput(fmt::format("'{}' is empty, so it has no item {}", path, in_quotes(step)));
  if (const std::optional<double> place = parse_number(step)) {
    if (*place >= 1 && *place <= static_cast<double>(items.size()) && *place == std::floor(*place))
      return static_cast<std::size_t>(*place) - 1;
    throw BadInput(
        fmt::format("'{}' has no item {}; its items are numbered from 1 to {}", path, step, items.size()));
  }
  const RecordKind* kind = list.item->record.get();
  const Value* in_table = kind != nullptr ? find_record(*kind, step) : nullptr;
  std::vector<std::string> names;
  std::vector<std::size_t> found;
  for (std::size_t place = 0; kind != nullptr && place < items.size(); ++place) {
    const std::string& name = names.emplace_back(items[place].text);
    if (fold_name(name) == fold_name(step) || (in_table != nullptr && name == in_table->text))
      found.push_back(place);
  }
  if (found.size() == 1) return found.front();
  std::string hint = found.empty() ? did_you_mean(step, names) : "";
  if (hint.empty()) {
    const bool is_a_field = kind != nullptr && find_field(kind->fields, step) != nullptr;
    hint = fmt::format("; say which by its place, as in {}.{}{}", path, found.empty() ? 1 : found.front() + 1,
                       is_a_field ? "." + printable(step) : "");
  }
  throw BadInput(fmt::format("'{}' has {} item {}{}", path, found.empty() ? "no" : "more than one",
                             in_quotes(step), hint));
}

void change_part(const Field& field, Value& value, std::span<const std::size_t> places, Value part) {
  if (places.empty()) {
    value = std::move(part);
    return;
  }
  const std::size_t place = places.front();
  if (place >= value.items.size())
    throw BadInput(fmt::format("'{}' no longer has the part that is to be changed", field.name));
  change_part(field.item ? *field.item : field.record->fields[place], value.items[place], places.subspan(1),
              std::move(part));
  if (field.item) check_list(field, value);
}

}  // namespace

const Value* ValuePart::find(const Value& whole) const {
  const Value* value = &whole;
  for (const std::size_t place : places) {
    if (place >= value->items.size()) return nullptr;
    value = &value->items[place];
  }
  return value;
}

Value ValuePart::changed(const Field& root, Value whole, Value part) const {
  change_part(root, whole, places, std::move(part));
  return whole;
}

ValuePart find_part(const Field& root, const Value& whole, std::span<const std::string> steps) {
  ValuePart part{&root};
  const Value* value = &whole;
  for (const std::string& step : steps) {
    const Field& field = *part.field;
    const std::string path = root.name + part.text;
    if (!is_nested(field))
      throw BadInput(fmt::format("'{}' is one value, with no {} in it", path, in_quotes(step)));
    if (field.type == Type::list) {
      part.places.push_back(place_of_item(field, *value, path, step));
      part.field = field.item.get();
      part.text += "." + (parse_number(step) ? std::to_string(part.places.back() + 1) : fold_name(step));
    } else {
      const std::vector<Field>& fields = field.record->fields;
      part.field = find_field(fields, step);
      if (part.field == nullptr) {
        const std::string hint = did_you_mean(step, field_names(fields));
        throw BadInput(
            fmt::format("'{}' has no field {}{}", path, in_quotes(step),
                        hint.empty() ? "; it has " + list_in_words(field_names(fields), "and") : hint));
      }
      if (value->items.empty())
        throw BadInput(
            fmt::format("'{}' is none, so it has no {}; give the whole of it", path, in_quotes(step)));
      part.places.push_back(static_cast<std::size_t>(part.field - fields.data()));
      part.text += "." + part.field->name;
    }
    value = &value->items.at(part.places.back());
  }
  return part;
}

}  // namespace battlecalc
