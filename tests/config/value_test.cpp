#include <rapidcheck.h>

#include "framework/config/scenario/read_setting.hpp"
#include "framework/model/read_value.hpp"
#include "tests/document/mistakes.hpp"

namespace battlecalc {
namespace {

using testing::HasSubstr;

const Field whole_field{.name = "n", .type = Type::whole, .min = -5};
const Field real_field{.name = "x", .above = 0};
const Field fraction_field{.name = "p", .type = Type::fraction};

std::string misread(const Field& field, const std::string& text) {
  return mistakes_of([&] { read_value(field, text); });
}

TEST(Values, NumbersAreDecimalHoweverTheyAreWritten) {
  for (const char* ten : {"10", "010", "+10", "1e1", "1E+01", "10.0", "10.", " 10\u00a0", "100e-1"}) {
    EXPECT_EQ(read_value(whole_field, ten).number, 10) << ten;
  }
  EXPECT_EQ(read_value(whole_field, "08").number, 8);
  EXPECT_EQ(read_value(whole_field, "\u22123").number, -3);
  EXPECT_FALSE(std::signbit(read_value(whole_field, "-0").number));
}

TEST(Values, ANumberIsRoundedCorrectlyAndReadWholeOrNotAtAll) {
  EXPECT_EQ(parse_number("9007199254740993"), 0x1p53) << "a tie goes to the even number";
  EXPECT_EQ(parse_number("9007199254740993.0000000000000000001"), 0x1p53 + 2);
  EXPECT_EQ(parse_number("1e-999"), 0);
  EXPECT_EQ(parse_number("5."), 5);
  EXPECT_EQ(parse_number("+.5E+1"), 5);
  for (const char* text : {".", ".e1", "1e", "1e+", "1.2.3", "1-2", "+-1", "1e999", "inf", "0x1p3"})
    EXPECT_EQ(parse_number(text), std::nullopt) << text;
}

TEST(Values, APercentageIsTheVerySameNumberAsItsDecimal) {
  EXPECT_EQ(read_value(fraction_field, "7%").number, 0.07);
  EXPECT_EQ(read_value(fraction_field, "1.1 %").number, 0.011);
  EXPECT_EQ(read_value(fraction_field, "1e2%").number, 1);
}

TEST(Values, EachMistakeNamesItsCause) {
  EXPECT_EQ(misread(fraction_field, "15"), "'p' must be from 0% to 100%, not '15'; did you mean '15%'?");
  EXPECT_EQ(misread(whole_field, "2.5"), "'n' must be a whole number, not '2.5'");
  EXPECT_EQ(misread(whole_field, "-6"), "'n' must be at least -5, not '-6'");
  EXPECT_EQ(misread(real_field, "0"), "'x' must be above 0, not '0'");
  EXPECT_EQ(misread(real_field, "1,500"),
            "the comma in '1,500' is ambiguous; write 'x' as '1500' or '1.500'");
  EXPECT_EQ(misread(real_field, "7,5"), "the comma in '7,5' is ambiguous; for a decimal, write '7.5'");
  EXPECT_THAT(misread(fraction_field, "0,150"), HasSubstr("write '0.150'"));
  EXPECT_THAT(misread(whole_field, "7,5"), HasSubstr("write '7.5'; but 'n' must be a whole number"));
  EXPECT_THAT(misread(real_field, "5%"), HasSubstr("leave out the %"));
  EXPECT_THAT(misread(real_field, "1e13"), HasSubstr("limit of 1000000000000"));
  EXPECT_THAT(misread({.name = "d", .type = Type::dice}, "2x6"), HasSubstr("2x6"));
  for (const char* text : {".nan", ".inf", "-inf", "NaN", "1e999"})
    EXPECT_THAT(misread(real_field, text), HasSubstr("finite"));
  for (const char* text : {"0x10", "1_000", "1 000", "--1", "true", "1:30"}) {
    EXPECT_THAT(misread(whole_field, text), HasSubstr("must be a whole number"));
  }
}

TEST(Values, WhatIsWrittenReadsBackExactly) {
  EXPECT_TRUE(rc::check([](std::uint32_t above, std::uint16_t below) {
    const double ratio = (above + 1.0) / (below + 1.0);
    RC_ASSERT(read_value(real_field, write_value(real_field, ratio)).number == ratio);
    const double share = std::min(ratio, 1 / ratio);
    RC_ASSERT(read_value(fraction_field, write_value(fraction_field, share)).number == share);
  }));
  EXPECT_EQ(write_value(fraction_field, 0.15), "15%");
}

TEST(Settings, CountsMayBeScientificAndSeedsUseAllTheirBits) {
  Settings settings;
  read_setting(settings, "trials", "1e6");
  read_setting(settings, "seed", "18446744073709551615");
  read_setting(settings, "Target-Error", "0.1%");
  read_setting(settings, "method", "SIMULATE");
  EXPECT_EQ(settings.trials, 1'000'000);
  EXPECT_EQ(settings.seed, UINT64_MAX);
  EXPECT_EQ(settings.target_error, 0.001);
  EXPECT_EQ(settings.method, Method::simulate);
  EXPECT_THROW(read_setting(settings, "seed", "-1"), BadInput);
  EXPECT_THROW(read_setting(settings, "seed", "18446744073709551616"), BadInput);
  EXPECT_THROW(read_setting(settings, "trials", "0"), BadInput);
  EXPECT_THROW(read_setting(settings, "trials", "1e12"), Refusal);
}

}  // namespace
}  // namespace battlecalc
