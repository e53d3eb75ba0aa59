#include "framework/chance/distribution.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "framework/chance/dice.hpp"
#include "framework/chance/rounding.hpp"
#include "framework/document/errors.hpp"

namespace battlecalc {
namespace {

using testing::ElementsAre;

TEST(Probability, RefusesWhatRoundingCannotExplain) {
  EXPECT_EQ(Probability{-7e-17}.value(), 0);
  EXPECT_EQ(Probability{1 + 2e-16}.value(), 1);
  for (const double wrong : {-0.01, 1.5, std::nan("")}) EXPECT_THROW(Probability{wrong}, BadInput);
}

TEST(Distribution, MergesEqualValuesAndScalesChancesToOne) {
  const Distribution mixed{{{5, 5, 1}, {0, 0, 2}, {5, 5, 1}, {9, 9, 0}}};
  EXPECT_THAT(mixed.pieces(), ElementsAre(Piece{0, 0, 0.5}, Piece{5, 5, 0.5}));
}

TEST(Distribution, ARangeHasTheMomentsOfAUniform) {
  const auto range = Distribution::uniform(2, 8);
  EXPECT_EQ(range.mean(), 5);
  EXPECT_EQ(range.variance(), 3);
  EXPECT_EQ(range.chance_below(3.5), 0.25);
  EXPECT_EQ(range.pick(0.75), 6.5);
}

TEST(Distribution, ClampingARangeLeavesPointsAtTheBounds) {
  EXPECT_THAT(Distribution::uniform(-2, 6).clamped(0, 4).pieces(),
              ElementsAre(Piece{0, 0, 0.25}, Piece{0, 4, 0.5}, Piece{4, 4, 0.25}));
}

TEST(Distribution, FlooringARangeSharesItsChanceByLength) {
  EXPECT_THAT(Distribution::uniform(0.5, 2.5).floored().pieces(),
              ElementsAre(Piece{0, 0, 0.25}, Piece{1, 1, 0.5}, Piece{2, 2, 0.25}));
}

TEST(Distribution, APointShiftsARangeButTwoRangesHaveNoSum) {
  const auto range = Distribution::uniform(0, 1);
  EXPECT_EQ(range + Distribution{3}, Distribution::uniform(3, 4));
  EXPECT_THROW(range + range, Refusal);
}

TEST(Distribution, RefusesValuesThatAreNotFiniteOrTooMany) {
  EXPECT_THROW(Distribution{HUGE_VAL}, BadInput);
  EXPECT_THROW(Distribution::uniform_whole(1, 1'000'000'000), Refusal);
}

TEST(TrueFloor, IsNotFooledByRoundingError) {
  EXPECT_EQ(true_floor(0.29 * 100), 29);
  EXPECT_EQ(true_floor(std::nextafter(6.0, 0.0)), 6);
  EXPECT_EQ(true_floor(5.9999999), 5);
  EXPECT_EQ(true_floor(-0.5), -1);
  EXPECT_EQ(true_floor(999'999'999'999.5), 999'999'999'999);
}

TEST(QuickFloor, IsRightOnEitherSideOfEachWholeNumber) {
  for (const double whole : {-1e12, -1e6, -3.0, -1.0, 0.0, 1.0, 2.0, 7.0, 1e6, 999'999'999.0, 1e12}) {
    for (const double part : {0.0, 0.001, 0.4995, 0.5, 0.75, 0.998})
      EXPECT_EQ(quick_floor(whole + part), whole) << whole << " + " << part;
  }
  EXPECT_EQ(quick_floor(5.9995), 5);
  EXPECT_EQ(quick_floor(-0.0004), -1);
  EXPECT_EQ(quick_floor(0.29 * 100), 29);
}

TEST(Dice, TwoDiceMakeSevenOneTimeInSix) {
  const Distribution total = roll_dice(2, 6);
  EXPECT_NEAR(total.chance_below(8) - total.chance_below(7), 1.0 / 6, 1e-15);
  EXPECT_NEAR(roll_dice(100, 6).variance(), 100 * 35.0 / 12, 1e-9);
}

TEST(Dice, NotationAddsAndSubtractsTerms) {
  EXPECT_NEAR(roll_dice("1d8 + 2D6 - 1").mean(), 4.5 + 7 - 1, 1e-12);
  EXPECT_EQ(roll_dice("d4-d4").min(), -3);
  EXPECT_EQ(roll_dice(" 5 "), Distribution{5});
  for (const char* wrong : {"", "d", "2d", "2d6+", "2x6", "1d0", "2d6 3", "1.5d6", "1000000d1000000"}) {
    EXPECT_THROW(roll_dice(wrong), BadInput) << wrong;
  }
}

TEST(Dice, TheBestOfTwoSixSidedDiceAverages161Over36) {
  EXPECT_NEAR(best_of(2, 6).mean(), 161.0 / 36, 1e-14);
}

}  // namespace
}  // namespace battlecalc
