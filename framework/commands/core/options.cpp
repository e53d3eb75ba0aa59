#include "framework/commands/core/options.hpp"

#include <utility>

#include "framework/commands/core/output.hpp"
#include "framework/model/settings.hpp"

namespace battlecalc::commands {

Operands scenario_operand() { return {{"scenario", Takes::document, "[SCENARIO]", "The fight"}}; }

Option encoding_option() {
  return {.name = "encoding",
          .takes = Takes::text,
          .value = "NAME",
          .help = "How the files are encoded, as in windows-1252; otherwise UTF-8, or what XML declares",
          .offered = Offered::with_files};
}

Option ruleset_text_option() {
  return {.name = "ruleset_text",
          .takes = Takes::text,
          .help = "A ruleset in YAML, which is used in place of any other",
          .offered = Offered::to_programs};
}

OptionGroup input_options() {
  return {"Input",
          {{.name = "set",
            .takes = Takes::assignment,
            .value = "PATH=VALUE",
            .help = "Change a stat or rule, as in attacker.attack=70",
            .repeats = true},
           {.name = "roster",
            .takes = Takes::document,
            .value = "FILE",
            .help = "Take units from a YAML, JSON, CSV or XML file, or a folder of XML files",
            .repeats = true},
           ruleset_text_option(),
           {.name = "roster_text",
            .takes = Takes::text,
            .help = "The text of a roster's file",
            .offered = Offered::to_programs},
           {.name = "roster_name",
            .takes = Takes::text,
            .help = "A name for roster_text, whose ending gives its format",
            .default_value = "roster.csv",
            .offered = Offered::to_programs},
           encoding_option()}};
}

OptionGroup fight_options() {
  return {
      "In place of a scenario, or of a part of one",
      {{"ruleset", Takes::document, "RULESET", "The game: a name from 'battlecalc list', or a ruleset file"},
       {"attacker", Takes::document, "UNITS", "The attacker, from a roster, as in \"archer 7, catapult\""},
       {"defender", Takes::document, "UNITS", "The defender, likewise"}}};
}

OptionGroup method_options() {
  const Settings usual;
  return {"Method",
          {{.name = "method",
            .takes = Takes::text,
            .value = "METHOD",
            .help = "The default, auto, is exact unless that would cost too much",
            .choices = {"auto", "exact", "simulate"}},
           {"trials", Takes::whole, "N", "How many fights to sample", std::to_string(usual.trials)},
           {"target_error", Takes::number, "SHARE",
            "Sample until the 95% intervals are this narrow either way, as in 0.1%"},
           {"seed", Takes::whole, "N", "The same seed gives the same result", std::to_string(usual.seed)},
           {"threads", Takes::whole, "N", "How many threads to use, if not one for every core"}}};
}

OptionGroup output_options() {
  Option format{format_option, Takes::text, "FORMAT", "The default is text, or for a program json"};
  for (const OutputFormat& known : output_formats) format.choices.emplace_back(known.name);
  return {"Output", {format}};
}

OptionGroup plain_output_options() {
  OptionGroup group = output_options();
  std::erase(group.options.front().choices, "html");
  return group;
}

Option metrics_option() {
  return {.name = "metrics",
          .takes = Takes::text,
          .value = "NAMES",
          .help = "What to report, as in attacker_win,duration; or all",
          .repeats = true};
}

Option shard_option(std::vector<std::string> excludes) {
  return {.name = "shard",
          .takes = Takes::text,
          .value = "K/N",
          .help = "Work out only the Kth of N runs of the rows",
          .default_value = "1/1",
          .excludes = std::move(excludes)};
}

Option list_option(std::vector<std::string> excludes) {
  return {.name = "list",
          .help = "In text, give a line for each fight and no grid",
          .excludes = std::move(excludes)};
}

}  // namespace battlecalc::commands
