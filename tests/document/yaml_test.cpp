#include <fmt/format.h>

#include "framework/document/limits.hpp"
#include "framework/document/node.hpp"
#include "tests/document/mistakes.hpp"

namespace battlecalc {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Node yaml(const std::string& text) { return parse_yaml(text, "f"); }

std::string yaml_mistake(const std::string& text) {
  return mistakes_of([&] { yaml(text); });
}

std::string yaml_refusal(const std::string& text) {
  return mistakes_of<Refusal>([&] { yaml(text); });
}

TEST(Yaml, ScalarsStayAsTheyWereWritten) {
  const Node root = yaml("a: 010\nb: '1e3'\nc: [yes, .nan]\nd:");
  EXPECT_EQ(root.find("a")->text, "010");
  EXPECT_EQ(root.find("b")->text, "1e3");
  EXPECT_TRUE(root.find("b")->quoted);
  EXPECT_EQ(root.find("c")->children.at(1).text, ".nan");
  EXPECT_TRUE(root.find("d")->is_null());
}

TEST(Yaml, PlacesCountCharactersFromOneWhateverEndsTheLines) {
  for (const char* end : {"\n", "\r\n", "\r"}) {
    const Node root = yaml(fmt::format("\ufeffa: 1{0}b: {{é: 2, c: &x 3}}{0}", end));
    const Node& c = *root.find("b")->find("c");
    EXPECT_EQ(c.key_where.line, 2);
    EXPECT_EQ(c.key_where.column, 11);
    EXPECT_EQ(c.where.column, 17);
  }
}

TEST(Yaml, AFoldedScalarKnowsWhereEachLineIs) {
  const Node root = yaml("a: >-\n  one two\n  three\n");
  const auto& lines = root.find("a")->later_lines;
  ASSERT_EQ(lines.size(), 2);
  EXPECT_EQ(lines[1].offset, 8);
  EXPECT_EQ(lines[1].line, 3);
  EXPECT_EQ(lines[1].column, 3);
}

TEST(Yaml, OwnKeysBeatMergedOnesAndEarlierMergesBeatLater) {
  const Node root = yaml("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], X: 3}");
  const Node& c = *root.find("c");
  EXPECT_EQ(c.children.size(), 3);
  EXPECT_EQ(c.find("x")->text, "3");
  EXPECT_EQ(c.find("y")->text, "1");
  EXPECT_EQ(c.find("z")->text, "2");
}

TEST(Yaml, JsonIsReadWithTabsAndEscapedEmoji) {
  const Node root = yaml("{\n\t\"a\":\"\\ud83d\\ude00 \\u00e9 \\\\ud83d \\/\",\n\t\"b\":[1,5]\n}");
  EXPECT_EQ(root.find("a")->text, "😀 é \\ud83d /");
  EXPECT_EQ(root.find("b")->children.size(), 2);
}

TEST(Yaml, AQuestionMarkIsTextUnlessItOpensAKey) {
  const Node root = yaml("a: {b: Who?, c: Who ? me, d?: [why?, 'x ? y']}\n? e\n: {? f : ?g}");
  EXPECT_EQ(root.find("a")->find("b")->text, "Who?");
  EXPECT_EQ(root.find("a")->find("c")->text, "Who ? me");
  EXPECT_EQ(root.find("a")->find("d?")->children.at(0).text, "why?");
  EXPECT_EQ(root.find("a")->find("d?")->children.at(1).text, "x ? y");
  EXPECT_EQ(root.find("e")->find("f")->text, "?g");
}

TEST(Yaml, EveryEscapeGivesItsCharacter) {
  EXPECT_EQ(yaml(R"(a: "à\_\N\L\xa0…?")").find("a")->text, "à\u00a0\u0085\u2028\u00a0…?");
}

TEST(Yaml, TabsOnBlankLinesAndNullAsAKeyAreHarmless) {
  const Node root = yaml("a:\n  b: x\n\t\n  \t# note\n  Null: 2\n");
  EXPECT_EQ(root.find("a")->find("b")->text, "x");
  EXPECT_EQ(root.find("a")->find("null")->text, "2");
}

TEST(Yaml, NoBreakSpacesFromAWebPageAreSpaces) {
  EXPECT_EQ(yaml("a:\n\u00a0\u00a0b:\u00a01").find("a")->find("b")->text, "1");
}

TEST(Yaml, DocumentMarksAroundOneDocumentAreHarmless) {
  EXPECT_EQ(yaml("%YAML 1.2\n---\na: 1\n...\n---\n# nothing\n").find("a")->text, "1");
}

TEST(Yaml, EachAmbiguityIsNamedAtItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a: 1\nA: 2", "f:2:1: repeated key 'A', first given on line 1"},
      {"a: 1\n---\na: 2", "f:2:1: a second document"},
      {"a: {b: 3,5}", "f:1:8: '3,5' is ambiguous"},
      {"a: {b: 1,500, c: 2}", "f:1:8: '1,500' is ambiguous"},
      {"a: {b:3}", "f:1:5: 'b:3' needs a space"},
      {"a: 1\nb:2\nc: 3", "f:2:2: put a space after this"},
      {"a:\n  b:1\n\n  # Why\n  c: 2", "f:2:4: put a space after this"},
      {"a:\nb: 1\n  c: 2", "f:2:1: this line is indented less"},
      {"a:\n  b: 1\nc: {d: 2}\n  e: 3", "f:3:1: this line is indented less"},
      {"a: 1\nb: 2\n  c: 3", "f:3:"},
      {"a:\n\tb: 1\n\tc: 2", "f:2:1: a tab is used for indentation"},
      {"a:\n  b: 1\n\tc: 2", "f:3:1: a tab is used for indentation"},
      {"a:\n\t- 1\n\t- 2", "f:2:1: a tab is used for indentation"},
      {"a: \"one\nb: 2\n", "f:1:4: unclosed quote"},
      {"a: 'one\nb: 2", "f:1:4: unclosed quote"},
      {"a: {n: \"one, x: 1}\nb: {n: \"two\"}\n", "f:1:8: unclosed quote"},
      {"a: {b: 1\nc: {d: 2}\n", "f:1:4: this '{' is never closed"},
      {"a: 1\nb: caf\xe9", "f:2:7: the byte 0xE9 is not UTF-8"},
      {std::string("a\0:\0", 4), "f:1:2: a zero byte"},
      {"a: 1\n\x04\nb: 2", "f:2:1: the control character 0x04"},
      {"a: &a [*a]", "f:1:8: this alias is recursive"},
      {"a: {<<: 3}", "f:1:5: '<<' takes a map"},
      {"```yaml\na: 1\n```", "f:1:1: ``` belongs to Markdown"},
      {"{\n // note\n a: 1\n}", "f:2:2: // and /* start no comment"},
      {"{a: 1, /* raised */ b: 2}", "f:1:8: // and /* start no comment"},
      {"a: *b", "f:1:4: this * names no &anchor"},
      {",", "f:1:1: a value cannot start"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(yaml_mistake(text), StartsWith(message)) << text;
}

TEST(Yaml, AliasesCannotMultiplyWithoutBound) {
  std::string text = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
  for (int level = 1; level < 12; ++level) {
    text += fmt::format("a{0}: &a{0} [{1}x]\n", level, repeated(fmt::format("*a{}, ", level - 1), 9));
  }
  EXPECT_THAT(yaml_refusal(text), HasSubstr("limit of 500000"));
  EXPECT_THAT(yaml_refusal("a: &a " + repeated("x", 20'000) + "\nb: [" + repeated("*a, ", 1000) + "]"),
              HasSubstr("limit of 16 MB"));
}

TEST(Yaml, NestingIsRefusedJustPastItsLimit) {
  EXPECT_NO_THROW(yaml(repeated("[", max_nesting) + repeated("]", max_nesting)));
  for (const std::string& text : {repeated("[", max_nesting + 1) + repeated("]", max_nesting + 1),
                                  repeated("{a: ", 10'000), repeated("- ", 10'000)}) {
    EXPECT_THAT(yaml_refusal(text), HasSubstr("limit of 64 levels"));
  }
}

TEST(Yaml, AnyTextCanBeWrittenAndReadBack) {
  for (const std::string text : {"plain", "", "null", "~", "a: b", "#1", "it's \"x\"", "two\nlines", "- x",
                                 "15%", "a:", "*a", "{x}", " x", "\x1b[31m", "騎士 😀", "a #b", "|"}) {
    EXPECT_EQ(yaml("a: " + yaml_scalar(text) + "\nb: 1").find("a")->text, text);
  }
}

}  // namespace
}  // namespace battlecalc
