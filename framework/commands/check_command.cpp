#include "framework/commands/commands.hpp"
#include "framework/commands/core/inputs.hpp"
#include "framework/commands/core/options.hpp"
#include "framework/commands/core/output.hpp"
#include "framework/config/check.hpp"
#include "framework/document/problems.hpp"
#include "framework/document/text.hpp"

namespace battlecalc::commands {
namespace {

/// Each file is reported as it is checked, and the mistakes of them all at the end.
void check_files(const std::vector<std::string>& files, const Sources& sources, const CheckedAgainst& against,
                 const Output& output) {
  std::vector<Problem> problems;
  for (const std::string& file : files) {
    const auto keep = [&](const BadInput& error) {
      for (Problem problem : error.problems()) {
        if (problem.where.file.empty()) problem.where = {file_label(file)};
        problems.push_back(std::move(problem));
      }
    };
    try {
      try {
        const Checked checked = check_file(file, sources, against);
        output.out << file_label(file) << ": ok, " << printable(checked.summary) << '\n' << std::flush;
        for (const std::string& note : checked.notes) output.note(note);
      } catch (const UnmappedRoster& error) {
        output.out << draft_map(file, sources, against) << std::flush;
        keep(error);
        problems.back().message += "; save the first map above as a .yaml file, edit it, and check that";
      }
    } catch (const BadInput& error) {
      keep(error);
    }
  }
  if (!problems.empty()) throw BadInput(std::move(problems));
}

/// For what a program gives in place of a file.
void check_documents(const std::vector<Node>& documents, const Sources& sources,
                     const CheckedAgainst& against, const Output& output) {
  Problems problems;
  for (const Node& document : documents) {
    problems.attempt({}, "", [&] {
      const Checked checked = check_document(document, sources, against);
      output.out << "ok, " << printable(checked.summary) << '\n';
      for (const std::string& note : checked.notes) output.note(note);
    });
  }
  problems.throw_if_any();
}

Answer answer_check(const Request& request) {
  const Sources sources = sources_of(request);
  std::vector<std::string> paths;
  std::vector<Node> documents;
  for (const Node& given : request.nodes("files")) {
    if (given.is_scalar()) {
      paths.push_back(given.text);
    } else {
      documents.push_back(given);
    }
  }
  const std::vector<std::string> files =
      request.has("map") ? paths : with_folders_opened(paths, sources.files.encoding);
  const Node* named = request.node("ruleset");
  CheckedAgainst against{.stated = {named ? named->text : "", Inputs{request}.ruleset()}};
  if (files.size() > 1) against.alongside = rulesets_among(files, sources);
  if (!request.has("map")) {
    return [=](const Output& output) {
      check_files(files, sources, against, output);
      check_documents(documents, sources, against, output);
    };
  }

  std::vector<std::string> rosters = files;
  for (const NamedRuleset& game : against.alongside) std::erase(rosters, game.reference);
  if (rosters.size() != 1) throw BadInput(request.quoted("map") + " takes one roster's file");
  return [map = draft_map(rosters.front(), sources, against)](const Output& output) { output.out << map; };
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .operands = {{.name = "files",
                    .takes = Takes::document,
                    .value = "FILE...",
                    .help = "The files to check, or folders of scenarios and rulesets",
                    .repeats = true,
                    .required = true},
                   Operands::any},
      .summary = "Find the mistakes in scenarios, rulesets and rosters",
      .description =
          "Every mistake is listed, with its line and column. A ruleset's checks and a scenario's expect are "
          "run too, "
          "and a roster is checked against any ruleset that is given with it.",
      .groups = {{"Options",
                  {{"ruleset", Takes::document, "RULESET", "The game that scenarios and rosters are held to"},
                   {"map", Takes::flag, "", "Write a first map of a roster's file, to save and edit"},
                   encoding_option()}}},
      .offered = Offered::with_files,
      .answer = answer_check};
}

}  // namespace battlecalc::commands
