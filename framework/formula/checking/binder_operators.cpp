#include <fmt/format.h>
#include <utility>

#include <algorithm>

#include "framework/chance/dice.hpp"
#include "framework/chance/die.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/checking/binder.hpp"
#include "framework/formula/running/arithmetic.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc::formula {
namespace {

std::optional<double> literal_number(std::string_view text) {
  if (!text.ends_with('%')) return parse_number(text);
  text.remove_suffix(1);
  // Moving the point keeps 7% the very same number as 0.07.
  if (const auto moved = parse_number(std::string{text} + "e-2")) return moved;
  const auto percent = parse_number(text);
  return percent ? std::optional{*percent / 100} : std::nullopt;
}

/// The grammar has no other symbol outside ASCII than the dashes that word processors put for a minus.
bool is_minus(std::string_view symbol) {
  return symbol == "-" || static_cast<unsigned char>(symbol.front()) > 127;
}

Op arithmetic_of(char symbol) {
  switch (symbol) {
    case '+':
      return Op::add;
    case '-':
      return Op::subtract;
    case '*':
      return Op::multiply;
    case '/':
      return Op::divide;
    default:
      return Op::power;
  }
}

}  // namespace

ExprId Binder::bind_literal(const Syntax& syntax) {
  const std::string_view text = text_of(syntax);
  if (syntax.form == Syntax::Form::word) {
    return word(fold_name(text.substr(1, text.size() - 2)));
  }
  if (syntax.form == Syntax::Form::dice) {
    const std::size_t letter = text.find_first_of("dD");
    const double count = letter == 0 ? 1 : parse_number(text.substr(0, letter)).value_or(max_magnitude);
    const double sides =
        text.ends_with('%') ? 100 : parse_number(text.substr(letter + 1)).value_or(max_magnitude);
    return roll(Op::dice, {constant(count), constant(sides)});
  }
  const std::optional<double> number = literal_number(text);
  if (number && is_usable(*number)) return constant(*number);
  return mistake(syntax.span, fmt::format("this number is out of range; the limit is {}", max_magnitude));
}

/// A roll whose arguments are written out is checked now, and any other when it is made.
ExprId Binder::roll(Op op, std::vector<ExprId> operands, Kind kind) {
  const auto is_written = [&](ExprId id) {
    return at(id).op == Op::constant && at(id).kind() == Kind::number;
  };
  if (is_written(operands.front()) && (op == Op::repeat || is_written(operands.back()))) {
    const double first = argument_of(op, at(operands.front()).number);
    const double second = argument_of(op, at(operands.back()).number);
    std::string fault = fault_of_roll(op, first, second);
    if (fault.empty() && op == Op::dice && first > 1 && first * second > max_dice_total) {
      fault = fmt::format("too many dice: the limit on what they may add up to is {}", max_dice_total);
    }
    if (!fault.empty()) return mistake(place_.span, std::move(fault));
  }
  return apply(op, std::move(operands), kind);
}

ExprId Binder::negation(ExprId condition) {
  return apply(Op::equal, {condition, constant(0, Kind::condition)}, Kind::condition);
}

ExprId Binder::bind_prefixed(const Syntax& syntax) {
  const std::string_view symbol = text_of(syntax.parts[0]);
  if (symbol == "+") return bind_as(Kind::number, syntax.parts[1]);
  if (is_minus(symbol)) return apply(Op::subtract, {constant(0), bind_as(Kind::number, syntax.parts[1])});
  return negation(bind_as(Kind::condition, syntax.parts[1]));
}

