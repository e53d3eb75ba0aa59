#include <fmt/format.h>

#include "framework/document/formats/csv.hpp"
#include "framework/document/formats/xml.hpp"
#include "tests/document/mistakes.hpp"

namespace battlecalc {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Node csv_rows(const std::string& text) {
  return parse_csv(text, "f", [](std::string_view name) { return name == "name" || name == "hp"; }).rows;
}

TEST(Csv, QuotesHoldSeparatorsQuotesAndLineBreaks) {
  const Node rows = csv_rows("name,hp\n\"a, \"\"b\"\"\nc\\\",1\n5\" gun , 2\n");
  ASSERT_EQ(rows.children.size(), 2);
  EXPECT_EQ(rows.children[0].find("name")->text, "a, \"b\"\nc\\");
  EXPECT_EQ(rows.children[1].find("name")->text, "5\" gun");
  EXPECT_EQ(rows.children[1].find("hp")->where.line, 4);
  EXPECT_EQ(rows.children[1].find("hp")->where.column, 9);
}

TEST(Csv, TitlesCommentsAndEmptyRowsArePassedOver) {
  for (const char* text :
       {"Units, by me, for you, today\n\nname;hp\n;\n\norc;3\n# the end", "sep=;\nname;hp\norc;3",
        "\n\t\t\nUnits\t\t\n\tname\thp\n  \n\torc\t3\n\t\t\n", "name,hp,\r\norc,3,,,\r\n"}) {
    const Node rows = csv_rows(text);
    ASSERT_EQ(rows.children.size(), 1) << text;
    EXPECT_EQ(rows.children[0].find("name")->text, "orc");
    EXPECT_EQ(rows.children[0].find("hp")->text, "3");
  }
}

TEST(Csv, NoRowIsLostOrShiftedInSilence) {
  EXPECT_THAT(mistakes_of([] { csv_rows("name,hp\n\"orc,3\nelf,4\n"); }),
              StartsWith("f:2:1: unclosed quote"));
  EXPECT_THAT(mistakes_of([] { csv_rows("name,hp\n\"orc,3\n\"elf\",4\n"); }),
              StartsWith("f:2:1: unclosed quote"));
  EXPECT_THAT(mistakes_of([] { csv_rows("name,hp\norc,1,500\n"); }),
              StartsWith("f:2:7: this row has more cells"));
  EXPECT_THAT(mistakes_of<Refusal>([] { csv_rows("name,hp\norc" + repeated(",", 20'000)); }),
              HasSubstr("limit of 16384"));
}

TEST(Xml, AttributesAndChildrenAreAlike) {
  const Node root = parse_xml(
      "<?xml version='1.0'?>\n<n:npc xmlns:n='x' name='A &amp; B'>\n<!-- <hp>1</hp> -->\n"
      "  <HP> <![CDATA[7]]> </HP><speed unit='s'>2</speed></n:npc>",
      "f");
  EXPECT_EQ(root.key, "npc");
  EXPECT_EQ(root.children.size(), 3);
  EXPECT_EQ(root.find("name")->text, "A & B");
  EXPECT_EQ(root.find("hp")->text, "7");
  EXPECT_EQ(root.find("hp")->where.line, 4);
  EXPECT_EQ(root.find("speed")->find("value")->text, "2");
}

TEST(Xml, TheDeclarationOrTheOptionStatesTheEncoding) {
  EXPECT_EQ(parse_xml("<?xml version='1.0' encoding='ISO-8859-1'?><a>\xe9</a>", "f").text, "é");
  EXPECT_EQ(parse_xml(std::string("\xff\xfe<\0a\0>\0\xe9\0<\0/\0a\0>\0", 18), "f").text, "é");
  EXPECT_EQ(parse_xml("<a>\x80</a>", "f", "windows-1252").text, "€");
  EXPECT_THAT(mistakes_of([] { parse_xml("<a>\xe9</a>", "f"); }), HasSubstr("--encoding"));
}

TEST(Xml, BrokenOrBoundlessFilesAreRefused) {
  EXPECT_EQ(mistakes_of([] { parse_xml("<a>\n<b>\n</a>", "f"); }),
            "f:3:3: the element 'b' of line 2 is not closed");
  EXPECT_THAT(mistakes_of<Refusal>([] { parse_xml(repeated("<a>", 50'000), "f"); }),
              HasSubstr("limit of 64"));
  EXPECT_THAT(mistakes_of([] { parse_xml("<!DOCTYPE a [<!ENTITY e SYSTEM 'other.xml'>]><a>&e;</a>", "f"); }),
              HasSubstr("external entity"));
  std::string entities = "<!ENTITY e0 '" + repeated("x", 1000) + "'>";
  for (int level = 1; level < 10; ++level) {
    entities += fmt::format("<!ENTITY e{} '{}'>", level, repeated(fmt::format("&e{};", level - 1), 10));
  }
  EXPECT_THAT(mistakes_of([&] { parse_xml("<!DOCTYPE a [" + entities + "]><a>&e9;</a>", "f"); }),
              HasSubstr("limit"));
}

}  // namespace
}  // namespace battlecalc
