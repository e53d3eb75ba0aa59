#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/battle/machine/aims.hpp"
#include "framework/battle/machine/blows.hpp"
#include "framework/battle/machine/state.hpp"
#include "framework/battle/machine/turns.hpp"
#include "framework/battle/machine/volleys.hpp"
#include "framework/model/player.hpp"

namespace battlecalc::battle {

class Narrator;

/// Runs a program. It leaves all chance and every choice to its Chooser, so the exact solver, the sampler and
/// best play run the same instructions.
class Machine {
 public:
  /// While one lives, terms see the state as it was before the moment.
  class Hindsight {
   public:
    explicit Hindsight(Machine& machine, bool applies = true)
        : machine_(machine), saw_(std::exchange(machine.sees_drafts, machine.sees_drafts && !applies)) {}
    Hindsight(const Hindsight&) = delete;
    Hindsight& operator=(const Hindsight&) = delete;
    ~Hindsight() { machine_.sees_drafts = saw_; }

   private:
    Machine& machine_;
    bool saw_;
  };

  /// The last blow that the exact solver has gone through.
  struct LastBlow {
    int site;
    int self;
    int target;
    std::vector<double> locals;
  };

  explicit Machine(const Program& its_program, std::optional<Side> cannot_fall = {});
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  // For its drivers: machine.cpp
  void begin();
  void load(std::span<const double> block);
  /// The whole state. Good until the machine next runs.
  std::span<const double> save();
  bool is_over() const { return next == instruction(program.halt); }
  /// Goes on until it is over, or until a round or a loop begins after this many steps.
  void play(std::size_t steps);
  /// Goes on to the next pause, and gives the number of instructions that this took.
  double step();

  // For instructions.
  const Instruction* instruction(int index) const { return code_ + index; }
  const Instruction* from_table(int index) const { return program.tables[static_cast<std::size_t>(index)]; }
  const Instruction* stop_at(const Instruction& in) {
    next = &in;
    return &stopped;
  }
  /// Counts a step of a fight that might go on for ever. False if the machine is to stop first.
  bool may_go_on() { return progress.steps < last_step_ && ++progress.steps > 0; }
  /// Pushes a frame for the routine that `call` names.
  [[gnu::always_inline]] const Instruction* enter(const Instruction& call) {
    const Instruction* const start = call.aside;
    state.reserve(State::frame_words + max_locals + 4);
    double* const locals = state.top + State::frame_words;
    // Locals are so few that a call to copy them would cost more than going past the last.
    const double* const given = state.locals + call.second;
    for (int slot = 0; slot < call.third; slot += 2)
      std::tie(locals[slot], locals[slot + 1]) = std::pair{given[slot], given[slot + 1]};
    if (call.clears_locals) clear_unset(call, locals);
    locals[-4] = static_cast<double>(call.next() - code_);
    locals[-3] = static_cast<double>(locals - state.locals);
    locals[-2] = self;
    locals[-1] = target;
    state.locals = locals;
    state.top = locals + start->locals;
    if (locals - state.stack > 1000) [[unlikely]]
      check_depth(call);
    return start;
  }
  [[gnu::always_inline]] const Instruction* leave(bool returns_amount) {
    double* const locals = state.locals;
    state.top = locals - State::frame_words;
    state.locals -= static_cast<std::ptrdiff_t>(locals[-3]);
    self = static_cast<int>(locals[-2]);
    target = static_cast<int>(locals[-1]);
    if (returns_amount) state.locals[amount_slot] = locals[amount_slot];
    return instruction(static_cast<int>(locals[-4]));
  }
  /// Drops all that is under way.
  const Instruction* end_wave();

  [[gnu::always_inline]] const Kit& kit(int unit) const {
    return program.kits[static_cast<std::size_t>(state.entry_of(unit))];
  }
  int aimed() const { return target != nobody ? target : state.front(opponent(state.side_of(self))); }
  /// With no `other`, the target is the first enemy that stands. Good until the next call.
  [[gnu::always_inline]] const Frame& frame(int unit, int other) {
    plain_frame(unit, other != nobody ? other : state.front(opponent(state.side_of(unit))));
    if (!state.touched.empty() && sees_drafts) [[unlikely]]
      show_drafts();
    return frame_;
  }
  [[gnu::always_inline]] double value(const Operand& operand) { return value_on(operand, target); }
  [[gnu::always_inline]] double value_on(const Operand& operand, int other) {
    return operand.is_constant() ? operand.constant : work_out(operand.site, self, other);
  }
  /// The same, where nothing but the target has changed since `frame`, and nothing is drafted.
  [[gnu::always_inline]] double value_on_next(int site, int other) {
    frame_.target = other;
    frame_.target_record = state.record(other);
    const double value = terms.operation(site, state, other).value(frame_);
    return std::isnan(value) ? work_out_in_full(site, self, other) : value;
  }
  /// Of a unit's kit.
  double value_for(const Operand& operand, int unit) {
    if (operand.is_constant()) return operand.constant;
    const Hindsight hindsight{*this};
    return work_out(operand.site, unit, nobody);
  }
  /// Each throws BadInput for a value that will not do.
  int count_of(const Operand& operand, int unit, int other, double most);
  double seconds_of(const Operand& operand, int unit, bool may_be_zero);
  [[gnu::always_inline]] Blows& blows_of(int site, int unit, int other) {
    const MadeBlows& made = blows_[static_cast<std::size_t>(site)];
    Blows* known = made.each.empty() ? nullptr : made.each[made.versions.of(state, other)].get();
    return known != nullptr ? *known : make_blows(static_cast<std::size_t>(site), unit, other);
  }

