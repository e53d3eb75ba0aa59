#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/battle/machine/narrator.hpp"
#include "framework/battle/steps/stock.hpp"

namespace battlecalc::battle::steps {

namespace {

[[gnu::always_inline]] inline bool provoke(Machine& machine, bool landed) {
  const Kit& kit = machine.kit(machine.target);
  if (!kit.reacts || machine.state.record(machine.target)[kit.reactions.word] + 1 > kit.reactions.most)
    return false;
  machine.state.queue_reaction(machine.target, machine.self, landed ? State::struck : State::missed, 0);
  return true;
}

[[gnu::always_inline]] inline const BlowResult& draw_blow(Machine& machine, const Instruction& in) {
  Blows& blows = machine.blows_of(in.first, machine.self, machine.target);
  Random* const random = machine.chooser.random();
  if (random != nullptr && blows.drawn_from != nullptr) return blows.drawn_from->draw(*random);
  const Machine::Hindsight hindsight{machine, in.value.constant == 0};
  return blows.pick(machine.frame(machine.self, machine.target), machine.chooser);
}

template <bool Drafts>
[[gnu::always_inline]] inline void apply_blow(Machine& machine, const BlowSite& site,
                                              const BlowResult& result) {
  State& state = machine.state;
  const auto [self, target] = std::pair{machine.self, machine.target};
  const Side side = state.side_of(self);
  const std::optional<Side> by = Drafts ? std::optional{side} : std::nullopt;
  const Aftermath& aftermath = *result.aftermath;
  const double own_harm = std::max(-aftermath.self_health, 0.0) + 0.0;
  const double harm = result.blow.damage + std::max(-aftermath.target_health, 0.0);
  double to_self = aftermath.self_health;
  double to_target = aftermath.target_health - result.blow.damage;
  if (site.defers_harm) {
    state.push(own_harm);
    state.push(harm);
    std::tie(to_self, to_target) = std::pair{to_self + own_harm, to_target + harm};
  } else {
    machine.progress.damage[side] += own_harm;
    machine.progress.damage[state.side_of(target)] += harm;
  }
  if (target == self) to_target += std::exchange(to_self, 0);
  // Otherwise the ceiling is all that could matter, and a change that lands at once keeps to that by itself.
  if (Drafts || !machine.all_can_fall || machine.narrator != nullptr) {
    if (to_self != 0) to_self = machine.allowed(self, to_self);
    if (to_target != 0) to_target = machine.allowed(target, to_target);
    if (machine.narrator != nullptr) machine.narrator->blow(site, result, to_self, to_target);
  }

  if (Drafts || to_self == 0) {
    if constexpr (Drafts) machine.change_health(self, to_self, by);
    machine.change_health(target, to_target, by);
  } else {
    const double own = machine.health_after(self, to_self);  // A ceiling may read either unit.
    machine.change_health(target, to_target, by);
    machine.set_health(self, own);
  }
  for (const auto& [of_target, index, value] : aftermath.statuses) {
    const std::size_t word = state.layout.word_of[static_cast<std::size_t>(index)];
    const Holder holder = state.layout.holder_of[static_cast<std::size_t>(index)];
    const int record =
        machine.record_of(holder, of_target && holder == Holder::unit ? target : self, of_target);
    if (word != 0) machine.set_status(record, word, value, by);
  }
  if (machine.narrator != nullptr && !site.defers_harm) [[unlikely]]
    machine.narrator->landed();
}

template <bool Drafts>
[[gnu::noinline]] const Instruction* finish_blow(Machine& machine, const Instruction& in,
                                                 const BlowResult& result) {
  const BlowSite& site = machine.program.blows[static_cast<std::size_t>(in.first)];
  State& state = machine.state;
  if (machine.chooser.random() == nullptr && in.is_blind && state.units() == 2 && !machine.last_blow)
    machine.last_blow = {in.first, machine.self, machine.target, {state.locals, state.locals + in.locals}};
  machine.has_struck = true;
  ++machine.progress.steps;
  const Blow blow = result.blow;
  const double dealt = blow.damage + std::max(0.0, -result.aftermath->target_health);
  apply_blow<Drafts>(machine, site, result);
  if (site.results != 0)
    std::ranges::copy(std::array{blow.landed ? 1.0 : 0.0, blow.critical ? 1.0 : 0.0, blow.damage},
                      state.locals + site.results);
  if (!site.is_attack) return in.next();
  const Side side = state.side_of(machine.self);
  ++machine.progress.attacks[side];
  machine.counters[site.damage_counter] += dealt;
  if (machine.listener) machine.listener(side, dealt);
  if (site.provokes) provoke(machine, blow.landed);
  return in.next();
}

/// Its value is 1 if the blow reads a record, and so has to see the drafts.
template <bool Drafts>
const Instruction* run_blow(Machine& machine, const Instruction& in) {
  return finish_blow<Drafts>(machine, in, draw_blow(machine, in));
}

template <Side By, bool Provokes>
[[gnu::always_inline]] inline const Instruction* deal(Machine& machine, const Instruction& in, double damage,
                                                      bool landed) {
  machine.has_struck = true;
  ++machine.progress.steps;
  ++machine.progress.attacks[By];
  machine.progress.damage[opponent(By)] += damage;
  machine.counters[static_cast<std::size_t>(in.second)] += damage;
  const bool reacts = Provokes && provoke(machine, landed);
  const bool stands = machine.wound(machine.target, damage);
  return in.jump_if(!reacts && stands);
}

[[gnu::always_inline]] inline const BlowResult& roll_attack(Machine& machine, const Instruction& in,
                                                            formula::BlowCode& code) {
  const Frame& frame = machine.frame(machine.self, machine.target);
  if (const BlowResult* result = code.roll(frame)) [[likely]]
    return *result;
  return machine.blows_of(in.first, machine.self, machine.target).pick_from_table(frame, machine.chooser);
}

[[gnu::noinline]] const BlowResult& draw_attack(Machine& machine, const Instruction& in,
                                                QuickAttack& attack) {
  const BlowResult& result = draw_blow(machine, in);
  if (!attack.is_known && in.third != 0 && machine.chooser.random() != nullptr &&
      machine.can_fall(machine.target))
    attack.learn_from(machine.blows_of(in.first, machine.self, machine.target), machine.quick_tables);
  return result;
}

/// The usual blow is an attack that is alone in its moment, and only changes one number. `second` is the
/// counter of its damage, and `third` its first QuickAttack. It jumps if it leaves nothing to settle.
template <Side By, bool Provokes>
const Instruction* run_attack(Machine& machine, const Instruction& in) {
  QuickAttack& attack = machine.quick_attacks.begin()[in.third + machine.state.entry_of(machine.target)];
  Random* const random = machine.chooser.random();
  if (random != nullptr && attack.damages.columns != nullptr) {
    const float damage = attack.damages.draw(*random);
    return deal<By, Provokes>(machine, in, std::abs(damage), !std::signbit(damage));
  }
  const BlowResult& result = random != nullptr && attack.rolled != nullptr
                                 ? roll_attack(machine, in, *attack.rolled)
                                 : draw_attack(machine, in, attack);
  if (!result.only_damages() || !machine.can_fall(machine.target))
    return finish_blow<false>(machine, in, result);
  return deal<By, Provokes>(machine, in, result.blow.damage, result.blow.landed);
}

const Instruction* run_count_attack(Machine& machine, const Instruction& in) {
  machine.has_struck = true;
  ++machine.progress.steps;
  ++machine.progress.attacks[machine.state.side_of(machine.self)];
  if (in.first != 0) provoke(machine, true);
  return in.next();
}

bool is_at_an_enemy(const Compiler& code) {
  return std::ranges::any_of(code.setting().target,
                             [&](int entry) { return code.program.cast[entry].side != code.side(); });
}

bool provokes(Compiler& code) {
  const auto reacts = [&](int entry) { return code.program.kits[static_cast<std::size_t>(entry)].reacts; };
  if (code.setting().is_in_trigger || std::ranges::none_of(code.setting().target, reacts)) return false;
  if (!on_side(code.program.cast, code.setting().target, code.side()).empty())
    code.need(&Findings::provokes_allies);
  return true;
}

/// All that a blow with a policy in it may read.
Reads reads_of_policies(Compiler& code, const BlowRules& rules) {
  Reads reads{.self = Reads::stats, .target = Reads::stats};
  if (rules.situation) {
    for (const Term& term : *rules.situation) reads.add(code.traits(term).reads);
    return reads;
  }
  reads = Reads::everything();
  const std::vector<formula::Expr>& exprs = rules.formulas.program->exprs;
  const auto has = [&](formula::Op op) { return std::ranges::count(exprs, op, &formula::Expr::op) > 0; };
  if (!has(formula::Op::clock))
    std::tie(reads.clock, reads.clock_use) = std::pair{false, formula::ClockUse{}};
  if (!has(formula::Op::local)) reads.locals = 0;
  reads.place = reads.leaders = reads.fallen = !exprs.empty();
  return reads;
}

void note_write(Compiler& code, const Aftermath::Status& write, std::optional<double> value) {
  const auto status = static_cast<std::size_t>(write.index);
  const Setting& setting = code.setting();
  const bool is_shared = code.program.layout.holder_of[status] != Holder::unit;
  const std::size_t word = code.word_to_set(
      status, is_shared ? code.every_entry() : (write.of_target ? setting.target : setting.self), value);
  if (word != 0 && !write.of_target)
    code.program.minds_itself[static_cast<std::size_t>(setting.self.front())] = true;
}

}  // namespace

void land_blow(Machine& machine, const BlowSite& site, const BlowResult& result) {
  apply_blow<false>(machine, site, result);
}

int make_blow(Compiler& code, const BlowRules& rules, std::size_t results) {
  Program& program = code.program;
  const Setting& setting = code.setting();
  const auto self = static_cast<std::size_t>(setting.self.front());
  BlowSite site{.rules = &rules,
                .setting = code.shared_setting(),
                .is_attack = is_at_an_enemy(code),
                .results = results};
  site.provokes = site.is_attack && provokes(code);
  site.defers_harm = harm_has_triggers(code);
  site.damage_counter = site.defers_harm ? 0 : program.kits[self].first_counter + Counter::damage_dealt;

  int sides = 0;
  for (const Side side : both_sides) {
    const std::vector<int> targets = on_side(program.cast, setting.target, side);
    if (targets.empty()) continue;
    if (++sides > 1) site.reads.target |= Reads::stats;
    const auto rolled =
        rules.policies.empty() ? formula::BlowCode::of(rules.formulas, code.binding(targets)) : nullptr;
    site.reads.add(rolled ? rolled->reads : reads_of_policies(code, rules));
    if (rolled ? rolled->changes_own_health : static_cast<bool>(rules.effects))
      program.minds_itself[self] = true;
    if (rolled) {
      for (const formula::BlowCode::Write& write : rolled->writes)
        note_write(code, write.status, write.value);
    } else if (rules.policies.contains("effects")) {
      for (int status = 0; status < std::ssize(code.rules.statuses); ++status)
        note_write(code, {false, status, 0}, std::nullopt);
    } else {
      for (const Aftermath::Status& write : rules.formulas.statuses) note_write(code, write, std::nullopt);
    }
  }
  if (!site.is_attack) program.minds_itself[self] = true;
  program.blows.push_back(std::move(site));
  return static_cast<int>(program.blows.size()) - 1;
}

void write_blow(Compiler& code, int blow, std::optional<Label> settled) {
  Program& program = code.program;
  const BlowSite site = program.blows[static_cast<std::size_t>(blow)];
  const bool drafts = code.setting().timing == Timing::moment;
  const bool reads_records = ((site.reads.self | site.reads.target | site.reads.shared) & Reads::state) != 0;
  Instruction instruction{.run = drafts ? runs<run_blow<true>> : runs<run_blow<false>>,
                          .value = {reads_records ? 1.0 : 0.0},
                          .first = blow,
                          .pause = Pause::effort};

  instruction.is_blind =
      !drafts && !site.provokes && !site.defers_harm && site.is_attack && !site.reads.clock;
  const bool is_at_enemies = on_side(program.cast, code.setting().target, code.side()).empty();
  instruction.uses |= site.reads.locals;
  if (site.results != 0) instruction.sets = std::uint64_t{7} << site.results;
  // A duel's blows are heard of one by one.
  if (!drafts && !site.defers_harm && !program.purpose.narrates && is_at_enemies && site.results == 0 &&
      !program.scenario.is_duel()) {
    constexpr PerSide<std::array<Instruction::Run, 2>> kinds{
        {runs<run_attack<Side::attacker, false>>, runs<run_attack<Side::attacker, true>>},
        {runs<run_attack<Side::defender, false>>, runs<run_attack<Side::defender, true>>}};
    instruction.run = kinds[code.side()].at(site.provokes ? 1 : 0);
    instruction.second = static_cast<int>(site.damage_counter);
    if (program.kits.size() <= few_entries)
      instruction.third = static_cast<int>(++program.quick_attacks * program.kits.size());
    const Label next = code.label();
    code.branch(instruction, settled.value_or(next));
    return code.place(next);
  }
  code.emit(instruction);
  if (!site.defers_harm) return;
  static const ActionRules told_already{.is_quiet = true};
  code.within([](Setting& now) { now.action = &told_already; },
              [&](Compiler&) {
                deal_harm_from_stack(code, Whom::target);
                deal_harm_from_stack(code, Whom::self);
              });
}

void count_attack(Compiler& code) {
  if (is_at_an_enemy(code))
    code.emit({.run = runs<run_count_attack>, .first = provokes(code), .pause = Pause::effort});
}

Steps attack(std::shared_ptr<const BlowRules> blow, std::size_t results) {
  const Steps at_the_target = [=](Compiler& code) {
    code.split(true, [&](Compiler&) { write_blow(code, make_blow(code, *blow, results)); });
  };
  return [=](Compiler& code) {
    for (std::size_t slot = results; slot < results + 3; ++slot) code.know(slot, std::nullopt);
    if (code.setting().is_aimed) return code(at_the_target);
    for (std::size_t slot = results; slot < results + 3; ++slot) write_let(code, slot, 0.0, true);
    code(each_target({}, at_the_target));
  };
}

}  // namespace battlecalc::battle::steps
