#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/battle/machine/narrator.hpp"
#include "framework/battle/steps/stock.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc::battle::steps {

namespace {

/// An action with this many uses has no limit, and keeps no count.
constexpr double endless_uses = 1e9;

// In these, `first` is a word of the record of the holder that `second` is.

[[gnu::always_inline]] inline double& ration_of(Machine& machine, const Instruction& in) {
  return machine.state.record(
      machine.record_of(static_cast<Holder>(in.second), machine.self, false))[in.first];
}

const Instruction* run_if_any_left(Machine& machine, const Instruction& in) {
  const double most = machine.value(in.value);
  return in.next_if(ration_of(machine, in) + 1 <= most);
}

/// The same for a plain count.
const Instruction* run_if_below(Machine& machine, const Instruction& in) {
  return in.next_if(machine.state.record(machine.self)[in.first] + 1 <= in.value.constant);
}

const Instruction* run_if_ready(Machine& machine, const Instruction& in) {
  const double ready = ration_of(machine, in);
  return in.next_if(ready <= machine.state.clock() || nearly_equal(ready, machine.state.clock()));
}

const Instruction* run_spend(Machine& machine, const Instruction& in) {
  ++ration_of(machine, in);
  return in.next();
}

const Instruction* run_cool(Machine& machine, const Instruction& in) {
  const Machine::Hindsight hindsight{machine};
  const double ready = later_by(machine.state.clock(), std::max(0.0, machine.value(in.value)));
  ration_of(machine, in) = ready;
  return in.next();
}

const Instruction* run_if_it_holds(Machine& machine, const Instruction& in) {
  const Machine::Hindsight hindsight{machine};
  return in.next_if(machine.value(in.value) != 0);
}

const Instruction* run_if_it_has_a_target(Machine& machine, const Instruction& in) {
  const Machine::Hindsight hindsight{machine};
  return in.next_if(
      machine.aims.has_target(machine.program.aims[static_cast<std::size_t>(in.first)], in.value));
}

const Instruction* run_if_standing(Machine& machine, const Instruction& in) {
  return in.next_if((machine.state.health(machine.self) > 0) == (in.first != 0));
}

const Instruction* run_if_other_stands(Machine& machine, const Instruction& in) {
  return in.next_if(machine.state.health(machine.target) > 0);
}

const Instruction* run_face_other(Machine& machine, const Instruction& in) {
  machine.target = in.first != 0 ? static_cast<int>(machine.state.locals[other_unit]) - 1 : nobody;
  return in.next();
}

const Instruction* run_tally(Machine& machine, const Instruction& in) {
  ++machine.counters[static_cast<std::size_t>(in.first)];
  return in.next();
}

const Instruction* run_wind(Machine& machine, const Instruction& in) {
  machine.turns.wind(machine.self, in.value);
  return in.next();
}

const Instruction* run_begin_strikes(Machine& machine, const Instruction& in) {
  const Machine::Hindsight hindsight{machine};
  const int strikes = in.value.is_constant()
                          ? static_cast<int>(in.value.constant)
                          : machine.count_of(in.value, machine.self, machine.target, max_repeats);
  if (strikes > 0) machine.state.push(strikes);
  machine.state.locals[strikes_made] = 0;
  return in.next_if(strikes > 0);
}

/// A striker that has fallen is not, unless `second` is 1.
bool is_able_to_strike(const Machine& machine, const Instruction& in) {
  return in.second != 0 || machine.state.health(machine.self) > 0;
}

/// Between two strikes.
const Instruction* run_if_able_to_strike(Machine& machine, const Instruction& in) {
  run_face_other(machine, in);
  return in.next_if(is_able_to_strike(machine, in));
}

/// The same at the end of a loop, which jumps back for another. It leaves the count on the stack.
const Instruction* run_strike_again(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  run_face_other(machine, in);
  ++state.locals[strikes_made];
  return in.jump_if(--state.top[-1] > 0 && is_able_to_strike(machine, in));
}

const Instruction* run_end_strikes(Machine& machine, const Instruction& in) {
  machine.state.pop();
  return in.next();
}

bool has_other(const Compiler& code) { return !code.setting().locals[other_unit]; }

std::string name_of_move(const Compiler& code, const Move& move) {
  const ActionRules& action = *move.action;
  std::string name = action.name;
  if (move.item) {
    std::string item =
        formula::show_value(*action.for_each->formula()->expr().shape.item, *move.item, code.program.catalog);
    std::erase(item, '"');
    name += ' ' + item;
  }
  return name;
}

/// How often an action has been taken, or when it can next be.
struct Ration {
  enum Kind : std::size_t { uses, per_round, cooldown };

