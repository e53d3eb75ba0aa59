#pragma once

#include <vector>

#include "framework/chance/rounding.hpp"
#include "framework/policy/combat/turn_order.hpp"
#include "framework/policy/compiled.hpp"

namespace battlecalc::combat {

inline constexpr int nobody = -1;
/// In place of an action: whichever each unit would take on its turn.
inline constexpr int own_choice = -1;

/// A time that is no simple fraction is kept to a tenth of a nanosecond.
inline double later_by(double time, double wait) { return tidy_sum(time, wait, 1000); }

/// Something that the fight has still to do. The rules keep these and not a stack of calls, so that a fight
/// can be stopped between any two blows, and taken up again from there for each way that the next may go.
struct Task {
  enum class Kind {
    // Between these, nothing is half done.
    begin_wave,
    begin_round,
    next_instant,
    next_turn,
    // Each `number` is how far it has come.
    plan_round,
    end_round,
    end_instant,
    triggers,   ///< Of the event `other`.
    act,        ///< The group's turn.
    at_once,    ///< The group takes `action` in one moment.
    strikes,    ///< `unit` has `left` more of `action` to make. `other` set it off.
    blows,      ///< The rest of the strike that the task below has aimed.
    falls,      ///< For each of `fallen`.
    fall,       ///< Of `unit`.
    reactions,  ///< For each of `attacked`.
    react,      ///< `unit` to the blow of `other`, which landed if `left` is 1.
  };

  Kind kind;
  int unit = 0;
  int action = 0;
  int other = nobody;
  int left = 0;
  int number = 0;
  int once = 0;  ///< Where the action's `once` rolls begin.
};

/// All that the rest of a fight depends on.
struct FightState : detail::Board {
  struct StatusWrite {
    int unit;
    int status;
    double value;
  };

  struct Attacked {
    int unit;
    int striker;
    bool landed;
  };

  bool is_over() const { return agenda.empty(); }
  bool is_between_turns() const { return agenda.size() == 1 && agenda.back().kind == Task::Kind::next_turn; }
  bool is_next_turn_alone() const {
    return next_in_queue + 1 == queue.size() || !queue[next_in_queue + 1].joins;
  }
  /// It passes over those that have fallen and would have acted alone.
  [[gnu::always_inline]] bool has_turns_left() {
    for (; next_in_queue < queue.size(); ++next_in_queue) {
      if (stands(queue[next_in_queue].unit) || !is_next_turn_alone()) return true;
    }
    return false;
  }
  /// Unlike `emplace_back`, this is written out where it is called.
  [[gnu::always_inline]] void add_task(const Task& task) { agenda.push_back(task); }

  int wave = 0;
  std::vector<Task> agenda;  ///< The last comes first.
  std::vector<Seat> queue;   ///< The turns of this round or instant.
  std::size_t next_in_queue = 0;
  std::vector<Seat> held_order;  ///< Where the order is drawn once.
  int held_draw = nobody;        ///< The same, as one of the orders of a schedule in C++.
  std::vector<double> due;       ///< Under a clock: each unit's next turn, and then each trigger's next tick.
  std::vector<int> group;        ///< Whose turn it is.
  std::vector<int> aimed;        ///< The last is struck first.
  std::vector<double> once;

  // The moment that has not yet landed.
  bool is_at_once = false;
  std::vector<PerSide<double>> changes;  ///< To each unit's health, by the blows of each side.
  std::vector<int> changed;
  std::vector<StatusWrite> writes;

  bool is_in_falls = false;
  std::vector<int> fallen;  ///< Whose triggers have yet to run. The last is listed first.
  std::vector<Attacked> attacked;

  PerSide<int> weakest{nobody, nobody};  ///< Only a short cut: it follows from the rest.
};

}  // namespace battlecalc::combat
