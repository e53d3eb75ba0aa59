#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "framework/chance/random.hpp"
#include "framework/policy/slots.hpp"

/// What the ruleset language offers a battle beyond a policy's answers: code that rolls a formula for one
/// pair of entries, with their stats folded in, and an account of what it reads.
namespace battlecalc::detail {

/// How much of the fight's clock can matter.
struct ClockUse {
  double last_mark = -1;  ///< The greatest value that it is compared with. Infinite if every value matters.
  double period = 0;      ///< What it is taken modulo, if anything.

  void add(const ClockUse& other);
  /// A reading that no formula can tell from `clock`, now or later, out of as few as can be.
  double reduce(double clock) const;
};

/// What an answer depends on.
struct Reads {
  /// Each has a bit for the health, one for each status, and `Scene::stats_bit`.
  std::uint64_t self = 0;
  std::uint64_t target = 0;
  std::uint64_t others = 0;
  PerSide<bool> standing{};
  bool leaders = false;  ///< Either side's first unit.
  bool fallen = false;   ///< The statuses of the fallen.
  bool ahead = false;    ///< Who is listed before whom.
  bool place = false;
  bool strike = false;
  bool once = false;
  bool clock = false;
  ClockUse clock_use{};

  static constexpr std::uint64_t state_bits = ~Scene::stats_bit;
  static Reads everything();
  /// All that a policy in C++ can read.
  static Reads all_but_the_clock();

  std::uint64_t& of(bool is_self, bool is_target) { return is_self ? self : (is_target ? target : others); }
  void add(const Reads& other);
  /// Whether the answer holds throughout a duel, in which both stand until it is over.
  bool is_fixed_in_a_duel() const {
    return ((self | target | others) & state_bits) == 0 && !clock && !strike && !once;
  }
  /// Whether it holds for any two units of these entries, throughout any fight.
  bool is_fixed() const {
    return is_fixed_in_a_duel() && !standing.attacker && !standing.defender && !ahead && !place;
  }
};

/// The units of one item of a side's list.
struct Entry {
  const Unit* unit;
  Side side;
  int wave;
  int first;  ///< Units are numbered in listed order.
  int count;
  int first_place;
};

/// The part of a fight's state that formulas can read.
struct Board {
  std::vector<double> records;  ///< For each unit: its health, its statuses, and then what its actions keep.
  std::size_t width = 1;
  PerSide<std::vector<int>> standing;  ///< In listed order.
  std::vector<int> standing_in_entry;
  double clock = 0;

  double& word(int unit, std::size_t index) {
    return records[static_cast<std::size_t>(unit) * width + index];
  }
  double word(int unit, std::size_t index) const {
    return records[static_cast<std::size_t>(unit) * width + index];
  }
  double health(int unit) const { return word(unit, 0); }
  bool stands(int unit) const { return health(unit) > 0; }
};

/// What code is made for.
struct Binding {
  const Stats& rules;
  std::span<const Entry> entries;
  int wave;
  int self;  ///< Each is an entry.
  int target;
};

/// What it runs on.
struct Frame {
  const Board* board;
  Random* random;
  int self;  ///< Each is a unit.
  int target;
  double target_health;
  int strike;
  std::span<const double> once;
};

class Code {
 public:
  virtual ~Code() = default;
  /// NaN where the formula has a mistake, which its term can then put into words.
  virtual double run(const Frame& frame) = 0;

  Reads reads;
  bool rolls = false;
  std::optional<double> constant;
};

inline const Aftermath no_aftermath{};

/// One way that a blow goes. It is small, so that many tables of them fit in the processor's nearest cache.
struct BlowResult {
  Blow blow{};
  const Aftermath* aftermath = &no_aftermath;

  bool only_damages() const { return aftermath == &no_aftermath; }
  bool only_harms() const {
    return blow.damage >= 0 && aftermath->self_health <= 0 && aftermath->target_health <= 0 &&
           aftermath->statuses.empty();
  }
};

class BlowCode {
 public:
  virtual ~BlowCode() = default;
  /// Null where a formula has a mistake. Good until the next call.
  virtual const BlowResult* roll(const Frame& frame) = 0;

  Reads reads;
  bool touches_self = false;
  bool sets_status = false;
};

class TermFormula {
 public:
  virtual ~TermFormula() = default;
  /// One of its values, as its author would write it.
  virtual std::string show(double value) const = 0;
  /// For a condition, the chance that it holds.
  virtual double mean(const Context& context) const = 0;
  virtual Distribution distribution(const Context& context) const = 0;
  /// Null if the code would be too long.
  virtual std::unique_ptr<Code> compile(const Binding& binding) const = 0;
  /// Throws BadInput that points at the formula.
  [[noreturn]] virtual void reject(const Context& context, const std::string& cause) const = 0;
};

}  // namespace battlecalc::detail

namespace battlecalc {

/// What a term may come to.
Distribution distribution_of(const Term& term, const Context& context);

/// The mean of a metric's term, or NaN where it has none.
double measure_of(const Term& term, const Context& context);

/// Throws BadInput about a term's value, at its place in a file if it has one.
[[noreturn]] void reject(const Term& term, const Context& context, const std::string& cause);

}  // namespace battlecalc