  /// A unit's own, with a limit that never changes.
  bool is_plain_count() const {
    return kind != cooldown && static_cast<Holder>(word.second) == Holder::unit && word.value.is_constant();
  }

  Kind kind;
  Instruction word;
};

std::vector<Ration> rations_of(Compiler& code, const Move& move) {
  Program& program = code.program;
  const ActionRules& action = *move.action;
  std::vector<Ration> rations;
  const auto add = [&](Ration::Kind kind, Operand most, std::vector<std::size_t>* kept) {
    if (most.is_constant() && most.constant >= endless_uses) return;
    const std::size_t word = code.words(&action, 3 * move.index + kind);
    if (kept != nullptr && std::ranges::count(*kept, word) == 0) kept->push_back(word);
    if (kind == Ration::uses && program.scenario.plays_best != PerSide<bool>{} &&
        std::ranges::count(program.use_counts, word, &UseCount::word) == 0)
      program.use_counts.push_back({word, action.shared_by, name_of_move(code, move)});
    program.layout.has_shared_records = program.layout.has_shared_records || action.shared_by != Holder::unit;
    program.minds_itself[static_cast<std::size_t>(code.setting().self.front())] = true;
    rations.push_back(
        {kind,
         {.value = most, .first = static_cast<int>(word), .second = static_cast<int>(action.shared_by)}});
  };
  // These two are as they were before the fight, against the first enemy.
  code.within([&](Setting& now) { now.target = code.entries_of(opponent(code.side())).first(1); },
              [&](Compiler&) {
                if (action.uses) add(Ration::uses, code.operand(*action.uses), nullptr);
                if (action.per_round && !program.is_timed())
                  add(Ration::per_round, code.operand(*action.per_round), &program.round_words);
              });
  if (action.cooldown) add(Ration::cooldown, {}, &program.cooldown_words);
  return rations;
}

bool may_ever_take(Compiler& code, const ActionRules& action) {
  const std::optional<double> uses = action.uses ? code.traits(*action.uses).constant : std::nullopt;
  if (const std::string fault = uses ? fault_of_count(*uses, max_stat) : ""; !fault.empty()) {
    const Entry& entry = code.program.cast[code.setting().self.front()];
    const Frame frame = code.opening.frame_of(entry.count > 0 ? entry : code.program.cast[entry.summoner]);
    reject(*action.uses, Context{frame}, fault);
  }
  const bool is_passed_up = action.is_optional && action.prefer &&
                            !code.program.scenario.plays_best[code.side()] &&
                            code.traits(*action.prefer).constant == 0;
  return uses != 0 && !is_passed_up && !(action.when && code.traits(*action.when).constant == 0);
}

void tell_of(Compiler& code, const ActionRules& action) {
  if (!code.program.purpose.narrates || action.is_quiet || (action.verb.empty() && !action.event.empty()))
    return;
  if (&action == &code.rules.attack && action.verb.empty()) return;
  const std::optional<double> known = action.for_each ? code.setting().locals[action.slot] : std::nullopt;
  const bool names_target = !action.inline_steps && code.rules.aiming_of(action).has_value();
  tell(
      code,
      [&action, known, names_target](Machine& machine) {
        Narrator& narrator = *machine.narrator;
        std::string words = action.verb;
        if (action.for_each) {
          const double item = known.value_or(machine.state.locals[action.slot]);
          words = (words.empty() ? "uses" : words) + ' ' +
                  narrator.show(*action.for_each->formula()->expr().shape.item, item);
        } else if (words.empty()) {
          words = "uses " + with_spaces(action.name);
        }
        const bool takes_on = action.verb.empty() || action.for_each;
        if (names_target && machine.target != machine.self && machine.state.units() > 2)
          words += (takes_on ? " on " : " ") + narrator.name_of(machine.target);
        narrator.say(machine.self, std::move(words));
      },
      action.for_each ? std::uint64_t{1} << action.slot : 0);
}

/// One blow at the target, or the action's own steps.
void deliver(Compiler& code, const ActionRules& action, std::optional<Label> settled) {
  if (!action.steps) return write_blow(code, make_blow(code, *action.blow), settled);
  code.program.has_steps = true;
  if (!action.steps_attack && (action.event.empty() || action.target || is_reaction(action.event)))
    count_attack(code);
  tell_of(code, action);
  Setting setting = code.setting();
  setting.timing = std::max(setting.timing, Timing::held);
  call(code, *action.steps, setting, 0, setting.locals.size());
}

/// Null unless the action is one blow, all of formulas, at the units of one side.
std::unique_ptr<formula::BlowCode> code_of_blow(const Compiler& code, const ActionRules& action,
                                                std::span<const int> targets) {
  const Cast& cast = code.program.cast;
  if (action.steps || !action.blow->policies.empty() ||
      on_side(cast, targets, cast[targets.front()].side).size() < targets.size())
    return nullptr;
  return formula::BlowCode::of(action.blow->formulas, code.binding(targets));
}

/// A few blows that differ by their number are written out, so that each may be drawn from a table.
bool are_written_out(const Compiler& code, const ActionRules& action, const MadeAim& aim,
                     const Operand& strikes) {
  constexpr double few = 8;
  if (!strikes.is_constant() || strikes.constant > few || code.program.purpose.shows_workings) return false;
  if (aim.index >= 0) {
    const Aim& made = code.program.aims[static_cast<std::size_t>(aim.index)];
    if (made.is_choice || !made.eligible.is_constant() || made.traits.reads.locals != 0) return false;
  }
  const auto blow = code_of_blow(code, action, aim.index >= 0 ? aim.targets : code.setting().target);
  return blow && (blow->reads.locals & 1U << strikes_made) != 0;
}

/// Whether a strike's blows may as well land one by one, since none can tell that another has.
bool are_lone_blows(Compiler& code, const ActionRules& action, const MadeAim& aim) {
  const Program& program = code.program;
  const auto has_fixed_bounds = [](const Kit& kit) {
    return kit.never_falls.is_constant() && kit.max_health.is_constant();
  };
  if (program.purpose.narrates || !program.purpose.short_cuts.lone_blows || harm_has_triggers(code) ||
      !code.rules.aiming_of(action)->is_at_enemies() || !std::ranges::all_of(program.kits, has_fixed_bounds))
    return false;
  const auto blow = code_of_blow(code, action, aim.targets);
  if (!blow || blow->changes_own_health) return false;
  Reads reads = blow->reads;
  reads.locals = 0;
  return reads.is_fixed();
}

/// Jumps to `none` if there is no target.
void strike(Compiler& code, const ActionRules& action, const MadeAim& aim, std::size_t counter,
            bool has_just_looked, Label none) {
  // A schedule's own steps may have left something to settle.
  const Label settled = code.label();
  const bool is_alone = !code.program.turns.round && !code.program.turns.start;
  const Steps at_the_target = [&](Compiler&) {
    deliver(code, action, is_alone ? std::optional{settled} : std::nullopt);
  };
  if (aim.index < 0) {
    if (is_reaction(action.event) && !has_just_looked) code.branch({.run = runs<run_if_other_stands>}, none);
    code.block(at_the_target);
  } else if (code.program.aims[static_cast<std::size_t>(aim.index)].count.is(1)) {
    const std::size_t start = code.program.instructions.size();
    aim_at_one(code, aim, counter, none);
    code.within([&](Setting& now) { std::tie(now.target, now.is_aimed) = std::pair{aim.targets, true}; },
                at_the_target);
    // Whom it strikes does not change that it does, so the aim and the blow are one step for the solver.
    const auto written = std::span{code.program.instructions}.subspan(start);
    if (written.size() > 1 && written[1].pause == Pause::effort)
      written[0].pause = std::max(written[0].pause, std::exchange(written[1].pause, Pause::never));
  } else {
    // The order of a strike's blows shows only in the reactions, and in what they set on the striker.
    const auto reacts = [](const Kit& kit) { return kit.reacts; };
    code.program.aims[static_cast<std::size_t>(aim.index)].is_ordered =
        action.steps || action.blow->effects || std::ranges::any_of(code.program.kits, reacts);
    push_targets(code, aim, counter, none);
    const Steps at_each = [&](Compiler&) {
      each_listed(code, Whom::target, aim.targets, Group::anywhere,
                  [&](Compiler&) { deliver(code, action, std::nullopt); });
    };
    if (are_lone_blows(code, action, aim)) {
      code.block(at_each);
    } else {
      write_at_once(code, at_each);
    }
  }
  write_settle(code);
  code.place(settled);
}

void make_strikes(Compiler& code, const Move& move, bool is_chosen, bool is_declared) {
  const ActionRules& action = *move.action;
  const std::optional<Term> term = strikes_of(code, action);
  const Operand strikes =
      term ? code.checked(*term, [](double value) { return fault_of_count(value, max_repeats); })
           : Operand{1};
  if (strikes.is(0)) return;
  const bool repeats = !strikes.is(1);
  if (repeats) code.know(strikes_made, std::nullopt);
  const MadeAim aim = aim_of(code, action);
  if (aim.index < 0 && code.rules.aiming_of(action)) return;
  const bool loops = repeats && !are_written_out(code, action, aim, strikes);
  if (aim.index >= 0) {
    Aim& made = code.program.aims[static_cast<std::size_t>(aim.index)];
    std::tie(made.counts_strikes, made.takes_chosen) = std::pair{loops, is_chosen && made.is_choice};
    made.chooses = made.is_choice && !is_declared && code.setting().timing != Timing::moment;
  }

  const Label none = code.label();
  const Label done = code.label();
  const Instruction between{
      .run = loops ? runs<run_strike_again> : runs<run_if_able_to_strike>,
      .first = has_other(code),
      .second = code.setting().timing == Timing::moment || action.while_fallen || action.event == "fall",
      .is_blind = true,
      .uses = has_other(code) ? 1U << other_unit : 0};
  const std::size_t counter = &action == &code.rules.attack ? counter_of(code, move) : 0;
  if (loops) {
    code.branch(
        {.run = runs<run_begin_strikes>, .value = strikes, .is_blind = true, .sets = 1U << strikes_made},
        done);
    const Label start = code.place_loop();
    strike(code, action, aim, counter, false, none);
    code.branch(between, start);
  }
  for (int made = 0; !loops && made < strikes.constant; ++made) {
    if (made > 0) code.branch(between, none);
    if (repeats) code.know(strikes_made, made);
    strike(code, action, aim, counter, made == 0 && !is_chosen, none);
  }
  code.place(none);
  if (loops) code.emit({.run = runs<run_end_strikes>, .is_blind = true});
  code.place(done);
}

}  // namespace

