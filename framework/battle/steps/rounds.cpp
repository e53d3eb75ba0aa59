#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/battle/machine/narrator.hpp"
#include "framework/battle/steps/stock.hpp"
#include "framework/document/errors.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc::battle::steps {

namespace {

constexpr Group both_sides_standing{Group::standing, Group::standing};

const Code::Wave& wave_of(const Machine& machine) {
  return machine.program.waves[static_cast<std::size_t>(machine.state.wave)];
}

// Waves.

const Instruction* run_begin_wave(Machine& machine, const Instruction& in) {
  const Program& program = machine.program;
  State& state = machine.state;
  if (program.held_order != 0) machine.turns.hold_order();
  if (!program.is_timed()) return in.next();
  for (const Side side : both_sides) {
    for (const int unit : state.line[side]) {
      const Kit& kit = machine.kit(unit);
      const bool waits = machine.value_for(kit.waits_first, unit) != 0;
      const double first = machine.seconds_of(waits ? kit.interval : kit.delay, unit, !waits);
      state.record(unit)[program.due] = later_by(0, first);
    }
  }
  std::ranges::transform(wave_of(machine).ticks, &state.words[program.ticks],
                         [](double seconds) { return later_by(0, seconds); });
  return in.next();
}

const Instruction* run_if_more_waves(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  const bool goes_on = state.stands(Side::attacker) && !state.stands(Side::defender) &&
                       state.words[State::verdict] == 0 && state.wave + 1 < state.cast.waves();
  state.words[State::is_resting] = goes_on;
  return in.next_if(goes_on);
}

const Instruction* run_next_wave(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  state.dismiss(true);
  // The last wave's units can matter no more.
  for (const int unit : state.line[Side::defender]) {
    std::fill_n(state.record(unit), machine.program.drafts != 0 ? machine.program.drafts : state.width, 0);
  }
  ++state.words[Layout::wave];
  state.words[Layout::clock] = state.words[State::is_resting] = state.words[State::held_draw] = 0;
  state.reindex();
  state.clear_words(machine.program.cooldown_words);
  state.clear_words(machine.program.chosen_words);
  if (machine.narrator != nullptr) {
    machine.narrator->say({}, fmt::format("Wave {} begins", state.wave + 1));
    machine.narrator->landed();
  }
  return in.next();
}

const Instruction* run_halt(Machine& machine, const Instruction& in) { return machine.stop_at(in); }

// Rounds and instants.

const Instruction* run_begin_round(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  if (!machine.may_go_on()) return machine.stop_at(in);
  if (state.clock() >= wave_of(machine).limit) return machine.end_wave();
  if (++state.words[Layout::clock] == 1) state.clear_words(machine.program.round_words);
  machine.progress.ticks += in.first;
  machine.spins = 0;
  return in.next();
}

const Instruction* run_begin_instant(Machine& machine, const Instruction& in) {
  const Program& program = machine.program;
  State& state = machine.state;
  if (!machine.may_go_on()) return machine.stop_at(in);
  const Code::Wave& wave = wave_of(machine);
  double instant = HUGE_VAL;
  for (const Side side : both_sides) {
    for (const int unit : state.line[side]) instant = std::min(instant, state.record(unit)[program.due]);
  }
  for (std::size_t tick = 0; tick < wave.ticks.size(); ++tick)
    instant = std::min(instant, state.words[program.ticks + tick]);
  const bool is_too_late = instant > wave.limit && !nearly_equal(instant, wave.limit);
  const double until = is_too_late ? wave.limit : instant;
  // If every clock has stopped, no time passes, and that is a stalemate.
  if (!std::isinf(until)) {
    machine.progress.ticks += std::rint(later_by(until, -state.clock()) * program.ticks_per_unit());
    state.words[Layout::clock] = until;
  }
  if (is_too_late) return machine.end_wave();
  machine.spins = 0;
  machine.turns.push_instant(instant);
  return in.next();
}

const Instruction* run_if_ticking(Machine& machine, const Instruction& in) {
  const auto tick = static_cast<std::size_t>(in.first);
  double& due = machine.state.words[machine.program.ticks + tick];
  if (!nearly_equal(due, machine.state.clock())) return in.jump_if(true);
  due = later_by(machine.state.clock(), wave_of(machine).ticks[tick]);
  return in.next();
}

const Instruction* run_lead(Machine& machine, const Instruction& in) {
  std::tie(machine.self, machine.target) = std::pair{machine.state.front(Side::attacker), nobody};
  return in.next();
}

const Instruction* run_end_round(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  state.clear_words(machine.program.round_words);
  if (state.layout.entry != 0) state.dismiss(false);
  std::tie(machine.self, machine.target) = std::pair{0, nobody};
  return state.clock() >= wave_of(machine).limit ? machine.end_wave() : in.jump_if(true);
}

/// The call keeps no `self`, which would tell states apart that are one.
const Instruction* run_enter_steps(Machine& machine, const Instruction& in) {
  std::tie(machine.self, machine.target) = std::pair{0, nobody};
  const Instruction* start = machine.enter(in);
  machine.self = machine.state.front(Side::attacker);
  return start;
}

const Instruction* run_retreat(Machine& machine, const Instruction& /*in*/) { return machine.end_wave(); }

// Turns.

const Instruction* run_plan_round(Machine& machine, const Instruction& in) {
  machine.turns.push_round();
  return in.next();
}

/// The next of its side that it is tied with takes the seat on top of the stack, and so on down.
[[gnu::noinline]] void pass_seat_on(State& state) {
  double* seat = state.top - 1;
  const Side side = state.side_of(Turns::unit_in(*seat));
  for (double* later = seat - 1; Turns::joins(*later); --later) {
    if (state.side_of(Turns::unit_in(*later)) != side) continue;
    *seat += 2 * (Turns::unit_in(*later) - Turns::unit_in(*seat));
    seat = later;
  }
  if (seat == state.top - 1 && Turns::joins(seat[-1]) && !Turns::joins(*seat)) --seat[-1];
  state.top = std::copy(seat + 1, state.top, seat);
}

/// Jumps with the next unit as `self`, if there is one. `first` is 1 if the sides alternate.
const Instruction* run_next_seat(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  machine.target = nobody;
  for (double seat = state.top[-1]; seat >= 0; seat = state.top[-1]) {
    if (machine.turns.has_turn(Turns::unit_in(seat))) {
      state.pop();
      machine.self = Turns::unit_in(seat);
      return in.jump_if(true);
    }
    if (in.first != 0) {
      pass_seat_on(state);
    } else {
      state.pop();
    }
  }
  state.pop();
  machine.self = 0;
  return in.next();
}

/// Turns the next seats that join into a list, unless there are none.
const Instruction* run_next_group(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  thread_local std::vector<int> group;
  for (group.clear(); group.empty() && state.top[-1] >= 0;) {
    do {
      const int unit = Turns::unit_in(state.pop());
      if (machine.turns.has_turn(unit)) group.push_back(unit);
    } while (Turns::joins(state.top[-1]));
  }
  if (group.empty()) {
    state.pop();
  } else {
    state.push_list(group);
  }
  return in.jump_if(!group.empty());
}

/// For `self` or, if `first` is 1, for the list on the stack.
const Instruction* run_begin_turn(Machine& machine, const Instruction& in) {
  if (machine.program.turns.counts_turns) ++machine.progress.ticks;
  if (!machine.program.is_timed()) return in.next();
  if (in.first == 0) machine.turns.wind(machine.self, machine.kit(machine.self).interval);
  for (const double* unit = machine.state.top - 1; in.first != 0 && *unit >= 0; --unit)
    machine.turns.wind(static_cast<int>(*unit), machine.kit(static_cast<int>(*unit)).interval);
  return in.next();
}

/// Of working out this part of every kit.
Traits traits_of(const Program& program, std::initializer_list<Operand Kit::*> parts) {
  Traits all;
  for (const Kit& kit : program.kits) {
    for (Operand Kit::* part : parts) {
      all.reads.add(program.traits(kit.*part).reads);
      all.rolls = all.rolls || program.traits(kit.*part).rolls;
    }
  }
  return all;
}

void begin_turn(Compiler& code, bool is_of_a_list) {
  const Program& program = code.program;
  if (!program.turns.counts_turns && !program.is_timed()) return;
  code.emit({.run = runs<run_begin_turn>,
             .first = is_of_a_list,
             .pause = Pause::effort,
             .is_blind = !program.is_timed()},
            traits_of(program, {&Kit::interval}));
}

bool are_turns_told(Compiler& code) {
  return std::ranges::any_of(
      std::array{"ally_turn_start", "ally_turn_end", "enemy_turn_start", "enemy_turn_end"},
      [&](const char* event) { return handles(code, event); });
}

void take_turn(Compiler& code, bool is_known_to_stand) {
  code.split(true, [&](Compiler&) {
    const Kit& kit = code.own_kit();
    const auto is_for_the_fallen = [](const ActionRules* action) { return action->while_fallen; };
    const Label down = code.label();
    const std::size_t start = code.program.instructions.size();
    take_triggers(code, "turn_start");
    tell_others(code, "turn_start");
    const bool may_be_down = !is_known_to_stand || (kit.turn_posts & Group::fallen) != 0 ||
                             code.program.instructions.size() > start;
    if (may_be_down && std::ranges::none_of(menu_of_a_turn(code.rules), is_for_the_fallen))
      jump_unless_standing(code, down);
    take_turns_action(code);
    code.place(down);
    if (handles(code, "turn_end", code.setting().self)) face_other(code);
    take_triggers(code, "turn_end");
    tell_others(code, "turn_end");
  });
}

/// The units of the list on the stack take their turns at once.
void take_turns_together(Compiler& code) {
  const Menu menu = menu_of_a_turn(code.rules);
  const auto tell = [&](std::string_view happening) {
    if (!are_turns_told(code)) return;
    copy_list(code);
    each_listed(code, Whom::self, code.every_entry(), Group::anywhere,
                [&](Compiler&) { tell_others(code, happening); });
  };
  begin_turn(code, true);
  all_take_triggers(code, triggers_of(code.rules, "turn_start"), std::nullopt);
  tell("turn_start");
  const bool has_more = handles(code, "turn_end") || are_turns_told(code);
  if (has_more) copy_list(code);
  const bool is_for_the_fallen = std::ranges::any_of(menu, &ActionRules::while_fallen);
  all_take_one(code, menu, Group::standing | Group::bystanding | (is_for_the_fallen ? Group::fallen : 0),
               true);
  if (!has_more) return;
  all_take_triggers(code, triggers_of(code.rules, "turn_end"), std::nullopt);
  tell("turn_end");
  drop_list(code);
}

/// Those that are on the stack.
void take_turns(Compiler& code) {
  const TurnRules& turns = code.program.turns;
  const bool has_groups = turns.ties == Ties::together || code.program.asks_for_groups;
  const Label test = code.label();
  code.jump(test);
  const Label start = code.place_loop();
  code.block([&](Compiler&) {
    if (has_groups) return take_turns_together(code);
    code.become(code.every_entry());
    begin_turn(code, false);
    take_turn(code, true);
  });
  code.place(test);
  code.branch({.run = has_groups ? runs<run_next_group> : runs<run_next_seat>,
               .first = turns.ties == Ties::alternate,
               .is_blind = !has_groups,
               .with_target = has_groups ? WithTarget::may_read : WithTarget::forgets},
              start);
}

/// Whether each round is one moment of all that stand as it begins, who then need not be listed.
bool is_one_moment(Compiler& code) {
  const Program& program = code.program;
  const auto is_plain = [](const Kit& kit) { return kit.attacks.is(1) && kit.follow_ups.is(0); };
  const auto is_for_the_fallen = [](const ActionRules& action) { return action.while_fallen; };
  const bool has_triggers = handles(code, "turn_start") || handles(code, "turn_end");
  return program.turns.ties == Ties::together && !program.turns.initiative && !are_turns_told(code) &&
         std::ranges::all_of(program.kits, is_plain) &&
         std::ranges::none_of(code.rules.actions, is_for_the_fallen) && !has_triggers;
}

void run_own_steps(Compiler& code, const Procedure& procedure) {
  code.program.has_steps = true;
  if (code.is_reachable())
    code.emit(
        {.run = runs<run_enter_steps>, .first = code.routine(procedure, code.setting()), .flow = Flow::call});
  write_settle(code);
}

void play_round(Compiler& code) {
  const TurnRules& turns = code.program.turns;
  if (turns.round) return run_own_steps(code, *turns.round);
  if (turns.declare) {
    push_group(code, {Group::standing | Group::bystanding, Group::standing | Group::bystanding});
    declare_listed(code);
  }
  if (is_one_moment(code)) {
    constexpr std::uint8_t posts = Group::standing | Group::bystanding;
    const Label fired = code.label();
    begin_turn(code, false);
    try_volley(code, {menu_of_a_turn(code.rules)}, fired);
    push_group(code, {posts, posts});
    all_take_one(code, menu_of_a_turn(code.rules), posts, false);
    return code.place(fired);
  }
  Traits traits = traits_of(code.program, {&Kit::attacks, &Kit::follow_ups});
  if (turns.reroll) {
    const Traits initiative = traits_of(code.program, {&Kit::initiative});
    traits.reads.add(initiative.reads);
    traits.rolls = traits.rolls || initiative.rolls || turns.ties == Ties::coin;
  }
  if (turns.policy) traits = code.program.traits_of_policy;
  code.emit({.run = runs<run_plan_round>, .is_blind = true}, traits);
  take_turns(code);
}

/// Looks at a schedule in C++ as the fight opens. It is pure, so if it reads no state then, it never does.
void ask_policy(Compiler& code) {
  Program& program = code.program;
  const Probe probe{code.opening.frame_of(Side::attacker)};
  const Schedule schedule = program.turns.turns_of_a_duel(probe.context());
  const auto& orders = std::get<Rounds>(schedule.timing).orders;
  const bool is_known =
      probe.is_fixed() && (program.scenario.is_duel() || (probe.reads.self | probe.reads.target) == 0);
  program.traits_of_policy = {is_known ? Reads{} : Reads{.self = Reads::state},
                              !is_known || orders.size() > 1};
  program.asks_for_groups = !is_known || std::ranges::any_of(orders, [](const auto& order) {
    return std::ranges::count(order.value, Turn::both) > 0;
  });
}

double checked_before(const Term& term, const Frame& frame, const std::invocable<double> auto& fault_of) {
  const double value = term(Context{frame});
  if (const std::string fault = fault_of(value); !fault.empty()) reject(term, Context{frame}, fault);
  return value;
}

void prepare_waves(Compiler& code, const Menu& ticks) {
  Program& program = code.program;
  const TurnRules& turns = program.turns;
  for (int number = 0; number < program.cast.waves(); ++number) {
    Code::Wave& wave = program.waves.emplace_back();
    const Frame frame = Frame::of(code.opening.board, 0, program.cast.units_of(Side::defender, number).first);
    if (turns.limit) {
      wave.limit = checked_before(*turns.limit, frame, [&](double limit) {
        return program.is_timed() ? fault_of_time(limit, true)
                                  : fault_of_count(limit, turns.policy ? HUGE_VAL : max_stat);
      });
    }
    for (const ActionRules* tick : ticks) {
      if (!tick->every) throw BadInput("the trigger '" + tick->name + "' needs 'every'");
      wave.ticks.push_back(
          checked_before(*tick->every, frame, [](double seconds) { return fault_of_time(seconds, false); }));
    }
  }
  program.ticks = std::exchange(program.layout.header, program.layout.header + ticks.size());
  if (!turns.reroll && !program.is_timed())
    program.held_order = std::exchange(
        program.layout.header, program.layout.header + static_cast<std::size_t>(program.cast.listed()));
}

Menu ticks_that_are_taken(Compiler& code) {
  Menu ticks = code.program.is_timed() ? triggers_of(code.rules, "tick") : Menu{};
  std::erase_if(ticks,
                [&](const ActionRules* tick) { return !is_ever_taken(code, *tick, code.every_entry()); });
  return ticks;
}

void play_wave(Compiler& code, const Menu& ticks) {
  const Program& program = code.program;
  const TurnRules& turns = program.turns;
  const auto everyone_takes = [&](std::string_view event) {
    all_take_triggers(code, triggers_of(code.rules, event), both_sides_standing);
  };
  Traits opening = program.held_order != 0 ? traits_of(program, {&Kit::initiative}) : Traits{};
  opening.rolls = opening.rolls || (program.held_order != 0 && turns.ties == Ties::coin);
  code.emit({.run = runs<run_begin_wave>, .is_blind = !program.is_timed()}, opening);
  everyone_takes("fight_start");
  if (turns.start) run_own_steps(code, *turns.start);
  if (code.rules.bystander) write_settle(code);

  const Label start = code.place_loop();
  code.program.round_start = static_cast<int>(program.instructions.size());
  if (program.is_timed()) {
    code.emit({.run = runs<run_begin_instant>, .pause = Pause::always});
    take_turns(code);
    for (int tick = 0; tick < std::ssize(ticks); ++tick) {
      const Label not_yet = code.label();
      code.branch({.run = runs<run_if_ticking>, .first = tick}, not_yet);
      all_take_triggers(code, {ticks[static_cast<std::size_t>(tick)]}, both_sides_standing);
      code.place(not_yet);
    }
  } else {
    code.emit({.run = runs<run_begin_round>,
               .first = !turns.counts_turns,
               .pause = Pause::always,
               .is_blind = true});
    everyone_takes("round_start");
    play_round(code);
    everyone_takes("round_end");
  }
  if (turns.declare) forget_choices(code);
  if (const Operand until = code.program.until = code.operand(turns.until, 0); !until.is(0)) {
    const Label goes_on = code.label();

    code.emit({.run = runs<run_lead>, .is_blind = true});
    jump_unless(code, until, goes_on);
    code.emit({.run = runs<run_retreat>, .flow = Flow::leave});
    code.place(goes_on);
  }
  code.emit({.run = runs<run_end_round>, .flow = Flow::jump, .jump = start, .is_blind = true});
}

}  // namespace

void whole_fight(Compiler& code) {
  Program& program = code.program;
  const Menu ticks = ticks_that_are_taken(code);
  prepare_waves(code, ticks);
  prepare_events(code);
  if (program.turns.policy) ask_policy(code);

  const Label first = code.place_loop();
  play_wave(code, ticks);
  code.place(code.wave_over);
  code.place_loop();
  const Label halt = code.label();
  if (program.cast.waves() > 1) {
    code.branch({.run = runs<run_if_more_waves>}, halt);
    all_take_triggers(code, triggers_of(code.rules, "rest"), Group{Group::standing});
    code.emit({.run = runs<run_next_wave>});
    code.jump(first);
  }
  code.place(halt);
  program.halt = static_cast<int>(program.instructions.size());
  code.emit({.run = runs<run_halt>, .flow = Flow::leave, .is_blind = true});
}

Steps turn() {
  static const Procedure procedure{"turn", [](Compiler& code) {
                                     face_other(code);
                                     begin_turn(code, false);
                                     take_turn(code, false);
                                   }};
  return [](Compiler& code) { call(code, procedure, unaimed(code)); };
}

}  // namespace battlecalc::battle::steps
