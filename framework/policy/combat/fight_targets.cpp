#include <algorithm>
#include <cmath>
#include <concepts>

#include "framework/policy/combat/fight.hpp"

namespace battlecalc::combat {
namespace {

/// The place of the one that a tactic picks. Of equals, it is the first.
template <class Item, std::invocable<const Item&> Health>
[[gnu::always_inline]] inline std::size_t place_picked(const std::vector<Item>& items, Pick pick,
                                                       Chooser& chooser, const Health& health) {
  if (pick == Pick::first) return 0;
  if (pick == Pick::last) return items.size() - 1;
  if (pick == Pick::random) return chooser.pick_evenly(items.size());
  const double sign = pick == Pick::weakest ? 1 : -1;
  std::size_t picked = 0;
  double least = HUGE_VAL;
  for (std::size_t place = 0; place < items.size(); ++place) {
    const double each = sign * health(items[place]);
    picked = each < least ? place : picked;
    least = std::min(least, each);
  }
  return picked;
}

}  // namespace

const std::vector<int>& Fight::pool_of(const ActionPlan& plan) {
  if (plan.aim < Aim::fallen_allies) return state.standing[plan.targets];
  pool_.clear();
  const bool are_attackers = plan.targets == Side::attacker;
  const int first = are_attackers ? 0 : wave().first;
  const int end = are_attackers ? lineup.attackers : wave().end;
  if (std::ssize(state.standing[plan.targets]) == end - first)
    return plan.aim == Aim::any_allies ? state.standing[plan.targets] : pool_;
  for (int unit = first; unit < end; ++unit) {
    if (plan.aim == Aim::any_allies || !state.stands(unit)) pool_.push_back(unit);
  }
  return pool_;
}

bool Fight::has_target(ActionPlan& plan, int unit, int other) {
  if (plan.rules.strikes_back) return state.stands(other);
  if (!plan.count.is(1) && value(plan.count, unit) < 1) return false;
  if (plan.aim == Aim::self) return value(plan.where, unit, unit) != 0;
  return std::ranges::any_of(pool_of(plan),
                             [&](int candidate) { return value(plan.where, unit, candidate) != 0; });
}

double Fight::health_left_by(Side striker, int unit) {
  const double change = changes_to(unit)[striker];
  return change == 0 ? state.health(unit) : changed_health(unit, change);
}

/// Nobody if it takes the general search.
int Fight::pick_any_one(const ActionPlan& plan, Side striker) {
  const std::vector<int>& pool = state.standing[plan.targets];
  if (pool.empty()) return nobody;
  if (pool.size() == 1) return pool.front();
  if (!state.changed.empty()) {
    if (plan.pick != Pick::first) return nobody;
    const auto left = std::ranges::find_if(pool, [&](int unit) { return health_left_by(striker, unit) > 0; });
    return left != pool.end() ? *left : pool.front();
  }
  int& weakest = state.weakest[plan.targets];
  if (plan.pick == Pick::weakest && weakest != nobody) return weakest;
  const int picked =
      pool[place_picked(pool, plan.pick, chooser, [&](int unit) { return state.health(unit); })];
  if (plan.pick == Pick::weakest) weakest = picked;
  return picked;
}

void Fight::find_candidates(ActionPlan& plan, int unit) {
  const Side striker = lineup.side_of(unit);
  const auto of = [&](BoundTerm& term, const Candidate& candidate) {
    return term.is_constant() ? term.constant() : value_at(term, unit, candidate.unit, candidate.health);
  };
  candidates_.clear();
  bool any_stays = false;
  const auto is_dropped = [&](const Candidate& candidate) {
    return candidate.health <= 0 && state.stands(candidate.unit);
  };
  for (const int each : plan.aim == Aim::self ? std::span<const int>{&unit, 1} : std::span{pool_of(plan)}) {
    const Candidate candidate{each, health_left_by(striker, each), 0};
    if (of(plan.where, candidate) == 0) continue;
    candidates_.push_back(candidate);
    any_stays = any_stays || !is_dropped(candidate);
  }
  if (any_stays && !state.changed.empty()) std::erase_if(candidates_, is_dropped);
  if (plan.rank.is_constant()) return;
  const double sign = plan.rules.target.least ? 1 : -1;
  for (Candidate& candidate : candidates_) candidate.rank = sign * of(plan.rank, candidate);
}

std::size_t Fight::pick_candidate(const ActionPlan& plan) {
  if (plan.rank.is_constant())
    return place_picked(candidates_, plan.pick, chooser, [](const Candidate& each) { return each.health; });
  const double least = std::ranges::min(candidates_, {}, &Candidate::rank).rank;
  pool_.clear();
  for (std::size_t index = 0; index < candidates_.size(); ++index) {
    if (nearly_equal(candidates_[index].rank, least)) pool_.push_back(static_cast<int>(index));
  }
  const auto health = [&](int index) { return candidates_[static_cast<std::size_t>(index)].health; };
  return static_cast<std::size_t>(pool_[place_picked(pool_, plan.pick, chooser, health)]);
}

int Fight::search_for_targets(ActionPlan& plan, int unit, int other) {
  if (plan.rules.strikes_back) return state.stands(other) ? other : nobody;
  if (plan.aim == Aim::self && plan.where.is(1)) return unit;

  const double count = quick_floor(value(plan.count, unit));
  find_candidates(plan, unit);
  // The order of a strike's blows shows only in the reactions, and in what they set on the striker.
  const bool is_ordered = lineup.has_reactions || (plan.rules.blow.effects && !lineup.duel.statuses.empty());
  std::vector<int>& aimed = state.aimed;
  if (!is_ordered && count >= static_cast<double>(candidates_.size())) {
    for (const Candidate& candidate : candidates_) aimed.push_back(candidate.unit);
    candidates_.clear();
  }
  while (!candidates_.empty() && static_cast<double>(aimed.size()) < count) {
    const auto picked = candidates_.begin() + static_cast<std::ptrdiff_t>(pick_candidate(plan));
    aimed.push_back(picked->unit);
    candidates_.erase(picked);
  }
  if (aimed.empty()) return nobody;
  if (!is_ordered) std::ranges::sort(aimed);
  std::ranges::reverse(aimed);
  const int first = aimed.back();
  aimed.pop_back();
  return first;
}

}  // namespace battlecalc::combat
