#include "framework/formula/rolling/specialiser.hpp"

#include <algorithm>
#include <utility>

#include "framework/formula/running/arithmetic.hpp"
#include "framework/formula/running/evaluator.hpp"

namespace battlecalc::formula {
namespace {

constexpr int most_values_in_a_table = 256;

NodeId as_id(std::size_t index) { return static_cast<NodeId>(index); }
NodeId as_id(Who who) { return static_cast<NodeId>(who); }

bool is_in_fight(const detail::Entry& entry, Side side, int wave) {
  return entry.side == side && entry.count > 0 && (side == Side::attacker || entry.wave == wave);
}

}  // namespace

Specialiser::Specialiser(const Program& program, const detail::Binding& binding, Roller& roller)
    : program_(program),
      binding_(binding),
      roller_(roller),
      entries_{static_cast<std::size_t>(binding.self), static_cast<std::size_t>(binding.target)} {
  for (const Side side : both_sides) {
    const auto first = std::ranges::find_if(
        binding.entries, [&](const detail::Entry& entry) { return is_in_fight(entry, side, binding.wave); });
    roller_.units_[entries_.size()] = first->first;
    entries_.push_back(static_cast<std::size_t>(first - binding.entries.begin()));
  }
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
  if (expr.op <= Op::is_given || expr.op == Op::is_attacker) return fact(expr);
  if (expr.op <= Op::damage) return state(expr);
  if (takes_one_number(expr.op) || takes_two_numbers(expr.op)) return arithmetic(expr);
  if (is_over_units(expr.op)) return over_units(expr);
  switch (expr.op) {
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
    case Op::dice_stat:
    case Op::dice_rule:
      return dice(expr);
    case Op::repeat:
      return repeat(expr);
    default:
      break;
  }
  const NodeId first = compile(expr.operands.front());
  return roll(expr.op, first, expr.op == Op::chance ? first : compile(expr.operands.back()));
}

Side Specialiser::side_of(Who who) {
  if (who == Who::target) bits_of(who) |= detail::Scene::stats_bit;
  return entry_of(who).side;
}

const Value* Specialiser::given(const Expr& expr) {
  if (expr.op == Op::rule || expr.op == Op::rule_choice || expr.op == Op::dice_rule)
    return binding_.rules.find(expr.name);
  bits_of(expr.who) |= detail::Scene::stats_bit;
  return entry_of(expr.who).unit->stats.find(expr.name);
}

NodeId Specialiser::fact(const Expr& expr) {
  if (expr.op == Op::is_attacker) return constant(side_of(expr.who) == Side::attacker ? 1 : 0);
  const Value* value = given(expr);
  if (expr.op == Op::is_given) return constant(value != nullptr ? 1 : 0);
  std::optional<double> number;
  if (value != nullptr) number = expr.kind == Kind::word ? code_in(program_, value->text) : value->number;
  return number ? constant(*number) : add({Op::invalid});
}

NodeId Specialiser::state(const Expr& expr) {
  if (expr.op == Op::health && expr.who == Who::target) return add({Op::health});
  if (expr.op == Op::health) return add({Op::status, as_id(expr.who), 0});
  if (expr.op == Op::status) return add({Op::status, as_id(expr.who), as_id(1 + expr.slot)});
  if (expr.op != Op::place) return add({expr.op, as_id(expr.slot)});

  const detail::Entry& entry = entry_of(expr.who);
  bits_of(expr.who) |= detail::Scene::stats_bit;
  if (entry.count == 1) return constant(entry.first_place);
  return add({.op = Op::place,
              .first = as_id(expr.who),
              .value = static_cast<double>(entry.first_place - entry.first)});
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
  if (const Op op = roller_[node].op; op > Op::damage && op != Op::let && op != Op::reading) {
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
  Roller::LookUp table{program_[expr.operands[0]].kind == Kind::number ? Op::at_most : Op::equal, expr.keys};
  if (is_constant(key)) return cell(row_of(table.keys, table.fits, roller_[key].value));
  for (std::size_t row = 0; row <= expr.keys.size(); ++row) table.cells.push_back(cell(row));
  roller_.look_ups_.push_back(std::move(table));
  return add({Op::look_up, key, as_id(roller_.look_ups_.size() - 1)});
}

NodeId Specialiser::arithmetic(const Expr& expr) {
  const NodeId left = compile(expr.operands[0]);
  const NodeId right = takes_two_numbers(expr.op) ? compile(expr.operands[1]) : left;
  const double number = roller_[right].value;
  if (is_constant(left) && is_constant(right)) {
    const double result = calculate(expr.op, roller_[left].value, number);
    return is_usable(result) ? constant(result) : add({Op::invalid});
  }
  const bool adds = expr.op == Op::add || expr.op == Op::subtract;
  const bool scales = expr.op == Op::multiply || expr.op == Op::divide;
  if (is_constant(right) && ((adds && number == 0) || (scales && number == 1))) return left;
  if (const std::optional<NodeId> results = table_of_results(expr.op, left, right)) return *results;
  return add({expr.op, left, right});
}

/// A table that is drawn from only here, and a constant, make another table.
std::optional<NodeId> Specialiser::table_of_results(Op op, NodeId left, NodeId right) {
  const NodeId drawn = is_constant(left) ? right : left;
  if (roller_[drawn].op != Op::drawn || (left != right && !is_constant(left) && !is_constant(right)))
    return std::nullopt;
  const Distribution& values = roller_.tables_[roller_[drawn].first].distribution;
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
  roller_.tables_.emplace_back(values);
  return add({Op::drawn, as_id(roller_.tables_.size() - 1)});
}

NodeId Specialiser::dice(const Expr& expr) {
  constexpr double most_pips_in_a_table = 400;
  const NodeId rethrown = expr.again == Again::low ? compile(expr.operands.back()) : constant(0);
  const Rethrow rethrow{roller_[rethrown].value, expr.again == Again::top};
  try {
    if (expr.op != Op::dice) {
      const Value* notation = given(expr);
      if (!is_constant(rethrown)) throw TooLong{};
      return notation != nullptr ? table(roll_dice(notation->text, rethrow)) : add({Op::invalid});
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

NodeId Specialiser::over_units(const Expr& expr) {
  const Side own = side_of(expr.who);
  const auto it = static_cast<std::size_t>(expr.group.it);
  entries_.resize(std::max(entries_.size(), it + 1));
  roller_.units_.resize(entries_.size());
  Roller::Units units{joining(expr.op), expr.group.of == Group::Of::enemies ? opponent(own) : own, expr.group,
                      as_id(expr.who)};
  units.first_slot = slot_count();

  const std::size_t outer_entry = entries_[it];
  std::map<ExprId, Named> outer_names = std::move(local_);
  for (std::size_t index = 0; index < binding_.entries.size(); ++index) {
    const detail::Entry& entry = binding_.entries[index];
    if (!is_in_fight(entry, units.side, binding_.wave)) continue;
    entries_[it] = index;
    local_ = {};
    const NodeId each = compile(expr.operands[0]);
    const bool adds_nothing = units.join == Op::add && is_constant(each) && roller_[each].value == 0;
    if (!adds_nothing) units.parts.push_back({index, entry.first, entry.count, each});
  }
  entries_[it] = outer_entry;
  local_ = std::move(outer_names);
  units.last_slot = slot_count();

  if (units.parts.empty()) return constant(0);
  const bool is_by_entry =
      expr.group.only_standing && std::ranges::all_of(units.parts, [&](const Roller::Units::Part& part) {
        return is_constant(part.each);
      });
  roller_.groups_.push_back(std::move(units));
  return add({is_by_entry ? Op::by_entry : Op::sum_of, as_id(roller_.groups_.size() - 1)});
}

}  // namespace battlecalc::formula
