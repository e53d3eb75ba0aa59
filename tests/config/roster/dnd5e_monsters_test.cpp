// The built-in monsters against the figures that their stat blocks print, which dnd5e_printed.csv has.
#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <map>
#include <set>

#include "framework/chance/dice.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/records.hpp"
#include "rulesets/builtin.hpp"
#include "tests/config/roster/rosters.hpp"

namespace battlecalc {
namespace {

struct PrintedBlock {
  int attacks = 0;              ///< That its Multiattack names first, if it gives a number.
  std::set<std::string> means;  ///< As "Bite=19".
};

class Dnd5eMonsters : public testing::Test {
 protected:
  void SetUp() override {
    std::ifstream file{"tests/config/roster/dnd5e_printed.csv"};
    std::string line;
    for (std::getline(file, line); std::getline(file, line);) {
      const auto cells = split(line, ',');
      PrintedBlock& block = printed[std::string{cells.at(0)}];
      block.attacks = cells.at(1).empty() ? 0 : std::stoi(std::string{cells[1]});
      for (const std::string_view mean : split(cells.at(2), ';')) block.means.emplace(trim(mean));
    }
    ASSERT_EQ(printed.size(), 334);
  }

  std::vector<Stats> records(const std::string& monster, const std::string& stat) const {
    std::vector<Stats> found;
    const Value* list = find_unit(*game->roster, monster).stats.find(stat);
    for (const Value& record : list != nullptr ? list->items : std::vector<Value>{})
      found.push_back(stats_of(*find_field(game->schema.stats, stat)->item->record, record));
    return found;
  }

  const std::shared_ptr<const Ruleset> game = builtin_rulesets().at("dnd5e");
  std::map<std::string, PrintedBlock> printed;
};

TEST_F(Dnd5eMonsters, MakeAsManyAttacksAsTheirMultiattackSays) {
  // Their text goes on to give more.
  const std::map<std::string, int> more{
      {"Grick", 1}, {"Half-Red Dragon Veteran", 1}, {"Roper", 1}, {"Veteran", 1}, {"Xorn", 1}};
  int held = 0;
  for (const auto& [name, block] : printed) {
    if (block.attacks == 0) continue;
    double attacks = 0;
    for (const Stats& weapon : records(name, "weapons"))
      attacks += weapon["routine"] == 1 && weapon["opening"] == 0 ? weapon["count"] : 0;
    EXPECT_EQ(attacks, block.attacks + (more.contains(name) ? more.at(name) : 0)) << name;
    ++held;
  }
  EXPECT_EQ(held, 146);  // The hydra's and the violet fungus's have no number.
}

TEST_F(Dnd5eMonsters, RollTheMeansThatTheirTextPrints) {
  const std::set<std::string> misprinted{"Giant Rat (Diseased): Bite=4"};
  int held = 0;
  for (const auto& [name, block] : printed) {
    const auto hold = [&, monster = name, means = block.means](const Stats& record, const char* dice,
                                                               const char* bonus) {
      const double mean = roll_dice(record.text(dice)).mean() + record.number_or(bonus, 0);
      if (mean == 0) return;
      const std::string figure = fmt::format("={}", std::floor(mean + 1e-9));
      // A charge's dice are printed under its trait, and a metallic dragon's breath under both.
      const bool is_printed =
          means.contains(record.text("name") + figure) ||
          (record.number_or("opening", 0) != 0 && means.contains("Charge" + figure)) ||
          (record.text("name").ends_with("Breath") && means.contains("Breath Weapons" + figure));
      const std::string label = monster + ": " + record.text("name") + figure;
      EXPECT_NE(is_printed, misprinted.contains(label)) << label;
      ++held;
    };
    for (const char* list : {"weapons", "powers"}) {
      for (const Stats& record : records(name, list)) {
        if (record.find("dice") != nullptr) hold(record, "dice", "bonus");
        hold(record, "extra_dice", "extra_bonus");
        hold(record, "save_dice", "");
        hold(record, "ongoing_dice", "");
      }
    }
  }
  EXPECT_GT(held, 700);
}

TEST_F(Dnd5eMonsters, KeepEveryNameOfTheRelease) {
  std::ifstream file{"rulesets/dnd5e/released.csv"};
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    const auto cells = split(line, ',');
    EXPECT_EQ(find_unit(*game->roster, cells.at(0)).stats["health"], std::stod(std::string{cells.at(3)}))
        << line;
  }
  EXPECT_EQ(find_unit(*game->roster, "vampire"), find_unit(*game->roster, "vampire_vampire"));
}

}  // namespace
}  // namespace battlecalc
