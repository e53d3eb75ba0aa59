#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/checking/binder.hpp"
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
  names.insert(names.end(), {"starting_health", "is_attacker", "place"});
  return names;
}

std::string hint_for_bare(const std::string& name, const Compilation& known, bool may_be_a_metric) {
  const std::vector<std::string> members = member_names(known);
  if (find_field(known.schema.stats, name) != nullptr || std::ranges::count(members, name) > 0) {
    return fmt::format("; say whose: self.{0} or target.{0}", name);
  }
  if (find_field(known.schema.rules, name) != nullptr) return "; write rules." + name;
  if (name == "allies" || name == "enemies") return fmt::format("; count them, as in count_of({})", name);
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
  const std::size_t dot = compilation_.names_are_rules ? std::string::npos : name.find('.');
  const ExprId id =
      dot == std::string::npos ? bind_bare(name) : bind_dotted(name.substr(0, dot), name.substr(dot + 1));
  if (at(id).op != Op::constant) program_->passages[place_.passage].mentions.push_back({syntax.span, id});
  return id;
}

ExprId Binder::bind_bare(const std::string& name) {
  if (name == "true" || name == "false") return constant(name == "true" ? 1 : 0, Kind::condition);
  if (compilation_.names_are_rules) {
    const std::vector<Field>& known = compilation_.schema.rules;
    if (const Field* field = find_field(known, name)) return bind_field(*field, true, Who::self);
    return mistake(place_.span, "unknown name " + in_quotes(name) + did_you_mean(name, field_names(known)));
  }
  if (const auto once = std::ranges::find(once_, name, &Once::name);
      once != once_.end() && place_.view.self == Who::self && !place_.view.before_fight) {
    return add({.op = Op::once, .kind = once->kind, .slot = static_cast<std::size_t>(once - once_.begin())});
  }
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
  if (std::ranges::count(compilation_.metrics, metric) == 0 && !detail::read_percentile(metric))
    return std::nullopt;
  if (compilation_.lets.contains(name) && compilation_.is_unreserved(metric)) return std::nullopt;
  return add({.op = Op::metric, .name = metric});
}

ExprId Binder::bind_dotted(const std::string& owner, const std::string& name) {
  const Span name_span{std::min(place_.span.begin + owner.size() + 1, place_.span.end), place_.span.end};
  if (owner == "rules") {
    if (const Field* rule = find_field(compilation_.schema.rules, name))
      return bind_field(*rule, true, Who::self);
    return mistake(name_span, "unknown rule " + in_quotes(name) +
                                  did_you_mean(name, field_names(compilation_.schema.rules)));
  }
  if (owner == "fight") return bind_fight(name, name_span);
  const std::vector<std::string> owners{"self", "target", "attacker", "defender", "it", "rules", "fight"};
  if (std::ranges::count(owners, owner) == 0) {
    return mistake(place_.span, fmt::format("unknown name {}; before a dot comes {}", in_quotes(owner),
                                            list_in_words(owners, "or", owners.size())));
  }
  if (owner == "it" && !place_.it) {
    return mistake(place_.span, "'it' is a unit only inside count_of, sum_of, min_of or max_of");
  }

  owners_.insert(owner);
  View view = place_.view;
  if (owner == "target") std::swap(view.self, view.target);
  if (owner == "it") view.self = *place_.it;
  const std::optional<ExprId> own = bind_member(name, view);
  if (!own) {
    return mistake(name_span,
                   "unknown stat " + in_quotes(name) + did_you_mean(name, member_names(compilation_)));
  }
  if (owner != "attacker" && owner != "defender") return *own;
  return bind_of_side(owner == "attacker" ? Side::attacker : Side::defender, name, *own);
}

ExprId Binder::bind_fight(const std::string& name, Span span) {
  const std::vector<std::string> names{"round", "time", "strike"};
  if (std::ranges::count(names, name) == 0) {
    return mistake(
        span, fmt::format("the fight has a {}, but no {}", list_in_words(names, "and"), in_quotes(name)));
  }
  if (place_.view.before_fight) return constant(name == "strike" ? 1 : 0);
  compilation_.names_the_clock = compilation_.names_the_clock || name != "strike";
  return add({.op = name == "strike" ? Op::strike : Op::clock});
}

/// Of that side's first unit. A roll belongs to an attack, though, so it is the striker's or the target's.
ExprId Binder::bind_of_side(Side side, const std::string& name, ExprId own) {
  View view = place_.view;
  if (!at(own).has_dice() || at(own).op == Op::dice_stat) {
    view.self = side == Side::attacker ? Who::attacker : Who::defender;
    view.target = side == Side::attacker ? Who::defender : Who::attacker;
    return *bind_member(name, view);
  }
  const ExprId is_attacker = add({.op = Op::is_attacker, .kind = Kind::condition, .who = view.self});
  std::swap(view.self, view.target);
  const ExprId other = *bind_member(name, view);
  if (side == Side::attacker) return apply(Op::branch, {is_attacker, own, other}, at(other).kind);
  return apply(Op::branch, {is_attacker, other, own}, at(other).kind);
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
  if (name == "is_attacker") return add({.op = Op::is_attacker, .kind = Kind::condition, .who = view.self});

  if (stat == nullptr && name == "place") return add({.op = Op::place, .who = view.self});

  if (stat == nullptr && name != "health" && name != "starting_health") return std::nullopt;
  if (health == nullptr) return constant(0, Kind::unknown);
  if (view.before_fight && name != "starting_health" && in_first_values_ == 0)
    names_health_before_fight_ = true;
  if (view.before_fight || (stat == nullptr && name == "starting_health")) return bind_stat(*health, view);
  return add({.op = Op::health, .who = view.self});
}

ExprId Binder::bind_stat(const Field& stat, View view) {
  const ExprId given = bind_field(stat, false, view.self);
  const auto fallback = compilation_.defaults.find(stat.name);
  if (fallback == compilation_.defaults.end()) return given;

  const ExprId is_given =
      add({.op = Op::is_given, .kind = Kind::condition, .who = view.self, .name = stat.name});
  return apply(Op::branch, {is_given, given, bind_without_rolls(fallback->second, view)}, at(given).kind);
}

ExprId Binder::bind_field(const Field& field, bool is_rule, Who who) {
  Expr expr{.op = is_rule ? Op::rule : Op::stat, .who = who, .name = field.name};
  if (field.type == Type::text && !compilation_.names_are_rules)
    return mistake(place_.span, "a formula cannot use the text " + in_quotes(field.name));
  if (field.type == Type::flag) expr.kind = Kind::condition;
  if (field.type == Type::dice) expr.op = is_rule ? Op::dice_rule : Op::dice_stat;
  if (field.type == Type::choice || field.type == Type::text) {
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
  return add({.op = Op::status, .kind = at(initial).kind, .who = view.self, .slot = index});
}

/// A stat's default or a status's first value. Rolls in it are reported where it is defined.
ExprId Binder::bind_without_rolls(const Written& written, View view) {
  ++in_first_values_;
  const ExprId id = bind_named(written, {view.self, view.target, true});
  --in_first_values_;
  return at(id).has_dice() ? constant(0, Kind::unknown) : id;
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
  return named_[{&written, view}] = id;
}

}  // namespace battlecalc::formula
