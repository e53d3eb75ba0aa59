#include <gmock/gmock.h>

#include "framework/config/check.hpp"
#include "framework/config/game_folder.hpp"
#include "framework/engine/run.hpp"
#include "framework/model/records.hpp"
#include "tests/config/lists.hpp"

namespace battlecalc {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class GameFiles : public WithFiles {
 protected:
  GameFiles() {
    write(
        "mon/mon.yaml",
        "include: [parts/moves.yaml]\nstats: {health: {default: 6}, kind: {options: [fire, water]}}\n"
        "tables: {chart: {file: types.csv}}\ndamage: chart(self.kind, target.kind)\nschedule: alternating\n");
    write("mon/parts/moves.yaml",
          "records:\n  move: {file: moves.csv, fields: {power: real, tags: {list_of: word}}}\n"
          "stats: {health: {type: whole, default: 99}, moves: {list_of: move}}\n");
    write("mon/parts/moves.csv", "id,name,power,tags\nsurf,Big Wave,90.5,wet;wide\njab,,10,\n");
    write("mon/types.csv", ",fire,water\nfire,1,0.5\nwater,2,1\n");
    write("mon/units.csv", "id,kind,moves\nsquirt,water,\"surf, jab\"\nchar,fire,jab\n");
  }

  std::shared_ptr<const Ruleset> game(const std::string& path = "./mon") const {
    return find_ruleset(path, {made_up_games(), {folder}});
  }

  static const RecordKind& moves_of(const std::shared_ptr<const Ruleset>& ruleset) {
    return *ruleset->schema.records.at(0);
  }

