// The examples at the end of each help, run as they are printed.
#include "apps/cli/own_commands.hpp"
#include "program.hpp"

namespace battlecalc {
namespace {

/// The files that the examples take a user to have.
constexpr const char* users_files = R"(
  sed 's/Knight/Swordsman/' duel.yaml > sword.yaml
  sed 's/Knight, attack: 60/Archer, attack: 50/' duel.yaml > bow.yaml
  head -n 4 configs/rosters/polytopia-units.csv > units.csv
  cp configs/cursebreaker/melee.yaml player.yaml
  printf '%s\n' name,style,health,interval,melee_accuracy,melee_protection,max_damage Rat,plain,60,2,20,10,4 > enemies.csv
  { cat duel.yaml; echo 'items: [{name: Axe, slot: hand, cost: 60, attack: 10}]'; } > hero.yaml
  printf '%s\n' name,attack,defence,health,cost Knight,60,40,120,30 Orc,55,35,100,30 > troops.csv
  echo '{ruleset: theresmore, roster: troops.csv, attacker: knight, defender: orc}' > siege.yaml
  battlecalc new --ruleset my-game > my-game.yaml
  printf '%s\n' name,health Ogre,30 > my-units.csv
)";

std::vector<std::string> examples_in(const std::string& help) {
  std::vector<std::string> examples;
  for (const std::string& line : shell::lines_of(help.substr(help.find("\nExamples:\n") + 11))) {
    if (!examples.empty() && examples.back().ends_with('\\'))
      examples.back() += "\n" + line;
    else if (!line.empty() && !line.starts_with("  #"))
      examples.push_back(line);
  }
  return examples;
}

/// Ends a server once it says that it is serving. An option's last value wins, which keeps it to a free port
/// on loopback.
std::string until_serving(const std::string& command) {
  return "coproc { exec " + command + " --host 127.0.0.1 --port 0; }\n" +
         "read -r said <&${COPROC[0]}; kill $COPROC_PID; [[ $said == Serving* ]]";
}

std::vector<std::string> help_topics() {
  std::vector<std::string> topics{""};
  for (const commands::Command& command : cli::typed_commands()) topics.push_back(command.name);
  return topics;
}

class HelpExamples : public Program, public testing::WithParamInterface<std::string> {};

TEST_P(HelpExamples, Work) {
  output_of(std::string{"set -e"} + users_files);
  const std::vector<std::string> examples = examples_in(output_of("battlecalc help " + GetParam()));
  ASSERT_FALSE(examples.empty());
  for (const std::string& example : examples)
    output_of(GetParam() == "serve" ? until_serving(example) : example);
}

INSTANTIATE_TEST_SUITE_P(Each, HelpExamples, testing::ValuesIn(help_topics()),
                         [](const auto& topic) { return topic.param.empty() ? "battlecalc" : topic.param; });

}  // namespace
}  // namespace battlecalc
