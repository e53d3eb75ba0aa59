#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "framework/battle/steps/stock.hpp"

namespace battlecalc::battle::steps {

namespace {

/// The words of a unit's record that hold one choice, from when it is offered until it is taken.
enum ChoiceWord : std::size_t {
  chosen_offer,  ///< Its number, plus 1.
  chosen_item,
  chosen_unit,  ///< The first target, plus 1.
  firmness,
  best_worth,
  listed_options,  ///< For a side that chooses: a list with the three words above for each.
  is_closed,       ///< An action that may not be passed over can be taken.
  choice_words,
};
/// How much the habit wants what it has picked so far.
constexpr double unwanted = 0;
constexpr double last_resort = 1;
constexpr double ranked = 2;
constexpr double firm = 3;
/// Choices of these kinds can be open at the same time.
enum Occasion : std::size_t { at_hand, declared, in_a_moment };

// In these instructions, `second` is the first of a choice's words.

/// Adds an offer to the choice's options, once for each of the targets that it may be given.
void list_options(Machine& machine, double* words, double offer, double item, std::span<const int> targets) {
  formula::Catalog& catalog = machine.state.catalog;
  const std::span<const double> listed = catalog.items(words[listed_options]);
  for (std::size_t row = 0; row < listed.size(); row += 3) {
    if (listed[row] == offer && listed[row + 1] == item) return;
  }
  thread_local std::vector<double> longer;
  longer.assign(listed.begin(), listed.end());
  for (const int unit : targets) longer.insert(longer.end(), {offer, item, unit + 1.0});
  if (targets.empty()) longer.insert(longer.end(), {offer, item, 0});
  words[listed_options] = catalog.code_of(longer);
}

/// It jumps once the habit has made up its mind, if `third` allows.
const Instruction* run_offer(Machine& machine, const Instruction& in) {
  const Offer& offer = machine.program.offers[static_cast<std::size_t>(in.first)];
  const Aim* aim = offer.aim < 0 ? nullptr : &machine.program.aims[static_cast<std::size_t>(offer.aim)];
  const Machine::Hindsight hindsight{machine};
  const double item = offer.item.value_or(machine.state.locals[offer.slot]);
  if (const std::optional<Ban>& ban = machine.chooser.ban; ban && ban->action == offer.action &&
                                                           ban->item == item &&
                                                           ban->side == machine.state.side_of(machine.self))
    return in.next();
  const bool is_preferred =
      offer.sees_its_target ? machine.aims.prefers(*aim, offer.prefer) : machine.value(offer.prefer) != 0;
  double worth = 0;
  if (is_preferred && offer.worth)
    worth = offer.sign *
            (offer.sums_worth ? machine.aims.total(*aim, *offer.worth) : machine.value(*offer.worth));

  double* const words = machine.state.record(machine.self) + in.second;
  const double wanted =
      is_preferred ? (offer.worth ? ranked : firm) : (offer.is_last_resort ? last_resort : unwanted);
  const bool is_better = wanted == ranked && words[firmness] == ranked && worth > words[best_worth] &&
                         !nearly_equal(worth, words[best_worth]);
  if (is_better || (wanted != unwanted && words[firmness] <= last_resort))
    std::ranges::copy(std::array<double, 5>{in.first + 1.0, item, 0, wanted, worth}, words);
  if (offer.is_last_resort) words[is_closed] = 1;

  if (offer.is_listed) {
    std::span<const int> targets;
    if (aim != nullptr && aim->is_choice) targets = machine.aims.choices(*aim);
    list_options(machine, words, in.first + 1.0, item, targets);
  }
  return in.jump_if(in.third != 0 && words[firmness] == firm);
}

const Instruction* run_if_open(Machine& machine, const Instruction& in) {
  return in.next_if(machine.state.record(machine.self)[in.second + in.first] == 0);
}

const Offer& offer_in(const Machine& machine, double word) {
  return machine.program.offers[static_cast<std::size_t>(word) - 1];
}

void decide(Machine& machine, int unit, double* words) {
  const std::span<const double> rows = machine.state.catalog.items(std::exchange(words[listed_options], 0));
  if (rows.empty()) return;
  thread_local std::vector<Option> options;
  options.clear();
  std::optional<std::size_t> habit;
  for (std::size_t row = 0; row < rows.size(); row += 3) {
    if (!habit && rows[row] == words[chosen_offer] && rows[row + 1] == words[chosen_item])
      habit = options.size();
    options.push_back(
        {offer_in(machine, rows[row]).action, rows[row + 1], static_cast<int>(rows[row + 2]) - 1});
  }
  // A chooser only reads the state, so the catalog has not grown.
  if (const auto taken =
          machine.chooser.choose({machine.state.side_of(unit), unit, options, habit.value_or(0)}))
    std::copy_n(&rows[3 * *taken], 3, words);
  std::fill(words + firmness, words + choice_words, 0);
}

/// Calls `visit` for `self` or, if `first` is 1, for every unit.
void each_chooser(Machine& machine, const Instruction& in, const std::invocable<int, double*> auto& visit) {
  if (in.first == 0) return visit(machine.self, machine.state.record(machine.self) + in.second);
  for (const Side side : both_sides) {
    for (const int unit : machine.state.line[side]) visit(unit, machine.state.record(unit) + in.second);
  }
}

const Instruction* run_decide(Machine& machine, const Instruction& in) {
  each_chooser(machine, in, [&](int unit, double* words) { decide(machine, unit, words); });
  return in.next();
}

/// Lets formulas read what has been chosen. `third` is the word of `action`.
const Instruction* run_announce(Machine& machine, const Instruction& in) {
  each_chooser(machine, in, [&](int unit, const double* words) {
    if (words[chosen_offer] == 0) return;
    const Offer& offer = offer_in(machine, words[chosen_offer]);
    if (in.third != 0) machine.set_status(unit, static_cast<std::size_t>(in.third), offer.name, std::nullopt);
    if (offer.item_word != 0) machine.set_status(unit, offer.item_word, words[chosen_item], std::nullopt);
  });
  return in.next();
}

/// The last place in its table is for taking nothing. Its value is the slot of the item.
const Instruction* run_take_chosen(Machine& machine, const Instruction& in) {
  double* const words = machine.state.record(machine.self) + in.second;
  const int position =
      words[chosen_offer] != 0 ? offer_in(machine, words[chosen_offer]).position : in.third - 1;
  machine.state.locals[static_cast<int>(in.value.constant)] = words[chosen_item];
  if ((in.sets & ~(std::uint64_t{1} << static_cast<int>(in.value.constant))) != 0)
    machine.state.locals[chosen_target] = words[chosen_unit];
  std::fill_n(words, choice_words, 0);
  return machine.from_table(in.first + position);
}

const Instruction* run_forget_choices(Machine& machine, const Instruction& in) {
  machine.state.clear_words(machine.program.chosen_words);
  return in.next();
}

/// Jumps if no more than one of the list on the stack is at one of the posts in `first`.
const Instruction* run_if_several(Machine& machine, const Instruction& in) {
  int count = 0;
  for (const double* unit = machine.state.top - 1; *unit >= 0 && count < 2; --unit)
    count += static_cast<int>((machine.state.post_of(static_cast<int>(*unit)) & in.first) != 0);
  return in.next_if(count > 1);
}

/// The routine's one local is the list of those that choose, which this pops.
const Instruction* run_enter_declaring(Machine& machine, const Instruction& in) {
  thread_local std::vector<double> units;
  units.clear();
  for (double unit = machine.state.pop(); unit >= 0; unit = machine.state.pop()) units.push_back(unit);
  const Instruction* start = machine.enter(in);
  machine.state.locals[item_slot] = machine.state.catalog.code_of(units);
  return start;
}

const Instruction* run_push_declarers(Machine& machine, const Instruction& in) {
  const std::span<const double> items = machine.state.catalog.items(machine.state.locals[item_slot]);
  machine.state.push(State::end_of_list);
  for (const double unit : std::views::reverse(items)) machine.state.push(unit);
  return in.next();
}

bool chooses(const Compiler& code) { return code.program.scenario.plays_best[code.side()]; }

bool anyone_chooses(const Compiler& code) { return code.program.scenario.plays_best != PerSide<bool>{}; }

bool is_of_a_turn(const Compiler& code, const Menu& menu) {
  return !menu.empty() && menu.back() == &code.rules.attack;
}

/// Whether a side that plays its best may have something to decide before it takes this action. Outside a
/// moment, a target can wait for its strike.
bool needs_deciding(const Compiler& code, const ActionRules& action, bool is_in_a_moment) {
  if (action.is_optional || action.inline_steps || action.for_each) return true;
  const std::optional<Aiming> aiming = code.rules.aiming_of(action);
  return is_in_a_moment && aiming && !aiming->is_at_self();
}

/// Whether any formula reads what a unit has chosen to do on its turn.
bool is_announced(const Compiler& code, const Menu& menu) {
  return is_of_a_turn(code, menu) && std::ranges::any_of(code.rules.statuses, [](const StatusRules& status) {
           return status.name.starts_with('.');
         });
}

int words_for(Compiler& code, Occasion kind) {
  static const char owner = 0;
  const std::size_t first = code.words(&owner, kind, choice_words);
  std::vector<std::size_t>& cleared = code.program.chosen_words;
  if (kind == declared && std::ranges::count(cleared, first) == 0) {
    for (std::size_t word = first; word < first + choice_words; ++word) cleared.push_back(word);
  }
  return static_cast<int>(first);
}

std::size_t word_of_choice(Compiler& code, const std::string& name) {
  const std::optional<std::size_t> status = code.rules.status_named('.' + name);
  const std::size_t word = status ? code.word_to_set(*status, code.every_entry(), std::nullopt) : 0;
  if (word != 0 && std::ranges::count(code.program.chosen_words, word) == 0)
    code.program.chosen_words.push_back(word);
  return word;
}

/// The fallen take only what is for them. It is left to the caller if that is nothing.
void jump_unless_able(Compiler& code, const Menu& menu, const ActionRules& action, Label to) {
  if (is_of_a_turn(code, menu) && !action.while_fallen &&
      std::ranges::any_of(menu, &ActionRules::while_fallen))
    jump_unless_standing(code, to);
}

void offer_move(Compiler& code, const Menu& menu, const Move& move, int position, int words,
                std::optional<Label> done) {
  const ActionRules& action = *move.action;
  const Label cannot = code.label();
  const MadeAim aim = aim_of(code, action);
  jump_unless_able(code, menu, action, cannot);
  guard(code, move, aim, cannot);
  Offer offer{
      .action = &action,
      .position = position,
      .aim = aim.index,
      .item = action.for_each ? move.item : 0,
      .slot = action.slot,
      .prefer = code.operand(action.prefer, 1),
      .is_last_resort = !action.is_optional,
      .is_listed = chooses(code),
      .name = code.program.catalog.code_of(action.name),
      .item_word = action.for_each && is_of_a_turn(code, menu) ? word_of_choice(code, action.item) : 0};
  Traits traits = code.program.traits(offer.prefer);
  offer.sees_its_target = sees_its_target(code, action, aim, traits);
  if (action.worth) {
    offer.sums_worth = aim.index >= 0 && !code.rules.aiming_of(action)->is_at_self();
    const auto at_its_targets = [&](Setting& now) {
      now.target = offer.sums_worth ? aim.targets : now.target;
    };
    code.within(at_its_targets, [&](Compiler&) { offer.worth = code.operand(action.worth->term); });
    offer.sign = action.worth->is_least ? -1 : 1;
    traits.reads.add(code.program.traits(*offer.worth).reads);
  }
  if (aim.index >= 0) traits.reads.add(code.program.aims[static_cast<std::size_t>(aim.index)].traits.reads);
  if (!offer.item) traits.reads.locals |= std::uint64_t{1} << action.slot;
  code.program.offers.push_back(offer);
  const Instruction instruction{.run = runs<run_offer>,
                                .first = static_cast<int>(code.program.offers.size()) - 1,
                                .second = words,
                                .third = done && !chooses(code)};
  code.branch(instruction, done.value_or(cannot), traits);
  code.place(cannot);
}

/// Leaves the habit's pick in the choice's words and, for a side that chooses, its options.
void offer(Compiler& code, const Menu& menu, int words) {
  const std::vector<Move> moves = moves_of(code, menu);
  const bool is_a_step = menu.front()->inline_steps != nullptr;
  const Label done = code.label();
  for (int position = 0; position < std::ssize(moves); ++position) {
    const Move& move = moves[static_cast<std::size_t>(position)];
    with(code, move, [&](Compiler&) {
      counter_of(code, move);
      if (!move.has_changing_list()) return offer_move(code, menu, move, position, words, done);
      write_each_item(code, move.action->slot, *move.action->for_each,
                      [&](Compiler&) { offer_move(code, menu, move, position, words, std::nullopt); });
    });
    const bool is_its_last = position + 1 == std::ssize(moves) ||
                             moves[static_cast<std::size_t>(position) + 1].action != move.action;
    if (is_its_last && !move.action->is_optional && !is_a_step)
      code.branch({.run = runs<run_if_open>, .first = is_closed, .second = words}, done);
  }
  if (!is_a_step && !moves.empty() && chooses(code)) {
    code.program.offers.push_back(
        {.action = nullptr, .position = static_cast<int>(moves.size()), .item = 0, .is_listed = true});
    code.branch(
        {.run = runs<run_offer>, .first = static_cast<int>(code.program.offers.size()) - 1, .second = words},
        done);
  }
  code.place(done);
}

void write_decision(Compiler& code, int words, bool is_for_all) {
  code.program.has_choices = true;
  code.emit({.run = runs<run_decide>, .first = is_for_all, .second = words, .pause = Pause::chance});
}

void announce(Compiler& code, const Menu& menu, int words, bool is_for_all) {
  if (is_announced(code, menu))
    code.emit({.run = runs<run_announce>,
               .first = is_for_all,
               .second = words,
               .third = static_cast<int>(word_of_choice(code, "action"))});
}

void take_chosen(Compiler& code, const Menu& menu, int words, bool is_declared) {
  const std::vector<Move> moves = moves_of(code, menu);
  const std::size_t slot = menu.front()->slot;
  const bool has_targets = menu.front()->inline_steps == nullptr;
  std::vector<Label> labels;
  while (labels.size() <= moves.size()) labels.push_back(code.label());
  code.block([&](Compiler&) { code.know(slot, 0); });  // The frame needs room for it.
  code.table({.run = runs<run_take_chosen>,
              .value = {static_cast<double>(slot)},
              .second = words,
              .sets = std::uint64_t{1} << slot | (has_targets ? 1U << chosen_target : 0)},
             labels);
  for (std::size_t index = 0; index < moves.size(); ++index) {
    code.place(labels[index]);
    if (is_declared) jump_unless_able(code, menu, *moves[index].action, labels.back());
    with(code, moves[index], [&](Compiler&) { take(code, moves[index], true, is_declared); });
    code.jump(labels.back());
  }
  code.place(labels.back());
}

void choose_alone(Compiler& code, const Menu& menu, int words) {
  offer(code, menu, words);
  if (chooses(code)) write_decision(code, words, false);
  announce(code, menu, words, false);
}

/// Pops a list. The sides that choose do so at once, and before the habit of any other is rolled.
void choose_together(Compiler& code, const Menu& menu, int words, std::uint8_t posts) {
  const auto offer_to = [&](bool choosers) {
    each_listed(code, Whom::self, code.every_entry(), posts, [&](Compiler&) {
      if (chooses(code) == choosers) code.split(true, [&](Compiler&) { offer(code, menu, words); });
    });
  };
  if (anyone_chooses(code)) {
    copy_list(code);
    offer_to(true);
    write_decision(code, words, true);
  }
  offer_to(false);
  announce(code, menu, words, true);
}

}  // namespace

Menu menu_of_a_turn(const Rules& rules) {
  Menu menu = triggers_of(rules, "");
  menu.push_back(&rules.attack);
  return menu;
}

void take_one(Compiler& code, const Menu& menu) {
  const std::vector<Move> moves = moves_of(code, menu);
  const auto is_weighed = [](const Move& move) {
    return move.has_changing_list() || move.action->worth ||
           (move.action->prefer && !move.action->is_optional);
  };
  const auto is_decided = [&](const Move& move) {
    return chooses(code) && needs_deciding(code, *move.action, code.setting().timing == Timing::moment);
  };
  if (moves.empty()) return;
  if (std::ranges::any_of(moves, is_decided) || is_announced(code, menu) ||
      std::ranges::any_of(moves, is_weighed)) {
    const int words = words_for(code, at_hand);
    choose_alone(code, menu, words);
    take_chosen(code, menu, words, false);
    if (is_announced(code, menu)) forget_choices(code);
    return;
  }
  // The habit takes the first that it can, and need not look at the rest.
  const Label done = code.label();
  for (const Move& move : moves) {
    const Label cannot = code.label();
    counter_of(code, move);
    with(code, move, [&](Compiler&) {
      const ActionRules& action = *move.action;
      const MadeAim aim = &action == &code.rules.attack ? MadeAim{} : aim_of(code, action);
      jump_unless_able(code, menu, action, cannot);
      guard(code, move, aim, cannot);
      if (action.prefer) require(code, *action.prefer, action, aim, cannot);
      take(code, move, false, false);
    });
    if (&move != &moves.back()) code.jump(done);
    code.place(cannot);
  }
  code.place(done);
}

void take_turns_action(Compiler& code) {
  const Menu menu = menu_of_a_turn(code.rules);
  if (!code.program.turns.declare) return take_one(code, menu);
  const int words = words_for(code, declared);
  const Label has_declared = code.label();
  code.branch({.run = runs<run_if_open>, .first = chosen_offer, .second = words}, has_declared);
  choose_alone(code, menu, words);
  code.place(has_declared);
  take_chosen(code, menu, words, true);
}

void all_take_one(Compiler& code, const Menu& menu, std::uint8_t posts, bool may_be_alone) {
  const bool is_a_turn = is_of_a_turn(code, menu);
  const auto each_takes = [&](const Steps& steps) {
    each_listed(code, Whom::self, code.every_entry(), posts, [&](Compiler&) { code.split(true, steps); });
  };
  const Steps by_itself = [&](Compiler&) {
    if (is_a_turn) return take_turns_action(code);
    take_trigger(code, *menu.front());
  };
  const Label alone = code.label();
  const Label done = code.label();
  if (may_be_alone) code.branch({.run = runs<run_if_several>, .first = posts}, alone);
  const bool is_for_every_item = !is_a_turn && menu.front()->for_each && !menu.front()->is_optional;
  const bool is_decided = anyone_chooses(code) && (is_a_turn || needs_deciding(code, *menu.front(), true));
  if ((is_decided || is_announced(code, menu)) && !(is_a_turn && code.program.turns.declare) &&
      !is_for_every_item) {
    const int words = words_for(code, in_a_moment);
    copy_list(code);
    choose_together(code, menu, words, posts);
    write_at_once(code,
                  [&](Compiler&) { each_takes([&](Compiler&) { take_chosen(code, menu, words, true); }); });
    if (is_announced(code, menu)) forget_choices(code);
  } else {
    write_at_once(code, [&](Compiler&) { each_takes(by_itself); });
  }
  write_settle(code);
  if (may_be_alone) code.jump(done);
  code.place(alone);
  if (may_be_alone) each_takes(by_itself);
  code.place(done);
}

void declare_listed(Compiler& code) {
  choose_together(code, menu_of_a_turn(code.rules), words_for(code, declared), Group::anywhere);
}

void forget_choices(Compiler& code) { code.emit({.run = runs<run_forget_choices>}); }

Steps act() {
  static const Procedure procedure{
      "act", [](Compiler& code) {
        const Label done = code.label();
        face_other(code);
        if (std::ranges::none_of(menu_of_a_turn(code.rules), &ActionRules::while_fallen))
          jump_unless_standing(code, done);
        code.split(true, take_turns_action);
        code.place(done);
      }};
  return [](Compiler& code) { call(code, procedure, unaimed(code)); };
}

Steps declare(Aiming aiming) {
  const auto procedure = std::make_shared<const Procedure>(
      Procedure{"declare", [](Compiler& code) {
                  code.emit({.run = runs<run_push_declarers>, .uses = 1U << item_slot});
                  declare_listed(code);
                }});
  return [=](Compiler& code) {
    const MadeAim aim = make_aim(code, aiming, nullptr);
    if (aim.index < 0) return;
    const Label none = code.label();
    push_targets(code, aim, 0, none);
    code.emit({.run = runs<run_enter_declaring>,
               .first = code.routine(*procedure, anyones(code)),
               .flow = Flow::call});
    code.place(none);
  };
}

Steps choose(std::vector<ActionRules> options) {
  return [shared = std::make_shared<const std::vector<ActionRules>>(std::move(options))](Compiler& code) {
    Menu menu;
    for (const ActionRules& option : *shared) menu.push_back(&option);
    code.split(true, [&](Compiler&) { take_one(code, menu); });
  };
}

}  // namespace battlecalc::battle::steps
