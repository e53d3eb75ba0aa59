#include <fmt/format.h>

#include "framework/document/formats/sheet.hpp"
#include "framework/document/formats/xml.hpp"
#include "tests/document/mistakes.hpp"

namespace battlecalc {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

bool is_name_or_hp(const std::string& name) { return name == "name" || name == "hp"; }

Sheet csv(const std::string& text) { return parse_csv(text, "f", is_name_or_hp); }

TEST(Csv, QuotesHoldSeparatorsQuotesAndLineBreaks) {
  const Sheet sheet = csv("name,hp\n\"a, \"\"b\"\"\nc\\\",1\n5\" gun , 2\n");
  ASSERT_EQ(sheet.rows.size(), 3);
  EXPECT_EQ(sheet.rows[1].cells.at(0).text, "a, \"b\"\nc\\");
  EXPECT_EQ(sheet.rows[2].cells.at(0).text, "5\" gun");
  EXPECT_EQ(to_string({"x", sheet.where(sheet.rows[2].cells.at(1))}), "f:4:9: x");
}

TEST(Csv, TheHeaderIsFoundUnderTitlesWhateverTheSeparator) {
  for (const char* text :
       {"Units, by me, for you, today\n\nname;hp\n;\n\norc;3", "sep=;\nname;hp\norc;3",
        "sep=|\nname|hp\norc|3", "\"sep=:\"\r\nname:hp\r\norc:3", "SEP=\t\nname\thp\norc\t3",
        "sep= \nname hp\norc 3", "sep=;\nname,hp\norc,3", "name|hp\norc|3",
        "\n\t\t\nUnits\t\t\n\tname\thp\n  \n\torc\t3\n\t\t\n", "name,hp,\r\norc,3,,,\r\n"}) {
    const Sheet sheet = csv(text);
    ASSERT_EQ(find_header(sheet, is_name_or_hp).row + 2, sheet.rows.size()) << text;
    ASSERT_EQ(sheet.rows.back().cells.size(), 2) << text;
    EXPECT_EQ(sheet.rows.back().cells[0].text, "orc");
    EXPECT_EQ(sheet.rows.back().cells[1].text, "3");
  }
}

TEST(Csv, NoRowIsLostInSilence) {
  EXPECT_THAT(mistakes_of([] { csv("name,hp\n\"orc,3\nelf,4\n"); }), StartsWith("f:2:1: unclosed quote"));
  EXPECT_THAT(mistakes_of([] { csv("name,hp\n\"orc,3\n\"elf\",4\n"); }), StartsWith("f:2:1: unclosed quote"));
  EXPECT_THAT(mistakes_of<Refusal>([] { csv("name,hp\norc" + repeated(",", 20'000)); }),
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

TEST(Xml, ADeclarationMayNameAnyEncoding) {
  EXPECT_EQ(parse_xml("<?xml version='1.0' encoding='windows-1252'?><a>\x80</a>", "f").text, "€");
  EXPECT_EQ(parse_xml("<?xml version='1.0' encoding='Shift_JIS'?><a>\x8b\x52\x8e\x6d</a>", "f").text, "騎士");
  EXPECT_THAT(mistakes_of([] { parse_xml("<?xml version='1.0' encoding='runes'?><a/>", "f"); }),
              StartsWith("f: unknown encoding 'runes'"));
}

TEST(Xml, TheOptionBeatsAWrongDeclaration) {
  for (const char* declared : {"ISO-8859-1", "utf-16", "windows-1252"}) {
    EXPECT_EQ(
        parse_xml(fmt::format("<?xml version='1.0' encoding='{}'?><a>é</a>", declared), "f", "UTF-8").text,
        "é");
  }
  EXPECT_EQ(parse_xml("<?xml version='1.0' encoding='UTF-8'?><a>\xe9</a>", "f", "latin1").text, "é");
}

TEST(Xml, AnUndeclaredEntityIsNeverDropped) {
  for (const std::string doctype :
       {"", "<!DOCTYPE a SYSTEM 'a.dtd'>", "<!DOCTYPE a SYSTEM 'a.dtd' [<!ENTITY b 'x'>]>"}) {
    for (const char* body : {"<a>1&e;</a>", "<a hp='1&e;'/>"})
      EXPECT_THAT(mistakes_of([&] { parse_xml(doctype + body, "f"); }), HasSubstr("is not declared"))
          << doctype << body;
  }
  const std::string doctype = "<!DOCTYPE a SYSTEM 'a.dtd' [<!ENTITY ten '1&#48;'><!ENTITY bad '&ten;&e;'>]>";
  EXPECT_EQ(parse_xml(doctype + "<a hp='&ten;&amp;&#65;'/>", "f").find("hp")->text, "10&A");
  EXPECT_THAT(mistakes_of([&] { parse_xml(doctype + "<a hp='&bad;'/>", "f"); }),
              HasSubstr("'&e;' is not declared"));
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
