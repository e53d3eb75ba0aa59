#include <fmt/format.h>

#include <algorithm>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/checking/binder.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc::formula {

ExprId Binder::bind_look_up(const std::string& name, const LookUp& table, std::span<const Syntax> arguments) {
  if (arguments.empty()) return mistake(place_.span, fmt::format("a table needs a key, as in {}(key)", name));
  std::vector<ExprId> keys;
  for (const Syntax& argument : arguments) keys.push_back(bind_syntax(argument));
  if (std::ranges::count(in_progress_, &table.cell) > 0) {
    return mistake(place_.span, fmt::format("the table {} depends on itself, in a cycle", in_quotes(name)));
  }
  in_progress_.push_back(&table.cell);
  const ExprId id = bind_table(name, table, keys);
  in_progress_.pop_back();
  program_->passages[place_.passage].mentions.push_back({place_.span, id});
  return id;
}

ExprId Binder::bind_table(const std::string& name, const LookUp& table, std::span<const ExprId> keys) {
  if (table.rows.empty()) return bind_written(table.cell, place_.view);
  if (keys.empty()) return mistake(place_.span, fmt::format("the table {} needs more keys", in_quotes(name)));
  if (keys.size() > 1 &&
      std::ranges::all_of(table.rows, [](const LookUp& row) { return row.rows.empty(); })) {
    return mistake(place_.span, fmt::format("too many keys for the table {}", in_quotes(name)));
  }

  std::map<double, ExprId> rows;
  std::optional<ExprId> otherwise;
  Kind kind = Kind::unknown;
  for (const LookUp& row : table.rows) {
    const ExprId cell = bind_table(name, row, keys.subspan(1));
    if (kind != Kind::unknown && at(cell).kind != Kind::unknown && at(cell).kind != kind) {
      compilation_.problems.add("a table's cells must be all numbers, all conditions or all words",
                                row.where);
    }
    if (kind == Kind::unknown) kind = at(cell).kind;
    if (row.key == "else") {
      otherwise = cell;
    } else if (const auto key = bind_key(row, keys[0]); key && !rows.emplace(*key, cell).second) {
      compilation_.problems.add("the table has this row already", row.where);
    }
  }

  Expr expr{.op = Op::look_up, .kind = kind, .operands = {keys[0]}, .name = name};
  for (const auto& [key, cell] : rows) {
    expr.keys.push_back(key);
    expr.operands.push_back(cell);
  }
  if (otherwise) expr.operands.push_back(*otherwise);
  return add(std::move(expr));
}

std::optional<double> Binder::bind_key(const LookUp& row, ExprId key) {
  const Kind kind = at(key).kind;
  if (kind == Kind::unknown) return std::nullopt;
  if (kind == Kind::word) {
    const std::string fault = fault_of_option(key, fold_name(row.key));
    if (!fault.empty()) compilation_.problems.add(fault, row.where);
    return code_of(fold_name(row.key));
  }
  const Field field{.name = "each key of this table",
                    .type = kind == Kind::condition ? Type::flag : Type::fraction,
                    .min = -max_stat,
                    .max = max_stat};
  const auto value = compilation_.read(scalar_node("", row.key, row.where), field);
  return value ? std::optional{value->number} : std::nullopt;
}

}  // namespace battlecalc::formula
