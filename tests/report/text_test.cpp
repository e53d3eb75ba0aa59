#include "framework/report/text.hpp"

#include <gmock/gmock.h>

#include "framework/report/fight/histogram_table.hpp"

namespace battlecalc {
namespace {

using testing::ElementsAre;

TEST(Text, WideAndCombiningCharactersTakeTheirOwnWidth) {
  EXPECT_EQ(display_width("騎士"), 4);
  EXPECT_EQ(display_width("e\u0301"), 1);
  EXPECT_EQ(pad("騎", 4, Align::right), "  騎");
  EXPECT_EQ(shorten("騎士団長", 6), "騎士…");
}

TEST(Text, WrapsAtSpacesAndElseAnywhere) {
  EXPECT_THAT(wrap("one two three", 7), ElementsAre("one two", "three"));
  EXPECT_THAT(wrap("abcdefgh i", 5), ElementsAre("abcde", "fgh i"));
  EXPECT_THAT(wrap("騎士", 1), ElementsAre("騎", "士"));
  EXPECT_THAT(wrap("", 5), ElementsAre(""));
}

TEST(Text, BarsAreDrawnToAnEighthAndStayInBounds) {
  EXPECT_EQ(bar(0.375, 4), "█▌");
  EXPECT_EQ(bar(7, 2), "██");
  EXPECT_EQ(bar(-1, 2), "");
}

TEST(Text, MarkdownShowsMarkupAsText) {
  EXPECT_EQ(escape_markdown("<b>|*a*_b_ hit_chance"), R"(\<b\>\|\*a\*\_b\_ hit_chance)");
}

Histogram even_points(int count, double step) {
  Histogram histogram;
  for (int i = 1; i <= count; ++i) histogram.bins.push_back({i * step, i * step, 1.0 / count});
  return histogram;
}

TEST(Spread, EachRowHoldsAsManyValuesAsTheNext) {
  const TextTable table = histogram_table(even_points(25, 2.4), "Seconds").value();
  ASSERT_EQ(table.rows.size(), 9);
  EXPECT_EQ(table.rows[0][0], "2.4–7.2");
  for (std::size_t row = 0; row < 8; ++row) EXPECT_EQ(table.rows[row][1], "12%");
  EXPECT_EQ(table.rows[8][1], "4%");
}

TEST(Spread, FarTailJoinsTheLastRowAndIsNotLost) {
  Histogram histogram = even_points(20, 1);
  histogram.bins.back().chance = 0.049;
  histogram.bins.push_back({1000, 1000, 0.001});
  const TextTable table = histogram_table(histogram, "Turns").value();
  EXPECT_THAT(table.rows.back(), ElementsAre("19+", "10%", testing::_));
}

TEST(Spread, OneValueHasNoShape) { EXPECT_FALSE(histogram_table(even_points(1, 8), "Turns")); }

}  // namespace
}  // namespace battlecalc
