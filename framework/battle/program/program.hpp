#pragma once

#include <cmath>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "framework/battle/rules/rules.hpp"

namespace battlecalc::battle {

class Machine;

/// The most strikes in one action, and the most times that a step is repeated.
inline constexpr double max_repeats = 10'000;

/// With more entries than this, code and tables are no longer made for each pair of them.
inline constexpr std::size_t few_entries = 64;

/// What becomes of the falls and reactions that a step causes.
enum class Timing : std::uint8_t {
  free,     ///< They are settled after each strike.
  held,     ///< They wait for the strike that is under way.
  falling,  ///< They join those that are being settled.
  moment,   ///< Nothing even lands until the moment is over.
};

/// What is known, at one place in a program, of every fight that comes there.
struct Setting {
  std::span<const int>
      self{};  ///< The entries that it may be of. They are of one side wherever a term is read.
  std::span<const int> target{};
  std::vector<std::optional<double>> locals = std::vector<std::optional<double>>(action_locals, 0.0);
  Timing timing = Timing::free;
  bool is_aimed = false;  ///< Otherwise `target` is the first enemy that stands.
  bool is_in_trigger = false;
  bool is_split = false;  ///< These steps have been written out for each entry already.
  const ActionRules* action = nullptr;
  const Term* credit = nullptr;
};

/// A term at its place in a program.
struct Site {
  Term term;
  std::shared_ptr<const Setting> setting;
  Traits traits;
};

/// A constant, or a site to work out.
struct Operand {
  double constant = 0;
  int site = -1;

  bool is_constant() const { return site < 0; }
  bool is(double value) const { return is_constant() && constant == value; }
};

/// Where the exact solver's step ends, so that its states are few and each step has one cost in time.
enum class Pause : std::uint8_t {
  never,
  effort,  ///< Before this, if the step has struck or has branched.
  chance,  ///< The same, and this may branch.
  always,
};

enum class Flow : std::uint8_t { next, branch, jump, table, call, leave };

/// The linker passes over an instruction that only sets `target`, if the next one forgets it.
enum class WithTarget : std::uint8_t { may_read, forgets, only_sets };

/// All that most need as they run comes first.
struct Instruction {
  /// Does its work, and gives the instruction to run next.
  using Work = const Instruction* (*)(Machine&, const Instruction&);
  /// The same, but it goes on through so many more. `runs` makes one from the other.
  using Run = const Instruction* (*)(Machine&, const Instruction&, int more);

  Run run = nullptr;
  const Instruction* after = nullptr;  ///< These two are set as the program is linked.
  const Instruction* aside = nullptr;  ///< Where it jumps to, or the start of the routine that it calls.
  Operand value{};
  int first = 0;  ///< These three mean what `run` takes them to.
  int second = 0;
  int third = 0;
  std::uint8_t locals = 0;     ///< Of its routine.
  bool clears_locals = false;  ///< It calls a routine that may read a local that it is not given.
  Flow flow = Flow::next;
  int jump = 0;  ///< A label.
  Pause pause = Pause::never;
  /// It reads nothing of the units but who stands, and changes nothing of them, unless by a plain blow.
  bool is_blind = false;
  /// It does nothing but what its `flow` says, so the linker may pass over it. Such a table is by the entry
  /// of `self`.
  bool only_flows = false;
  WithTarget with_target = WithTarget::may_read;
  std::uint64_t uses = 0;  ///< A bit for each local. Once linked: all that can matter from here on.
  std::uint64_t sets = 0;
  const ActionRules* action = nullptr;  ///< That it is part of, for the log.

