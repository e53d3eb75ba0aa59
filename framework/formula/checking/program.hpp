#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "framework/formula/board/board.hpp"
#include "framework/formula/parsing/source.hpp"

namespace battlecalc::formula {

/// An expression's place in its program. Operands come before what uses them.
using ExprId = std::size_t;

/// What an expression gives. All are held as numbers: a condition is 0 or 1, a unit is its number plus 1,
/// and the rest have their codes in a Catalog.
enum class Kind {
  number,
  condition,
  word,
  unit,
  record,
  list,
  dice,     ///< Not yet rolled.
  unknown,  ///< After a mistake. It fits anywhere, so that one mistake is reported once.
};

/// A kind, with what is known of its values.
struct Shape {
  Kind kind = Kind::number;
  std::shared_ptr<const Field> field{};  ///< As it was declared, which gives its options or its fields.
  std::shared_ptr<const Shape> item{};   ///< Of a list. Null for `[]`, which fits any.

  Shape() = default;
  Shape(Kind its_kind) : kind(its_kind) {}
  explicit Shape(const Field& declared);
  static Shape list_of(const Shape& item);
};

enum class Op : std::uint8_t {
  constant,
  // What the scenario supplies.
  stat,
  rule,      ///< `slot` is 1 for the one of this name of `who`'s side.
  datum,     ///< A record that the ruleset names.
  is_given,  ///< Whether the scenario gives an optional stat.
  is_attacker,
  entry,  ///< Its number in its side's list, from 1.
  is_bystander,
  is_summoned,
  // What the fight supplies.
  health,
  status,
  shared,  ///< A status of `who`'s side, or of the fight.
  is_benched,
  unit,
  place,
  clock,
  local,
  it,  ///< An item of a list that is being gone over.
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
  mean,
  over,  ///< Joins what its operand gives for each `it`: of a group, or of its second operand.
  // Only in compiled code.
  counted,   ///< `over`, where the operand is the same for all the units of an entry.
  by_entry,  ///< A stat of a unit that may be of several entries.
  self_word,
  target_word,
  ceil,  ///< Of a Move.
  invalid,

  // Of one number.
  floor,
  round,
  abs,
  sqrt,
  exp,
  ln,
  // Of one value, by way of the catalog.
  length,
  sorted,
  singleton,
  mean_of_dice,
  // Of two.
  item,
  head,  ///< The first so many items.
  tail,  ///< All but those.
  contains,
  concatenate,
  remove,
  // Of two numbers.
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
  dice_of,  ///< The dice that a stat or a field holds.
  uniform,
  uniform_whole,
  chance,
  repeat,
  drawn,  ///< From a table, in compiled code.
};

constexpr bool takes_one_value(Op op) { return op >= Op::floor && op <= Op::mean_of_dice; }
constexpr bool takes_two_values(Op op) { return op >= Op::item && op <= Op::equal; }
constexpr bool needs_catalog(Op op) { return op >= Op::length && op <= Op::remove; }
constexpr bool is_roll(Op op) { return op >= Op::dice; }

/// A way to turn a pool of dice into a number.
enum class Keep { total, highest, lowest, nth_highest, count_at_least };

struct Reading {
  Keep keep;
  ExprId parameter;  ///< How many to keep, which one, or the face to reach.
  std::size_t slot;
};

/// What a formula names before a dot. `it` is the first of as many as there are loops inside one another.
enum class Who { self, target, attacker, defender, it };

constexpr Who next_it(Who outer) { return outer < Who::it ? Who::it : Who{static_cast<int>(outer) + 1}; }

inline std::uint64_t& bits_of(Reads& reads, Who who) {
  return who == Who::self ? reads.self : (who == Who::target ? reads.target : reads.others);
}

/// How `count_of` and its kin go over units or items.
struct Loop {
  enum class Of { group, unit, list };

  Of of = Of::group;
  Group group{};
  Who it = Who::it;
  /// An operation on two values; or `it`, for the first unit or item with the greatest value.
  Op join = Op::add;

  /// The result where there is nothing to go over.
  double of_none() const { return join == Op::multiply ? 1 : 0; }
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
  Shape shape{};
  Who who = Who::self;       ///< Whose stat or status it is, or whom a let has as `self`.
  Who other = Who::target;   ///< Whom a let has as `target`.
  bool is_of_enemy = false;  ///< Of a side's rule or status: it is that of the side that `who` fights.
  Chance chance = Chance::none;
  Again again = Again::never;
  Loop loop{};
  bool is_in_loop = false;  ///< Of a let: it may differ from one `it` to the next.
  int depth = 1;
  double number = 0;
  std::size_t slot = 0;  ///< Where a let or reading is kept, or which status or local this is.
  std::vector<ExprId> operands{};
  std::string name{};               ///< Of a stat, rule, metric, table or let.
  std::vector<double> keys{};       ///< Of a table's rows, in rising order if they are numbers.
  std::vector<Reading> readings{};  ///< Of a let that names a pool.
  std::vector<ExprId> rolls{};      ///< Named rolls to make here, where all their uses meet.
  std::size_t passage = 0;
  Span span{};

  Kind kind() const { return shape.kind; }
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
  std::vector<Mention> mentions{};
  std::vector<Choice> choices{};
};

/// Formulas with every name resolved. It never changes once built, so threads may share it.
struct Program {
  std::vector<Expr> exprs;
  std::vector<Passage> passages;
  std::shared_ptr<const Words> words;  ///< Those of the whole ruleset.
  std::size_t slots = 0;
  bool stands_alone = false;  ///< It is no part of a ruleset, so it has no sides.
  /// The named rolls that several parts of an attack see, by when they can be made.
  std::map<Stage, std::vector<ExprId>> shared_rolls;
  std::vector<std::size_t> shared_slots;  ///< Where their values go, in the order of `Frame::roll`.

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

/// What the scenario says for a `stat`, a `rule` or any other fact of an entry, such as a status that never
/// changes. It is empty if the scenario leaves that out.
std::optional<double> fact_of(const Expr& expr, const Cast& cast, int whose, Catalog& catalog);

}  // namespace battlecalc::formula
