#include <algorithm>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "framework/battle/machine/narrator.hpp"
#include "framework/battle/steps/stock.hpp"

namespace battlecalc::battle::steps {

namespace {

// In these, `first` is whom the step is about, and `third` is 1 in a moment.

int unit_of(const Machine& machine, const Instruction& in) {
  return static_cast<Whom>(in.first) == Whom::self ? machine.self : machine.aimed();
}

std::optional<Side> drafter(const Machine& machine, const Instruction& in, int by) {
  return in.third != 0 ? std::optional{machine.state.side_of(by)} : std::nullopt;
}

double amount_of(Machine& machine, const Operand& operand) {
  const double amount = std::max(0.0, machine.value(operand));
  return is_whole_number(amount) ? amount : snap_to_whole(amount);
}

void change(Machine& machine, const Instruction& in, int by, int unit, double amount) {
  const double allowed = machine.allowed(unit, amount);
  if (machine.narrator != nullptr)
    machine.narrator->change(in.action, by, unit, amount < 0 ? amount : allowed);
  machine.change_health(unit, allowed, drafter(machine, in, by));
  if (machine.narrator != nullptr) machine.narrator->landed();
}

void suffer(Machine& machine, const Instruction& in, int by, int unit, double amount, int credited) {
  const Side side = machine.state.side_of(unit);
  machine.progress.damage[side] += amount;
  if (machine.state.side_of(credited) != side)
    machine.counters[machine.kit(credited).first_counter + Counter::damage_dealt] += amount;
  change(machine, in, by, unit, -amount);
}

/// `site` gives the unit to credit, unless it is below 0.
int credited_by(Machine& machine, int site) {
  const int named = site < 0 ? nobody : static_cast<int>(machine.value({.site = site})) - 1;
  return named != nobody ? named : machine.self;
}

Traits traits_of_credit(const Compiler& code) {
  const Term* credit = code.setting().credit;
  return credit == nullptr ? Traits{} : Traits{code.traits(*credit).reads};
}

int site_of_credit(Compiler& code) {
  const Term* credit = code.setting().credit;
  return credit == nullptr ? -1 : code.operand(*credit, traits_of_credit(code)).site;
}

const Instruction* run_harm(Machine& machine, const Instruction& in) {
  const double amount = amount_of(machine, in.value);
  suffer(machine, in, machine.self, unit_of(machine, in), amount, credited_by(machine, in.second));
  return in.next();
}

const Instruction* run_heal(Machine& machine, const Instruction& in) {
  change(machine, in, machine.self, unit_of(machine, in), amount_of(machine, in.value));
  return in.next();
}

const Instruction* run_set(Machine& machine, const Instruction& in) {
  const auto status = static_cast<std::size_t>(in.second);
  const Layout& layout = machine.state.layout;
  const double value = machine.value(in.value);
  const Holder holder = layout.holder_of[status];
  const int record =
      machine.record_of(holder, holder == Holder::unit ? unit_of(machine, in) : machine.self, in.first != 0);
  if (machine.narrator != nullptr) machine.narrator->set(in.action, status, record, value);
  machine.set_status(record, layout.word_of[status], value, drafter(machine, in, machine.self));
  return in.next();
}

/// The same for a unit's own status, outside a moment and with no log. `second` is its word.
template <Whom Whose>
const Instruction* run_set_plainly(Machine& machine, const Instruction& in) {
  const double value = machine.value(in.value);
  machine.set_status(Whose == Whom::self ? machine.self : machine.aimed(),
                     static_cast<std::size_t>(in.second), value, std::nullopt);
  return in.next();
}

// Harm that sets off triggers is a routine of the unit that takes it.

const Instruction* run_push_amount(Machine& machine, const Instruction& in) {
  machine.state.push(amount_of(machine, in.value));
  return in.next();
}

/// Its value's constant is whom, and its `jump` is the site of the credit.
const Instruction* run_deal_harm(Machine& machine, const Instruction& in) {
  const double amount = machine.state.pop();
  if (amount == 0) return in.next();
  const int victim = in.value.constant == 0 ? machine.self : machine.aimed();
  const int credited = credited_by(machine, in.jump);
  const Instruction* start = machine.enter(in);
  double* const locals = machine.state.locals;
  std::tie(locals[other_unit], locals[amount_slot], locals[occasion]) =
      std::tuple{machine.self + 1, amount, credited};
  machine.target = std::exchange(machine.self, victim);
  return start;
}

const Instruction* run_take_harm(Machine& machine, const Instruction& in) {
  double* const locals = machine.state.locals;
  const double amount = locals[amount_slot] = std::max(0.0, locals[amount_slot]);
  const int by = static_cast<int>(locals[other_unit]) - 1;
  suffer(machine, in, by, machine.self, amount, static_cast<int>(locals[occasion]));
  if (in.second != 0 && amount > 0) machine.state.queue_reaction(machine.self, by, State::damaged, amount);
  return in.next_if(amount > 0);
}

void take_harm(Compiler& code) {
  code.split(true, [&](Compiler&) {
    const bool is_moment = code.setting().timing == Timing::moment;
    const Label done = code.label();
    take_triggers(code, "before_damage");
    code.branch({.run = runs<run_take_harm>,
                 .second = is_moment && handles(code, "damaged", code.setting().self),
                 .third = is_moment,
                 .uses = 1U << other_unit | 1U << amount_slot | 1U << occasion},
                done);
    if (!is_moment) take_triggers(code, "damaged");
    code.place(done);
  });
}

Instruction about(const Compiler& code, Instruction::Run run, Whom whom, const Operand& value) {
  return {.run = run,
          .value = value,
          .first = static_cast<int>(whom),
          .third = code.setting().timing == Timing::moment};
}

std::span<const int> entries_of(const Compiler& code, Whom whom) {
  return whom == Whom::self ? code.setting().self : code.setting().target;
}

}  // namespace

bool harm_has_triggers(Compiler& code) { return handles(code, "before_damage") || handles(code, "damaged"); }

void deal_harm_from_stack(Compiler& code, Whom whom) {
  static const Procedure harm{"damaged", take_harm};
  if (!code.is_reachable()) return;
  Setting setting = afresh(code);
  std::tie(setting.self, setting.target, setting.is_aimed) =
      std::tuple{entries_of(code, whom), code.every_entry(), true};
  setting.locals[other_unit] = setting.locals[amount_slot] = setting.locals[occasion] = std::nullopt;
  setting.timing = std::max(setting.timing, Timing::held);
  if (code.program.purpose.narrates) setting.action = code.setting().action;
  code.emit({.run = runs<run_deal_harm>,
             .value = {static_cast<double>(whom)},
             .first = code.routine(harm, setting),
             .flow = Flow::call,
             .jump = site_of_credit(code)},
            traits_of_credit(code));
}

Steps harm(Whom whom, Term amount) {
  return [=](Compiler& code) {
    const Operand value = code.operand(amount);
    if (value.is_constant() && value.constant <= 0) return;
    if (handles(code, "before_damage", entries_of(code, whom)) ||
        handles(code, "damaged", entries_of(code, whom))) {
      code.emit({.run = runs<run_push_amount>, .value = value});
      return deal_harm_from_stack(code, whom);
    }
    Instruction instruction = about(code, runs<run_harm>, whom, value);
    instruction.second = site_of_credit(code);
    code.emit(instruction, traits_of_credit(code));
  };
}

Steps heal(Whom whom, Term amount) {
  return [=](Compiler& code) {
    const Operand value = code.operand(amount);
    if (!value.is(0)) code.emit(about(code, runs<run_heal>, whom, value));
  };
}

Steps set(std::size_t status, Whom whom, Term value) {
  return [=](Compiler& code) {
    const Traits traits = code.traits(value);
    const bool is_shared = code.program.layout.holder_of[status] != Holder::unit;
    if (code.word_to_set(status, is_shared ? code.every_entry() : entries_of(code, whom), traits.constant) ==
        0)
      return;
    Instruction instruction = about(code, runs<run_set>, whom, code.operand(value, traits));
    instruction.second = static_cast<int>(status);
    if (!is_shared && instruction.third == 0 && !code.program.purpose.narrates) {
      instruction.run =
          whom == Whom::self ? runs<run_set_plainly<Whom::self>> : runs<run_set_plainly<Whom::target>>;
      instruction.second = static_cast<int>(code.program.layout.word_of[status]);
    }
    code.emit(instruction);
  };
}

}  // namespace battlecalc::battle::steps