  const Instruction* next() const { return after; }
  const Instruction* next_if(bool holds) const { return holds ? after : aside; }
  const Instruction* jump_if(bool holds) const { return next_if(!holds); }
};

/// Each kind of instruction ends with its own jump to the next, which the processor predicts far better than
/// one call in a loop. `more` also bounds the stack, where a compiler does not turn this call into a jump.
template <Instruction::Work Work>
const Instruction* runs(Machine& machine, const Instruction& in, int more) {
  const Instruction* next = Work(machine, in);
  return more == 0 ? next : next->run(machine, *next, more - 1);
}

struct Routine {
  const Procedure* procedure;
  int start = 0;
  std::size_t locals = action_locals;
};

/// An Aiming, made ready.
struct Aim {
  Group group{};
  std::optional<Operand> named{};
  bool names_a_list = false;
  Operand where{1};
  Operand rank{};  ///< The least is picked.
  Operand preferred_rank{};
  double sign = 1;
  double preferred_sign = 1;
  Operand count{1};
  Operand eligible{1};  ///< The action's `when`, where that reads its target.
  Pick pick = Pick::first;
  Side side = Side::attacker;  ///< Of its candidates, if they are of one.
  std::uint8_t posts = 0;      ///< Where they are all the units at some posts of that side.
  bool overkills = false;
  bool is_ordered = true;     ///< The order of several targets can matter.
  bool is_choice = false;     ///< Its first target is a choice.
  bool chooses = false;       ///< So are the others.
  bool takes_chosen = false;  ///< Its first target may have been chosen beforehand.
  bool counts_strikes =
      false;                 ///< Its action may make several, of which only the first is eligible or chosen.
  bool is_standing = false;  ///< Its candidates are all the standing units of one side.
  bool takes_any = false;    ///< Only `pick` says which of those.
  bool is_in_line = false;   ///< It takes those that will do as they come.
  bool has_ladder = false;   ///< A candidate's own record is all that ranks it.
  Traits traits{};
  const ActionRules* action = nullptr;  ///< That it is part of.
};

/// A blow at its place in a program.
struct BlowSite {
  const BlowRules* rules;
  std::shared_ptr<const Setting> setting;
  Reads reads{};
  bool is_attack = false;
  bool provokes = false;     ///< It may set off reactions.
  bool defers_harm = false;  ///< It leaves its harm on the stack, for the triggers that harm sets off.
  std::size_t results = 0;   ///< The first of three locals that take its hit, crit and damage, if any do.
  std::size_t damage_counter = 0;
};

/// One action that a unit may be offered.
struct Offer {
  const ActionRules* action;  ///< Null for doing nothing.
  int position = 0;           ///< In the table that takes it.
  int aim = -1;
  std::optional<double> item{};  ///< Unless it is in a local.
  std::size_t slot = 0;
  Operand prefer{1};
  bool sees_its_target = false;
  std::optional<Operand> worth{};  ///< Times its sign, the greatest is preferred.
  double sign = 1;
  bool sums_worth = false;      ///< Over its targets.
  bool is_last_resort = false;  ///< It is taken, though it is not preferred, if nothing else is.
  bool is_listed = false;       ///< Its side chooses.
  double name = 0;              ///< What `self.action` gives.
  std::size_t item_word = 0;
};

/// How the units of each entry fire, in a moment that may be a volley.
struct VolleyPlan {
  struct Shooter {
    Operand when;
    Operand strikes;
    int aim;
    int blow;
    std::size_t counter;
    bool counts_strikes;
  };

  std::vector<std::optional<Shooter>> shooters{};
  PerSide<Reads> reads{};
};

/// What the rules say of the units of one entry.
struct Kit {
  Operand never_falls{};
  Operand max_health{HUGE_VAL};
  Operand attacks{1};
  Operand follow_ups{};
  Operand initiative{};
  Operand interval{};
  Operand delay{};
  Operand waits_first{};
  double full_health = 0;
  bool reacts = false;
  /// Where all its reactions are one trigger's: the word that counts them, and how many it has.
  struct {
    std::size_t word = 0;
    double most = HUGE_VAL;
  } reactions{};
  bool has_falls = false;                                         ///< Its fall sets off triggers.
  std::uint8_t turn_posts = Group::standing | Group::bystanding;  ///< Where it has a turn.
  std::size_t first_counter = 0;
  struct UnitMeasure {
    std::size_t counter;
    std::size_t total;  ///< Its place among the program's measures.
    Operand value;
  };
  std::vector<UnitMeasure> measures{};
  std::vector<double> fresh{};  ///< The record of a unit that is summoned.
};

struct Counter {
  /// Each listed entry has the first three, in this order.
  enum Kind : std::size_t { survivors, health_left, damage_dealt, action, measure };

