#include "framework/config/roster/formulas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "framework/config/keys.hpp"
#include "framework/config/limits.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/parsing/syntax.hpp"
#include "framework/formula/standalone.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

/// A file's columns have no types, so a formula's use of a name says what it takes the column for.
struct NameUses {
  explicit NameUses(const Node& text, bool is_condition) : source(formula::source_of(text, text.key)) {
    text_of(text);
    const formula::Syntax syntax = formula::parse(source);
    is_one_name = syntax.form == Form::name && !is_truth(syntax);
    visit(syntax, is_condition ? std::optional(Type::flag) : std::nullopt);
  }

  using Form = formula::Syntax::Form;

  formula::Source source;
  std::map<std::string, std::optional<Type>> types{};  ///< Empty where only the cells can tell.
  bool is_one_name = false;

  std::string word(const formula::Syntax& syntax) const { return fold_name(source[syntax.span]); }

  bool is_truth(const formula::Syntax& syntax) const {
    return syntax.form == Form::name && (word(syntax) == "true" || word(syntax) == "false");
  }

  /// What the parts of an operation must be, if one of them shows it.
  std::optional<Type> operand_type(const formula::Syntax& operation) const {
    for (const formula::Syntax& part : operation.parts) {
      if (part.form == Form::word) return Type::text;
      const std::string symbol = part.form == Form::symbol ? word(part) : "";
      if (is_truth(part) || symbol == "and" || symbol == "or" || symbol == "not") return Type::flag;
      if (part.form == Form::number || (!symbol.empty() && !symbol.ends_with('=') && symbol != "<>"))
        return Type::real;
    }
    return std::nullopt;
  }

  void visit(const formula::Syntax& syntax, std::optional<Type> type) {
    if (syntax.form == Form::name && !is_truth(syntax)) {
      std::optional<Type>& known = types[word(syntax)];
      if (!known) known = type;
    } else if (syntax.form == Form::conditional) {
      for (const formula::Syntax& part : syntax.parts)
        visit(part, &part == syntax.parts.data() ? Type::flag : type);
    } else if (syntax.form == Form::call) {
      const Type argument = word(syntax.parts.front()) == "count" ? Type::flag : Type::real;
      for (const formula::Syntax& part : std::span(syntax.parts).subspan(1)) visit(part, argument);
    } else {
      const std::optional<Type> operands = operand_type(syntax);
      for (const formula::Syntax& part : syntax.parts) visit(part, operands);
    }
  }
};

/// Where a formula's name finds its value in an entry.
struct FormulaInput {
  Field field;
  const ColumnPath* path = nullptr;  ///< A column of the file, or else:
  const ColumnTarget* target = nullptr;

  bool is_source(const RosterCell& cell) const {
    // Where a unit has no such column, that of something within it must not stand in.
    return path ? cell.path == path && cell.column->depth == path->least_depth : cell.target == target;
  }

  /// An empty cell is no text and is false, but it is no number.
  std::optional<Value> value_in(const RosterEntry& entry) const {
    const auto cell = entry.choose([&](const RosterCell& each) { return is_source(each); });
    if (!cell) return field.type == Type::fraction ? std::nullopt : std::optional(Value{});
    if (field.type == Type::text) return cell->text;
    try {
      return read_value(field, cell->text);
    } catch (const BadInput&) {
      throw BadInput(
          fmt::format("{} must be {} for the map's formula, not {}", in_quotes(field.name),
                      field.type == Type::flag ? "true or false" : "a number", in_quotes(cell->text)),
          cell->where);
    }
  }

  Type type_of_cells(const std::vector<RosterEntry>& entries) const {
    bool any = false;
    bool all_flags = true;
    for (const RosterEntry& entry : entries) {
      for (const RosterCell& cell : entry.cells) {
        if (!is_source(cell)) continue;
        if (parse_number(cell.text.substr(0, cell.text.find('%')))) return Type::real;
        any = true;
        all_flags = all_flags && (fold_name(cell.text) == "true" || fold_name(cell.text) == "false");
      }
    }
    if (!any) return Type::real;
    return all_flags ? Type::flag : Type::text;
  }
};

