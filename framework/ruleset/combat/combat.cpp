#include "framework/ruleset/combat/combat.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/ruleset/steps/step_reader.hpp"

namespace battlecalc::reading {

namespace {

/// A name that nothing uses is checked all the same.
void check_names(Compilation& compilation) {
  Binder binder{compilation};
  for (const auto& [name, let] : compilation.lets) binder.check(let);
  for (const auto& [name, function] : compilation.functions) binder.check(function);
  for (const auto& [name, fallback] : compilation.defaults)
    compilation.bound_defaults[name] =
        bind_alone(fallback, need_of_default(*find_field(compilation.schema.stats, name)), compilation);
}

/// Calls `visit` for each value of this key among the file's steps.
void each_step_key(const Section& file, std::string_view key, const std::function<void(const Node&)>& visit) {
  for (const char* part :
       {"steps", "effects", "actions", "triggers", "procedures", "conditions", "schedule"}) {
    if (const Node* node = file[part]) each_under(*node, key, visit);
  }
}

/// True if some volley has "act" among its parts, which is no event.
bool each_event_of_a_volley(const Section& file, const std::function<void(const Node&)>& visit) {
  bool has_actions = false;
  each_step_key(file, "volley", [&](const Node& parts) {
    for (const Node& part : one_or_more(parts)) {
      const bool is_action = fold_name(part.text) == "act";
      has_actions = has_actions || is_action;
      if (part.is_scalar() && !is_action) visit(part);
    }
  });
  return has_actions;
}

/// A pile has no order, so states that differ only in that are one. The log tells only what is drawn.
void shuffle_piles(const Node& draw, Compilation& compilation) {
  for (const char* key : {"from", "into", "refill"}) {
    const Node* pile = draw.find(key);
    const auto status =
        pile != nullptr ? compilation.status_named(fold_name(pile->text.substr(pile->text.rfind('.') + 1)))
                        : std::nullopt;
    if (status) compilation.statuses[*status].is_shuffled = compilation.statuses[*status].is_quiet = true;
  }
}

void check_raised(const Node& raised, const Combat& combat) {
  std::vector<std::string> events(battle::event_names.begin(), battle::event_names.end());
  for (const ActionRules& action : combat.rules.actions) events.push_back(action.event);
  const std::string event = fold_name(raised.text);
  if (raised.is_scalar() && std::ranges::count(events, event) == 0)
    combat.compilation.problems.add(
        "no trigger has the event " + in_quotes(event) + did_you_mean(event, events), raised.where);
}

void check_raised_for_all(const Node& raised, const Combat& combat) {
  check_raised(raised, combat);
  for (const ActionRules& trigger : combat.rules.actions) {
    if (trigger.event == fold_name(raised.text) && !combat.rules.aiming_of(trigger))
      combat.compilation.problems.add(
          "the trigger " + in_quotes(trigger.name) + " needs a 'target', since no one unit sets it off here",
          raised.where);
  }
}

std::optional<Term> read_post(const Node* node, Compilation& compilation) {
  if (node == nullptr) return std::nullopt;
  return Term{
      bind_alone(compilation.read_formula(*node), {Kind::condition, Stage::before_fight}, compilation)};
}

/// Healing stops at the stat, status or named value max_health if there is one, and else at the health stat.
Term ceiling_of_health(const Section& file, Compilation& compilation) {
  const Node* effects = file["effects"];
  const Node text =
      scalar_node("effects", compilation.has_max_health() ? "self.max_health" : "self.starting_health",
                  effects != nullptr ? effects->key_where : file.where());
  return Term{bind_alone(compilation.read_formula(text), {Kind::number}, compilation)};
}

}  // namespace

void each_under(const Node& node, std::string_view key, const std::function<void(const Node&)>& visit) {
  for (const Node& child : node.children) {
    if (!child.key.empty() && fold_name(child.key) == key) visit(child);
    each_under(child, key, visit);
  }
}

void read_combat(const Section& file, Compilation& compilation, battle::Rules& rules,
                 const std::function<void()>& read_the_rest) {
  Combat combat{file, compilation, rules, rules.attack.blow ? *rules.attack.blow : BlowRules{}};
  rules.words = compilation.words;
  const auto note_raised = [&](const Node& event) { combat.raised.insert(fold_name(event.text)); };
  each_step_key(file, "raise", note_raised);
  const bool all_act = each_event_of_a_volley(file, note_raised);
  each_step_key(file, "draw", [&](const Node& draw) { shuffle_piles(draw, compilation); });
  name_conditions(combat);
  name_procedures(combat);
  name_choices(combat);
  check_names(compilation);
  read_own_words(combat);

  if (const Node* schedule = file["schedule"]) rules.turns = read_schedule(*schedule, combat);
  if (rules.turns.words.empty()) rules.turns.words = rules.turns.describe();
  read_actions(combat);
  read_conditions(combat);
  check_procedures(combat);
  rules.turns.all_act = rules.turns.all_act || all_act;
  rules.turns.declare = rules.turns.declare || combat.declares;
  each_step_key(file, "raise", [&](const Node& event) { check_raised(event, combat); });
  each_event_of_a_volley(file, [&](const Node& event) { check_raised_for_all(event, combat); });
  for (const Node* part : BlowNodes::in(file).all()) {
    if (part != nullptr && !combat.used_parts.contains(part) && !part->merged)
      compilation.problems.add(
          in_quotes(part->key) + " changes nothing, since this game has 'steps' and none of them is 'attack'",
          part->key_where);
  }

  rules.bench = read_post(file["bench"], compilation);
  rules.bystander = read_post(file["bystander"], compilation);
  if (compilation.heals) rules.max_health = ceiling_of_health(file, compilation);
  if (const Node* units = file["health_counts_units"])
    rules.health_counts_units = compilation.read_flag(*units);
  describe_the_rest(combat);
  read_the_rest();
  finish_statuses(combat);
}

}  // namespace battlecalc::reading
