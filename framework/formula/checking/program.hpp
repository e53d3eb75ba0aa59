#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "framework/formula/parsing/source.hpp"

namespace battlecalc::formula {

/// An expression's place in its program. Operands come before what uses them.
using ExprId = std::size_t;

/// What an expression gives. All are held as numbers: a condition is 0 or 1, and a word has a code.
enum class Kind {
  number,
  condition,
  word,
  unknown,  ///< After a mistake. It fits anywhere, so that one mistake is reported once.
};

enum class Op {
  constant,
  // What the fight supplies.
  stat,
  choice,
  rule,
  rule_choice,
  is_given,  ///< Whether the scenario gives an optional stat.
  health,
  status,
  is_attacker,
  place,
  clock,
  strike,
  once,
  landed,
  critical,
  damage,
  metric,
  // Names, and choices between operands.
  let,
  reading,  ///< Of the pool of dice that its operand names.
  branch,   ///< If, then, else.
  look_up,  ///< The key, the cell of each row, and perhaps one for other keys.
  tuple,
  // Over a group of units, each of which the operand sees as `it`.
  sum_of,
  min_of,
  max_of,
  // Only in compiled code.
  by_entry,  ///< One of the three above, where the operand is the same for all the units of an entry.
  invalid,
  load,  ///< Takes up a value that was worked out earlier.
  negate,
  // Of one number.
  floor,
  round,
  abs,
  sqrt,
  exp,
  ln,
  // Of two.
  add,
  subtract,
  multiply,
  divide,
  power,
  mod,
  min,
  max,
  less,
  at_most,
  equal,
  // Rolls.
  dice,
  dice_stat,
  dice_rule,
  uniform,
  uniform_whole,
  chance,
  repeat,
  drawn,  ///< From a table, in compiled code.
};

constexpr bool takes_one_number(Op op) { return op >= Op::floor && op <= Op::ln; }
constexpr bool takes_two_numbers(Op op) { return op >= Op::add && op <= Op::equal; }
constexpr bool is_over_units(Op op) { return op >= Op::sum_of && op <= Op::max_of; }
/// How the values of a group's units are joined.
constexpr Op joining(Op op) { return op == Op::sum_of ? Op::add : (op == Op::min_of ? Op::min : Op::max); }
constexpr bool is_roll(Op op) { return op >= Op::dice; }

/// A way to turn a pool of dice into a number.
enum class Keep { total, highest, lowest, nth_highest, count_at_least };

struct Reading {
  Keep keep;
  ExprId parameter;  ///< How many to keep, which one, or the face to reach.
  std::size_t slot;
};

/// A unit that a formula names. `it` is the first of as many as there are groups inside one another.
enum class Who { self, target, attacker, defender, it };

constexpr Who next_it(Who outer) { return outer < Who::it ? Who::it : Who{static_cast<int>(outer) + 1}; }

/// The units that `count_of` and its kin go over. Before the fight, those are all of them.
struct Group {
  enum class Of { allies, enemies, allies_ahead, fallen_allies };

  Of of = Of::allies;
  bool only_standing = true;
  Who it = Who::it;
};

/// Where an expression's chance comes from.
enum class Chance {
  none,
  own,    ///< Rolls that it or an operand makes.
  named,  ///< Only named rolls that have been made.
  both,
  held,  ///< It is a let whose roll is made beforehand, and held in its slot.
};

/// Which dice of a pool are thrown again. For `low`, the last operand is the highest face that is.
enum class Again { never, low, top };

struct Expr {
  Op op = Op::constant;
  Kind kind = Kind::number;
  Who who = Who::self;      ///< Whose stat or status it is, or whom a let has as `self`.
  Who other = Who::target;  ///< Whom a let has as `target`.
  Chance chance = Chance::none;
  Again again = Again::never;
  Group group{};
  int depth = 1;
  double number = 0;
  std::size_t slot = 0;  ///< Where a let or reading is kept, or which status this is.
  std::vector<ExprId> operands{};
  std::string name{};               ///< Of a stat, rule, metric, table or let.
  std::vector<double> keys{};       ///< Of a table's rows, in rising order if they are numbers.
  std::vector<Reading> readings{};  ///< Of a let that names a pool.
  std::vector<ExprId> rolls{};      ///< Named rolls to make here, where all their uses meet.
  std::size_t passage = 0;
  Span span{};

  bool has_dice() const { return chance != Chance::none; }
  /// Whether it has chance left once its `rolls` are made.
  bool is_rolled() const { return chance == Chance::own || chance == Chance::both; }
  /// Whether it has a distribution and not a value.
  bool is_random() const { return is_rolled() || !rolls.empty(); }
  bool uses_named_rolls() const { return chance >= Chance::named; }
};

/// When a formula is worked out, which decides what it can know.
enum class Stage {
  before_fight,  ///< Health and status are as they start.
  before_crit,
  before_hit,
  before_damage,
  after_damage,
};

/// One use of a formula's text, with what each name, look-up and `if` in it came to mean.
struct Passage {
  struct Mention {
    Span span;
    ExprId meaning;
  };
  struct Choice {
    Span span;
    ExprId condition;
    Span then;
    Span otherwise;
  };

  std::shared_ptr<const Source> source;
  std::string why_sampled{};  ///< The reason to give if it needs a draw.
  std::vector<Mention> mentions{};
  std::vector<Choice> choices{};
};

/// Formulas with every name resolved. It never changes once built, so threads may share it.
struct Program {
  std::vector<Expr> exprs;
  std::vector<Passage> passages;
  std::vector<std::string> words;  ///< A word's code is its place here.
  std::size_t slots = 0;
  bool stands_alone = false;  ///< It is no part of a ruleset, so it has no sides.
  /// The named rolls that several parts of an attack see, by when they can be made.
  std::map<Stage, std::vector<ExprId>> shared_rolls;
  std::vector<std::size_t> shared_slots;  ///< Where their values go, in the order of `Context::roll`.

  const Expr& operator[](ExprId id) const { return exprs[id]; }
};

/// One formula of a program.
struct Formula {
  std::shared_ptr<const Program> program;
  ExprId root = 0;
  std::size_t passage = 0;

  const Expr& expr() const { return (*program)[root]; }
  const Source& source() const { return *program->passages[passage].source; }
};

}  // namespace battlecalc::formula
