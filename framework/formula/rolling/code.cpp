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
    specialiser.lay_out({&root, 1});
    code->traits.reads = specialiser.reads_of({&root, 1});
    code->traits.rolls = specialiser.rolls();
    if (code->roller_[root].op == Op::constant)
      code->traits.constant = snap_unless_tiny(code->roller_[root].value);
  } catch (const Specialiser::TooLong&) {
    code.reset();
  }
  return code;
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
  std::vector<NodeId> roots;
  const auto part = [&](std::optional<ExprId> id, double otherwise) {
    return roots.emplace_back(id ? specialiser.part(*id) : specialiser.constant(otherwise));
  };
  const auto chance = [&](std::optional<ExprId> id, double otherwise) {
    const NodeId node = part(id, otherwise);
    return roots.emplace_back(id && program[*id].kind() == Kind::number ? specialiser.chance(node) : node);
  };
  const auto constant = [&](NodeId node) {
    return roller_[node].op == Op::constant ? std::optional{roller_[node].value} : std::nullopt;
  };

  crit_ = chance(parts.crit, 0);
  if (const auto rolls = program.shared_rolls.find(Stage::before_hit); rolls != program.shared_rolls.end()) {
    for (const ExprId roll : rolls->second) after_crit_.push_back(part(roll, 0));
  }
  hit_ = chance(parts.hit, 1);
  damage_ = part(parts.damage, 0);
  if (parts.effects) {
    const std::vector<NodeId> changes = specialiser.parts(program[*parts.effects].operands);
    roots.insert(roots.end(), changes.begin(), changes.end());
    std::tie(self_health_, target_health_) = std::pair{changes[0], changes[1]};
    changes_own_health = constant(self_health_) != 0;
    for (std::size_t index = 0; index < parts.statuses.size(); ++index) {
      const NodeId node = changes[index + 2];
      if (constant(node) != no_value) writes.push_back({parts.statuses[index], constant(node), node});
    }
    has_effects_ = changes_own_health || constant(target_health_) != 0 || !writes.empty();
  }
  specialiser.lay_out(roots);
  reads = specialiser.reads_of(roots);
}

const BlowResult* BlowCode::roll(const Frame& frame) {
  roller_.begin(frame);
  Blow& blow = roller_.blow = {.landed = true, .critical = false, .damage = 0};
  blow.critical = roller_.value(crit_) != 0;
  for (const NodeId node : after_crit_) roller_.try_now(node);
  blow.landed = roller_.value(hit_) != 0;
  blow.critical = blow.critical && blow.landed;
  if (blow.landed) blow.damage = std::max(0.0, tidy(damage_));
  result_.blow = {blow.landed, blow.critical, blow.damage};
  if (has_effects_) roll_effects();
  return roller_.failed() ? nullptr : &result_;
}

double BlowCode::tidy(NodeId node) {
  const double value = roller_.value(node);
  return is_whole_number(value) ? value + 0.0 : snap_to_whole(value);
}

void BlowCode::roll_effects() {
  aftermath_.self_health = tidy(self_health_);
  aftermath_.target_health = tidy(target_health_);
  aftermath_.statuses.clear();
  for (const Write& each : writes) {
    const double value = tidy(each.node);
    if (value != no_value) aftermath_.statuses.push_back({each.status.of_target, each.status.index, value});
  }
  result_.aftermath = aftermath_ == no_aftermath ? &no_aftermath : &aftermath_;
}

}  // namespace battlecalc::formula
