#include "framework/report/table_writer.hpp"

#include <gmock/gmock.h>

#include <sstream>

#include "framework/report/text.hpp"

namespace battlecalc {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

std::string written(const Table& table, Format format) {
  std::ostringstream out;
  write_table(out, table, {.format = format});
  return out.str();
}

Table two_units() {
  return {.title = "Units",
          .columns = {{"unit", "Unit"}, {"win", "Wins", Quantity::chance}, {"edge"}},
          .rows = {{"騎士", 0.99999, -1.25}, {"a|b", 0.5, {}}},
          .notes = {"A note."}};
}

TEST(TableWriter, TextLinesFiguresUpOnTheirUnits) {
  EXPECT_EQ(written(two_units(), Format::text),
            "Units\n"
            "Unit     Wins   edge\n"
            "────────────────────\n"
            "騎士  99.999%  -1.25\n"
            "a|b   50%       –\n"
            "A note.\n"
            "A dash marks a figure that does not apply, or has no finite value.\n");
}

TEST(TableWriter, MarkdownEscapesItsCells) {
  EXPECT_EQ(written(two_units(), Format::markdown),
            "### Units\n\n| Unit | Wins | edge |\n| --- | ---: | ---: |\n| 騎士 | 99.999% | -1.25 |\n"
            "| a\\|b | 50% | – |\n\nA note.\n\nA dash marks a figure that does not apply, or has no finite "
            "value.\n");
}

TEST(TableWriter, JsonHasAnObjectForEachRow) {
  EXPECT_THAT(written(two_units(), Format::json), HasSubstr(R"({"unit":"騎士","win":0.99999,"edge":-1.25},)"
                                                            "\n    "
                                                            R"({"unit":"a|b","win":0.5,"edge":null})"));
  EXPECT_THAT(written({}, Format::json), HasSubstr("\"rows\": [\n  ],"));
}

TEST(TableWriter, CsvKeepsNamesAsTextAndNumbersAsNumbers) {
  const Table table{.columns = {{"name"}, {"x"}},
                    .rows = {{"=1+1", -2.0}, {" @a", -0.0}, {"-\"b\", c", 0.1}, {"d-e\x1b", {}}}};
  EXPECT_EQ(written(table, Format::csv), "name,x\n'=1+1,-2\n' @a,0\n\"'-\"\"b\"\", c\",0.1\nd-e\\x1b,\n");
}

TEST(TableWriter, LongWordsWrapSoThatFiguresStayOnThePage) {
  const std::string text =
      written({.columns = {{"name"}, {"x"}}, .rows = {{repeat("a", 100), 123.0}}}, Format::text);
  EXPECT_THAT(text, EndsWith("\n" + repeat("a", 75) + "  123\n" + repeat("a", 25) + "\n"));
}

TEST(TableWriter, ErrorsStandBesideTheirFiguresOrBeneathWhenThereIsNoRoom) {
  const auto with_name = [](const std::string& name) {
    return written({.columns = {{"name"}, {"x"}}, .rows = {{name, "12.5 ±0.25"}, {"b", 7.0}}}, Format::text);
  };
  EXPECT_THAT(with_name("a"), EndsWith("\na     12.5 ±0.25\nb      7\n"));
  EXPECT_THAT(with_name(repeat("a", 72)), HasSubstr("a   12.5\n" + repeat(" ", 74) + "±0.25\n"));
}

TEST(TableWriter, LongTableIsWrittenAsItComesAndLateFiguresStayWhole) {
  std::ostringstream out;
  const auto writer = make_table_writer(out, {});
  writer->begin("", {{"x"}});
  for (int row = 0; row < 1000; ++row) writer->add({1.0});
  writer->add({123456.0});
  EXPECT_THAT(out.str(), EndsWith("\n1\n123456\n"));
}

}  // namespace
}  // namespace battlecalc
