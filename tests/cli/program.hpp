#pragma once

#include <gmock/gmock.h>

#include "framework/report/text.hpp"
#include "tests/shell/shell.hpp"

namespace battlecalc {

/// The built program, in a folder that holds `duel.yaml`. There the Knight deals 21.25 to 28.75 a blow,
/// so needs four blows or five, each as likely, while the Orc needs at least seven.
class Program : public testing::Test, protected shell::Shell {
 protected:
  Program() {
    write("duel.yaml",
          "ruleset: theresmore\n"
          "attacker: {name: Knight, attack: 60, defence: 40, health: 120}\n"
          "defender: {name: Orc, attack: 55, defence: 35, health: 100}\n"
          "rules: {variance: 15%}\n");
  }

  /// What a command prints, which must succeed.
  std::string output_of(const std::string& command) const {
    const shell::Ran ran = run(command);
    EXPECT_EQ(ran.status, 0) << command << "\n" << ran;
    return ran.out;
  }

  /// Why a command is refused, which it must be, with nothing on standard output.
  std::string refusal_of(const std::string& command) const {
    const shell::Ran ran = run(command);
    EXPECT_EQ(ran.status, 2) << command << "\n" << ran;
    EXPECT_EQ(ran.out, "") << command;
    return ran.err;
  }

  /// What a terminal would get from a command.
  std::string on_terminal(const std::string& command) const {
    return run("env -u NO_COLOR TERM=xterm script --quiet --command '" + command + "' /dev/null").out;
  }
};

MATCHER(FitsThePage, "has no line wider than 80 columns") {
  return std::ranges::all_of(shell::lines_of(arg),
                             [](const std::string& line) { return display_width(line) <= 80; });
}

template <class... Words>
auto Says(const Words&... words) {
  return testing::AllOf(testing::HasSubstr(words)...);
}

}  // namespace battlecalc
