#include "framework/model/records.hpp"

#include <algorithm>
#include <utility>

#include "framework/document/names.hpp"

namespace battlecalc {
namespace {

void add_kind(const RecordKind* kind, std::vector<const RecordKind*>& kinds);

void add_kinds_in(const std::vector<Field>& fields, std::vector<const RecordKind*>& kinds) {
  for (const Field& field : fields) {
    const Field* inner = &field;
    while (inner->item) inner = inner->item.get();
    add_kind(inner->record.get(), kinds);
  }
}

void add_kind(const RecordKind* kind, std::vector<const RecordKind*>& kinds) {
  if (kind == nullptr || std::ranges::count(kinds, kind) > 0) return;
  kinds.push_back(kind);
  add_kinds_in(kind->fields, kinds);
}

}  // namespace

std::vector<const RecordKind*> record_kinds(const Schema& schema) {
  std::vector<const RecordKind*> kinds;
  for (const auto& kind : schema.records) add_kind(kind.get(), kinds);
  add_kinds_in(schema.stats, kinds);
  add_kinds_in(schema.rules, kinds);
  return kinds;
}

Field list_field(Field item) {
  return {.name = item.name,
          .type = Type::list,
          .default_value = Value{},
          .help = item.help,
          .item = std::make_shared<const Field>(std::move(item))};
}

Field record_field(std::string name, std::shared_ptr<const RecordKind> kind) {
  return {.name = std::move(name), .type = Type::record, .record = std::move(kind)};
}

Value list_value(std::vector<Value> items) {
  Value list;
  list.items = std::move(items);
  return list;
}

Value record_value(const RecordKind& kind, std::string name, const Stats& values) {
  Value record{std::move(name)};
  for (const Field& field : kind.fields) {
    const Value* given = values.find(field.name);
    const bool is_its_name = field.name == "name" && !record.text.empty();
    record.items.push_back(given != nullptr ? *given
                           : is_its_name    ? Value{record.text}
                                            : field.default_value.value_or(Value{}));
  }
  return record;
}

Stats stats_of(const RecordKind& kind, const Value& record) {
  Stats stats;
  for (std::size_t place = 0; place < record.items.size(); ++place)
    stats.set(kind.fields.at(place).name, record.items[place]);
  return stats;
}

const Value* find_record(const RecordKind& kind, std::string_view name) {
  const std::vector<Value>& table = kind.table;
  // Most names are spelt as the table has them, and then nothing need be folded.
  auto found = std::ranges::find(table, name, &Value::text);
  if (found != table.end()) return &*found;
  const std::string folded = fold_name(name);
  found = std::ranges::find(table, folded, [](const Value& record) { return fold_name(record.text); });
  if (found != table.end()) return &*found;
  const auto title = std::ranges::find(kind.titles, folded, fold_name);
  if (folded.empty() || title == kind.titles.end()) return nullptr;
  if (std::ranges::count(title + 1, kind.titles.end(), folded, fold_name) > 0) return nullptr;
  return &table.at(static_cast<std::size_t>(title - kind.titles.begin()));
}

}  // namespace battlecalc
