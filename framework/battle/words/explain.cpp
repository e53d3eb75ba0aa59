#include "framework/battle/words/explain.hpp"

#include <fmt/format.h>
#include <utility>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <set>
#include <tuple>

#include "framework/battle/machine/narrator.hpp"
#include "framework/battle/rules/opening.hpp"
#include "framework/battle/words/describe.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/parsing/prose.hpp"
#include "framework/formula/running/evaluator.hpp"
#include "framework/formula/running/working.hpp"
#include "framework/model/format.hpp"

namespace battlecalc::battle {
namespace {

std::string damage_in_words(const Distribution& damage) {
  if (damage.min() == damage.max()) return format_number(damage.min());
  return fmt::format("{} to {}", format_number(damage.min()), format_number(damage.max()));
}

/// The shared roll that most often makes an ordinary hit, to serve as the worked example.
std::vector<double> telling_roll(const BlowRules& blow, Context context) {
  const auto rolls = blow.shared_roll(context);

  std::vector<double> best;
  double best_chance = -1;
  for (const auto& [chance, roll] : rolls) {
    context.roll = roll;
    const double ordinary = blow.crit.ask(context).chance.complement().value();
    const double hits =
        ordinary > 0 ? chance * ordinary * (blow.later_roll ? 1 : blow.hit.ask(context, {}).value()) : 0;
    if (hits > best_chance) std::tie(best, best_chance) = std::pair{roll, hits};
  }
  for (const bool after_hit : {false, true}) {
    context.roll = best;
    const formula::Rolls later =
        blow.later_roll ? blow.later_roll(context, {true, false, 0}, after_hit) : formula::Rolls{};
    if (!later.empty()) best = std::ranges::max(later, {}, &Weighted<std::vector<double>>::chance).value;
  }
  return best;
}

/// The damage of the branches that `matter`, or nothing if there are none.
std::optional<Distribution> damage_when(const Strike& strike,
                                        const std::predicate<const Strike::Branch&> auto& matters) {
  std::vector<Weighted<Distribution>> parts;
  for (const Strike::Branch& branch : strike.branches) {
    if (matters(branch)) parts.push_back({branch.chance, branch.damage});
  }
  return parts.empty() ? std::nullopt : std::optional{Distribution::mixture(parts)};
}

/// With `whole`, a critical's damage is read from there, since one worked example would not show it.
void explain_policies(const BlowRules& blow, const Context& context, const Strike* whole) {
  if (blow.hit.ask(context, {}).value() > 0) blow.damage.ask(context, {});
  Critical critical = blow.crit.ask(context);
  if (critical.chance.value() == 0) return;

  Frame unexplained = context.frame();
  unexplained.workings = nullptr;
  const Context quiet{unexplained};
  critical.modifiers.critical = true;
  context.explain("A critical", [&]() -> std::string {
    if (whole != nullptr) {
      const auto damage = damage_when(*whole, [](const Strike::Branch& branch) { return branch.critical; });
      return damage ? "deals " + damage_in_words(*damage) : "never lands";
    }
    const double lands = blow.hit.ask(quiet, critical.modifiers).value();
    if (lands == 0) return "never lands";
    return fmt::format("lands {} of the time and deals {}", format_chance(lands),
                       damage_in_words(landed_damage(blow, quiet, critical.modifiers)));
  });
}

std::string healing_in_words(const Strike& strike) {
  double healed = 0;
  for (const Strike::Branch& branch : strike.branches) {
    healed += branch.chance *
              (std::max(0.0, branch.aftermath.target_health) + std::max(0.0, branch.aftermath.self_health));
  }
  return healed > 0 ? fmt::format("heals up to {} on average", format_number(healed)) : "";
}

/// A blow by its figures alone, for a game whose own words say how it is worked out.
void explain_briefly(const BlowRules& blow, const Strike& strike, const Frame& frame,
                     std::vector<Working>& lines) {
  const auto figures_of = [&](const std::optional<formula::ExprId>& part) -> std::string {
    if (!part) return {};
    formula::Evaluator evaluator{*blow.formulas.program, frame, Blow{true, false, 0}};
    return formula::figures_in_words(*blow.formulas.program, *part, evaluator);
  };
  lines.push_back({"Hit", format_chance(strike.hit_chance()) + figures_of(blow.formulas.hit)});
  for (const bool critical : {false, true}) {
    const auto damage = damage_when(
        strike, [&](const Strike::Branch& branch) { return branch.landed && branch.critical == critical; });
    if (damage && critical) lines.push_back({"A critical", "deals " + damage_in_words(*damage)});
    if (damage && !critical)
      lines.push_back({"Damage", damage_in_words(*damage) + figures_of(blow.formulas.damage)});
  }
}

}  // namespace

std::vector<Working> explain_blow(const BlowRules& parts, const Frame& frame, bool is_attack, bool is_brief) {
  Probe probe{frame};
  Strike strike = compose_strike(parts, probe.context());
  const bool drew = probe.drew;
  if (drew) strike = average_strike(parts, frame);

  const std::vector<double> roll =
      parts.shared_roll ? telling_roll(parts, probe.context()) : std::vector<double>{};
  std::vector<Working> workings;
  probe.frame.workings = is_brief ? nullptr : &workings;
  probe.frame.roll = roll;
  const Context context = probe.context();
  const bool harms = is_attack || strike.mean_damage() > 0;
  if (harms && is_brief) explain_briefly(parts, strike, probe.frame, workings);
  if (harms && !is_brief) explain_policies(parts, context, drew || parts.later_roll ? &strike : nullptr);

  // A term that several policies use has explained itself each time.
  std::vector<Working> lines;
  for (Working& working : workings) {
    if (std::ranges::find(lines, working) == lines.end()) lines.push_back(std::move(working));
  }
  const auto landed = damage_when(strike, [](const Strike::Branch& branch) { return branch.landed; });
  if (drew && landed && !is_brief) {
    lines.push_back({"A hit", fmt::format("deals {}, {} on average", damage_in_words(*landed),
                                          format_number(landed->mean()))});
  }
  if (is_attack) {
    lines.push_back(
        {"In all", fmt::format("{} of attacks land, for {} damage an attack on average",
                               format_chance(strike.hit_chance()), format_number(strike.mean_damage()))});
  } else if (const std::string healing = healing_in_words(strike); !healing.empty()) {
    lines.push_back({"In all", healing});
  }
  return lines;
}

namespace {

std::string name_in_words(const Entry& entry) {
  return entry.unit->name.empty()
             ? fmt::format("{} {}", capitalised(std::string{name_of(entry.side)}), entry.first_place)
             : entry.unit->name;
}

/// The first enemy that the action may strike at the start, or else the first enemy.
int example_target(const Board& board, const Aiming& aiming, const Entry& striker, double* locals) {
  const auto value = [&](const Term& term, int target) {
    Frame frame = Frame::of(board, striker.first, target);
    frame.locals = locals;
    return distribution_of(term, Probe{frame}.context()).mean();
  };
  int chosen = board.leader(opponent(striker.side));
  double least = HUGE_VAL;
  for (const Entry& enemy : board.cast.entries) {
    const bool is_there = enemy.side != striker.side && enemy.wave == 0 && enemy.count > 0;
    if (!aiming.is_at_enemies() || !is_there || (aiming.where && value(*aiming.where, enemy.first) == 0))
      continue;
    const double rank =
        aiming.rank ? (aiming.rank->is_least ? 1 : -1) * value(aiming.rank->term, enemy.first) : 0;
    if (rank < least) std::tie(chosen, least) = std::pair{enemy.first, rank};
  }
  return chosen;
}

/// `locals` are those of `frame`.
void explain_deed(const Rules& rules, const ActionRules& action, Frame frame, std::span<double> locals,
                  bool is_attack, std::vector<Working>& lines) {
  const bool is_plain = &action == &rules.attack;
  const auto values_of = [&](const Term& term) { return distribution_of(term, Probe{frame}.context()); };
  const bool is_brief = rules.has_steps && rules.is_told_in_own_words();
  const auto working = [&](const Term& term, const Distribution& values) {
    return (is_brief ? "" : term.words() + " = ") + damage_in_words(values);
  };
  std::size_t slot = action_locals;
  for (const auto& [name, term] : action.once) {
    const Distribution values = values_of(term);
    locals[slot] = values.pick(0.5);
    lines.push_back({name, fmt::format("{}, say {}", working(term, values), format_number(locals[slot++]))});
  }
  if (const std::optional<Term>& strikes =
          action.strikes || !is_plain ? action.strikes : rules.turns.strikes) {
    const Distribution count = values_of(*strikes);
    if (count != Distribution{1}) lines.push_back({"Strikes", working(*strikes, count)});
  }
  if (!is_attack) std::tie(frame.target, frame.target_record) = std::pair{frame.self, frame.self_record};
  for (Working& line : explain_blow(*action.blow, frame, is_attack, is_brief))
    lines.push_back(std::move(line));
}

/// `about` follows the action's name. Empty leaves that line out.
void explain_action(const Rules& rules, const Board& board, const ActionRules& action, const Entry& entry,
                    const std::optional<std::string>& about, std::vector<Working>& lines) {
  constexpr std::size_t most_items = 8;
  const std::optional<Aiming> aiming = rules.aiming_of(action);
  const bool is_attack = aiming ? aiming->is_at_enemies() : is_reaction(action.event);
  std::array<double, max_locals> locals{};
  Frame frame = Frame::of(board, entry.first, board.leader(opponent(entry.side)));
  frame.locals = locals.data();
  // Gives the words for whom it strikes. That may rest on the item.
  const auto aim = [&]() -> std::string {
    const int enemy = example_target(board, aiming.value_or(Aiming{}), entry, locals.data());
    locals[other_unit] = enemy + 1;
    frame = Frame::of(board, entry.first, enemy);
    frame.locals = locals.data();
    return is_attack ? ", on " + name_in_words(board.entry(enemy)) : "";
  };
  const std::string deed = with_spaces(action.name);
  if (!action.for_each) {
    const std::string against = aim();
    if (about) lines.push_back({name_in_words(entry), deed + against + *about});
    return explain_deed(rules, action, frame, locals, is_attack, lines);
  }
  const auto mean_of = [&](const Term& term) { return distribution_of(term, Probe{frame}.context()).mean(); };
  const std::span<const double> list = board.catalog.items(mean_of(*action.for_each));
  std::set<double> seen;
  for (const double item : std::vector(list.begin(), list.end())) {
    locals[item_slot] = item;
    const std::string against = aim();
    if ((action.when && mean_of(*action.when) == 0) || seen.size() == most_items || !seen.insert(item).second)
      continue;
    const std::string name = show_value(*action.for_each->formula()->expr().shape.item, item, board.catalog);
    lines.push_back({name_in_words(entry), deed + ' ' + with_spaces(name) + against});
    explain_deed(rules, action, frame, locals, is_attack, lines);
  }
}

/// What a side does in the first round in which it does anything, with the workings of its steps.
void add_first_round(const Rules& rules, const Scenario& scenario, Side side, std::vector<Working>& lines) {
  constexpr std::size_t most_steps = 10'000;
  constexpr std::size_t most_told = 2000;
  constexpr std::size_t most_shown = 100;
  Scenario by_habit = scenario;
  by_habit.plays_best = {};
  const Program program{
      {std::shared_ptr<void>{}, &rules}, by_habit, {.narrates = true, .shows_workings = true}};
  if (program.cast.listed() > static_cast<int>(most_told)) return;
  Machine machine{program};
  Narrator narrator{machine};
  machine.narrator = &narrator;
  Random random{1, 0};
  machine.chooser.roll_with(random);
  const std::vector<FightLog::Entry>& told = narrator.log.entries;
  const auto its_time = [&] {
    const auto first = std::ranges::find_if(
        told, [&](const FightLog::Entry& each) { return each.actor == side && each.time > 0; });
    return first == told.end() ? HUGE_VAL : first->time;
  };
  while (!machine.is_over() && machine.progress.steps < most_steps && told.size() < most_told &&
         (told.empty() || told.back().time <= its_time()))
    machine.step();

  lines.push_back({"Steps", "as they first go in one fight, with what is worked out named in brackets"});
  const std::size_t most = lines.size() + most_shown;
  const double last = its_time();
  std::string actor;
  for (const FightLog::Entry& entry : told) {
    if (entry.actor != side || entry.time > last) continue;
    if (lines.size() == most) return lines.push_back({"", "and so on"});
    const std::string name =
        entry.unit ? narrator.log.units[*entry.unit].name : narrator.name_of(side == Side::attacker ? 0 : 1);
    lines.push_back({std::exchange(actor, name) == name ? "" : name, entry.words});
  }
}

/// What follows an action's name.
std::string about_action(const ActionRules& action, const Rules& rules) {
  const std::string words = &action == &rules.attack ? "" : describe(action, rules);
  return words.empty() ? words : ". " + words;
}

/// Whether a unit can always take it, and so never comes to a later action.
bool is_always_taken(const ActionRules& action) {
  return action.event.empty() && !action.is_optional && !action.when && !action.for_each && !action.uses &&
         !action.per_round && !action.cooldown && action.target && action.target->is_at_self() &&
         !action.target->where;
}

std::vector<const ActionRules*> actions_of(const Opening& opening, const Entry& entry, bool is_timed) {
  std::vector<const ActionRules*> actions;
  bool has_a_turn_left = true;
  for (const ActionRules& action : opening.rules.actions) {
    const bool never_comes = is_timed ? action.event.starts_with("round_") : action.event == "tick";
    if (!action.is_quiet && !never_comes && (has_a_turn_left || !action.event.empty()) &&
        opening.may_take(action, entry))
      actions.push_back(&action);
    has_a_turn_left = has_a_turn_left && !is_always_taken(action);
  }
  if (entry.count > 0 && has_a_turn_left) actions.push_back(&opening.rules.attack);
  return actions;
}

}  // namespace

std::vector<Working> explain_strike(const Rules& rules, const Scenario& scenario, Side side) {
  constexpr std::size_t most_lines = 400;
  std::vector<Working> lines;
  if (rules.turns.round) {
    add_first_round(rules, scenario, side, lines);
    return lines;
  }
  const Opening opening{rules, scenario};
  const bool is_timed =
      rules.turns.asked(Probe{opening.frame_of(Side::attacker)}.context()).interval.has_value();
  const auto only_attacks = [&](const Entry& entry) {
    return actions_of(opening, entry, is_timed) == std::vector{&rules.attack};
  };
  const bool is_alone = scenario.is_duel() && std::ranges::all_of(opening.cast.entries, only_attacks);
  if (is_alone && !opening.may_strike(side)) return {{"In all", "it makes no attack of its own"}};

  Board board{opening.cast, opening.layout, opening.board.catalog};
  board.load(opening.board.words);
  board.words[Layout::clock] = is_timed ? 0 : 1;
  bool has_own_steps = false;
  for (const Entry& entry : opening.cast.entries) {
    if (entry.side != side) continue;
    if (lines.size() > most_lines) {
      lines.push_back({name_in_words(entry), "and those after it are left out, as there are so many"});
      break;
    }
    board.words[Layout::wave] = entry.wave;
    board.index();
    for (const ActionRules* action : actions_of(opening, entry, is_timed)) {
      has_own_steps = has_own_steps || !action->outline.empty();
      if (!action->outline.empty()) continue;
      const std::string about = about_action(*action, rules);
      try {
        explain_action(rules, board, *action, entry, is_alone ? std::nullopt : std::optional{about}, lines);
      } catch (const BadInput& error) {
        if (is_alone) throw;
        lines.push_back({"At the start", error.problems().front().message});
      }
    }
  }
  if (has_own_steps) add_first_round(rules, scenario, side, lines);
  return lines;
}

}  // namespace battlecalc::battle
