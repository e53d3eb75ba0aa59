#pragma once

#include <gmock/gmock.h>

#include <string>

#include "framework/battle/rules/rules.hpp"
#include "framework/engine/run.hpp"
#include "framework/ruleset/compile.hpp"

namespace battlecalc::formula_tests {

using testing::AllOf;
using testing::HasSubstr;

inline constexpr double tiny = 1e-12;

/// The ruleset in `text`, which errors call game.yaml. It may extend a built-in one.
inline const battle::BlowRules& blow_in(const Ruleset& ruleset) { return *ruleset.combat->attack.blow; }

Ruleset compiled(const std::string& text);
Ruleset fixture(const std::string& name);

/// Two lines that give each side `health` (10), `attack` (3), `zero` (0), `stance` (low or high) and
/// `weapon`.
extern const std::string usual_stats;

/// Each side has the defaults, but for these.
Scenario fight_of(const Ruleset& ruleset, const Stats& attacker = {}, const Stats& defender = {},
                  const Stats& rules = {});
Metrics solve(const Ruleset& ruleset, const Stats& attacker = {}, const Stats& defender = {},
              const Stats& rules = {});

/// The attacker's first strike under `usual_stats` and these keys.
Strike strike_under(const std::string& keys);
/// What a formula gives, negative values included. `lets` is a YAML map.
Distribution spread_of(const std::string& formula, const std::string& lets = "{}");
double chance_that(const std::string& condition, const std::string& lets = "{}");
double chance_of_exactly(const Distribution& values, double value);

/// The message with which `usual_stats` and these keys are refused, at load or in their first strike.
std::string mistake_under(const std::string& keys);
std::string mistake_in(const std::string& text);

}  // namespace battlecalc::formula_tests
