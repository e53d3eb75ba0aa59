#pragma once

#include "framework/ruleset/ruleset.hpp"

namespace battlecalc::rulesets::curse {

Schema schema();

double accuracy(const Context& context);
double protection(const Context& context);
double max_damage(const Context& context);
double extra_rolls(const Context& context);
double crit_chance(const Context& context);

/// Adds the game's own metrics, warnings and report lines.
void add_report(Ruleset& ruleset);

}  // namespace battlecalc::rulesets::curse
