#include "apps/cli/options.hpp"

#include <utility>

namespace battlecalc::cli {

Option encoding_option() {
  return {"encoding", "NAME", "How the files are encoded, as in windows-1252 (default: UTF-8)"};
}

Option output_option() { return {"output", "FILE", "Write here; a failed run leaves FILE as it was"}; }

OptionGroup input_options() {
  return {"Input",
          {{.name = "set",
            .value = "PATH=VALUE",
            .help = "Change a stat or rule, as in attacker.attack=70",
            .repeats = true},
           {.name = "roster",
            .value = "FILE",
            .help = "Take units from a YAML, JSON, CSV or XML file, or a folder of XML files",
            .repeats = true},
           encoding_option()}};
}

OptionGroup fight_options() {
  return {"In place of a scenario, or of a part of one",
          {{"ruleset", "RULESET", "The game: a name from 'battlecalc list', or a ruleset file"},
           {"attacker", "UNITS", "The attacker, from a roster, as in \"archer 7, catapult\""},
           {"defender", "UNITS", "The defender, likewise"}}};
}

OptionGroup method_options() {
  return {"Method",
          {{.name = "method",
            .value = "METHOD",
            .help = "The default, auto, is exact unless that would cost too much",
            .choices = {"auto", "exact", "simulate"}},
           {"trials", "N", "How many fights to sample (default: 20000)"},
           {"target-error", "SHARE", "Sample until the 95% intervals are this narrow either way, as in 0.1%"},
           {"seed", "N", "The same seed gives the same result (default: 1)"},
           {"threads", "N", "How many threads to use (default: every core)"}}};
}

OptionGroup output_options(std::vector<std::string> formats) {
  return {
      "Output",
      {{.name = "format", .value = "FORMAT", .help = "The default is text", .choices = std::move(formats)},
       output_option()}};
}

}  // namespace battlecalc::cli
