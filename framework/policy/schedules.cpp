#include "framework/policy/schedules.hpp"

namespace battlecalc {

Schedule AlternatingTurns::schedule(const Context& /*context*/) {
  return {Rounds{.orders = {{1, {Turn::attacker, Turn::defender}}}, .counts_turns = true}, "turns"};
}

std::string AlternatingTurns::describe() {
  return "The attacker strikes first and the sides alternate until one falls. A turn is one attack.";
}

Schedule StrikeAndRetaliate::schedule(const Context& /*context*/) {
  return {Rounds{.orders = {{1, {Turn::attacker, Turn::defender}}}}, "rounds"};
}

std::string StrikeAndRetaliate::describe() {
  return "In a round the attacker strikes and the defender, if it still stands, retaliates. "
         "Rounds repeat until one falls.";
}

Schedule TimedIntervals::schedule(const Context& context) const {
  Timed timed;
  PerSide<bool> immortal;
  for (const Context& view : {context, context.reversed()}) {
    const Side side = view.self.side();
    timed.interval[side] = Time::seconds(interval(view));
    if (waits_first(view) != 0) timed.first[side] = timed.interval[side];
    immortal[side] = never_falls(view) != 0;
  }
  return {timed, "seconds", immortal};
}

std::string TimedIntervals::describe() const {
  return "Each side attacks by its own clock, every " + interval.words() +
         " seconds. At the same instant the attacker goes first.";
}

}  // namespace battlecalc
