#include "framework/policy/combat/battle_walker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/document/errors.hpp"
#include "framework/policy/combat/volleys.hpp"

namespace battlecalc::combat {

BattleWalker::BattleWalker(std::shared_ptr<const Lineup> lineup, const Variant& variant)
    : lineup_(std::move(lineup)), fight_(*lineup_, variant) {}

State BattleWalker::start() {
  fight_.begin();
  fight_.state.held_order.clear();
  fight_.state.held_draw = nobody;
  std::ranges::fill(fight_.state.due, 0);
  both_stand_ = false;
  State key;
  keys().save(key);
  return key;
}

void BattleWalker::load(StateView state) {
  // Between the halves of a volley, it is as if the defenders had scored their fewest hits.
  if (state[0] < 0)
    return load(
        State{state[1], replies_[static_cast<std::size_t>(-1 - state[0])].targets_after.front(), state[2]});
  keys().load(state);
  both_stand_ = false;
}

Ending BattleWalker::judge(StateView state) {
  load(state);
  return fight_.judge();
}

void BattleWalker::count_ending(StateView state, double weight, std::span<double> counters) {
  load(state);
  fight_.count_units(weight, counters);
}

void BattleWalker::step(StateView state, Step& step) {
  if (state[0] < 0) return end_volley(state, step);
  const auto control = static_cast<std::size_t>(state[0]);
  if (control < known_turns_.size() && known_turns_[control])
    return take_known_turn(*known_turns_[control], state, step);

  load(state);
  go_through_paths(step);
  if (fight_.volley) return begin_volley(step);
  const Step::Effort effort{static_cast<std::int64_t>(fight_.progress.ticks), fight_.progress.attacks};
  if (has_fixed_turns()) remember_turn(state[0], effort);
  for (std::size_t counter = 0; counter < counts_.size(); ++counter) {
    if (counts_[counter] != 0) step.count(counter, counts_[counter]);
  }
  step.branch(effort, chances_, [&](std::size_t path, State& next) {
    std::copy_n(&successors_[path * next.size()], next.size(), next.begin());
    return damages_[path];
  });
}

void BattleWalker::go_through_paths(Step& step) {
  const double work_per_path = 200 + 2 * static_cast<double>(lineup_->start.records.size());
  chances_.clear();
  damages_.clear();
  successors_.clear();
  counts_.assign(lineup_->is_plain_duel ? 0 : lineup_->counters, 0);
  before_ = fight_.state;
  fight_.chooser.go_through_paths(&step);
  fight_.last_blow.reset();
  fight_.volley.reset();
  step.charge(work_per_path);
  while (true) {
    fight_.progress = {};
    std::ranges::fill(fight_.counters, 0);
    fight_.step();
    if (fight_.volley) return;
    const double chance = chances_.emplace_back(fight_.chooser.chance());
    damages_.push_back(fight_.progress.damage);
    for (std::size_t counter = 0; counter < counts_.size(); ++counter)
      counts_[counter] += chance * fight_.counters[counter];
    keys().save(successors_);
    step.charge(work_per_path);
    if (!fight_.chooser.next_path()) return;
    if (chances_.size() == Distribution::max_pieces) {
      throw Refusal(fmt::format("one step of the fight can go more ways than the limit of {}",
                                Distribution::max_pieces));
    }
    fight_.state = before_;
  }
}

bool BattleWalker::has_fixed_turns() {
  if (has_fixed_turns_) return *has_fixed_turns_;
  const Lineup& lineup = *lineup_;
  bool is_fixed = fight_.variant.short_cuts.known_turns && lineup.is_plain_duel &&
                  !lineup.duel.names_the_clock && lineup.turns.ties != Ties::together;
  if (lineup.turns.asks_for_orders) {
    Probe probe{lineup.scene(lineup.start, 0)};
    const Schedule schedule = ask_schedule(lineup.duel.schedule, probe.context(0, 1));
    const auto is_shared = [](const Weighted<Rounds::Order>& order) {
      return std::ranges::count(order.value, Turn::both) > 0;
    };
    is_fixed = is_fixed && probe.is_fixed() &&
               std::ranges::none_of(std::get<Rounds>(schedule.timing).orders, is_shared);
  }
  for (const auto& plan : fight_.plans_of(0).entries) {
    for (BoundTerm* term : {&plan->attacks, &plan->follow_ups, &plan->initiative})
      is_fixed = is_fixed && term->reads().is_fixed();
    for (BoundTerm* term : {&plan->interval, &plan->until, &plan->actions.back()->strikes})
      is_fixed = is_fixed && term->is_constant();
  }
  return has_fixed_turns_.emplace(is_fixed);
}

void BattleWalker::remember_turn(double control, const Step::Effort& effort) {
  constexpr double most_controls = 100'000;
  if (control > most_controls) return;
  KnownTurn turn{effort, fight_.last_blow, {}, {}};
  const std::size_t width = lineup_->start.width;
  for (std::size_t path = 0; path < chances_.size(); ++path) {
    const double* key = &successors_[path * (1 + 2 * width)];
    if (key[1] > 0 && key[1 + width] > 0) turn.controls.push_back(key[0]);
  }
  if (turn.controls.empty()) return;
  if (!turn.blow) turn.chances = chances_;
  known_turns_.resize(std::max(known_turns_.size(), static_cast<std::size_t>(control) + 1));
  known_turns_[static_cast<std::size_t>(control)] = std::move(turn);
}

void BattleWalker::take_known_turn(const KnownTurn& turn, StateView state, Step& step) {
  if (!turn.blow) {
    return step.branch(turn.effort, turn.chances, [&](std::size_t path, State& next) {
      next[0] = turn.controls[path];
      return PerSide<double>{};
    });
  }
  if (!both_stand_) load(state);
  both_stand_ = true;
  const auto [unit, target, number, blows] = *turn.blow;
  std::vector<double>& records = fight_.state.records;
  const std::size_t words = records.size();
  for (std::size_t word = 0; word < words; ++word) records[word] = state[1 + word];
  fight_.chooser.go_through_paths(&step);
  detail::Frame frame = fight_.frame(unit, target);
  frame.strike = number;
  const BlowTable& table = blows->table(frame, fight_.chooser);
  const double share = table.widths.empty() ? 0 : fight_.chooser.draw(range_in_a_chain);
  step.charge(30 * static_cast<double>(table.chances.size()));

  const bool is_plain = table.widths.empty() && fight_.can_fall(0) && fight_.can_fall(1);
  const std::size_t defender = 1 + lineup_->start.width;
  const auto set_control = [&](State& next) {
    next[0] = next[1] > 0 && next[defender] > 0 ? turn.controls.front() : keys().control_when_over();
  };
  if (is_plain && table.only_harms && unit != target) {
    return step.branch(
        turn.effort, table.chances, [&, by_attacker = unit == 0](std::size_t way, State& next) {
          const detail::BlowResult& result = table.results[way];
          const double to_self = 0 - result.aftermath->self_health;
          const double to_target = result.blow.damage - result.aftermath->target_health;
          const PerSide<double> damage{by_attacker ? to_self : to_target, by_attacker ? to_target : to_self};
          next[1] = fight_.changed_health(0, -damage.attacker);
          next[defender] = fight_.changed_health(1, -damage.defender);
          set_control(next);
          return damage;
        });
  }
  step.branch(turn.effort, table.chances, [&](std::size_t way, State& next) {
    detail::BlowResult within = table.results[way];
    if (!table.widths.empty()) within.blow.damage += share * table.widths[way];
    const PerSide<double> damage = land_on(next, *turn.blow, within);
    set_control(next);
    return damage;
  });
}

PerSide<double> BattleWalker::land_on(State& key, const Fight::LastBlow& blow,
                                      const detail::BlowResult& result) {
  std::vector<double>& records = fight_.state.records;
  fight_.progress.damage = {};
  std::swap_ranges(records.begin(), records.end(), key.begin() + 1);
  fight_.land_alone(blow.unit, blow.target, result);
  std::swap_ranges(records.begin(), records.end(), key.begin() + 1);
  return fight_.progress.damage;
}

/// Each number of hits that `side` may score, and what it leaves of the other. Those that fell all are one.
BattleWalker::Hits BattleWalker::hits_of(Side side, double targets) {
  const Volley& volley = *(*fight_.volley)[side];
  const std::vector<int>& losses = fight_.order_of_losses(volley);
  if (losses.empty()) return {{}, {1}, {0}, {targets}, {}};

  Hits reply;
  reply.effort.attacks[side] = volley.attacks;
  double mean_damage = 0;
  for (std::size_t hits = 0; hits < volley.chances.size(); ++hits) {
    if (hits <= losses.size()) {
      if (hits > 0) fight_.land_alone(volley.shooter, losses[hits - 1], {{true, false, volley.damage}});
      const double after = keys().side_number(opponent(side));
      if (hits == 0 || after != reply.targets_after.back()) {
        reply.targets_after.push_back(after);
        reply.chances.push_back(0);
        reply.damages.push_back(0);
      }
    }
    const double damage = volley.chances[hits] * volley.damage * static_cast<double>(hits);
    reply.chances.back() += volley.chances[hits];
    reply.damages.back() += damage;
    mean_damage += damage;
  }
  for (std::size_t way = 0; way < reply.chances.size(); ++way)
    reply.damages[way] /= reply.chances[way] > 0 ? reply.chances[way] : 1;
  for (const auto& [counter, amount] : volley.actions) reply.counts.emplace_back(counter, amount);
  for (const auto& [counter, share] : volley.damage_shares)
    reply.counts.emplace_back(counter, share * mean_damage);
  return reply;
}

/// The attackers' hits are one step and the defenders' the next, so that many states share each one's
/// chances. Between them, the key is the defenders' reply as a negative number, the next control and the
/// defenders.
void BattleWalker::begin_volley(Step& step) {
  const Step::Effort before{static_cast<std::int64_t>(fight_.progress.ticks), fight_.progress.attacks};
  for (std::size_t counter = 0; counter < fight_.counters.size(); ++counter) {
    if (fight_.counters[counter] != 0) step.count(counter, fight_.counters[counter]);
  }
  State key;
  keys().save(key);
  before_ = fight_.state;
  Hits first = hits_of(Side::attacker, key[2]);
  fight_.state = before_;
  Hits second = hits_of(Side::defender, key[1]);
  step.charge(2 * static_cast<double>(lineup_->start.records.size() *
                                      (first.chances.size() + second.chances.size())));

  std::vector<double> name = second.chances;
  for (const auto* part : {&second.targets_after, &second.damages})
    name.insert(name.end(), part->begin(), part->end());
  for (const auto& [counter, amount] : second.counts)
    name.insert(name.end(), {static_cast<double>(counter), amount});
  const auto [known, is_new] = reply_numbers_.try_emplace(std::move(name), replies_.size());
  if (is_new) replies_.push_back(std::move(second));

  first.effort.ticks = before.ticks;
  for (const auto& [counter, amount] : first.counts) step.count(counter, amount);
  step.branch(first.effort, first.chances, [&, reply = known->second](std::size_t way, State& next) {
    next = {-1 - static_cast<double>(reply), key[0], first.targets_after[way]};
    return PerSide<double>{0, first.damages[way]};
  });
}

void BattleWalker::end_volley(StateView state, Step& step) {
  const Hits& reply = replies_[static_cast<std::size_t>(-1 - state[0])];
  for (const auto& [counter, amount] : reply.counts) step.count(counter, amount);
  step.charge(25 * static_cast<double>(reply.chances.size()));
  step.branch(reply.effort, reply.chances, [&](std::size_t way, State& next) {
    next[0] = state[1];
    next[1] = reply.targets_after[way];
    return PerSide<double>{reply.damages[way], 0};
  });
}

}  // namespace battlecalc::combat