/// A formula of a map, bound to the columns of its file.
class RowFormula {
 public:
  RowFormula(const Node& text, bool is_condition, const std::vector<RosterEntry>& entries,
             RosterColumns& columns, const std::string& file) {
    const NameUses uses(text, is_condition);
    std::vector<Field> fields;
    for (const auto& [name, type] : uses.types) {
      FormulaInput& input = inputs_.emplace_back(find_input(name, entries, columns));
      if (!input.path && !input.target) {
        const std::string message = columns.not_found(name, file);
        const bool may_be_word = !type && !uses.is_one_name && !message.ends_with('?');
        throw BadInput(message + (may_be_word ? "; if it is a word, put it in quotes" : ""), text.where);
      }
      input.field.type = type.value_or(uses.is_one_name ? Type::text : input.type_of_cells(entries));
      fields.push_back(input.field);
      // As a fraction, a cell may also be a percentage.
      if (input.field.type == Type::real)
        input.field = {.name = name, .type = Type::fraction, .min = -max_stat, .max = max_stat};
    }
    // A name by itself copies the cell, whatever that holds.
    if (!uses.is_one_name || is_condition) formula_.emplace(text, std::move(fields));
    if (is_condition && formula_->type() != Type::flag)
      throw BadInput(in_quotes(text.key.empty() ? "where" : text.key) +
                         " must be a condition, such as level >= 10 or kind == \"beast\"",
                     text.where);
  }

  /// Its value as a cell would give it, or nothing if it comes to a number that the entry lacks. Throws
  /// BadInput.
  std::optional<std::string> operator()(const RosterEntry& entry) const {
    if (!formula_) {
      const std::string text = inputs_.front().value_in(entry).value_or(Value{}).text;
      return text.empty() ? std::nullopt : std::optional(text);
    }
    // A bad or empty cell matters only if the formula comes to it.
    Stats values;
    Problems bad_cells;
    bool lacks = false;
    for (const FormulaInput& input : inputs_) {
      bad_cells.attempt(entry.where, "", [&] {
        const std::optional<Value> value = input.value_in(entry);
        if (value) values.set(input.field.name, *value);
        lacks = lacks || !value;
      });
    }
    try {
      const Value value = (*formula_)(values);
      if (formula_->type() == Type::flag) return value.number != 0 ? "true" : "false";
      return formula_->type() == Type::text ? value.text : without_noise(value.number);
    } catch (const BadInput& error) {
      bad_cells.throw_if_any();
      if (lacks) return std::nullopt;
      const Problem& cause = error.problems().front();
      throw BadInput(
          "the map's formula has no value for this unit: " + to_string({cause.message, cause.where}),
          entry.where);
    }
  }

  /// A number that the entry lacks though it has another of the formula's, or "".
  std::string gap_in(const RosterEntry& entry) const {
    std::string gap;
    bool has_another = false;
    for (const FormulaInput& input : inputs_) {
      if (input.field.type != Type::fraction) continue;
      if (input.value_in(entry)) {
        has_another = true;
      } else {
        gap = input.field.name;
      }
    }
    return has_another ? gap : "";
  }

 private:
  /// A key of the unit itself comes first, then what the map calls by that name, then a nested key.
  static FormulaInput find_input(const std::string& name, const std::vector<RosterEntry>& entries,
                                 RosterColumns& columns) {
    FormulaInput input{.field = {.name = name}, .target = columns.target_called(name)};
    const ColumnPath* own = nullptr;
    bool is_mapped = false;
    for (const ColumnPath& path : columns.paths()) {
      if (!path.key && path.folded == name && path.least_depth) own = &path;
      if (path.target && path.target->name == name) input.target = path.target;
      is_mapped = is_mapped || (path.target && path.target == input.target);
    }
    if (own && (own->least_depth == 0 || !is_mapped)) return {input.field, own};
    const auto has_cell = [&](const RosterEntry& entry) {
      return std::ranges::count(entry.cells, input.target, &RosterCell::target) > 0;
    };
    if (!is_mapped && std::ranges::none_of(entries, has_cell)) input.target = nullptr;
    return input;
  }

  std::vector<FormulaInput> inputs_;
  std::optional<StandaloneFormula> formula_;
};

void add_problems(RosterEntry& entry, const BadInput& error) {
  entry.problems.insert(entry.problems.end(), error.problems().begin(), error.problems().end());
}

std::string name_in(const RosterEntry& entry) {
  const auto cell = std::ranges::find_if(entry.cells, [](const RosterCell& each) {
    return each.target && each.target->kind == ColumnTarget::Kind::name;
  });
  if (cell != entry.cells.end()) return cell->text;
  return entry.label.empty() ? fmt::format("the unit at line {}", entry.where.line) : entry.label;
}

/// An entry that cannot be judged stays, as a bad row.
void keep_where(const RowFormula& condition, std::vector<RosterEntry>& entries, RosterNotes& notes) {
  std::vector<RosterEntry> kept;
  for (RosterEntry& entry : entries) {
    try {
      const std::optional<std::string> holds = condition(entry);
      if (!holds && entry.has_stats()) notes.leave_out("lacking a number that 'where' uses", name_in(entry));
      if (holds != "true") continue;
    } catch (const BadInput& error) {
      add_problems(entry, error);
    }
    kept.push_back(std::move(entry));
  }
  entries = std::move(kept);
}

