#include <fmt/format.h>
#include <array>
#include <map>
#include <utility>

#include <algorithm>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/checking/binder.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc::formula {

ExprId Binder::bind_look_up(const std::string& name, const LookUp& table, Arguments arguments) {
  if (arguments.empty()) return mistake(place_.span, fmt::format("a table needs a key, as in {}(key)", name));
  std::vector<ExprId> keys;
  for (const Syntax& argument : arguments) {
    const ExprId key = bind_syntax(argument);
    keys.push_back(at(key).kind() > Kind::word ? expect(Kind::word, key, argument.span) : key);
  }
  if (std::ranges::count(in_progress_, &table.cell) > 0) {
    return mistake(place_.span, fmt::format("the table {} depends on itself, in a cycle", in_quotes(name)));
  }
  in_progress_.push_back(&table.cell);
  const ExprId id = bind_table(name, table, keys, has_only_bare_words(table));
  in_progress_.pop_back();
  program_->passages[place_.passage].mentions.push_back({place_.span, id});
  return id;
}

/// Then its cells are words, which need no quotes.
bool Binder::has_only_bare_words(const LookUp& table) {
  if (!table.rows.empty())
    return std::ranges::all_of(table.rows, [&](const LookUp& row) { return has_only_bare_words(row); });
  const std::string name = fold_name(table.cell.source->text);
  constexpr std::array taken{"true", "false", "hit", "crit", "damage"};
  return is_plain_name(name) && !compilation_.lets.contains(name) && !scope_.slot_of(name) &&
         std::ranges::count(taken, name) == 0;
}

ExprId Binder::bind_table(const std::string& name, const LookUp& table, std::span<const ExprId> keys,
                          bool has_words) {
  if (table.rows.empty())
    return has_words ? word(fold_name(table.cell.source->text)) : bind_written(table.cell, {place_.view});
  if (keys.empty()) return mistake(place_.span, fmt::format("the table {} needs more keys", in_quotes(name)));
  if (keys.size() > 1 &&
      std::ranges::all_of(table.rows, [](const LookUp& row) { return row.rows.empty(); })) {
    return mistake(place_.span, fmt::format("too many keys for the table {}", in_quotes(name)));
  }

  std::map<double, ExprId> rows;
  std::optional<ExprId> otherwise;
  Shape shape = Kind::unknown;
  for (const LookUp& row : table.rows) {
    const ExprId cell = bind_table(name, row, keys.subspan(1), has_words);
    const Kind kind = at(cell).kind();
    if (shape.kind != Kind::unknown && kind != Kind::unknown && kind != shape.kind) {
      compilation_.problems.add("a table's cells must be all numbers, all conditions or all words",
                                row.where);
    }
    if (shape.kind == Kind::unknown || (kind == Kind::list && !shape.item))
      shape = kind == Kind::word ? kind : at(cell).shape;
    if (row.key == "else") {
      otherwise = cell;
    } else if (const auto key = bind_key(row, keys[0]); key && !rows.emplace(*key, cell).second) {
      compilation_.problems.add("the table has this row already", row.where);
    }
  }

  Expr expr{.op = Op::look_up, .shape = shape, .operands = {keys[0]}, .name = name};
  for (const auto& [key, cell] : rows) {
    expr.keys.push_back(key);
    expr.operands.push_back(cell);
  }
  if (otherwise) expr.operands.push_back(*otherwise);
  return add(std::move(expr));
}

std::optional<double> Binder::bind_key(const LookUp& row, ExprId key) {
  const Kind kind = at(key).kind();
  if (kind == Kind::unknown) return std::nullopt;
  if (kind == Kind::word) {
    const std::string fault = fault_of_option(at(key).shape, fold_name(row.key));
    if (!fault.empty()) compilation_.problems.add(fault, row.where);
    return at(word(fold_name(row.key))).number;
  }
  const Field field{.name = "each key of this table",
                    .type = kind == Kind::condition ? Type::flag : Type::fraction,
                    .min = -max_stat,
                    .max = max_stat};
  const auto value = compilation_.read(scalar_node("", row.key, row.where), field);
  return value ? std::optional{value->number} : std::nullopt;
}

}  // namespace battlecalc::formula
