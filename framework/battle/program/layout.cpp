#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "framework/battle/machine/state.hpp"
#include "framework/battle/program/compiler.hpp"
#include "framework/document/errors.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc::battle {

void Compiler::lay_out_statuses() {
  Layout& layout = program.layout;
  layout.header = State::header_words;
  std::array<std::size_t, 3> words{1, 1, 1};  // By holder.
  for (std::size_t index = 0; index < rules.statuses.size(); ++index) {
    const StatusRules& status = rules.statuses[index];
    const std::size_t word =
        findings_.changes[index] ? words.at(static_cast<std::size_t>(status.holder))++ : 0;
    layout.word_of.push_back(word);
    layout.holder_of.push_back(status.holder);
    layout.has_shared_records = layout.has_shared_records || (word != 0 && status.holder != Holder::unit);
    if (word != 0 && status.holder == Holder::unit && status.shape.kind == formula::Kind::unit)
      program.unit_words.push_back(word);
  }
  layout.width = layout.visible = std::ranges::max(words);
  if (findings_.benches) layout.benched = layout.width++;
  if (findings_.moves) layout.place = layout.width++;
  if (!program.summoned.empty()) layout.entry = layout.width++;
  if (program.is_timed()) program.due = layout.width++;
}

std::size_t Compiler::words(const void* owner, std::size_t index, std::size_t count) {
  const auto [known, is_new] = words_.try_emplace({owner, index}, program.layout.width);
  if (is_new) program.layout.width += count;
  return known->second;
}

std::size_t Compiler::word_to_set(std::size_t status, std::span<const int> whose,
                                  std::optional<double> value) {
  const auto keeps_it = [&](int entry) { return program.cast[entry].statuses[status] == value; };
  if (!findings_.changes[status] && is_reachable_ && !std::ranges::all_of(whose, keeps_it))
    findings_.changes[status] = findings_.are_new = true;
  return program.layout.word_of[status];
}

void Compiler::need(bool Findings::* feature) {
  if (!std::exchange(findings_.*feature, true)) findings_.are_new = true;
}

int Compiler::summoned(Unit unit, const Term& health) {
  constexpr std::size_t most_kinds = 200;
  need(&Findings::moves);
  const int own = setting().self.front();
  const int summoner = program.cast[own].summoner >= 0 ? program.cast[own].summoner : own;
  for (const int entry : every_entry_) {
    if (program.cast[entry].summoner == summoner && *program.cast[entry].unit == unit) return entry;
  }
  const auto is_it = [&](const Entry& entry) { return entry.summoner == summoner && *entry.unit == unit; };
  if (std::ranges::count(findings_.summons, true, [&](const auto& each) { return is_it(each.first); }) > 0)
    return -1;
  if (program.summoned.size() == most_kinds)
    throw Refusal(
        fmt::format("this summons more kinds of unit than the limit of {}; stop its newcomers from "
                    "summoning, or keep what grows in a status",
                    most_kinds));
  findings_.summons.emplace_back(Entry{&program.summoned.emplace_back(std::move(unit)), side(), 0,
                                       program.cast.listed(), 0, 0, summoner},
                                 &health);
  findings_.are_new = true;
  return -1;
}

std::size_t Compiler::counter(Counter::Kind kind, const std::string& name, std::size_t order) {
  const int entry = setting().self.front();
  if (program.cast[entry].count == 0) return 0;
  const auto [known, is_new] = counters_.try_emplace({entry, kind, name}, program.counters.size());
  if (is_new) program.counters.push_back({entry, kind, name, order});
  return known->second;
}

