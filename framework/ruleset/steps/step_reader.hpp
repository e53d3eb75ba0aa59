#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "framework/ruleset/combat/combat.hpp"

namespace battlecalc::reading {

namespace steps = battle::steps;

/// Reads the formulas and the steps of one action or procedure, and keeps the names that they give.
class StepReader {
 public:
  /// `name` goes before each key in messages.
  StepReader(Combat& its_combat, Scope its_scope, std::string name);

  /// A list of steps, or one. The names that they give hold until its end.
  Steps read(const Node* node);
  /// The same for the steps that `write` adds.
  Steps block(const std::function<void()>& write);
  /// Adds what one item of a list says. An effect's `when` has been settled already.
  void read_step(const Node& node, bool is_effect = false);
  void add(Steps step) { steps_.push_back(std::move(step)); }
  /// Adds steps that are taken only if the formula holds.
  void add_if(const std::string& condition, const std::function<void()>& write);

  Written written(const Node& node);
  /// A formula that stands for what the current step says. Mistakes in it point at that step.
  Written written(std::string text);
  Formula bind(const Written& formula, const Need& need) {
    return bind_alone(formula, need, compilation, scope);
  }
  /// Empty if there is no node.
  std::optional<Term> term(const Node* node, const Need& need);
  Term term(std::string text) { return Term{bind(written(std::move(text)), any_value)}; }

  /// The slot of a new name.
  std::size_t declare(std::string name, Shape shape);
  /// Works a value out now, and gives a name for it. Without a name, one is made up.
  std::string let(const Formula& value, std::string name = {});
  /// Sets a status, such as `target.rage`, or a name that `let` gave.
  void set(const std::string& place, const Written& value, const Location& where);
  void set(const std::string& place, std::string formula) { set(place, written(std::move(formula)), where_); }

  /// For `--explain`. `slot` has the value, once that has been named.
  void show_working(const std::string& label, const Term& value, std::optional<std::size_t> slot = {}) {
    add(steps::show_working(label, value, slot, combat.rules.is_told_in_own_words()));
  }

  void mistake(std::string message, const Location& where) {
    compilation.problems.add(std::move(message), where);
  }
  void point_at(const Location& where) { where_ = where; }

  static inline const Need any_value{Kind::unknown, Stage::before_crit, true};
  static inline const Need any_number{Kind::number, Stage::before_crit, true};
  static inline const Need any_condition{Kind::condition, Stage::before_crit, true};

  Combat& combat;
  Compilation& compilation;
  Scope scope;
  BlowNodes parts;  ///< Of the blow that the step `attack` makes.
  bool attacks = false;
  bool is_lowering = false;  ///< These steps keep a condition, and are not the author's.
  bool is_at_once = false;
  /// By slot: whether a name that may be set ever is.
  std::map<std::size_t, std::shared_ptr<bool>> changes;

 private:
  void set_status(std::size_t index, const std::string& owner, const Written& value, const Location& where);

  std::string name_;
  Location where_;
  std::vector<Steps> steps_;
};

/// One kind of step: its key, the keys that may go with it, and how to read it.
struct StepKind {
  std::string_view key;
  std::vector<std::string> companions;
  /// `value` is null, for a step that is only its key.
  void (*read)(StepReader& reader, const Node& value, const Section& step);
  std::string_view words;  ///< For `describe`, with its value in the gap. Two gaps take each key and value.
  std::string (*value_words)(const Node& value) = nullptr;  ///< Unless `value_in_words` will do.
  std::string_view holds{};                                 ///< As for a `Key`.
};

/// Every kind: kinds.cpp
std::span<const StepKind> step_kinds();

// words.cpp
/// Steps for `describe`, each on a numbered line of its own after a line break.
std::string outline_of(const Node& steps);
/// The same within a sentence.
std::string steps_in_words(const Node& steps);
/// A formula, or a list or map of them, on one line.
std::string value_in_words(const Node& value);
// The same for values of other kinds.
std::string claim_in_words(const Node& condition);
std::string units_in_words(const Node& units);
std::string items_in_words(const Node& each);
std::string conditions_in_words(const Node& conditions);
std::string draw_in_words(const Node& draw);
std::string newcomer_in_words(const Node& summoned);

// step_reader.cpp
/// `self.x: +1` sets, though `changes` adds.
void doubt_leading_plus(const Node& entry, Compilation& compilation);

// targets.cpp
/// Whether the value of `for` is `{name: list}`, and no target.
bool names_an_item(const Node& value);
/// Whose `target` it is. A step goes over all its units unless it picks among them.
enum class Aimer { plain_attack, action, step };
Aiming read_aiming(const Node& node, Aimer aimer, StepReader& reader);
/// `{most: x}` or `{least: x}`.
std::optional<battle::Ranking> read_ranking(const Section& section, StepReader& reader);

// combat/actions.cpp
void add_blow(ReadBlow blow, StepReader& reader);
void read_choose(StepReader& reader, const Node& value, const Section& step);
/// The name and the list of `{name: list}`.
std::optional<std::pair<std::string, Formula>> read_each(const Node& node, StepReader& reader);

// conditions.cpp
void read_give(StepReader& reader, const Node& value, const std::string& whom);
void read_clear(StepReader& reader, const Node& value, const std::string& whom);
void clear_condition(StepReader& reader, const Condition& condition, const std::string& whom);
// These three are for a trigger of the unit that has it.
void each_stack(StepReader& reader, const Condition& condition, const std::function<void()>& visit);
void count_down(StepReader& reader, const Condition& condition);
void expire(StepReader& reader, const Condition& condition);

// procedures.cpp, piles.cpp and summons.cpp
void read_run(StepReader& reader, const Node& value, const Section& step);
void read_draw(StepReader& reader, const Node& value, const Section& step);
void read_summon(StepReader& reader, const Node& value, const Section& step);

}  // namespace battlecalc::reading
