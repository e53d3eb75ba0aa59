#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/binder.hpp"
#include "framework/formula/limits.hpp"

namespace battlecalc::formula {
namespace {

struct Function {
  std::string_view name;
  std::string_view usage;
  std::size_t least;
  std::size_t most;
  Op op;
  Keep keep = Keep::total;
};

constexpr std::array functions{
    Function{"floor", "floor(x)", 1, 1, Op::floor},
    Function{"ceil", "ceil(x)", 1, 1, Op::floor},
    Function{"round", "round(x)", 1, 1, Op::round},
    Function{"abs", "abs(x)", 1, 1, Op::abs},
    Function{"sqrt", "sqrt(x)", 1, 1, Op::sqrt},
    Function{"ln", "ln(x)", 1, 1, Op::ln},
    Function{"mod", "mod(x, divisor)", 2, 2, Op::mod},
    Function{"min", "min(a, b, ...)", 2, max_length, Op::min},
    Function{"max", "max(a, b, ...)", 2, max_length, Op::max},
    Function{"clamp", "clamp(x, low, high)", 3, 3, Op::min},
    Function{"count", "count(condition, ...)", 1, max_length, Op::add},
    Function{"chance", "chance(25%)", 1, 1, Op::chance},
    Function{"uniform", "uniform(low, high)", 2, 2, Op::uniform},
    Function{"uniform_whole", "uniform_whole(low, high)", 2, 2, Op::uniform_whole},
    Function{"dice", "dice(count, sides)", 2, 2, Op::dice},
    Function{"repeat", "repeat(times, formula)", 2, 2, Op::repeat},
    Function{"highest", "highest(2d20) or highest(4d6, 3)", 1, 2, Op::reading, Keep::highest},
    Function{"lowest", "lowest(2d20) or lowest(4d6, 3)", 1, 2, Op::reading, Keep::lowest},
    Function{"nth_highest", "nth_highest(3d6, 2)", 2, 2, Op::reading, Keep::nth_highest},
    Function{"count_at_least", "count_at_least(5d6, 4)", 2, 2, Op::reading, Keep::count_at_least},
};

const Function* find_function(std::string_view name) {
  const auto* found = std::ranges::find(functions, name, &Function::name);
  return found == functions.end() ? nullptr : found;
}

std::string hint_for_function(const std::string& name, const Compilation& known) {
  std::vector<std::string> names;
  names.reserve(functions.size() + known.tables.size());
  for (const Function& function : functions) names.emplace_back(function.name);
  for (const auto& [table, rows] : known.tables) names.push_back(table);
  const std::string hint = did_you_mean(name, names);
  return hint.empty() ? "; there are " + list_in_words(names, "and", names.size()) : hint;
}

}  // namespace

ExprId Binder::bind_call(const Syntax& syntax) {
  const std::string name = fold_name(text_of(syntax.parts[0]));
  const auto arguments = std::span{syntax.parts}.subspan(1);

  // The author's tables come first, so that a function added later cannot change what a file means.
  if (const auto table = compilation_.tables.find(name); table != compilation_.tables.end()) {
    return bind_look_up(name, table->second, arguments);
  }

  const Function* function = find_function(name);
  if (function == nullptr) {
    return mistake(syntax.span,
                   "unknown function " + in_quotes(name) + hint_for_function(name, compilation_));
  }
  if (arguments.size() < function->least || arguments.size() > function->most) {
    return mistake(syntax.span, fmt::format("wrong number of arguments; write {}", function->usage));
  }
  if (function->op == Op::reading) return bind_reading(function->keep, arguments);
  return function->op == Op::repeat ? bind_repeat(arguments) : bind_function(name, arguments);
}

ExprId Binder::bind_function(const std::string& name, std::span<const Syntax> arguments) {
  std::vector<ExprId> values;
  for (const Syntax& argument : arguments) {
    values.push_back(bind_as(name == "count" ? Kind::condition : Kind::number, argument));
  }
  const auto negative = [&](ExprId id) { return apply(Op::subtract, {constant(0), id}); };
  if (name == "ceil") return negative(apply(Op::floor, {negative(values[0])}));
  if (name == "clamp") return apply(Op::min, {apply(Op::max, {values[0], values[1]}), values[2]});

  const Op op = find_function(name)->op;
  if (is_roll(op)) return roll(op, values, op == Op::chance ? Kind::condition : Kind::number);
  if (takes_one_number(op)) return apply(op, values);
  if (values.size() == 1) values.push_back(constant(0));
  ExprId result = values[0];
  for (const ExprId value : std::span{values}.subspan(1)) result = apply(op, {result, value});
  return result;
}

ExprId Binder::bind_repeat(std::span<const Syntax> arguments) {
  const ExprId times = bind_as(Kind::number, arguments[0]);
  const int outer = std::exchange(place_.view.repetition, ++repetitions_);
  ExprId each = bind_syntax(arguments[1]);
  place_.view.repetition = outer;
  if (at(each).kind == Kind::word) each = expect(Kind::number, each, arguments[1].span);
  return roll(Op::repeat, {times, each});
}

ExprId Binder::bind_reading(Keep keep, std::span<const Syntax> arguments) {
  ExprId pool = bind_syntax(arguments[0]);
  const ExprId parameter = arguments.size() > 1 ? bind_as(Kind::number, arguments[1]) : constant(1);
  if (at(parameter).has_dice) return mistake(arguments[1].span, "this cannot be left to chance");
  if (at(pool).kind == Kind::unknown) return pool;

  if (at(pool).op == Op::dice) pool = once(pool);
  while (at(pool).op == Op::let && at(at(pool).operands[0]).op == Op::let) pool = at(pool).operands[0];
  if (at(pool).op != Op::let || at(at(pool).operands[0]).op != Op::dice) {
    return mistake(
        arguments[0].span,
        "expected a pool of dice: 3d6, dice(count, sides), or a name for one; for numbers use max or min");
  }

  std::vector<Reading>& readings = program_->exprs[pool].readings;
  auto same = std::ranges::find_if(readings, [&](const Reading& reading) {
    const Expr& other = at(reading.parameter);
    return reading.keep == keep && other.op == Op::constant && at(parameter).op == Op::constant &&
           other.number == at(parameter).number;
  });
  if (same == readings.end()) same = readings.insert(same, {keep, parameter, program_->slots++});
  return add({.op = Op::reading, .slot = same->slot, .operands = {pool}});
}

}  // namespace battlecalc::formula
