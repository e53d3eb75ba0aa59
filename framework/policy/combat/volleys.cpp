#include "framework/policy/combat/volleys.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <tuple>

namespace battlecalc::combat {
namespace {

/// The chance of a hit, if the blow does nothing else. `damage` is that of any hit so far, or 0.
std::optional<double> chance_of_a_hit(const BlowTable& table, double& damage) {
  double chance = 0;
  for (std::size_t way = 0; way < table.results.size(); ++way) {
    const detail::BlowResult& result = table.results[way];
    if (!result.only_damages()) return std::nullopt;
    if (result.blow.damage == 0) continue;
    if (damage == 0) damage = result.blow.damage;
    if (result.blow.damage != damage) return std::nullopt;
    chance += table.chances[way];
  }
  return table.widths.empty() ? std::optional{std::min(chance, 1.0)} : std::nullopt;
}

void add_shot(std::vector<double>& chances, double hit) {
  if (hit == 0) return;
  chances.push_back(0);
  for (std::size_t hits = chances.size() - 1; hits > 0; --hits)
    chances[hits] += (chances[hits - 1] - chances[hits]) * hit;
  chances[0] *= 1 - hit;
}

void add_share(std::vector<Volley::Share>& shares, std::size_t counter, double amount) {
  if (shares.empty() || shares.back().counter != counter) shares.push_back({counter, 0});
  shares.back().amount += amount;
}

}  // namespace

Volleys::Volleys(Fight& fight)
    : fight_(fight), kinds_(fight.lineup.waves.size() * fight.lineup.actions.size()) {}

bool Volleys::add_to_kind(Kind& kind, ActionPlan& plan) const {
  if (plan.aim != Aim::enemies || plan.pick == Pick::random || !plan.count.is(1) ||
      plan.rules.is_rationed() || !plan.once.empty() || plan.when.rolls() || plan.strikes.rolls()) {
    return false;
  }
  kind.shots.add(plan.when.reads());
  kind.shots.add(plan.strikes.reads());
  // A blow that does not read one target does not read another.
  const int any_target = plan.targets == Side::attacker ? 0 : fight_.wave().first;
  kind.shots.add(plan.blows_on(fight_.lineup.entry_of[static_cast<std::size_t>(any_target)]).reads());
  kind.aim.add(plan.where.reads());
  kind.aim.add(plan.rank.reads());
  detail::Reads besides_the_target = kind.aim;
  besides_the_target.target = 0;
  return kind.shots.target == 0 && kind.aim.self == 0 && besides_the_target.is_fixed();
}

const std::optional<PerSide<Volleys::Kind>>& Volleys::kind_of(int action) {
  const Lineup& lineup = fight_.lineup;
  auto& known = kinds_[static_cast<std::size_t>(fight_.state.wave) * lineup.actions.size() +
                       static_cast<std::size_t>(action)];
  if (known) return *known;
  known.emplace();
  if (lineup.has_reactions || !lineup.triggers(Event::fall).empty()) return *known;
  PerSide<Kind> kinds;
  for (const auto& entry : fight_.plans_->entries) {
    ActionPlan* plan = entry->actions[static_cast<std::size_t>(action)].get();
    const bool has_a_choice =
        lineup.actions[static_cast<std::size_t>(action)].is_plain && entry->repertoire.turn.size() > 1;
    if (has_a_choice || !entry->never_falls.is_constant()) return *known;
    if (plan != nullptr && !add_to_kind(kinds[entry->owner.side()], *plan)) return *known;
  }
  return *known = kinds;
}

bool Volleys::fire(int chosen) {
  constexpr std::size_t most_kept = 4'000'000;
  const int action = chosen == own_choice ? static_cast<int>(fight_.lineup.actions.size()) - 1 : chosen;
  const std::optional<PerSide<Kind>>& kinds = kind_of(action);
  if (!kinds) return false;
  Random* random = fight_.chooser.random();
  if (kept_ > most_kept)
    std::tie(volleys_, losses_, kept_) = std::tuple{Memo<Volley>{}, Memo<std::vector<int>>{}, 0};

  PerSide<const Volley*> volleys;
  PerSide<const std::vector<int>*> losses;
  for (const Side side : both_sides) {
    volleys[side] = volley_of(side, action, (*kinds)[side].shots);
    losses[side] = volleys[side] != nullptr ? losses_to(*volleys[side]) : nullptr;
    if (losses[side] == nullptr) return false;
  }
  fight_.has_struck_ = true;
  if (random == nullptr) {
    fight_.volley = volleys;
    return true;
  }

  for (const Side side : both_sides) {
    const Volley& volley = *volleys[side];
    if (losses[side]->empty()) continue;
    const std::size_t hits = volley.alias.pick(*random);
    land(opponent(side), std::span{*losses[side]}.first(std::min(hits, losses[side]->size())), volley.damage);
    const double dealt = static_cast<double>(hits) * volley.damage;
    fight_.progress.attacks[side] += volley.attacks;
    fight_.progress.damage[opponent(side)] += dealt;
    for (const auto& [counter, amount] : volley.actions) fight_.counters[counter] += amount;
    for (const auto& [counter, share] : volley.damage_shares) fight_.counters[counter] += share * dealt;
  }
  return true;
}

void Volleys::land(Side side, std::span<const int> targets, double damage) {
  FightState& state = fight_.state;
  if (targets.empty()) return;
  for (const int target : targets) {
    if (fight_.can_fall(target)) state.word(target, 0) = fight_.changed_health(target, -damage);
  }
  state.weakest[side] = nobody;
  std::erase_if(state.standing[side], [&](int unit) {
    if (state.stands(unit)) return false;
    --state.standing_in_entry[fight_.lineup.entry_of[static_cast<std::size_t>(unit)]];
    return true;
  });
}

void Volleys::add_records(Side side, std::uint64_t bits) {
  const FightState& state = fight_.state;
  const std::uint64_t words = (std::uint64_t{2} << fight_.lineup.duel.statuses.size()) - 1;
  const int first = side == Side::attacker ? 0 : fight_.wave().first;
  const int end = side == Side::attacker ? fight_.lineup.attackers : fight_.wave().end;
  for (bits &= words; bits != 0; bits &= bits - 1) {
    const auto word = static_cast<std::size_t>(std::countr_zero(bits));
    const std::size_t start = key_.size();
    key_.resize(start + static_cast<std::size_t>(end - first));
    for (int unit = first; unit < end; ++unit)
      key_[start + static_cast<std::size_t>(unit - first)] = state.word(unit, word);
  }
}

void Volleys::find_shooters(Side side) {
  const FightState& state = fight_.state;
  const auto first_defender = std::ranges::lower_bound(state.group, fight_.lineup.attackers);
  shooters_.clear();
  std::copy_if(side == Side::attacker ? state.group.begin() : first_defender,
               side == Side::attacker ? first_defender : state.group.end(), std::back_inserter(shooters_),
               [&](int unit) { return state.stands(unit); });
}

const Volley* Volleys::volley_of(Side side, int action, const detail::Reads& reads) {
  const FightState& state = fight_.state;
  key_ = {1.0 * action, 1.0 * state.wave, reads.clock ? reads.clock_use.reduce(state.clock) : 0};
  // Only a trigger of the turn can change who stands after the group is formed.
  const bool all_shoot =
      !fight_.has_turn_triggers_ &&
      state.group.size() == state.standing.attacker.size() + state.standing.defender.size();
  if (all_shoot && ((reads.self | reads.others) & detail::Reads::state_bits) == 0 && !reads.place) {
    const std::size_t attackers = fight_.lineup.scenario.sides.attacker.size();
    const auto counts = std::span{state.standing_in_entry};
    const auto own = side == Side::attacker ? counts.first(attackers) : counts.subspan(attackers);
    const auto read = reads.standing[opponent(side)] ? counts : own;
    key_.push_back(-1 - static_cast<int>(side));
    key_.insert(key_.end(), read.begin(), read.end());
  } else {
    find_shooters(side);
    key_.push_back(static_cast<double>(shooters_.size()));
    key_.insert(key_.end(), shooters_.begin(), shooters_.end());
    for (const Side each : both_sides) {
      const bool are_the_shooters = each == side && shooters_.size() == state.standing[side].size();
      add_records(each, reads.others | (each == side ? reads.self : 0) |
                            (reads.standing[each] && !are_the_shooters ? 1 : 0));
    }
  }

  const std::optional<std::uint32_t> known = volleys_.keys.find(key_);
  const std::size_t index = known.value_or(volleys_.values.size());
  if (!known) {
    find_shooters(side);
    volleys_.values.push_back(count_hits(action));
    volleys_.keys.intern(key_);
    kept_ += 4 * key_.size();
  }
  return volleys_.values[index] ? &*volleys_.values[index] : nullptr;
}

std::optional<Volley> Volleys::count_hits(int action) {
  constexpr std::size_t most_hits = 4000;
  Volley volley{.action = action};
  double mean_hits = 0;
  for (const int unit : shooters_) {
    ActionPlan* plan = fight_.plan_of(unit, action);
    const int target = fight_.first_enemy(unit);
    fight_.strike_number_ = 1;
    if (plan == nullptr || fight_.value(plan->when, unit, target) == 0) continue;
    const int strikes = fight_.count_of(plan->strikes, unit, target, max_strikes);
    volley.shooter = unit;
    volley.attacks += strikes;
    add_share(volley.actions, plan->counter, plan->rules.is_plain ? strikes : 1);
    Blows& blows = plan->blows_on(fight_.lineup.entry_of[static_cast<std::size_t>(target)]);
    for (; fight_.strike_number_ <= strikes; ++fight_.strike_number_) {
      // A draw here would take a number from the generator only on the thread that first meets this volley.
      Chooser unrolled;
      const auto hit = chance_of_a_hit(blows.table(fight_.frame(unit, target), unrolled), volley.damage);
      if (!hit || blows.drew() || volley.chances.size() > most_hits) return std::nullopt;
      add_shot(volley.chances, *hit);
      add_share(volley.damage_shares, plan->damage_counter, *hit);
      mean_hits += *hit;
    }
  }
  for (Volley::Share& share : volley.damage_shares) share.amount /= mean_hits > 0 ? mean_hits : 1;
  volley.alias = AliasTable{volley.chances};
  fight_.chooser.charge(volley.attacks * (100 + volley.attacks));
  return volley;
}

const std::vector<int>* Volleys::losses_to(const Volley& volley) {
  static const std::vector<int> none;
  if (volley.shooter == nobody) return &none;
  const Side side = fight_.lineup.side_of(volley.shooter);
  key_ = {1.0 * volley.action, 1.0 * fight_.state.wave, static_cast<double>(side), volley.damage};
  add_records(opponent(side), 1 | (*kind_of(volley.action))[side].aim.target);

  const std::optional<std::uint32_t> known = losses_.keys.find(key_);
  const std::size_t index = known.value_or(losses_.values.size());
  if (!known) {
    losses_.values.push_back(find_losses(volley));
    losses_.keys.intern(key_);
    kept_ += 2 * key_.size();
  }
  return losses_.values[index] ? &*losses_.values[index] : nullptr;
}

/// Strikes sure hits by the general rules, and takes them back. It stops at one that changes nothing, since
/// every later one would then strike the same unit.
std::optional<std::vector<int>> Volleys::find_losses(const Volley& volley) {
  constexpr std::size_t most_hits = 4000;
  const Side side = fight_.lineup.side_of(volley.shooter);
  ActionPlan& plan = *fight_.plan_of(volley.shooter, volley.action);
  std::vector<int> targets;
  int target = nobody;
  while (targets.size() < most_hits && (target = fight_.aim(plan, volley.shooter, nobody)) != nobody) {
    targets.push_back(target);
    if (fight_.health_left_by(side, target) <= 0 || fight_.add_change(target, side, -volley.damage) == 0)
      break;
  }
  for (const int unit : fight_.state.changed) fight_.changes_to(unit) = {};
  fight_.state.changed.clear();
  fight_.chooser.charge(static_cast<double>(targets.size() * (50 + targets.size())));
  // Strikes that run out of targets stop, and how many were made then depends on the order of the hits.
  if (targets.size() == most_hits || (target == nobody && !targets.empty())) return std::nullopt;
  return targets;
}

}  // namespace battlecalc::combat
