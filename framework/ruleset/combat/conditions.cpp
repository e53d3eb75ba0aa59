#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "framework/battle/words/describe.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/parsing/prose.hpp"
#include "framework/model/fields.hpp"
#include "framework/ruleset/steps/step_reader.hpp"

namespace battlecalc::reading {

namespace {

/// In the order of `Stacking`.
constexpr std::array<std::string_view, 5> stacking_names{"refresh", "add", "extend", "keep", "separate"};
constexpr std::array periodic_events{"turn_start", "turn_end", "round_start", "round_end", "tick"};

bool mentions(const Node& node, std::string_view word) {
  return node.text.find(word) != std::string::npos || node.key.find(word) != std::string::npos ||
         std::ranges::any_of(node.children, [&](const Node& child) { return mentions(child, word); });
}

/// Who gave it is part of the state only where that can matter.
bool needs_source(const Node& entry, const Section& file) {
  const Node* triggers = entry.find("triggers");
  const auto has = [&](const Node* node, std::string_view word) {
    return node != nullptr && mentions(*node, word);
  };
  const std::string part = fold_name(entry.key) + ".source";
  return has(&entry, "source") || has(triggers, "harm_") || has(triggers, "run") ||
         std::ranges::any_of(std::array{"let", "steps", "hit", "crit", "damage", "effects", "target",
                                        "actions", "triggers", "procedures", "conditions", "schedule"},
                             [&](const char* key) { return has(file[key], part); });
}

std::string event_that_counts(const Section& section, Compilation& compilation) {
  if (section["lasts"] == nullptr) {
    if (const Node* counts = section["counts"])
      compilation.problems.add("'counts' needs 'lasts'", counts->key_where);
    return {};
  }
  if (const Node* counts = section["counts"]) return fold_name(compilation.read_text(*counts));
  for (const Node& trigger : compilation.entries(section["triggers"])) {
    if (std::ranges::count(periodic_events, fold_name(trigger.key)) > 0) return fold_name(trigger.key);
  }
  return "turn_start";
}

void name_changes(const Condition& condition, const char* key, Compilation& compilation) {
  const bool multiplies = key == std::string_view{"multiply"};
  for (const Node& entry : compilation.entries(condition.section[key])) {
    const Field* stat = find_field(compilation.schema.stats, entry.key);
    const auto refuse = [&](const std::string& why) { compilation.problems.add(why, entry.key_where); };
    if (stat == nullptr) {
      refuse("unknown stat " + in_quotes(entry.key) +
             did_you_mean(entry.key, field_names(compilation.schema.stats)));
      continue;
    }
    const bool is_number = is_numeric(*stat) || stat->type == Type::dice;
    const bool is_a_share =
        entry.text.ends_with('%') && (entry.text.starts_with('+') || entry.text.starts_with('-'));
    if (stat->name == compilation.health)
      refuse("a condition cannot change the health stat; use a trigger that harms or heals");
    if (multiplies && !is_number) refuse("only a number can be multiplied");
    if (!multiplies && is_a_share && stat->type != Type::fraction)
      refuse("'changes' adds; put a share such as +10% under 'multiply'");
    Node amount = entry;
    if (multiplies && is_a_share) amount.text = "1 " + entry.text;
    const Op op = multiplies ? Op::multiply : (is_number ? Op::add : Op::constant);
    compilation.stat_changes.push_back({condition.name, stat->name, op,
                                        compilation.read_formula(amount, condition.name + '.' + stat->name)});
  }
}

void name_parts(Condition& condition, Compilation& compilation) {
  const auto add = [&](const std::string& part, const Shape& shape) {
    compilation.statuses.push_back({.name = condition.name + '.' + part, .shape = shape, .is_quiet = true});
    if (condition.stacking == Stacking::separate && part != "stacks")
      compilation.statuses.push_back(
          {.name = condition.name + ".each_" + part, .shape = Shape::list_of(shape), .is_hidden = true});
  };
  add("stacks", Kind::number);
  if (!condition.counts.empty()) add("left", Kind::number);
  if (condition.keeps_source) add("source", Kind::unit);
  for (const Node& entry : compilation.entries(condition.section["values"])) {
    const std::string name = compilation.name_of(entry);
    if (name == "stacks" || name == "left" || name == "source" || name == "lasts")
      compilation.problems.add(in_quotes(name) + " has a meaning already; call this something else",
                               entry.key_where);
    const Written& value =
        condition.values.emplace_back(name, compilation.read_formula(entry, condition.name + '.' + name))
            .second;
    const Shape shape = bind_alone(value, StepReader::any_value, compilation).expr().shape;
    if (shape.kind == Kind::list && condition.stacking == Stacking::separate)
      compilation.problems.add("a value of a condition whose stacks are separate cannot be a list",
                               entry.where);
    add(name, shape);
  }
}

/// A trigger of the unit that has the condition.
void add_trigger(const Condition& condition, const std::string& event, bool is_quiet, const Location& where,
                 Combat& combat, const std::function<void(StepReader&)>& write) {
  Scope scope = scope_of_action(event, combat);
  scope.condition = condition.name;
  StepReader reader{combat, std::move(scope), condition.name};
  reader.point_at(where);
  if (event == "before_damage") reader.changes[battle::amount_slot] = std::make_shared<bool>();
  const bool is_its_own = event.starts_with(condition.name + '.');
  ActionRules trigger{
      .name = is_its_own ? condition.name + '_' + event.substr(condition.name.size() + 1) : condition.name,
      .event = event,
      .is_quiet = is_quiet,
      .is_of_a_condition = true,
      .blow = std::make_shared<const BlowRules>()};
  if (!event.ends_with(".lost")) trigger.when = reader.term("self." + condition.name);
  if (event == "tick")
    trigger.every = reader.term(condition.section.required("every"), {Kind::number, Stage::before_fight});
  if (condition.keeps_source) trigger.credit = reader.term(fmt::format("self.{}.source", condition.name));
  const Steps body = reader.block([&] { write(reader); });
  trigger.steps = std::make_shared<const battle::Procedure>(
      battle::Procedure{condition.name, body, where, event == "before_damage"});
  trigger.steps_attack = true;  // It is no attack, unless its steps make one.
  combat.rules.actions.push_back(std::move(trigger));
}

void add_own_triggers(const Condition& condition, Combat& combat) {
  const Node* quiet = condition.section["quiet"];
  for (const Node& entry : combat.compilation.entries(condition.section["triggers"])) {
    const std::string key = fold_name(entry.key);
    const std::string event = key == "gained" || key == "lost"
                                  ? condition.name + '.' + key
                                  : read_event(scalar_node("event", entry.key, entry.key_where), combat);
    if (event.empty()) continue;
    add_trigger(condition, event, quiet != nullptr && combat.compilation.read_flag(*quiet), entry.key_where,
                combat, [&](StepReader& reader) {
                  if (condition.stacking != Stacking::separate || event.starts_with(condition.name + '.'))
                    return reader.add(reader.read(&entry));
                  each_stack(reader, condition, [&] { reader.add(reader.read(&entry)); });
                });
    combat.rules.actions.back().outline = outline_of(entry);
  }
}

/// What is counted as a turn or a round starts lasts to the end of that.
void add_clock(const Condition& condition, Combat& combat) {
  const Node& lasts = *condition.section["lasts"];
  const Node* counts = condition.section["counts"];
  if (counts != nullptr && read_event(*counts, combat).empty()) return;
  std::string ends = condition.counts;
  if (ends == "turn_start" || ends == "round_start") ends.replace(ends.find('_'), std::string::npos, "_end");
  add_trigger(condition, condition.counts, true, lasts.key_where, combat, [&](StepReader& reader) {
    count_down(reader, condition);
    if (ends == condition.counts) expire(reader, condition);
  });
  if (ends != condition.counts)
    add_trigger(condition, ends, true, lasts.key_where, combat,
                [&](StepReader& reader) { expire(reader, condition); });
}

void add_lost_turn(const Condition& condition, Combat& combat) {
  StepReader reader{combat, scope_of_action("", combat), condition.name};
  const ActionRules idle{.name = condition.name,
                         .when = reader.term("self." + condition.name),
                         .target = Aiming{itself},
                         .is_of_a_condition = true,
                         .verb = "loses its turn",
                         .words = "It loses the turn.",
                         .blow = std::make_shared<const BlowRules>()};
  combat.rules.actions.insert(combat.rules.actions.begin(), idle);
}

std::string condition_in_words(const Condition& condition, const battle::Rules& rules) {
  // In the order of `Stacking`.
  constexpr std::array given_again{"it lasts for the longer time", "its stacks add up", "its times add up",
                                   "it stays as it is", "each stack is kept apart"};
  std::string words = "A condition. It lasts until it is cleared.";
  if (const Node* lasts = condition.section["lasts"]) {
    const std::string time = value_in_words(*lasts);
    words = fmt::format(
        "A condition. It lasts for {} {}{}{}.", time, condition.unit_of_time(), time == "1" ? "" : "s",
        condition.unit_of_time() == "time" ? " that " + in_quotes(with_spaces(condition.counts)) + " comes"
                                           : "");
  }
  if (condition.has_stacks() || !condition.counts.empty())
    words += fmt::format(" Given again, {}.", given_again.at(static_cast<std::size_t>(condition.stacking)));
  if (const Node* most = condition.section["max_stacks"])
    words += fmt::format(" It has at most {} stacks.", value_in_words(*most));
  for (const auto& [key, sentence] : {std::pair{"values", " Its {} is {} unless given."},
                                      {"changes", " It changes {} by {}."},
                                      {"multiply", " It multiplies {} by {}."}}) {
    const Node* map = condition.section[key];
    for (const Node& entry : map != nullptr ? std::span{map->children} : std::span<const Node>{})
      words += fmt::format(fmt::runtime(sentence), with_spaces(printable(entry.key)), value_in_words(entry));
  }
  for (const ActionRules& part : rules.actions) {
    if (!part.is_of_a_condition ||
        (part.name != condition.name && !part.event.starts_with(condition.name + '.')))
      continue;
    if (part.event.empty()) words += "\nThe unit loses its turns.";
    if (!part.outline.empty()) words += fmt::format("\n{}:{}", battle::occasion_of(part), part.outline);
  }
  return words;
}

}  // namespace

void name_conditions(Combat& combat) {
  Compilation& compilation = combat.compilation;
  for (const Node& entry : compilation.entries(combat.file["conditions"])) {
    const std::string name = compilation.name_of(entry);
    if (std::ranges::count(compilation.member_names(), name) > 0 || name == "all")
      compilation.problems.add(in_quotes(name) + " is taken; a condition needs a name of its own",
                               entry.key_where);
    if (!entry.is_map() && !entry.is_null()) {
      compilation.problems.add("a condition is a map, as in {lasts: 3, changes: {attack: +2}}", entry.where);
      continue;
    }
    const Section section{entry, "the condition " + in_quotes(name), keys_of("condition"), compilation};
    Condition condition{name,
                        section,
                        Stacking::refresh,
                        event_that_counts(section, compilation),
                        {},
                        needs_source(entry, combat.file)};
    if (const Node* stacks = section["stacks"])
      condition.stacking = static_cast<Stacking>(compilation.read_choice(*stacks, stacking_names));
    if (condition.stacking == Stacking::extend && condition.counts.empty())
      compilation.problems.add("'stacks: extend' needs 'lasts'", section["stacks"]->key_where);
    if (section["max_stacks"] != nullptr && !condition.has_stacks())
      compilation.problems.add("'max_stacks' needs 'stacks: add' or 'stacks: separate'",
                               section["max_stacks"]->key_where);
    compilation.conditions.insert(name);
    name_parts(condition, compilation);
    name_changes(condition, "changes", compilation);
    combat.conditions.emplace(name, std::move(condition));
  }
  // Whatever is added to a stat is multiplied too.
  for (const auto& [name, condition] : combat.conditions) name_changes(condition, "multiply", compilation);
}

void read_conditions(Combat& combat) {
  Compilation& compilation = combat.compilation;
  for (const StatChange& change : compilation.stat_changes)
    Binder{compilation}.bind_own(change.stat, change.amount, Stage::before_crit);
  std::vector<const Condition*> in_order;
  for (const Node& entry : compilation.entries(combat.file["conditions"])) {
    if (const auto found = combat.conditions.find(fold_name(entry.key)); found != combat.conditions.end())
      in_order.push_back(&found->second);
  }
  // Their triggers come before the ruleset's own, and they run out after those.
  std::vector<ActionRules>& actions = combat.rules.actions;
  const auto own = std::ssize(actions);
  for (const Condition* condition : in_order) add_own_triggers(*condition, combat);
  std::ranges::rotate(actions, actions.begin() + own);
  for (const Condition* condition : in_order) {
    if (!condition->counts.empty()) add_clock(*condition, combat);
    if (const Node* skips = condition->section["skips_turns"];
        skips != nullptr && compilation.read_flag(*skips))
      add_lost_turn(*condition, combat);
    combat.rules.notes.push_back({condition->name, condition_in_words(*condition, combat.rules)});
  }
}

}  // namespace battlecalc::reading
