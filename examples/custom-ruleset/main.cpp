#include "battlecalc/cli/command_line.hpp"
#include "battlecalc/rulesets/builtin.hpp"
#include "great_siege.hpp"
#include "siege.hpp"

int main(int argc, char** argv) {
  battlecalc::Registry registry = battlecalc::builtin_rulesets();
  registry.add(siege::ruleset());
  registry.add(siege::great_siege(siege::ruleset()));
  return battlecalc::run_command_line(argc, argv, registry);
}