  std::string refusal_of(const std::string& file, const std::string& text) const {
    write(file, text);
    return mistakes_of([&] { game(); });
  }
};

TEST_F(GameFiles, AFolderIsAGame) {
  const Fight fight =
      load_fight(write("f.yaml", "ruleset: ./mon/\nattacker: squirt\ndefender: char"), made_up_games());
  const Stats& squirt = fight.scenario.unit(Side::attacker).stats;
  EXPECT_EQ(squirt["health"], 6);
  EXPECT_EQ(squirt.at("moves").items.at(0).items, (std::vector<Value>{90.5, list_value({"wet", "wide"})}));
  // Three blows of 2 end it, and two of a half come back.
  EXPECT_EQ(run(*fight.ruleset, fight.scenario).metrics["attacker_health_left"], 5);
  EXPECT_THAT(mistakes_of([&] { game("./mon/types.csv/.."); }), HasSubstr("no file"));
  EXPECT_THAT(mistakes_of([&] { game("./mon/parts"); }), HasSubstr("no 'parts.yaml'"));
}

TEST_F(GameFiles, ItsChecksMayNameItsUnits) {
  const auto file = write("mon/mon.yaml",
                          "include: parts/moves.yaml\nstats: {kind: word}\ndamage: count_of(self.moves)\n"
                          "example: {attacker: squirt, defender: char}\n"
                          "checks: [{attacker: char, expect: {attacker_damage_per_attack: 1}}]");
  EXPECT_THAT(check_file(file, {made_up_games(), {folder}}, {}).summary, HasSubstr("1 check passes"));
}

TEST_F(GameFiles, AnExtensionAddsFieldsAndRecords) {
  write("mine/more.csv", "id,power\njab,11\nkick,30\n");
  write("mine/mine.yaml",
        "extends: ../mon\nrecords:\n  move:\n    file: more.csv\n    fields: {cost: {default: 2}}\n"
        "    table: {surf: {move: surf, cost: 5}}");
  const auto mine = game("./mine");
  const RecordKind& moves = moves_of(mine);
  ASSERT_EQ(moves.table.size(), 3);
  EXPECT_EQ(stats_of(moves, *find_record(moves, "jab")), (Stats{{"power", 11}, {"tags", {}}, {"cost", 2}}));
  EXPECT_EQ(stats_of(moves, *find_record(moves, "big wave"))["cost"], 5);
  EXPECT_EQ(stats_of(moves, *find_record(moves, "surf"))["power"], 90.5);
}

TEST_F(GameFiles, ACopyCarriesItsFilesAndReadsNoOthers) {
  const auto original = game();
  const std::string copy = text_of_game(folder / "mon", "");
  EXPECT_EQ(moves_of(game_in(copy)).table, moves_of(original).table);

  std::string broken = copy;
  const std::size_t at = broken.find("90.5");
  broken.replace(at, 4, "lots");
  const auto line = std::ranges::count(broken.substr(0, at), '\n') + 1;
  EXPECT_THAT(mistakes_of([&] { game_in(broken); }), HasSubstr("g:" + std::to_string(line) + ":"));

  const std::string on_disk = (folder / "mon/types.csv").string();
  for (const std::string& keys : {"include: " + on_disk, "tables: {t: {file: " + on_disk + "}}",
                                  "records: {r: {fields: {a: whole}, file: " + on_disk + "}}",
                                  "include: a\nfiles: {a: 'include: " + on_disk + "'}"}) {
    EXPECT_THAT(mistakes_of([&] { game_in(keys); }), HasSubstr("no file may be named here")) << keys;
  }

  write("mon/mon.yaml", R"({"include": "parts/moves.yaml", "damage": 1})");
  EXPECT_EQ(moves_of(game_in(text_of_game(folder / "mon", ""))).table, moves_of(original).table);
}

TEST_F(GameFiles, ATableMayBeSavedInAnyUsualWay) {
  const std::vector<Value> clean = moves_of(game()).table;
  for (const char* text : {"\xef\xbb\xbfMy moves\r\n\r\nID;Name;Power;Tags\r\nsurf;Big Wave;90,5;wet, "
                           "wide\r\n;;;\r\njab;;10;\r\n",
                           "tags\tpower\tid\tnotes\n[wet, wide]\t90.5\tsurf\tgood\n\t10\tjab"}) {
    write("mon/parts/moves.csv", text);
    EXPECT_EQ(moves_of(game()).table, clean) << text;
  }
}

TEST_F(GameFiles, MistakesInATableHaveTheirPlace) {
  const auto refused = [&](const char* text) { return refusal_of("mon/parts/moves.csv", text); };
  EXPECT_THAT(refused("id,power\nsurf,lots\njab,\nkick,1,2\n"),
              AllOf(HasSubstr("moves.csv:2:6: 'power' must be"),
                    HasSubstr("moves.csv:3:1: 'power' is missing from 'jab'"),
                    HasSubstr("moves.csv:4:8: '2' is in a column that has no heading")));
  EXPECT_THAT(refused("id,power\nsurf,1\nSurf,2\n"), HasSubstr("3:1: the table has the move 'Surf' already"));
  EXPECT_THAT(refused("id,power,tag\nsurf,1,a\n"),
              HasSubstr("1:10: unknown column 'tag'; did you mean 'tags'?"));
  EXPECT_THAT(refused("power\n1\n"), HasSubstr("'id' or 'name'"));
  EXPECT_THAT(refused(""), HasSubstr("empty"));
}

TEST_F(GameFiles, AnIncludedFileIsNotCheckedByItself) {
  const std::vector<std::string> paths{(folder / "mon").string()};
  EXPECT_THAT(with_folders_opened(paths, ""), testing::ElementsAre((folder / "mon/mon.yaml").string()));
}

TEST_F(GameFiles, IncludesMayNotGoRound) {
  EXPECT_THAT(refusal_of("mon/parts/moves.yaml", "include: ../mon.yaml"), HasSubstr("cycle"));
  EXPECT_THAT(refusal_of("mon/parts/moves.yaml", "include: gone.yaml"),
              HasSubstr("moves.yaml:1:10: there is no file"));
}

TEST(GameTables, ARowCalledFileKeepsItsMeaning) {
  EXPECT_NO_THROW(game_in(
      "stats: {health: whole, tool: {options: [file]}}\ntables: {t: {file: 2}}\ndamage: t(self.tool)"));
}

}  // namespace
}  // namespace battlecalc
