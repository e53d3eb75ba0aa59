#include <fmt/format.h>

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/format.hpp"
#include "framework/model/records.hpp"
#include "framework/ruleset/combat/combat.hpp"

namespace battlecalc::reading {

namespace {

/// Empty for what a scenario cannot write, such as a unit.
std::optional<Field> field_of(const std::string& name, const Shape& shape) {
  Field field =
      shape.field ? *shape.field : Field{.type = shape.kind == Kind::condition ? Type::flag : Type::real};
  if (shape.kind == Kind::word && !shape.field) field.type = Type::word;
  if (shape.kind == Kind::unit || shape.kind == Kind::unknown) return std::nullopt;
  if (shape.kind == Kind::list) {
    const std::optional<Field> item = shape.item ? field_of(name, *shape.item) : std::nullopt;
    if (!item) return std::nullopt;
    field = list_field(*item);
  }
  return Field{.name = name,
               .type = field.type,
               .names = field.names,
               .optional = true,
               .item = field.item,
               .record = field.record};
}

/// What a formula comes to, if it is written out.
std::optional<Value> constant_in(const Written& written, Compilation& compilation) {
  const Formula formula = bind_alone(written, {Kind::unknown, Stage::before_crit, true}, compilation);
  const Expr& expr = formula.expr();
  if (expr.op != Op::constant) return std::nullopt;
  return expr.kind() == Kind::word ? Value{(*compilation.words)[static_cast<std::size_t>(expr.number)]}
                                   : Value{expr.number};
}

/// The first field is what a bare number gives.
Field field_of(const Condition& condition, Combat& combat) {
  Compilation& compilation = combat.compilation;
  RecordKind kind{condition.name, {}};
  if (condition.has_stacks() || condition.counts.empty()) {
    const std::optional<double> most = condition.has_stacks() ? std::nullopt : std::optional{1.0};
    kind.fields.push_back({.name = "stacks",
                           .type = Type::whole,
                           .min = 0,
                           .max = condition.stacking == Stacking::separate ? 1000 : most,
                           .default_value = 1});
  }
  if (!condition.counts.empty()) {
    const Node* lasts = condition.section["lasts"];
    kind.fields.push_back({.name = "lasts",
                           .type = Type::whole,
                           .min = 0,
                           .default_value = constant_in(compilation.read_formula(*lasts), compilation)});
  }
  for (const auto& [name, written] : condition.values) {
    std::optional<Field> field =
        field_of(name, combat.rules.statuses[*compilation.status_named(condition.name + '.' + name)].shape);
    if (!field) continue;
    std::tie(field->optional, field->default_value) = std::pair{false, constant_in(written, compilation)};
    kind.fields.push_back(*std::move(field));
  }
  Field field = record_field(condition.name, std::make_shared<const RecordKind>(std::move(kind)));
  field.optional = true;
  return field;
}

/// Gives a unit the health, statuses and conditions that its entry names.
struct Midway {
  std::vector<Field> fields;
  std::map<std::string, std::size_t> statuses;
  std::string health;
  bool has_max_health;

  void operator()(const Unit& unit, double& its_health, std::span<double> values, Catalog& catalog) const {
    for (const auto& [name, value] : unit.status) {
      const Field* field = find_field(fields, name);
      if (field == nullptr) throw BadInput("unknown status " + in_quotes(name));
      if (field->name == health) {
        if (!has_max_health && value.number > its_health)
          throw BadInput(fmt::format("a unit cannot start with {} of its {} {}", format_number(value.number),
                                     format_number(its_health), health));
        its_health = value.number;
      } else if (const auto status = statuses.find(field->name); status != statuses.end()) {
        values[status->second] = catalog.code_of(value, *field);
      } else if (!value.items.empty()) {
        give(*field->record, value, values, catalog);
      }
    }
  }

  void give(const RecordKind& kind, const Value& record, std::span<double> values, Catalog& catalog) const {
    const Stats given = stats_of(kind, record);
    const double stacks = given.number_or("stacks", 1);
    if (stacks == 0 || given.number_or("lasts", 1) == 0) return;
    values[statuses.at(kind.name + ".stacks")] = stacks;
    for (std::size_t index = 0; index < kind.fields.size(); ++index) {
      const Field& field = kind.fields[index];
      const std::string part = field.name == "lasts" ? "left" : field.name;
      const double code = values[statuses.at(kind.name + '.' + part)] =
          catalog.code_of(record.items[index], field);
      const auto each = statuses.find(kind.name + ".each_" + part);
      if (each == statuses.end()) continue;
      values[each->second] = catalog.code_of(std::vector(static_cast<std::size_t>(stacks), code));
      if (part != "left" && is_numeric(field)) values[statuses.at(kind.name + '.' + part)] *= stacks;
    }
  }
};

}  // namespace

void finish_statuses(Combat& combat) {
  Compilation& compilation = combat.compilation;
  battle::Rules& rules = combat.rules;
  const std::size_t inherited = rules.statuses.size();
  if (const auto fallback = compilation.defaults.find(compilation.health);
      fallback != compilation.defaults.end())
    rules.health =
        Term{Binder{compilation}.bind_own(compilation.health, fallback->second, Stage::before_fight)};
  if (compilation.first_health)
    rules.health =
        Term{bind_alone(*compilation.first_health, {Kind::number, Stage::before_fight}, compilation)};

  Midway midway{.health = compilation.health,
                .has_max_health = compilation.has_max_health() || compilation.first_health};
  midway.fields.push_back({.name = compilation.health, .above = 0, .optional = true, .aliases = {"health"}});
  for (std::size_t index = 0; index < compilation.statuses.size(); ++index) {
    const StatusName& status = compilation.statuses[index];
    const Shape shape = Binder{compilation}.shape_of(status);
    midway.statuses.emplace(status.name, index);
    if (std::optional<Field> field =
            status.is_hidden || !is_plain_name(status.name) ? std::nullopt : field_of(status.name, shape)) {
      if (status.declared)
        std::tie(field->type, field->min, field->max, field->help) = std::tie(
            status.declared->type, status.declared->min, status.declared->max, status.declared->help);
      midway.fields.push_back(*std::move(field));
    }
    if (index < inherited) continue;
    const bool is_chosen = status.is_hidden && compilation.chosen.contains(status.name);
    rules.statuses.push_back({is_chosen ? '.' + status.name : status.name,
                              {},
                              shape,
                              status.holder,
                              status.is_quiet || status.is_hidden});
    if (!status.initial) continue;
    if (shape.kind == Kind::list && !shape.item)
      compilation.problems.add("say what this list holds, as in {list_of: word}",
                               status.initial->source->where);
    rules.statuses[index].initial =
        Term{bind_alone(*status.initial, {shape, Stage::before_fight}, compilation)};
  }
  for (const auto& [name, condition] : combat.conditions)
    midway.fields.push_back(field_of(condition, combat));
  compilation.schema.statuses = midway.fields;
  rules.start_midway = std::move(midway);
}

}  // namespace battlecalc::reading
