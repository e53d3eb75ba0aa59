#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/binder.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/metrics.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc::formula {
namespace {

/// All that may follow `self.`.
std::vector<std::string> member_names(const Compilation& known) {
  std::vector<std::string> names = field_names(known.schema.stats);
  for (const StatusName& status : known.statuses) names.push_back(status.name);
  for (const auto& [name, formula] : known.lets) names.push_back(name);
  names.insert(names.end(), {"starting_health", "is_attacker"});
  return names;
}

std::string hint_for_bare(const std::string& name, const Compilation& known, bool may_be_a_metric) {
  const std::vector<std::string> members = member_names(known);
  if (find_field(known.schema.stats, name) != nullptr || std::ranges::count(members, name) > 0) {
    return fmt::format("; say whose: self.{0} or target.{0}", name);
  }
  if (find_field(known.schema.rules, name) != nullptr) return "; write rules." + name;
  if (known.tables.contains(name)) return fmt::format("; look the table up, as in {}(key)", name);
  for (const auto* fields : {&known.schema.stats, &known.schema.rules}) {
    const auto has_it = [&](const Field& field) { return find_named_value(field, name) != nullptr; };
    if (std::ranges::any_of(*fields, has_it)) return fmt::format("; a word needs quotes: \"{}\"", name);
  }

  std::vector<std::string> names{"hit", "crit", "damage", "true", "false"};
  for (const auto& [let, formula] : known.lets) names.push_back(let);
  if (may_be_a_metric) names.insert(names.end(), known.metrics.begin(), known.metrics.end());
  const std::string hint = did_you_mean(name, names);
  return hint.empty() ? did_you_mean(name, members) : hint;
}

}  // namespace

ExprId Binder::bind_name(const Syntax& syntax) {
  const std::string name = fold_name(text_of(syntax));
  const std::size_t dot = name.find('.');
  const ExprId id =
      dot == std::string::npos ? bind_bare(name) : bind_dotted(name.substr(0, dot), name.substr(dot + 1));
  if (at(id).op != Op::constant) program_->passages[place_.passage].mentions.push_back({syntax.span, id});
  return id;
}

ExprId Binder::bind_bare(const std::string& name) {
  if (name == "true" || name == "false") return constant(name == "true" ? 1 : 0, Kind::condition);
  if (name == "hit") return add({.op = Op::landed, .kind = Kind::condition});
  if (name == "crit") return add({.op = Op::critical, .kind = Kind::condition});
  if (name == "damage") return add({.op = Op::damage});
  if (const auto metric = bind_metric(name)) return *metric;
  if (const auto let = compilation_.lets.find(name); let != compilation_.lets.end()) {
    return bind_named(let->second, place_.view);
  }
  return mistake(place_.span, "unknown name " + in_quotes(name) +
                                  hint_for_bare(name, compilation_, place_.metrics_of.has_value()));
}

std::optional<ExprId> Binder::bind_metric(const std::string& name) {
  if (!place_.metrics_of) return std::nullopt;
  std::string metric = name;
  const std::string suffix = name.substr(name.find('_') + 1);
  if (name.starts_with("self_")) metric = metric_name(*place_.metrics_of, suffix);
  if (name.starts_with("target_")) metric = metric_name(opponent(*place_.metrics_of), suffix);
  if (std::ranges::count(compilation_.metrics, metric) == 0) return std::nullopt;
  return add({.op = Op::metric, .name = metric});
}

ExprId Binder::bind_dotted(const std::string& owner, const std::string& name) {
  const Span name_span{std::min(place_.span.begin + owner.size() + 1, place_.span.end), place_.span.end};
  if (owner == "rules") {
    if (const Field* rule = find_field(compilation_.schema.rules, name))
      return bind_field(*rule, true, false);
    return mistake(name_span, "unknown rule " + in_quotes(name) +
                                  did_you_mean(name, field_names(compilation_.schema.rules)));
  }
  const std::vector<std::string> owners{"self", "target", "attacker", "defender", "rules"};
  if (std::ranges::count(owners, owner) == 0) {
    return mistake(place_.span, fmt::format("unknown name {}; before a dot comes {}", in_quotes(owner),
                                            list_in_words(owners, "or")));
  }

  owners_.insert(owner);
  View view = place_.view;
  if (owner == "target") view.reversed = !view.reversed;
  const std::optional<ExprId> own = bind_member(name, view);
  if (!own) {
    return mistake(name_span,
                   "unknown stat " + in_quotes(name) + did_you_mean(name, member_names(compilation_)));
  }
  if (owner == "self" || owner == "target") return *own;

  const ExprId is_attacker =
      add({.op = Op::is_attacker, .kind = Kind::condition, .of_target = view.reversed});
  view.reversed = !view.reversed;
  const ExprId other = *bind_member(name, view);
  if (owner == "attacker") return apply(Op::branch, {is_attacker, *own, other}, at(other).kind);
  return apply(Op::branch, {is_attacker, other, *own}, at(other).kind);
}

