#include "framework/formula/rolling/code.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "framework/formula/running/evaluator.hpp"

namespace battlecalc::formula {

std::unique_ptr<Code> Code::of(const Formula& formula, const Binding& binding) {
  auto code = std::make_unique<Code>();
  try {
    Specialiser specialiser{*formula.program, binding, code->roller_};
    const NodeId root = code->root_ = specialiser.part(formula.root);

    code->traits.reads = specialiser.reads_of({&root, 1});
    code->traits.rolls = specialiser.rolls();

    if (code->roller_[root].op == Op::constant)
      code->traits.constant = snap_unless_tiny(code->roller_[root].value);
  } catch (const Specialiser::TooLong&) {
    code.reset();
  }
  return code;
}

const Operation& Code::link(const Board& board) {
  roller_.link({&root_, 1}, board);
  return *(node_ = &roller_.guard(root_, traits.rolls));
}

std::unique_ptr<BlowCode> BlowCode::of(const BlowFormulas& parts, const Binding& binding) {
  auto code = std::make_unique<BlowCode>();
  try {
    code->write(parts, binding);
  } catch (const Specialiser::TooLong&) {
    code.reset();
  }
  return code;
}

void BlowCode::write(const BlowFormulas& parts, const Binding& binding) {
  const Program& program = *parts.program;
  Specialiser specialiser{program, binding, roller_};

  const auto part = [&](std::optional<ExprId> id, double otherwise) {
    return roots_.emplace_back(id ? specialiser.part(*id) : specialiser.constant(otherwise));
  };
  const auto chance = [&](std::optional<ExprId> id, double otherwise) {
    const NodeId node = part(id, otherwise);
    return roots_.back() = id && program[*id].kind() == Kind::number ? specialiser.chance(node) : node;
  };
  const auto constant = [&](NodeId node) {
    return roller_[node].op == Op::constant ? std::optional{roller_[node].value} : std::nullopt;
  };

  crit_ = chance(parts.crit, 0);
  if (const auto rolls = program.shared_rolls.find(Stage::before_hit); rolls != program.shared_rolls.end()) {
    for (const ExprId roll : rolls->second) after_crit_.push_back(part(roll, 0));
  }
  hit_ = chance(parts.hit, 1);
  may_miss_or_crit_ = constant(crit_) != 0 || constant(hit_) != 1 || !after_crit_.empty();
  damage_ = part(parts.damage, 0);
  if (parts.effects) {
    const std::vector<NodeId> changes = specialiser.parts(program[*parts.effects].operands);
    roots_.insert(roots_.end(), changes.begin(), changes.end());
    std::tie(self_health_, target_health_) = std::pair{changes[0], changes[1]};
    changes_own_health = constant(self_health_) != 0;
    for (std::size_t index = 0; index < parts.statuses.size(); ++index) {
      const NodeId node = changes[index + 2];
      if (constant(node) != no_value) writes.push_back({parts.statuses[index], constant(node), node});
    }
    has_effects_ = changes_own_health || constant(target_health_) != 0 || !writes.empty();
  }
  reads = specialiser.reads_of(roots_);
}

void BlowCode::link(const Board& board) {
  roller_.link(roots_, board);
  linked_damage_ = roller_.operation(damage_);
  roller_.blow = result_.blow;
}

void BlowCode::roll_hit(const Frame& frame) {
  Blow& blow = roller_.blow = {.landed = true, .critical = false, .damage = 0};
  blow.critical = roller_.value(crit_, frame) != 0;
  for (const NodeId node : after_crit_) roller_.try_now(node, frame);
  blow.landed = roller_.value(hit_, frame) != 0;
  blow.critical = blow.critical && blow.landed;
  std::tie(result_.blow.landed, result_.blow.critical) = std::pair{blow.landed, blow.critical};
}

void BlowCode::roll_effects(const Frame& frame) {
  roller_.blow.damage = result_.blow.damage;
  aftermath_.self_health = tidy(roller_.operation(self_health_), frame);
  aftermath_.target_health = tidy(roller_.operation(target_health_), frame);
  aftermath_.statuses.clear();
  for (const Write& each : writes) {
    const double value = tidy(roller_.operation(each.node), frame);
    if (value != no_value) aftermath_.statuses.push_back({each.status.of_target, each.status.index, value});
  }
  const bool has_none =
      aftermath_.self_health == 0 && aftermath_.target_health == 0 && aftermath_.statuses.empty();
  result_.aftermath = has_none ? &no_aftermath : &aftermath_;
}

}  // namespace battlecalc::formula
