#pragma once

#include <string>
#include <string_view>

#include "framework/formula/rolling/code.hpp"
#include "framework/formula/running/evaluator.hpp"
#include "framework/policy/context.hpp"

namespace battlecalc::battle {

using formula::Board;
using formula::Cast;
using formula::copy_all;
using formula::Entry;
using formula::Frame;
using formula::Group;
using formula::Holder;
using formula::Layout;
using formula::nobody;
using formula::Reads;
using formula::Traits;

/// Lets policies see one state of a fight, and notes what they use of it.
class Probe final : private Draws {
 public:
  /// With no `draws`, a draw gets a fixed number, and the answer is good only for learning that it drew.
  explicit Probe(const Frame& seen, Draws* draws = nullptr) : frame(seen), draws_(draws) {
    frame.reads = &reads;
    frame.draws = this;
  }
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;

  Context context() const { return Context{frame}; }
  /// Whether the answers so far would be the same in any state, every time.
  bool is_fixed() const { return !drew && reads.is_fixed(); }

  Frame frame;
  Reads reads;
  bool drew = false;

 private:
  double draw(std::string_view why) override {
    drew = true;
    return draws_ != nullptr ? draws_->draw(why) : detail::unremarkable_draw;
  }

  Draws* draws_;
};

/// What a term may come to.
Distribution distribution_of(const Term& term, const Context& context);
/// The mean of a metric's term, or NaN where it has none.
double measure_of(const Term& term, const Context& context);
/// Throws BadInput about a term's value, at its place in a file if it has one.
[[noreturn]] void reject(const Term& term, const Context& context, const std::string& cause);

/// Each is "" if the value will do.
std::string fault_of_count(double value, double most);
std::string fault_of_time(double seconds, bool may_be_zero);

/// A time that is no simple fraction is kept to a tenth of a nanosecond.
inline double later_by(double time, double wait) { return tidy_sum(time, wait, 1000); }

}  // namespace battlecalc::battle
