#pragma once

#include <optional>
#include <span>

#include "framework/battle/rules/rules.hpp"

namespace battlecalc::battle {

/// A fight before its first blow: who is in it, with what health and statuses. Every status has a word here.
class Opening {
 public:
  Opening(const Rules& its_rules, const Scenario& scenario);

  /// With the side's first unit as `self`, and the other's as `target`.
  Frame frame_of(Side side) const {
    return Frame::of(board, board.leader(side), board.leader(opponent(side)));
  }
  /// The same for an entry's first unit, which may be of a later wave.
  Frame frame_of(const Entry& entry) const {
    return Frame::of(board, entry.first, board.leader(opponent(entry.side)));
  }

  /// False when the schedule is sure never to give this side of a duel a turn.
  bool may_strike(Side side) const;
  /// False when no unit of the entry could take the action, as long as no status changes.
  bool may_take(const ActionRules& action, const Entry& entry) const;

  const Rules& rules;
  Cast cast;
  Layout layout;
  Board board;

 private:
  void open(Entry& entry, std::span<double> records);
};

/// Whether what was read holds throughout a duel in which no status changes.
bool holds_in_a_duel(const Probe& probe);

/// The attack that a side's first unit would make at the start.
struct FirstAttack {
  FirstAttack(const Opening& opening, Side side);

  std::optional<Strike> strike;  ///< Empty when it needs `Context::draw`, or has too many ways to sum.
  bool reads_health = true;
  bool reads_state = true;
};

/// Those that have been worked out so far.
using FirstAttacks = PerSide<std::optional<FirstAttack>>;

}  // namespace battlecalc::battle