std::optional<ExprId> Binder::bind_member(const std::string& name, View view) {
  const Field* health = find_field(compilation_.schema.stats, compilation_.health);
  const Field* stat = find_field(compilation_.schema.stats, name);
  if (stat != nullptr && stat != health) return bind_stat(*stat, view);

  const auto status = std::ranges::find(compilation_.statuses, name, &StatusName::name);
  if (status != compilation_.statuses.end()) {
    return bind_status(static_cast<std::size_t>(status - compilation_.statuses.begin()), view);
  }
  if (const auto let = compilation_.lets.find(name); stat == nullptr && let != compilation_.lets.end()) {
    return bind_named(let->second, view);
  }
  if (name == "is_attacker")
    return add({.op = Op::is_attacker, .kind = Kind::condition, .of_target = view.reversed});

  if (stat == nullptr && name != "health" && name != "starting_health") return std::nullopt;
  if (health == nullptr) return constant(0, Kind::unknown);
  if (view.before_fight || (stat == nullptr && name == "starting_health")) return bind_stat(*health, view);
  return add({.op = Op::health, .of_target = view.reversed});
}

ExprId Binder::bind_stat(const Field& stat, View view) {
  const ExprId given = bind_field(stat, false, view.reversed);
  const auto fallback = compilation_.defaults.find(stat.name);
  if (fallback == compilation_.defaults.end()) return given;

  const ExprId is_given =
      add({.op = Op::is_given, .kind = Kind::condition, .of_target = view.reversed, .name = stat.name});
  return apply(Op::branch, {is_given, given, bind_without_rolls(fallback->second, view)}, at(given).kind);
}

ExprId Binder::bind_field(const Field& field, bool is_rule, bool of_target) {
  Expr expr{.op = is_rule ? Op::rule : Op::stat, .of_target = of_target, .name = field.name};
  if (field.type == Type::text)
    return mistake(place_.span, "a formula cannot use the text " + in_quotes(field.name));
  if (field.type == Type::flag) expr.kind = Kind::condition;
  if (field.type == Type::dice) expr.op = is_rule ? Op::dice_rule : Op::dice_stat;
  if (field.type == Type::choice) {
    expr.op = is_rule ? Op::rule_choice : Op::choice;
    expr.kind = Kind::word;
    for (const Value& option : field.names) code_of(fold_name(option.text));
  }
  return add(std::move(expr));
}

ExprId Binder::bind_status(std::size_t index, View view) {
  const StatusName& status = compilation_.statuses[index];
  if (!status.initial && view.before_fight) {
    return mistake(place_.span, in_quotes(status.name) + " has no value before the fight");
  }
  const ExprId initial = status.initial ? bind_without_rolls(*status.initial, view) : constant(0);
  if (view.before_fight) return initial;
  return add({.op = Op::status, .kind = at(initial).kind, .of_target = view.reversed, .slot = index});
}

/// A stat's default or a status's first value. Rolls in it are reported where it is defined.
ExprId Binder::bind_without_rolls(const Written& written, View view) {
  const ExprId id = bind_named(written, {.reversed = view.reversed, .before_fight = true});
  return at(id).has_dice ? constant(0, Kind::unknown) : id;
}

ExprId Binder::bind_named(const Written& written, View view) {
  if (const auto known = named_.find({&written, view}); known != named_.end()) return known->second;

  if (const auto first = std::ranges::find(in_progress_, &written); first != in_progress_.end()) {
    std::string circle;
    for (auto link = first; link != in_progress_.end(); ++link) circle += (*link)->source->label + " -> ";
    return mistake(place_.span,
                   fmt::format("{} depends on itself, in a cycle: {}{}", in_quotes(written.source->label),
                               printable(circle), printable(written.source->label)));
  }

  const std::size_t passage = program_->passages.size();
  in_progress_.push_back(&written);
  const ExprId formula = bind_written(written, view);
  in_progress_.pop_back();

  const Place outer = std::exchange(place_, {view, passage, {0, written.source->text.size()}});
  const ExprId id = once(formula);
  place_ = outer;
  program_->exprs[id].name = written.source->label;
  program_->exprs[id].of_target = view.reversed;
  return named_[{&written, view}] = id;
}

}  // namespace battlecalc::formula
