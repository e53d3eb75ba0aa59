#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <vector>

#include "framework/formula/rolling/specialiser.hpp"
#include "framework/model/strike.hpp"

namespace battlecalc::formula {

/// What can be told of some code without running it.
struct Traits {
  Reads reads{};
  bool rolls = false;
  std::optional<double> constant{};
};

/// Most conditions only compare one word of the state with a constant, which needs no code to be run.
struct Glance {
  Op source;  ///< `self_word`, `target_word` or `local`.
  std::size_t word;
  /// It gives the word itself, or else whether that is within these bounds.
  bool is_a_test = false;
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
  bool is_negated = false;

  double of(double value) const {
    return is_a_test ? static_cast<double>((value >= low && value <= high) != is_negated) : value;
  }
};

/// One formula, with the stats of its binding folded in.
class Code {
 public:
  /// Null if the code would be too long.
  static std::unique_ptr<Code> of(const Formula& formula, const Binding& binding);

  /// NaN where the formula has a mistake, which an Evaluator can then put into words.
  [[gnu::always_inline]] double run(const Frame& frame) {
    roller_.begin(frame);
    const double value = roller_.value(root_);
    if (roller_.failed()) return NAN;
    return is_whole_number(value) ? value + 0.0 : snap_unless_tiny(value);
  }

  Traits traits;
  std::optional<Glance> glance;

 private:
  std::optional<Glance> glance_at(NodeId node) const;

  Roller roller_;
  NodeId root_ = 0;
};

/// The parts of a blow, in one program. A part that is left out does nothing.
struct BlowFormulas {
  std::shared_ptr<const Program> program = std::make_shared<const Program>();
  std::optional<ExprId> crit{};
  std::optional<ExprId> hit{};
  std::optional<ExprId> damage{};
  /// A tuple: the change to the striker's health, to the target's, and the new value of each of `statuses`.
  std::optional<ExprId> effects{};
  std::vector<Aftermath::Status> statuses{};
};

inline const Aftermath no_aftermath{};

/// One way that a blow goes. It is small, so that many tables of them fit in the processor's nearest cache.
struct BlowResult {
  Blow blow{};
  const Aftermath* aftermath = &no_aftermath;

  bool only_damages() const { return aftermath == &no_aftermath; }
};

/// Rolls a whole blow.
class BlowCode {
 public:
  /// A status that it may set, and to what if that is always the same.
  struct Write {
    Aftermath::Status status;
    std::optional<double> value;
    NodeId node;
  };

  /// Null if the code would be too long.
  static std::unique_ptr<BlowCode> of(const BlowFormulas& parts, const Binding& binding);

  /// Null where a formula has a mistake. Good until the next call.
  const BlowResult* roll(const Frame& frame);

  Reads reads;
  bool changes_own_health = false;
  std::vector<Write> writes;

 private:
  void write(const BlowFormulas& parts, const Binding& binding);
  void roll_effects();
  [[gnu::always_inline]] double tidy(NodeId node) {
    const double value = roller_.value(node);
    return is_whole_number(value) ? value + 0.0 : snap_to_whole(value);
  }

  Roller roller_;
  NodeId crit_ = 0;
  std::vector<NodeId> after_crit_;
  NodeId hit_ = 0;
  NodeId damage_ = 0;
  bool has_effects_ = false;
  NodeId self_health_ = 0;
  NodeId target_health_ = 0;
  Aftermath aftermath_;
  BlowResult result_;
};

}  // namespace battlecalc::formula
