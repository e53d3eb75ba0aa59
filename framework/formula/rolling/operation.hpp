#pragma once

#include <array>
#include <cstdint>

#include "framework/formula/board/board.hpp"

namespace battlecalc::formula {

class Roller;

/// One operation of a formula, ready to run. Its function is chosen for the forms of its operands, and it
/// holds a constant or a word itself. A fight has thousands, so each fills just one line of the processor's
/// cache.
struct alignas(64) Operation {
  using Run = double (*)(const Operation&, const Frame&);
  enum class Form : std::uint8_t {
    constant,
    word,
    call,
    word_test,  ///< Whether a word is within bounds. Only a `call` needs its roller.
  };
  enum class Record : std::uint8_t { self, target, locals, shared, it };

  double operator()(const Frame& frame) const { return run(*this, frame); }
  [[gnu::always_inline]] double word(const Frame& frame) const {
    static constexpr std::array records{&Frame::self_record, &Frame::target_record, &Frame::locals,
                                        &Frame::shared, &Frame::it_record};
    return (frame.*records[static_cast<std::uint8_t>(record)])[index];
  }

  Run run = nullptr;
  std::array<const Operation*, 3> operands{};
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
