#include "framework/battle/machine/aims.hpp"

#include <algorithm>
#include <cmath>
#include <concepts>
#include <tuple>
#include <utility>

#include "framework/battle/machine/machine.hpp"

namespace battlecalc::battle {

namespace {

template <class Item>
void keep_least(std::vector<Item>& items) {
  if (items.empty()) return;
  const double least = std::ranges::min(items, {}, &Item::rank).rank;
  std::erase_if(items, [&](const Item& each) { return !nearly_equal(each.rank, least); });
}

}  // namespace

Aims::Aims(Machine& machine) : machine_(machine), ladders_(machine.program.aims.size()) {}

[[gnu::always_inline]] inline void Aims::each_in_line(const Aim& aim, const std::predicate<int> auto& visit) {
  const int site = aim.where.site;
  const State& state = machine_.state;
  if (aim.posts != 0 && state.touched.empty()) {
    if (site >= 0) machine_.frame(machine_.self, machine_.self);
    const std::uint8_t posts = aim.posts;
    for (const int unit :
         aim.is_standing ? state.standing[aim.side].units() : std::span{state.line[aim.side]}) {
      if ((state.post_of(unit) & posts) != 0 && (site < 0 || machine_.value_on_next(site, unit) != 0) &&
          !visit(unit))
        return;
    }
    return;
  }
  for (const int unit : pool_of(aim)) {
    if (machine_.value_on(aim.where, unit) != 0 && !visit(unit)) return;
  }
}

int Aims::one(int index) {
  const auto place = static_cast<std::size_t>(index);
  const Aim& aim = machine_.program.aims[place];
  const State& state = machine_.state;
  if (aim.takes_any && (state.touched.empty() || aim.overkills)) {
    const std::span<const int> pool = state.standing[aim.side].units();
    if (pool.size() <= 1) return pool.empty() ? nobody : pool.front();
    if (!aim.has_ladder || aim.pick <= Pick::random)
      return pool[place_picked(pool, aim.pick, machine_.chooser,
                               [&](int unit) { return state.health(unit); })];
  }
  const Machine::Hindsight hindsight{machine_, aim.overkills};
  if (aim.has_ladder) return from_ladder(place);
  if (aim.is_in_line && state.touched.empty()) {
    int first = nobody;
    each_in_line(aim, [&](int unit) { return (first = unit) == nobody; });
    return first;
  }
  gather(aim);
  return take_next(aim, true);
}

int Aims::from_ladder(std::size_t index) {
  const Aim& aim = machine_.program.aims[index];
  const State& state = machine_.state;
  const std::vector<int>& line = state.line[aim.side];
  const double sign = aim.pick == Pick::weakest ? 1 : (aim.pick == Pick::strongest ? -1 : 0);
  const auto rung_of = [&](std::size_t place) -> Ladder::Rung {
    const int unit = line[place];
    if (state.post_of(unit) != Group::standing || machine_.value_on(aim.where, unit) == 0) return {};
    const double health = health_seen(aim, unit);
    return {1, health <= 0, aim.sign * machine_.value_on(aim.rank, unit), sign * health};
  };
  Ladder& ladder = ladders_[index] ? *ladders_[index] : *(ladders_[index] = std::make_unique<Ladder>());
  if (std::exchange(ladder.epoch, state.epoch) != state.epoch) {
    ladder.build(line.size(), rung_of);
  } else {
    for (const int unit : std::span{state.changes}.subspan(ladder.seen)) {
      const auto place = static_cast<std::size_t>(unit - line.front());
      if (place < line.size()) ladder.set(place, rung_of(place));
    }
  }
  ladder.seen = state.changes.size();
  const std::size_t count = ladder.best_count();
  if (count == 0) return nobody;
  if (aim.pick == Pick::random) return line[ladder.best(machine_.chooser.pick_evenly(count))];
  return line[ladder.best(aim.pick == Pick::last ? count - 1 : 0)];
}

std::span<const int> Aims::pool_of(const Aim& aim) {
  const State& state = machine_.state;
  if (aim.is_standing) return state.standing[aim.side].units();
  if (!aim.named && aim.group.part == Group::Part::self) return {&machine_.self, 1};
  pool_.clear();
  if (!aim.named) {
    state.find(aim.group, machine_.self, pool_);
    return pool_;
  }
  const double named = machine_.value(*aim.named);
  for (const double unit : aim.names_a_list ? state.catalog.items(named) : std::span{&named, 1}) {
    if (unit != 0) pool_.push_back(static_cast<int>(unit) - 1);
  }
  return pool_;
}

[[gnu::always_inline]] inline double Aims::health_seen(const Aim& aim, int unit) const {
  const State& state = machine_.state;
  if (state.touched.empty() || aim.overkills || !machine_.sees_drafts) return state.health(unit);
  return machine_.health_after(unit, *state.draft(unit, state.side_of(machine_.self)));
}

/// Those that the side's earlier blows have doomed are passed over, while another is left.
void Aims::gather(const Aim& aim) {
  const auto is_doomed = [&](const Candidate& each) {
    return each.health <= 0 && machine_.state.health(each.unit) > 0;
  };
  candidates_.clear();
  each_in_line(aim, [&](int unit) __attribute__((always_inline)) {
    Candidate& added = candidates_.emplace_back();
    std::tie(added.unit, added.health) = std::pair{unit, health_seen(aim, unit)};
    return true;
  });
  if (!machine_.state.touched.empty() && !std::ranges::all_of(candidates_, is_doomed))
    std::erase_if(candidates_, is_doomed);
  if (aim.rank.is_constant()) return;
  for (Candidate& each : candidates_) each.rank = aim.sign * machine_.value_on(aim.rank, each.unit);
}

/// Leaves in `best_` those of the best rank for which the condition may hold.
void Aims::keep_best(const Aim& aim, const Operand* condition) {
  best_ = candidates_;
  if (!aim.rank.is_constant()) keep_least(best_);
  if (condition == nullptr || condition->is_constant() || (aim.pick != Pick::random && !aim.is_choice))
    return;
  const Machine::Hindsight hindsight{machine_};
  std::erase_if(best_, [&](const Candidate& each) {
    return machine_.terms.mean(*condition, machine_.frame(machine_.self, each.unit)) == 0;
  });
}

/// A place in `best_`.
std::size_t Aims::by_habit(const Aim& aim, bool may_roll) {
  const Pick pick = aim.pick == Pick::random && !may_roll ? Pick::first : aim.pick;
  const auto place_in = [&](const std::vector<Candidate>& some) {
    return place_picked(std::span{some}, pick, machine_.chooser,
                        [](const Candidate& each) { return each.health; });
  };
  if (aim.preferred_rank.is_constant()) return place_in(best_);
  preferred_ = best_;
  for (Candidate& each : preferred_)
    each.rank = aim.preferred_sign * machine_.value_on(aim.preferred_rank, each.unit);
  keep_least(preferred_);
  const int unit = preferred_[place_in(preferred_)].unit;
  return static_cast<std::size_t>(std::ranges::find(best_, unit, &Candidate::unit) - best_.begin());
}

/// Like units are one option, unless it may matter which of them has had its turn.
void Aims::list_choices(const Aim& aim) {
  const State& state = machine_.state;
  const TurnRules& turns = machine_.program.turns;
  const bool are_in_a_row =
      turns.ties <= Ties::together && state.layout.place == 0 &&
      std::ranges::all_of(machine_.program.kits, [](const Kit& kit) { return kit.initiative.is_constant(); });
  listed_.clear();
  if (best_.empty()) return;
  listed_.push_back(best_[by_habit(aim, false)].unit);
  for (const Candidate& each : best_) {
    const auto is_like = [&](int unit) {
      return unit == each.unit ||
             (are_in_a_row && unit != machine_.self && each.unit != machine_.self &&
              state.entry_of(unit) == state.entry_of(each.unit) &&
              std::equal(state.record(unit), state.record(unit + 1), state.record(each.unit)));
    };
    if (std::ranges::none_of(listed_, is_like)) listed_.push_back(each.unit);
  }
}

/// Takes one out of `candidates_`.
int Aims::take_next(const Aim& aim, bool is_first) {
  if (candidates_.empty()) return nobody;
  double* const locals = machine_.state.locals;
  const bool opens = is_first && (!aim.counts_strikes || locals[strikes_made] == 0);
  if (!aim.is_choice && aim.eligible.is_constant() && aim.rank.is_constant() &&
      aim.preferred_rank.is_constant()) {
    const auto picked =
        candidates_.begin() + static_cast<std::ptrdiff_t>(place_picked(
                                  std::span<const Candidate>{candidates_}, aim.pick, machine_.chooser,
                                  [](const Candidate& each) { return each.health; }));
    const int unit = picked->unit;
    candidates_.erase(picked);
    return unit;
  }
  keep_best(aim, opens ? &aim.eligible : nullptr);
  if (best_.empty()) keep_best(aim, nullptr);

  int unit = opens && aim.takes_chosen ? static_cast<int>(locals[chosen_target]) - 1 : nobody;
  if (aim.chooses && !(opens && aim.takes_chosen)) {
    list_choices(aim);
    options_.clear();
    for (const int each : listed_) options_.push_back({nullptr, 0, each});
    const std::optional<std::size_t> taken = machine_.chooser.choose(
        {machine_.state.side_of(machine_.self), machine_.self, options_, 0, aim.action});
    unit = taken ? listed_[*taken] : nobody;
  }
  if (std::ranges::count(best_, unit, &Candidate::unit) == 0) unit = best_[by_habit(aim, true)].unit;
  candidates_.erase(std::ranges::find(candidates_, unit, &Candidate::unit));
  return unit;
}

bool Aims::push_several(const Aim& aim) {
  const double count = aim.count.is_constant() ? aim.count.constant : quick_floor(machine_.value(aim.count));
  const Machine::Hindsight hindsight{machine_, aim.overkills};
  const auto has_room = [&] { return static_cast<double>(std::ssize(picked_)) < count; };
  picked_.clear();
  if (count < 1) return false;
  if (aim.takes_any && aim.is_in_line && machine_.state.touched.empty()) {
    const std::span<const int> pool = pool_of(aim);
    if (!pool.empty())
      machine_.state.push_list(
          pool.first(static_cast<std::size_t>(std::min<double>(count, 1.0 * static_cast<int>(pool.size())))));
    return !pool.empty();
  }
  if (aim.is_in_line && machine_.state.touched.empty()) {
    each_in_line(aim, [&](int unit) {
      picked_.push_back(unit);
      return has_room();
    });
  } else if (gather(aim);
             aim.is_in_line || (!aim.is_ordered && count >= static_cast<double>(candidates_.size()))) {
    for (const Candidate& each : candidates_) {
      if (has_room()) picked_.push_back(each.unit);
    }
  } else {
    while (!candidates_.empty() && has_room()) picked_.push_back(take_next(aim, picked_.empty()));
    if (!aim.is_ordered) std::ranges::sort(picked_);
  }
  if (!picked_.empty()) machine_.state.push_list(picked_);
  return !picked_.empty();
}

bool Aims::has_target(const Aim& aim, const Operand& condition) {
  if (!aim.count.is(1) && machine_.value(aim.count) < 1) return false;
  if (condition.is_constant()) {
    bool has_one = false;
    if (condition.constant != 0) each_in_line(aim, [&](int /*unit*/) { return !(has_one = true); });
    return has_one;
  }
  gather(aim);
  keep_best(aim, &condition);
  return !best_.empty() && machine_.value_on(condition, best_[by_habit(aim, false)].unit) != 0;
}

bool Aims::prefers(const Aim& aim, const Operand& condition) {
  if (condition.is_constant() || !aim.is_choice || aim.pick == Pick::random)
    return has_target(aim, condition);
  const std::vector<int>& targets = choices(aim);
  return !targets.empty() && machine_.value_on(condition, targets.front()) != 0;
}

double Aims::total(const Aim& aim, const Operand& term) {
  double sum = 0;
  gather(aim);
  for (double left = machine_.value(aim.count); left >= 1 && !candidates_.empty(); --left) {
    keep_best(aim, nullptr);
    const int unit = best_[by_habit(aim, false)].unit;
    candidates_.erase(std::ranges::find(candidates_, unit, &Candidate::unit));
    sum += machine_.value_on(term, unit);
  }
  return sum;
}

const std::vector<int>& Aims::choices(const Aim& aim) {
  gather(aim);
  keep_best(aim, &aim.eligible);
  list_choices(aim);
  return listed_;
}

}  // namespace battlecalc::battle
