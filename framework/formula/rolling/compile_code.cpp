#include "framework/formula/rolling/compile_code.hpp"

#include "framework/formula/rolling/specialiser.hpp"
#include "framework/formula/running/arithmetic.hpp"
#include "framework/formula/running/evaluator.hpp"

namespace battlecalc::formula {
namespace {

class TermCode final : public detail::Code {
 public:
  TermCode(const Formula& formula, const detail::Binding& binding) {
    Specialiser specialiser{*formula.program, binding, roller_};
    root_ = specialiser.part(formula.root);
    specialiser.lay_out({&root_, 1});
    reads = specialiser.reads_of({&root_, 1});
    rolls = specialiser.rolls();
    if (roller_[root_].op == Op::constant) constant = snap_unless_tiny(roller_[root_].value);
  }

  double run(const detail::Frame& frame) override {
    roller_.begin(frame);
    const double value = roller_.value(root_);
    if (roller_.failed()) return NAN;
    return is_whole_number(value) ? value + 0.0 : snap_unless_tiny(value);
  }

 private:
  Roller roller_;
  NodeId root_ = 0;
};

/// Rolls what `compose_strike` sums over.
class RolledBlow final : public detail::BlowCode {
 public:
  RolledBlow(const BlowFormulas& parts, const detail::Binding& binding) {
    const Program& program = *parts.program;
    Specialiser specialiser{program, binding, roller_};
    std::vector<NodeId> roots;
    const auto part = [&](std::optional<ExprId> id, double otherwise) {
      return roots.emplace_back(id ? specialiser.part(*id) : specialiser.constant(otherwise));
    };
    const auto chance = [&](std::optional<ExprId> id, double otherwise) {
      const NodeId node = part(id, otherwise);
      return roots.emplace_back(id && program[*id].kind == Kind::number ? specialiser.chance(node) : node);
    };
    crit_ = chance(parts.crit, 0);
    if (const auto rolls = program.shared_rolls.find(Stage::before_hit);
        rolls != program.shared_rolls.end()) {
      for (const ExprId roll : rolls->second) after_crit_.push_back(part(roll, 0));
    }
    hit_ = chance(parts.hit, 1);
    damage_ = part(parts.damage, 0);
    if (parts.effects) {
      const std::vector<NodeId> changes = specialiser.parts(program[*parts.effects].operands);
      roots.insert(roots.end(), changes.begin(), changes.end());
      add_effects(changes, parts.statuses);
    }
    specialiser.lay_out(roots);
    reads = specialiser.reads_of(roots);
  }

  const detail::BlowResult* roll(const detail::Frame& frame) override {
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

 private:
  void add_effects(const std::vector<NodeId>& changes, const std::vector<Aftermath::Status>& statuses) {
    const auto is = [&](NodeId node, double value) {
      return roller_[node].op == Op::constant && roller_[node].value == value;
    };
    has_effects_ = true;
    self_health_ = changes[0];
    target_health_ = changes[1];
    touches_self = !is(self_health_, 0);
    for (std::size_t index = 0; index < statuses.size(); ++index) {
      if (is(changes[index + 2], no_value)) continue;
      statuses_.emplace_back(statuses[index], changes[index + 2]);
      sets_status = true;
      touches_self = touches_self || !statuses[index].of_target;
    }
  }

  double tidy(NodeId node) {
    const double value = roller_.value(node);
    return is_whole_number(value) ? value + 0.0 : snap_to_whole(value);
  }

  void roll_effects() {
    aftermath_.self_health = tidy(self_health_);
    aftermath_.target_health = tidy(target_health_);
    aftermath_.statuses.clear();
    for (const auto& [status, node] : statuses_) {
      const double value = tidy(node);
      if (value != no_value) aftermath_.statuses.push_back({status.of_target, status.index, value});
    }
    result_.aftermath = aftermath_ == detail::no_aftermath ? &detail::no_aftermath : &aftermath_;
  }

  Roller roller_;
  NodeId crit_ = 0;
  std::vector<NodeId> after_crit_;
  NodeId hit_ = 0;
  NodeId damage_ = 0;
  bool has_effects_ = false;
  NodeId self_health_ = 0;
  NodeId target_health_ = 0;
  std::vector<std::pair<Aftermath::Status, NodeId>> statuses_;
  Aftermath aftermath_;
  detail::BlowResult result_;
};

}  // namespace

std::unique_ptr<detail::Code> compile_term(const Formula& formula, const detail::Binding& binding) {
  try {
    return std::make_unique<TermCode>(formula, binding);
  } catch (const Specialiser::TooLong&) {
    return nullptr;
  }
}

std::unique_ptr<detail::BlowCode> compile_blow(const BlowFormulas& parts, const detail::Binding& binding) {
  try {
    return std::make_unique<RolledBlow>(parts, binding);
  } catch (const Specialiser::TooLong&) {
    return nullptr;
  }
}

}  // namespace battlecalc::formula