bool sees_its_target(const Compiler& code, const ActionRules& action, const MadeAim& aim,
                     const Traits& traits) {
  return aim.index >= 0 && !has_other(code) && code.rules.aiming_of(action)->is_at_enemies() &&
         (traits.reads.target != 0 || traits.reads.place);
}

void note_ration(Compiler& code, const Move& reaction) {
  for (const Ration& ration : rations_of(code, reaction)) {
    if (ration.is_plain_count())
      code.own_kit().reactions = {static_cast<std::size_t>(ration.word.first), ration.word.value.constant};
  }
}

std::optional<Term> strikes_of(const Compiler& code, const ActionRules& action) {
  return action.strikes || &action != &code.rules.attack ? action.strikes : code.program.turns.strikes;
}

void with(Compiler& code, const Move& move, const Steps& steps) {
  const ActionRules& action = *move.action;
  code.block([&](Compiler&) {
    code.change([&](Setting& now) {
      if (action.inline_steps) return;
      now.action = &action;
      now.credit = action.credit ? &*action.credit : nullptr;
      now.is_in_trigger = now.is_in_trigger || !action.event.empty();
    });
    if (action.for_each) code.know(action.slot, move.item);
    code(steps);
  });
}

std::vector<Move> moves_of(Compiler& code, const Menu& menu) {
  std::vector<Move> moves;
  for (const ActionRules* action : menu) {
    std::vector<Move> each{{action}};
    if (const auto list = action->for_each ? code.traits(*action->for_each).constant : std::nullopt) {
      each.clear();
      for (const double item : code.program.catalog.items(*list)) each.push_back({action, item, each.size()});
    } else if (action->for_each && (action->uses || action->per_round || action->cooldown)) {
      const Frame frame = code.opening.frame_of(code.side());
      reject(*action->for_each, Context{frame},
             "a list that changes cannot have uses or a cooldown for each item");
    }
    for (const Move& move : each) {
      with(code, move, [&](Compiler&) {
        if (may_ever_take(code, *action)) moves.push_back(move);
      });
    }
  }
  return moves;
}

