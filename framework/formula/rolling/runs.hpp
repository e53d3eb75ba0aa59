#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "framework/formula/rolling/roller.hpp"

namespace battlecalc::formula {

/// The functions that operations run. The rarer ones are the roller's own.
struct Roller::Runs {
  using Form = Operation::Form;

  template <Form Of>
  [[gnu::always_inline]] static double get(const Operation& operation, std::size_t operand,
                                           const Frame& frame) {
    if constexpr (Of == Form::constant) return operation.high;
    if constexpr (Of == Form::word) return operation.word(frame);
    return (*operation.operands[operand])(frame);
  }
  template <Form Of>
  static double leaf(const Operation& operation, const Frame& frame) {
    return get<Of>(operation, 0, frame);
  }

  template <Op Which, Form Left, Form Right>
  static double arithmetic(const Operation& operation, const Frame& frame) {
    const double left = get<Left>(operation, 0, frame);
    const double result = calculate(Which, left, get<Right>(operation, 1, frame));
    return Which == Op::multiply || Which == Op::divide ? operation.roller->checked(result) : result;
  }
  template <Op Which>
  static Operation::Run arithmetic_for(Form left, Form right) {
    using enum Operation::Form;
    if (left == constant)
      return right == word ? arithmetic<Which, constant, word> : arithmetic<Which, constant, call>;
    if (left == word)
      return right == constant ? arithmetic<Which, word, constant> : arithmetic<Which, word, call>;
    if (right == constant) return arithmetic<Which, call, constant>;
    return right == word ? arithmetic<Which, call, word> : arithmetic<Which, call, call>;
  }
  /// Rounds a product or a quotient down or, where `low` is -1, up. Any other operand is a product with 1.
  template <Op Which, Form Left, Form Right>
  static double rounded(const Operation& operation, const Frame& frame) {
    const double left = operation.low * get<Left>(operation, 0, frame);
    const double value = calculate(Which, left, get<Right>(operation, 1, frame));
    if (const std::optional<double> plain = plain_floor(value)) [[likely]]
      return operation.low * *plain + 0.0;
    return operation.low * true_floor(operation.roller->checked(value)) + 0.0;
  }
  template <Op Which>
  static Operation::Run rounded_for(Form left, Form right) {
    using enum Operation::Form;
    if (right != constant) return rounded<Which, call, call>;
    return left == word ? rounded<Which, word, constant> : rounded<Which, call, constant>;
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
    return (*operation.operands[2 - is_within<Of>(operation, frame)])(frame);
  }

  static double let(const Operation& operation, const Frame& frame) {
    Roller& roller = *operation.roller;
    Slot& slot = roller.slots_.begin()[operation.index];
    if (slot.run == roller.run_) return slot.value;
    slot.run = roller.run_;
    return slot.value = (*operation.operands[0])(frame);
  }

  static double drawn(const Operation& operation, const Frame& frame) {
    return operation.roller->tables_.begin()[operation.index].draw(*frame.random);
  }
  /// So many draws from one table.
  static double sum_of_draws(const Operation& operation, const Frame& frame) {
    const double times = (*operation.operands[0])(frame);
    const auto count = static_cast<std::size_t>(static_cast<int>(std::clamp(times, 0.0, 1e6)));
    const std::vector<Table>& sums = operation.roller->tables_.begin()[operation.operands[1]->index].sums;
    if (times >= 1 && count <= sums.size() && times == static_cast<int>(count))
      return sums[count - 1].draw(*frame.random);
    return operation.roller->repeat(operation.roller->code_.begin()[operation.index], times, frame);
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
      return (*body)(inner) == 0;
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
