#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/battle/steps/stock.hpp"

namespace battlecalc::battle::steps {

namespace {

constexpr std::uint8_t present = Group::standing | Group::bystanding;

[[gnu::always_inline]] inline bool is_a_side_down(const State& state) {
  return !state.stands(Side::attacker) ||
         (!state.stands(Side::defender) && state.words[State::is_resting] == 0);
}

const Instruction* run_end_if_down(Machine& machine, const Instruction& in) {
  return is_a_side_down(machine.state) ? machine.end_wave() : in.next();
}

const Instruction* run_settle(Machine& machine, const Instruction& in) {
  const State& state = machine.state;
  return state.has_reactions() || !state.falling.empty() || is_a_side_down(state) ? machine.enter(in)
                                                                                  : in.next();
}

/// The falls come in listed order.
const Instruction* run_next_fall(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  if (state.falling.empty()) return in.next();
  if (!machine.may_go_on()) return machine.stop_at(in);
  const auto comes_later = [&](int one, int other) {
    return std::pair{state.side_of(one), state.place_of(one)} >
           std::pair{state.side_of(other), state.place_of(other)};
  };
  // Those that fell since the last time are at the end.
  const auto sorted =
      state.falling.end() - std::min<std::ptrdiff_t>(std::ssize(state.falling), state.unsorted_falls);
  std::sort(sorted, state.falling.end(), comes_later);
  std::inplace_merge(state.falling.begin(), sorted, state.falling.end(), comes_later);
  state.unsorted_falls = 0;
  std::tie(machine.self, machine.target) = std::pair{state.falling.back(), nobody};
  state.falling.pop_back();
  state.record(machine.self)[machine.program.falling] = 0;
  // Falls that set each other off may go round for ever with no roll.
  machine.has_struck = true;
  return in.jump_if(true);
}

[[gnu::always_inline]] inline void begin_reaction(Machine& machine, double unit, double other, double kind,
                                                  double amount) {
  double* const locals = machine.state.locals;
  std::tie(machine.self, machine.target) = std::pair{static_cast<int>(unit), static_cast<int>(other)};
  std::tie(locals[other_unit], locals[occasion], locals[amount_slot]) = std::tuple{other + 1, kind, amount};
}

const Instruction* run_next_reaction(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  if (state.pop() < 0) return in.next();
  const double* const words = state.top -= 3;
  begin_reaction(machine, words[3], words[2], words[1], words[0]);
  return in.jump_if(true);
}

/// Leaves the others on the stack. Most come alone, and need not go there at all.
const Instruction* run_first_reaction(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  if (is_a_side_down(state)) return machine.end_wave();
  double* const words = &state.words[State::reacting_unit];
  if (!state.has_reactions() || state.words[State::earlier_reactions] != 0) {
    state.push_reactions();
    return in.next();
  }
  begin_reaction(machine, words[0] - 1, words[1], words[2], words[3]);
  std::fill_n(words, 4, 0.0);
  state.push(State::end_of_list);
  return in.jump_if(true);
}

/// `first` has a bit for each kind of reaction.
const Instruction* run_if_occasion(Machine& machine, const Instruction& in) {
  return in.next_if((in.first >> static_cast<int>(machine.state.locals[occasion]) & 1) != 0);
}

/// The routine's `other_unit` is the caller's target or, if its value is 1, its self.
const Instruction* run_raise(Machine& machine, const Instruction& in) {
  const int other = in.value.constant != 0 ? machine.self : machine.aimed();
  const Instruction* start = machine.enter(in);
  machine.target = other;
  machine.state.locals[other_unit] = other + 1;
  return start;
}

const Instruction* run_if_another(Machine& machine, const Instruction& in) {
  return in.next_if(machine.self + 1 != machine.state.locals[other_unit]);
}

const Instruction* run_be_other(Machine& machine, const Instruction& in) {
  machine.self = machine.target;
  return in.next();
}

const Instruction* run_copy_list(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  std::size_t length = 1;
  while (*(state.top - length) >= 0) ++length;
  state.reserve(length);
  state.top = std::copy_n(state.top - length, length, state.top);
  return in.next();
}

const Instruction* run_drop_list(Machine& machine, const Instruction& in) {
  while (machine.state.pop() >= 0) {
  }
  return in.next();
}

void with_another(Setting& setting, std::span<const int> others) {
  std::tie(setting.target, setting.is_aimed, setting.locals[other_unit]) =
      std::tuple{others, true, std::nullopt};
}

/// Jumps to `skip` unless the unit is in a state to take it.
void jump_unless_awake(Compiler& code, const ActionRules& trigger, Label skip) {
  if (!trigger.while_fallen) jump_unless_standing(code, skip, trigger.event != "fall");
}

bool has_reactions(Compiler& code) {
  return std::ranges::any_of(code.program.kits, &Kit::reacts) || handles(code, "damaged");
}

void react(Compiler& code) {
  constexpr int blows = 1 << State::missed | 1 << State::struck;
  const std::map<std::string_view, int> occasions{{"attacked", blows},
                                                  {"struck", 1 << State::struck},
                                                  {"missed", 1 << State::missed},
                                                  {"damaged", 1 << State::damaged}};
  std::vector<Move> all;
  for (const ActionRules& trigger : code.rules.actions) {
    const auto found = occasions.find(trigger.event);
    const std::vector<Move> moves =
        found == occasions.end() ? std::vector<Move>{} : moves_of(code, {&trigger});
    if (moves.empty()) continue;
    if (is_reaction(trigger.event)) all.insert(all.end(), moves.begin(), moves.end());
    const Label skip = code.label();
    if (found->second != blows || handles(code, "damaged"))
      code.branch({.run = runs<run_if_occasion>, .first = found->second, .uses = 1U << occasion}, skip);
    jump_unless_awake(code, trigger, skip);
    take_trigger(code, trigger);
    code.place(skip);
  }
  if (all.size() == 1) with(code, all.front(), [&](Compiler&) { note_ration(code, all.front()); });
}

void fall(Compiler& code) {
  const Label risen = code.label();
  code.split(true, [&](Compiler&) { take_triggers(code, "fall"); });
  if (handles(code, "ally_falls") || handles(code, "enemy_falls")) jump_unless_standing(code, risen, false);
  tell_others(code, "falls");
  code.place(risen);
}

/// `test` jumps back to `start` for as long as it finds another `self`.
void each_found(Compiler& code, const Instruction& test, Label start, const Steps& body) {
  const Label next = code.label();
  code.jump(next);
  code.place_loop();
  code.place(start);
  code.block([&](Compiler&) {
    code.become(code.every_entry());
    code.split(false, body);
  });
  code.place(next);
  code.branch(test, start);
}

void settle_all(Compiler& code) {
  if (code.program.falling != 0) {
    code.within([](Setting& now) { now.timing = Timing::falling; },
                [&](Compiler&) {
                  each_found(code, {.run = runs<run_next_fall>, .pause = Pause::effort}, code.label(), fall);
                });
  }
  if (!has_reactions(code)) return code.emit({.run = runs<run_end_if_down>});
  constexpr std::uint64_t sets = 1U << other_unit | 1U << amount_slot | 1U << occasion;
  const Label start = code.label();
  code.branch({.run = runs<run_first_reaction>, .sets = sets}, start);
  each_found(code, {.run = runs<run_next_reaction>, .with_target = WithTarget::forgets, .sets = sets}, start,
             [&](Compiler&) {
               code.change([&](Setting& now) {
                 with_another(now, handles(code, "damaged") || code.has(&Findings::provokes_allies)
                                       ? code.every_entry()
                                       : now.target);
                 now.locals[amount_slot] = now.locals[occasion] = std::nullopt;
               });
               code.split(true, react);
             });
}

void tell_group(Compiler& code, const std::string& event, const Group& group) {
  const Side side = group.own != 0 ? code.side() : opponent(code.side());
  if (!handles(code, event, code.entries_of(side))) return;
  const std::span<const int> tellers = code.setting().self;
  push_group(code, group);
  each_listed(code, Whom::self, code.entries_of(side), present, [&](Compiler&) {
    const Label itself = code.label();
    code.change([&](Setting& now) { with_another(now, tellers); });
    code.branch({.run = runs<run_if_another>, .uses = 1U << other_unit}, itself);
    face_other(code);
    code.split(true, [&](Compiler&) { take_triggers(code, event); });
    code.place(itself);
  });
}

}  // namespace

Menu triggers_of(const Rules& rules, std::string_view event) {
  Menu menu;
  for (const ActionRules& action : rules.actions) {
    if (action.event == event) menu.push_back(&action);
  }
  return menu;
}

bool handles(Compiler& code, std::string_view event, std::span<const int> entries) {
  auto known = code.handlers.find(event);
  if (known == code.handlers.end()) {
    known = code.handlers.emplace(event, std::vector<bool>(code.program.cast.entries.size())).first;
    const Menu triggers = triggers_of(code.rules, event);
    for (const int entry : code.every_entry()) {
      known->second[static_cast<std::size_t>(entry)] = std::ranges::any_of(
          triggers, [&](const ActionRules* each) { return is_ever_taken(code, *each, {&entry, 1}); });
    }
  }
  return std::ranges::any_of(entries,
                             [&](int entry) { return known->second[static_cast<std::size_t>(entry)]; });
}

bool is_ever_taken(Compiler& code, const ActionRules& trigger, std::span<const int> entries) {
  return std::ranges::any_of(entries, [&](int entry) {
    bool is_taken = false;
    code.suppose([&](Compiler&) {
      code.become(code.keep({entry}));
      code.change([&](Setting& now) {
        now.locals = Setting{}.locals;
        now.locals[amount_slot] = std::nullopt;
        if (!code.rules.aiming_of({.event = trigger.event})) with_another(now, code.every_entry());
      });
      is_taken = !moves_of(code, {&trigger}).empty();
    });
    return is_taken;
  });
}

void take_trigger(Compiler& code, const ActionRules& trigger) {
  if (!trigger.for_each || trigger.is_optional) {
    take_one(code, {&trigger});
    return face_other(code);
  }
  const auto take_if_it_can = [&](const Move& move) {
    const Label cannot = code.label();
    guard(code, move, aim_of(code, trigger), cannot);
    take(code, move, false, true);
    face_other(code);
    code.place(cannot);
  };
  for (const Move& move : moves_of(code, {&trigger})) {
    with(code, move, [&](Compiler&) {
      if (move.item) return take_if_it_can(move);
      write_each_item(code, trigger.slot, *trigger.for_each, [&](Compiler&) { take_if_it_can(move); });
    });
  }
}

void take_triggers(Compiler& code, std::string_view event) {
  const Label done = code.label();
  for (const ActionRules* trigger : triggers_of(code.rules, event)) {
    if (moves_of(code, {trigger}).empty()) continue;
    const Label skip = code.label();
    jump_unless_awake(code, *trigger, event == "fall" ? done : skip);
    take_trigger(code, *trigger);
    code.place(skip);
  }
  code.place(done);
}

void copy_list(Compiler& code) { code.emit({.run = runs<run_copy_list>}); }

void drop_list(Compiler& code) { code.emit({.run = runs<run_drop_list>}); }

void all_take_triggers(Compiler& code, const Menu& triggers, std::optional<Group> group) {
  for (const ActionRules* trigger : triggers) {
    if (!is_ever_taken(code, *trigger,
                       group && group->other == 0 ? code.entries_of(Side::attacker) : code.every_entry()))
      continue;
    const std::uint8_t posts = present | (trigger->while_fallen ? Group::fallen : 0);
    const bool is_everyone = group && group->other != 0;
    const Label fired = code.label();
    if (is_everyone && !trigger->while_fallen) try_volley(code, {Menu{trigger}}, fired);
    if (group) {
      push_group(code, {posts, is_everyone ? posts : std::uint8_t{0}, Group::Part::all, true});
    } else {
      copy_list(code);
    }
    const auto start = static_cast<int>(code.program.instructions.size());
    all_take_one(code, {trigger}, posts, !is_everyone);
    const std::optional<Aiming> aiming = code.rules.aiming_of(*trigger);
    if (is_everyone && aiming->is_at_self() && !trigger->steps && trigger->event != "round_start" &&
        !code.program.has_choices)
      code.program.moments_on_self.emplace_back(start, code.program.instructions.size());
    code.place(fired);
  }
}

void tell_others(Compiler& code, std::string_view happening) {
  const auto telling = [](const std::string& what) {
    return Procedure{what, [what](Compiler& inside) {
                       tell_group(inside, "ally_" + what, {present});
                       face_other(inside);
                       inside.emit({.run = runs<run_be_other>});
                       tell_group(inside, "enemy_" + what, {0, present});
                     }};
  };
  static const std::array procedures{telling("falls"), telling("turn_start"), telling("turn_end")};
  const Procedure& procedure = *std::ranges::find(procedures, happening, &Procedure::name);
  if (!handles(code, "ally_" + procedure.name) && !handles(code, "enemy_" + procedure.name)) return;
  Setting setting = afresh(code);
  setting.self = code.entries_of(code.side());
  with_another(setting, setting.self);
  code.emit(
      {.run = runs<run_raise>, .value = {1}, .first = code.routine(procedure, setting), .flow = Flow::call});
}

void prepare_events(Compiler& code) {
  Program& program = code.program;
  const bool are_falls_told = handles(code, "ally_falls") || handles(code, "enemy_falls");
  for (const int entry : code.every_entry()) {
    Kit& kit = program.kits[static_cast<std::size_t>(entry)];
    const auto has = [&](std::string_view event) { return handles(code, event, {&entry, 1}); };
    kit.reacts = has("attacked") || has("struck") || has("missed");
    kit.has_falls = are_falls_told || has("fall");
    if (kit.has_falls) program.falling = code.words(&program.falling, 0);
    for (const ActionRules& action : code.rules.actions) {
      if (!action.while_fallen || !is_ever_taken(code, action, {&entry, 1})) continue;
      if (action.event.empty() || action.event.starts_with("turn_")) kit.turn_posts |= Group::fallen;
      program.uses_the_fallen = true;
    }
  }
}

void write_settle(Compiler& code, bool is_asked_for) {
  static const Procedure settling{"", settle_all};
  const Timing timing = code.setting().timing;
  if (timing > (is_asked_for ? Timing::held : Timing::free) || !code.is_reachable()) return;
  if (code.program.falling == 0 && !has_reactions(code))
    return code.emit({.run = runs<run_end_if_down>, .is_blind = true});
  code.emit({.run = runs<run_settle>, .first = code.routine(settling, anyones(code)), .flow = Flow::call});
}

Steps raise(std::string event) {
  const auto procedure = std::make_shared<const Procedure>(Procedure{
      event, [event](Compiler& code) { code.split(true, [&](Compiler&) { take_triggers(code, event); }); }});
  return [=](Compiler& code) {
    if (!handles(code, event, code.setting().self)) return;
    Setting setting = afresh(code);
    setting.timing = std::max(setting.timing, Timing::held);

    with_another(setting, setting.target);
    code.emit({.run = runs<run_raise>, .first = code.routine(*procedure, setting), .flow = Flow::call});
  };
}

Steps settle() {
  return [](Compiler& code) { write_settle(code, true); };
}

}  // namespace battlecalc::battle::steps
