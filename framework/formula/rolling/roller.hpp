#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "framework/chance/alias_table.hpp"
#include "framework/chance/die.hpp"
#include "framework/formula/checking/program.hpp"
#include "framework/formula/rolling/operation.hpp"
#include "framework/formula/running/arithmetic.hpp"
#include "framework/model/strike.hpp"

namespace battlecalc::formula {

using NodeId = std::uint32_t;

/// What is left of an expression once the stats are known. `op` says what the three numbers are.
struct Instruction {
  Op op = Op::constant;
  NodeId first = 0;
  NodeId second = 0;
  NodeId third = 0;
  double value = 0;
};

/// Runs the code of some formulas, and rolls each die that it comes to. Its operations point to it, so it
/// never moves.
class Roller {
 public:
  Roller() = default;
  Roller(const Roller&) = delete;
  Roller& operator=(const Roller&) = delete;

  /// Whole values and their chances, drawn in one go.
  struct Table {
    explicit Table(const Distribution& its_values);
    void add_sums(std::size_t draws);
    [[gnu::always_inline]] double draw(Random& random) const { return values[alias.pick(random)]; }

    Distribution distribution;
    std::vector<double> values;
    AliasTable alias;
    std::vector<Table> sums;  ///< Of one draw, two and so on, as far as they have been needed.
  };

  struct LookUp {
    Op fits;
    std::vector<double> keys;
    std::vector<NodeId> cells;  ///< One for each key, and one for any other.
    std::vector<const Operation*> by_code{};
  };

  struct Question {
    Keep keep;
    NodeId parameter;
  };

  struct Pool {
    NodeId count;
    NodeId sides;
    NodeId rethrown;  ///< The highest face that is thrown again.
    bool explodes;
    std::vector<Question> questions;
    std::uint32_t first_slot;  ///< Of the answers.
  };

  struct Over {
    static constexpr NodeId nothing = UINT32_MAX;  ///< For an entry that adds nothing.

    Loop loop;
    Who asker;
    Side side;                     ///< The asker's.
    NodeId source = 0;             ///< The list, or the unit.
    std::vector<NodeId> each{};    ///< By entry, or one for a list.
    std::vector<int> counted{};    ///< The entries that add something.
    std::uint32_t first_slot = 0;  ///< The lets from here to `last_slot` are worked out anew for each `it`.
    std::uint32_t last_slot = 0;
    bool is_of_conditions = false;
    std::vector<const Operation*> bodies{};  ///< `each`, once linked.
  };

  const Instruction& operator[](NodeId node) const { return code_[node]; }

  std::vector<NodeId> operands_of(const Instruction& instruction) const;

  /// Makes these ready to run on boards like this one. Nothing can be added afterwards.
  void link(std::span<const NodeId> roots, const Board& board);
  /// A root as a formula by itself, which gives NaN where it has a mistake, or would roll with no generator.
  const Operation& guard(NodeId root, bool rolls);
  bool needs_target() const { return needs_target_; }

  void begin() {
    failed_ = false;
    ++run_;
  }
  [[gnu::always_inline]] double value(NodeId id, const Frame& frame) const {
    const Operation& node = *linked_[id];
    return node.form == Operation::Form::constant ? node.high : node(frame);
  }
  /// Makes a named roll now. A mistake in it counts only if it is used.
  void try_now(NodeId node, const Frame& frame);
  /// Whether a formula has had no value since `begin`.
  bool failed() const { return failed_; }

  Blow blow{};  ///< As much of the attack as is settled.

 private:
  friend class Specialiser;
  class Linker;
  struct Runs;

  struct Slot {
    double value = 0;
    std::uint64_t run = 0;  ///< In which it was worked out.
  };

  double run_rarer(const Instruction& instruction, const Frame& frame);
  double roll(const Instruction& instruction, const Frame& frame);
  void read_pool(const Pool& pool, const Frame& frame);
  double repeat(const Instruction& instruction, double times, const Frame& frame);
  double roll_held(const Instruction& instruction, const Frame& frame);
  int unit_of(Who who, const Frame& frame) const {
    if (who <= Who::target) return who == Who::self ? frame.self : frame.target;
    if (who >= Who::it) return static_cast<int>(its_[static_cast<std::size_t>(who)]) - 1;
    return frame.board->leader(who == Who::attacker ? Side::attacker : Side::defender);
  }
  double over(const Over& over, const Frame& frame);
  double counted(const Over& over, const Frame& frame);
  void forget(std::uint32_t first_slot, std::uint32_t last_slot);
  double fail() {
    failed_ = true;
    return 0;
  }
  double checked(double result) { return is_usable(result) ? result : fail(); }

  std::vector<Instruction> code_;
  std::vector<Operation> operations_;
  std::vector<const Operation*> linked_;  ///< By instruction.
  bool needs_target_ = false;
  std::vector<Table> tables_;
  std::vector<LookUp> look_ups_;
  std::vector<Pool> pools_;
  std::vector<Over> loops_;
  std::vector<double> facts_;  ///< For each `by_entry`, a value for each entry.
  std::map<std::pair<double, double>, Table> held_dice_;

  std::vector<double> its_;  ///< By `Who`.
  std::vector<Slot> slots_;
  std::vector<double> faces_;
  std::uint64_t run_ = 0;
  bool failed_ = false;
};

}  // namespace battlecalc::formula
