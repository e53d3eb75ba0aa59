#pragma once

#include <string>
#include <string_view>

#include "framework/ruleset/combat/combat.hpp"

namespace battlecalc::reading {

/// Binds the formulas under `hit`, `crit` or `damage`.
class AttackPart {
 public:
  /// `policy` is "" for a formula.
  AttackPart(const Node& node, Stage stage, const std::string& policy, Binder& binder,
             Compilation& compilation);

  bool has(std::string_view key) const { return section_[key] != nullptr; }
  bool flag(std::string_view key) { return has(key) && compilation_.read_flag(*section_[key]); }

  /// A stock policy's parameter. It has one value an attack, so any dice in it are rolled first.
  Formula parameter(std::string_view key, std::string_view otherwise = {});
  /// A number that may be left to chance.
  Formula roll();
  /// A condition, or the chance of one.
  Formula chance(bool is_stock);

 private:
  Written read(std::string_view key, std::string_view otherwise = {});
  /// The formula that is the whole part, unless that has options too.
  Written read_main(std::string_view key);

  const Node& node_;
  Section section_;
  Stage stage_;
  Binder& binder_;
  Compilation& compilation_;
};

constexpr Blow blow_so_far(bool critical) { return {.landed = true, .critical = critical, .damage = 0}; }

/// A stock policy's parameter, which sees this much of the attack.
Term term_of(const Formula& formula, const Blow& blow);
/// The same, for what must be a chance.
Term chance_term(const Formula& formula, const Blow& blow);

/// A stock policy's parameters cannot see the modifiers, so it is made once for each value of `crit`.
template <std::invocable<Blow> Make>
auto by_crit(const Make& make) {
  auto slot = make(blow_so_far(false));
  slot.ask = [ordinary = slot.ask, critical = make(blow_so_far(true)).ask](const Context& context,
                                                                           const Modifiers& modifiers) {
    return modifiers.critical ? critical(context, modifiers) : ordinary(context, modifiers);
  };
  return slot;
}

}  // namespace battlecalc::reading
