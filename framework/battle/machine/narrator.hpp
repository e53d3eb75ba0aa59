#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "framework/battle/machine/machine.hpp"

namespace battlecalc::battle {

/// Writes down what happens in a fight, by name.
class Narrator {
 public:
  explicit Narrator(Machine& machine);

  /// `to_self` and `to_target` are what it changes of each one's health.
  void blow(const BlowSite& site, const BlowResult& result, double to_self, double to_target);

  void change(const ActionRules* action, int by, int unit, double change);
  void set(const ActionRules* action, std::size_t status, int record, double value);
  void say(std::optional<int> unit, std::string words);
  void join(int unit);
  void worked_out(const Site& site, double value);
  /// A unit has fallen or risen.
  void crossed(int unit) { crossed_.push_back(unit); }
  /// All that has been told has had its effect.
  void landed();

  std::string name_of(int unit) const;
  std::string show(const formula::Shape& shape, double value) const;
  Standing standing_of(int unit) const;

  FightLog log;
  std::vector<std::string> rolls;  ///< What each roll that no line tells has come to.

 private:
  std::string attack_in_words(const ActionRules& rules, const Blow& blow) const;
  std::string effects_in_words(const Aftermath& aftermath, double to_self, double to_target) const;
  std::string status_in_words(std::size_t status, int record, double value) const;
  std::string condition_in_words(int unit, std::size_t stacks) const;
  double status_of(int unit, std::size_t status) const;
  void note_standings();
  std::string name_of_target(int unit) const { return is_duel_ ? "the target" : name_of(unit); }

  Machine& machine_;
  bool is_duel_;
  std::vector<std::size_t>
      place_in_log_;         ///< By unit. A summoned unit's record may have had others before it.
  std::size_t settled_ = 0;  ///< The entries before this have their health.
  std::map<int, std::size_t>
      changed_by_;  ///< For a unit, the last of the later entries that changes its health.
  std::vector<double> shown_health_;
  std::map<std::size_t, Standing> shown_standing_;  ///< By place in the log.
  std::vector<int> crossed_;
  std::map<std::string, int> numbered_;
};

/// Plays one fight of the same rules and scenario, and tells up to so many of its steps.
FightLog log_of(const Program& silent, Random random, std::size_t steps);

}  // namespace battlecalc::battle
