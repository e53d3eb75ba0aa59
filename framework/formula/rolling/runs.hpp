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

  static double let(const Operation& operation, const Frame& frame) {
    Slot& slot = *operation.slot;
    if (slot.run == operation.roller->run_) return slot.value;
    slot.run = operation.roller->run_;
    return slot.value = (*slot.body)(frame);
  }

  /// A chain of moves, which is quicker than operations that call one another.
  template <Form Of>
  static double arithmetic(const Operation& operation, const Frame& frame) {
    return move<Op::constant, Of, false>(*operation.moves, 0, frame, *operation.roller);
  }

  template <Op Which, Form Of, bool IsLast, Op Then = Op::constant>
  [[gnu::always_inline]] static double move(const Move& made, double value, const Frame& frame,
                                            Roller& roller) {
    double other = 0;
    if constexpr (Of == Form::constant && Which != Op::let && Which != Op::repeat) other = made.constant;
    if constexpr (Of == Form::word) other = word_at(frame, made.record, made.index);
    if constexpr (Of == Form::name) other = made.slot->value;
    if constexpr (Of == Form::call) other = made.operation->value(frame);

    if constexpr (Which == Op::constant) {
      value = other;
    } else if constexpr (Which == Op::let) {
      std::tie(made.slot->value, made.slot->run) = std::pair{value, roller.run_};
    } else if constexpr (Which == Op::floor) {
      const double below = floor_if_plain(value);
      if (!is_plain_floor(below, value)) [[unlikely]]
        return rarer_move<Which, IsLast>(made, value, frame, roller);
      value = below;
    } else if constexpr (Which == Op::ceil) {
      const double below = floor_if_plain(-value);
      if (!is_plain_floor(below, -value)) [[unlikely]]
        return rarer_move<Which, IsLast>(made, value, frame, roller);
      value = 0 - below;
    } else if constexpr (Which == Op::repeat) {
      const int count = static_cast<int>(std::min(std::abs(value), max_repeats));
      if (count != value || !made.table->has_sum_of(static_cast<std::size_t>(count))) [[unlikely]]
        return rarer_move<Which, IsLast>(made, value, frame, roller);
      value = made.table->draw(*frame.random, static_cast<std::size_t>(count));
    } else {
      value = calculate(Which, value, other);
      if (Which == Op::multiply || Which == Op::divide) value = roller.checked(value);
    }
    if constexpr (Then != Op::constant) return move<Then, Form::constant, IsLast>(made, value, frame, roller);
    return IsLast ? value : go_on(made, value, frame, roller);
  }
  [[gnu::always_inline]] static double go_on(const Move& made, double value, const Frame& frame,
                                             Roller& roller) {
    const Move& next = (&made)[1];
    return next.run(next, value, frame, roller);
  }
  /// Apart from `move`, so that the usual one calls nothing and has no registers to save.
  template <Op Which, bool IsLast>
  [[gnu::noinline]] static double rarer_move(const Move& made, double value, const Frame& frame,
                                             Roller& roller) {
    if constexpr (Which == Op::repeat) {
      value = roller.repeat(roller[static_cast<NodeId>(made.index)], value, frame);
    } else {
      value = Which == Op::floor ? true_floor(value) : 0 - true_floor(-value);
    }
    return IsLast ? value : go_on(made, value, frame, roller);
  }

  template <Op Which, Form Of>
  static Move::Run move_for(Op then, bool is_last) {
    if constexpr (Which == Op::multiply || Which == Op::divide) {
      if (then == Op::floor)
        return is_last ? move<Which, Of, true, Op::floor> : move<Which, Of, false, Op::floor>;
      if (then == Op::ceil)
        return is_last ? move<Which, Of, true, Op::ceil> : move<Which, Of, false, Op::ceil>;
    }
    return is_last ? move<Which, Of, true> : move<Which, Of, false>;
  }
  /// The function for a move whose `op` is one of these.
  template <Op Which, Op... Others>
  static Move::Run move_for(const Move& made, bool is_last) {
    if constexpr (sizeof...(Others) > 0) {
      if (made.op != Which) return move_for<Others...>(made, is_last);
    }
    if constexpr (Which >= Op::add && Which <= Op::equal) {
      if (made.form == Form::word) return move_for<Which, Form::word>(made.then, is_last);
      if (made.form == Form::name) return move_for<Which, Form::name>(made.then, is_last);
      if (made.form > Form::name) return move_for<Which, Form::call>(made.then, is_last);
    }
    return move_for<Which, Form::constant>(made.then, is_last);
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

  /// What each entry's units are worth, times those of them that stand or have fallen.
  template <bool OfTheFallen>
  static double total(const Operation& operation, const Frame& frame) {
    const Board& board = *frame.board;
    const Over& over = operation.roller->loops_.begin()[operation.index];
    const double* worth = over.worths.data();
    double sum = 0;
    for (const int entry : over.counted) {
      const int up = board.standing_in_entry.begin()[entry];
      sum += *worth++ * (OfTheFallen ? board.cast[entry].count - up : up);
    }
    return sum;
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
