#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "framework/chance/alias_table.hpp"
#include "framework/chance/die.hpp"
#include "framework/formula/checking/program.hpp"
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

/// Runs the code of some formulas, and rolls each die that it comes to. It allocates nothing as it runs.
class Roller {
 public:
  /// Whole values and their chances, drawn in one go.
  struct Table {
    explicit Table(const Distribution& its_values);
    void add_sums(std::size_t draws);
    double draw(Random& random) const { return values[alias.pick(random)]; }

    Distribution distribution;
    std::vector<double> values;
    AliasTable alias;
    std::vector<Table> sums;  ///< Of one draw, two and so on, as far as they have been needed.
  };

  struct LookUp {
    Op fits;
    std::vector<double> keys;
    std::vector<NodeId> cells;  ///< One for each key, and one for any other.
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
  };

  const Instruction& operator[](NodeId node) const { return code_[node]; }

  void begin(const Frame& frame) {
    frame_ = &frame;
    failed_ = false;
    ++run_;
  }
  /// Of a node that has been laid out.
  [[gnu::always_inline]] double value(NodeId node) {
    const Block& block = blocks_[node];
    return block.begin != block.end ? run(block) : block.constant;
  }
  /// Makes a named roll now. A mistake in it counts only if it is used.
  void try_now(NodeId node);
  /// Whether a formula has had no value since `begin`.
  bool failed() const { return failed_; }

  Blow blow{};  ///< As much of the attack as is settled.

 private:
  friend class Specialiser;

  struct Slot {
    double value = 0;       ///< Only for an answer about a pool.
    std::uint64_t run = 0;  ///< In which it was worked out.
  };

  /// An instruction whose first operand is the result of the step before, and whose second is in `values_`.
  /// A `let` comes before its formula: `first` is its slot, and `second` the steps to skip if it is known.
  struct Step {
    Op op;
    NodeId node;
    NodeId first;
    NodeId second;
  };

  /// The steps that work out one node. What it may not need, such as a branch, has a block of its own.
  struct Block {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    double constant = 0;  ///< If there are no steps.
  };

  double run(const Block& block);
  double run_rarer(const Step& step, double last);
  double cell(const LookUp& table, double key);
  double roll(const Instruction& instruction);
  double throw_die(std::size_t sides, Rethrow rethrow);
  void read_pool(const Pool& pool);
  double repeat(const Instruction& instruction, double times);
  double repeat_afresh(const Instruction& instruction, double times);
  double roll_held(const Instruction& instruction);
  int unit_of(Who who) const;
  double over(const Over& over);
  double counted(const Over& over);
  void forget(std::uint32_t first_slot, std::uint32_t last_slot);
  double fail() {
    failed_ = true;
    return 0;
  }
  double checked(double result) { return is_usable(result) ? result : fail(); }

  std::vector<Instruction> code_;
  std::vector<Step> steps_;
  std::vector<Block> blocks_;  ///< By node.
  std::vector<Table> tables_;
  std::vector<LookUp> look_ups_;
  std::vector<Pool> pools_;
  std::vector<Over> loops_;
  std::vector<double> facts_;  ///< For each `by_entry`, a value for each entry.
  std::map<std::pair<double, double>, Table> held_dice_;

  const Frame* frame_ = nullptr;
  std::vector<double> its_;     ///< By `Who`.
  std::vector<int> units_;      ///< Of the loops that are under way.
  std::vector<double> values_;  ///< By node.
  std::vector<Slot> slots_;
  std::vector<double> faces_;
  std::uint64_t run_ = 0;
  bool failed_ = false;
};

}  // namespace battlecalc::formula
