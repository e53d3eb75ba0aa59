#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "framework/chance/alias_table.hpp"
#include "framework/chance/die.hpp"
#include "framework/formula/checking/program.hpp"
#include "framework/policy/compiled.hpp"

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
    std::vector<Table> sums;  ///< Of two draws, three and so on, as far as they have been needed.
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

  struct Units {
    struct Part {
      std::size_t entry;
      int first;
      int count;
      NodeId each;
    };

    Op join;
    Side side;
    Group group;
    std::uint32_t whose;
    std::vector<Part> parts{};
    std::uint32_t first_slot = 0;  ///< The lets from here to `last_slot` are worked out anew for each unit.
    std::uint32_t last_slot = 0;
  };

  const Instruction& operator[](NodeId node) const { return code_[node]; }

  void begin(const detail::Frame& frame) {
    frame_ = &frame;
    units_[0] = frame.self;
    units_[1] = frame.target;
    failed_ = false;
    ++run_;
  }
  [[gnu::always_inline]] double value(NodeId node) {
    const Instruction& instruction = code_[node];
    if (instruction.op == Op::constant) return instruction.value;
    if (instruction.op == Op::health) return frame_->target_health;
    if (instruction.op == Op::let && slots_[instruction.second].run == run_)
      return slots_[instruction.second].value;
    return run(instruction);
  }
  /// Makes a named roll now. A mistake in it counts only if it is used.
  void try_now(NodeId node);
  /// Whether a formula has had no value since `begin`.
  bool failed() const { return failed_; }

  Blow blow{};  ///< As much of the attack as is settled.

 private:
  friend class Specialiser;

  struct Slot {
    double value = 0;
    std::uint64_t run = 0;  ///< In which it was worked out.
  };

  double run(const Instruction& instruction);
  template <Op Operation>
  double calculated(const Instruction& instruction);
  double run_rarer(const Instruction& instruction);
  double named(const Instruction& let);
  double cell(const LookUp& table, double key);
  double roll(const Instruction& instruction);
  double throw_die(std::size_t sides, Rethrow rethrow);
  void read_pool(const Pool& pool);
  double repeat(const Instruction& instruction);
  double over_units(const Units& units);
  double by_entry(const Units& units);
  void forget(std::uint32_t first_slot, std::uint32_t last_slot);
  double fail() {
    failed_ = true;
    return 0;
  }

  std::vector<Instruction> code_;
  std::vector<Table> tables_;
  std::vector<LookUp> look_ups_;
  std::vector<Pool> pools_;
  std::vector<Units> groups_;

  const detail::Frame* frame_ = nullptr;
  std::vector<int> units_ = std::vector<int>(static_cast<std::size_t>(Who::it));  ///< By `Who`.
  std::vector<Slot> slots_;
  std::vector<double> faces_;
  std::uint64_t run_ = 0;
  bool failed_ = false;
};

}  // namespace battlecalc::formula
