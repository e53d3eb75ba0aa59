#include <gtest/gtest.h>

#include <cmath>

#include "framework/model/fields.hpp"
#include "framework/model/format.hpp"
#include "framework/model/result.hpp"
#include "framework/model/scenario.hpp"
#include "framework/model/schedule.hpp"

namespace battlecalc {
namespace {

TEST(Format, AChanceIsAllOrNothingOnlyWhenExactlySo) {
  EXPECT_EQ(format_chance(0), "0%");
  EXPECT_EQ(format_chance(1), "100%");
  EXPECT_EQ(format_chance(0.9998), "99.98%");
  EXPECT_EQ(format_chance(0.99997), "99.997%");
  EXPECT_EQ(format_chance(std::nextafter(1.0, 0.0)), ">99.9999%");
  EXPECT_EQ(format_chance(1e-300), "<0.0001%");
  EXPECT_EQ(format_chance(0.75), "75%");
}

TEST(Format, NumbersKeepFourFiguresAndAllWholeDigits) {
  EXPECT_EQ(format_number(16.0 / 7), "2.286");
  EXPECT_EQ(format_number(67.5), "67.5");
  EXPECT_EQ(format_number(5e9), "5000000000");
  EXPECT_EQ(format_number(-0.0), "0");
}

TEST(Schema, FieldsAreFoundInAnySpelling) {
  const std::vector<Field> fields{{.name = "max_health"}, {.name = "defence", .aliases = {"armour"}}};
  EXPECT_EQ(find_field(fields, "Max HP"), fields.data());
  EXPECT_EQ(find_field(fields, "DEFENSE"), &fields[1]);
  EXPECT_EQ(find_field(fields, "Armour"), &fields[1]);
  EXPECT_EQ(find_field(fields, "attack"), nullptr);
}

TEST(Scenario, SidesOfOneNameAreToldApart) {
  const Scenario mirror{.sides = {{{.name = "Orc"}}, {{.name = "Orc"}}}};
  EXPECT_EQ(side_names({}, mirror).defender, "Orc (defender)");
}

TEST(Time, ThreeIntervalsOfSixTenthsMakeOnePointEight) {
  EXPECT_EQ(3 * Time::seconds(0.6).ticks(), Time::seconds(1.8).ticks());
}

TEST(Metrics, WhatIsNotFiniteIsUndefined) {
  Metrics metrics;
  metrics.add({"ratio", HUGE_VAL, 1});
  EXPECT_FALSE(metrics["ratio"]);
  EXPECT_FALSE(metrics.find("ratio")->standard_error);
}

TEST(Histogram, AQuantileInTheOmittedTailIsUnknown) {
  const Histogram histogram{"duration", {{1, 1, 0.5}, {2, 2, 0.25}}, 0.25};
  EXPECT_EQ(histogram.quantile(0.5), 1);
  EXPECT_EQ(histogram.quantile(0.6), 2);
  EXPECT_FALSE(histogram.quantile(0.9));
}

TEST(Stats, AreEqualInAnyOrder) {
  EXPECT_EQ((Stats{{"a", 1}, {"b", 2}}), (Stats{{"b", 2}, {"a", 1}}));
  EXPECT_NE((Stats{{"a", 1}, {"b", 2}}), (Stats{{"a", 2}, {"b", 1}}));
}

}  // namespace
}  // namespace battlecalc