ExprId Binder::bind_chain(const Syntax& syntax) {
  ExprId left = bind_syntax(syntax.parts[0]);
  for (std::size_t next = 1; next < syntax.parts.size(); next += 2) {
    const Syntax& symbol = syntax.parts[next];
    const Syntax& right = syntax.parts[next + 1];
    const std::string name = is_minus(text_of(symbol)) ? "-" : fold_name(on_one_line(text_of(symbol)));
    if (next > 1 && (name.find_first_of("<>=") != std::string::npos || name.ends_with("in"))) {
      return mistake(symbol.span, "comparisons cannot be strung together; write: a < b and b < c");
    }
    const Span left_span{syntax.span.begin, syntax.parts[next - 1].span.end};
    place_.span.end = right.span.end;
    left = bind_operator(name, left, left_span, right);
  }
  return left;
}

ExprId Binder::bind_operator(const std::string& symbol, ExprId left, Span left_span, const Syntax& right) {
  if (symbol == "==" || symbol == "=") return equality(left, left_span, bind_syntax(right), right.span);
  if (symbol == "!=" || symbol == "<>") return negation(bind_operator("==", left, left_span, right));
  if (symbol == "in") return bind_membership(left, left_span, right);
  if (symbol.ends_with("in")) return negation(bind_membership(left, left_span, right));
  if (at(left).kind() == Kind::list && (symbol == "+" || symbol == "-"))
    return join_lists(symbol == "+" ? Op::concatenate : Op::remove, left, right);
  if (symbol == "and" || symbol == "or") {
    const ExprId first = expect(Kind::condition, left, left_span);
    const ExprId second = bind_as(Kind::condition, right);
    if (symbol == "and")
      return apply(Op::branch, {first, second, constant(0, Kind::condition)}, Kind::condition);
    return apply(Op::branch, {first, constant(1, Kind::condition), second}, Kind::condition);
  }

  // Until a function is called, its parameter may be a list.
  if (at(left).kind() == Kind::unknown && (symbol == "+" || symbol == "-"))
    return apply(Op::add, {left, bind_syntax(right)}, Kind::unknown);
  const ExprId first = expect(Kind::number, left, left_span);
  const ExprId second = bind_as(Kind::number, right);
  const Op comparison = symbol.ends_with('=') ? Op::at_most : Op::less;
  if (symbol.starts_with('<')) return apply(comparison, {first, second}, Kind::condition);
  if (symbol.starts_with('>')) return apply(comparison, {second, first}, Kind::condition);
  return apply(arithmetic_of(symbol[0]), {first, second});
}

ExprId Binder::equality(ExprId left, Span left_span, ExprId right, Span right_span) {
  // A word that is written out is checked against the other's options, and a record goes by its name.
  if (at(left).op == Op::constant && at(left).kind() == Kind::word && at(right).op != Op::constant) {
    std::swap(left, right);
    std::swap(left_span, right_span);
  }
  if (at(left).kind() == Kind::record && at(right).kind() == Kind::word)
    left = expect(Kind::word, left, left_span);
  return apply(Op::equal, {left, expect(Shape{at(left).shape}, right, right_span)}, Kind::condition);
}

ExprId Binder::bind_conditional(const Syntax& syntax) {
  const ExprId condition = bind_as(Kind::condition, syntax.parts[0]);
  const ExprId then = bind_syntax(syntax.parts[1]);
  const ExprId otherwise = bind_syntax(syntax.parts[2]);
  program_->passages[place_.passage].choices.push_back(
      {syntax.span, condition, syntax.parts[1].span, syntax.parts[2].span});
  return apply(Op::branch, {condition, then, otherwise}, common_shape(then, otherwise, syntax.parts[2].span));
}

ExprId Binder::word(const std::string& text) {
  return constant(static_cast<double>(compilation_.words->add(text)), Kind::word);
}

/// Why a value of this shape can never be this word, or "" if it can.
std::string Binder::fault_of_option(const Shape& choice, const std::string& text) const {
  const Field* field = choice.field.get();
  if (field == nullptr || field->type != Type::choice || find_named_value(*field, text) != nullptr) return {};
  return fmt::format("{} is never {}; it is {}", in_quotes(field->name), in_quotes(text),
                     describe_values(*field));
}

}  // namespace battlecalc::formula
