#include "framework/battle/make_battle.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "framework/battle/race/find_race.hpp"
#include "framework/battle/walk/battle_walker.hpp"

namespace battlecalc::battle {

namespace {

PerSide<std::vector<UnitResult>> results_of(const Program& program, std::span<const double> means) {
  std::vector<UnitResult> results;
  for (const Entry& entry : program.cast.entries) results.push_back({entry.unit->name, entry.count});
  std::vector<std::size_t> counters(program.counters.size() - 1);
  std::iota(counters.begin(), counters.end(), 1);
  std::ranges::stable_sort(counters, {}, [&](std::size_t index) { return program.counters[index].order; });
  for (const std::size_t index : counters) {
    const Counter& counter = program.counters[index];
    UnitResult& result = results[static_cast<std::size_t>(counter.entry)];
    if (counter.kind == Counter::action) {
      result.actions.push_back({counter.name, means[index]});
    } else if (counter.kind == Counter::measure) {
      result.measures.emplace_back(counter.name, means[index]);
    } else {
      result.*std::array{&UnitResult::survivors, &UnitResult::health_left, &UnitResult::damage_dealt}.at(
                  counter.kind) = means[index];
    }
  }
  PerSide<std::vector<UnitResult>> by_side;
  for (std::size_t entry = 0; entry < results.size(); ++entry) {
    if (program.cast.entries[entry].summoner < 0)
      by_side[program.cast.entries[entry].side].push_back(std::move(results[entry]));
  }
  return by_side;
}

/// Then remembering each step is quicker than playing it.
bool has_few_states(const Program& program, const PerSide<std::optional<Strike>>& strikes) {
  constexpr double most_pairs_of_health = 40'000;
  constexpr std::size_t most_ways = 16;
  for (const Side side : both_sides) {
    if (!strikes[side]) continue;
    std::size_t ways = 0;
    for (const Strike::Branch& branch : strikes[side]->branches)
      ways += branch.damage.is_whole() ? branch.damage.pieces().size() : most_ways + 1;
    if (ways > most_ways) return false;
  }
  const double* health = &program.start[program.layout.first_record()];
  return has_known_steps(program) && program.layout.width == 1 &&
         health[0] * health[1] <= most_pairs_of_health;
}

Chain chain_of(const std::shared_ptr<const Program>& program, std::optional<Side> cannot_fall, bool has_few) {
  return {.walker = [program, cannot_fall] { return std::make_unique<BattleWalker>(program, cannot_fall); },
          .duration_unit = program->turns.unit,
          .ticks_per_unit = static_cast<std::int64_t>(program->ticks_per_unit()),
          .units = static_cast<std::size_t>(program->cast.listed()),
          .remembers_steps = has_few,
          .program = program};
}

/// Whether the units of a duel in the ruleset's own steps have no status, and nothing to fire but their
/// attacks.
bool only_volleys(const Opening& opening, const Program& program) {
  const auto may_be_taken = [&](const ActionRules& action) {
    return std::ranges::any_of(opening.cast.entries, [&](const Entry& entry) {
      return entry.count > 0 && opening.may_take(action, entry);
    });
  };
  return program.turns.all_act && program.layout.visible == 1 &&
         std::ranges::none_of(opening.rules.actions, may_be_taken);
}

Chain chain_from(const Opening& opening, const std::shared_ptr<const Program>& program,
                 FirstAttacks attacks) {
  const bool makes_blows =
      program->scenario.is_duel() && opening.rules.attack.outline.empty() && program->turns.gives_turns();
  PerSide<std::optional<Strike>> strikes;
  PerSide<bool> are_fixed;
  bool draws = false;
  const bool only_attacks = makes_blows && (program->is_bare() || only_volleys(opening, *program));
  for (const Side side : both_sides) {
    if (!makes_blows || !opening.may_strike(side)) continue;
    FirstAttack& attack = attacks[side] ? *attacks[side] : attacks[side].emplace(opening, side);
    are_fixed[side] =
        only_attacks && (program->layout.visible == 1 ? !attack.reads_health : !attack.reads_state);
    draws = draws || !attack.strike;
    strikes[side] = std::move(attack.strike);
    if (!strikes[side] && are_fixed[side])
      strikes[side] = average_strike(*opening.rules.attack.blow, opening.frame_of(side));
  }

  const bool has_few = !draws && has_few_states(*program, strikes);
  Chain chain = chain_of(program, std::nullopt, has_few);
  chain.first_strikes = std::move(strikes);
  chain.strikes_are_fixed = are_fixed;
  chain.has_one_blow_a_step = makes_blows && !program->has_steps;
  chain.where_never_falls = [program, has_few](Side side) { return chain_of(program, side, has_few); };
  if (!program->is_bare()) {
    chain.counters = program->counters.size();
    chain.unit_results = [program](std::span<const double> means) { return results_of(*program, means); };
  }
  for (const Measure& measure : program->rules->measures) chain.measures.push_back(measure.name);
  if (program->has_loops) {
    // The solver would take a loop that never ends for a stalemate, but a fight that is played names it.
    BattleWalker pilot{program, std::nullopt};
    pilot.begin({0, 0});
    pilot.play(400'000 + 200 * chain.units);
  }
  return chain;
}

}  // namespace

Battle make_battle(const std::shared_ptr<const Rules>& rules, const Scenario& scenario) {
  const Opening opening{*rules, scenario};
  FirstAttacks attacks;
  if (std::optional<Race> race = find_race(opening, attacks)) return *std::move(race);
  return chain_from(opening, std::make_shared<const Program>(rules, scenario), std::move(attacks));
}

Chain make_chain(const std::shared_ptr<const Rules>& rules, const Scenario& scenario,
                 const ShortCuts& short_cuts) {
  return chain_from(Opening{*rules, scenario},
                    std::make_shared<const Program>(rules, scenario, Purpose{short_cuts}), {});
}

std::optional<Strike> first_strike(const Rules& rules, const Scenario& scenario, Side side) {
  if (rules.attack.steps || !rules.turns.gives_turns()) return std::nullopt;
  return FirstAttack{Opening{rules, scenario}, side}.strike;
}

}  // namespace battlecalc::battle
