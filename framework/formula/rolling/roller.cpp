#include "framework/formula/rolling/roller.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "framework/document/errors.hpp"
#include "framework/formula/running/pool.hpp"

namespace battlecalc::formula {

Roller::Table::Table(const Distribution& its_values) : distribution(its_values) {
  std::vector<double> chances;
  for (const Piece& piece : its_values.pieces()) {
    values.push_back(piece.low);
    chances.push_back(piece.chance);
  }
  alias = AliasTable{chances};
}

void Roller::Table::add_sums(std::size_t draws) {
  while (sums.size() < draws)
    sums.emplace_back(sums.empty() ? distribution : distribution + sums.back().distribution);
}

double Roller::run(const Block& block) {
  double* const values = values_.data();
  const Step* const end = steps_.data() + block.end;
  double result = 0;
  for (const Step* step = steps_.data() + block.begin; step != end; ++step) {
    const auto calculated = [&](Op op) __attribute__((always_inline)) {
      return calculate(op, result, values[step->second]);
    };
    switch (step->op) {
      case Op::let:
        if (std::exchange(slots_[step->first].run, run_) != run_) continue;
        result = values[step->node];
        step += step->second;
        continue;
      case Op::load:
        result = values[step->node];
        continue;
      case Op::negate:
        result = 0 - result;
        break;
      case Op::self_word:
        result = frame_->self_record[step->second];
        break;
      case Op::target_word:
        result = frame_->target_record[step->second];
        break;
      case Op::local:
        result = frame_->locals[step->first];
        break;
      case Op::branch:
        result = value(result != 0 ? code_[step->node].second : code_[step->node].third);
        break;
      case Op::floor:
        result = calculated(Op::floor);
        break;
      case Op::add:
        result = calculated(Op::add);
        break;
      case Op::subtract:
        result = calculated(Op::subtract);
        break;
      case Op::multiply:
        result = checked(calculated(Op::multiply));
        break;
      case Op::divide:
        result = checked(calculated(Op::divide));
        break;
      case Op::min:
        result = calculated(Op::min);
        break;
      case Op::max:
        result = calculated(Op::max);
        break;
      case Op::less:
        result = calculated(Op::less);
        break;
      case Op::at_most:
        result = calculated(Op::at_most);
        break;
      case Op::equal:
        result = calculated(Op::equal);
        break;
      case Op::repeat:
        result = repeat(code_[step->node], result);
        break;
      case Op::drawn:
        result = tables_[step->first].draw(*frame_->random);
        break;
      default:
        result = run_rarer(*step, result);
    }
    values[step->node] = result;
  }
  return result;
}

[[gnu::noinline]] double Roller::run_rarer(const Step& step, double last) {
  const Instruction& instruction = code_[step.node];
  const Board& board = *frame_->board;
  const auto who = static_cast<Who>(instruction.first);
  switch (step.op) {
    case Op::clock:
      return board.clock();
    case Op::status:
      return board.record(unit_of(who))[instruction.second];
    case Op::shared:
      return (frame_->shared + static_cast<std::ptrdiff_t>(
                                   instruction.value * static_cast<double>(board.width)))[instruction.second];
    case Op::is_benched:
      return board.record(unit_of(who))[board.layout.benched];
    case Op::unit:
      return unit_of(who) + 1;
    case Op::it:
      return its_[instruction.first];
    case Op::by_entry:
      return checked(facts_[instruction.second + static_cast<std::size_t>(board.entry_of(unit_of(who)))]);
    case Op::landed:
      return static_cast<double>(blow.landed);
    case Op::critical:
      return static_cast<double>(blow.critical);
    case Op::damage:
      return blow.damage;
    case Op::place:
      return board.place_of(unit_of(who));
    case Op::look_up:
      return cell(look_ups_[instruction.second], value(instruction.first));
    case Op::reading:
      if (slots_[instruction.second].run != run_) read_pool(pools_[instruction.first]);
      return slots_[instruction.second].value;
    case Op::over:
      return over(loops_[instruction.first]);
    case Op::counted:
      return counted(loops_[instruction.first]);
    case Op::dice_of:
      return roll_held(instruction);
    case Op::invalid:
      return fail();
    default:
      break;
  }
  if (is_roll(step.op)) return roll(instruction);
  if (needs_catalog(step.op))
    return checked(calculate_in(board.catalog, step.op, last, values_[step.second]));
  return checked(calculate_function(step.op, last, values_[step.second]));
}

int Roller::unit_of(Who who) const {
  if (who >= Who::it) return static_cast<int>(its_[static_cast<std::size_t>(who)]) - 1;
  if (who <= Who::target) return who == Who::self ? frame_->self : frame_->target;
  return frame_->board->leader(who == Who::attacker ? Side::attacker : Side::defender);
}

double Roller::roll_held(const Instruction& instruction) {
  const std::pair key{value(instruction.first), value(instruction.third)};
  if (key.first == 0 || failed_) return 0;
  auto known = held_dice_.find(key);
  try {
    if (known == held_dice_.end()) {
      const std::string& notation = frame_->board->catalog.word(key.first);
      known = held_dice_.emplace(key, roll_dice(notation, {key.second, instruction.value != 0})).first;
    }
  } catch (const BadInput&) {
    return fail();
  }
  return known->second.draw(*frame_->random);
}

void Roller::try_now(NodeId node) {
  const bool had_failed = std::exchange(failed_, false);
  value(node);
  if (failed_ && (code_[node].op == Op::let || code_[node].op == Op::reading))
    slots_[code_[node].second].run = 0;
  failed_ = had_failed;
}

void Roller::forget(std::uint32_t first_slot, std::uint32_t last_slot) {
  for (std::uint32_t slot = first_slot; slot < last_slot; ++slot) slots_[slot].run = 0;
}

double Roller::cell(const LookUp& table, double key) {
  return value(table.cells[row_of(table.keys, table.fits, key)]);
}

double Roller::throw_die(std::size_t sides, Rethrow rethrow) {
  const auto throw_it = [&] { return static_cast<double>(frame_->random->below(sides) + 1); };
  double face = throw_it();
  if (face <= rethrow.at_most) return throw_it();
  double total = face;
  while (rethrow.explodes && face == static_cast<double>(sides)) total += face = throw_it();
  return total;
}

double Roller::roll(const Instruction& instruction) {
  const Op op = instruction.op;
  const double first = argument_of(op, value(instruction.first));
  const double second = op == Op::chance ? 0 : argument_of(op, value(instruction.second));
  if (!can_roll(op, first, second)) return fail();
  Random& random = *frame_->random;
  if (op == Op::chance) return static_cast<double>(random.uniform() < first);
  if (op == Op::uniform) return first + std::max(0.0, second - first) * random.uniform();
  if (op == Op::uniform_whole)
    return first + static_cast<double>(random.below(static_cast<std::size_t>(second - first) + 1));

  const Rethrow rethrow{true_floor(value(instruction.third)), instruction.value != 0};
  if (rethrow.explodes && second == 1) return fail();
  double total = 0;
  for (auto dice = static_cast<int>(first); dice > 0; --dice)
    total += throw_die(static_cast<std::size_t>(second), rethrow);
  return total;
}

void Roller::read_pool(const Pool& pool) {
  const double count = argument_of(Op::dice, value(pool.count));
  const double sides = argument_of(Op::dice, value(pool.sides));
  const Rethrow rethrow{quick_floor(value(pool.rethrown)), pool.explodes};
  Slot* const answers = &slots_[pool.first_slot];
  // Each answer holds its question's parameter first, since working one out may throw another pool.
  for (std::size_t index = 0; index < pool.questions.size(); ++index) {
    const double parameter = argument_of(Op::dice, value(pool.questions[index].parameter));
    if (!is_place_in_pool(pool.questions[index].keep, parameter)) fail();
    answers[index] = {-quick_floor(-parameter), run_};
  }
  if (!can_roll(Op::dice, count, sides) || (pool.explodes && sides == 1)) fail();
  if (failed_) return;

  faces_.resize(static_cast<std::size_t>(count));
  for (double& face : faces_) face = throw_die(static_cast<std::size_t>(sides), rethrow);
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

[[gnu::always_inline]] inline double Roller::repeat(const Instruction& instruction, double times) {
  if (const Instruction& each = code_[instruction.second]; each.op == Op::drawn) {
    const std::vector<Table>& sums = tables_[each.first].sums;
    if (times >= 1 && times <= static_cast<double>(std::ssize(sums)) && is_whole_number(times))
      return sums.begin()[static_cast<int>(times) - 1].draw(*frame_->random);
  }
  return repeat_afresh(instruction, times);
}

double Roller::repeat_afresh(const Instruction& instruction, double times) {
  constexpr std::size_t most_values_summed = 512;
  constexpr std::size_t most_sums = 32;
  times = argument_of(Op::repeat, times);
  if (!can_roll(Op::repeat, times, 0)) return fail();
  const auto count = static_cast<std::size_t>(times);

  if (const Instruction& each = code_[instruction.second]; each.op == Op::drawn && count > 0) {
    Table& table = tables_[each.first];
    if (count <= most_sums && count * table.values.size() <= most_values_summed) {
      table.add_sums(count);
      return table.sums[count - 1].draw(*frame_->random);
    }
  }
  double total = 0;
  for (std::size_t made = 0; made < count; ++made) {
    forget(instruction.third, static_cast<std::uint32_t>(instruction.value));
    total += value(instruction.second);
  }
  return total;
}

double Roller::over(const Over& over) {
  const Loop& loop = over.loop;
  const Board& board = *frame_->board;
  const double source = loop.of == Loop::Of::group ? 0 : value(over.source);
  const std::size_t first = units_.size();
  if (loop.of == Loop::Of::group) board.find(loop.group, unit_of(over.asker), units_);
  if (loop.of == Loop::Of::unit && source != 0) units_.push_back(static_cast<int>(source) - 1);
  const bool is_of_items = loop.of == Loop::Of::list;
  const std::size_t count = is_of_items ? board.catalog.items(source).size() : units_.size() - first;

  double& it = its_[static_cast<std::size_t>(loop.it)];
  const double outer = it;
  std::optional<double> total;
  double best = 0;
  for (std::size_t index = 0; index < count && !failed_; ++index) {
    const int unit = is_of_items ? 0 : units_[first + index];
    const NodeId node = over.each[is_of_items ? 0 : static_cast<std::size_t>(board.entry_of(unit))];
    if (node == Over::nothing) continue;
    it = is_of_items ? board.catalog.items(source)[index] : unit + 1;
    forget(over.first_slot, over.last_slot);
    const double each = value(node);
    if (loop.join == Op::it) {
      if (!total || calculate(Op::less, best, each) != 0) std::tie(total, best) = std::pair{it, each};
    } else if (total) {
      total = checked(needs_catalog(loop.join) ? calculate_in(board.catalog, loop.join, *total, each)
                                               : calculate(loop.join, *total, each));
    } else {
      total = each;
    }
  }
  it = outer;
  units_.resize(first);
  return total.value_or(loop.of_none());
}

double Roller::counted(const Over& over) {
  const Board& board = *frame_->board;
  const Group& group = over.loop.group;
  const int end = group.part == Group::Part::ahead ? unit_of(over.asker) : INT32_MAX;
  const Line& standing = board.standing[over.side];  // Only for those ahead.
  std::optional<double> total;
  for (const int index : over.counted) {
    const Entry& entry = board.cast[index];
    if (entry.first >= end) break;
    std::ptrdiff_t count = board.standing_in_entry[static_cast<std::size_t>(index)];
    if (count > 0 && entry.first + entry.count > end)
      count = std::ranges::lower_bound(standing, end) - std::ranges::lower_bound(standing, entry.first);
    if ((group.own | group.other) == Group::fallen) count = entry.count - count;
    if (count == 0) continue;
    const double each = code_[over.each[static_cast<std::size_t>(index)]].value *
                        (over.loop.join == Op::add ? static_cast<double>(count) : 1);
    total = total ? calculate(over.loop.join, *total, each) : each;
  }
  return total.value_or(0);
}

}  // namespace battlecalc::formula
