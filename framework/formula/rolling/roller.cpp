#include "framework/formula/rolling/roller.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "framework/document/errors.hpp"
#include "framework/formula/running/pool.hpp"

namespace battlecalc::formula {

namespace {

double throw_die(std::size_t sides, Rethrow rethrow, Random& random) {
  const auto throw_it = [&] { return static_cast<double>(random.below(sides) + 1); };
  double face = throw_it();
  if (face <= rethrow.at_most) return throw_it();
  double total = face;
  while (rethrow.explodes && face == static_cast<double>(sides)) total += face = throw_it();
  return total;
}

}  // namespace

std::vector<NodeId> Roller::operands_of(const Instruction& instruction) const {
  const auto [op, first, second, third, value] = instruction;
  std::vector<NodeId> operands;
  if (op == Op::look_up) {
    operands = look_ups_[second].cells;
    operands.push_back(first);
  } else if (op == Op::reading) {
    const Pool& pool = pools_[first];
    operands = {pool.count, pool.sides, pool.rethrown};
    for (const Question& question : pool.questions) operands.push_back(question.parameter);
  } else if (op == Op::over) {
    const Over& over = loops_[first];
    operands = over.each;
    std::erase(operands, Over::nothing);
    if (over.loop.of != Loop::Of::group) operands.push_back(over.source);
  } else if (op == Op::let || op == Op::chance || takes_one_value(op)) {
    operands = {first};
  } else if (op == Op::dice_of) {
    operands = {first, third};
  } else if (op == Op::branch || op == Op::dice) {
    operands = {first, second, third};
  } else if (op >= Op::floor && op != Op::drawn) {
    operands = {first, second};
  }
  return operands;
}

double Roller::run_rarer(const Instruction& instruction, const Frame& frame) {
  const auto [op, first, second, third, constant] = instruction;
  const Board& board = *frame.board;
  const auto unit = [&, who = static_cast<Who>(first)] { return unit_of(who, frame); };
  switch (op) {
    case Op::clock:
      return board.clock();
    case Op::status:
      return board.record(unit())[second];
    case Op::is_benched:
      return board.record(unit())[board.layout.benched];
    case Op::unit:
      return unit() + 1;
    case Op::it:
      return its_[first];
    case Op::by_entry:
      return checked(facts_[second + static_cast<std::size_t>(board.entry_of(unit()))]);
    case Op::landed:
      return static_cast<double>(blow.landed);
    case Op::critical:
      return static_cast<double>(blow.critical);
    case Op::damage:
      return blow.damage;
    case Op::place:
      return board.place_of(unit());
    case Op::look_up: {
      const LookUp& table = look_ups_[second];
      return value(table.cells[row_of(table.keys, table.fits, value(first, frame))], frame);
    }
    case Op::reading:
      if (slots_[second].run != run_) read_pool(pools_[first], frame);
      return slots_[second].value;
    case Op::counted:
      return counted(loops_[first], frame);
    case Op::dice_of:
      return roll_held(instruction, frame);
    case Op::repeat:
      return repeat(instruction, value(first, frame), frame);
    case Op::invalid:
      return fail();
    default:
      break;
  }
  if (is_roll(op)) return roll(instruction, frame);
  const double left = value(first, frame);
  const double right = takes_two_values(op) ? value(second, frame) : left;
  return checked(needs_catalog(op) ? calculate_in(board.catalog, op, left, right)
                                   : calculate_function(op, left, right));
}

double Roller::roll_held(const Instruction& instruction, const Frame& frame) {
  const std::pair key{value(instruction.first, frame), value(instruction.third, frame)};
  if (key.first == 0 || failed_) return 0;
  auto known = held_dice_.find(key);
  try {
    if (known == held_dice_.end()) {
      const std::string& notation = frame.board->catalog.word(key.first);
      known =
          held_dice_
              .emplace(key, &frame.board->table_of(roll_dice(notation, {key.second, instruction.value != 0})))
              .first;
    }
  } catch (const BadInput&) {
    return fail();
  }
  return known->second->draw(*frame.random);
}

void Roller::try_now(NodeId node, const Frame& frame) {
  const bool had_failed = std::exchange(failed_, false);
  value(node, frame);
  if (failed_ && (code_[node].op == Op::let || code_[node].op == Op::reading))
    slots_[code_[node].second].run = 0;
  failed_ = had_failed;
}

void Roller::forget(std::uint32_t first_slot, std::uint32_t last_slot) {
  for (std::uint32_t slot = first_slot; slot < last_slot; ++slot) slots_[slot].run = 0;
}

double Roller::roll(const Instruction& instruction, const Frame& frame) {
  const Op op = instruction.op;
  const double first = argument_of(op, value(instruction.first, frame));
  const double second = op == Op::chance ? 0 : argument_of(op, value(instruction.second, frame));
  if (!can_roll(op, first, second)) return fail();
  Random& random = *frame.random;
  if (op == Op::chance) return static_cast<double>(random.uniform() < first);
  if (op == Op::uniform) return first + std::max(0.0, second - first) * random.uniform();
  if (op == Op::uniform_whole)
    return first + static_cast<double>(random.below(static_cast<std::size_t>(second - first) + 1));

  const Rethrow rethrow{true_floor(value(instruction.third, frame)), instruction.value != 0};
  if (rethrow.explodes && second == 1) return fail();
  double total = 0;
  for (auto dice = static_cast<int>(first); dice > 0; --dice)
    total += throw_die(static_cast<std::size_t>(second), rethrow, random);
  return total;
}

void Roller::read_pool(const Pool& pool, const Frame& frame) {
  const double count = argument_of(Op::dice, value(pool.count, frame));
  const double sides = argument_of(Op::dice, value(pool.sides, frame));
  const Rethrow rethrow{quick_floor(value(pool.rethrown, frame)), pool.explodes};
  Slot* const answers = &slots_[pool.first_slot];
  // Each answer holds its question's parameter first, since working one out may throw another pool.
  for (std::size_t index = 0; index < pool.questions.size(); ++index) {
    const double parameter = argument_of(Op::dice, value(pool.questions[index].parameter, frame));
    if (!is_place_in_pool(pool.questions[index].keep, parameter)) fail();
    answers[index] = {-quick_floor(-parameter), run_};
  }
  if (!can_roll(Op::dice, count, sides) || (pool.explodes && sides == 1)) fail();
  if (failed_) return;

  faces_.resize(static_cast<std::size_t>(count));
  for (double& face : faces_) face = throw_die(static_cast<std::size_t>(sides), rethrow, *frame.random);
  std::ranges::sort(faces_, std::greater{});
  for (std::size_t index = 0; index < pool.questions.size(); ++index) {
    const PoolQuestion question{pool.questions[index].keep, std::exchange(answers[index].value, 0)};
    double rank = 0;
    for (const double face : faces_) {
      answers[index].value += contribution(question, count, face, rank, rank + 1);
      ++rank;
    }
  }
}

double Roller::repeat(const Instruction& instruction, double times, const Frame& frame) {
  constexpr std::size_t most_values_summed = 512;
  constexpr std::size_t most_sums = 32;
  times = argument_of(Op::repeat, times);
  if (!can_roll(Op::repeat, times, 0)) return fail();
  const auto count = static_cast<std::size_t>(times);

  if (const Instruction& each = code_[instruction.second]; each.op == Op::drawn && count > 0) {
    DiceTable& table = *tables_[each.first];
    if (count <= most_sums && count * table.values() <= most_values_summed) {
      table.add_sums_to(count);
      return table.draw(*frame.random, count);
    }
  }
  double total = 0;
  for (std::size_t made = 0; made < count; ++made) {
    forget(instruction.third, static_cast<std::uint32_t>(instruction.value));
    total += value(instruction.second, frame);
  }
  return total;
}

double Roller::over(const Over& over, const Frame& frame) {
  const Loop& loop = over.loop;
  const Board& board = *frame.board;
  const double source = loop.of == Loop::Of::group ? 0 : value(over.source, frame);
  double& it = its_[static_cast<std::size_t>(loop.it)];
  const double outer = it;
  Frame inner = frame;
  double total = loop.of_none();
  double best = 0;
  bool has_any = false;
  const auto take = [&](double item, const Operation& body) {
    it = item;
    forget(over.first_slot, over.last_slot);
    const double each = body(inner);
    if (!std::exchange(has_any, true)) {
      std::tie(total, best) = std::pair{loop.join == Op::it ? item : each, each};
    } else if (loop.join == Op::it) {
      if (calculate(Op::less, best, each) != 0) std::tie(total, best) = std::pair{item, each};
    } else {
      total = checked(needs_catalog(loop.join) ? calculate_in(board.catalog, loop.join, total, each)
                                               : calculate(loop.join, total, each));
    }
    return !failed_;
  };
  const auto take_unit = [&](int unit) {
    const Operation* body = over.bodies[static_cast<std::size_t>(board.entry_of(unit))];
    inner.it_record = board.record(unit);
    return body == nullptr || take(unit + 1, *body);
  };
  if (loop.of == Loop::Of::group) {
    board.each_in(loop.group, unit_of(over.asker, frame), take_unit);
  } else if (loop.of == Loop::Of::unit) {
    if (source != 0) take_unit(static_cast<int>(source) - 1);
  } else {
    // The catalog may grow on the way.
    for (std::size_t index = 0; index < board.catalog.items(source).size() && !failed_; ++index)
      take(board.catalog.items(source)[index], *over.bodies.front());
  }
  it = outer;
  return total;
}

double Roller::counted(const Over& over, const Frame& frame) {
  const Board& board = *frame.board;
  const Group& group = over.loop.group;
  const bool is_of_the_fallen = (group.own | group.other) == Group::fallen;
  const int end = group.part == Group::Part::ahead ? unit_of(over.asker, frame) : INT32_MAX;
  const Line& standing = board.standing[over.side];  // Only for those ahead.
  const double* worth = over.worths.data();
  double sum = 0;
  std::optional<double> extreme;
  for (const int index : over.counted) {
    const Entry& entry = board.cast[index];
    if (entry.first >= end) break;
    std::ptrdiff_t count = board.standing_in_entry[static_cast<std::size_t>(index)];
    if (entry.first + entry.count > end)
      count = std::ranges::lower_bound(standing, end) - std::ranges::lower_bound(standing, entry.first);
    if (is_of_the_fallen) count = entry.count - count;
    const double each = *worth++;
    sum += each * static_cast<double>(count);
    if (over.loop.join != Op::add && count > 0)
      extreme = calculate(over.loop.join, extreme.value_or(each), each);
  }
  return over.loop.join == Op::add ? sum : extreme.value_or(0);
}

}  // namespace battlecalc::formula
