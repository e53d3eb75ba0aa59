#include <fmt/format.h>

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
    return constant(code_of(fold_name(text.substr(1, text.size() - 2))), Kind::word);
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
  const auto is_written = [&](ExprId id) { return at(id).op == Op::constant && at(id).kind == Kind::number; };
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
    if (next > 1 && text_of(symbol).find_first_of("<>=") != std::string_view::npos) {
      return mistake(symbol.span, "comparisons cannot be strung together; write: a < b and b < c");
    }
    const Span left_span{syntax.span.begin, syntax.parts[next - 1].span.end};
    place_.span.end = right.span.end;
    left =
        bind_operator(is_minus(text_of(symbol)) ? "-" : fold_name(text_of(symbol)), left, left_span, right);
  }
  return left;
}

ExprId Binder::bind_operator(const std::string& symbol, ExprId left, Span left_span, const Syntax& right) {
  if (symbol == "==" || symbol == "=") return bind_equality(left, left_span, right);
  if (symbol == "!=" || symbol == "<>") return negation(bind_equality(left, left_span, right));

  if (symbol == "and" || symbol == "or") {
    const ExprId first = expect(Kind::condition, left, left_span);
    const ExprId second = bind_as(Kind::condition, right);
    if (symbol == "and")
      return apply(Op::branch, {first, second, constant(0, Kind::condition)}, Kind::condition);
    return apply(Op::branch, {first, constant(1, Kind::condition), second}, Kind::condition);
  }

  const ExprId first = expect(Kind::number, left, left_span);
  const ExprId second = bind_as(Kind::number, right);
  const Op comparison = symbol.ends_with('=') ? Op::at_most : Op::less;
  if (symbol.starts_with('<')) return apply(comparison, {first, second}, Kind::condition);
  if (symbol.starts_with('>')) return apply(comparison, {second, first}, Kind::condition);
  return apply(arithmetic_of(symbol[0]), {first, second});
}

ExprId Binder::bind_equality(ExprId left, Span left_span, const Syntax& right) {
  const ExprId other = bind_as(at(left).kind, right);
  const auto check_option = [&](ExprId choice, ExprId word, Span span) {
    if (at(word).op != Op::constant || at(word).kind != Kind::word) return;
    std::string fault = fault_of_option(choice, program_->words[static_cast<std::size_t>(at(word).number)]);
    if (!fault.empty()) mistake(span, std::move(fault));
  };
  check_option(left, other, right.span);
  check_option(other, left, left_span);
  return apply(Op::equal, {left, other}, Kind::condition);
}

ExprId Binder::bind_conditional(const Syntax& syntax) {
  const ExprId condition = bind_as(Kind::condition, syntax.parts[0]);
  const ExprId then = bind_syntax(syntax.parts[1]);
  const ExprId otherwise = bind_syntax(syntax.parts[2]);
  program_->passages[place_.passage].choices.push_back(
      {syntax.span, condition, syntax.parts[1].span, syntax.parts[2].span});
  return apply(Op::branch, {condition, then, otherwise},
               common_kind(at(then).kind, otherwise, syntax.parts[2].span));
}

double Binder::code_of(const std::string& word) {
  std::vector<std::string>& words = program_->words;
  const auto code = std::ranges::find(words, word) - words.begin();
  if (code == std::ssize(words)) words.push_back(word);
  return static_cast<double>(code);
}

/// Why `choice` can never be `word`, or "" if it can or is no plain stat or rule.
std::string Binder::fault_of_option(ExprId choice, const std::string& word) const {
  while (at(choice).op == Op::let) choice = at(choice).operands[0];
  const Expr& expr = at(choice);
  if (expr.op != Op::choice && expr.op != Op::rule_choice) return {};
  const Schema& schema = compilation_.schema;
  const Field& field = *find_field(expr.op == Op::choice ? schema.stats : schema.rules, expr.name);
  if (field.type == Type::text || find_named_value(field, word) != nullptr) return {};
  return fmt::format("{} is never {}; it is {}", in_quotes(field.name), in_quotes(word),
                     describe_values(field));
}

}  // namespace battlecalc::formula
