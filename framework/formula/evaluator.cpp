#include "framework/formula/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "framework/document/names.hpp"
#include "framework/formula/arithmetic.hpp"
#include "framework/model/format.hpp"

namespace battlecalc::formula {

Evaluator::Evaluator(const Program& program, const Context& context, const std::optional<Blow>& blow)
    : program_(program), context_(context), blow_(blow.value_or(Blow{})) {
  std::fill_n(slots_.begin(), program.slots, Slot{no_value, 0});
  if (blow && !program.shared_slots.empty()) recall_shared_rolls();
}

double Evaluator::work_out(const Expr& expr) {
  --steps_left_;
  switch (expr.op) {
    case Op::stat:
    case Op::rule:
      return given(expr).number;
    case Op::choice:
    case Op::rule_choice:
      return code_of_choice(expr);
    case Op::is_given:
      return fighter(expr).stats().find(expr.name) != nullptr ? 1 : 0;
    case Op::health:
      return fighter(expr).health();
    case Op::status:
      return fighter(expr).status(static_cast<int>(expr.slot));
    case Op::is_attacker:
      return fighter(expr).side() == Side::attacker ? 1 : 0;
    case Op::landed:
      return blow_.landed ? 1 : 0;
    case Op::critical:
      return blow_.critical ? 1 : 0;
    case Op::damage:
      return blow_.damage;
    case Op::metric:
      return metric(expr);
    case Op::let:
      return named(expr);
    case Op::reading:
      return held(program_[expr.operands[0]], expr.slot);
    case Op::branch:
    case Op::look_up:
      return number(chosen(expr, number(expr.operands[0])));
    default:
      break;
  }
  const double left = number(expr.operands[0]);
  return checked(expr, left, takes_two_numbers(expr.op) ? number(expr.operands[1]) : 0);
}

const Value& Evaluator::given(const Expr& expr) {
  const bool is_rule = expr.op == Op::rule || expr.op == Op::rule_choice || expr.op == Op::dice_rule;
  const Value* value = (is_rule ? context_.rules : fighter(expr).stats()).find(expr.name);
  if (value == nullptr) fail(expr, fmt::format("the scenario must give '{}'", expr.name));
  return *value;
}

double Evaluator::code_of_choice(const Expr& expr) {
  const std::string& option = given(expr).text;
  auto found = std::ranges::find(program_.words, option);
  if (found == program_.words.end()) found = std::ranges::find(program_.words, fold_name(option));
  if (found == program_.words.end()) fail(expr, fmt::format("'{}' is no option of '{}'", option, expr.name));
  return static_cast<double>(found - program_.words.begin());
}

double Evaluator::metric(const Expr& expr) {
  const std::optional<double> value = (*metrics_)[expr.name];
  if (!value) fail(expr, expr.name + " has no value");
  return *value;
}

double Evaluator::named(const Expr& let) {
  if (let.is_held) return held(let, let.slot);
  Slot& slot = slots_[let.slot];
  if (slot.stamp == 0 || (let.varies && slot.stamp != turn_)) slot = {number(let.operands[0]), turn_};
  return slot.value;
}

double Evaluator::held(const Expr& let, std::size_t slot) {
  // A roll that could not be made is a mistake only now that it is used. Trying again says why.
  if (slots_[slot].value == no_value) {
    if (!only_looking_) ways_to_fall(let);
    fail(let, "a roll that cannot be made");
  }
  return slots_[slot].value;
}

double Evaluator::checked(const Expr& expr, double left, double right) {
  const double result = calculate(expr.op, left, right);
  if (!is_usable(result)) fail_to_calculate(expr, left, right);
  return result;
}

void Evaluator::fail_to_calculate(const Expr& expr, double left, double right) {
  fail(expr, why_unusable(expr.op, left, right));
}

ExprId Evaluator::cell_of(const Expr& expr, double key) {
  const Kind kind = program_[expr.operands[0]].kind;
  const Op fits = kind == Kind::number ? Op::at_most : Op::equal;
  for (std::size_t row = expr.keys.size(); row > 0; --row, --steps_left_) {
    if (calculate(fits, expr.keys[row - 1], key) != 0) return expr.operands[row];
  }
  if (expr.operands.size() == expr.keys.size() + 1) {
    fail(expr, fmt::format("the table '{}' has no row for {}", expr.name, show_value(program_, kind, key)));
  }
  return expr.operands.back();
}

std::optional<double> Evaluator::known_value(ExprId id) {
  const Expr& expr = program_[id];
  if (expr.random) return std::nullopt;
  const bool was_looking = std::exchange(only_looking_, true);
  std::optional<double> value;
  try {
    value = number(id);
  } catch (const BadInput&) {
    value.reset();
  }
  only_looking_ = was_looking;
  return value;
}

void Evaluator::fail(std::size_t passage, Span span, const std::string& cause) {
  if (only_looking_) throw BadInput(cause);

  const auto& source = program_.passages[passage].source;
  std::vector<std::string> values;
  for (const auto& [at, meaning] : program_.passages[passage].mentions) {
    if (at.begin < span.begin || at.end > span.end) continue;
    if (const auto value = known_value(meaning)) {
      std::string line =
          fmt::format("{} is {}", (*source)[at], show_value(program_, program_[meaning].kind, *value));
      if (std::ranges::find(values, line) == values.end()) values.push_back(std::move(line));
    }
  }
  std::string message =
      fmt::format("{}, in '{}' for the {}", cause, source->label, name_of(context_.self.side()));
  if (!values.empty()) message += fmt::format(", where {}", fmt::join(values, ", "));
  throw BadInput({problem_at(*source, span.begin, std::move(message))});
}

std::string show_value(const Program& program, Kind kind, double value) {
  if (kind == Kind::condition) return value != 0 ? "true" : "false";
  if (kind == Kind::word) return '"' + program.words[static_cast<std::size_t>(value)] + '"';
  return format_number(value);
}

}  // namespace battlecalc::formula
