#include "framework/battle/rules/rules.hpp"

#include <algorithm>
#include <tuple>

namespace battlecalc::battle {

namespace {

Aiming lowered(const Targets& targets) {
  // In the order of `Aim`.
  constexpr std::array groups{formula::enemies, formula::allies, formula::itself, Group{Group::fallen},
                              Group{Group::standing | Group::fallen}};
  Aiming aiming{.group = groups.at(static_cast<std::size_t>(targets.side)),
                .where = targets.where,
                .pick = targets.pick,
                .count = targets.count,
                .words = targets.words};
  if (targets.least || targets.most)
    aiming.rank = {targets.least ? *targets.least : *targets.most, targets.least.has_value()};
  return aiming;
}

BlowRules blow_of(const DuelSlots& duel) {
  BlowRules blow;
  std::tie(blow.hit, blow.crit, blow.damage) = std::tie(duel.hit, duel.crit, duel.damage);
  std::tie(blow.effects, blow.effects_see_damage) = std::tie(duel.effects, duel.effects_see_damage);
  std::tie(blow.shared_roll, blow.situation) = std::tie(duel.shared_roll, duel.situation);
  blow.policies = {"hit", "crit", "damage"};
  if (duel.effects) blow.policies.insert("effects");
  return blow;
}

ActionRules lowered(const Action& action, const Rules& rules) {
  ActionRules made{
      .name = action.name,
      .event = action.event ? std::string{event_names.at(static_cast<std::size_t>(*action.event))} : "",
      .every = action.every,
      .when = action.when,
      .uses = action.uses,
      .per_round = action.per_round,
      .cooldown = action.cooldown,
      .strikes = action.strikes,
      .interval = action.interval,
      .verb = action.verb};
  if (action.target) made.target = lowered(*action.target);
  const std::optional<Aiming> aiming = rules.aiming_of(made);
  BlowRules blow = !aiming || aiming->is_at_enemies() ? *rules.attack.blow : BlowRules{};
  const auto replace = [&](auto& part, const auto& own, std::string_view name) {
    if (!own) return;
    part = *own;
    blow.policies.insert(name);
    blow.situation.reset();
  };
  replace(blow.hit, action.hit, "hit");
  replace(blow.crit, action.crit, "crit");
  replace(blow.damage, action.damage, "damage");
  replace(blow.effects, action.effects, "effects");
  blow.effects_see_damage = blow.effects_see_damage || action.effects;
  for (const std::string& words : {action.hit ? blow.hit.words : "", action.crit ? blow.crit.words : "",
                                   action.damage ? blow.damage.words : ""}) {
    if (!words.empty()) made.words += (made.words.empty() ? "" : " ") + words;
  }
  made.blow = std::make_shared<const BlowRules>(std::move(blow));
  return made;
}

}  // namespace

std::optional<std::size_t> Rules::status_named(std::string_view name) const {
  const auto found = std::ranges::find(statuses, name, &StatusRules::name);
  return found == statuses.end() ? std::nullopt : std::optional<std::size_t>{found - statuses.begin()};
}

std::optional<Aiming> Rules::aiming_of(const ActionRules& action) const {
  if (action.target) return action.target;
  if (action.event.empty()) return attack.target;
  const auto index = std::ranges::find(event_names, action.event) - event_names.begin();
  const bool has_other = is_reaction(action.event) || index > static_cast<int>(Event::rest);
  return has_other ? std::nullopt : std::optional{Aiming{formula::itself}};
}

Rules rules_of(const DuelSlots& duel) {
  Rules rules{.attack = {.name = "attack",
                         .strikes = duel.strikes,
                         .target = lowered(duel.target),
                         .blow = std::make_shared<const BlowRules>(blow_of(duel))},
              .turns = {.policy = duel.schedule, .words = duel.schedule.words},
              .health = duel.health,
              .max_health = duel.max_health,
              .health_counts_units = duel.health_counts_units};
  for (const Status& status : duel.statuses) rules.statuses.push_back({status.name, status.initial});
  for (const Action& action : duel.actions) rules.actions.push_back(lowered(action, rules));
  return rules;
}

}  // namespace battlecalc::battle
