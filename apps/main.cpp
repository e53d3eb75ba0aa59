#include "apps/cli/command_line.hpp"
#include "rulesets/builtin.hpp"

int main(int argc, char** argv) {
  return battlecalc::run_command_line(argc, argv, battlecalc::builtin_rulesets());
}