MadeAim aim_of(Compiler& code, const ActionRules& action) {
  const std::optional<Aiming> aiming = action.inline_steps ? std::nullopt : code.rules.aiming_of(action);
  const MadeAim made = aiming ? make_aim(code, *aiming, &action) : MadeAim{};
  if (made.index < 0 || !action.when) return made;
  Aim& aim = code.program.aims[static_cast<std::size_t>(made.index)];
  if (aim.pick != Pick::random && !aim.is_choice) return made;
  const Traits traits = code.traits(*action.when);
  if (!sees_its_target(code, action, made, traits)) return made;
  aim.eligible = code.operand(*action.when, traits);
  aim.traits.reads.add(traits.reads);
  aim.takes_any = aim.has_ladder = aim.is_in_line = false;
  return made;
}

std::size_t counter_of(Compiler& code, const Move& move) {
  const ActionRules& action = *move.action;
  const std::vector<ActionRules>& all = code.rules.actions;
  if (action.is_quiet || action.inline_steps) return 0;
  const std::size_t place =
      &action == &code.rules.attack ? all.size() : static_cast<std::size_t>(&action - all.data());
  return code.counter(Counter::action, name_of_move(code, move),
                      place * formula::Catalog::longest_list + move.index);
}

void jump_unless_standing(Compiler& code, Label to, bool wanted) {
  code.branch({.run = runs<run_if_standing>, .first = wanted, .is_blind = true}, to);
}

