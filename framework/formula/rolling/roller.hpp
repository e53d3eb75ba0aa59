#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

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
    std::vector<double> worths{};            ///< Of those in `counted`, once linked, if they are constants.
    std::vector<const Operation*> bodies{};  ///< `each`, once linked.
  };

  const Instruction& operator[](NodeId node) const { return code_[node]; }

  std::vector<NodeId> operands_of(const Instruction& instruction) const;

  /// Makes these ready to run on boards like this one. Nothing can be added afterwards.
  void link(std::span<const NodeId> roots, const Board& board);
  const Operation& operation(NodeId id) const { return *linked_[id]; }
  /// A root as a formula by itself, which gives NaN where it has a mistake, or would roll with no generator.
  const Operation& guard(NodeId root, bool rolls);
  bool needs_target() const { return needs_target_; }

  void begin() {
    failed_ = false;
    ++run_;
  }
  [[gnu::always_inline]] static double value(const Operation& operation, const Frame& frame) {
    return operation.form == Form::constant ? operation.high : operation.value(frame);
  }
  double value(NodeId id, const Frame& frame) const { return value(operation(id), frame); }
  /// Makes a named roll now. A mistake in it counts only if it is used.
  void try_now(NodeId node, const Frame& frame);
  /// Whether a formula has had no value since `begin`.
  bool failed() const { return failed_; }

  Blow blow{};  ///< As much of the attack as is settled.

 private:
  friend class Specialiser;
  class Linker;
  struct Runs;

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

  // What every run looks at comes first.
  std::uint64_t run_ = 0;
  bool failed_ = false;
  bool needs_target_ = false;
  std::vector<Slot> slots_;

  std::vector<Operation> operations_;
  std::vector<std::vector<Move>> moves_;
  std::vector<Instruction> code_;
  std::vector<const Operation*> linked_;  ///< By instruction.
  std::vector<Distribution> dice_;
  std::vector<DiceTable*> tables_;  ///< Of those, once linked.
  std::vector<LookUp> look_ups_;
  std::vector<Pool> pools_;
  std::vector<Over> loops_;
  std::vector<double> facts_;  ///< For each `by_entry`, a value for each entry.
  std::map<std::pair<double, double>, const DiceTable*> held_dice_;
  std::vector<double> its_;  ///< By `Who`.
  std::vector<double> faces_;
};

}  // namespace battlecalc::formula
