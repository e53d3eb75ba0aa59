#include <nlohmann/json.hpp>

#include "framework/config/check.hpp"
#include "framework/config/load.hpp"
#include "framework/ruleset/starter.hpp"
#include "tests/formula/support.hpp"
#include "tests/shell/shell.hpp"

namespace battlecalc::formula_tests {
namespace {

constexpr double exactly = 1e-7;

std::size_t checks_passed(const std::string& text) {
  return run_checks(std::make_shared<const Ruleset>(compiled(text)), parse_yaml(text, "game.yaml"));
}

class Rewritten : public testing::TestWithParam<std::string> {};

TEST_P(Rewritten, PassesTheCasesOfItsCppTwin) {
  Registry registry;
  Ruleset twin = fixture(GetParam());
  twin.schema.name = GetParam();
  registry.add(std::move(twin));

  int number = 0;
  for (const std::string& line : shell::lines_of(shell::read_file("tests/cases/" + GetParam() + ".jsonl"))) {
    SCOPED_TRACE(++number);
    const auto entry = nlohmann::json::parse(line);
    const auto load = [&] { return parse_fight(entry["scenario"].dump(), "case.json", registry); };
    if (entry.contains("refuse")) {
      EXPECT_THAT(load, testing::ThrowsMessage<BadInput>(HasSubstr(entry["refuse"].get<std::string>())));
      continue;
    }
    const Fight fight = load();
    EXPECT_TRUE(std::holds_alternative<Race>(make_battle(*fight.ruleset, fight.scenario)));
    const Metrics metrics =
        run(*fight.ruleset, fight.scenario, {.method = Method::exact, .distributions = false}).metrics;
    for (const auto& [name, expected] : entry["expect"].items()) {
      ASSERT_EQ(metrics[name].has_value(), !expected.is_null()) << name;
      if (expected.is_null()) continue;
      EXPECT_NEAR(*metrics[name], expected.get<double>(), exactly * std::max(1.0, expected.get<double>()))
          << name;
    }
  }
  EXPECT_GT(number, 0);
}

INSTANTIATE_TEST_SUITE_P(FirstGames, Rewritten, testing::Values("theresmore", "polytopia", "cursebreaker"),
                         [](const auto& game) { return game.param; });

TEST(Checks, OfEveryShippedGameAndTheStarterPass) {
  for (const std::string game : {"osrs", "wesnoth", "fire-emblem", "risk"}) {
    EXPECT_GT(checks_passed(shell::read_file("rulesets/" + game + '/' + game + ".yaml")), 0) << game;
  }
  EXPECT_EQ(checks_passed(shell::read_file("tests/formula/fixtures/dnd5e-sketch.yaml")), 1);
  EXPECT_EQ(checks_passed(starter_ruleset("my-game")), 1);
}

TEST(Starter, TakesAnyNameAndItsCommentedLinesWork) {
  EXPECT_EQ(compiled(starter_ruleset("it's: #1")).schema.name, "it's: #1");
  std::string text = starter_ruleset("my-game");
  // The lines that start with a capital are the comments proper.
  for (std::size_t at = text.find("# status:"); text[at] == '#'; at = text.find('\n', at) + 1)
    if (text[at + 2] < 'A' || text[at + 2] > 'Z') text.erase(at, 2);

  const Ruleset whole = compiled(text);
  for (const char* name : {"fury", "poison"})
    EXPECT_EQ(std::ranges::count(whole.schema.statuses, name, &Field::name), 1) << name;
}

TEST(Risk, AThrowHasTheKnownOdds) {
  const Ruleset risk = compiled("extends: risk");
  const Strike strike = *first_strike(risk, fight_of(risk, {{"armies", 9}}, {{"armies", 9}}), Side::attacker);
  EXPECT_NEAR(chance_of_exactly(strike.damage(), 2), 2890 / 7776.0, tiny);
  EXPECT_NEAR(chance_of_exactly(strike.damage(), 1), 2611 / 7776.0, tiny);
}

Stats with(Stats stats, const Stats& changes) {
  stats.set_all(changes);
  return stats;
}

const Stats monster{{"hp", 1},     {"attack", 100}, {"defense", 100},
                    {"speed", 80}, {"power", 80},   {"move", "fire"}};

TEST(Monsters, TheFasterStrikesFirstAndACoinSettlesATie) {
  const Ruleset game = fixture("monsters");
  const Stats shaky = with(monster, {{"accuracy", 0.5}});
  EXPECT_NEAR(*solve(game, shaky, shaky)["attacker_win"], 0.5, exactly);
  EXPECT_NEAR(*solve(game, shaky, with(shaky, {{"speed", 81}}))["attacker_win"], 1 / 3.0, exactly);
}

// The base is floor(22 × 80 / 50) + 2 = 37, so an ordinary hit deals 31 to 37, and only a roll of 100
// deals 37.
TEST(Monsters, OnlyTheTopRollOrACritFellsInOneHit) {
  const Ruleset game = fixture("monsters");
  const double one_hit = 1 / 24.0 + 23 / 24.0 / 16;
  const Stats fast = with(monster, {{"speed", 99}});
  EXPECT_NEAR(*solve(game, fast, with(monster, {{"hp", 37}}))["attacker_win"], one_hit, exactly);
  EXPECT_NEAR(*solve(game, with(fast, {{"type", "fire"}}),
                     with(monster, {{"hp", 110}, {"type", "grass"}}))["attacker_win"],
              one_hit, exactly);
}

// Each needs two hits, so the second round's order decides, unless the first hit is a crit.
TEST(Monsters, ParalysisChangesTheOrderOfLaterRounds) {
  const Ruleset game = fixture("monsters");
  const Stats sturdy = with(monster, {{"hp", 40}});
  const double no_crit = 23 / 24.0;
  EXPECT_NEAR(*solve(game, with(sturdy, {{"speed", 60}, {"paralyses", 0.3}}), sturdy)["attacker_win"],
              no_crit * (1 / 24.0 + no_crit * 0.3), exactly);
}

TEST(Squads, KillsAreBinomialInTheAttacks) {
  const Ruleset game = fixture("squads");
  const auto kills = [&](const Stats& attacker) {
    return first_strike(game, fight_of(game, attacker, {{"models", 5}}), Side::attacker)->damage();
  };
  const double each = 4 / 6.0 * 3 / 6.0 * 2 / 6.0;
  EXPECT_NEAR(kills({{"models", 30}}).mean(), 60 * each, 1e-10);
  EXPECT_NEAR(chance_of_exactly(kills({{"models", 30}}), 0), std::pow(1 - each, 60), tiny);
  EXPECT_NEAR(kills({{"models", 3}, {"lethal", true}, {"strength", 5}, {"piercing", 1}}).mean(),
              6 * (1 / 6.0 + 3 / 6.0 * 4 / 6.0) * 3 / 6.0, tiny);
}

TEST(Squads, OneAgainstOneIsAGeometricSeriesCutAtFiveRounds) {
  const double fails = std::pow(8 / 9.0, 2);
  const Metrics metrics = solve(fixture("squads"), {{"models", 1}}, {{"models", 1}});
  EXPECT_NEAR(*metrics["unfinished"], std::pow(fails, 10), exactly);
  EXPECT_NEAR(*metrics["attacker_win"], (1 - std::pow(fails, 10)) / (1 + fails), exactly);
}

// A cut leaves 1 health, which the poison takes next round, before a later cut could do the same.
TEST(Knives, TheFirstCutDecides) {
  const Stats duellist{{"health", 2}, {"aim", 0.5}, {"blade", "1"}};
  const Metrics metrics = solve(fixture("knives"), duellist, duellist);
  EXPECT_NEAR(*metrics["draw"], 1 / 3.0, exactly);
  EXPECT_NEAR(*metrics["attacker_win"], 1 / 3.0, exactly);
  EXPECT_NEAR(*metrics["duration"], 4 / 3.0 + 1, exactly);
}

TEST(Knives, AMirrorMatchIsEven) {
  const Stats duellist{{"health", 9}, {"aim", 0.5}};
  const Metrics metrics = solve(fixture("knives"), duellist, duellist);
  EXPECT_NEAR(*metrics["attacker_win"], *metrics["defender_win"], exactly);
}

}  // namespace
}  // namespace battlecalc::formula_tests
