#include <fmt/format.h>

#include <algorithm>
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

namespace {

std::string hint_for_bare(const std::string& name, const Compilation& known, std::vector<std::string> names) {
  const std::vector<std::string> members = known.member_names();
  if (find_field(known.schema.stats, name) != nullptr || std::ranges::count(members, name) > 0) {
    return fmt::format("; say whose: self.{0} or target.{0}", name);
  }
  if (find_field(known.schema.rules, name) != nullptr) return "; write rules." + name;

  if (known.tables.contains(name)) return fmt::format("; look the table up, as in {}(key)", name);
  if (known.functions.contains(name)) return fmt::format("; give it its arguments, as in {}(x)", name);
  for (const Field& field : known.schema.stats) {
    for (const Value& option : field.names) names.push_back(option.text);
  }
  names.insert(names.end(), {"hit", "crit", "damage", "true", "false"});
  for (const auto& [let, formula] : known.lets) names.push_back(let);
  const std::string hint = did_you_mean(name, names);
  return hint.empty() ? did_you_mean(name, members) : hint;
}

}  // namespace

ExprId Binder::bind_name(const Syntax& syntax) {
  const std::string name = fold_name(text_of(syntax));
  ExprId id = 0;
  if (!compilation_.names_are_rules || name == "true" || name == "false") {
    const std::vector<std::string_view> parts = split(name, '.');
    id = bind_path(std::vector<std::string>(parts.begin(), parts.end()));
  } else if (const Field* field = find_field(compilation_.schema.rules, name)) {
    id = bind_field(*field, Op::rule, Who::self);
  } else {
    return mistake(place_.span, "unknown name " + in_quotes(name) +
                                    did_you_mean(name, field_names(compilation_.schema.rules)));
  }
  if (at(id).op != Op::constant) program_->passages[place_.passage].mentions.push_back({syntax.span, id});
  return id;
}

ExprId Binder::bind_path(Path path) {
  const std::string& first = path.front();
  const Path rest = path.subspan(1);
  if (const auto value = bind_nearby(first)) return bind_of_value(*value, rest);
  if (const auto value = rest.empty() ? std::nullopt : bind_owned(first, rest)) return *value;
  if (!place_.condition.empty() && compilation_.status_named(place_.condition + '.' + first)) {
    std::vector<std::string> whole{place_.condition};
    whole.insert(whole.end(), path.begin(), path.end());
    return bind_of_condition(place_.view, whole);
  }
  if (const auto value = bind_bare(first)) return bind_of_value(*value, rest);

  if (!place_.is_own_text && scope_.slot_of(first)) {
    return mistake(
        place_.span,
        fmt::format("{} is a step's name, which a 'let' cannot see; give the 'let' a parameter, as in {}({})",
                    in_quotes(first), program_->passages[place_.passage].source->label, first));
  }
  std::vector<std::string> names;
  if (!rest.empty())
    names = {"self", "target", "attacker", "defender", "it", "rules", "fight", "side", "enemy"};
  for (const Argument& argument : place_.arguments) names.push_back(argument.name);
  for (const Scope::Local& local : scope_.locals) {
    if (is_plain_name(local.name)) names.push_back(local.name);
  }
  if (!rest.empty()) {
    return mistake(place_.span, fmt::format("unknown name {}; before a dot comes {}", in_quotes(first),
                                            list_in_words(names, "or", names.size())));
  }
  if (const auto percentile = detail::read_percentile(first);
      percentile && place_.metrics_of && compilation_.is_metric(percentile->distribution)) {
    return mistake(place_.span, in_quotes(percentile->distribution) + " has no percentiles; " +
                                    std::string{detail::what_has_percentiles});
  }
  if (place_.metrics_of) names.insert(names.end(), compilation_.metrics.begin(), compilation_.metrics.end());
  return mistake(place_.span,
                 "unknown name " + in_quotes(first) + hint_for_bare(first, compilation_, std::move(names)));
}

/// A function's parameter, or what an earlier step has named.
std::optional<ExprId> Binder::bind_nearby(const std::string& name) {
  const auto argument = std::ranges::find(place_.arguments, name, &Argument::name);
  if (argument != place_.arguments.end()) {
    if (!at(argument->value).has_dice() || argument->repetition == place_.view.repetition)
      return argument->value;
    return mistake(place_.span, in_quotes(name) +
                                    " is given a roll, which cannot be used inside repeat, mean or sum_of; "
                                    "name the roll in a step first");
  }
  const std::optional<std::size_t> slot = scope_.slot_of(name);
  if (!slot) return std::nullopt;
  const Scope::Local& local = scope_.locals[*slot];
  const bool is_seen = place_.is_own_text ||
                       (local.reaches_lets && place_.view.self == Who::self && !place_.view.before_fight);
  if (!is_seen) return std::nullopt;
  return rolled(add({.op = Op::local, .shape = local.shape, .slot = *slot}));
}

