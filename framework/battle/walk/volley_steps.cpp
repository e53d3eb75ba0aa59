#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "framework/battle/walk/battle_walker.hpp"

namespace battlecalc::battle {

/// Follows each way in `hits` with each number of hits that this part may score. Ways that leave the same
/// targets are one, and their damages are weighted by their chances.
void BattleWalker::add_part(const Volley& volley, Hits& hits) {
  for (const auto part : {&Hits::chances, &Hits::damages, &Hits::targets_after}) {
    std::swap(earlier_hits_.*part, hits.*part);
    (hits.*part).clear();
  }
  const auto way_to = [&](std::uint32_t side) {
    if (side >= way_to_.size()) way_to_.resize(side + 1);
    std::size_t& way = way_to_[side];
    if (way < hits.chances.size() && hits.targets_after[way] == side) return way;
    hits.targets_after.push_back(side);
    hits.chances.push_back(0);
    hits.damages.push_back(0);
    return way = hits.chances.size() - 1;
  };
  double mean_damage = 0;
  for (std::size_t earlier = 0; earlier < earlier_hits_.chances.size(); ++earlier) {
    auto side = static_cast<std::uint32_t>(earlier_hits_.targets_after[earlier]);
    for (std::size_t count = 0; count < volley.chances.size(); ++count) {
      if (count > 0) side = machine_.volleys.after(volley, side, 1);
      const std::size_t way = way_to(side);
      const double chance = earlier_hits_.chances[earlier] * volley.chances[count];
      const double damage = chance * volley.damage * static_cast<double>(count);
      hits.chances[way] += chance;
      hits.damages[way] += earlier_hits_.damages[earlier] * volley.chances[count] + damage;
      mean_damage += damage;
    }
  }
  hits.attacks += volley.attacks;
  for (const Volley::Share& share : volley.shares) {
    if (share.actions != 0) hits.counts.emplace_back(share.action_counter, share.actions);
    if (share.hits != 0) hits.counts.emplace_back(share.damage_counter, share.hits * mean_damage);
  }
}

/// All that one side's hits may leave of the targets.
void BattleWalker::find_hits(std::span<const Volley* const> parts, double targets, Hits& hits) {
  hits.chances.assign(1, 1);
  hits.damages.assign(1, 0);
  hits.targets_after.assign(1, targets);
  hits.attacks = 0;
  hits.counts.clear();
  for (const Volley* volley : parts) add_part(*volley, hits);
  for (std::size_t way = 0; way < hits.chances.size(); ++way)
    hits.damages[way] /= hits.chances[way] > 0 ? hits.chances[way] : 1;
}

void BattleWalker::add_reply(std::span<const Volley* const> parts, double targets) {
  Hits& reply = replies_.emplace_back();
  find_hits(parts, targets, reply);
  // Those that are sure to hit leave out the fewest.
  while (reply.chances.front() == 0) {
    for (std::vector<double>* each : {&reply.chances, &reply.damages, &reply.targets_after})
      each->erase(each->begin());
  }
  std::vector<double>& usual = usual_losses_[reply.targets_after.front()];
  const auto [own, other] = std::ranges::mismatch(reply.targets_after, usual);
  reply.is_usual =
      (own == reply.targets_after.end() || other == usual.end()) && std::ranges::min(reply.chances) > 0;
  if (reply.is_usual) usual.insert(usual.end(), own, reply.targets_after.end());
}

/// The attackers' hits are one step and the defenders' the next, so that many states share each one's
/// chances. Between them, the key is the defenders' reply as a negative number, the next control and the
/// defenders.
void BattleWalker::begin_volley(Step& step) {
  const PerSide<std::vector<const Volley*>>& parts = machine_.volleys.parts;
  Step::Effort effort{static_cast<std::int64_t>(machine_.progress.ticks), machine_.progress.attacks};
  for (std::size_t counter = 1; counter < machine_.counters.size(); ++counter) {
    if (machine_.counters[counter] != 0) step.count(counter, machine_.counters[counter]);
  }
  const PerSide<double> damage = machine_.progress.damage;
  Key key;
  keys().save(key);
  find_hits(parts.attacker, key[2], first_hits_);
  const auto [known, is_new] = reply_numbers_.try_emplace({parts.defender, key[1]}, replies_.size());
  if (is_new) add_reply(parts.defender, key[1]);

  effort.attacks.attacker += first_hits_.attacks;
  for (const auto& [counter, amount] : first_hits_.counts) step.count(counter, amount);
  step.branch(effort, first_hits_.chances, [&, reply = known->second](std::size_t way, Key& next) {
    next = {-1 - static_cast<double>(reply), key[0], first_hits_.targets_after[way]};
    return PerSide<double>{damage.attacker, damage.defender + first_hits_.damages[way]};
  });
}

void BattleWalker::end_volley(StateView state, Step& step) {
  const auto number = static_cast<std::size_t>(-1 - state[0]);
  const Hits& reply = replies_[number];
  for (const auto& [counter, amount] : reply.counts) step.count(counter, amount);
  const Step::Effort effort{.attacks = {0, reply.attacks}};
  const auto follow = [&](std::size_t way, Key& next) {
    next[0] = state[1];
    next[1] = reply.targets_after[way];
    return PerSide<double>{reply.damages[way], 0};
  };
  if (!reply.is_usual) return step.branch(effort, reply.chances, follow);
  const std::array leads{state[1], reply.targets_after.front(), state[2]};
  step.branch(effort, reply.chances, {number, leads}, follow);
}

}  // namespace battlecalc::battle
