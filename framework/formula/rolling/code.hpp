#pragma once

#include <algorithm>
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

/// One formula, with the stats of its binding folded in.
class Code {
 public:
  /// Null if the code would be too long.
  static std::unique_ptr<Code> of(const Formula& formula, const Binding& binding);

  /// Makes it ready to run, once. The operation gives NaN where the formula has a mistake, which an Evaluator
  /// can then put into words, and where it would roll with no generator.
  const Operation& link(const Board& board);
  double run(const Frame& frame) const { return (*node_)(frame); }
  /// Null unless it is no more than one draw from a table.
  const AliasTable<double>::View* table() const {
    return roller_[root_].op == Op::drawn ? &node_->table : nullptr;
  }
  bool needs_target() const { return roller_.needs_target(); }

  Traits traits;

 private:
  Roller roller_;
  NodeId root_ = 0;
  const Operation* node_ = nullptr;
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

  /// Makes it ready to roll, once.
  void link(const Board& board);
  /// Null where a formula has a mistake. Good until the next call.
  [[gnu::always_inline]] const BlowResult* roll(const Frame& frame) {
    roller_.begin();
    if (may_miss_or_crit_) roll_hit(frame);
    result_.blow.damage = result_.blow.landed ? std::max(0.0, tidy(linked_damage_, frame)) : 0;
    if (has_effects_) roll_effects(frame);
    return roller_.failed() ? nullptr : &result_;
  }

  Reads reads;
  bool changes_own_health = false;
  std::vector<Write> writes;

 private:
  void write(const BlowFormulas& parts, const Binding& binding);
  void roll_hit(const Frame& frame);
  void roll_effects(const Frame& frame);
  [[gnu::always_inline]] static double tidy(const Operation& operation, const Frame& frame) {
    const double value = Roller::value(operation, frame);
    if (operation.is_tidy) return value;
    return is_whole_number(value) ? value + 0.0 : snap_to_whole(value);
  }

  Operation linked_damage_;  ///< A copy, which is then at hand.
  bool may_miss_or_crit_ = true;
  bool has_effects_ = false;
  BlowResult result_{{.landed = true, .critical = false, .damage = 0}};
  Roller roller_;
  std::vector<NodeId> roots_;
  NodeId crit_ = 0;
  std::vector<NodeId> after_crit_;
  NodeId hit_ = 0;
  NodeId damage_ = 0;
  NodeId self_health_ = 0;
  NodeId target_health_ = 0;
  Aftermath aftermath_;
};

}  // namespace battlecalc::formula