/// An entry that cannot be judged is left out too.
void leave_out_where(const RowFormula& condition, const std::string& why, std::vector<RosterEntry>& entries) {
  for (RosterEntry& entry : entries) {
    if (!entry.why_left_out.empty()) continue;
    std::optional<std::string> holds;
    Problems().attempt({}, "", [&] { holds = condition(entry); });
    if (holds != "false") entry.why_left_out = why;
  }
}

/// The first of `formulas` that has a value gives the cell.
void derive_cell(RosterEntry& entry, const ColumnTarget& stat, std::span<const RowFormula> formulas,
                 bool map_has_default) {
  for (const RowFormula& formula : formulas) {
    if (std::optional<std::string> text = formula(entry)) {
      entry.cells.push_back({.text = std::move(*text), .where = entry.where, .target = &stat});
      return;
    }
  }
  // The game's default would throw away the numbers that the unit does have.
  const bool takes_default =
      !formulas.empty() && !map_has_default && !stat.field->required() && !entry.cell_for(&stat);
  if (const std::string gap = takes_default ? formulas.back().gap_in(entry) : ""; !gap.empty()) {
    throw BadInput(
        fmt::format("this unit has no {}, which the formula for '{}' needs; fill it in, list a second "
                    "formula, or give the stat under 'defaults'",
                    in_quotes(gap), stat.name),
        entry.where);
  }
  entry.not_derived.push_back(stat.name);
}

const ColumnTarget& derived_stat(const Node& key, RosterColumns& columns, const Schema& schema) {
  const ColumnTarget* stat = columns.target_called(key.key);
  if (stat && stat->field) return *stat;
  throw BadInput(fmt::format("unknown stat {} for {}{}", in_quotes(key.key), schema.name,
                             suggest(key.key, field_names(schema.stats))),
                 key.start());
}

}  // namespace

MapFormulas::MapFormulas(const RosterSource& source, Problems& problems) : source_(source) {
  std::map<std::string, bool> gives_stat;
  std::size_t count = 0;
  const auto add = [&](const Node& key, bool is_condition) {
    // In `{a: max(b, c)}`, YAML ends the value at the comma and takes the rest for another key.
    if (key.is_null()) {
      return problems.add(key.key.ends_with(')')
                              ? "inside { }, a formula that has a comma needs quotes around it"
                              : in_quotes(key.key) + " needs a formula, such as speed * 0.6",
                          key.start(), "roster");
    }
    for (const Node& text : one_or_more(key)) {
      if (++count > max_map_formulas)
        throw Refusal(fmt::format("the map has more formulas than the limit of {}", max_map_formulas),
                      text.where);
      problems.attempt(text.where, "roster", [&] {
        for (const auto& [name, type] : NameUses(text, is_condition).types) gives_stat[name] |= !is_condition;
      });
    }
  };
  for (const Node& condition : source.where) add(condition, true);
  for (const Node& condition : source.leave_out.children) add(condition, true);
  for (const Node& stat : source.derive.children) add(stat, false);
  for (const auto& [name, for_stat] : gives_stat) names_.push_back({name, for_stat});
}

void MapFormulas::apply(std::vector<RosterEntry>& entries, RosterColumns& columns, const Schema& schema,
                        RosterNotes& notes, Problems& problems) const {
  for (const Node& key : source_.where) {
    for (const Node& text : one_or_more(key)) {
      problems.attempt(text.where, "roster", [&] {
        keep_where(RowFormula(text, true, entries, columns, source_.name), entries, notes);
        if (entries.empty()) throw BadInput("no unit of " + source_.name + " meets this condition");
      });
      if (entries.empty()) return;
    }
  }
  for (const Node& key : source_.leave_out.children) {
    for (const Node& text : one_or_more(key)) {
      problems.attempt(text.where, "roster", [&] {
        leave_out_where(RowFormula(text, true, entries, columns, source_.name), key.key, entries);
      });
    }
  }
  std::set<const ColumnTarget*> derived;
  for (const Node& key : source_.derive.children) {
    problems.attempt(key.where, "roster", [&] {
      const ColumnTarget& stat = derived_stat(key, columns, schema);
      if (!derived.insert(&stat).second) return;
      std::vector<RowFormula> formulas;
      for (const Node& text : one_or_more(key))
        formulas.emplace_back(text, false, entries, columns, source_.name);
      const bool has_default = std::ranges::any_of(source_.defaults.children, [&](const Node& given) {
        return columns.target_called(given.key) == &stat;
      });
      for (RosterEntry& entry : entries) {
        try {
          derive_cell(entry, stat, formulas, has_default);
        } catch (const BadInput& error) {
          add_problems(entry, error);
        }
      }
    });
  }
}

}  // namespace battlecalc
