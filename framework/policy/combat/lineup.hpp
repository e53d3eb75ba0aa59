#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "framework/policy/combat/turn_rules.hpp"
#include "framework/policy/opening.hpp"

namespace battlecalc::combat {

/// The most strikes in one action.
inline constexpr double max_strikes = 10'000;

/// An action, a trigger or the plain attack, with all that it leaves unsaid filled in.
struct ActionRules {
  Action action;
  DuelSlots blow;
  Targets target;
  bool strikes_back = false;  ///< Its target is whoever set it off.
  PerSide<Pick> pick{};
  std::size_t uses_word = 0;   ///< Where a unit's record keeps the uses left, or 0.
  std::size_t ready_word = 0;  ///< Where it keeps the time at which the cooldown is over, or 0.
  std::size_t round_word = 0;  ///< Where it keeps the times taken in this round, or 0.
  bool is_plain = false;

  bool is_rationed() const { return uses_word != 0 || ready_word != 0 || round_word != 0; }
};

/// The actions that some unit of an entry may take, by their places in `Lineup::actions`.
struct Repertoire {
  std::vector<int> turn;  ///< In the order in which they are tried.
  std::vector<int> reactions;
  std::vector<int> falls;
  std::vector<int> counters;  ///< For each action: which counter it has, or -1 if it is never taken.
  std::size_t first_counter = 0;
  bool has_turn_triggers = false;
};

/// A ruleset and a scenario, made ready to fight. It never changes once built, so threads share it.
struct Lineup {
  explicit Lineup(const Opening& opening);
  Lineup(const Lineup&) = delete;
  Lineup& operator=(const Lineup&) = delete;

  struct Wave {
    int first;  ///< Of its defenders.
    int end;
    double limit;               ///< Infinite if there is none.
    std::vector<double> ticks;  ///< The seconds between them, for each trigger of that event.
  };

  bool is_timed() const { return turns.interval.has_value(); }
  /// Thirds, sevenths, elevenths and thirteenths of a nanosecond are whole ticks.
  double ticks_per_unit() const { return is_timed() ? 9009.0 * Time::ticks_per_second : 1; }
  Side side_of(int unit) const { return unit < attackers ? Side::attacker : Side::defender; }
  const detail::Entry& entry(int unit) const { return entries[entry_of[static_cast<std::size_t>(unit)]]; }
  const Repertoire& repertoire(int unit) const {
    return repertoires[entry_of[static_cast<std::size_t>(unit)]];
  }
  const std::vector<int>& triggers(Event event) const {
    return triggers_by_event[static_cast<std::size_t>(event)];
  }
  detail::Scene scene(const detail::Board& board, int wave) const;

  DuelSlots duel;
  Scenario scenario;
  std::vector<detail::Entry> entries;
  std::vector<std::size_t> entry_of;  ///< By unit.
  int attackers;
  std::vector<Wave> waves;
  TurnRules turns;
  std::vector<ActionRules> actions;     ///< Only those that someone may take. The plain attack is last.
  std::vector<Repertoire> repertoires;  ///< By entry.
  std::array<std::vector<int>, static_cast<std::size_t>(Event::rest) + 1> triggers_by_event;
  std::size_t counters = 0;
  detail::Board start;

  bool has_reactions = false;
  bool raises_the_fallen = false;  ///< Other than by their own `fall` triggers.
  /// One unit a side that has only the plain attack, with its usual target.
  bool is_plain_duel = false;

 private:
  void add_action(const Action& action, const Opening& opening);
  void add_waves(const Opening& opening);
  void lay_out_records(const Opening& opening);
};

/// Works out from the health in the records who stands, when these are the defenders that are in the fight.
void count_standing(const Lineup& lineup, int wave, detail::Board& board);

}  // namespace battlecalc::combat
