#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/battle/steps/stock.hpp"

namespace battlecalc::battle::steps {

namespace {

const Instruction* run_aim(Machine& machine, const Instruction& in) {
  const int unit = machine.aims.one(in.first);
  if (unit == nobody) return in.jump_if(true);
  machine.target = unit;
  ++machine.counters[static_cast<std::size_t>(in.second)];
  return in.next();
}

/// For an aim that takes any unit that stands on the side `third`, outside a moment.
template <Pick Which>
const Instruction* run_aim_at_any(Machine& machine, const Instruction& in) {
  const State& state = machine.state;
  const std::span<const int> pool = state.standing[static_cast<Side>(in.third)].units();
  if (pool.empty()) return in.jump_if(true);
  machine.target =
      pool[place_picked(pool, Which, machine.chooser, [&](int unit) { return state.health(unit); })];
  ++machine.counters[static_cast<std::size_t>(in.second)];
  return in.next();
}

const Instruction* run_aim_at_self(Machine& machine, const Instruction& in) {
  machine.target = machine.self;
  ++machine.counters[static_cast<std::size_t>(in.second)];
  return in.next();
}

const Instruction* run_push_targets(Machine& machine, const Instruction& in) {
  if (!machine.aims.push_several(machine.program.aims[static_cast<std::size_t>(in.first)]))
    return in.jump_if(true);
  ++machine.counters[static_cast<std::size_t>(in.second)];
  return in.next();
}

const Instruction* run_push_group(Machine& machine, const Instruction& in) {
  thread_local std::vector<int> units;
  units.clear();
  const Group listed{static_cast<std::uint8_t>(in.first), static_cast<std::uint8_t>(in.second),
                     Group::Part::all, in.third != 0};
  machine.state.find(listed, machine.self, units);
  machine.state.push_list(units);
  return in.next();
}

template <Whom Whose>
const Instruction* run_next_listed(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  int unit = state.pop_whole();
  while (unit >= 0 && in.first != Group::anywhere && (state.post_of(unit) & in.first) == 0)
    unit = state.pop_whole();
  machine.target = Whose == Whom::target ? unit : nobody;
  if constexpr (Whose == Whom::self) machine.self = std::max(unit, 0);
  return in.jump_if(unit >= 0);
}

const Instruction* run_remember(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  state.reserve(2);
  state.top[0] = machine.self;
  state.top[1] = machine.target;
  state.top += 2;
  return in.next();
}

const Instruction* run_recall(Machine& machine, const Instruction& in) {
  machine.target = machine.state.pop_whole();
  machine.self = machine.state.pop_whole();
  return in.next();
}

const Instruction* run_change_places(Machine& machine, const Instruction& in) {
  machine.target = std::exchange(machine.self, machine.aimed());
  return in.next();
}

const Instruction* run_be_target(Machine& machine, const Instruction& in) {
  machine.self = std::exchange(machine.target, nobody);
  return in.next();
}

const Instruction* run_land(Machine& machine, const Instruction& in) {
  machine.land();
  return in.next();
}

std::span<const int> candidates_of(Compiler& code, const Aiming& aiming) {
  const Group& group = aiming.group;
  const Cast& cast = code.program.cast;
  if (aiming.named) return code.every_entry();
  if (aiming.is_at_self()) return code.setting().self;
  const Side own = group.is_absolute ? Side::attacker : code.side();
  std::vector<int> entries;
  for (const int index : code.every_entry()) {
    const Entry& entry = cast[index];
    std::uint8_t posts = entry.is_bystander ? Group::bystanding : Group::standing | Group::fallen;
    if (!entry.is_bystander && code.program.layout.benched != 0) posts |= Group::benched;
    const bool leads = entry.count > 0 && entry.first_place == 1;
    if (((entry.side == own ? group.own : group.other) & posts) != 0 &&
        (leads || group.part != Group::Part::leaders))
      entries.push_back(index);
  }
  return code.keep(std::move(entries));
}

/// The pick that is the law, if there is one, and then what is left to tactics, to habit or to choice.
const std::optional<Ranking>* settle_pick(const Compiler& code, const Aiming& aiming,
                                          const ActionRules* action, Aim& aim) {
  const Aiming& plain = *code.rules.attack.target;
  const Scenario& scenario = code.program.scenario;
  const bool has_tactics = aiming.follows_tactics || (action != nullptr && aiming.is_at_enemies());
  const bool is_plain = action != nullptr && (action == &code.rules.attack || !action->target);
  std::optional<Pick> law = has_tactics && is_plain ? std::nullopt : aiming.pick;
  if (!law && has_tactics && plain.is_fixed)
    law = (plain.follows_tactics ? scenario.tactics[code.side()] : plain.pick).value_or(Pick::first);
  aim.is_choice = !law && (action != nullptr || has_tactics) && scenario.plays_best[code.side()] &&
                  !aiming.is_at_self() && (!aim.count.is_constant() || aim.count.constant < max_units);
  if (!law && has_tactics) law = scenario.tactics[code.side()];
  const Aiming& habit = !has_tactics || aiming.preferred_pick || aiming.preferred_rank ? aiming : plain;
  aim.pick = law.value_or(habit.preferred_pick.value_or(habit.pick.value_or(Pick::first)));
  return law ? nullptr : &habit.preferred_rank;
}

/// `ranking` is what its `where` and ranks read, besides the target.
void note_short_ways(const Compiler& code, const Reads& ranking, Aim& aim) {
  const Program& program = code.program;
  const Group& group = aim.group;
  const bool is_by_law = aim.preferred_rank.is_constant() && !aim.is_choice;
  if (!aim.named && group.part == Group::Part::all && !group.before_fight &&
      (group.own == 0 || group.other == 0))
    aim.posts = group.own | group.other;
  aim.is_standing = aim.posts == Group::standing;
  aim.takes_any = aim.is_standing && aim.where.is_constant() && aim.rank.is_constant() && is_by_law;
  aim.is_in_line = aim.rank.is_constant() && aim.pick == Pick::first && is_by_law;
  // Looking at nothing but healths is quicker than a ladder for much longer.
  const int few = aim.takes_any && code.setting().timing != Timing::moment ? 256 : 64;
  aim.has_ladder = program.purpose.short_cuts.ladders && aim.is_standing && ranking.is_fixed() &&
                   ranking.self == 0 && is_by_law && program.layout.place == 0 &&
                   program.cast.listed() > few && program.cast.entries.size() <= few_entries;
}

std::uint8_t posts_of(const Aiming& aiming) {
  return aiming.named || aiming.group.part >= Group::Part::leaders ? std::uint8_t{Group::anywhere}
                                                                   : aiming.group.own | aiming.group.other;
}

Instruction aiming_with(Compiler& code, Instruction::Run run, const MadeAim& made, std::size_t counter) {
  const Aim& aim = code.program.aims[static_cast<std::size_t>(made.index)];
  const bool may_branch = aim.pick == Pick::random || aim.chooses;
  return {
      .run = run,
      .first = made.index,
      .second = static_cast<int>(counter),
      .pause = may_branch ? Pause::chance : Pause::never,
      .is_blind = aim.takes_any,
      .uses = (aim.takes_chosen ? 1U << chosen_target : 0) | (aim.counts_strikes ? 1U << strikes_made : 0)};
}

void with_one_of(Compiler& code, Whom whom, std::span<const int> entries, const Steps& body) {
  code.block([&](Compiler&) {
    if (whom == Whom::self) {
      code.become(entries);
      return code.split(false, body);
    }
    code.change([&](Setting& now) { std::tie(now.target, now.is_aimed) = std::pair{entries, true}; });
    code(body);
  });
}

/// Whether it cannot have several targets, whatever its count.
bool has_one_at_most(const Aim& aim) {
  using enum Group::Part;
  const Group& group = aim.group;
  if (aim.count.is(1)) return true;
  if (!aim.count.is_constant()) return false;
  if (aim.named) return !aim.names_a_list;
  return group.part == self || (group.part == leaders && (group.own == 0 || group.other == 0));
}

/// Goes over an aim's units, and then puts `self` and `target` back.
void go_over(Compiler& code, const Aiming& aiming, Whom whom, const Steps& body) {
  const MadeAim aim = make_aim(code, aiming, nullptr);
  if (aim.index < 0) return;
  const Label none = code.label();
  code.emit({.run = runs<run_remember>});
  if (has_one_at_most(code.program.aims[static_cast<std::size_t>(aim.index)])) {
    aim_at_one(code, aim, 0, none);
    if (whom == Whom::self) code.emit({.run = runs<run_be_target>});
    with_one_of(code, whom, aim.targets, body);
  } else {
    push_targets(code, aim, 0, none);
    each_listed(code, whom, aim.targets, posts_of(aiming), body);
  }
  code.place(none);
  code.emit({.run = runs<run_recall>});
}

}  // namespace

MadeAim make_aim(Compiler& code, const Aiming& aiming, const ActionRules* action) {
  Program& program = code.program;
  const std::span<const int> targets = candidates_of(code, aiming);
  if (targets.empty()) return {};
  const Group& group = aiming.group;
  Aim aim{.group = group, .count = code.operand(aiming.count, 1), .overkills = aiming.overkills};
  if (aiming.named) {
    aim.named = code.operand(*aiming.named);
    aim.names_a_list = aiming.named->formula()->expr().kind() == formula::Kind::list;
  }
  const std::optional<Ranking>* preferred = settle_pick(code, aiming, action, aim);
  aim.is_choice = aim.is_choice && (targets.size() > 1 || program.cast[targets.front()].count != 1);
  aim.action = action != nullptr ? action : code.setting().action;
  code.within([&](Setting& now) { std::tie(now.target, now.is_aimed) = std::pair{targets, true}; },
              [&](Compiler&) {
                aim.where = code.operand(aiming.where, 1);
                if (aiming.rank)
                  std::tie(aim.rank, aim.sign) =
                      std::pair{code.operand(aiming.rank->term), aiming.rank->is_least ? 1 : -1};
                if (preferred != nullptr && *preferred) {
                  aim.preferred_rank = code.operand((*preferred)->term);
                  aim.preferred_sign = (*preferred)->is_least ? 1 : -1;
                }
              });
  if (aim.where.is(0) || (aim.count.is_constant() && aim.count.constant < 1) ||
      (aim.named && aim.named->is(0)))
    return {};

  for (const Operand& each : {aim.where, aim.rank, aim.preferred_rank})
    aim.traits.reads.add(program.traits(each).reads);
  Reads besides_the_target = aim.traits.reads;
  besides_the_target.target = 0;
  for (const Operand& each : {aim.count, aim.named.value_or(Operand{})}) {
    aim.traits.reads.add(program.traits(each).reads);
    aim.traits.rolls = aim.traits.rolls || program.traits(each).rolls;
  }
  if (aim.count.is_constant()) aim.count.constant = quick_floor(aim.count.constant);
  aim.side = program.cast[targets.front()].side;
  aim.chooses = aim.is_choice;
  program.has_choices = program.has_choices || aim.is_choice;
  note_short_ways(code, besides_the_target, aim);
  const bool may_be_fallen = (posts_of(aiming) & Group::fallen) != 0 && group.part < Group::Part::leaders;
  program.uses_the_fallen = program.uses_the_fallen || aiming.named || may_be_fallen;
  program.aims.push_back(aim);
  return {static_cast<int>(program.aims.size()) - 1, targets};
}

void aim_at_one(Compiler& code, const MadeAim& made, std::size_t counter, Label none) {
  const Aim& aim = code.program.aims[static_cast<std::size_t>(made.index)];
  if (!aim.named && aim.group.part == Group::Part::self && aim.where.is_constant())
    return code.emit({.run = runs<run_aim_at_self>, .second = static_cast<int>(counter)});
  Instruction instruction = aiming_with(code, runs<run_aim>, made, counter);
  if (aim.takes_any && !aim.has_ladder && code.setting().timing != Timing::moment) {
    constexpr std::array by_pick{runs<run_aim_at_any<Pick::first>>, runs<run_aim_at_any<Pick::last>>,
                                 runs<run_aim_at_any<Pick::random>>, runs<run_aim_at_any<Pick::weakest>>,
                                 runs<run_aim_at_any<Pick::strongest>>};
    std::tie(instruction.run, instruction.third) =
        std::pair{by_pick.at(static_cast<std::size_t>(aim.pick)), static_cast<int>(aim.side)};
  }
  code.branch(instruction, none, aim.traits);
}

void push_targets(Compiler& code, const MadeAim& made, std::size_t counter, Label none) {
  Instruction instruction = aiming_with(code, runs<run_push_targets>, made, counter);
  instruction.is_blind = false;
  code.branch(instruction, none, code.program.aims[static_cast<std::size_t>(made.index)].traits);
}

void push_group(Compiler& code, const Group& group) {
  code.emit(
      {.run = runs<run_push_group>, .first = group.own, .second = group.other, .third = group.is_absolute});
}

void each_listed(Compiler& code, Whom whom, std::span<const int> entries, std::uint8_t posts,
                 const Steps& body) {
  if (!code.is_reachable()) return;
  const Label test = code.label();
  code.jump(test);
  const Label start = code.place_loop();
  with_one_of(code, whom, entries, body);
  code.place(test);
  code.branch(
      {.run = whom == Whom::self ? runs<run_next_listed<Whom::self>> : runs<run_next_listed<Whom::target>>,
       .first = posts},
      start);
}

void write_at_once(Compiler& code, const Steps& body) {
  if (code.setting().timing == Timing::moment) return code.block(body);
  code.has_moments = true;
  code.within([](Setting& now) { now.timing = Timing::moment; }, body);
  code.emit({.run = runs<run_land>});
}

bool splits_by_entry(const Compiler& code) {
  return !code.setting().is_split && code.setting().self.size() <= 16;
}

Steps each_target(Aiming aiming, Steps body) {
  return [=](Compiler& code) { go_over(code, aiming, Whom::target, body); };
}

Steps as_each(Aiming aiming, Steps body) {
  return [=](Compiler& code) {
    go_over(code, aiming, Whom::self, [&](Compiler&) { code.split(splits_by_entry(code), body); });
  };
}

Steps as_target(Steps body) {
  return [=](Compiler& code) {
    code.emit({.run = runs<run_remember>});
    code.emit({.run = runs<run_change_places>});
    const auto swap = [](Setting& now) {
      std::swap(now.self, now.target);
      std::tie(now.is_aimed, now.credit) = std::pair{true, nullptr};
    };
    code.within(swap, [&](Compiler&) { code.split(splits_by_entry(code), body); });
    code.emit({.run = runs<run_recall>});
  };
}

Steps at_once(Steps body) {
  return [=](Compiler& code) { write_at_once(code, body); };
}

}  // namespace battlecalc::battle::steps
