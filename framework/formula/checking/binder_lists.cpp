#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/checking/binder.hpp"

namespace battlecalc::formula {

Shape Binder::item_shape(ExprId list) const {
  return at(list).shape.item ? *at(list).shape.item : Kind::unknown;
}

ExprId Binder::singleton(ExprId item) { return apply(Op::singleton, {item}, Shape::list_of(at(item).shape)); }

ExprId Binder::bind_list_literal(const Syntax& syntax) {
  const bool is_whole =
      syntax.span.begin == 0 && syntax.span.end == program_->passages[place_.passage].source->text.size();
  ExprId list = constant(0, is_whole && place_.wanted.kind == Kind::list ? place_.wanted : Kind::list);
  for (const Syntax& item : syntax.parts) list = join_lists(Op::concatenate, list, item);
  return list;
}

/// `more` is a list, or one item.
ExprId Binder::join_lists(Op op, ExprId list, const Syntax& more) {
  ExprId other = bind_syntax(more);
  if (at(other).kind() != Kind::list) other = singleton(expect(item_shape(list), other, more.span));
  return apply(op, {list, other}, common_shape(list, other, more.span));
}

std::optional<Group> Binder::group_in(const Syntax& syntax) const {
  const std::string name = fold_name(text_of(syntax));
  const bool is_taken = std::ranges::count(place_.arguments, name, &Argument::name) > 0 ||
                        (place_.is_own_text && scope_.slot_of(name));
  return is_taken ? std::nullopt : group_named(text_of(syntax));
}

/// A list, or a group as the list of its units.
ExprId Binder::bind_list(const Syntax& syntax) {
  if (group_in(syntax)) return loop_over(syntax, Op::concatenate, [&](ExprId it) { return singleton(it); });
  const std::string name = fold_name(text_of(syntax));
  const bool is_unknown = is_plain_name(name) && !compilation_.lets.contains(name) && name != "it" &&
                          !bind_nearby(name) && !compilation_.status_named(place_.condition + '.' + name);
  if (!is_unknown) return bind_as(Kind::list, syntax);
  const std::vector<std::string> groups = group_names();
  return mistake(syntax.span,
                 "expected a list, or a group such as allies or enemies" + did_you_mean(name, groups));
}

ExprId Binder::loop_over(Loop loop, std::optional<ExprId> source, const std::function<ExprId(ExprId)>& each) {
  if (source && at(*source).has_dice())
    return mistake(place_.span, "what this goes over cannot be left to chance; name it in a step first");
  const View view = place_.view;
  loop.it = next_it(std::max({view.self, view.target, place_.innermost}));
  loop.group.before_fight = view.before_fight;
  const Shape shape = loop.of == Loop::Of::list ? item_shape(*source) : Kind::unit;

  std::optional<It> outer_it = std::exchange(place_.it, It{loop, shape});
  const Who outer = std::exchange(place_.innermost, loop.it);
  place_.view.repetition = view.repetition < 0 ? -++repetitions_ : ++repetitions_;
  const ExprId it =
      add({.op = loop.of == Loop::Of::list ? Op::it : Op::unit, .shape = shape, .who = loop.it});
  const ExprId body = each(rolled(it));
  std::tie(place_.view, place_.it, place_.innermost) = std::tuple{view, std::move(outer_it), outer};

  if (at(body).kind() == Kind::unknown) return constant(0, Kind::unknown);
  if (at(body).has_dice() && loop.join == Op::it)
    return mistake(place_.span, "this cannot be left to chance");
  Expr expr{
      .op = Op::over, .shape = loop.join == Op::it ? shape : at(body).shape, .who = view.self, .loop = loop};
  expr.operands = {body};
  if (source) expr.operands.push_back(*source);
  return rolled(add(std::move(expr)));
}

ExprId Binder::loop_over(const Syntax& source, Op join, const std::function<ExprId(ExprId)>& each) {
  if (const std::optional<Group> group = group_in(source))
    return loop_over({.group = *group, .join = join}, {}, each);
  const ExprId list = bind_list(source);
  if (at(list).kind() == Kind::unknown) return list;
  return loop_over({.of = Loop::Of::list, .join = join}, list, each);
}

ExprId Binder::bind_loop(const std::string& name, Op join, Arguments arguments) {
  const bool tests = name == "count_of" || name == "any_of" || name == "first_of" || name == "only";
  const auto each = [&](ExprId it) {
    if (arguments.size() > 1) return bind_as(tests ? Kind::condition : Kind::number, arguments[1]);
    return tests ? constant(1, Kind::condition) : expect(Kind::number, it, arguments[0].span);
  };
  if (name == "only") {
    return loop_over(arguments[0], join, [&](ExprId it) {
      const ExprId alone = singleton(it);
      return apply(Op::branch, {each(it), alone, constant(0, Kind::list)}, at(alone).shape);
    });
  }
  const ExprId result = loop_over(arguments[0], join, [&](ExprId it) {
    return name == "least" ? apply(Op::subtract, {constant(0), each(it)}) : each(it);
  });
  if (at(result).kind() == Kind::unknown) return result;
  if (name == "count_of") program_->exprs[result].shape = Kind::number;
  if (name != "first_of" || arguments.size() == 1) return result;
  return apply(Op::branch, {loop_over(arguments[0], Op::max, each), result, constant(0)}, at(result).shape);
}

ExprId Binder::bind_list_function(const std::string& name, Arguments arguments) {
  ExprId list = bind_list(arguments[0]);
  if (at(list).kind() == Kind::unknown) return list;
  list = once(list);
  const Shape item = item_shape(list);
  if (name == "one_of") {
    const ExprId last = apply(Op::max, {apply(Op::length, {list}), constant(1)});
    return rolled(apply(Op::item, {list, roll(Op::uniform_whole, {constant(1), last})}, item));
  }
  const ExprId place = once(bind_as(Kind::number, arguments[1]));
  if (name == "item") return rolled(apply(Op::item, {list, place}, item));

  const Shape shape = at(list).shape;
  const ExprId before = apply(Op::head, {list, apply(Op::subtract, {place, constant(1)})}, shape);
  const ExprId with_it = apply(Op::concatenate, {before, singleton(bind_as(item, arguments[2]))}, shape);
  return apply(Op::concatenate, {with_it, apply(Op::tail, {list, place}, shape)}, shape);
}

ExprId Binder::bind_membership(ExprId item, Span item_span, const Syntax& list) {
  // A list that is written out needs no making.
  if (list.form == Syntax::Form::items) {
    const ExprId value = at(item).op == Op::constant ? item : once(item);
    ExprId found = constant(0, Kind::condition);
    for (const Syntax& each : list.parts) {
      const ExprId is_it = equality(value, item_span, bind_syntax(each), each.span);
      found = apply(Op::max, {found, is_it}, Kind::condition);
    }
    return found;
  }
  ExprId items = bind_list(list);
  if (item_shape(items).kind == Kind::record && at(item).kind() == Kind::word) {
    items = loop_over({.of = Loop::Of::list, .join = Op::concatenate}, items,
                      [&](ExprId it) { return singleton(expect(Kind::word, it, list.span)); });
  }
  return apply(Op::contains, {items, expect(item_shape(items), item, item_span)}, Kind::condition);
}

ExprId Binder::record_named(const Shape& shape, ExprId name, Span span) {
  const RecordKind& kind = *shape.field->record;
  const std::string& wanted = (*program_->words)[static_cast<std::size_t>(at(name).number)];
  std::vector<std::string> names;
  for (const Value& record : kind.table) {
    if (names.emplace_back(fold_name(record.text)) == wanted)
      return add({.op = Op::datum, .shape = shape, .slot = names.size() - 1});
  }
  return mistake(
      span, fmt::format("there is no {} {}{}", kind.name, in_quotes(wanted), did_you_mean(wanted, names)));
}

}  // namespace battlecalc::formula
