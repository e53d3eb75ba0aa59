// Each line of requests.jsonl goes through the command line and the API here, and through Python in its own
// tests. A value that ends in .json is one of files/: the command line gets its path, and the API its
// content.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "apps/cli/own_commands.hpp"
#include "framework/commands/api/api.hpp"
#include "framework/commands/commands.hpp"
#include "framework/commands/core/output.hpp"
#include "rulesets/builtin.hpp"
#include "tests/shell/shell.hpp"

namespace battlecalc::commands {
namespace {

using nlohmann::ordered_json;

const Api& open_api() {
  static const Api api{Library{builtin_rulesets()}};
  return api;
}

std::optional<std::filesystem::path> file_named(const ordered_json& value) {
  if (!value.is_string() || !value.get<std::string>().ends_with(".json")) return std::nullopt;
  return std::filesystem::absolute("tests/commands/files") / value.get<std::string>();
}

ordered_json with_contents(ordered_json value) {
  if (const auto file = file_named(value)) return ordered_json::parse(shell::read_file(*file));
  if (value.is_primitive()) return value;
  for (ordered_json& item : value) item = with_contents(item);
  return value;
}

std::string as_typed(const std::string& command, const ordered_json& options) {
  const Command declared = *std::ranges::find(all_commands(), command, &Command::name);
  std::string line = "battlecalc " + command;
  for (const auto& [name, given] : options.items()) {
    const bool by_place = name == "scenario" || name == declared.operands.option.name;
    for (const ordered_json& value : given.is_array() ? given : ordered_json::array({given})) {
      if (!by_place) line += " " + cli::front_end.spelling(name);
      if (value.is_boolean()) continue;
      const auto file = file_named(value);
      line += " " + (file ? ordered_json(file->string()) : value).dump();
    }
  }
  return line;
}

TEST(FrontEnds, GiveTheSameBytesInEachFormat) {
  const shell::Shell shell;
  for (const std::string& line : shell::lines_of(shell::read_file("tests/commands/requests.jsonl"))) {
    ordered_json request = ordered_json::parse(line);
    const std::string command = request["command"];
    for (const char* format : {"json", "text", "csv"}) {
      request["options"]["format"] = format;
      const shell::Ran typed = shell.run(as_typed(command, request["options"]));
      const Reply posted = open_api().answer(command, with_contents(request["options"]).dump());
      ASSERT_EQ(typed.status, 0) << line << typed;
      EXPECT_NE(typed.out, "") << line;
      EXPECT_EQ(posted.body, typed.out) << line;
    }
  }
}

TEST(FrontEnds, EachDeclaredOptionIsInTheHelpAndKnownToTheApi) {
  const shell::Shell shell;
  for (const Command& command : all_commands()) {
    const std::string help = shell.run("battlecalc " + command.name + " --help").out;
    for (const Option& option : options_of(command)) {
      if (cli::front_end.offers(command.offered) && cli::front_end.offers(option.offered)) {
        EXPECT_THAT(help, testing::HasSubstr(" " + cli::front_end.spelling(option.name)));
      }
      if (!FrontEnd{}.offers(command.offered)) continue;
      const Reply reply = open_api().answer(command.name, "{" + option.name + ": null}");
      EXPECT_EQ(reply.body.find("unknown key") == std::string::npos, FrontEnd{}.offers(option.offered))
          << command.name << " " << option.name;
    }
  }
}

// The Knight deals 60 a blow, so needs four for 200 health, and meanwhile takes three of 50 - 40.
TEST(FrontEnds, TheApiGivesARostersUnitsWhatSetSays) {
  const ordered_json options{{"scenario", "duel.json"},
                             {"roster", "units.json"},
                             {"keep", "attacker"},
                             {"set", {{"defender.attack", 50}, {"defender.health", 200}}},
                             {"metrics", "attacker_health_left"}};
  const auto rows =
      ordered_json::parse(open_api().answer("matrix", with_contents(options).dump()).body)["rows"];
  ASSERT_EQ(rows.size(), 3);
  for (const auto& row : rows) EXPECT_EQ(row["attacker_health_left"], 120 - 3 * 10);
}

}  // namespace
}  // namespace battlecalc::commands
