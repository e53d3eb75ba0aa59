#include "framework/engine/play/playbook.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace battlecalc::play {
namespace {

double least_health(const battle::State& state, Side side) {
  double least = HUGE_VAL;
  for (const int unit : state.standing[side]) least = std::min(least, state.health(unit));
  return std::isinf(least) ? 0 : least;
}

double total_health(const battle::State& state, Side side) {
  double total = 0;
  for (const int unit : state.standing[side]) total += state.health(unit);
  return total;
}

double word_of(const battle::State& state, int unit, formula::Holder holder, std::size_t word) {
  const int record =
      holder == formula::Holder::unit ? unit : formula::Layout::record_of(holder, state.side_of(unit));
  return word == 0 ? 0 : state.record(record)[word];
}

/// The least is picked.
double rank_by(Pick pick, const Situation::Offered& option) {
  if (pick == Pick::weakest) return option.target_health;
  if (pick == Pick::strongest) return -option.target_health;
  return pick == Pick::last ? -option.target : option.target;
}

}  // namespace

double Fact::value(const battle::Machine& machine, int unit) const {
  const battle::State& state = machine.state;
  const Side own = state.side_of(unit);
  const auto count = [&](Side side) { return static_cast<double>(state.standing[side].size()); };
  switch (kind) {
    case health:
      return state.health(unit);
    case enemy_health:
      return least_health(state, opponent(own));
    case ally_health:
      return least_health(state, own);
    case allies:
      return count(own);
    case enemies:
      return count(opponent(own));
    case lead:
      return count(own) - count(opponent(own));
    case health_lead:
      return total_health(state, own) - total_health(state, opponent(own));
    case status:
    case enemy_status:
      return word_of(state, kind == status ? unit : state.front(opponent(own)), state.layout.holder_of[which],
                     state.layout.word_of[which]);
    case uses:
    case enemy_uses:
      break;
  }
  const battle::UseCount& count_of_uses = machine.program.use_counts.at(which);
  return word_of(state, kind == uses ? unit : state.front(opponent(own)), count_of_uses.holder,
                 count_of_uses.word);
}

std::vector<Fact> facts_of(const battle::Program& program) {
  std::vector<Fact> facts{{Fact::health}, {Fact::enemy_health}};
  if (!program.scenario.is_duel())
    facts.insert(facts.end(), {{Fact::ally_health}, {Fact::allies}, {Fact::enemies}, {Fact::lead}});
  facts.push_back({Fact::health_lead});
  for (const Fact::Kind kind : {Fact::status, Fact::enemy_status}) {
    for (std::size_t index = 0; index < program.rules->statuses.size(); ++index) {
      const battle::StatusRules& status = program.rules->statuses[index];
      const bool is_plain =
          status.shape.kind == formula::Kind::number || status.shape.kind == formula::Kind::condition;
      if (is_plain && program.layout.word_of[index] != 0 && !status.name.starts_with('.'))
        facts.push_back({kind, index});
    }
  }
  for (const Fact::Kind kind : {Fact::uses, Fact::enemy_uses}) {
    for (std::size_t index = 0; index < program.use_counts.size(); ++index) facts.push_back({kind, index});
  }
  return facts;
}

void Situation::read(const battle::Machine& machine, const battle::Decision& decision) {
  const battle::State& state = machine.state;
  entry = state.entry_of(decision.unit);
  habit = decision.habit;
  options.resize(decision.options.size());
  for (std::size_t index = 0; index < options.size(); ++index) {
    const auto& [action, item, target] = decision.options[index];
    Offered& option = options[index];
    option.deed.action = action;
    option.deed.item = item;
    option.target = target;
    option.target_entry = target < 0 ? -1 : state.entry_of(target);
    option.target_health = target < 0 ? 0 : state.health(target);
    option.is_at_enemy = target >= 0 && state.side_of(target) != decision.side;
  }
}

bool Situation::offers(const Deed& deed) const {
  return std::ranges::find(options, deed, &Offered::deed) != options.end();
}

std::size_t Playbook::aim(const Situation& situation, const Deed& deed) const {
  const auto rank_of = [&](const Situation::Offered& option) {
    const std::optional<Pick> pick = option.is_at_enemy ? at_enemies : at_allies;
    return std::pair{std::ranges::find(targets, option.target_entry) - targets.begin(),
                     pick ? rank_by(*pick, option) : 0};
  };
  // Of equals it is the first, which is the habit's.
  const Situation::Offered* best = nullptr;
  for (const Situation::Offered& option : situation.options) {
    if (option.deed == deed && (best == nullptr || rank_of(option) < rank_of(*best))) best = &option;
  }
  return static_cast<std::size_t>(best - situation.options.data());
}

std::optional<std::size_t> Playbook::choose(const Situation& situation, const FactReader& value_of) const {
  const Deed* deed = &situation.options[situation.habit].deed;
  const auto holds = [&](const Bound& bound) { return bound.holds(value_of(bound.fact)); };
  for (const Rule& rule : rules) {
    if ((rule.entry < 0 || rule.entry == situation.entry) &&
        (!rule.in_place_of || *rule.in_place_of == *deed) && situation.offers(rule.deed) &&
        std::ranges::all_of(rule.when, holds))
      deed = &rule.deed;
  }
  const std::size_t index = aim(situation, *deed);
  const Situation::Offered& option = situation.options[index];
  const bool is_aimed =
      (option.is_at_enemy ? at_enemies : at_allies) || std::ranges::count(targets, option.target_entry) > 0;
  return index != situation.habit || is_aimed ? std::optional{index} : std::nullopt;
}

battle::Tactic Playbook::tactic_for(const battle::Machine& machine) const {
  return [playbook = *this, &machine,
          situation = Situation{}](const battle::Decision& decision) mutable -> std::optional<std::size_t> {
    if (playbook.empty() || decision.options.size() == 1) return std::nullopt;
    situation.read(machine, decision);
    return playbook.choose(situation, [&](const Fact& fact) { return fact.value(machine, decision.unit); });
  };
}

void follow(const PerSide<Playbook>& playbooks, battle::Machine& machine) {
  for (const Side side : both_sides) machine.chooser.tactics[side] = playbooks[side].tactic_for(machine);
}

}  // namespace battlecalc::play
