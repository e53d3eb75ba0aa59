#include "framework/report/fight/plan_report.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "framework/model/fields.hpp"
#include "tests/armies/fights.hpp"

namespace battlecalc::armies_test {
namespace {

using testing::HasSubstr;

Fight one_spare_warrior() { return polytopia("{unit: warrior}, {unit: catapult}", "{unit: warrior}"); }

std::string written_as(Format format) {
  std::ostringstream out;
  write_plan(out, plan_fight(one_spare_warrior()), {.format = format});
  return out.str();
}

TEST(PlanReport, ItsJsonIsThatOfRunWithThePlan) {
  const Json json = Json::parse(written_as(Format::json));
  const Fight as_planned = polytopia("{unit: catapult}, {unit: warrior, action: stay}", "{unit: warrior}");
  EXPECT_EQ(json["metrics"], json_of(result_of(as_planned))["metrics"]);
  EXPECT_EQ(json["plan"]["exhaustive"], true);
  EXPECT_EQ(
      json["plan"]["order"],
      Json::parse(
          R"([{"position": 2, "unit": "catapult", "label": "Catapult", "changes": {"action": "attack"}}])"));
  EXPECT_EQ(json["plan"]["stay_home"][0]["position"], 1);
}

TEST(PlanReport, ItsTextSaysWhetherTheDefenderFallsWhoStaysHomeAndEachBlow) {
  for (const Format format : {Format::text, Format::markdown}) {
    EXPECT_THAT(written_as(format),
                testing::AllOf(HasSubstr("The warrior falls"), HasSubstr("May stay home: Warrior"),
                               HasSubstr("Blow by blow")));
  }
}

TEST(PlanReport, ItsCsvHasARowForEachUnit) {
  EXPECT_THAT(written_as(Format::csv), testing::AllOf(HasSubstr("order,position,unit,label,changes"),
                                                      HasSubstr("1,2,catapult,Catapult,action=attack"),
                                                      HasSubstr("\n,1,warrior,Warrior,action=stay")));
}

TEST(PlanFight, ARulesetWithNoPlannerIsRefused) {
  EXPECT_THAT(complaint([] { planner_of({.schema = {.name = "duel"}}); }), HasSubstr("duel has no planner"));
}

TEST(PlanFight, AnotherPlannersOptionIsRefused) {
  EXPECT_THAT(complaint([] { plan_fight(one_spare_warrior(), {{"fewest", true}}); }),
              HasSubstr("no option 'fewest'; it has 'stars', 'may_explode'"));
}

TEST(PlanFight, EachPlannerStopsWhenAsked) {
  const Settings stopped{.should_stop = [] { return true; }};
  for (const Fight& fight :
       {one_spare_warrior(), theresmore("{unit: archer}, {unit: warrior}", "[{unit: bandit}]")}) {
    const Planner& planner = planner_of(*fight.ruleset);
    EXPECT_THROW(planner.find({fight.scenario, with_defaults(planner.options), stopped}), Interrupted);
  }
}

}  // namespace
}  // namespace battlecalc::armies_test
