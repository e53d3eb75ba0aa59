#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/checking/binder.hpp"
#include "framework/formula/limits.hpp"

namespace battlecalc::formula {
namespace {

struct BuiltIn {
  std::string_view name;
  std::string_view usage;
  std::size_t least;
  std::size_t most;
  Op op;
  Keep keep = Keep::total;
  Op join = Op::add;
};

constexpr std::array functions{
    BuiltIn{"floor", "floor(x)", 1, 1, Op::floor},
    BuiltIn{"ceil", "ceil(x)", 1, 1, Op::floor},
    BuiltIn{"round", "round(x)", 1, 1, Op::round},
    BuiltIn{"abs", "abs(x)", 1, 1, Op::abs},
    BuiltIn{"sqrt", "sqrt(x)", 1, 1, Op::sqrt},
    BuiltIn{"exp", "exp(x)", 1, 1, Op::exp},
    BuiltIn{"ln", "ln(x)", 1, 1, Op::ln},
    BuiltIn{"mod", "mod(x, divisor)", 2, 2, Op::mod},
    BuiltIn{"min", "min(a, b, ...)", 2, max_length, Op::min},
    BuiltIn{"max", "max(a, b, ...)", 2, max_length, Op::max},
    BuiltIn{"clamp", "clamp(x, low, high)", 3, 3, Op::min},
    BuiltIn{"count", "count(condition, ...)", 1, max_length, Op::add},
    BuiltIn{"chance", "chance(25%)", 1, 1, Op::chance},
    BuiltIn{"uniform", "uniform(low, high)", 2, 2, Op::uniform},
    BuiltIn{"uniform_whole", "uniform_whole(low, high)", 2, 2, Op::uniform_whole},
    BuiltIn{"dice", "dice(count, sides)", 2, 2, Op::dice},
    BuiltIn{"repeat", "repeat(times, formula)", 2, 2, Op::repeat},
    BuiltIn{"highest", "highest(2d20) or highest(4d6, 3)", 1, 2, Op::reading, Keep::highest},
    BuiltIn{"lowest", "lowest(2d20) or lowest(4d6, 3)", 1, 2, Op::reading, Keep::lowest},
    BuiltIn{"nth_highest", "nth_highest(3d6, 2)", 2, 2, Op::reading, Keep::nth_highest},
    BuiltIn{"count_at_least", "count_at_least(5d6, 4)", 2, 2, Op::reading, Keep::count_at_least},
    BuiltIn{"reroll", "reroll(2d6, 2)", 2, 2, Op::dice},
    BuiltIn{"explode", "explode(d6)", 1, 1, Op::dice},
    BuiltIn{"mean", "mean(2d6)", 1, 1, Op::mean},
    BuiltIn{"given", "given(self.level), of a stat whose default is a formula", 1, 1, Op::is_given},
    BuiltIn{"count_of", "count_of(allies) or count_of(enemies, it.ranged)", 1, 2, Op::over},
    BuiltIn{"sum_of", "sum_of(allies, it.cost)", 1, 2, Op::over},
    BuiltIn{"product_of", "product_of(allies, it.aura)", 1, 2, Op::over, {}, Op::multiply},
    BuiltIn{"min_of", "min_of(enemies, it.health)", 1, 2, Op::over, {}, Op::min},
    BuiltIn{"max_of", "max_of(enemies, it.health)", 1, 2, Op::over, {}, Op::max},
    BuiltIn{"any_of", "any_of(enemies, it.taunt)", 1, 2, Op::over, {}, Op::max},
    BuiltIn{"first_of",
            "first_of(self.weapons) or first_of(self.weapons, it.ranged)",
            1,
            2,
            Op::over,
            {},
            Op::it},
    BuiltIn{"most", "most(self.weapons, it.power)", 2, 2, Op::over, {}, Op::it},
    BuiltIn{"least", "least(enemies, it.health)", 2, 2, Op::over, {}, Op::it},
    BuiltIn{"only", "only(self.weapons, it.ranged)", 2, 2, Op::over, {}, Op::concatenate},
    BuiltIn{"one_of", "one_of(self.moves)", 1, 1, Op::item},
    BuiltIn{"item", "item(self.slots, 2)", 2, 2, Op::item},
    BuiltIn{"replace", "replace(self.slots, 2, 0)", 3, 3, Op::item},
};

const BuiltIn* find_function(std::string_view name) {
  const auto found = std::ranges::find(functions, name, &BuiltIn::name);
  return found == functions.end() ? nullptr : &*found;
}

std::string hint_for_function(const std::string& name, const Compilation& known) {
  std::vector<std::string> names;
  names.reserve(functions.size() + known.tables.size());
  for (const BuiltIn& function : functions) names.emplace_back(function.name);
  for (const auto& [table, rows] : known.tables) names.push_back(table);
  for (const auto& [own, function] : known.functions) names.push_back(own);
  // What other languages call them.
  for (const auto& [theirs, ours] : {std::pair{"len", "count_of"},
                                     {"length", "count_of"},
                                     {"size", "count_of"},
                                     {"sum", "sum_of"},
                                     {"any", "any_of"},
                                     {"filter", "only"},
                                     {"choice", "one_of"}}) {
    if (name == theirs) return "; did you mean " + in_quotes(ours) + '?';
  }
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

  if (const auto own = compilation_.functions.find(name); own != compilation_.functions.end()) {
    const Function& function = own->second;
    if (arguments.size() != function.parameters.size()) {
      return mistake(syntax.span, fmt::format("wrong number of arguments; write {}({})", name,
                                              fmt::join(function.parameters, ", ")));
    }
    std::vector<ExprId> values;
    for (const Syntax& argument : arguments) values.push_back(bind_syntax(argument));
    const ExprId result = bind_own_function(function, std::move(values));
    if (at(result).op != Op::constant)
      program_->passages[place_.passage].mentions.push_back({syntax.span, result});
    return result;
  }
  for (const auto& kind : compilation_.schema.records) {
    if (kind->name == name && arguments.size() == 1 && find_function(name) == nullptr)
      return bind_as(Shape{Field{.name = name, .type = Type::record, .record = kind}}, arguments[0]);
  }
  const BuiltIn* function = find_function(name);
  if (function == nullptr) {
    return mistake(syntax.span,
                   "unknown function " + in_quotes(name) + hint_for_function(name, compilation_));
  }
  if (arguments.size() < function->least || arguments.size() > function->most) {
    return mistake(syntax.span, fmt::format("wrong number of arguments; write {}", function->usage));
  }
  if (function->op == Op::reading) return bind_reading(function->keep, arguments);
  if (function->op == Op::over) return bind_loop(name, function->join, arguments);
  if (function->op == Op::item) return bind_list_function(name, arguments);
  if (function->op == Op::mean) return apply(Op::mean, {bind_afresh(arguments[0], -1)});
  if (function->op == Op::is_given) {
    // Such a stat is a branch on whether it is given.
    const Expr stat = at(bind_syntax(arguments[0]));
    if (stat.op == Op::branch && at(stat.operands[0]).op == Op::is_given) return stat.operands[0];
    return stat.kind() == Kind::unknown
               ? constant(0, Kind::unknown)
               : mistake(arguments[0].span, fmt::format("write {}", function->usage));
  }
  if (name == "reroll") return bind_rethrow(Again::low, arguments);
  if (name == "explode") return bind_rethrow(Again::top, arguments);
  if (function->op != Op::repeat) return bind_function(name, arguments);
  const ExprId times = bind_as(Kind::number, arguments[0]);
  return roll(Op::repeat, {times, bind_afresh(arguments[1], place_.view.repetition < 0 ? -1 : 1)});
}

ExprId Binder::bind_own_function(const Function& function, std::vector<ExprId> values) {
  if (std::ranges::count(in_progress_, &function.body) > 0)
    return mistake(place_.span, in_quotes(function.body.source->label) + " calls itself, in a cycle");
  Place inside{.view = place_.view, .innermost = place_.innermost};
  for (std::size_t index = 0; index < values.size(); ++index) {
    const ExprId value = at(values[index]).op == Op::constant ? values[index] : once(values[index]);
    inside.arguments.push_back({function.parameters[index], value, place_.view.repetition});
  }
  in_progress_.push_back(&function.body);
  const ExprId result = bind_written(function.body, std::move(inside));
  in_progress_.pop_back();
  return result;
}

void Binder::check(const Function& function) {
  program_->passages.push_back({function.body.source});
  place_ = {.passage = program_->passages.size() - 1};
  bind_own_function(function, std::vector(function.parameters.size(), constant(0, Kind::unknown)));
}

ExprId Binder::bind_function(const std::string& name, Arguments arguments) {
  std::vector<ExprId> values;
  for (const Syntax& argument : arguments) {
    values.push_back(bind_as(name == "count" ? Kind::condition : Kind::number, argument));
  }
  const auto negative = [&](ExprId id) { return apply(Op::subtract, {constant(0), id}); };
  if (name == "ceil") return negative(apply(Op::floor, {negative(values[0])}));
  if (name == "clamp") return apply(Op::min, {apply(Op::max, {values[0], values[1]}), values[2]});

  const Op op = find_function(name)->op;
  if (is_roll(op)) return roll(op, values, op == Op::chance ? Kind::condition : Kind::number);
  if (takes_one_value(op)) return apply(op, values);
  if (values.size() == 1) values.push_back(constant(0));
  ExprId result = values[0];
  for (const ExprId value : std::span{values}.subspan(1)) result = apply(op, {result, value});
  return result;
}

/// A number or a condition with rolls of its own. `sign` is -1 where they are never made.
ExprId Binder::bind_afresh(const Syntax& syntax, int sign) {
  const int outer = std::exchange(place_.view.repetition, sign * ++repetitions_);
  const ExprId each = bind_syntax(syntax);
  place_.view.repetition = outer;
  return at(each).kind() > Kind::condition ? expect(Kind::number, each, syntax.span) : each;
}

ExprId Binder::bind_rethrow(Again again, Arguments arguments) {
  Expr dice = at(bind_syntax(arguments[0]));
  if (dice.kind() == Kind::unknown) return constant(0, Kind::unknown);
  if (dice.op < Op::dice || dice.op > Op::dice_of || dice.again != Again::never) {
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

ExprId Binder::bind_reading(Keep keep, Arguments arguments) {
  ExprId pool = bind_syntax(arguments[0]);
  const ExprId parameter = arguments.size() > 1 ? bind_as(Kind::number, arguments[1]) : constant(1);
  if (at(parameter).has_dice()) return mistake(arguments[1].span, "this cannot be left to chance");
  if (at(pool).kind() == Kind::unknown) return pool;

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
