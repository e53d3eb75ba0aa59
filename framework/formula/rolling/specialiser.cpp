#include "framework/formula/rolling/specialiser.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "framework/formula/running/arithmetic.hpp"
#include "framework/formula/running/evaluator.hpp"

namespace battlecalc::formula {
namespace {

constexpr int most_values_in_a_table = 256;

NodeId as_id(std::size_t index) { return static_cast<NodeId>(index); }
NodeId as_id(Who who) { return static_cast<NodeId>(who); }

}  // namespace

Specialiser::Specialiser(const Program& program, const Binding& binding, Roller& roller)
    : program_(program), binding_(binding), roller_(roller), entries_(static_cast<std::size_t>(Who::it)) {
  constexpr std::size_t usual_length = 32;
  roller_.code_.reserve(usual_length);
  entries_[0].assign(binding.self.begin(), binding.self.end());
  entries_[1].assign(binding.target.begin(), binding.target.end());
}

const std::vector<int>& Specialiser::entries_of(Who who) {
  std::vector<int>& entries = entries_[static_cast<std::size_t>(who)];
  const Cast& cast = binding_.cast;
  if (!entries.empty()) return entries;
  for (int wave = 0; wave < (who == Who::attacker ? 1 : cast.waves()); ++wave) {
    const int first = cast.units_of(who == Who::attacker ? Side::attacker : Side::defender, wave).first;
    entries.push_back(cast.entry_of[static_cast<std::size_t>(first)]);
  }
  return entries;
}

std::vector<NodeId> Specialiser::parts(std::span<const ExprId> ids) {
  local_.clear();
  std::vector<NodeId> nodes;
  for (const ExprId id : ids) nodes.push_back(compile(id));
  return nodes;
}

NodeId Specialiser::add(const Instruction& instruction) {
  if (roller_.code_.size() == longest) throw TooLong{};
  roller_.code_.push_back(instruction);
  return as_id(roller_.code_.size() - 1);
}

NodeId Specialiser::compile(ExprId id) {
  const Expr& expr = program_[id];
  if (expr.op == Op::constant) return constant(expr.number);
  if (expr.op <= Op::is_summoned) return fact(expr);
  if (expr.op <= Op::damage) return state(expr);
  if (takes_one_value(expr.op) || takes_two_values(expr.op)) {
    const NodeId left = compile(expr.operands[0]);
    return arithmetic(expr.op, left, takes_two_values(expr.op) ? compile(expr.operands[1]) : left);
  }
  switch (expr.op) {
    case Op::over:
      return over(expr);
    case Op::mean:
      return mean(compile(expr.operands[0]));
    case Op::let:
      if (expr.readings.empty()) return named(id).node;
      // A pool that only shares its throw has no total.
      return reading(id, std::ranges::count(expr.readings, expr.slot, &Reading::slot) > 0
                             ? expr.slot
                             : expr.readings.front().slot);
    case Op::reading:
      return reading(expr.operands[0], expr.slot);
    case Op::branch:
      return branch(expr);
    case Op::look_up:
      return look_up(expr);
    case Op::dice:
    case Op::dice_of:
      return dice(expr);
    case Op::repeat:
      return repeat(expr);
    default:
      break;
  }
  const NodeId first = compile(expr.operands.front());
  return roll(expr.op, first, expr.op == Op::chance ? first : compile(expr.operands.back()));
}

NodeId Specialiser::fact(const Expr& expr) {
  const auto of = [&](int entry) {
    return fact_of(expr, binding_.cast, entry, binding_.catalog).value_or(NAN);
  };
  const std::vector<int>& entries = entries_of(expr.who);
  const double first = of(entries.front());
  const bool is_of_a_unit = expr.op != Op::rule && expr.op != Op::datum && expr.op != Op::shared;
  const auto agrees = [&](int entry) { return entry == entries.front() || of(entry) == first; };
  if (!is_of_a_unit || std::ranges::all_of(entries, agrees))
    return std::isnan(first) ? add({Op::invalid}) : constant(first);

  const std::size_t start = roller_.facts_.size();
  roller_.facts_.resize(start + static_cast<std::size_t>(entries.back()) + 1);
  NodeId missing = 0;
  for (const int entry : entries)
    missing += is_usable(roller_.facts_[start + static_cast<std::size_t>(entry)] = of(entry)) ? 0U : 1U;
  return add({Op::by_entry, as_id(expr.who), as_id(start), missing});
}

NodeId Specialiser::status(const Expr& expr) {
  const Layout& layout = binding_.layout;
  const std::size_t word = expr.op == Op::health ? 0 : layout.word_of[expr.slot];
  if (expr.op != Op::health && word == 0) return fact(expr);
  if (expr.op == Op::shared) {
    const Side side = expr.is_of_enemy ? opponent(side_of(expr.who)) : side_of(expr.who);
    const int record = Layout::record_of(layout.holder_of[expr.slot], side);
    return add({.op = Op::shared, .second = as_id(word), .value = static_cast<double>(record)});
  }
  const Op op =
      expr.who > Who::target ? Op::status : (expr.who == Who::self ? Op::self_word : Op::target_word);
  return add({op, as_id(expr.who), as_id(word)});
}

NodeId Specialiser::state(const Expr& expr) {
  const auto who = static_cast<std::size_t>(expr.who);
  if (expr.op <= Op::shared) return status(expr);
  if (expr.op == Op::is_benched && binding_.layout.benched == 0) return constant(0);
  if (expr.op == Op::it && items_[who]) return *items_[who];
  if (expr.op == Op::local) {
    const bool is_known = expr.slot < binding_.locals.size() && binding_.locals[expr.slot];
    return is_known ? constant(*binding_.locals[expr.slot]) : add({Op::local, as_id(expr.slot)});
  }
  if (expr.op == Op::place && binding_.layout.place == 0 && entries_of(expr.who).size() == 1) {
    const Entry& entry = binding_.cast[entries_of(expr.who).front()];
    if (entry.count == 1) return constant(entry.first_place);
  }
  return add({expr.op, as_id(expr.who)});
}

const Specialiser::Named& Specialiser::named(ExprId id) {
  const Expr& let = program_[id];
  const bool is_shared = std::ranges::any_of(
      program_.shared_rolls, [&](const auto& stage) { return std::ranges::count(stage.second, id) > 0; });
  std::map<ExprId, Named>& names = is_shared ? shared_ : local_;
  if (const auto known = names.find(id); known != names.end()) return known->second;
  if (!let.readings.empty()) {
    const std::size_t index = pool(let);
    return names[id] = {.pool = index};
  }

  NodeId node = compile(let.operands[0]);
  if (const Op op = roller_[node].op; op > Op::reading && op != Op::self_word && op != Op::target_word) {
    node = add({Op::let, node, slot_count()});
    roller_.slots_.emplace_back();
  }
  return names[id] = {node};
}

NodeId Specialiser::reading(ExprId let, std::size_t slot) {
  const std::vector<Reading>& readings = program_[let].readings;
  const std::size_t index = named(let).pool;
  const auto which =
      static_cast<NodeId>(std::ranges::find(readings, slot, &Reading::slot) - readings.begin());
  return add({Op::reading, as_id(index), roller_.pools_[index].first_slot + which});
}

std::size_t Specialiser::pool(const Expr& let) {
  const Expr& dice = program_[let.operands[0]];
  Roller::Pool made{compile(dice.operands[0]), compile(dice.operands[1]),
                    dice.again == Again::low ? compile(dice.operands.back()) : constant(0),
                    dice.again == Again::top};
  for (const Reading& each : let.readings) made.questions.push_back({each.keep, compile(each.parameter)});
  made.first_slot = slot_count();
  roller_.slots_.resize(roller_.slots_.size() + let.readings.size());
  roller_.pools_.push_back(std::move(made));
  return roller_.pools_.size() - 1;
}

NodeId Specialiser::branch(const Expr& expr) {
  const NodeId condition = compile(expr.operands[0]);
  if (is_constant(condition)) return compile(expr.operands[roller_[condition].value != 0 ? 1 : 2]);
  const NodeId then = compile(expr.operands[1]);
  const NodeId otherwise = compile(expr.operands[2]);
  if (is_constant(then) && is_constant(otherwise)) {
    if (roller_[then].value == roller_[otherwise].value) return then;
    if (roller_[then].value == 1 && roller_[otherwise].value == 0) return condition;
  }
  return add({Op::branch, condition, then, otherwise});
}

NodeId Specialiser::look_up(const Expr& expr) {
  const NodeId key = compile(expr.operands[0]);
  const auto cell = [&](std::size_t row) {
    return row + 1 < expr.operands.size() ? compile(expr.operands[row + 1]) : add({Op::invalid});
  };
  Roller::LookUp table{program_[expr.operands[0]].kind() == Kind::number ? Op::at_most : Op::equal,
                       expr.keys};
  if (is_constant(key)) return cell(row_of(table.keys, table.fits, roller_[key].value));
  for (std::size_t row = 0; row <= expr.keys.size(); ++row) table.cells.push_back(cell(row));
  roller_.look_ups_.push_back(std::move(table));
  return add({Op::look_up, key, as_id(roller_.look_ups_.size() - 1)});
}

NodeId Specialiser::arithmetic(Op op, NodeId left, NodeId right) {
  const double number = roller_[right].value;
  if (is_constant(left) && is_constant(right)) {
    const double first = roller_[left].value;
    const double result =
        needs_catalog(op) ? calculate_in(binding_.catalog, op, first, number) : calculate(op, first, number);
    return is_usable(result) ? constant(result) : add({Op::invalid});
  }
  const auto is = [&](NodeId node, double value) {
    return is_constant(node) && roller_[node].value == value;
  };
  const bool adds = op == Op::add || op == Op::concatenate;
  const bool scales = op == Op::multiply || op == Op::divide;
  if (((adds || op == Op::subtract) && is(right, 0)) || (scales && is(right, 1))) return left;
  if ((adds && is(left, 0)) || (op == Op::multiply && is(left, 1))) return right;
  if ((op == Op::contains || op == Op::item) && is(left, 0)) return left;
  if (const auto results = needs_catalog(op) ? std::nullopt : table_of_results(op, left, right))
    return *results;
  return add({op, left, right});
}

/// Throws TooLong where the mean does not follow from those of the parts, which leaves it to be summed.
NodeId Specialiser::mean(NodeId node) {
  if (!has_chance(node)) return node;
  const auto [op, first, second, third, value] = roller_[node];
  const bool is_plain = value == 0 && is_constant(third) && roller_[third].value == 0;
  if (op == Op::drawn) return constant(roller_.dice_[first].mean());
  if (op == Op::let || op == Op::chance) return mean(first);
  if (op == Op::dice_of && is_plain && !has_chance(first)) return arithmetic(Op::mean_of_dice, first, first);
  if (op == Op::dice && is_plain && !has_chance(second)) {
    const NodeId each = arithmetic(Op::divide, arithmetic(Op::add, second, constant(1)), constant(2));
    return arithmetic(Op::multiply, mean(first), each);
  }
  if (op == Op::branch && !has_chance(first)) return add({Op::branch, first, mean(second), mean(third)});
  const bool scales = (op == Op::multiply || op == Op::repeat) && !(has_chance(first) && has_chance(second));
  if (!scales && op != Op::add && op != Op::subtract && (op != Op::divide || has_chance(second)))
    throw TooLong{};
  const NodeId left = mean(first);
  return arithmetic(scales ? Op::multiply : op, left, mean(second));
}

/// A table that is drawn from only here, and a constant, make another table.
std::optional<NodeId> Specialiser::table_of_results(Op op, NodeId left, NodeId right) {
  const NodeId drawn = is_constant(left) ? right : left;
  if (roller_[drawn].op != Op::drawn || (left != right && !is_constant(left) && !is_constant(right)))
    return std::nullopt;
  const Distribution& values = roller_.dice_[roller_[drawn].first];
  if (values.pieces().size() > most_values_in_a_table) return std::nullopt;
  std::vector<Piece> results = values.pieces();
  for (Piece& piece : results) {
    const auto operand = [&](NodeId node) { return node == drawn ? piece.low : roller_[node].value; };
    piece.low = piece.high = calculate(op, operand(left), operand(right));
    // A distribution would tidy a fraction, which the other engine leaves as it is.
    if (!is_usable(piece.low) || !is_whole_number(piece.low)) return std::nullopt;
  }
  return table(Distribution{std::move(results)});
}

NodeId Specialiser::table(const Distribution& values) {
  if (values.pieces().size() == 1) return constant(values.min());
  roller_.dice_.push_back(values);
  return add({Op::drawn, as_id(roller_.dice_.size() - 1)});
}

NodeId Specialiser::dice(const Expr& expr) {
  constexpr double most_pips_in_a_table = 400;
  const NodeId rethrown = expr.again == Again::low ? compile(expr.operands.back()) : constant(0);
  const Rethrow rethrow{roller_[rethrown].value, expr.again == Again::top};
  try {
    if (expr.op != Op::dice) {
      const NodeId held = compile(expr.operands[0]);
      const double code = roller_[held].value;
      if (!is_constant(held) || !is_constant(rethrown))
        return add({Op::dice_of, held, held, rethrown, rethrow.explodes ? 1.0 : 0.0});
      return code == 0 ? held : table(roll_dice(binding_.catalog.word(code), rethrow));
    }
    const NodeId count = compile(expr.operands[0]);
    const NodeId sides = compile(expr.operands[1]);
    const double dice = argument_of(Op::dice, roller_[count].value);
    const double top = argument_of(Op::dice, roller_[sides].value);
    if (is_constant(count) && is_constant(sides) && is_constant(rethrown) && can_roll(Op::dice, dice, top) &&
        dice * top <= most_pips_in_a_table && top <= most_pips_in_a_table) {
      return table(roll_dice(static_cast<std::int64_t>(dice), static_cast<std::int64_t>(top), rethrow));
    }
    return add({Op::dice, count, sides, rethrown, rethrow.explodes ? 1.0 : 0.0});
  } catch (const BadInput&) {
    return add({Op::invalid});
  }
}

NodeId Specialiser::roll(Op op, NodeId first, NodeId second) {
  const double low = argument_of(op, roller_[first].value);
  const double high = argument_of(op, roller_[second].value);
  if (is_constant(first) && is_constant(second) && can_roll(op, low, high)) {
    if (op == Op::chance) return table(Distribution{{{0, 0, 1 - low}, {1, 1, low}}});
    if (low == high) return constant(low);
    if (op == Op::uniform_whole && high - low < most_values_in_a_table) {
      return table(
          Distribution::uniform_whole(static_cast<std::int64_t>(low), static_cast<std::int64_t>(high)));
    }
  }
  return add({op, first, second});
}

NodeId Specialiser::repeat(const Expr& expr) {
  const NodeId times = compile(expr.operands[0]);
  if (is_constant(times) && roller_[times].value == 0) return times;
  const std::uint32_t first_slot = slot_count();
  NodeId each = compile(expr.operands[1]);
  if (roller_[each].op == Op::let && roller_[each].second >= first_slot) each = roller_[each].first;
  return add({Op::repeat, times, each, first_slot, static_cast<double>(slot_count())});
}

}  // namespace battlecalc::formula
