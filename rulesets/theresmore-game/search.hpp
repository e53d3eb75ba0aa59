#pragma once

#include "rulesets/theresmore-game/referee.hpp"

namespace battlecalc::theresmore_game {

struct Found {
  Scored best;
  bool tried_all;  ///< Every lineup was scored or surely no better.
};

/// How many orders there are of this many stacks.
double count_orders(std::size_t stacks);

/// The best order of the whole army: the best of all if the referee can afford them, and otherwise the
/// best that moving one stack at a time reaches from several starts. A tie goes to the order given.
Found best_order(Referee& referee);

/// `start` after every move of one stack that improves it.
Scored improve_order(Referee& referee, Scored start);

/// The fewest soldiers, in their best order, whose win chance is as good as that of `whole`: the fewest
/// of all if the referee can afford every smaller lineup, and otherwise the fewest that shrinking stacks
/// and trading soldiers between them reaches. Stacks that stay home whole are left out.
Found smallest_part(Referee& referee, const Scored& whole);

}  // namespace battlecalc::theresmore_game
