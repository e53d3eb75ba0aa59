#pragma once

#include "framework/ruleset/registry.hpp"

namespace battlecalc {

/// The whole `battlecalc` program over these rulesets. Returns its exit status.
int run_command_line(int argc, char** argv, const Registry& registry);

}  // namespace battlecalc
