#pragma once

#include <optional>
#include <vector>

#include "framework/formula/checking/program.hpp"
#include "framework/policy/duel.hpp"

/// The parts of a blow that are plain formulas. They are types of their own so that `compile_blow` can tell
/// that a slot still holds one. With no formula, each does nothing.
namespace battlecalc::formula {

struct HitFormula {
  std::optional<Formula> formula{};
  Probability operator()(const Context& context, const Modifiers& modifiers) const;
};

struct CritFormula {
  std::optional<Formula> formula{};
  Critical operator()(const Context& context) const;
};

struct DamageFormula {
  std::optional<Formula> formula{};
  Distribution operator()(const Context& context, const Modifiers& modifiers) const;
};

/// A tuple: the change to the striker's health, to the target's, and then the new value of each of
/// `statuses`, or `no_value`.
struct EffectsFormula {
  Formula formula;
  std::vector<Aftermath::Status> statuses;
  std::vector<Weighted<Aftermath>> operator()(const Context& context, const Blow& blow) const;
};

}  // namespace battlecalc::formula
