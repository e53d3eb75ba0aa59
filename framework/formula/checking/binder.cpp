#include "framework/formula/checking/binder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "framework/document/text.hpp"
#include "framework/formula/checking/placement.hpp"
#include "framework/formula/running/arithmetic.hpp"

namespace battlecalc::formula {

namespace {

std::string in_words(const Shape& shape) {
  constexpr std::array kinds{
      "a number", "a condition (true or false)", "a word", "a unit", "a record", "a list", "dice",
      "anything"};
  if (shape.kind == Kind::record && shape.field) return "a record of the kind " + shape.field->record->name;
  if (shape.item) return "a list, of which each item is " + in_words(*shape.item);
  return kinds.at(static_cast<std::size_t>(shape.kind));
}

std::string_view way_to_turn(Kind found, Kind wanted) {
  if (found == Kind::condition && wanted == Kind::number) return "; write: if ... then 1 else 0";
  if (found == Kind::number && wanted == Kind::condition)
    return "; compare it, as in x > 0, or use chance(x)";
  if (found == Kind::list && wanted != Kind::list) return "; use count_of, sum_of, first_of or 'in'";
  if (found == Kind::unit || found == Kind::record) return "; name a part of it after a dot, or compare it";
  return found == Kind::word ? "; compare it with ==, or look it up in a table" : "";
}

bool fits(const Shape& found, const Shape& wanted) {
  if (found.kind == Kind::unknown || wanted.kind == Kind::unknown) return true;
  if (found.kind != wanted.kind) return false;
  if (found.item && wanted.item) return fits(*found.item, *wanted.item);
  return found.kind != Kind::record || !found.field || !wanted.field ||
         found.field->record->name == wanted.field->record->name;
}

Span whole_of(const Written& written) { return written.syntax ? written.syntax->span : Span{}; }

}  // namespace

std::optional<std::size_t> Scope::slot_of(std::string_view name) const {
  for (std::size_t slot = locals.size(); slot-- > 0;) {
    if (locals[slot].name == name) return slot;
  }
  return std::nullopt;
}

Binder::Binder(Compilation& compilation, Scope scope) : compilation_(compilation), scope_(std::move(scope)) {
  program_->words = compilation_.words;
}

Formula Binder::bind(const Written& written, const Need& need) {
  place_ = {.view = {.before_fight = need.stage == Stage::before_fight},
            .passage = program_->passages.size(),
            .span = whole_of(written),
            .metrics_of = need.metrics_of,
            .is_own_text = true,
            .condition = scope_.condition};
  if (need.self == Side::defender)
    std::tie(place_.view.self, place_.view.target) = std::pair{Who::defender, Who::attacker};
  place_.wanted = need.kind.value_or(Shape{});
  ExprId root = bind_written(written, place_);

  const std::string label = in_quotes(written.source->label);
  if (need.kind || at(root).kind() > Kind::condition)
    root = expect(need.kind.value_or(Kind::number), root, place_.span);
  if (at(root).has_dice() && !need.may_roll) root = mistake(place_.span, label + " cannot be left to chance");
  check_stage(root, need.stage, label);
  return {program_, root, place_.passage};
}

Formula Binder::bind_new_value(const StatusName& status, const Written& written, Stage stage) {
  const Shape shape = shape_of(status);
  Formula formula = bind(written, {shape, stage, true});
  ExprId& root = formula.root;
  const std::optional<Field>& field = status.declared;
  if (field && field->min && shape.kind == Kind::number) root = apply(Op::max, {root, constant(*field->min)});
  if (field && field->max)
    root = apply(shape.kind == Kind::list ? Op::head : Op::min, {root, constant(*field->max)}, shape);
  if (status.is_shuffled && shape.kind == Kind::list) root = apply(Op::sorted, {root}, shape);
  return formula;
}

Formula Binder::bind_own(const std::string& name, const Written& place, Stage stage) {
  place_ = {.view = {.before_fight = stage == Stage::before_fight}, .passage = program_->passages.size()};
  program_->passages.push_back({place.source});
  return {program_, bind_of_unit(place_.view, {&name, 1}), place_.passage};
}

ExprId Binder::bind_written(const Written& written, Place place) {
  std::tie(place.passage, place.span) = std::pair{program_->passages.size(), whole_of(written)};
  Place outer = std::exchange(place_, std::move(place));
  program_->passages.push_back({written.source});
  const ExprId id = written.syntax ? bind_syntax(*written.syntax) : constant(0, Kind::unknown);
  place_ = std::move(outer);
  return id;
}

ExprId Binder::bind_syntax(const Syntax& syntax) {
  const Span outer = std::exchange(place_.span, syntax.span);
  if (++depth_ > max_depth)
    give_up(fmt::format("names are nested too deeply here; the limit is {}", max_depth));
  const ExprId id = [&] {
    switch (syntax.form) {
      case Syntax::Form::name:
        return bind_name(syntax);
      case Syntax::Form::prefixed:
        return bind_prefixed(syntax);
      case Syntax::Form::chain:
        return bind_chain(syntax);
      case Syntax::Form::call:
        return bind_call(syntax);
      case Syntax::Form::conditional:
        return bind_conditional(syntax);
      case Syntax::Form::items:
        return bind_list_literal(syntax);
      default:
        return bind_literal(syntax);
    }
  }();
  --depth_;
  place_.span = outer;
  return id;
}

ExprId Binder::bind_as(const Shape& shape, const Syntax& syntax) {
  return expect(shape, bind_syntax(syntax), syntax.span);
}

ExprId Binder::constant(double value, Shape shape) {
  return add({.shape = std::move(shape), .number = value});
}

ExprId Binder::apply(Op op, std::vector<ExprId> operands, Shape shape) {
  const auto is_constant = [&](ExprId id) {
    return at(id).op == Op::constant && at(id).kind() != Kind::unknown;
  };
  const bool is_arithmetic = (takes_one_value(op) || takes_two_values(op)) && !needs_catalog(op);
  if (is_arithmetic && std::ranges::all_of(operands, is_constant)) {
    const double left = at(operands.front()).number;
    const double right = at(operands.back()).number;
    const double result = calculate(op, left, right);
    return is_usable(result) ? constant(result, shape) : mistake(place_.span, why_unusable(op, left, right));
  }
  return add({.op = op, .shape = std::move(shape), .operands = std::move(operands)});
}

ExprId Binder::once(ExprId id) {
  return add({.op = Op::let,
              .shape = at(id).shape,
              .who = place_.view.self,
              .other = place_.view.target,
              .is_in_loop = std::max({place_.view.self, place_.view.target, place_.innermost}) >= Who::it,
              .slot = program_->slots++,
              .operands = {id}});
}

ExprId Binder::add(Expr expr) {
  expr.passage = place_.passage;
  expr.span = place_.span;
  if (is_roll(expr.op)) expr.chance = Chance::own;
  for (const ExprId operand : expr.operands) {
    if (at(operand).has_dice() && expr.op != Op::mean) expr.chance = Chance::own;
    expr.depth = std::max(expr.depth, at(operand).depth + 1);
  }
  if (expr.depth > max_depth) {
    give_up(fmt::format("this is nested too deeply; the limit is {} operations that wait on one another",
                        max_depth));
  }
  if (++compilation_.operations > max_operations) {
    give_up(fmt::format("the ruleset's formulas are past the limit of {} operations", max_operations));
  }
  if (program_->slots > max_slots)
    give_up(fmt::format("this needs more named values than the limit of {}", max_slots));
  program_->exprs.push_back(std::move(expr));
  return program_->exprs.size() - 1;
}

ExprId Binder::mistake(Span span, std::string message) {
  compilation_.problems.add(
      problem_at(*program_->passages[place_.passage].source, span.begin, std::move(message)));
  return constant(0, Kind::unknown);
}

void Binder::give_up(std::string message) {
  throw Refusal(
      {problem_at(*program_->passages[place_.passage].source, place_.span.begin, std::move(message))});
}

bool Binder::is_none(ExprId id) const {
  return at(id).op == Op::constant && at(id).kind() == Kind::word && at(id).number == 0;
}

ExprId Binder::expect(const Shape& shape, ExprId id, Span span) {
  const Shape found = at(id).shape;
  if (shape.kind > Kind::word && shape.kind < Kind::dice && is_none(id)) return constant(0, shape);
  if (at(id).op == Op::constant && found.kind == Kind::word) {
    if (shape.kind == Kind::record && shape.field) return record_named(shape, id, span);
    const std::string fault =
        fault_of_option(shape, (*program_->words)[static_cast<std::size_t>(at(id).number)]);
    if (!fault.empty()) return mistake(span, fault);
  }
  if (shape.kind == Kind::word && found.kind == Kind::record)
    return apply(Op::item, {id, constant(1)}, Kind::word);
  if (shape.kind == Kind::dice && at(id).op == Op::dice_of && at(id).again == Again::never)
    return at(id).operands[0];
  if (fits(found, shape)) return id;
  return mistake(span, fmt::format("expected {}, but this is {}{}", in_words(shape), in_words(found),
                                   way_to_turn(found.kind, shape.kind)));
}

/// Of a value that may be either. `span` is that of the second.
Shape Binder::common_shape(ExprId one, ExprId other, Span span) {
  Shape first = at(one).shape;
  Shape second = at(other).shape;
  if (first.kind == Kind::unknown || (is_none(one) && second.kind > Kind::word)) return second;
  if (first.kind == Kind::word && second.kind == Kind::word) return Kind::word;
  if (first.kind > Kind::word && is_none(other)) return first;
  if (fits(second, first)) return first.kind == Kind::list && !first.item ? second : first;
  mistake(span, fmt::format("expected {}, but this is {}{}", in_words(first), in_words(second),
                            way_to_turn(second.kind, first.kind)));
  return Kind::unknown;
}

std::string_view Binder::text_of(const Syntax& syntax) const {
  return (*program_->passages[place_.passage].source)[syntax.span];
}

void Binder::check_stage(ExprId root, Stage stage, const std::string& whose) {
  const std::vector<bool> reached = reached_from(*program_, {&root, 1});
  for (ExprId id = 0; id < reached.size(); ++id) {
    const Expr& expr = at(id);
    if (!reached[id] || stage >= earliest_stage(expr.op)) continue;
    const Source& source = *program_->passages[expr.passage].source;
    compilation_.problems.add(problem_at(
        source, expr.span.begin,
        fmt::format(
            "{} is not known yet to {}; an attack settles its crit, then its hit, its damage and its effects",
            in_quotes(source[expr.span]), whose)));
  }
}

/// A name cannot both be rolled once an attack and afresh for each repetition.
void Binder::check_repetitions() {
  const std::vector<bool> reached = reached_from(*program_, roots_);
  for (const auto& [key, id] : named_) {
    auto [written, view] = key;
    if (std::exchange(view.repetition, 0) <= 0 || !reached[id] || !at(id).has_dice()) continue;
    const auto outside = named_.find({written, view});
    if (outside == named_.end() || !reached[outside->second]) continue;
    compilation_.problems.add(problem_at(
        *written->source, 0,
        in_quotes(written->source->label) +
            " is rolled afresh each time inside repeat() or sum_of(), so it cannot also be used outside; "
            "give that roll another name"));
  }
}

Formula Binder::add_shared_root(Formula formula) {
  if (formula.expr().has_dice()) {
    formula.root = once(formula.root);
    add_root(formula.root);  // What two roots reach is shared.
  }
  add_root(formula.root);
  return formula;
}

void Binder::finish() {
  program_->stands_alone = compilation_.names_are_rules;
  check_repetitions();
  place_rolls(*program_, roots_);
}

Formula bind_alone(const Written& written, const Need& need, Compilation& compilation, Scope scope) {
  Binder binder{compilation, std::move(scope)};
  Formula formula = binder.bind(written, need);
  binder.add_root(formula.root);
  binder.finish();
  return formula;
}

}  // namespace battlecalc::formula
