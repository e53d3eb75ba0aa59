#include "framework/commands/commands.hpp"
#include "framework/commands/core/inputs.hpp"
#include "framework/commands/core/options.hpp"
#include "framework/commands/core/output.hpp"
#include "framework/config/check.hpp"
#include "framework/document/text.hpp"

namespace battlecalc::commands {
namespace {

/// Each file is reported as it is checked, and the mistakes of them all at the end.
Answer answer_check(const Request& request) {
  return [files = request.texts("files"), ruleset = Inputs{request}.ruleset(),
          sources = sources_of(request)](const Output& output) {
    std::vector<Problem> problems;
    for (const std::string& file : files) {
      try {
        const Checked checked = check_file(file, sources, ruleset);
        output.out << file_label(file) << ": ok, " << printable(checked.summary) << '\n' << std::flush;
        for (const std::string& note : checked.notes) output.note(note);
      } catch (const BadInput& error) {
        for (Problem problem : error.problems()) {
          if (problem.where.file.empty()) problem.where = {file_label(file)};
          problems.push_back(std::move(problem));
        }
      }
    }
    if (!problems.empty()) throw BadInput(std::move(problems));
  };
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .operands = {{.name = "files",
                    .takes = Takes::path,
                    .value = "FILE...",
                    .help = "The files to check",
                    .repeats = true,
                    .required = true},
                   Operands::any},
      .summary = "Find the mistakes in scenarios, rulesets and rosters",
      .description = "Every mistake is listed, with its line and column. A ruleset's own checks are run too.",
      .groups = {{"Options",
                  {{"ruleset", Takes::document, "RULESET", "The game that scenarios and rosters are held to"},
                   encoding_option()}}},
      .offered = Offered::with_files,
      .answer = answer_check};
}

}  // namespace battlecalc::commands
