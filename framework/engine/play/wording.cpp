#include "framework/engine/play/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "framework/document/text.hpp"
#include "framework/formula/running/evaluator.hpp"
#include "framework/model/format.hpp"

namespace battlecalc::play {
namespace {

std::string spaced(std::string name) {
  std::erase(name, '"');
  std::ranges::replace_if(name, [](char letter) { return letter == '_' || letter == '.'; }, ' ');
  return name;
}

/// A ruleset's verb tells what a unit does: "switches to". This bids it do so.
std::string as_an_order(const std::string& verb) {
  std::string first = verb.substr(0, verb.find(' '));
  const std::string rest = verb.substr(first.size());
  const auto ends_it = [&](std::string_view ending) { return first.ends_with(ending); };
  if (first == "is") return "be" + rest;
  if (first == "has") return "have" + rest;
  if (first.size() > 4 && ends_it("ies")) return first.substr(0, first.size() - 3) + "y" + rest;
  if (std::ranges::any_of(std::array{"ches", "shes", "sses", "xes", "zzes", "oes"}, ends_it)) {
    first.resize(first.size() - 2);
  } else if (ends_it("s") && !ends_it("ss")) {
    first.pop_back();
  }
  return first + rest;
}

std::string action_in_words(const battle::ActionRules& action) {
  return action.verb.empty() ? spaced(action.name) : as_an_order(action.verb);
}

std::string bare_deed(const battle::Machine& machine, const battle::Decision& decision, std::size_t option,
                      const UnitNamer& name_of_unit) {
  const auto& [action, item, target] = decision.options[option];
  if (action == nullptr && target >= 0)
    return decision.aimed != nullptr && !decision.aimed->for_each ? action_in_words(*decision.aimed) : "aim";
  if (action == nullptr) return "pass up " + spaced(decision.options.front().action->name);
  if (!action->for_each) return action_in_words(*action);
  const formula::Shape& shape = *action->for_each->formula()->expr().shape.item;
  return fmt::format("{} {}", action_in_words(*action),
                     shape.kind == formula::Kind::unit && item != 0
                         ? name_of_unit(static_cast<int>(item) - 1)
                         : spaced(formula::show_value(shape, item, machine.state.catalog)));
}

bool has_a_verb_for_its_target(const battle::ActionRules& action, const battle::Rules& rules) {
  if (action.verb.empty() || action.for_each || action.inline_steps) return false;
  const std::optional<battle::Aiming> aiming = rules.aiming_of(action);
  return aiming ? !aiming->is_at_self() : battle::is_reaction(action.event);
}

std::string bound_in_words(const Playbook::Bound& bound, const battle::Program& program) {
  const std::string limit = format_number(bound.limit);
  const std::string health = program.rules->health_counts_units ? counted(limit, "unit") : limit + " health";
  const char* way = bound.is_at_most ? "or less" : "or more";
  const char* count = bound.is_at_most ? "or fewer" : "or more";
  const char* any = bound.is_at_most ? "an" : "every";
  switch (bound.fact.kind) {
    case Fact::health:
      return fmt::format("at {} {}", health, way);
    case Fact::enemy_health:
      return fmt::format("when {} enemy has {} {}", program.scenario.is_duel() ? "the" : any, health, way);
    case Fact::ally_health:
      return fmt::format("when {} ally has {} {}", any, health, way);
    case Fact::allies:
      return fmt::format("with {} {} of its side standing", limit, count);
    case Fact::enemies:
      return fmt::format("with {} {} enemies standing", limit, count);
    case Fact::lead:
    case Fact::health_lead:
      if (bound.limit < 0)
        return fmt::format("when behind in {} by {} {}", bound.fact.kind == Fact::lead ? "units" : "health",
                           format_number(-bound.limit),
                           bound.is_at_most ? "or more" : "or less, or not at all");
      return fmt::format("with a lead in {} of {} {}", bound.fact.kind == Fact::lead ? "units" : "health",
                         limit, way);
    case Fact::uses:
    case Fact::enemy_uses:
      return fmt::format("when {} has used {} {} {}", bound.fact.kind == Fact::uses ? "it" : "the enemy",
                         in_quotes(spaced(program.use_counts.at(bound.fact.which).name)),
                         counted(limit, "time"), count);
    case Fact::status:
    case Fact::enemy_status:
      break;
  }
  const battle::StatusRules& status = program.rules->statuses[bound.fact.which];
  const char* whose = bound.fact.kind == Fact::status ? "its" : "the enemy's";
  if (status.holder == formula::Holder::fight) whose = "the fight's";
  if (status.shape.kind == formula::Kind::condition)
    return fmt::format("when {} {} is {}", whose, spaced(status.name), !bound.is_at_most);
  return fmt::format("when {} {} is {} {}", whose, spaced(status.name), limit, way);
}

std::string rule_in_words(const Playbook::Rule& rule, const battle::Program& program, Side side) {
  const battle::ActionRules* action = rule.deed.action;
  const bool is_an_order =
      !action || !action->verb.empty() || action->for_each || action == &program.rules->attack;
  std::string words = (is_an_order ? "" : "choose ") + rule.deed.words;
  if (action != nullptr && rule.in_place_of && rule.in_place_of->action != nullptr)
    words += " in place of " + in_quotes(rule.in_place_of->words);
  std::vector<std::string> bounds;
  for (const Playbook::Bound& bound : rule.when) bounds.push_back(bound_in_words(bound, program));
  if (!bounds.empty()) words += fmt::format(" {}", fmt::join(bounds, " and "));
  if (bounds.empty() && (action == nullptr || !rule.in_place_of)) words += " whenever it can";
  const bool is_for_some = rule.entry >= 0 && program.cast.entries_of(side).size() > 1;
  return (is_for_some ? name_of_entry(program, rule.entry) + ": " + words : capitalised(words)) + ".";
}

}  // namespace

std::string name_of_entry(const battle::Program& program, int entry) {
  const formula::Entry& own = program.cast[entry];
  if (!own.unit->name.empty()) return own.unit->name;
  const std::vector<int> side = program.cast.entries_of(own.side);
  const std::string name = capitalised(std::string{name_of(own.side)});
  return side.size() == 1 ? name : fmt::format("{} {}", name, own.first_place);
}

std::string deed_in_words(const battle::Machine& machine, const battle::Decision& decision,
                          std::size_t option, const UnitNamer& name_of_unit) {
  std::string deed = bare_deed(machine, decision, option, name_of_unit);
  const battle::ActionRules* action = decision.options[option].action;
  if (action == nullptr || !has_a_verb_for_its_target(*action, *machine.program.rules)) return deed;
  const std::optional<battle::Aiming> aiming = machine.program.rules->aiming_of(*action);
  if (aiming && !aiming->is_at_enemies()) return deed + " an ally";
  const int enemy = machine.state.front(opponent(decision.side));
  return deed + ' ' + (machine.program.scenario.is_duel() ? name_of_unit(enemy) : "an enemy");
}

std::string option_in_words(const battle::Machine& machine, const battle::Decision& decision,
                            std::size_t option, const UnitNamer& name_of_unit) {
  const battle::Option& own = decision.options[option];
  if (own.target < 0) return deed_in_words(machine, decision, option, name_of_unit);
  const std::string deed = bare_deed(machine, decision, option, name_of_unit);
  const battle::Rules& rules = *machine.program.rules;
  const battle::ActionRules* action = own.action != nullptr ? own.action : decision.aimed;
  const bool takes_object =
      action == &rules.attack || (action != nullptr && has_a_verb_for_its_target(*action, rules));
  const char* link = deed == "aim" ? " at " : " on ";
  return deed + (takes_object ? " " : link) + name_of_unit(own.target);
}

std::vector<std::string> playbook_in_words(const Playbook& playbook, const battle::Program& program,
                                           Side side) {
  std::vector<std::string> sentences;
  for (const Playbook::Rule& rule : playbook.rules) sentences.push_back(rule_in_words(rule, program, side));
  for (const bool is_enemy : {true, false}) {
    std::vector<std::string> order;
    for (const int entry : playbook.targets) {
      if ((program.cast[entry].side != side) == is_enemy) order.push_back(name_of_entry(program, entry));
    }
    if (order.size() == 1) order.front() += " first";
    if (const std::optional<Pick> pick = is_enemy ? playbook.at_enemies : playbook.at_allies)
      order.push_back(fmt::format("the {} {}", name_of(*pick), is_enemy ? "enemy" : "ally"));
    if (!order.empty())
      sentences.push_back(fmt::format("{} {}.", is_enemy ? "Strike" : "Help", fmt::join(order, ", then ")));
  }
  return sentences;
}

}  // namespace battlecalc::play
