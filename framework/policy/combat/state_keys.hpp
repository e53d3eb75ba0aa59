#pragma once

#include <vector>

#include "framework/model/interner.hpp"
#include "framework/policy/combat/symmetry.hpp"

namespace battlecalc::combat {

/// Turns a fight's state into the few numbers by which the engines tell states apart, and back again.
/// A key is the number of its *control*, which is all but the units' records, and then the number of each
/// side's records. A duel's records are so short that its key holds them in full.
class StateKeys {
 public:
  explicit StateKeys(Fight& fight);

  /// Adds the key to `key`. It first tidies the fight's state, in ways that cannot matter.
  void save(State& key);
  void load(StateView key);
  bool is_over(StateView key) const {
    return key[0] >= 0 && controls_[static_cast<std::uint32_t>(key[0])].size() == words_when_over;
  }

  double side_number(Side side);
  /// The control of a fight that is over, and whose clock no longer matters.
  double control_when_over();
  std::size_t bytes() const { return controls_.bytes() + sides_.bytes(); }

 private:
  static constexpr std::size_t words_when_over = 2;

  std::pair<int, int> units_of(Side side) const;
  void tidy();
  void forget_the_fallen();
  void swap_units(const detail::Entry& entry, Symmetry::Swaps swaps);
  void swap_the_doomed(const Task& moment);
  void add_records(Side side, std::vector<double>& words) const;
  void save_control();
  void save_moment();
  void load_control(StateView words);
  double reduced_clock() const;

  Fight& fight_;
  FightState& state_;
  const Lineup& lineup_;
  Symmetry symmetry_;
  bool holds_records_;
  std::vector<std::size_t> ready_words_;
  Interner controls_;
  Interner sides_;
  std::vector<double> words_;
  std::vector<int> order_;
};

}  // namespace battlecalc::combat
