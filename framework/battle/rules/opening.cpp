#include "framework/battle/rules/opening.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>
#include <vector>

#include "framework/document/errors.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc::battle {

namespace {

double checked_health(double given, Side side) {
  const double health = snap_to_whole(given);
  if (std::isfinite(health) && health > 0) return health;
  const bool is_tiny = health == 0 && given > 0;
  throw BadInput(fmt::format("the {}'s health must be above 0, not {}{}", name_of(side), given,
                             is_tiny ? ", which is 0 but for rounding error" : ""));
}

Layout with_every_status(const Rules& rules) {
  if (rules.statuses.size() > Rules::max_statuses)
    throw Refusal(fmt::format("the limit is {} statuses", Rules::max_statuses));
  if (rules.actions.size() > Rules::max_actions)
    throw Refusal(fmt::format("the limit is {} actions and triggers", Rules::max_actions));
  Layout layout;
  for (const StatusRules& status : rules.statuses) {
    layout.word_of.push_back(layout.width++);
    layout.holder_of.push_back(status.holder);
    layout.has_shared_records = layout.has_shared_records || status.holder != Holder::unit;
  }
  layout.visible = layout.width;
  if (rules.bench) layout.benched = layout.width++;
  return layout;
}

}  // namespace

Opening::Opening(const Rules& its_rules, const Scenario& scenario)
    : rules(its_rules),
      cast(scenario),
      layout(with_every_status(rules)),
      board(cast, layout, formula::Catalog{rules.words}) {
  std::vector<double> words(layout.first_record() + static_cast<std::size_t>(cast.listed()) * layout.width);
  for (Entry& entry : cast.entries) {
    if (std::exchange(board.wave, entry.wave) != entry.wave) board.index();
    if (entry.count > 0) open(entry, std::span{words}.subspan(layout.first_record()));
  }
  board.words = std::move(words);
  board.index();

  // A side's status is what its first entry makes it, unless a later one gives it a value of its own.
  for (std::size_t status = 0; status < rules.statuses.size() && layout.has_shared_records; ++status) {
    const Holder holder = layout.holder_of[status];
    if (holder == Holder::unit) continue;
    for (const Entry& entry : cast.entries) {
      const bool is_first =
          entry.first == 0 || (holder == Holder::side && entry.first == cast.wave_starts[0]);
      if (entry.count > 0 && (is_first || entry.unit->status.find(rules.statuses[status].name) != nullptr))
        board.record(Layout::record_of(holder, entry.side))[1 + status] = entry.statuses[status];
    }
    for (Entry& entry : cast.entries) {
      entry.statuses.resize(rules.statuses.size());
      entry.statuses[status] = board.record(Layout::record_of(holder, entry.side))[1 + status];
    }
  }
}

/// The board has no state yet, so the terms see none.
void Opening::open(Entry& entry, std::span<double> records) {
  const int enemy = board.leader(opponent(entry.side));
  bool differs = true;
  for (int unit = entry.first; unit < entry.first + entry.count; ++unit) {
    double* const record = &records[static_cast<std::size_t>(unit) * layout.width];
    if (!differs) {
      std::copy_n(record - layout.width, layout.width, record);
      continue;
    }
    Reads reads;
    Frame frame = Frame::of(board, unit, enemy);
    frame.reads = &reads;
    const Context context{frame};
    const std::span<double> statuses{record + 1, rules.statuses.size()};
    record[0] = rules.health(context);
    for (std::size_t status = 0; status < statuses.size(); ++status) {
      if (const std::optional<Term>& initial = rules.statuses[status].initial)
        statuses[status] = (*initial)(context);
    }
    if (rules.start_midway) rules.start_midway(*entry.unit, record[0], statuses, board.catalog);
    record[0] = checked_health(record[0], entry.side);
    if (rules.bench) record[layout.benched] = (*rules.bench)(context);
    differs = reads.place || reads.ahead;
    if (unit != entry.first) continue;
    entry.statuses.assign(statuses.begin(), statuses.end());
    entry.is_bystander = rules.bystander && (*rules.bystander)(context) != 0;
  }
}

bool holds_in_a_duel(const Probe& probe) {
  const Reads& reads = probe.reads;
  return !probe.drew && ((reads.self | reads.target | reads.others) & Reads::bit_of(0)) == 0 &&
         !reads.clock && reads.locals == 0;
}

bool Opening::may_strike(Side side) const {
  const TurnRules& turns = rules.turns;
  const Probe probe{frame_of(turns.policy ? Side::attacker : side)};
  const auto is_sure = [&] { return !probe.drew && probe.reads.is_fixed_in_a_duel(); };
  if (!turns.policy) {
    const auto is_none = [&](const Term& count) {
      return distribution_of(count, probe.context()).max() == 0;
    };
    return !turns.attacks || !is_none(*turns.attacks) || (turns.follow_ups && !is_none(*turns.follow_ups)) ||
           !is_sure();
  }
  const Schedule schedule = turns.turns_of_a_duel(probe.context());
  const auto* rounds = std::get_if<Rounds>(&schedule.timing);
  return rounds == nullptr || !is_sure() || std::ranges::any_of(rounds->orders, [&](const auto& order) {
           return std::ranges::any_of(order.value, [&](Turn turn) { return strikes_in(turn, side); });
         });
}

bool Opening::may_take(const ActionRules& action, const Entry& entry) const {
  if (entry.count == 0 || (action.event == "rest" && (cast.waves() == 1 || entry.side == Side::defender)))
    return false;
  const auto is_never = [&](const std::optional<Term>& term) {
    if (!term) return false;
    const Probe probe{frame_of(entry)};
    // A mistake counts only if the fight comes to it.
    if (measure_of(*term, probe.context()) != 0 || !holds_in_a_duel(probe)) return false;
    const Reads& reads = probe.reads;
    const bool is_of_others = reads.target != 0 || reads.place || reads.ahead;
    return cast.scenario->is_duel() ? action.event.empty() || reads.standing == PerSide<bool>{}
                                    : !is_of_others && reads.standing == PerSide<bool>{};
  };
  const bool needs_the_habit = action.is_optional && !cast.scenario->plays_best[entry.side];
  return !is_never(action.for_each) && !is_never(action.uses) && !is_never(action.when) &&
         !(needs_the_habit && is_never(action.prefer));
}

FirstAttack::FirstAttack(const Opening& opening, Side side) {
  const Probe probe{opening.frame_of(side)};
  try {
    strike = compose_strike(*opening.rules.attack.blow, probe.context());
  } catch (const Refusal&) {
    if (!opening.rules.attack.blow->policies.empty()) throw;
    return;  // What is too much to sum over can still be rolled.
  }
  if (probe.drew) strike.reset();
  const Reads& reads = probe.reads;
  reads_state = !reads.is_fixed_in_a_duel();
  reads_health = ((reads.self | reads.target | reads.others) & Reads::bit_of(0)) != 0 || reads.clock ||
                 reads.locals != 0;
}

}  // namespace battlecalc::battle
