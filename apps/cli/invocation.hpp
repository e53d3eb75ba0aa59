#pragma once

#include <memory>
#include <optional>
#include <ostream>
#include <set>
#include <sstream>
#include <string>
#include <string_view>

#include "apps/cli/arguments.hpp"
#include "framework/config/scenario/request.hpp"
#include "framework/report/text.hpp"

namespace battlecalc::cli {

class Output;
class ProgressBar;

/// One use of a command: what was typed, what that loads, and where the answer goes.
class Invocation {
 public:
  Invocation(std::string command, Arguments arguments, const Registry& registry);
  ~Invocation();

  const Arguments& arguments() const { return arguments_; }
  const Registry& registry() const { return registry_; }

  std::string encoding() const;
  /// What the document in `file` may refer to. With no file, paths start at the working folder.
  Sources sources(const std::string& file = "") const;
  /// The scenario in `file`, if there is one, with what `input_options` and `fight_options` add.
  FightRequest request(const std::string& file = "") const;
  /// Reads a request that was made for `file`. Its notes are printed and its settings are `settings()`.
  LoadedFight load(const FightRequest& request, const std::string& file = "");
  /// The fight in `file` (`-` is standard input), loaded likewise.
  Fight fight(const std::string& file);
  /// The same for the first operand or, when there is none, for `fight_options` alone.
  Fight fight();
  /// A ruleset of the registry, or the one in a file.
  std::shared_ptr<const Ruleset> ruleset(const std::string& name_or_file) const;

  /// `base` as `method_options` change it. Its `on_progress` draws a bar on a terminal.
  Settings settings(Settings base = {});

  /// Standard output or `--output`. A failed write throws.
  std::ostream& out();
  /// For `--format html` this says JSON, and the page is wrapped around what the command writes.
  const Style& style() const { return style_; }

  /// Each writes a line to standard error, unless it has been written already.
  void note(std::string_view text);
  void warn(std::string_view text);

  /// Completes the output. Without this, an existing `--output` file stays as it was.
  void finish();

 private:
  void say(std::string_view label, Ink ink, std::string_view text);

  std::string command_;
  Arguments arguments_;
  const Registry& registry_;
  std::unique_ptr<ProgressBar> progress_;
  std::optional<ReadingBan> ban_;
  std::unique_ptr<Output> output_;
  std::optional<std::ostringstream> page_data_;
  Style style_;
  std::set<std::string> said_;
};

}  // namespace battlecalc::cli
