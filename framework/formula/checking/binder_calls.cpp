#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/checking/binder.hpp"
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
    Function{"exp", "exp(x)", 1, 1, Op::exp},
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
    Function{"reroll", "reroll(2d6, 2)", 2, 2, Op::dice},
    Function{"explode", "explode(d6)", 1, 1, Op::dice},
    Function{"count_of", "count_of(allies) or count_of(enemies, it.ranged)", 1, 2, Op::sum_of},
    Function{"sum_of", "sum_of(allies, it.cost)", 2, 2, Op::sum_of},
    Function{"min_of", "min_of(enemies, it.health)", 2, 2, Op::min_of},
    Function{"max_of", "max_of(enemies, it.health)", 2, 2, Op::max_of},
};

const Function* find_function(std::string_view name) {
  const auto found = std::ranges::find(functions, name, &Function::name);
  return found == functions.end() ? nullptr : &*found;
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
  if (is_over_units(function->op)) return bind_over_units(function->op, name == "count_of", arguments);
  if (name == "reroll" || name == "explode")
    return bind_rethrow(name == "reroll" ? Again::low : Again::top, arguments);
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

ExprId Binder::bind_rethrow(Again again, std::span<const Syntax> arguments) {
  Expr dice = at(bind_syntax(arguments[0]));
  if (dice.kind == Kind::unknown) return constant(0, Kind::unknown);
  if (dice.op < Op::dice || dice.op > Op::dice_rule || dice.again != Again::never) {
    return mistake(arguments[0].span, "expected plain dice here: 2d6, dice(count, sides), or a stat of dice");
  }
  dice.again = again;
  if (again == Again::low) {
    dice.operands.push_back(bind_as(Kind::number, arguments[1]));
    if (at(dice.operands.back()).has_dice())
      return mistake(arguments[1].span, "this cannot be left to chance");
  }
  compilation_.explodes = compilation_.explodes || again == Again::top;
  return add(std::move(dice));
}

ExprId Binder::bind_over_units(Op op, bool counts, std::span<const Syntax> arguments) {
  const std::vector<std::string> groups{"allies", "enemies", "allies_ahead", "fallen_allies"};
  const std::string name = fold_name(text_of(arguments[0]));
  const auto found = std::ranges::find(groups, name);
  if (found == groups.end()) {
    return mistake(arguments[0].span, "expected " + list_in_words(groups, "or") + did_you_mean(name, groups));
  }

  const View view = place_.view;
  const Group group{static_cast<Group::Of>(found - groups.begin()), !view.before_fight,
                    next_it(std::max({view.self, view.target, place_.it.value_or(Who::self)}))};
  ExprId each = constant(1);
  if (arguments.size() > 1) {
    const std::optional<Who> outer = std::exchange(place_.it, group.it);
    each = bind_as(counts ? Kind::condition : Kind::number, arguments[1]);
    place_.it = outer;
    if (at(each).has_dice()) return mistake(arguments[1].span, "this cannot be left to chance");
  }
  if (view.before_fight && group.of == Group::Of::fallen_allies) return constant(0);
  return add({.op = op, .who = view.self, .group = group, .operands = {each}});
}

ExprId Binder::bind_reading(Keep keep, std::span<const Syntax> arguments) {
  ExprId pool = bind_syntax(arguments[0]);
  const ExprId parameter = arguments.size() > 1 ? bind_as(Kind::number, arguments[1]) : constant(1);
  if (at(parameter).has_dice()) return mistake(arguments[1].span, "this cannot be left to chance");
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
