#pragma once

#include "apps/cli/command.hpp"

namespace battlecalc::cli {

// The options that commands share. An Invocation acts on them, so a command only lists them.

/// `--set`, `--roster` and `--encoding`.
OptionGroup input_options();

/// `--ruleset`, `--attacker` and `--defender`, which give a fight with no file.
OptionGroup fight_options();

/// `--method`, `--trials`, `--target-error`, `--seed` and `--threads`.
OptionGroup method_options();

/// `--format` and `--output`.
OptionGroup output_options(std::vector<std::string> formats = {"text", "json", "csv", "markdown", "html"});

Option encoding_option();
Option output_option();

}  // namespace battlecalc::cli
