#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "framework/formula/source.hpp"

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
  // Of one number.
  floor,
  round,
  abs,
  sqrt,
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
};

constexpr bool takes_one_number(Op op) { return op >= Op::floor && op <= Op::ln; }
constexpr bool takes_two_numbers(Op op) { return op >= Op::add && op <= Op::equal; }
constexpr bool is_roll(Op op) { return op >= Op::dice; }

/// A way to turn a pool of dice into a number.
enum class Keep { total, highest, lowest, nth_highest, count_at_least };

struct Reading {
  Keep keep;
  ExprId parameter;  ///< How many to keep, which one, or the face to reach.
  std::size_t slot;
};

struct Expr {
  Op op = Op::constant;
  Kind kind = Kind::number;
  bool of_target = false;
  bool rolled = false;    ///< It or an operand has chance of its own, even once its `rolls` are made.
  bool random = false;    ///< It is `rolled` or has `rolls`, so it has a distribution and not a value.
  bool varies = false;    ///< It depends on a named roll that has been made.
  bool has_dice = false;  ///< There is a roll somewhere under it, named or not.
  bool is_held = false;   ///< A let whose roll is made beforehand and held in its slot.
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
  std::vector<ExprId> shared_rolls;       ///< The named rolls that several parts of an attack see.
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
