#pragma once

#include <array>
#include <cstdint>

#include "framework/formula/checking/program.hpp"

namespace battlecalc::formula {

class Roller;

/// Where a word of the state is kept.
enum class Record : std::uint8_t { self, target, locals, shared, it };

[[gnu::always_inline]] inline double word_at(const Frame& frame, Record record, std::int32_t index) {
  static constexpr std::array records{&Frame::self_record, &Frame::target_record, &Frame::locals,
                                      &Frame::shared, &Frame::it_record};
  return (frame.*records[static_cast<std::uint8_t>(record)])[index];
}

/// How a value is come by.
enum class Form : std::uint8_t {
  constant,
  word,
  name,  ///< A let that an earlier move has kept.
  call,
  arithmetic,
  word_within,  ///< Whether a word is within bounds.
  word_beyond,
};

struct Operation;

/// The value of a name.
struct Slot {
  double value = 0;
  std::uint64_t run = 0;  ///< In which it was worked out.
  const Operation* body = nullptr;
};

/// One move of a calculator. It changes the value so far, and goes on to the move after it unless it is the
/// last.
struct Move {
  using Run = double (*)(const Move&, double value, const Frame&, Roller&);

  Run run = nullptr;
  union {
    double constant = 0;
    Slot* slot;
    const Operation* operation;
    const DiceTable* table;
  };
  std::int32_t index = 0;  ///< Of the word or, for `repeat`, of the instruction.
  Record record = Record::self;
  Form form = Form::constant;
  /// `constant` takes its operand as it is, `let` keeps the value in the slot, and `repeat` rolls the table
  /// so many times.
  Op op = Op::constant;
  Op then = Op::constant;  ///< `floor` or `ceil`, for a product or a quotient that is rounded.
};

/// One operation of a formula, ready to run. A fight has thousands, so each fills just one line of the
/// processor's cache.
struct alignas(64) Operation {
  using Run = double (*)(const Operation&, const Frame&);

  double operator()(const Frame& frame) const { return run(*this, frame); }
  [[gnu::always_inline]] double word(const Frame& frame) const { return word_at(frame, record, index); }
  /// The same as calling it, which it saves where it only looks at a word.
  [[gnu::always_inline]] double value(const Frame& frame) const {
    if (form < Form::word_within) return form == Form::word ? word(frame) : run(*this, frame);
    const double value = word(frame);
    return (static_cast<int>(value >= low) & static_cast<int>(value <= high)) ^
           static_cast<int>(form == Form::word_beyond);
  }

  Run run = nullptr;
  union {
    std::array<const Operation*, 3> operands{};
    const Move* moves;
    Slot* slot;
    AliasTable<double>::View table;
  };
  double low = 0;   ///< A test holds from here to `high`.
  double high = 0;  ///< Or a constant.
  Roller* roller = nullptr;
  std::int32_t index = 0;  ///< Of the word, or in one of the roller's lists.
  Record record = Record::self;
  Form form = Form::call;
  bool is_plain = false;  ///< It cannot fail, rolls nothing and keeps nothing.
  bool is_tidy = false;   ///< Its value has no rounding error to take off.
};

}  // namespace battlecalc::formula