  // Health and statuses: changes.cpp
  [[gnu::always_inline]] double health_after(int unit, double change) {
    const double after = state.health(unit) + change;
    if (!is_whole_number(after)) return healed_or_tidied(unit, change);
    if (change <= 0) return std::max(0.0, after);
    const Operand& most = kit(unit).max_health;
    return most.is_constant() ? std::min(after, std::max(state.health(unit), most.constant))
                              : healed_or_tidied(unit, change);
  }
  /// What is left of a change under the unit's ceiling, if it can change at all.
  [[gnu::always_inline]] double allowed(int unit, double change) {
    return all_can_fall && change <= 0 ? change : allowed_in_full(unit, change);
  }
  bool can_fall(int unit) const {
    return all_can_fall || (kit(unit).never_falls.is(0) && cannot_fall_ != state.side_of(unit));
  }
  [[gnu::always_inline]] void set_health(int unit, double health) {
    const double before = std::exchange(*state.record(unit), health);
    state.note_change(unit);
    if ((before > 0) == (health > 0)) return;
    state.note_fall_or_rise(unit);
    if (narrator != nullptr || program.falling != 0) note_fall_or_rise(unit);
  }
  /// Takes damage off a unit that can fall, and gives whether it still stands.
  [[gnu::always_inline]] bool wound(int unit, double damage) {
    double& health = *state.record(unit);
    const double left = health - damage;
    if (left <= 0 || !is_whole_number(left) || state.is_large) return wound_in_full(unit, damage);
    health = left;
    ++state.version;
    return true;
  }
  /// With a side, the change is that side's draft until the moment lands.
  [[gnu::always_inline]] void change_health(int unit, double change, std::optional<Side> drafted_by) {
    if (change == 0) return;
    if (!drafted_by) return set_health(unit, health_after(unit, change));
    *draft_of(unit, *drafted_by) += change;
    state.note_change(unit);
  }
  [[gnu::always_inline]] void set_status(int record, std::size_t word, double value,
                                         std::optional<Side> drafted_by) {
    (drafted_by ? draft_of(record, *drafted_by) : state.record(record))[word] = value;
    if (drafted_by) state.has_drafted_statuses = true;
    state.note_change(record);
  }
  /// The record that holds a status of a unit or, with `is_of_enemy`, of the side that it fights.
  int record_of(Holder holder, int unit, bool is_of_enemy) const {
    if (holder == Holder::unit) return unit;
    return Layout::record_of(holder, is_of_enemy ? opponent(state.side_of(unit)) : state.side_of(unit));
  }
  void land();

  const Program& program;
  State state;
  const Instruction* next = nullptr;
  int self = 0;
  int target = nobody;
  bool sees_drafts = true;
  bool has_struck = false;  ///< In this step.
  double spins = 0;         ///< Of the ruleset's loops, in this round.
  const bool all_can_fall;
  Chooser chooser;
  Terms terms;
  Aims aims;
  Turns turns;
  Volleys volleys;
  /// A row for each site. The first serves all those of a fight with too many entries, and so stays empty.
  std::vector<QuickAttack> quick_attacks;
  QuickAttack::Tables quick_tables;

  // What it adds up, and who hears of it.
  Progress progress;
  std::vector<double> counters;
  Narrator* narrator = nullptr;
  Player::BlowListener listener;
  std::optional<LastBlow> last_blow;

 private:
  static const Instruction stopped;

  struct MadeBlows {
    Versions versions;
    std::vector<std::unique_ptr<Blows>> each;
  };

  /// A copy of a record as one side's drafts leave it.
  struct Seen {
    int record = nobody;
    Side by = Side::attacker;
    std::size_t version = 0;

    bool operator==(const Seen&) const = default;
  };

  [[gnu::always_inline]] void plain_frame(int unit, int other) {
    double* const records = state.records;
    const auto width = static_cast<std::ptrdiff_t>(state.width);
    frame_.self = unit;
    frame_.target = other;
    frame_.self_record = records + unit * width;
    frame_.target_record = records + other * width;
    frame_.shared = records;
    frame_.locals = state.locals;
    frame_.random = chooser.random();
  }
  [[gnu::always_inline]] double work_out(int site, int unit, int other) {
    const double value = run_code(site, unit, other);
    return std::isnan(value) ? work_out_in_full(site, unit, other) : value;
  }
  double run_code(int site, int unit, int other);
  [[gnu::noinline]] double run_code_on_drafts(int site);
  [[gnu::noinline]] double work_out_in_full(int site, int unit, int other);
  static void clear_unset(const Instruction& call, double* locals) {
    for (int slot = call.third; slot < call.aside->locals; slot += 4) std::fill_n(locals + slot, 4, 0.0);
  }
  [[gnu::cold]] void check_depth(const Instruction& call) const;
  [[gnu::noinline]] bool wound_in_full(int unit, double damage);
  double allowed_in_full(int unit, double change);
  void land_statuses(int unit);
  double* draft_of(int record, Side by);
  Blows& make_blows(std::size_t site, int unit, int other);
  void show_drafts();
  const double* drafted(int record, Side by, std::size_t scratch);
  double healed_or_tidied(int unit, double change);
  void note_fall_or_rise(int unit);

  const Instruction* code_;
  std::optional<Side> cannot_fall_;

  std::size_t last_step_ = 0;
  Frame frame_;
  std::vector<MadeBlows> blows_;
  std::array<Seen, 2 + Layout::shared_records> seen_{};
  std::vector<double> seen_words_;
  std::vector<std::pair<int, double>> landing_;
};

}  // namespace battlecalc::battle
