#include "framework/analysis/solve/solve.hpp"
#include "framework/analysis/sweep/sweep.hpp"
#include "tests/analysis/fixtures.hpp"

namespace battlecalc {
namespace {

using namespace fixtures;
using testing::ElementsAre;
using testing::HasSubstr;

Fight armed_duel() {
  return fight_from(R"(
ruleset:
  records: {gun: {fields: {shots: dice}, table: {rifle: {shots: 2}, cannon: {shots: d6}}}}
  stats: {health: whole, hurt: dice, guns: {list_of: gun}, spare: {type: gun, default: none}}
  damage: self.hurt
attacker: {health: 10, hurt: 2, guns: rifle}
defender: {health: 10, hurt: 4}
)");
}

std::vector<std::string> rows_of_axis(const std::string& path, const std::string& values) {
  TableSink sink;
  sweep(armed_duel(), {.vary = {path + values}}, sink);
  return words(sink.table, path);
}

TEST(SweptLists, ACommaOutsideBracketsPartsTheRows) {
  EXPECT_THAT(rows_of_axis("attacker.guns", "=none,cannon,[rifle, {shots: 3}]"),
              ElementsAre("[]", "[cannon]", "[rifle, {shots: 3}]"));
  EXPECT_THAT(rows_of_axis("attacker.spare", ""), ElementsAre("rifle", "cannon"));
  EXPECT_THAT(rows_of_axis("attacker.guns.1.shots", "=1..2,d3"), ElementsAre("1", "2", "d3"));
}

TEST(SweptLists, APartAndItsWholeAreNotBothVaried) {
  TableSink sink;
  EXPECT_THAT(complaint([&] {
                sweep(armed_duel(), {.vary = {"attacker.guns.1.shots=1", "attacker.guns=[]"}}, sink);
              }),
              HasSubstr("varied twice"));
}

TEST(SolvedDice, AreTriedAsWholeNumbers) {
  // The defender kills with its third blow, so three of the attacker's must deal 10.
  EXPECT_EQ(solve(armed_duel(), {"attacker.hurt", "attacker_win>=100%"}).value, 4);
}

}  // namespace
}  // namespace battlecalc
