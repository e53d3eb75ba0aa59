// Each line of each .jsonl here is a case. README.md gives its keys, and where its values come from.
#include <gmock/gmock.h>
#include <iconv.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "apps/cli/command_line.hpp"
#include "framework/document/names.hpp"
#include "rulesets/builtin.hpp"
#include "tests/shell/shell.hpp"

namespace battlecalc {
namespace {

using nlohmann::json;

#ifdef NDEBUG
constexpr int trials = 20'000;
#else
constexpr int trials = 1'000;
#endif
constexpr double exact_tolerance = 1e-7;
constexpr double sigmas = 5;

const Registry& games() {
  static const Registry registry = builtin_rulesets();
  return registry;
}

/// In this process, since starting one for each case would take longer than the cases do.
shell::Ran call_program(std::vector<std::string> words) {
  std::vector<char*> argv;
  argv.reserve(words.size());
  for (std::string& word : words) argv.push_back(word.data());
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const int status = run_command_line(static_cast<int>(argv.size()), argv.data(), games());
  return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

/// Asks another build of the engine, by a line of JSON each way through two pipes in this folder.
shell::Ran call_elsewhere(const std::filesystem::path& pipes, const json& request) {
  static std::ofstream requests{pipes / "requests"};
  static std::ifstream replies{pipes / "replies"};
  requests << request << '\n' << std::flush;
  std::string line;
  std::getline(replies, line);
  const json reply = json::parse(line);
  const std::string body = reply["body"];
  if (reply["status"] == 200) return {0, body, ""};
  return {reply["status"] < 500 ? 2 : 1, "", json::parse(body)["error"]};
}

shell::Ran answer_case(const std::filesystem::path& folder, const std::string& command,
                       const std::string& method, int seed) {
  if (const char* pipes = std::getenv("CASES_PIPES")) {
    const json body{{"scenario", "case.yaml"}, {"method", method}, {"trials", trials}, {"seed", seed}};
    return call_elsewhere(pipes, {{"folder", folder.string()}, {"route", command}, {"body", body}});
  }
  return call_program({"battlecalc", command, folder / "case.yaml", "--format=json", "--method=" + method,
                       "--trials=" + std::to_string(trials), "--seed=" + std::to_string(seed)});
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

void expect_metrics(const json& expected, const json& result, double tolerance) {
  const bool sampled = result["method"] == "simulate";
  for (const auto& [name, value] : expected.items()) {
    if (sampled && rests_on_rare_wins(name, result, expected)) continue;
    const json& found = result["metrics"].at(name);
    if (value.is_null() || found.is_null()) {
      EXPECT_EQ(found.dump(), value.dump()) << name;
      continue;
    }
    const double number = value;
    const double rounding = tolerance * std::max(1.0, std::abs(number));
    EXPECT_NEAR(found.get<double>(), number,
                rounding + (sampled ? sampling_tolerance(name, number, result) : 0))
        << name;
  }
}

/// A unit's figures have no standard error. This takes their spread as that of a count with the same mean.
double unit_tolerance(double expected, bool sampled) {
  const double scale = std::max(1.0, std::abs(expected));
  constexpr double spread = 2.7;
  return sampled ? sigmas * spread * std::sqrt(scale / trials) : exact_tolerance * scale;
}

void expect_units(const json& expected, const json& result) {
  for (const auto& [side, entries] : expected.items()) {
    const json& found = result.at("units").at(side);
    ASSERT_EQ(found.size(), entries.size()) << side;
    for (std::size_t place = 0; place < entries.size(); ++place) {
      for (const auto& [name, value] : entries[place].items()) {
        EXPECT_NEAR(found[place].at(name).get<double>(), value.get<double>(),
                    unit_tolerance(value, result["method"] == "simulate"))
            << "units." << side << "." << place + 1 << "." << name;
      }
    }
  }
}

/// A file's content is its text, or its text and the encoding to save it in.
std::string bytes_of(const json& content) {
  if (content.is_string()) return content;
  std::string text = content[0];
  std::string bytes(4 * text.size() + 4, '\0');
  char* in = text.data();
  char* out = bytes.data();
  std::size_t unread = text.size();
  std::size_t room = bytes.size();
  iconv_t converter = iconv_open(content[1].get<std::string>().c_str(), "UTF-8");
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  EXPECT_EQ(unread, 0);
  return bytes.substr(0, bytes.size() - room);
}

void run_case(const shell::Shell& scratch, const std::string& line, const std::string& method, int seed) {
  const json entry = json::parse(line);
  const json files = entry.value("files", json::object());
  for (const auto& [name, content] : files.items()) scratch.write(name, bytes_of(content));
  // The order of a scenario's keys can matter, as that of a ruleset's actions does.
  const auto scenario = nlohmann::ordered_json::parse(line)["scenario"];
  scratch.write("case.yaml", scenario.is_string() ? scenario.get<std::string>() : scenario.dump(1));

  const shell::Ran ran = answer_case(scratch.folder(), entry.value("command", "run"), method, seed);
  ASSERT_EQ(ran.status, entry.contains("refuse") ? 2 : 0) << ran.err;
  if (entry.contains("refuse")) {
    EXPECT_THAT(fold_name(ran.err), testing::HasSubstr(fold_name(entry["refuse"].get<std::string>())))
        << ran.err;
    return;
  }
  const json result = json::parse(ran.out);
  EXPECT_THAT(method, testing::AnyOf("auto", result["method"].get<std::string>()));
  expect_metrics(entry["expect"], result, entry.value("tolerance", exact_tolerance));
  expect_units(entry.value("units", json::object()), result);
}

/// The same fight with no best play.
std::string by_habit(const std::string& line) {
  auto entry = nlohmann::ordered_json::parse(line);
  entry["expect"] = {{entry["scenario"]["tactics"].value("goal", "attacker_score"), entry["by_habit"]}};
  entry["scenario"].erase("tactics");
  return entry.dump();
}

struct CaseFile {
  std::string path;
  std::string method;
};

std::ostream& operator<<(std::ostream& out, const CaseFile& file) { return out << file.path; }

/// A fault is tried as a user would meet it, and any other case by both engines.
std::vector<CaseFile> case_files() {
  std::vector<CaseFile> files;
  for (const std::string& path : shell::files_under("tests/cases", ".jsonl")) {
    const std::string name = std::filesystem::path(path).stem().string();
    if (name.starts_with("faults-") || name == "defaults" || path.starts_with("tests/cases/games/")) {
      files.push_back({path, "auto"});
    } else {
      files.insert(files.end(), {{path, "exact"}, {path, "simulate"}});
    }
  }
  return files;
}

class Cases : public testing::TestWithParam<CaseFile> {};

TEST_P(Cases, AgreeWithTheirReference) {
  const auto& [path, usual_method] = GetParam();
  const shell::Shell scratch;
  int number = 0;
  for (const std::string& line : shell::lines_of(shell::read_file(path))) {
    const std::string method = json::parse(line).value("method", usual_method);
    const testing::ScopedTrace trace{path.c_str(), ++number, method};
    EXPECT_NO_THROW(run_case(scratch, line, method, number));
    if (!json::parse(line).contains("by_habit")) continue;
    SCOPED_TRACE("by habit");
    EXPECT_NO_THROW(run_case(scratch, by_habit(line), method, number));
  }
  EXPECT_GT(number, 0);
}

INSTANTIATE_TEST_SUITE_P(Reference, Cases, testing::ValuesIn(case_files()), [](const auto& run) {
  return shell::test_name(std::filesystem::path(run.param.path).stem().string() + "_" + run.param.method);
});

}  // namespace
}  // namespace battlecalc
