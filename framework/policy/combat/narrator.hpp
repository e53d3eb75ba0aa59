#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "framework/policy/combat/fight.hpp"

namespace battlecalc::combat {

/// Writes down what happens in a fight, by name.
class Narrator {
 public:
  explicit Narrator(const Fight& fight);

  /// `to_self` and `to_target` are what it changes of each one's health.
  void blow(const ActionRules& rules, int unit, int target, const detail::BlowResult& result, double to_self,
            double to_target);
  /// `crossed` have fallen or risen.
  void landed(std::span<const int> crossed);
  void wave_begins();

  FightLog log;

 private:
  void add(std::optional<int> unit, std::string words);
  const std::string& name_of(int unit) const { return log.units[static_cast<std::size_t>(unit)].name; }
  std::string name_of_target(int unit) const { return is_duel_ ? "the target" : name_of(unit); }
  std::string attack_in_words(const ActionRules& rules, int target, const Blow& blow) const;
  std::string effects_in_words(int unit, int target, const Aftermath& aftermath, double to_self,
                               double to_target) const;

  const Fight& fight_;
  bool is_duel_;
  std::size_t settled_ = 0;  ///< The entries before this have their health.
  std::map<int, std::size_t>
      changed_by_;  ///< For a unit, the last of the later entries that changes its health.
  std::vector<double> shown_health_;
};

}  // namespace battlecalc::combat