void face_other(Compiler& code) {
  code.emit({.run = runs<run_face_other>,
             .first = has_other(code),
             .is_blind = true,
             .with_target = WithTarget::only_sets,
             .uses = has_other(code) ? 1U << other_unit : 0});
}

void require(Compiler& code, const Term& condition, const ActionRules& action, const MadeAim& aim,
             Label cannot) {
  const Traits traits = code.traits(condition);
  const Operand holds = code.operand(condition, traits);
  if (holds.is_constant()) return jump_unless(code, holds, cannot);
  if (!sees_its_target(code, action, aim, traits))
    return code.branch({.run = runs<run_if_it_holds>, .value = holds}, cannot);
  code.branch({.run = runs<run_if_it_has_a_target>, .value = holds, .first = aim.index}, cannot,
              code.program.aims[static_cast<std::size_t>(aim.index)].traits);
}

void guard(Compiler& code, const Move& move, const MadeAim& aim, Label cannot) {
  const ActionRules& action = *move.action;
  if (&action == &code.rules.attack) return;
  const bool has_aiming = !action.inline_steps && code.rules.aiming_of(action);
  if (has_aiming && aim.index < 0) return code.jump(cannot);
  for (Ration& ration : rations_of(code, move)) {
    ration.word.run = ration.kind == Ration::cooldown ? runs<run_if_ready> : runs<run_if_any_left>;
    if (ration.is_plain_count()) ration.word.run = runs<run_if_below>;
    code.branch(ration.word, cannot);
  }
  if (action.when) require(code, *action.when, action, aim, cannot);
  if (!has_aiming) {
    if (is_reaction(action.event)) code.branch({.run = runs<run_if_other_stands>}, cannot);
    return;
  }
  const Aim& made = code.program.aims[static_cast<std::size_t>(aim.index)];
  if (made.named || made.group.part != Group::Part::self || !made.where.is_constant() ||
      !made.count.is_constant())
    code.branch({.run = runs<run_if_it_has_a_target>, .value = {1}, .first = aim.index}, cannot, made.traits);
}

void take(Compiler& code, const Move& move, bool is_chosen, bool is_declared) {
  const ActionRules& action = *move.action;
  if (!code.is_reachable()) return;
  if (&action != &code.rules.attack) {
    code.program.has_actions = true;
    if (const std::size_t counter = counter_of(code, move))
      code.emit({.run = runs<run_tally>, .first = static_cast<int>(counter)});
  }
  for (auto& [kind, instruction] : rations_of(code, move)) {
    instruction.run = kind == Ration::cooldown ? runs<run_cool> : runs<run_spend>;
    instruction.value = kind == Ration::cooldown ? code.operand(*action.cooldown) : Operand{};
    code.emit(instruction);
  }
  if (action.inline_steps) {
    tell_of(code, action);
    return code(action.inline_steps);
  }
  if (action.interval && code.program.is_timed() && action.event.empty()) {
    code.emit({.run = runs<run_wind>, .value = code.checked(*action.interval, [](double seconds) {
                 return fault_of_time(seconds, false);
               })});
  }
  std::size_t slot = action_locals;
  for (const auto& [name, roll] : action.once) write_let(code, slot++, roll, false);
  make_strikes(code, move, is_chosen, is_declared);
}

}  // namespace battlecalc::battle::steps
