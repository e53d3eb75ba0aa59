#include "framework/document/limits.hpp"
#include "framework/document/node.hpp"
#include "tests/document/mistakes.hpp"

namespace battlecalc {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Node json(const std::string& text) { return parse_yaml(text, "f.json"); }

TEST(Json, WhatModsWriteIsReadAsTheCleanFileIs) {
  for (const char* text : {
           R"({"a": 1.50, "b": ["x//y", "/* z */"]})",
           "// top: of, the \"file\n{\"a\": 1.50, /* \"a\": 2, */ \"b\" /* c */ : [\"x//y\", \"/* z */\",],} "
           "// end",
           "{\"a\": 1.50 // no comma\n \"b\": [\"x//y\" /* nor\nhere */ \"/* z */\"]}",
           "\ufeff{\r\n\t\"a\"\r\n\t: 1.50,\u00a0\"b\":[\"x\\/\\/y\",\"/* \\u007a */\"]}",
       }) {
    const Node root = json(text);
    ASSERT_EQ(root.children.size(), 2) << text;
    EXPECT_EQ(root.find("a")->text, "1.50");
    ASSERT_EQ(root.find("b")->children.size(), 2) << text;
    EXPECT_EQ(root.find("b")->children[0].text, "x//y");
    EXPECT_EQ(root.find("b")->children[1].text, "/* z */");
  }
}

TEST(Json, KeysAndValuesKnowWhereTheyStart) {
  const Node root = json("{\"é\": true,\n  \"b\\\"\": \"x\\\"\\\\\", \"c\": [null, -1e3]}");
  EXPECT_EQ(root.find("é")->where.column, 7);
  const Node& b = *root.find("b\"");
  EXPECT_EQ(b.text, "x\"\\");
  EXPECT_EQ(std::tuple(b.key_where.line, b.key_where.column, b.where.column), std::tuple(2, 3, 10));
  EXPECT_TRUE(root.find("c")->children.at(0).is_null());
  EXPECT_EQ(root.find("c")->children.at(1).where.column, 31);
}

TEST(Json, AFileOfThatNameMayStillBeYaml) {
  EXPECT_EQ(json("# a comment\n{a: 'one', \"b\": 2}").find("a")->text, "one");
}

TEST(Json, EachMistakeIsNamedAtItsPlace) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"a": 1 "b": 2})", "f.json:1:9: expected ',' or '}'"},
      {"[{} {}]", "f.json:1:5: expected ',' or ']'"},
      {"{/* c */ a: 1}", "f.json:1:10: expected a key in double quotes"},
      {R"({"a": [1, 2)", "f.json:1:12: the file ends too soon"},
      {"{\"a\": 1}\n{\"a\": 2}", "f.json:2:1: the JSON has ended"},
      {R"({"a": "C:\games"})", "f.json:1:10: text in quotes must close"},
      {R"({"a": "\udc00"})", "f.json:1:"},
      {R"({"a": 1, "a": 2})", "f.json:1:10: repeated key 'a'"},
  };
  for (const auto& mistake : cases)
    EXPECT_THAT(mistakes_of([&] { json(mistake.first); }), StartsWith(mistake.second)) << mistake.first;
}

TEST(Json, ItMayBeLargerThanYaml) {
  EXPECT_EQ(json("[\"" + std::string(max_yaml_bytes, 'x') + "\"]").children.at(0).text.size(),
            max_yaml_bytes);
  EXPECT_THAT(mistakes_of<Refusal>([] { json(repeated("[", 100'000)); }), HasSubstr("limit of 64 levels"));
}

}  // namespace
}  // namespace battlecalc
