#include <cstdint>
#include <utility>

#include "framework/battle/walk/battle_walker.hpp"

namespace battlecalc::battle {

namespace {

void count_shots(const Volley* volley, double mean_damage, Step& step) {
  if (volley == nullptr) return;
  for (const auto& [counter, amount] : volley->actions) step.count(counter, amount);
  for (const auto& [counter, share] : volley->damage_shares) step.count(counter, share * mean_damage);
}

}  // namespace

/// Each number of hits that may be scored, and what it leaves of the targets. Those that fell all are one.
void BattleWalker::find_hits(const Volley& volley, double targets, Hits& hits) {
  auto side = static_cast<std::uint32_t>(targets);
  const bool strikes = volley.shooter != nobody && machine_.volleys.loss(volley, side).unit != nobody;
  hits.volley = strikes ? &volley : nullptr;
  hits.chances.assign(1, strikes ? 0 : 1);
  hits.damages.assign(1, 0);
  hits.targets_after.assign(1, targets);
  hits.mean_damage = 0;
  for (std::size_t count = 0; strikes && count < volley.chances.size(); ++count) {
    const std::uint32_t after = count > 0 ? machine_.volleys.loss(volley, side).after : side;
    if (std::exchange(side, after) != after) {
      hits.targets_after.push_back(after);
      hits.chances.push_back(0);
      hits.damages.push_back(0);
    }
    const double damage = volley.chances[count] * volley.damage * static_cast<double>(count);
    hits.chances.back() += volley.chances[count];
    hits.damages.back() += damage;
    hits.mean_damage += damage;
  }
  for (std::size_t way = 0; way < hits.chances.size(); ++way)
    hits.damages[way] /= hits.chances[way] > 0 ? hits.chances[way] : 1;
}

/// The attackers' hits are one step and the defenders' the next, so that many states share each one's
/// chances. Between them, the key is the defenders' reply as a negative number, the next control and the
/// defenders.
void BattleWalker::begin_volley(Step& step) {
  const PerSide<const Volley*> volleys = *machine_.volleys.waiting;
  Step::Effort effort{static_cast<std::int64_t>(machine_.progress.ticks), machine_.progress.attacks};
  for (std::size_t counter = 1; counter < machine_.counters.size(); ++counter) {
    if (machine_.counters[counter] != 0) step.count(counter, machine_.counters[counter]);
  }
  const PerSide<double> damage = machine_.progress.damage;
  Key key;
  keys().save(key);
  find_hits(*volleys.attacker, key[2], first_hits_);
  const auto [known, is_new] = reply_numbers_.try_emplace({volleys.defender, key[1]}, replies_.size());
  if (is_new) find_hits(*volleys.defender, key[1], replies_.emplace_back());

  if (first_hits_.volley != nullptr) effort.attacks.attacker += first_hits_.volley->attacks;
  count_shots(first_hits_.volley, first_hits_.mean_damage, step);
  step.branch(effort, first_hits_.chances, [&, reply = known->second](std::size_t way, Key& next) {
    next = {-1 - static_cast<double>(reply), key[0], first_hits_.targets_after[way]};
    return PerSide<double>{damage.attacker, damage.defender + first_hits_.damages[way]};
  });
}

void BattleWalker::end_volley(StateView state, Step& step) {
  const Hits& reply = replies_[static_cast<std::size_t>(-1 - state[0])];
  count_shots(reply.volley, reply.mean_damage, step);
  step.branch({.attacks = {0, reply.volley != nullptr ? reply.volley->attacks : 0}}, reply.chances,
              [&](std::size_t way, Key& next) {
                next[0] = state[1];
                next[1] = reply.targets_after[way];
                return PerSide<double>{reply.damages[way], 0};
              });
}

}  // namespace battlecalc::battle
