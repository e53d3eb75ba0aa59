// Each line of each .jsonl here is a scenario with the metrics that an independent solver found for it
// ("expect"), or with a word that its error must hold ("refuse"). "command" stands in place of `run`.
#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "apps/cli/command_line.hpp"
#include "rulesets/builtin.hpp"
#include "tests/shell/shell.hpp"

namespace battlecalc {
namespace {

using nlohmann::json;

#ifdef __SANITIZE_ADDRESS__
constexpr int trials = 1'000;
#else
constexpr int trials = 20'000;
#endif
constexpr double exact_tolerance = 1e-7;
constexpr double sigmas = 5;

/// In this process, since starting one for each case would take longer than the cases do.
shell::Ran call_program(std::vector<std::string> words) {
  static const Registry registry = builtin_rulesets();
  std::vector<char*> argv;
  argv.reserve(words.size());
  for (std::string& word : words) argv.push_back(word.data());
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const int status = run_command_line(static_cast<int>(argv.size()), argv.data(), registry);
  return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

/// Whether `name` is a mean over wins of which the sample has too few for its error to be trusted.
bool rests_on_rare_wins(const std::string& name, const json& result, const json& expected) {
  if (!name.ends_with("_on_win") && !name.ends_with("_to_win") && !name.ends_with("_health_left") &&
      name != "time_to_kill" && name != "kills_per_hour") {
    return false;
  }
  const std::string win = name.starts_with("defender") ? "defender_win" : "attacker_win";
  const double chance = expected.value(win, result["metrics"][win].get<double>());
  return chance > 0 && chance * trials < 100;
}

double sampling_tolerance(const std::string& name, double expected, const json& result) {
  // What happens once in a few thousand fights may be missed whole, and leave no mark on the error.
  const double unseen = 10.0 / trials * std::max(1.0, std::abs(expected));
  if (result["intervals"].contains(name))
    return sigmas * std::sqrt(std::abs(expected * (1 - expected)) / trials) + unseen;
  return result["standard_errors"].contains(name)
             ? sigmas * result["standard_errors"][name].get<double>() + unseen
             : 0;
}

void expect_metrics(const json& expected, const json& result) {
  const bool sampled = result["method"] == "simulate";
  for (const auto& [name, value] : expected.items()) {
    if (sampled && rests_on_rare_wins(name, result, expected)) continue;
    const json& found = result["metrics"].at(name);
    if (value.is_null() || found.is_null()) {
      EXPECT_EQ(found.dump(), value.dump()) << name;
      continue;
    }
    const double number = value;
    const double rounding = exact_tolerance * std::max(1.0, std::abs(number));
    EXPECT_NEAR(found.get<double>(), number,
                rounding + (sampled ? sampling_tolerance(name, number, result) : 0))
        << name;
  }
}

class Cases : public testing::TestWithParam<std::tuple<std::string, std::string>> {};

TEST_P(Cases, AgreeWithTheIndependentSolver) {
  const auto& [file, method] = GetParam();
  const shell::Shell scratch;
  int number = 0;
  for (const std::string& line : shell::lines_of(shell::read_file(file))) {
    const testing::ScopedTrace trace{file.c_str(), ++number, method};
    const json entry = json::parse(line);
    scratch.write("case.json", entry["scenario"].dump());
    const shell::Ran ran = call_program(
        {"battlecalc", entry.value("command", "run"), scratch.folder() / "case.json", "--format=json",
         "--method=" + method, "--trials=" + std::to_string(trials), "--seed=" + std::to_string(number)});
    EXPECT_EQ(ran.status, entry.contains("refuse") ? 2 : 0) << ran.err;
    if (entry.contains("refuse")) {
      EXPECT_THAT(ran.err, testing::HasSubstr(entry["refuse"].get<std::string>()));
    } else if (ran.status == 0) {
      const json result = json::parse(ran.out);
      EXPECT_EQ(result["method"].get<std::string>(), method);
      expect_metrics(entry["expect"], result);
    }
  }
  EXPECT_GT(number, 0);
}

INSTANTIATE_TEST_SUITE_P(Reference, Cases,
                         testing::Combine(testing::ValuesIn(shell::files_under("tests/cases", ".jsonl")),
                                          testing::Values("exact", "simulate")),
                         [](const auto& run) {
                           const std::filesystem::path file = std::get<0>(run.param);
                           return shell::test_name(file.stem().string() + "_" + std::get<1>(run.param));
                         });

}  // namespace
}  // namespace battlecalc