void Compiler::make_kits() {
  const TurnRules& turns = program.turns;
  program.kits.resize(program.cast.entries.size());
  program.minds_itself.resize(program.kits.size());
  for (const int index : every_entry_) {
    const Entry& entry = program.cast[index];
    Kit& kit = program.kits[static_cast<std::size_t>(index)];
    become(keep({index}));
    const auto count = [&](const std::optional<Term>& term, double otherwise) {
      return term ? checked(*term, [](double value) { return fault_of_count(value, Rounds::max_turns); })
                  : Operand{otherwise};
    };
    const auto time = [&](const std::optional<Term>& term, bool may_be_zero) {
      return term ? checked(*term, [&](double value) { return fault_of_time(value, may_be_zero); })
                  : Operand{};
    };
    kit = {operand(turns.never_falls, 0), operand(rules.max_health, HUGE_VAL), count(turns.attacks, 1),
           count(turns.follow_ups, 0),    operand(turns.initiative, 0),        time(turns.interval, false),
           time(turns.delay, true),       operand(turns.waits_first, 0)};
    if (entry.count == 0) {
      kit.first_counter = program.kits[static_cast<std::size_t>(entry.summoner)].first_counter;
      kit.full_health = findings_.health_of.at(index);
      continue;
    }
    kit.full_health = opening.board.health(entry.first);
    kit.first_counter = program.counters.size();
    for (const Counter::Kind kind : {Counter::survivors, Counter::health_left, Counter::damage_dealt})
      counter(kind, "", 0);
    for (std::size_t total = 0; total < rules.measures.size(); ++total) {
      const Measure& measure = rules.measures[total];
      if (measure.is_for_units_of(entry.side)) {
        const std::size_t own = counter(Counter::measure, measure.name_for_a_unit, total);
        if (const Operand value = operand(measure.term); !value.is(0))
          kit.measures.push_back({own, total, value});
      }
      if (entry.first == 0)
        program.measures.push_back(measure.is_for_each_unit() ? Operand{} : operand(measure.term));
    }
  }
}

/// `statuses` has a value for each, of which those of this holder that can change are kept.
std::vector<double> Compiler::record_of(double health, std::span<const double> statuses,
                                        Holder holder) const {
  const Layout& layout = program.layout;
  std::vector<double> record(layout.width);
  record[0] = health;
  for (std::size_t status = 0; status < statuses.size(); ++status) {
    if (layout.word_of[status] != 0 && layout.holder_of[status] == holder)
      record[layout.word_of[status]] = statuses[status];
  }
  for (std::size_t word = 0; program.drafts != 0 && word < 2 * layout.visible; ++word)
    record[program.drafts + word] = word % layout.visible == 0 ? 0 : State::unwritten;
  return record;
}

void Compiler::make_start() {
  Layout& layout = program.layout;
  const Cast& cast = program.cast;
  if (has_moments) program.drafts = words(&program.drafts, 0, 2 * layout.visible);
  std::vector<double>& start = program.start;
  start.assign(layout.header, 0);
  const auto add = [&](const std::vector<double>& record) {
    start.insert(start.end(), record.begin(), record.end());
  };
  if (layout.has_shared_records) {
    for (const Side side : both_sides) add(record_of(0, cast[by_side_[side].front()].statuses, Holder::side));
    add(record_of(0, cast[every_entry_.front()].statuses, Holder::fight));
    add(record_of(0, {}, Holder::unit));
  }
  for (int unit = 0; unit < cast.listed(); ++unit) {
    const double* opened = opening.board.record(unit);
    std::vector<double> record = record_of(*opened, {opened + 1, rules.statuses.size()}, Holder::unit);
    if (layout.benched != 0 && opening.layout.benched != 0)
      record[layout.benched] = opened[opening.layout.benched];
    if (layout.place != 0) record[layout.place] = opening.board.place_of(unit);
    add(record);
  }
  for (const int entry : every_entry_) {
    Kit& kit = program.kits[static_cast<std::size_t>(entry)];
    if (cast[entry].count > 0) continue;
    kit.fresh = record_of(kit.full_health, cast[entry].statuses, Holder::unit);
    kit.fresh[layout.entry] = entry;
  }
  start.resize(start.size() + State::frame_words + program.routines.front().locals);
  start[State::locals_word] = State::frame_words;
}

}  // namespace battlecalc::battle
