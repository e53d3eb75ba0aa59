#pragma once

#include <array>
#include <cstdint>

#include "framework/formula/board/board.hpp"

namespace battlecalc::formula {

class Roller;

/// One operation of a formula, ready to run. Its function is chosen for the forms of its operands, so that a
/// constant or a word of the state costs no call.
struct Operation {
  using Run = double (*)(const Operation&, const Frame&);
  enum class Form { constant, word, call };

  double operator()(const Frame& frame) const { return run(*this, frame); }

  Run run = nullptr;
  std::array<const Operation*, 3> operands{};
  double low = 0;  ///< A constant's value. A test holds from here to `high`.
  double high = 0;
  const double* Frame::* record = nullptr;
  std::int64_t index = 0;  ///< Of the word, or in one of the roller's lists.
  Roller* roller = nullptr;
  Form form = Form::call;
  bool is_plain = false;  ///< It cannot fail, rolls nothing and keeps nothing.
  bool is_tidy = false;   ///< Its value has no rounding error to take off.
};

}  // namespace battlecalc::formula
