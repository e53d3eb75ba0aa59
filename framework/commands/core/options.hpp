#pragma once

#include "framework/commands/core/command.hpp"

namespace battlecalc::commands {

// The options that commands share. `Inputs` and `respond` act on them, so a command only lists them.

/// `scenario`, as the one operand.
Operands scenario_operand();

/// `set`, `roster` and `encoding`, and the texts that a program may give in place of files.
OptionGroup input_options();

/// `ruleset`, `attacker` and `defender`, which give a fight with no file.
OptionGroup fight_options();

/// `method`, `trials`, `target_error`, `seed` and `threads`.
OptionGroup method_options();

/// `format`, with or without `html` among its choices.
OptionGroup output_options();
OptionGroup plain_output_options();

Option encoding_option();
Option ruleset_text_option();

// For the commands that make tables of figures.
Option metrics_option();
Option shard_option(std::vector<std::string> excludes = {});
Option list_option(std::vector<std::string> excludes = {});

}  // namespace battlecalc::commands
