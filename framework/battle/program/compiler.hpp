#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/battle/program/program.hpp"
#include "framework/battle/rules/opening.hpp"

namespace battlecalc::battle {

/// What the compiler has found that a fight may do. What it never does is folded away, so a pass that finds
/// more is made again.
struct Findings {
  std::vector<bool> changes;  ///< By status.
  bool moves = false;         ///< Or summons.
  bool benches = false;
  bool provokes_allies = false;  ///< A blow that sets off reactions may be aimed at either side.
  std::vector<std::pair<Entry, const Term*>> summons{};  ///< New kinds, each with its health.
  std::map<int, double> health_of{};                     ///< By the entry of a summoned kind.
  bool are_new = false;
};

/// Writes the instructions of one program. Steps are its only callers.
class Compiler {
 public:
  using Label = int;

  Compiler(Program& its_program, const Opening& opening, Findings& findings);

  /// Writes the whole fight.
  void compile(const Steps& fight);
  /// Nothing is written where no fight can come.
  void operator()(const Steps& steps) {
    if (steps && is_reachable_) steps(*this);
  }

  // What is known here.
  const Setting& setting() const { return *setting_; }
  const std::shared_ptr<const Setting>& shared_setting() const { return setting_; }
  /// The setting holds until the `block` around it ends.
  void change(const std::function<void(Setting&)>& changes);
  void block(const Steps& steps);
  /// The same for steps that write nothing, wherever it is.
  void suppose(const Steps& steps);
  void within(const std::function<void(Setting&)>& changes, const Steps& steps);
  void know(std::size_t slot, std::optional<double> value);
  /// With `self` as one of these entries, and no target.
  void become(std::span<const int> entries);
  Side side() const { return program.cast[setting().self.front()].side; }
  /// Where `self` is of one entry.
  Kit& own_kit() const { return program.kits[static_cast<std::size_t>(setting().self.front())]; }
  std::span<const int> keep(std::vector<int> entries) {
    return *program.entry_lists.insert(std::move(entries)).first;
  }
  std::span<const int> entries_of(Side side) const { return by_side_[side]; }
  std::span<const int> every_entry() const { return every_entry_; }
  formula::Binding binding(std::span<const int> target) const;

  // Terms.
  Traits traits(const Term& term) const;
  Operand operand(const Term& term) { return operand(term, traits(term)); }
  Operand operand(const Term& term, const Traits& traits);
  Operand operand(const std::optional<Term>& term, double otherwise) {
    return term ? operand(*term) : Operand{otherwise};
  }
  /// A site even for a constant, if that has a `fault`, so that a fight that comes to it can say where.
  Operand checked(const Term& term, const std::function<std::string(double)>& fault);

  // Instructions.
  Label label();
  void place(Label label);
  /// For a label that only later instructions jump to.
  Label place_loop();
  /// `traits` are those of all that it works out besides its `value`.
  void emit(Instruction instruction, const Traits& traits = {});
  void branch(Instruction instruction, Label to, const Traits& traits = {});
  void jump(Label to);
  /// `instruction.first` becomes the place of these labels among the program's tables.
  void table(Instruction instruction, const std::vector<Label>& labels);
  /// Writes the steps once for each side that `self` may be of or, with `by_entry`, for each entry.
  void split(bool by_entry, const Steps& steps);
  /// The routine that runs these steps in that setting, which is written once.
  int routine(const Procedure& procedure, Setting setting);
  bool is_reachable() const { return is_reachable_; }

  // Room in the state.
  /// Words of each record, which are the same for the same key.
  std::size_t words(const void* owner, std::size_t index, std::size_t count = 1);
  /// The word of a status that is set here, to `value` if that is known. It is 0 if this changes nothing.
  std::size_t word_to_set(std::size_t status, std::span<const int> whose, std::optional<double> value);
  void need(bool Findings::* feature);
  bool has(bool Findings::* feature) const { return findings_.*feature; }
  /// The entry of a summoned kind, or -1 until the next pass.
  int summoned(Unit unit, const Term& health);
  std::size_t counter(Counter::Kind kind, const std::string& name, std::size_t order);

  Program& program;
  const Rules& rules;
  const Opening& opening;
  std::map<std::string, std::vector<bool>, std::less<>> handlers;  ///< By event, and then by entry.
  bool has_moments = false;
  Label wave_over = 0;
  Label leaving = 0;  ///< The end of the routine that is being written.

 private:
  using RoutineKey = std::tuple<const Procedure*, const int*, const int*, std::vector<std::optional<double>>,
                                Timing, bool, bool, const ActionRules*, const Term*>;

  using TraitsKey = std::tuple<const formula::Expr*, const int*, const int*, std::size_t,
                               std::vector<std::optional<double>>>;

  Traits traits_of_formula(const formula::Formula& written) const;
  Traits traits_of_policy(const Term& term) const;
  void write_routine(std::size_t index, const Steps& steps);
  // layout.cpp
  void lay_out_statuses();
  void make_kits();
  void make_start();
  std::vector<double> record_of(double health, std::span<const double> statuses, Holder holder) const;
  // link.cpp
  void link();

  Findings& findings_;
  std::shared_ptr<const Setting> setting_ = std::make_shared<const Setting>();
  PerSide<std::span<const int>> by_side_;
  std::span<const int> every_entry_;
  bool is_reachable_ = true;
  std::size_t locals_ = 0;  ///< Of the routine that is being written.
  std::vector<int> labels_;
  std::vector<bool> is_used_;
  std::map<RoutineKey, int> routines_;
  /// By the formula, the entries of `self` and `target`, and the locals.
  mutable std::map<TraitsKey, Traits> traits_;
  std::deque<Setting> settings_;  ///< By routine.
  std::map<std::pair<const void*, std::size_t>, std::size_t> words_;
  std::map<std::tuple<int, Counter::Kind, std::string>, std::size_t> counters_;
};

/// The entries that are of this side.
std::vector<int> on_side(const Cast& cast, std::span<const int> entries, Side side);

}  // namespace battlecalc::battle
