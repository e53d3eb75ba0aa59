#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/checking/binder.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/metrics.hpp"

namespace battlecalc::formula {

/// Of the last parts of the name that is being bound.
Span Binder::span_of(Path rest) const {
  std::size_t length = 0;
  for (const std::string& part : rest) length += part.size() + 1;
  const auto [begin, end] = place_.span;
  return {std::min(end, length <= end - begin ? end + 1 - length : begin), end};
}

ExprId Binder::bind_of_unit(View view, Path path) {
  const std::string& name = path.front();
  if (compilation_.conditions.contains(name)) return bind_of_condition(view, path);
  if (const std::optional<ExprId> member = bind_member(name, view))
    return bind_of_value(*member, path.subspan(1));
  if (path.size() > 1 && (name == "side" || name == "enemy"))
    return bind_shared(view, name == "enemy", path.subspan(1));
  std::string hint = did_you_mean(name, compilation_.member_names());
  if (const auto status = compilation_.status_named(name))
    hint =
        (compilation_.statuses[*status].holder == Holder::side ? "; write side." : "; write fight.") + name;
  if (compilation_.status_named(scope_.condition + '.' + name))
    hint = "; a condition's own value is bare: " + name;
  return mistake(span_of(path), "unknown stat " + in_quotes(name) + hint);
}

/// An enemy's named formulas have the asker as their target, and an ally's have the asker's target.
ExprId Binder::bind_of_it(const Loop& loop, Path path) {
  const View asker = place_.view;
  const auto bind_with = [&](Who target) {
    return bind_of_unit({loop.it, target, asker.before_fight, asker.repetition}, path);
  };
  const Group& group = loop.group;
  if (loop.of == Loop::Of::group && !group.is_absolute && (group.own == 0 || group.other == 0))
    return bind_with(group.own == 0 ? asker.self : asker.target);
  const ExprId of_an_ally = bind_with(asker.target);
  if (!compilation_.lets.contains(path.front())) return of_an_ally;
  const auto is_attacker = [&](Who who) { return add({.op = Op::is_attacker, .who = who}); };
  const ExprId is_ally = apply(Op::equal, {is_attacker(loop.it), is_attacker(asker.self)}, Kind::condition);
  return apply(Op::branch, {is_ally, of_an_ally, bind_with(asker.self)}, at(of_an_ally).shape);
}

ExprId Binder::bind_of_value(ExprId value, Path path) {
  const Shape shape = at(value).shape;
  if (path.empty() || shape.kind == Kind::unknown) return value;
  if (shape.kind == Kind::unit) {
    return loop_over({.of = Loop::Of::unit}, value,
                     [&](ExprId) { return bind_of_it(place_.it->loop, path); });
  }
  if (shape.kind != Kind::record || !shape.field) {
    return mistake(span_of(path),
                   fmt::format("only a unit or a record has parts, so this has no {}", in_quotes(path[0])));
  }
  const RecordKind& kind = *shape.field->record;
  const Field* field = find_field(kind.fields, path[0]);
  if (field == nullptr && path[0] != "name") {
    return mistake(span_of(path), fmt::format("a {} has no field {}{}", kind.name, in_quotes(path[0]),
                                              did_you_mean(path[0], field_names(kind.fields))));
  }
  const double place = field == nullptr ? 1 : static_cast<double>(field - kind.fields.data()) + 2;
  const ExprId part =
      apply(Op::item, {value, constant(place)}, field == nullptr ? Kind::word : Shape{*field});
  return bind_of_value(rolled(part), path.subspan(1));
}

ExprId Binder::bind_of_condition(View view, Path path) {
  const std::string part = path.size() > 1 ? path[1] : "stacks";
  const std::optional<std::size_t> status = compilation_.status_named(path[0] + '.' + part);
  if (!status) {
    std::vector<std::string> parts;
    for (const StatusName& each : compilation_.statuses) {
      if (each.name.starts_with(path[0] + '.') && !each.is_hidden)
        parts.push_back(each.name.substr(path[0].size() + 1));
    }
    return mistake(span_of(path.subspan(1)),
                   fmt::format("the condition {} has {}, but no {}", in_quotes(path[0]),
                               list_in_words(parts, "and"), in_quotes(part)));
  }
  const ExprId value = bind_status(*status, view);
  if (path.size() > 1) return bind_of_value(value, path.subspan(2));
  return apply(Op::less, {constant(0), value}, Kind::condition);
}

ExprId Binder::bind_shared(View view, bool is_of_enemy, Path path) {
  std::vector<std::string> names;
  for (std::size_t index = 0; index < compilation_.statuses.size(); ++index) {
    const StatusName& status = compilation_.statuses[index];
    if (status.holder == Holder::side && names.emplace_back(status.name) == path[0])
      return bind_of_value(bind_status(index, view, is_of_enemy), path.subspan(1));
  }
  const std::vector<Field>& rules = compilation_.schema.rules;
  const std::string prefix = metric_name(Side::attacker, "");
  for (const Field& rule : rules) {
    const std::string stem = rule.name.starts_with(prefix) ? rule.name.substr(prefix.size()) : "";
    if (stem.empty() || find_field(rules, metric_name(Side::defender, stem)) == nullptr) continue;
    if (names.emplace_back(stem) != path[0]) continue;
    const ExprId value = add({.op = Op::rule,
                              .shape = Shape{rule},
                              .who = view.self,
                              .is_of_enemy = is_of_enemy,
                              .slot = 1,
                              .name = stem});
    return bind_of_value(rolled(value), path.subspan(1));
  }
  return mistake(span_of(path), fmt::format("a side has no status or rule {}{}", in_quotes(path[0]),
                                            did_you_mean(path[0], names)));
}

std::optional<ExprId> Binder::bind_member(const std::string& name, View view) {
  const Field* health = find_field(compilation_.schema.stats, compilation_.health);
  const Field* stat = find_field(compilation_.schema.stats, name);
  const std::optional<std::size_t> status = compilation_.status_named(name);
  // A stat that has a status of its name is that status's first value.
  if (status && compilation_.statuses[*status].holder == Holder::unit &&
      (stat == nullptr || !view.before_fight))
    return stat != nullptr ? with_changes(*stat, bind_status(*status, view), view)
                           : bind_status(*status, view);
  if (stat != nullptr && stat != health) return with_changes(*stat, bind_stat(*stat, view), view);
  if (const auto let = compilation_.lets.find(name); stat == nullptr && let != compilation_.lets.end())
    return bind_named(let->second, view);
  if (stat == nullptr && name != "health" && name != "starting_health") return bind_built_in(name, view);

  if (health == nullptr) return constant(0, Kind::unknown);
  if (view.before_fight && name != "starting_health" && in_first_values_ == 0)
    names_health_before_fight_ = true;
  if (view.before_fight || (stat == nullptr && name == "starting_health")) return bind_stat(*health, view);
  return add({.op = Op::health, .who = view.self});
}

std::optional<ExprId> Binder::bind_built_in(const std::string& name, View view) {
  constexpr std::array<std::pair<std::string_view, Op>, 4> flags{{{"is_attacker", Op::is_attacker},
                                                                  {"is_bystander", Op::is_bystander},
                                                                  {"is_summoned", Op::is_summoned},
                                                                  {"is_benched", Op::is_benched}}};
  for (const auto& [flag, op] : flags) {
    if (name == flag) return add({.op = op, .shape = Kind::condition, .who = view.self});
  }
  if (name == "place" || name == "entry")
    return add({.op = name == "place" ? Op::place : Op::entry, .who = view.self});
  if (name == "left" || name == "right") {
    const View outer = std::exchange(place_.view, view);
    const Group nearest{Group::standing, 0, name == "left" ? Group::Part::left : Group::Part::right};
    const ExprId unit = loop_over({.group = nearest}, {}, [](ExprId it) { return it; });
    place_.view = outer;
    return unit;
  }
  // What a unit has chosen is kept only if some formula asks.
  const auto chosen = compilation_.chosen.find(name);
  if (chosen == compilation_.chosen.end()) return std::nullopt;
  compilation_.statuses.push_back({.name = name, .shape = chosen->second, .is_hidden = true});
  return bind_status(compilation_.statuses.size() - 1, view);
}

ExprId Binder::bind_stat(const Field& stat, View view) {
  const ExprId given = bind_field(stat, Op::stat, view.self);
  const auto fallback = compilation_.defaults.find(stat.name);
  if (fallback == compilation_.defaults.end()) return given;
  const ExprId is_given =
      add({.op = Op::is_given, .shape = Kind::condition, .who = view.self, .name = stat.name});
  // Dice are rolled anew each time that they are named.
  const ExprId otherwise =
      stat.type == Type::dice
          ? bind_written(fallback->second, {.view = {view.self, view.target, true, view.repetition},
                                            .innermost = place_.innermost})
          : bind_without_rolls(fallback->second, view);
  return apply(Op::branch, {is_given, given, expect(at(given).shape, otherwise, place_.span)},
               at(given).shape);
}

/// The stat as the unit's conditions leave it. A change's own formula sees it without that change.
ExprId Binder::with_changes(const Field& stat, ExprId value, View view) {
  if (view.before_fight) return value;
  for (const StatChange& change : compilation_.stat_changes) {
    if (change.stat != stat.name || std::ranges::count(in_progress_, &change.amount) > 0) continue;
    in_progress_.push_back(&change.amount);
    const std::size_t passage = program_->passages.size();
    ExprId amount = bind_written(change.amount, {.view = view, .condition = change.condition});
    in_progress_.pop_back();
    const Shape shape = at(value).shape;
    const std::size_t outer = std::exchange(place_.passage, passage);
    amount = expect(shape, amount, {});
    place_.passage = outer;
    if (change.op != Op::constant) {
      value = at(value).has_dice() ? value : once(value);
      amount = apply(change.op, {value, amount});
    }
    value = apply(Op::branch, {bind_of_condition(view, {&change.condition, 1}), amount, value}, shape);
  }
  return value;
}

ExprId Binder::bind_field(const Field& field, Op op, Who who, bool is_of_enemy) {
  return rolled(
      add({.op = op, .shape = Shape{field}, .who = who, .is_of_enemy = is_of_enemy, .name = field.name}));
}

Shape Binder::shape_of(const StatusName& status) {
  if (status.shape) return *status.shape;
  return status.initial ? at(bind_without_rolls(*status.initial, {})).shape : Shape{};
}

ExprId Binder::bind_status(std::size_t index, View view, bool is_of_enemy) {
  const StatusName& status = compilation_.statuses[index];
  if (!view.before_fight) {
    return add({.op = status.holder == Holder::unit ? Op::status : Op::shared,
                .shape = shape_of(status),
                .who = view.self,
                .is_of_enemy = is_of_enemy,
                .slot = index});
  }
  if (is_of_enemy) std::swap(view.self, view.target);
  if (status.initial) return bind_without_rolls(*status.initial, view);
  if (status.shape) return constant(0, *status.shape);
  return mistake(place_.span, in_quotes(status.name) + " has no value before the fight");
}

ExprId Binder::rolled(ExprId value) {
  return at(value).kind() == Kind::dice ? apply(Op::dice_of, {value}) : value;
}

}  // namespace battlecalc::formula
