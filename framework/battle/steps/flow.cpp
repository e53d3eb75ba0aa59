#include <fmt/format.h>
#include <functional>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/battle/machine/narrator.hpp"
#include "framework/battle/steps/stock.hpp"
#include "framework/document/errors.hpp"

namespace battlecalc::battle::steps {

namespace {

const Instruction* run_unless(Machine& machine, const Instruction& in) {
  return in.next_if(machine.value(in.value) != 0);
}

const Instruction* run_let(Machine& machine, const Instruction& in) {
  const double value = machine.value(in.value);
  machine.state.locals[in.first] = value;
  return in.next();
}

/// Pushes how many times, unless that is 0.
const Instruction* run_count(Machine& machine, const Instruction& in) {
  const int times = machine.count_of(in.value, machine.self, machine.target, max_repeats);
  if (times > 0) machine.state.push(times);
  return in.next_if(times > 0);
}

const Instruction* run_count_down(Machine& machine, const Instruction& in) {
  const bool goes_on = --machine.state.top[-1] > 0;
  if (!goes_on) machine.state.pop();
  return in.jump_if(goes_on);
}

const Instruction* run_drop(Machine& machine, const Instruction& in) {
  machine.state.pop();
  return in.next();
}

/// Each time round a loop. Its value is the loop's own term, which a mistake points at.
const Instruction* run_spin(Machine& machine, const Instruction& in) {
  const double most = 200'000 + 100.0 * machine.state.units();
  if (!machine.may_go_on()) return machine.stop_at(in);
  if (++machine.spins <= most) return in.next();
  machine.terms.refuse(
      {.site = in.first}, machine.frame(machine.self, machine.target),
      fmt::format("this loop does not end; the limit is {:.0f} times round all loops in one round", most));
}

void spin(Compiler& code, const Term& term) {
  code.program.has_loops = true;
  code.emit({.run = runs<run_spin>, .first = code.operand(term, Traits{}).site});
}

const Instruction* run_push_items(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  state.push(machine.value(in.value));
  state.push(0);
  return in.next();
}

/// The stack has the list, and how many of its items have been taken.
const Instruction* run_next_item(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  const std::span<const double> items = state.catalog.items(state.top[-2]);
  const auto taken = static_cast<std::size_t>(state.top[-1]++);
  if (taken < items.size()) {
    state.locals[in.first] = items[taken];
  } else {
    state.top -= 2;
  }
  return in.jump_if(taken < items.size());
}

const Instruction* run_call(Machine& machine, const Instruction& in) { return machine.enter(in); }

const Instruction* run_end(Machine& machine, const Instruction& in) {
  machine.state.words[State::verdict] = 1 + in.first;
  return machine.end_wave();
}

const Instruction* run_tell(Machine& machine, const Instruction& in) {
  if (machine.narrator == nullptr) return in.next();
  machine.program.tellings[static_cast<std::size_t>(in.first)](machine);
  machine.narrator->landed();
  return in.next();
}

}  // namespace

void jump_unless(Compiler& code, const Operand& condition, Label to) {
  if (condition.is(0)) code.jump(to);
  if (!condition.is_constant())
    code.branch({.run = runs<run_unless>, .value = condition, .is_blind = true}, to);
}

void write_let(Compiler& code, std::size_t slot, const Term& value, bool changes) {
  const Operand operand = code.operand(value);
  if (operand.is_constant() && !changes) return code.know(slot, operand.constant);
  code.emit({.run = runs<run_let>,
             .value = operand,
             .first = static_cast<int>(slot),
             .is_blind = true,
             .sets = std::uint64_t{1} << slot});
  code.know(slot, std::nullopt);
}

void write_each_item(Compiler& code, std::size_t slot, const Term& list, const Steps& body) {
  constexpr std::size_t most_written_out = 32;
  Traits traits = code.traits(list);
  if (traits.reads.self == Reads::stats && traits.reads.target == 0 && traits.reads.is_fixed() &&
      !traits.rolls)
    return code.split(true, [&](Compiler&) { write_each_item(code, slot, list, body); });
  const auto write_with = [&](std::optional<double> item) {
    code.block([&](Compiler&) {
      code.know(slot, item);
      code(body);
    });
  };
  if (traits.constant && code.program.catalog.items(*traits.constant).size() <= most_written_out) {
    const std::span<const double> items = code.program.catalog.items(*traits.constant);
    for (const double item : std::vector(items.begin(), items.end())) write_with(item);
    return;
  }
  const Label test = code.label();
  code.emit({.run = runs<run_push_items>, .value = code.operand(list, traits)});
  code.jump(test);
  const Label start = code.place_loop();
  write_with(std::nullopt);
  code.place(test);
  code.branch({.run = runs<run_next_item>, .first = static_cast<int>(slot), .sets = std::uint64_t{1} << slot},
              start);
}

void call(Compiler& code, const Procedure& procedure, const Setting& setting, std::size_t first,
          std::size_t count) {
  if (!code.is_reachable()) return;
  code.emit({.run = runs<run_call>,
             .first = code.routine(procedure, setting),
             .second = static_cast<int>(first),
             .third = static_cast<int>(count),
             .flow = Flow::call,
             .only_flows = true});
}

Setting afresh(const Compiler& code) {
  Setting setting = code.setting();
  setting.locals = Setting{}.locals;
  std::tie(setting.action, setting.credit) = std::pair{nullptr, nullptr};
  return setting;
}

Setting unaimed(const Compiler& code) {
  Setting setting = afresh(code);
  std::tie(setting.target, setting.is_aimed) = std::pair{code.entries_of(opponent(code.side())), false};
  return setting;
}

Setting anyones(const Compiler& code) {
  return {.self = code.entries_of(Side::attacker),
          .target = code.entries_of(Side::defender),
          .timing = code.setting().timing};
}

void tell(Compiler& code, std::function<void(Machine&)> telling, std::uint64_t uses) {
  code.program.tellings.push_back(std::move(telling));
  code.emit(
      {.run = runs<run_tell>, .first = static_cast<int>(code.program.tellings.size()) - 1, .uses = uses});
}

Steps sequence(std::vector<Steps> steps) {
  return [steps = std::move(steps)](Compiler& code) {
    code.block([&](Compiler&) {
      for (const Steps& each : steps) code(each);
    });
  };
}

Steps when(Term condition, Steps then, Steps otherwise) {
  return [=](Compiler& code) {
    const Label unmet = code.label();
    const Label done = code.label();
    const Operand holds = code.operand(condition);
    if (holds.is_constant()) return code.block(holds.constant != 0 ? then : otherwise);
    jump_unless(code, holds, unmet);
    code.block(then);
    if (otherwise) code.jump(done);
    code.place(unmet);
    code.block(otherwise);
    code.place(done);
  };
}

Steps repeat(Term times, Steps body) {
  return [=](Compiler& code) {
    const Operand count =
        code.checked(times, [](double value) { return fault_of_count(value, max_repeats); });
    if (count.is(0)) return;
    if (count.is(1)) return code.block(body);
    const Label done = code.label();
    code.branch({.run = runs<run_count>, .value = count}, done);
    const Label start = code.place_loop();
    spin(code, times);
    code.block(body);
    code.branch({.run = runs<run_count_down>}, start);
    code.place(done);
  };
}

Steps repeat_while(Term condition, std::optional<Term> most, Steps body) {
  return [=](Compiler& code) {
    const Operand holds = code.operand(condition);
    if (holds.is(0)) return;
    const Label unmet = code.label();
    const Label done = code.label();
    if (most) code.branch({.run = runs<run_count>, .value = code.operand(*most, code.traits(*most))}, done);
    const Label start = code.place_loop();
    spin(code, condition);
    jump_unless(code, holds, most ? unmet : done);
    code.block(body);
    if (most) code.branch({.run = runs<run_count_down>}, start);
    code.jump(most ? done : start);
    code.place(unmet);
    code.emit({.run = runs<run_drop>});
    code.place(done);
  };
}

Steps let(std::size_t slot, Term value, std::shared_ptr<const bool> changes) {
  return [=](Compiler& code) { write_let(code, slot, value, changes && *changes); };
}

Steps each_item(std::size_t slot, Term list, Steps body) {
  return [=](Compiler& code) { write_each_item(code, slot, list, body); };
}

Steps run(std::shared_ptr<const Procedure> procedure, std::size_t first, std::size_t count) {
  return [=](Compiler& code) {
    code.know(first, 0);  // It has made no strikes.
    code.split(splits_by_entry(code), [&](Compiler&) {
      Setting setting = code.setting();
      const auto given = std::span{code.setting().locals}.subspan(first, count);
      setting.locals.assign(given.begin(), given.end());
      // Only the log tells actions apart, so otherwise they can share what is written.
      if (!code.program.purpose.narrates) setting.action = nullptr;
      call(code, *procedure, setting, first, count);
    });
  };
}

Steps stop() {
  return [](Compiler& code) { code.jump(code.leaving); };
}

Steps end(Outcome outcome, bool is_own) {
  return [=](Compiler& code) {
    const bool is_reversed = is_own && code.side() == Side::defender && outcome <= Outcome::defender_win;
    const int verdict = is_reversed ? 1 - static_cast<int>(outcome) : static_cast<int>(outcome);
    code.emit({.run = runs<run_end>, .first = verdict, .flow = Flow::leave});
  };
}

Steps say(std::vector<std::string> words, std::vector<Term> terms, std::optional<Whom> actor) {
  return [=](Compiler& code) {
    if (!code.program.purpose.narrates) return;
    std::vector<std::pair<formula::Shape, Operand>> values;
    for (const Term& term : terms) values.emplace_back(term.formula()->expr().shape, code.operand(term));
    std::uint64_t uses = 0;
    for (const auto& [shape, value] : values) uses |= code.program.traits(value).reads.locals;
    tell(
        code,
        [=](Machine& machine) {
          std::string line = words.front();
          for (std::size_t index = 0; index < values.size(); ++index)
            line += machine.narrator->show(values[index].first, machine.value(values[index].second)) +
                    words[index + 1];
          const int unit = actor == Whom::self ? machine.self : machine.aimed();
          if (actor == Whom::target && machine.state.health(unit) <= 0) return;
          machine.narrator->say(actor ? std::optional{unit} : std::nullopt, std::move(line));
        },
        uses);
  };
}

}  // namespace battlecalc::battle::steps
