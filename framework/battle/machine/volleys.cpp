#include "framework/battle/machine/volleys.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "framework/battle/machine/machine.hpp"

namespace battlecalc::battle {

namespace {

constexpr double most_hits = 4000;

/// The chance of a hit, if the blow does nothing else. `damage` is that of any hit so far, or 0.
std::optional<double> chance_of_a_hit(const BlowTable& table, double& damage) {
  double chance = 0;
  for (std::size_t way = 0; way < table.results.size(); ++way) {
    const BlowResult& result = table.results[way];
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

}  // namespace

Volleys::Volleys(Machine& machine) : machine_(machine) {
  const Program& program = machine.program;
  const auto words_before = [&](int unit) { return static_cast<std::size_t>(unit) * program.layout.width; };
  const std::size_t middle = words_before(program.cast.wave_starts.front());
  extents_ = {{0, middle}, {middle, words_before(program.cast.listed()) - middle}};
  has_plain_records_ = program.layout.width == 3 * program.layout.visible;
}

[[gnu::always_inline]] inline std::span<double> Volleys::records_of(Side side) const {
  return {machine_.state.records + extents_[side].first, extents_[side].second};
}

std::uint32_t Volleys::number_of(Side side) {
  const std::span<const double> records = records_of(side);
  for (const std::uint32_t guess : guesses_[side]) {
    if (guess < sides.size() && sides.holds(guess, records)) return guess;
  }
  return guesses_[side][1] = sides.intern(records);
}

[[gnu::always_inline]] inline void Volleys::become(Side side, std::uint32_t number) {
  State& state = machine_.state;
  copy_all(sides[number], records_of(side).data());
  expect(side, number);
  state.begin_epoch();
  if (state.cast.waves() > 1) return state.index_posts(side);
  std::vector<Board::Posts>& known = posts_[side];
  if (number < known.size() && !known[number].tags.empty()) return state.restore(side, known[number]);
  state.index_posts(side);
  known.resize(std::max<std::size_t>(known.size(), number + 1));
  known[number] = state.posts_of(side);
  kept_bytes_ += sizeof(Board::Posts) + (sizeof(Board::Tag) + sizeof(int)) * known[number].tags.size();
}

[[gnu::always_inline]] inline std::uint32_t Volleys::roll(const Volley& volley, Side side,
                                                          std::uint32_t targets, Random& random) {
  const std::uint32_t hits = volley.hits.draw(random);
  const double dealt = hits * volley.damage;
  machine_.progress.attacks[side] += volley.attacks;
  machine_.progress.damage[opponent(side)] += dealt;
  double* const counters = machine_.counters.data();
  for (const Volley::Share& share : volley.shares) {
    counters[share.action_counter] += share.actions;
    counters[share.damage_counter] += share.hits * dealt;
  }
  return after(volley, targets, hits);
}

[[gnu::always_inline]] inline const Volley* Volleys::known_volley(int plan, Side side,
                                                                  std::uint32_t number) const {
  const auto index = static_cast<std::size_t>(plan);
  return index < by_number_.size() && number < by_number_[index][side].size()
             ? by_number_[index][side][number]
             : nullptr;
}

bool Volleys::fire(int first_plan, int plans) {
  const bool are_as_left = has_plain_records_ && machine_.state.version == version_left_;
  const PerSide<std::uint32_t> numbers =
      are_as_left ? left_ : PerSide<std::uint32_t>{number_of(Side::attacker), number_of(Side::defender)};
#pragma GCC unroll 2
  for (const Side side : both_sides) {
    parts[side].clear();
    for (int plan = first_plan; plan < first_plan + plans; ++plan) {
      const Volley* volley = known_volley(plan, side, numbers[side]);
      if (volley == nullptr) volley = volley_of(plan, side, numbers);
      if (volley == nullptr) return false;
      if (volley->shooter != nobody && losses_of(*volley, numbers[opponent(side)]).has_a_target)
        parts[side].push_back(volley);
    }
  }
  ++fired;
  Random* random = machine_.chooser.random();
  waiting = random == nullptr;
  if (waiting) return true;
  left_ = numbers;
#pragma GCC unroll 2
  for (const Side side : both_sides) {
    std::uint32_t& targets = left_[opponent(side)];
    for (const Volley* volley : parts[side]) targets = roll(*volley, side, targets, *random);
  }
#pragma GCC unroll 2
  for (const Side side : both_sides) {
    if (left_[side] != numbers[side]) become(side, left_[side]);
  }
  version_left_ = machine_.state.version;
  return true;
}

const Volley* Volleys::volley_of(int plan, Side side, PerSide<std::uint32_t> numbers) {
  const auto index = static_cast<std::size_t>(plan);
  const std::uint32_t number = numbers[side];

  const Volley* volley = find_volley(plan, side, numbers);
  const Reads& reads = machine_.program.volleys[index].reads[side];
  if (reads.standing[opponent(side)] || (reads.others & Reads::state) != 0 || reads.clock ||
      reads.shared != 0 || machine_.state.cast.waves() > 1)
    return volley;
  by_number_.resize(machine_.program.volleys.size());
  std::vector<const Volley*>& known = by_number_[index][side];
  known.resize(std::max<std::size_t>(known.size(), number + 1));
  return known[number] = volley;
}

const Volley* Volleys::find_volley(int plan, Side side, PerSide<std::uint32_t> numbers) {
  const State& state = machine_.state;
  const Reads& reads = machine_.program.volleys[static_cast<std::size_t>(plan)].reads[side];
  const bool reads_the_enemy = reads.standing[opponent(side)] || (reads.others & Reads::state) != 0;
  key_.assign({2.0 * (plan * state.cast.waves() + state.wave) + static_cast<int>(side), 1.0 * numbers[side],
               reads_the_enemy ? numbers[opponent(side)] : 0.0,
               reads.clock ? reads.clock_use.reduce(state.clock()) : 0});
  if (reads.shared != 0) key_.insert(key_.end(), state.record(-Layout::shared_records), state.record(nobody));
  if (const std::optional<std::uint32_t> known = keys_.find(key_)) return by_key_[*known];
  std::optional<Volley> volley = count_hits(plan, side);
  keys_.intern(key_);
  if (!volley) return by_key_.emplace_back();
  // Sides that differ only in their wounds mostly fire alike.
  key_.assign(
      {static_cast<double>(volley->losses), volley->shooter == nobody ? -1.0 : volley->aim, volley->attacks});
  for (const Volley::Share& share : volley->shares) key_.insert(key_.end(), {share.actions, share.hits});
  key_.insert(key_.end(), volley->chances.begin(), volley->chances.end());
  const std::uint32_t number = kinds_.intern(key_);
  if (number == volleys_.size()) volleys_.push_back(*std::move(volley));
  return by_key_.emplace_back(&volleys_[number]);
}

std::optional<Volley> Volleys::count_hits(int plan, Side side) {
  const Program& program = machine_.program;
  State& state = machine_.state;
  std::vector<int> units;
  state.find({Group::standing | Group::bystanding}, state.leader(side), units);
  Volley volley;
  // Every entry that may fire has a share, so that the loop over them is always as long.
  const auto& shooters = program.volleys[static_cast<std::size_t>(plan)].shooters;
  std::vector<std::size_t> share_of;
  for (int entry = 0; entry < std::ssize(shooters); ++entry) {
    share_of.push_back(volley.shares.size());
    if (const auto& shooter = shooters.begin()[entry]; shooter && state.cast[entry].side == side)
      volley.shares.push_back({shooter->counter, program.blows.begin()[shooter->blow].damage_counter});
  }
  double mean_hits = 0;
  for (const int unit : units) {
    const auto& shooter = shooters.begin()[state.entry_of(unit)];
    if (!shooter || machine_.value_for(shooter->when, unit) == 0) continue;
    const int strikes = machine_.count_of(shooter->strikes, unit, nobody, max_repeats);
    std::tie(volley.shooter, volley.aim) = std::pair{unit, shooter->aim};
    volley.attacks += strikes;
    Volley::Share& share = volley.shares[share_of.begin()[state.entry_of(unit)]];
    share.actions += shooter->counts_strikes ? strikes : 1;
    const int target = state.front(opponent(side));
    Blows& blows = machine_.blows_of(shooter->blow, unit, target);
    for (int strike = 0; strike < strikes; ++strike) {
      // A draw here would take a number from the generator only on the thread that first meets this volley.
      Chooser unrolled;
      state.locals[strikes_made] = strike;
      const auto hit = chance_of_a_hit(blows.table(machine_.frame(unit, target), unrolled), volley.damage);
      if (!hit || blows.drew() || static_cast<double>(volley.chances.size()) > most_hits) return std::nullopt;
      add_shot(volley.chances, *hit);
      share.hits += *hit;
      mean_hits += *hit;
    }
  }
  if (volley.damage > 0 && volley.damage < 1) return std::nullopt;  // Each hit would make a new side to keep.
  for (Volley::Share& share : volley.shares) share.hits /= mean_hits > 0 ? mean_hits : 1;
  volley.hits = {volley.chances, std::identity{}};
  volley.losses =
      kinds_of_loss_.try_emplace({plan, side, volley.damage, state.wave}, losses_.size()).first->second;
  losses_.resize(kinds_of_loss_.size());
  machine_.chooser.charge(volley.attacks * (100 + volley.attacks));
  return volley;
}

std::uint32_t Volleys::follow_hits(const Volley& volley, std::uint32_t targets, std::size_t hits) {
  while (losses_of(volley, targets).after.size() <= hits) {
    const std::uint32_t next = losses_of(volley, losses_of(volley, targets).after.back()).after[1];
    losses_[volley.losses][targets].after.push_back(next);
    kept_bytes_ += sizeof(next);
  }
  return losses_of(volley, targets).after[hits];
}

/// Strikes a sure hit by the general rules, and takes it back.
const Volleys::Losses& Volleys::find_loss(const Volley& volley, std::uint32_t targets) {
  State& state = machine_.state;
  const Side side = opponent(state.side_of(volley.shooter));
  const std::span<double> records = records_of(side);
  const std::vector<double> before(records.begin(), records.end());
  copy_all(sides[targets], records.data());
  state.reindex();
  const int outer = std::exchange(machine_.self, volley.shooter);
  const int unit = machine_.aims.one(volley.aim);
  machine_.self = outer;
  if (unit != nobody)
    *state.record(unit) = machine_.health_after(unit, machine_.allowed(unit, -volley.damage));
  Losses losses{{targets, sides.intern(records)}, unit != nobody};
  copy_all(before, records.data());
  state.reindex();
  machine_.chooser.charge(20 * static_cast<double>(records.size()));

  std::vector<Losses>& known = losses_[volley.losses];
  known.resize(std::max<std::size_t>(known.size(), targets + 1));
  return known[targets] = std::move(losses);
}

}  // namespace battlecalc::battle
