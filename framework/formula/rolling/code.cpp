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
    code->glance = code->glance_at(root);
    if (code->roller_[root].op == Op::constant)
      code->traits.constant = snap_unless_tiny(code->roller_[root].value);
  } catch (const Specialiser::TooLong&) {
    code.reset();
  }
  return code;
}

std::optional<Glance> Code::glance_at(NodeId node) const {
  const Instruction& top = roller_[node];
  if (top.op == Op::let) return glance_at(top.first);
  if (top.op == Op::self_word || top.op == Op::target_word) return Glance{top.op, top.second};
  if (top.op == Op::local) return Glance{top.op, top.first};
  if (top.op < Op::less || top.op > Op::equal) return std::nullopt;
  const bool is_reversed = roller_[top.first].op == Op::constant;
  const Instruction& mark = roller_[is_reversed ? top.first : top.second];
  std::optional<Glance> seen =
      mark.op == Op::constant ? glance_at(is_reversed ? top.second : top.first) : std::nullopt;
  if (!seen || (seen->is_a_test && (top.op != Op::equal || mark.value != 0))) return std::nullopt;
  if (std::exchange(seen->is_a_test, true)) {
    seen->is_negated = !seen->is_negated;
    return seen;
  }
  // As `nearly_equal` has it. `a < b` is `not b <= a`.
  const double slack = std::abs(mark.value) * 1e-13;
  seen->is_negated = top.op == Op::less;
  const bool is_at_least = is_reversed != seen->is_negated;
  if (top.op == Op::equal || is_at_least) seen->low = mark.value - slack;
  if (top.op == Op::equal || !is_at_least) seen->high = mark.value + slack;
  return seen;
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