  int entry;
  Kind kind;
  std::string name{};
  std::size_t order = 0;
};

/// Where a record counts the uses of an action that has only so many.
struct UseCount {
  std::size_t word;
  Holder holder;
  std::string name;
};

/// Paths that only save time. Tests turn them off, to hold each to the general one.
struct ShortCuts {
  bool volleys = true;
  bool swaps = true;        ///< States that differ only in which of an entry's units is which are one.
  bool known_steps = true;  ///< A duel's order of turns is worked out once, and not in each state.
  bool ladders = true;
  bool lone_blows = true;  ///< Those of one strike land one by one, where none can tell.
};

/// What a program is compiled for.
struct Purpose {
  ShortCuts short_cuts{};
  bool narrates = false;
  bool shows_workings = false;  ///< As it narrates.
};

/// What one pass of the compiler writes.
struct Code {
  struct Wave {
    double limit = HUGE_VAL;
    std::vector<double> ticks{};  ///< The seconds between them, for each trigger of that event.
  };

  Layout layout;
  std::vector<double> start;  ///< The state in which every fight begins.
  std::vector<Instruction> instructions;
  std::vector<int> table_labels;
  std::vector<const Instruction*> tables;
  std::deque<Routine> routines;
  std::deque<Site> sites;
  std::vector<Aim> aims;
  std::vector<BlowSite> blows;
  std::size_t quick_attacks = 0;  ///< How many sites have a QuickAttack for each entry.
  std::vector<Offer> offers;
  std::vector<VolleyPlan> volleys;
  std::vector<std::function<void(Machine&)>> tellings;
  std::vector<Kit> kits;
  std::vector<Wave> waves;
  std::vector<Operand> measures;
  Operand until;
  std::vector<std::pair<int, int>>
      moments_on_self;  ///< The instructions of each in which units act only on themselves.
  std::vector<Counter> counters{{-1, Counter::action}};  ///< The first takes what nobody counts.
  int round_start = 0;
  int wave_over = 0;
  int halt = 0;

  // Words of a record, each 0 if the fight has no need of it.
  std::size_t drafts = 0;  ///< For each side, its change to the health and its new value for each status.
  std::size_t falling = 0;
  std::size_t due = 0;

  std::vector<std::size_t> round_words;     ///< They go back to 0 as a round ends.
  std::vector<std::size_t> cooldown_words;  ///< Each is a time on the clock.
  std::vector<std::size_t> chosen_words;    ///< They hold what has been declared.
  std::vector<std::size_t> unit_words;
  std::vector<UseCount> use_counts;  ///< Only where a side plays its best.
  // Words of the header.
  std::size_t ticks = 0;
  std::size_t held_order = 0;

  bool has_steps = false;  ///< Of the ruleset's own.
  bool has_loops = false;
  bool has_actions = false;  ///< Or triggers.
  bool has_choices = false;
  bool uses_the_fallen = false;

  bool asks_for_groups = false;  ///< A schedule in C++ may have units act at once.
  Traits traits_of_policy;
  std::vector<bool> minds_itself;  ///< By entry: its units have actions that change only themselves.
};

/// A ruleset and a scenario, made ready to fight. It never changes once built, so threads share it.
struct Program : Code {
  Program(std::shared_ptr<const Rules> its_rules, Scenario its_scenario, const Purpose& its_purpose = {});
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  bool is_timed() const { return turns.interval.has_value(); }
  /// Thirds, sevenths, elevenths and thirteenths of a nanosecond are whole ticks.
  double ticks_per_unit() const { return is_timed() ? 9009.0 * Time::ticks_per_second : 1; }
  const Site& site(const Operand& operand) const { return sites[static_cast<std::size_t>(operand.site)]; }
  Traits traits(const Operand& operand) const {
    return operand.is_constant() ? Traits{} : site(operand).traits;
  }
  /// Two units that do nothing but attack each other, so that each one's figures are its side's.
  bool is_bare() const {
    return scenario.is_duel() && !has_actions && !has_steps && rules->attack.target->is_at_enemies() &&
           kits.front().measures.empty() && kits.back().measures.empty();
  }

  std::shared_ptr<const Rules> rules;
  Scenario scenario;
  Purpose purpose;
  Cast cast;
  TurnRules turns;
  formula::Catalog catalog;
  std::deque<Unit> summoned;

  std::set<std::vector<int>> entry_lists;  ///< What settings point to.
};

}  // namespace battlecalc::battle
