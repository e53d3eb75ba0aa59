#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "framework/model/scenario.hpp"

namespace battlecalc {

/// No stat or rule is larger than this, in either direction, so whole sums stay exact in a double.
inline constexpr double max_stat = 1e12;

/// Items in one list.
inline constexpr std::size_t max_list_items = 1'000;
/// Values within one list or record, at any depth.
inline constexpr std::size_t max_value_parts = 10'000;

bool is_numeric(const Field& field);

/// Whether it is a list or a record.
bool is_nested(const Field& field);

/// The type's name in a ruleset.
std::string_view name_of(Type type);

/// The field's own bounds, or a fraction's usual ones.
std::optional<double> least_value(const Field& field);
std::optional<double> greatest_value(const Field& field);

std::vector<std::string> field_names(std::span<const Field> fields);

/// The field that `name` means, in any letter case or spelling or by an alias; or null.
const Field* find_field(std::span<const Field> fields, std::string_view name);

/// The first stat with this role, or null.
const Field* find_role(const Schema& schema, Role role);

/// `given`, with every default that it lacks.
Stats with_defaults(std::span<const Field> fields, const Stats& given = {});

/// What reports call each side: its unit's name, or the game's word for it. The two always differ.
PerSide<std::string> side_names(const Schema& schema, const Scenario& scenario);

}  // namespace battlecalc
