#pragma once

#include <cstdint>
#include <vector>

#include "framework/battle/machine/machine.hpp"
#include "framework/battle/walk/symmetry.hpp"

namespace battlecalc::battle {

/// Turns a machine's state into the few numbers by which the engines tell states apart, and back again.
/// A key is the number of its *control*, which is all of the block but the listed units' records, and then
/// the number of each side's records. A duel's records are so short that its key holds them in full,
/// unless they hold choices.
class StateKeys {
 public:
  explicit StateKeys(Machine& machine);

  /// Adds the key to `key`. It first tidies the machine's state, in ways that cannot matter.
  void save(std::vector<double>& key);
  void load(StateView key);
  bool is_at(StateView key, int instruction) const {
    return key[0] >= 0 &&
           controls_[static_cast<std::uint32_t>(key[0])][State::instruction_word] == instruction;
  }
  bool is_over(StateView key) const { return is_at(key, program_.halt); }
  std::size_t bytes() const { return controls_.bytes(); }

  std::size_t swapped = 0;  ///< How often two units have changed places.

 private:
  void forget_dead_locals();
  void forget_the_fallen();
  void swap_units(const Entry& entry, Symmetry::Swaps swaps);
  void swap_the_doomed();
  void reduce_clock();

  Machine& machine_;
  State& state_;
  const Program& program_;
  Symmetry symmetry_;
  bool holds_records_;
  Interner controls_;
  std::vector<double> words_;
};

}  // namespace battlecalc::battle
