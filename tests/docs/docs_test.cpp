#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "tests/shell/shell.hpp"
#include "transcript.hpp"

namespace battlecalc::docs {
namespace {

using Lines = std::vector<std::string>;

Lines manual_pages() {
  Lines pages;
  for (const char* page : {"README.md", "CONTRIBUTING.md"}) {
    if (std::filesystem::exists(page)) pages.emplace_back(page);
  }
  for (const char* folder : {"docs", "rulesets"}) {
    for (const std::string& page : shell::files_under(folder, ".md")) pages.push_back(page);
  }
  return pages;
}

class Page : public testing::TestWithParam<std::string> {};

TEST_P(Page, ShowsWhatItsCommandsPrint) {
  const shell::Shell bash;
  for (const Step& step : steps_of(shell::read_file(GetParam()))) {
    if (!step.file.empty()) {
      bash.write(step.file, fmt::format("{}\n", fmt::join(step.text, "\n")));
      continue;
    }
    const shell::Ran ran = bash.run("exec 2>&1\n" + step.command);
    // A page may show a refusal, but never a crash, and `...` alone must not hide a failure.
    const bool may_fail = step.text != Lines{"..."};
    if (matches(step.text, shell::lines_of(ran.out)) && ran.status <= (may_fail ? 2 : 0)) continue;
    ADD_FAILURE_AT(GetParam().c_str(), step.line) << "$ " << step.command << "\n" << ran;
  }
}

TEST_P(Page, LinksOnlyToFilesThatExist) {
  const std::string page = shell::read_file(GetParam());
  for (std::size_t start = 0; (start = page.find("](", start)) != std::string::npos;) {
    start += 2;
    const std::string target = page.substr(start, page.find_first_of("#)", start) - start);
    if (target.empty() || target.find("://") != std::string::npos) continue;
    EXPECT_TRUE(exists(std::filesystem::path{GetParam()}.parent_path() / target)) << target;
  }
}

INSTANTIATE_TEST_SUITE_P(Manual, Page, testing::ValuesIn(manual_pages()),
                         [](const auto& page) { return shell::test_name(page.param); });

INSTANTIATE_TEST_SUITE_P(Frozen, Page, testing::ValuesIn(shell::files_under("tests/frozen", ".md")),
                         [](const auto& page) { return shell::test_name(page.param); });

TEST(Transcript, HoldsFilesAndCommandsButNotOtherBlocks) {
  const std::vector<Step> steps = steps_of(
      "```yaml file=a.yaml\nx: 1\n```\n```sh\n$ never\n```\n```console\n$ echo \\\n  hi\nhi\n$ true\n```\n");
  ASSERT_EQ(steps.size(), 3);
  EXPECT_EQ(steps[0].file, "a.yaml");
  EXPECT_EQ(steps[1].command, "echo \\\n  hi");
  EXPECT_EQ(steps[1].text, Lines{"hi"});
  EXPECT_EQ(steps[2].line, 11);
}

TEST(Transcript, DotsStandForAnyLinesAndNothingElseDoes) {
  EXPECT_TRUE(matches(Lines{"a", "...", "d"}, Lines{"a", "b", "c", "d"}));
  EXPECT_TRUE(matches(Lines{"a", "..."}, Lines{"a"}));
  EXPECT_FALSE(matches(Lines{"a", "...", "d"}, Lines{"a", "d", "e"}));
  EXPECT_FALSE(matches(Lines{"a"}, Lines{"a", "b"}));
}

}  // namespace
}  // namespace battlecalc::docs
