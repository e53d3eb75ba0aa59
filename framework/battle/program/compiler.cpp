#include "framework/battle/program/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "framework/battle/machine/machine.hpp"
#include "framework/document/errors.hpp"

namespace battlecalc::battle {

namespace {

constexpr std::size_t max_instructions = 1'000'000;

const Instruction* run_jump(Machine& /*machine*/, const Instruction& in) { return in.jump_if(true); }

const Instruction* run_split(Machine& machine, const Instruction& in) {
  return machine.from_table(in.first + machine.state.entry_of(machine.self));
}

const Instruction* run_leave(Machine& machine, const Instruction& in) { return machine.leave(in.first != 0); }

}  // namespace

std::vector<int> on_side(const Cast& cast, std::span<const int> entries, Side side) {
  std::vector<int> found;
  std::ranges::copy_if(entries, std::back_inserter(found),
                       [&](int entry) { return cast[entry].side == side; });
  return found;
}

Compiler::Compiler(Program& its_program, const Opening& its_opening, Findings& findings)
    : program(its_program), rules(*program.rules), opening(its_opening), findings_(findings) {
  std::vector<int> all;
  for (const Side side : both_sides) {
    by_side_[side] = keep(program.cast.entries_of(side));
    all.insert(all.end(), by_side_[side].begin(), by_side_[side].end());
  }
  std::ranges::sort(all);
  every_entry_ = keep(std::move(all));
}

void Compiler::compile(const Steps& fight) {
  lay_out_statuses();
  make_kits();
  become(entries_of(Side::attacker));
  wave_over = label();
  program.routines.push_back({nullptr});
  settings_.push_back(setting());
  for (std::size_t index = 0; index < program.routines.size(); ++index)
    write_routine(index, index == 0 ? fight : program.routines[index].procedure->steps);
  if (findings_.are_new) return;
  link();
  make_start();
}

void Compiler::write_routine(std::size_t index, const Steps& steps) {
  Routine& routine = program.routines[index];
  routine.start = static_cast<int>(program.instructions.size());
  setting_ = std::make_shared<const Setting>(settings_[index]);
  std::tie(is_reachable_, locals_) =
      std::pair{true, std::max<std::size_t>(action_locals, setting().locals.size())};
  leaving = label();
  (*this)(steps);
  const bool returns = routine.procedure != nullptr && routine.procedure->returns_amount;
  if (routine.procedure != nullptr) {
    place(leaving);
    emit({.run = runs<run_leave>,
          .first = returns,
          .flow = Flow::leave,
          .is_blind = true,
          .only_flows = true,
          .with_target = WithTarget::forgets,
          .uses = returns ? 1U << amount_slot : 0});
  }
  routine.locals = locals_;
  for (Instruction& each : std::span{program.instructions}.subspan(static_cast<std::size_t>(routine.start)))
    each.locals = static_cast<std::uint8_t>(locals_);
}

int Compiler::routine(const Procedure& procedure, Setting setting) {
  setting.is_split = false;
  const auto [known, is_new] = routines_.try_emplace(
      {&procedure, setting.self.data(), setting.target.data(), setting.locals, setting.timing,
       setting.is_aimed, setting.is_in_trigger, setting.action, setting.credit},
      static_cast<int>(program.routines.size()));
  if (is_new) {
    program.routines.push_back({&procedure});
    settings_.push_back(std::move(setting));
  }
  return known->second;
}

void Compiler::change(const std::function<void(Setting&)>& changes) {
  auto changed = std::make_shared<Setting>(setting());
  changes(*changed);
  locals_ = std::max(locals_, changed->locals.size());
  setting_ = std::move(changed);
}

void Compiler::block(const Steps& steps) {
  const std::shared_ptr<const Setting> outer = setting_;
  (*this)(steps);
  setting_ = outer;
}

void Compiler::suppose(const Steps& steps) {
  const bool was_reachable = std::exchange(is_reachable_, true);
  block(steps);
  is_reachable_ = was_reachable;
}

void Compiler::within(const std::function<void(Setting&)>& changes, const Steps& steps) {
  block([&](Compiler&) {
    change(changes);
    (*this)(steps);
  });
}

void Compiler::know(std::size_t slot, std::optional<double> value) {
  change([&](Setting& now) {
    now.locals.resize(std::max(now.locals.size(), slot + 1));
    now.locals[slot] = value;
  });
}

void Compiler::become(std::span<const int> entries) {
  change([&](Setting& now) {
    now.self = entries;
    now.target = entries_of(opponent(program.cast[entries.front()].side));
    now.is_aimed = false;
    now.credit = nullptr;
  });
}

formula::Binding Compiler::binding(std::span<const int> target) const {
  return {program.cast, program.layout, program.catalog, setting().self, target, setting().locals};
}

Traits Compiler::traits(const Term& term) const {
  const formula::Formula* written = term.formula();
  if (written == nullptr) return traits_of_policy(term);
  if (written->expr().op == formula::Op::constant) return {.constant = written->expr().number};
  const auto& [self, target, locals] = std::tie(setting().self, setting().target, setting().locals);
  TraitsKey key{&written->expr(), self.data(), target.data(), target.size(), locals};
  const auto known = traits_.lower_bound(key);
  if (known != traits_.end() && known->first == key) return known->second;
  return traits_.emplace_hint(known, std::move(key), traits_of_formula(*written))->second;
}

Traits Compiler::traits_of_formula(const formula::Formula& written) const {
  std::optional<Traits> all;
  for (const Side side : both_sides) {
    const std::vector<int> targets = on_side(program.cast, setting().target, side);
    if (targets.empty()) continue;
    const auto code = formula::Code::of(written, binding(targets));
    const Traits its = code ? code->traits : Traits{Reads::everything(), written.expr().is_random()};
    if (!all) {
      all = its;
    } else if (!all->constant || all->constant != its.constant) {
      all->reads.add(its.reads);
      all->reads.target |= Reads::stats;
      std::tie(all->rolls, all->constant) = std::pair{all->rolls || its.rolls, std::nullopt};
    }
  }
  return *all;
}

/// A term in C++ cannot be looked into. But it is pure, so if it reads no state now, it never does.
Traits Compiler::traits_of_policy(const Term& term) const {
  constexpr std::size_t most_tried = 40;
  Traits anything{Reads::everything(), true};
  std::tie(anything.reads.locals, anything.reads.clock, anything.reads.clock_use) =
      std::tuple{0, false, formula::ClockUse{}};
  anything.reads.place = anything.reads.leaders = anything.reads.fallen = false;
  Traits found;
  for (const int self : setting().self) {
    for (const int target : setting().target) {
      if (program.cast[self].count == 0 || program.cast[target].count == 0) return anything;
      const Probe probe{Frame::of(opening.board, program.cast[self].first, program.cast[target].first)};
      // A mistake counts only if the fight comes to it.
      const double value = measure_of(term, probe.context());
      if (std::isnan(value) || !probe.is_fixed()) return anything;
      if (probe.reads.target != 0 && setting().target.size() > most_tried) return anything;
      if (found.constant.value_or(value) != value)
        found.reads = {.self = Reads::stats, .target = Reads::stats};
      found.constant = value;
      if (probe.reads.target == 0) break;
    }
  }
  if (found.reads.target != 0) found.constant.reset();
  return found;
}

Operand Compiler::operand(const Term& term, const Traits& traits) {
  if (traits.constant) return {*traits.constant};
  program.sites.push_back({term, setting_, traits});
  return {.site = static_cast<int>(program.sites.size()) - 1};
}

Operand Compiler::checked(const Term& term, const std::function<std::string(double)>& fault) {
  Traits its = traits(term);
  if (its.constant && !fault(*its.constant).empty()) its.constant.reset();
  return operand(term, its);
}

Compiler::Label Compiler::label() {
  labels_.push_back(0);
  is_used_.push_back(false);
  return static_cast<Label>(labels_.size()) - 1;
}

void Compiler::place(Label label) {
  labels_[static_cast<std::size_t>(label)] = static_cast<int>(program.instructions.size());
  is_reachable_ = is_reachable_ || is_used_[static_cast<std::size_t>(label)];
}

Compiler::Label Compiler::place_loop() {
  const Label start = label();
  place(start);
  is_reachable_ = true;
  return start;
}

void Compiler::emit(Instruction instruction, const Traits& traits) {
  if (!is_reachable_) return;
  if (program.instructions.size() == max_instructions)
    throw Refusal(
        fmt::format("this fight's rules come to more steps than the limit of {}", max_instructions));
  for (Traits each : {traits, program.traits(instruction.value)}) {
    instruction.uses |= std::exchange(each.reads.locals, 0);
    if (each.rolls) instruction.pause = std::max(instruction.pause, Pause::chance);
    instruction.is_blind = instruction.is_blind && each.reads.is_fixed_in_a_duel();
  }
  if (instruction.flow == Flow::branch || instruction.flow == Flow::jump)
    is_used_[static_cast<std::size_t>(instruction.jump)] = true;
  instruction.action = setting().action;
  is_reachable_ = instruction.flow <= Flow::branch || instruction.flow == Flow::call;
  program.instructions.push_back(instruction);
}

void Compiler::branch(Instruction instruction, Label to, const Traits& traits) {
  std::tie(instruction.flow, instruction.jump) = std::pair{Flow::branch, to};
  emit(instruction, traits);
}

void Compiler::jump(Label to) {
  emit({.run = runs<run_jump>, .flow = Flow::jump, .jump = to, .is_blind = true, .only_flows = true});
}

void Compiler::table(Instruction instruction, const std::vector<Label>& labels) {
  if (!is_reachable_) return;
  instruction.flow = Flow::table;
  instruction.first = static_cast<int>(program.table_labels.size());
  instruction.third = static_cast<int>(labels.size());
  program.table_labels.insert(program.table_labels.end(), labels.begin(), labels.end());
  for (const Label each : labels) is_used_[static_cast<std::size_t>(each)] = true;
  emit(instruction);
}

void Compiler::split(bool by_entry, const Steps& steps) {
  if (!is_reachable_) return;
  std::vector<std::span<const int>> cases;
  for (const Side side : both_sides) {
    std::vector<int> entries = on_side(program.cast, setting().self, side);
    for (const int entry : by_entry ? entries : std::vector<int>{}) cases.push_back(keep({entry}));
    if (!by_entry && !entries.empty()) cases.push_back(keep(std::move(entries)));
  }

  const Label done = label();
  std::vector<Label> labels(program.cast.entries.size(), done);
  for (const std::span<const int> entries : cases) {
    const Label start = label();
    for (const int entry : entries) labels[static_cast<std::size_t>(entry)] = start;
  }
  if (cases.size() > 1) table({.run = runs<run_split>, .is_blind = true, .only_flows = true}, labels);
  for (const std::span<const int> entries : cases) {
    place(labels[static_cast<std::size_t>(entries.front())]);
    const auto narrow = [&](Setting& now) {
      now.self = entries;
      now.is_split = now.is_split || (by_entry && cases.size() > 2);
      if (!now.is_aimed) now.target = entries_of(opponent(program.cast[entries.front()].side));
    };
    within(narrow, steps);
    if (entries.data() != cases.back().data()) jump(done);
  }
  place(done);
}

}  // namespace battlecalc::battle
