#include "framework/analysis/sweep/axis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/analysis/common/shard.hpp"
#include "framework/config/scenario/status.hpp"
#include "framework/config/scenario/written.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/nested_values.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

/// `50-70` and `50:70` are, though only to be told how a range is written.
bool is_meant_as_a_range(const Field& field, std::string_view item) {
  if (item.find("..") != std::string_view::npos) return field.type != Type::text && !is_nested(field);
  const std::size_t mark = item.find_first_of("-:", 1);
  return is_numeric(field) && mark != std::string_view::npos && parse_number(item.substr(0, mark)) &&
         find_named_value(field, item) == nullptr;
}

}  // namespace

Axis::Axis(const Ruleset& ruleset, const WrittenScenario& written, std::string_view text)
    : path_(resolve_path(ruleset, written, text.substr(0, text.find('=')))) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    add_named_values(written);
    return;
  }
  const Field field = with_any_step(path_);
  const std::string_view values = text.substr(equals + 1);
  for (const std::string_view item :
       is_nested(field) ? split_outside_brackets(values, ',') : split(values, ',')) {
    if (path_.kind == StatPath::Kind::gear) {
      const Items items = written.items ? *written.items : Items{};
      add(items.text_of(items.read_gear(item)));
    } else if (path_.kind == StatPath::Kind::status && !path_.holder && field.record) {
      add(read_one_status(field, scalar_node("", std::string{item})));
    } else if (!is_meant_as_a_range(field, item)) {
      add(read_value(field, item));
    } else {
      const RangeText range = read_range(field, item);
      add(Range{range.first, range.last, range.step.value_or(one_point(field))});
    }
  }
}

Value Axis::operator[](std::int64_t index) const {
  const auto start = std::ranges::upper_bound(ends_, index) - 1;
  const Part& part = parts_[static_cast<std::size_t>(start - ends_.begin())];
  const auto* range = std::get_if<Range>(&part);
  return range != nullptr ? Value{(*range)[index - *start]} : std::get<Value>(part);
}

void Axis::add(Part part) {
  const auto* range = std::get_if<Range>(&part);
  ends_.push_back(size() + (range != nullptr ? range->size() : 1));
  parts_.push_back(std::move(part));
  count_rows({&ends_.back(), 1}, max_grid_rows);
}

void Axis::add_named_values(const WrittenScenario& written) {
  if (path_.kind == StatPath::Kind::gear && written.items) {
    add("none");
    for (const Item& item : written.items->all) add(item.name);
  }
  const Field& field = *path_.field;
  for (const Value& value : field.type == Type::flag ? std::vector<Value>{false, true} : field.names)
    add(value);
  for (const Value& record : field.record ? field.record->table : std::vector<Value>{}) add(record);
  if (!parts_.empty()) return;
  throw BadInput(fmt::format("{0} needs values, as in {0}=40..80:5 or {0}=10,20,30", path_.text));
}

}  // namespace battlecalc
