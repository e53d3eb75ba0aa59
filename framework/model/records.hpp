#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "framework/model/schema.hpp"

namespace battlecalc {

/// A list of `item`s, with the item's name. It is empty unless a scenario gives it.
Field list_field(Field item);

/// A record of this kind, which a scenario must give.
Field record_field(std::string name, std::shared_ptr<const RecordKind> kind);

Value list_value(std::vector<Value> items);

/// A record with these values and the kind's defaults. The values are not checked.
Value record_value(const RecordKind& kind, std::string name, const Stats& values = {});

/// A record's values by the names of its fields. There are none for `none`.
Stats stats_of(const RecordKind& kind, const Value& record);

/// The record of the kind's table that has this id or name, in any letter case; or null unless there is just
/// one.
const Value* find_record(const RecordKind& kind, std::string_view name);

/// The schema's `records`, and any other kinds that its stats and rules hold.
std::vector<const RecordKind*> record_kinds(const Schema& schema);

}  // namespace battlecalc
