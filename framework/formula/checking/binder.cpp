#include "framework/formula/checking/binder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "framework/document/text.hpp"
#include "framework/formula/checking/placement.hpp"
#include "framework/formula/running/arithmetic.hpp"

namespace battlecalc::formula {
namespace {

std::string_view in_words(Kind kind) {
  if (kind == Kind::condition) return "a condition (true or false)";
  return kind == Kind::word ? "a word" : "a number";
}

std::string_view way_to_turn(Kind found, Kind wanted) {
  if (found == Kind::condition && wanted == Kind::number) return "; write: if ... then 1 else 0";
  if (found == Kind::number && wanted == Kind::condition)
    return "; compare it, as in x > 0, or use chance(x)";
  return found == Kind::word ? "; compare it with ==, or look it up in a table" : "";
}

Span span_of(const Written& written) { return written.syntax ? written.syntax->span : Span{}; }

}  // namespace

Formula Binder::bind(const Written& written, const Need& need) {
  place_ = {.view = {.before_fight = need.stage == Stage::before_fight},
            .passage = program_->passages.size(),
            .span = span_of(written)};
  if (need.self == Side::defender)
    std::tie(place_.view.self, place_.view.target) = std::pair{Who::defender, Who::attacker};
  ExprId root = bind_written(written, place_.view, need.metrics_of);
  const std::string label = in_quotes(written.source->label);
  if (need.kind || at(root).kind == Kind::word)
    root = expect(need.kind.value_or(Kind::number), root, place_.span);
  if (at(root).has_dice() && !need.may_roll) root = mistake(place_.span, label + " cannot be left to chance");
  check_stage(root, need.stage, label);
  return {program_, root, place_.passage};
}

Formula Binder::bind_own(const std::string& name, const Written& place, Stage stage) {
  place_ = {.view = {.before_fight = stage == Stage::before_fight}, .passage = program_->passages.size()};
  program_->passages.push_back({place.source});
  return {program_, bind_dotted("self", name), place_.passage};
}

ExprId Binder::bind_written(const Written& written, View view, std::optional<Side> metrics_of) {
  const Place outer = std::exchange(place_, {view, program_->passages.size(), span_of(written), metrics_of});
  program_->passages.push_back(
      {written.source,
       in_quotes(written.source->label) + " uses a real range in a way that only sampling can follow"});
  const ExprId id = written.syntax ? bind_syntax(*written.syntax) : constant(0, Kind::unknown);
  place_ = outer;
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
      default:
        return bind_literal(syntax);
    }
  }();
  --depth_;
  place_.span = outer;
  return id;
}

ExprId Binder::bind_as(Kind kind, const Syntax& syntax) {
  return expect(kind, bind_syntax(syntax), syntax.span);
}

ExprId Binder::constant(double value, Kind kind) { return add({.kind = kind, .number = value}); }

ExprId Binder::apply(Op op, std::vector<ExprId> operands, Kind kind) {
  const auto is_constant = [&](ExprId id) {
    return at(id).op == Op::constant && at(id).kind != Kind::unknown;
  };
  if ((takes_one_number(op) || takes_two_numbers(op)) && std::ranges::all_of(operands, is_constant)) {
    const double left = at(operands.front()).number;
    const double right = at(operands.back()).number;
    const double result = calculate(op, left, right);
    return is_usable(result) ? constant(result, kind) : mistake(place_.span, why_unusable(op, left, right));
  }
  return add({.op = op, .kind = kind, .operands = std::move(operands)});
}

ExprId Binder::once(ExprId id) {
  return add({.op = Op::let,
              .kind = at(id).kind,
              .who = place_.view.self,
              .other = place_.view.target,
              .slot = program_->slots++,
              .operands = {id}});
}

ExprId Binder::add(Expr expr) {
  expr.passage = place_.passage;
  expr.span = place_.span;
  if (is_roll(expr.op)) expr.chance = Chance::own;
  for (const ExprId operand : expr.operands) {
    if (at(operand).has_dice()) expr.chance = Chance::own;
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

ExprId Binder::expect(Kind kind, ExprId id, Span span) {
  const Kind found = at(id).kind;
  if (found == kind || found == Kind::unknown || kind == Kind::unknown) return id;
  return mistake(span, fmt::format("expected {}, but this is {}{}", in_words(kind), in_words(found),
                                   way_to_turn(found, kind)));
}

Kind Binder::common_kind(Kind so_far, ExprId id, Span span) {
  return so_far == Kind::unknown ? at(id).kind : at(expect(so_far, id, span)).kind;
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
    if (std::exchange(view.repetition, 0) == 0 || !reached[id] || !at(id).has_dice()) continue;
    const auto outside = named_.find({written, view});
    if (outside == named_.end() || !reached[outside->second]) continue;
    compilation_.problems.add(problem_at(
        *written->source, 0,
        in_quotes(written->source->label) +
            " is rolled afresh each time inside repeat(), so it cannot also be used outside; give that roll "
            "another name"));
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

Formula bind_alone(const Written& written, const Need& need, Compilation& compilation,
                   std::vector<Binder::Once> once) {
  Binder binder{compilation, std::move(once)};
  Formula formula = binder.bind(written, need);
  binder.add_root(formula.root);
  binder.finish();
  return formula;
}

}  // namespace battlecalc::formula