std::optional<ExprId> Binder::bind_bare(const std::string& name) {
  const View view = place_.view;
  if (name == "true" || name == "false") return constant(name == "true" ? 1 : 0, Kind::condition);
  if (name == "hit") return add({.op = Op::landed, .shape = Kind::condition});
  if (name == "crit") return add({.op = Op::critical, .shape = Kind::condition});
  if (name == "damage") return add({.op = Op::damage});
  if (const auto metric = bind_metric(name)) return *metric;
  if (const auto let = compilation_.lets.find(name); let != compilation_.lets.end())
    return bind_named(let->second, view);
  if (name == "self" || name == "target")
    return add({.op = Op::unit, .shape = Kind::unit, .who = name == "self" ? view.self : view.target});
  if (name == "it" && place_.it) {
    const auto& [loop, shape] = *place_.it;
    return rolled(add({.op = loop.of == Loop::Of::list ? Op::it : Op::unit, .shape = shape, .who = loop.it}));
  }
  if (name == "none" || compilation_.is_option(name)) return word(name);
  if (name == "attacker" || name == "defender")
    return add(
        {.op = Op::unit, .shape = Kind::unit, .who = name == "attacker" ? Who::attacker : Who::defender});
  if (const std::optional<Group> group = group_named(name))
    return loop_over({.group = *group, .join = Op::concatenate}, {},
                     [&](ExprId it) { return singleton(it); });
  return std::nullopt;
}

std::optional<ExprId> Binder::bind_metric(const std::string& name) {
  if (!place_.metrics_of) return std::nullopt;
  std::string metric = name;
  const std::string suffix = name.substr(name.find('_') + 1);
  if (name.starts_with("self_")) metric = metric_name(*place_.metrics_of, suffix);
  if (name.starts_with("target_")) metric = metric_name(opponent(*place_.metrics_of), suffix);
  if (!compilation_.is_metric(metric)) return std::nullopt;
  if (compilation_.lets.contains(name) && compilation_.is_unreserved(metric)) return std::nullopt;
  return add({.op = Op::metric, .name = metric});
}

std::optional<ExprId> Binder::bind_owned(const std::string& owner, Path path) {
  View view = place_.view;
  if (owner == "rules") {
    const std::vector<Field>& rules = compilation_.schema.rules;
    if (const Field* rule = find_field(rules, path[0]))
      return bind_of_value(bind_field(*rule, Op::rule, Who::self), path.subspan(1));
    return mistake(span_of(path),
                   "unknown rule " + in_quotes(path[0]) + did_you_mean(path[0], field_names(rules)));
  }
  if (owner == "fight") return bind_fight(path);
  if (owner == "side" || owner == "enemy") return bind_shared(view, owner == "enemy", path);
  if (owner == "it") {
    if (!place_.it)
      return mistake(place_.span,
                     "'it' is a unit only inside count_of, sum_of, min_of or max_of and their kin");
    if (place_.it->loop.of == Loop::Of::list) return std::nullopt;
    return bind_of_it(place_.it->loop, path);
  }
  if (owner != "self" && owner != "target" && owner != "attacker" && owner != "defender") return std::nullopt;

  owners_.insert(owner);
  if (owner == "target") std::swap(view.self, view.target);
  const ExprId own = bind_of_unit(view, path);
  if ((owner != "attacker" && owner != "defender") || at(own).kind() == Kind::unknown) return own;
  return bind_of_side(owner == "attacker" ? Side::attacker : Side::defender, path, own);
}

ExprId Binder::bind_fight(Path path) {
  const std::string& name = path.front();
  std::vector<std::string> names{"round", "time", "strike"};
  for (std::size_t index = 0; index < compilation_.statuses.size(); ++index) {
    if (compilation_.statuses[index].holder != Holder::fight) continue;
    if (names.emplace_back(compilation_.statuses[index].name) == name)
      return bind_of_value(bind_status(index, place_.view), path.subspan(1));
  }
  if (std::ranges::count(names, name) == 0 || path.size() > 1) {
    return mistake(span_of(path), fmt::format("the fight has a {}, but no {}", list_in_words(names, "and"),
                                              in_quotes(path.back())));
  }
  if (place_.view.before_fight) return constant(name == "strike" ? 1 : 0);
  return name == "strike" ? apply(Op::add, {add({.op = Op::local}), constant(1)}) : add({.op = Op::clock});
}

/// Of that side's first unit. A roll belongs to an attack, though, so it is the striker's or the target's.
ExprId Binder::bind_of_side(Side side, Path path, ExprId own) {
  View view = place_.view;
  if (!at(own).has_dice() || at(own).op == Op::dice_of) {
    view.self = side == Side::attacker ? Who::attacker : Who::defender;
    view.target = side == Side::attacker ? Who::defender : Who::attacker;
    return bind_of_unit(view, path);
  }
  const ExprId is_attacker = add({.op = Op::is_attacker, .shape = Kind::condition, .who = view.self});
  std::swap(view.self, view.target);
  const ExprId other = bind_of_unit(view, path);
  if (side == Side::attacker) return apply(Op::branch, {is_attacker, own, other}, at(other).shape);
  return apply(Op::branch, {is_attacker, other, own}, at(other).shape);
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
  const View outside{view.self, view.target, view.before_fight};
  if (const auto known = named_.find({&written, outside});
      known != named_.end() && !at(known->second).has_dice())
    return known->second;
  if (const auto first = std::ranges::find(in_progress_, &written); first != in_progress_.end()) {
    std::string circle;
    for (auto link = first; link != in_progress_.end(); ++link) circle += (*link)->source->label + " -> ";
    return mistake(place_.span,
                   fmt::format("{} depends on itself, in a cycle: {}{}", in_quotes(written.source->label),
                               printable(circle), printable(written.source->label)));
  }
  const std::size_t passage = program_->passages.size();
  in_progress_.push_back(&written);
  const ExprId formula = bind_written(written, {view});
  in_progress_.pop_back();

  Place outer = std::exchange(place_, {view, passage, {0, written.source->text.size()}});
  const ExprId id = once(formula);
  place_ = std::move(outer);
  program_->exprs[id].name = written.source->label;
  return named_[{&written, at(id).has_dice() ? view : outside}] = id;
}

}  // namespace battlecalc::formula
