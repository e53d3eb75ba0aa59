#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <tuple>
#include <utility>

#include "framework/formula/rolling/roller.hpp"

namespace battlecalc::formula {

/// The functions that operations run. The rarer ones are the roller's own.
struct Roller::Runs {
  template <Form Of>
  [[gnu::always_inline]] static double get(const Operation& operation, std::size_t operand,
                                           const Frame& frame) {
    if constexpr (Of == Form::constant) return operation.high;
    if constexpr (Of == Form::word) return operation.word(frame);
    return operation.operands[operand]->value(frame);
  }
  template <Form Of>
  static double leaf(const Operation& operation, const Frame& frame) {
    return get<Of>(operation, 0, frame);
  }

  [[gnu::always_inline]] static double named(Slot& slot, const Roller& roller, const Frame& frame) {
    if (slot.run == roller.run_) return slot.value;
    slot.run = roller.run_;
    return slot.value = (*slot.body)(frame);
  }
  static double let(const Operation& operation, const Frame& frame) {
    return named(*operation.slot, *operation.roller, frame);
  }

  [[gnu::always_inline]] static double operand_of(const Move& move, Roller& roller, const Frame& frame) {
    if (move.form == Form::constant) return move.constant;
    if (move.form == Form::word) return word_at(frame, move.record, move.index);
    if (move.form == Form::name) return named(*move.slot, roller, frame);
    return move.operation->value(frame);
  }
  [[gnu::always_inline]] static double sum_of_draws(const Move& move, double times, Roller& roller, const Frame& frame) {
    const DiceTable& table = *move.table;
    const int count = std::abs(times) < max_repeats ? static_cast<int>(times) : 0;
    if (count == times && table.has_sum_of(static_cast<std::size_t>(count))) [[likely]]
      return table.draw(*frame.random, static_cast<std::size_t>(count));
    return roller.repeat(roller[static_cast<NodeId>(move.index)], times, frame);
  }
  /// Makes its moves, each but the first on the result of the one before. A processor predicts
  /// these tests better than it does a call or a table of jumps.
  static double arithmetic(const Operation& operation, const Frame& frame) {
    Roller& roller = *operation.roller;
    const Move* move = operation.moves;
    double value = operand_of(*move, roller, frame);
    while (true) {
      if (move->rounds > 0) value = quick_floor(value);
      if (move->rounds < 0) value = 0 - quick_floor(-value);
      const Op op = (++move)->op;
      if (op == Op::constant) return value;
      if (op == Op::let) {
        std::tie(move->slot->value, move->slot->run) = std::pair{value, roller.run_};
        continue;
      }
      const double other = operand_of(*move, roller, frame);
      if (op == Op::multiply || op == Op::divide) {
        value = roller.checked(op == Op::multiply ? value * other : value / other);
      } else if (op <= Op::subtract) {
        value = difference(value, op == Op::add ? -other : other);
      } else if (op <= Op::max) {
        value = op == Op::min ? std::min(value, other) : std::max(value, other);
      } else {
        value = op == Op::repeat ? sum_of_draws(*move, value, roller, frame) : compare(op, value, other);
      }
    }
  }

  template <Form Of>
  [[gnu::always_inline]] static std::size_t is_within(const Operation& operation, const Frame& frame) {
    const double value = get<Of>(operation, 0, frame);
    return static_cast<std::size_t>(value >= operation.low) &
           static_cast<std::size_t>(value <= operation.high);
  }
  template <Form Of, bool IsInside>
  static double test(const Operation& operation, const Frame& frame) {
    return static_cast<int>(is_within<Of>(operation, frame) ^ (IsInside ? 0U : 1U));
  }
  /// Gives its second operand if the first is within its bounds, and otherwise its third.
  template <Form Of>
  static double choice(const Operation& operation, const Frame& frame) {
    return Roller::value(*operation.operands[2 - is_within<Of>(operation, frame)], frame);
  }

  static double drawn(const Operation& operation, const Frame& frame) {
    return frame.random != nullptr ? operation.table.draw(*frame.random) : NAN;
  }

  /// A record's field, or a list's item, at a place that is known.
  static double item(const Operation& operation, const Frame& frame) {
    const double list = (*operation.operands[0])(frame);
    const std::span<const double> items = frame.board->catalog.items(list);
    return operation.index < std::ssize(items) ? items.begin()[operation.index] : 0;
  }

  /// Of a table whose keys are small codes.
  static double cell(const Operation& operation, const Frame& frame) {
    const std::vector<const Operation*>& cells = operation.roller->look_ups_.begin()[operation.index].by_code;
    const auto code = static_cast<std::size_t>(static_cast<int>((*operation.operands[0])(frame)));
    return (*cells[std::min(code, cells.size() - 1)])(frame);
  }

  template <int Frame::* Whose>
  static double by_entry(const Operation& operation, const Frame& frame) {
    return operation.roller->facts_.begin()[operation.index + frame.board->entry_of(frame.*Whose)];
  }

  /// `low` for each attacker that stands, and `high` for each defender.
  static double head_count(const Operation& operation, const Frame& frame) {
    const PerSide<Line>& standing = frame.board->standing;
    return operation.low * static_cast<double>(std::ssize(standing.attacker)) +
           operation.high * static_cast<double>(std::ssize(standing.defender));
  }

  /// Whether any unit of a group meets a plain condition.
  static double any(const Operation& operation, const Frame& frame) {
    Roller& roller = *operation.roller;
    const Over& over = roller.loops_.begin()[operation.index];
    const Board& board = *frame.board;
    double& it = roller.its_[static_cast<std::size_t>(over.loop.it)];
    const double outer = it;
    Frame inner = frame;
    const bool has_none = board.each_in(over.loop.group, roller.unit_of(over.asker, frame), [&](int unit) {
      const Operation* body = over.bodies.begin()[board.entry_of(unit)];
      if (body == nullptr) return true;
      it = unit + 1;
      inner.it_record = board.record(unit);
      return body->value(inner) == 0;
    });
    it = outer;
    return has_none ? 0 : 1;
  }

  static double over(const Operation& operation, const Frame& frame) {
    return operation.roller->over(operation.roller->loops_.begin()[operation.index], frame);
  }
  static double rarer(const Operation& operation, const Frame& frame) {
    return operation.roller->run_rarer(operation.roller->code_.begin()[operation.index], frame);
  }

  /// The whole of a formula. `index` is 1 if it rolls.
  static double guarded(const Operation& operation, const Frame& frame) {
    if (operation.index != 0 && frame.random == nullptr) return NAN;
    operation.roller->begin();
    const double value = (*operation.operands[0])(frame);
    if (operation.roller->failed()) return NAN;
    return is_whole_number(value) ? value + 0.0 : snap_unless_tiny(value);
  }
};

}  // namespace battlecalc::formula
