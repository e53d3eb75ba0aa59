#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/ruleset/steps/step_reader.hpp"

namespace battlecalc::reading {

namespace {

/// In the order of `Holder`.
constexpr std::array<std::string_view, 3> sharer_names{"unit", "side", "fight"};

/// Those that actions, triggers and the options of a choice have.
void read_common_keys(const Section& section, StepReader& reader, ActionRules& action) {
  Compilation& compilation = reader.compilation;
  if (const auto each =
          section["for_each"] != nullptr ? read_each(*section["for_each"], reader) : std::nullopt) {
    const std::shared_ptr<const Shape> item = each->second.expr().shape.item;
    std::tie(action.item, action.for_each) = std::pair{each->first, Term{each->second}};
    reader.scope.locals[action.slot] = {action.item, item ? *item : Kind::unknown};
  }
  action.when = reader.term(section["when"], StepReader::any_condition);
  action.uses = reader.term(section["uses"], {.stage = Stage::before_fight});
  action.per_round = reader.term(section["per_round"], {.stage = Stage::before_fight});
  action.cooldown = reader.term(section["cooldown"], StepReader::any_number);
  if (const Node* sharer = section["shared_by"])
    action.shared_by = static_cast<Holder>(compilation.read_choice(*sharer, sharer_names));
  if (const Node* verb = section["verb"]) action.verb = compilation.read_text(*verb);
  if (const Node* quiet = section["quiet"]) action.is_quiet = compilation.read_flag(*quiet);
  if (const Node* prefer = section["prefer"]; prefer != nullptr && prefer->is_map()) {
    action.worth = read_ranking({*prefer, "'prefer'", keys_of("habit"), compilation}, reader);
    action.prefer = reader.term(prefer->find("when"), {Kind::condition});
  } else {
    action.prefer = reader.term(prefer, StepReader::any_condition);
  }
  if (action.per_round && reader.combat.rules.turns.interval)
    reader.mistake("a timed schedule has no rounds; use 'cooldown'", section["per_round"]->key_where);
}

void read_occasion(const Section& section, StepReader& reader, ActionRules& action) {
  const battle::TurnRules& turns = reader.combat.rules.turns;
  if (!turns.policy && !turns.interval && section["interval"] != nullptr)
    reader.mistake("'interval' needs a timed schedule; between rounds, use 'cooldown'",
                   section["interval"]->key_where);
  action.interval = reader.term(section["interval"], {Kind::number});
  if (action.event == "tick") {
    action.every = reader.term(section.required("every"), {Kind::number, Stage::before_fight});
  } else if (section["every"] != nullptr && !action.event.empty()) {
    reader.mistake("'every' is only for the event tick", section["every"]->key_where);
  }
}

void doubt_idle_crit(const Node& crit, const BlowRules& blow, Compilation& compilation) {
  const std::vector<Expr>& exprs = blow.formulas.program->exprs;
  if (crit.find("policy") != nullptr || fold_name(crit.text) == "never") return;
  if (std::ranges::find(exprs, Op::critical, &Expr::op) != exprs.end()) return;
  compilation.doubt(
      "a critical changes nothing, since no formula names 'crit'; or write 'crit: {policy: multiplier, "
      "chance: 10%, factor: 2}'");
}

/// Gives the action its steps, if it has any, or else its blow.
void read_deed(const Node* own_steps, const BlowNodes& own, StepReader& reader, ActionRules& action) {
  Combat& combat = reader.combat;
  const std::optional<Aiming> aiming = combat.rules.aiming_of(action);
  const bool is_attack = aiming ? aiming->is_at_enemies() : battle::is_reaction(action.event);
  reader.parts = own.over(reader.parts);
  Steps body;
  if (own_steps != nullptr || (is_attack && combat.file["steps"] != nullptr &&
                               (own.is_empty() || combat.rules.attack.steps_attack))) {
    const Node& node = own_steps != nullptr ? *own_steps : *combat.file["steps"];
    body = reader.read(&node);
    action.outline = own_steps != nullptr ? outline_of(node) : "\nIt takes the steps of the plain attack.";
    action.blow = std::make_shared<const BlowRules>();
  } else {
    ReadBlow blow = read_blow(is_attack ? reader.parts : own, is_attack, reader.scope, combat);
    if (own.hit != nullptr) action.words += ' ' + blow.rules.hit.words;
    if (own.crit != nullptr) action.words += ' ' + blow.rules.crit.words;
    if (own.damage != nullptr || own.effects != nullptr) action.words += ' ' + blow.rules.damage.words;
    action.words = on_one_line(action.words);
    action.blow = std::make_shared<const BlowRules>(blow.rules);
    if (!blow.later.empty()) body = reader.block([&] { add_blow(std::move(blow), reader); });
  }
  if (!body) return;
  const Location& where = own_steps != nullptr ? own_steps->key_where : combat.file.where();
  action.steps = std::make_shared<const battle::Procedure>(
      battle::Procedure{action.name, std::move(body), where, action.event == "before_damage"});
  action.steps_attack = reader.attacks;
}

ActionRules read_action(const Node& node, const std::string& name, bool is_trigger, Combat& combat) {
  Compilation& compilation = combat.compilation;
  const Section section{node, (is_trigger ? "the trigger " : "the action ") + in_quotes(name),
                        keys_of(is_trigger ? "trigger" : "action"), compilation};
  ActionRules action{.name = name};
  if (const Node* event = is_trigger ? section.required("event") : nullptr)
    action.event = read_event(*event, combat);

  StepReader reader{combat, scope_of_action(action.event, combat), name};
  if (action.event == "before_damage") reader.changes[battle::amount_slot] = std::make_shared<bool>();
  read_occasion(section, reader, action);
  read_common_keys(section, reader, action);
  if (const Node* optional = section["optional"]) action.is_optional = compilation.read_flag(*optional);
  if (const Node* fallen = section["while_fallen"]) action.while_fallen = compilation.read_flag(*fallen);
  if (action.prefer && !action.is_optional && !action.for_each)
    reader.mistake("'prefer' is the habit of an action that has 'optional: true'; for a rule, use 'when'",
                   section["prefer"]->key_where);
  if (const Node* target = section["target"]) action.target = read_aiming(*target, Aimer::action, reader);
  for (const Node& entry : compilation.entries(section["once"])) {
    const Formula roll = reader.bind(reader.written(entry), StepReader::any_value);
    action.once.emplace_back(compilation.name_of(entry), Term{roll});
    reader.scope.locals[reader.declare(action.once.back().first, roll.expr().shape)].reaches_lets = true;
  }
  action.strikes = reader.term(section["strikes"], {.may_roll = true});

  const BlowNodes own = BlowNodes::in(section);
  read_deed(section["steps"], own, reader, action);
  for (const Node* part : own.all()) {
    if (part != nullptr && !combat.used_parts.contains(part))
      reader.mistake(in_quotes(part->key) + " changes nothing, since none of the steps is 'attack'",
                     part->key_where);
  }
  return action;
}

bool lacks_a_plain_attack(const Combat& combat) {
  return combat.base.policies.empty() && combat.file["damage"] == nullptr &&
         combat.file["steps"] == nullptr && !combat.rules.turns.round;
}

/// A file that has half a plain attack has more likely forgotten the rest.
bool has_actions_in_its_place(const Combat& combat) {
  const Node* actions = combat.file["actions"];
  return actions != nullptr && BlowNodes::in(combat.file).is_empty() &&
         std::ranges::any_of(actions->children, [](const Node& action) {
           return action.find("damage") != nullptr || action.find("steps") != nullptr;
         });
}

/// Where there is no plain attack, a unit that can take no action waits.
void add_waiting(battle::Rules& rules) {
  rules.actions.push_back({.name = "no_action",
                           .target = Aiming{itself},
                           .verb = "waits",
                           .blow = std::make_shared<const BlowRules>()});
  rules.attack.outline = "\nThere is none.";
  rules.own_words.insert({{"attack", ""}, {"no_action", "A unit that can take no action waits."}});
  BlowRules blow;
  blow.hit.words = blow.crit.words = blow.damage.words = "As each action says.";
  rules.attack.blow = std::make_shared<const BlowRules>(std::move(blow));
}

void read_plain_attack(Combat& combat) {
  const Section& file = combat.file;
  ActionRules& attack = combat.rules.attack;
  StepReader reader{combat, scope_of_action("", combat), ""};
  if (const Node* target = file["target"]) attack.target = read_aiming(*target, Aimer::plain_attack, reader);
  if (const Node* strikes = file["strikes"]) attack.strikes = reader.term(strikes, {.may_roll = true});
  if (lacks_a_plain_attack(combat) && !has_actions_in_its_place(combat))
    reader.mistake("a ruleset needs 'damage' or 'steps'", file.where());
  // It is an attack, whomever it is aimed at.
  const std::optional<Aiming> aiming = std::exchange(attack.target, Aiming{});
  read_deed(file["steps"], {}, reader, attack);
  attack.target = aiming;
  const bool is_all_in_the_round =
      combat.rules.turns.round && combat.base.policies.empty() && reader.parts.is_empty();
  if (file["steps"] == nullptr && !is_all_in_the_round) return;
  const bool has_blow = attack.steps_attack && !reader.parts.is_empty();
  BlowRules blow = has_blow ? read_blow(reader.parts, true, reader.scope, combat).rules : BlowRules{};
  if (!has_blow) blow.hit.words = blow.crit.words = blow.damage.words = "As the steps say.";
  attack.blow = std::make_shared<const BlowRules>(std::move(blow));
}

}  // namespace

std::optional<std::pair<std::string, Formula>> read_each(const Node& node, StepReader& reader) {
  if (!node.is_map() || node.children.size() != 1) {
    reader.mistake("expected a name and a list, as in {move: self.moves}", node.start());
    return std::nullopt;
  }
  const Node& list = node.children.front();
  return std::pair{reader.compilation.name_of(list), reader.bind(reader.written(list), {Kind::list})};
}

void add_blow(ReadBlow blow, StepReader& reader) {
  const std::size_t results = reader.declare("hit", Kind::condition);
  reader.declare("crit", Kind::condition);
  reader.declare("damage", Kind::number);
  reader.attacks = reader.combat.rules.has_steps = true;
  const auto rules = std::make_shared<const BlowRules>(std::move(blow.rules));
  reader.add(steps::show_blow(rules, reader.combat.rules.is_told_in_own_words()));
  reader.add(steps::attack(rules, results));
  for (const auto& later : blow.later) {
    reader.add_if(later.first, [&] {
      reader.set(later.first, "false");
      reader.read_step(*later.second, true);
    });
  }
}

void read_choose(StepReader& reader, const Node& value, const Section& /*step*/) {
  std::vector<ActionRules> options;
  reader.add(reader.block([&] {
    const std::size_t slot = reader.declare("", {});
    for (const Node& entry : reader.compilation.entries(&value)) {
      ActionRules& option =
          options.emplace_back(ActionRules{.name = printable(fold_name(entry.key)), .slot = slot});
      reader.scope.locals[slot] = {};
      const Node* body = &entry;
      if (entry.is_map() && entry.find("steps") != nullptr) {
        const Section section{entry, "the option " + in_quotes(option.name), keys_of("option"),
                              reader.compilation};
        read_common_keys(section, reader, option);
        body = section["steps"];
      } else if (entry.is_map()) {
        reader.mistake("an option is a list of steps, or a map that has 'steps'", entry.where);
        body = nullptr;
      }
      option.inline_steps = reader.read(body);
    }
    if (options.empty())
      return reader.mistake("'choose' needs its options, as in {hold: [], flee: [{end: lose}]}",
                            value.start());
    reader.add(steps::choose(std::move(options)));
  }));
}

std::string read_event(const Node& node, Combat& combat) {
  std::vector<std::string> names(battle::event_names.begin(), battle::event_names.end());
  names.insert(names.end(), combat.raised.begin(), combat.raised.end());
  std::string event = fold_name(node.text);
  if (!node.is_scalar() || std::ranges::count(names, event) == 0) {
    std::string hint = did_you_mean(event, names);
    if (hint.empty())
      hint = fmt::format("; there are {}, and any that a step raises", fmt::join(names, ", "));
    combat.compilation.problems.add("unknown event " + in_quotes(node.text) + hint, node.where);
    return {};
  }
  const battle::TurnRules& turns = combat.rules.turns;
  if (event == "tick" && !turns.policy && !turns.interval)
    combat.compilation.problems.add("the event tick needs a timed schedule; with rounds, use round_end",
                                    node.key_where);
  if (turns.interval && (event == "round_start" || event == "round_end"))
    combat.compilation.problems.add("a timed schedule has no rounds; use the event tick, with 'every'",
                                    node.key_where);
  return event;
}

Scope scope_of_action(const std::string& event, const Combat& combat) {
  Scope scope{std::vector<Scope::Local>(battle::action_locals)};
  const auto name = [&](std::size_t slot, const std::string& word, Kind kind) {
    if (!combat.compilation.lets.contains(word)) scope.locals[slot] = {word, kind};
  };
  if (!combat.rules.aiming_of({.event = event})) name(battle::other_unit, "other", Kind::unit);
  if (event == "before_damage" || event == "damaged") name(battle::amount_slot, "amount", Kind::number);

  return scope;
}

void name_choices(Combat& combat) {
  Compilation& compilation = combat.compilation;
  Field action{.name = "action", .type = Type::choice, .names = {"attack"}};
  for (const ActionRules& inherited : combat.rules.actions) action.names.emplace_back(inherited.name);
  for (const Node& entry : compilation.entries(combat.file["actions"]))
    action.names.emplace_back(fold_name(entry.key));
  compilation.chosen.emplace("action", Shape{action});
  for (const Node& entry : compilation.entries(combat.file["actions"])) {
    const Node* each = entry.find("for_each");
    if (each == nullptr || !each->is_map() || each->children.size() != 1) continue;
    // Its mistakes are reported with the action's.
    Problems problems = std::exchange(compilation.problems, {});
    const Shape list =
        bind_alone(compilation.read_formula(each->children[0]), {Kind::list}, compilation).expr().shape;
    compilation.problems = std::move(problems);
    if (list.item) compilation.chosen.emplace(fold_name(each->children[0].key), *list.item);
  }
}

void read_actions(Combat& combat) {
  Compilation& compilation = combat.compilation;
  std::vector<ActionRules>& actions = combat.rules.actions;
  read_plain_attack(combat);
  std::vector<ActionRules> added;
  for (const bool are_triggers : {false, true}) {
    for (const Node& entry : compilation.entries(combat.file[are_triggers ? "triggers" : "actions"])) {
      const std::string name = printable(fold_name(entry.key));
      if (name == "attack" || std::ranges::count(added, name, &ActionRules::name) > 0) {
        compilation.problems.add(
            in_quotes(name) + (name == "attack" ? " is the plain attack's name; call this something else"
                                                : " names an action and a trigger both"),
            entry.key_where);
      }
      if (added.size() == battle::Rules::max_actions)
        throw Refusal(fmt::format("the limit is {} actions and triggers", battle::Rules::max_actions),
                      entry.key_where);
      if (!entry.is_map()) {
        compilation.problems.add(are_triggers ? "a trigger is a map, as in {event: attacked, cooldown: 1}"
                                              : "an action is a map, as in {uses: 1, damage: 2d6}",
                                 entry.where);
        continue;
      }
      ActionRules action = read_action(entry, name, are_triggers, combat);
      const auto replaced = std::ranges::find(actions, name, &ActionRules::name);
      (replaced != actions.end() ? *replaced : added.emplace_back()) = std::move(action);
    }
  }
  actions.insert(actions.begin(), added.begin(), added.end());
  if (lacks_a_plain_attack(combat)) add_waiting(combat.rules);
  if (const Node* crit = combat.file["crit"]; crit != nullptr && actions.empty() && !combat.rules.has_steps)
    doubt_idle_crit(*crit, *combat.rules.attack.blow, compilation);
}

}  // namespace battlecalc::reading
