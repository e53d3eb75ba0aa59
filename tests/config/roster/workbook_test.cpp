#include <fmt/format.h>
#include <zip.h>

#include "framework/document/limits.hpp"
#include "rulesets/builtin.hpp"
#include "tests/config/roster/rosters.hpp"

namespace battlecalc {
namespace {

struct MadeSheet {
  std::string name;
  std::string rows;
  std::string state = "visible";
  std::string layout{};  ///< Its merges and hidden columns.
};

std::string text_cell(const std::string& text) { return "<c t='inlineStr'><is><t>" + text + "</t></is></c>"; }

std::string row_of(const std::string& name, const std::string& other_cells) {
  return "<row>" + text_cell(name) + other_cells + "</row>";
}

const std::string header_row = row_of("name", text_cell("attack") + text_cell("hp"));
const std::string orc_row = row_of("Orc", "<c><v>3.5</v></c><c><v>10</v></c>");

class Workbooks : public Rosters {
 protected:
  /// Styles 1, 3 and 4 are dates, 2 is a number with a word beside it, and 5 a number in Thai digits.
  std::filesystem::path workbook(const std::vector<MadeSheet>& sheets,
                                 const std::string& strings = "") const {
    std::map<std::string, std::string> parts;
    std::string list;
    std::string links =
        "<R Id='s' Type='x/sharedStrings' Target='strings.xml'/><R Id='t' Type='x/styles' "
        "Target='/xl/styles.xml'/>";
    for (const MadeSheet& sheet : sheets) {
      const std::size_t id = parts.size();
      list += fmt::format("<x:sheet name='{}' state='{}' r:id='{}'/>", sheet.name, sheet.state, id);
      links += fmt::format("<R Id='{0}' Type='x/worksheet' Target='sheets/{0}.xml'/>", id);
      parts[fmt::format("xl/sheets/{}.xml", id)] =
          "<worksheet><sheetData>" + sheet.rows + "</sheetData>" + sheet.layout + "</worksheet>";
    }
    parts["_rels/.rels"] = "<Rs><R Id='1' Type='x/officeDocument' Target='xl/book.xml'/></Rs>";
    parts["xl/book.xml"] = "<x:workbook xmlns:x='x' xmlns:r='r'>" + list + "</x:workbook>";
    parts["xl/_rels/book.xml.rels"] = "<Rs>" + links + "</Rs>";
    parts["xl/strings.xml"] = "<sst>" + strings + "</sst>";
    parts["xl/styles.xml"] =
        "<s><numFmt numFmtId='164' formatCode='[Red]0 \"days\"'/><cellStyleXfs><xf "
        "numFmtId='14'/></cellStyleXfs>"
        "<cellXfs><xf numFmtId='0'/><xf numFmtId='16'/><xf numFmtId='164'/><xf numFmtId='27'/><xf "
        "numFmtId='81'/><xf numFmtId='59'/></cellXfs></s>";

    return zipped(parts);
  }

  std::filesystem::path zipped(const std::map<std::string, std::string>& parts) const {
    std::filesystem::path file = folder / "u.xlsx";
    zip_t* archive = zip_open(file.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, xml] : parts) {
      const zip_int64_t index =
          zip_file_add(archive, name.c_str(), zip_source_buffer(archive, xml.data(), xml.size(), 0), 0);
      zip_set_file_compression(archive, static_cast<zip_uint64_t>(index), ZIP_CM_DEFLATE, 1);
    }
    EXPECT_EQ(zip_close(archive), 0);
    return file;
  }

  Roster sample(const std::string& name) {
    return make_roster(load_roster_source("tests/config/roster/workbooks/" + name + ".xlsx"),
                       *builtin_rulesets().at("polytopia"), notes);
  }

  std::string mistakes_in_book(const std::vector<MadeSheet>& sheets) {
    return mistakes_of([&] { throw_if_bad_rows(load(workbook(sheets))); });
  }
};

TEST_F(Workbooks, EachProgramsFileGivesTheSameUnits) {
  std::vector<Unit> expected = orc_and_elf;
  expected[0].stats.set("crit_chance", 0.07);
  for (const std::string program : {"libreoffice", "xlsxwriter"}) {
    const Roster roster = load("tests/config/roster/workbooks/" + program + ".xlsx");
    EXPECT_EQ(roster.units, expected) << program;
    EXPECT_THAT(mistakes_of([&] { throw_if_bad_rows(roster); }),
                testing::EndsWith(".xlsx:Units!C6: this cell under 'Attack' holds the error #DIV/0!"));
  }
}

TEST_F(Workbooks, TextAndNumbersAreReadAsTheyShow) {
  const std::string strings = "<si><r><t>É</t></r><r><t>l_x0066_</t></r><rPh><t>elfu</t></rPh></si>";
  const std::string rows =
      header_row + row_of("Orc", text_cell("3,5") + "<c s='2'><v>10.000000000000002</v></c>") +
      "<row r='9'><c r='A9' t='s'><v>0</v></c><c r='B9' t='str'><f>X</f><v>2</v></c><c r='C9'><v>7.0</v></c>"
      "<c r='AA9' t='e'><v>#N/A</v></c></row>";
  EXPECT_EQ(load(workbook({{"A", rows}}, strings)).units, orc_and_elf);
  EXPECT_THAT(notes, ElementsAre(HasSubstr("unused columns: column 27")));
  const std::string stored =
      header_row + row_of("Orc", "<c><v>1.125</v></c>") + row_of("Elf", text_cell("3,5"));
  EXPECT_EQ(load(workbook({{"A", stored}})).units.at(0).stats["attack"], 1.125);
}

TEST_F(Workbooks, ACellWithNoTrueValueIsAMistakeAtItsSheetAndCell) {
  EXPECT_THAT(mistakes_in_book(
                  {{"My units", header_row + orc_row + row_of("A", "<c t='e'><f>X</f><v>#REF!</v></c>") +
                                    row_of("B", "<c/><c s='1'><v>45661</v></c>") +
                                    row_of("C", "<c><f>1+1</f><v/></c>") + row_of("D", text_cell("tbd"))}}),
              AllOf(HasSubstr("u.xlsx:My units!B3: this cell under 'attack' holds the error #REF!"),
                    HasSubstr("My units!C4: this cell under 'hp' holds a date"),
                    HasSubstr("My units!B5: this cell under 'attack' is a formula with no saved value"),
                    HasSubstr("My units!B6: 'attack' must be a number")));
}

TEST_F(Workbooks, TheSheetThatHasUnitsIsTakenOrTheUserChooses) {
  const std::string elf_row = row_of("Élf", "<c><v>2</v></c><c><v>7</v></c>");
  const MadeSheet shop{"Shop", row_of("name", text_cell("cost")) + row_of("Axe", "<c><v>3</v></c>")};
  const MadeSheet old{"Old", header_row + elf_row, "hidden"};
  const MadeSheet orcs{"Orcs", header_row + orc_row};
  EXPECT_THAT(load(workbook({{"Empty", ""}, shop, {"Template", header_row}, old, orcs})).units,
              ElementsAre(orc_and_elf[0]));
  EXPECT_THAT(load(write("m.yaml", "{file: u.xlsx, sheet: old}")).units, ElementsAre(orc_and_elf[1]));
  EXPECT_THAT(mistake("m.yaml", "{file: u.xlsx, sheet: Elves}"),
              HasSubstr("has Empty, Shop, Template, Old and Orcs"));
  EXPECT_THAT(mistakes_in_book({shop, orcs, {"Elves", header_row + elf_row}}),
              HasSubstr("the sheets 'Orcs' and 'Elves' each have units"));
  write("u.csv", "name,hp\nOrc,1");
  EXPECT_THAT(mistake("m.yaml", "{file: u.csv, sheet: Orcs}"), HasSubstr("this roster is not one"));
}

TEST_F(Workbooks, OneThatUnpacksPastTheLimitIsRefusedUnread) {
  workbook({{"Huge", std::string(max_unpacked_bytes, '<')}, {"Orcs", header_row + orc_row}});
  EXPECT_THAT(mistakes_of<Refusal>([&] { load(folder / "u.xlsx"); }), HasSubstr("limit of 64 MB"));
  EXPECT_THAT(load(write("m.yaml", "{file: u.xlsx, sheet: Orcs}")).units, ElementsAre(orc_and_elf[0]));
}

TEST_F(Workbooks, ADamagedOrOldOneSaysHowToSaveIt) {
  const std::string whole = read_bytes(workbook({{"Orcs", header_row + orc_row}}));
  EXPECT_THAT(mistake("cut.xlsx", whole.substr(0, whole.size() / 2)),
              HasSubstr("save it again as .xlsx or CSV"));
  EXPECT_THAT(mistake("old.xls", "\xd0\xcf\x11\xe0"), HasSubstr("old .xls kind, or has a password"));
  EXPECT_THAT(load(write("renamed.csv", whole)).units, ElementsAre(orc_and_elf[0]));
}

TEST_F(Workbooks, TheZeroOfAFormulaThatWasNeverWorkedOutIsAMistake) {
  EXPECT_THAT(mistakes_of([&] { throw_if_bad_rows(sample("formula-never-worked-out")); }),
              HasSubstr("!B3: this cell under 'attack' is a formula with no saved value"));
  const std::string worked_out = header_row + row_of("Orc", "<c><f>1-1</f><v>0</v></c>");
  EXPECT_EQ(load(workbook({{"A", worked_out}})).units.at(0).stats["attack"], 0);
  EXPECT_THAT(mistakes_in_book({{"A", header_row + row_of("Orc", "<c t='str'><f>X</f></c>")}}),
              HasSubstr("no saved value"));
}

TEST_F(Workbooks, EastAsianAndThaiDatesAreDates) {
  EXPECT_THAT(mistakes_of([&] { throw_if_bad_rows(sample("japanese-date")); }),
              HasSubstr("!B2: this cell under 'attack' holds a date"));
  const auto with_style = [&](int style) {
    return mistakes_in_book(
        {{"A", header_row + row_of("Orc", fmt::format("<c s='{}'><v>7</v></c>", style))}});
  };
  EXPECT_THAT(with_style(3), HasSubstr("holds a date"));
  EXPECT_THAT(with_style(4), HasSubstr("holds a date"));
  EXPECT_EQ(with_style(5), "no mistake");
}

TEST_F(Workbooks, ACellWithInlineTextAndAValueIsReadOnce) {
  EXPECT_EQ(find_unit(sample("inline-text-and-value"), "archer").stats["attack"], 2);
}

TEST_F(Workbooks, AMergedValueServesEachCellThatItCovers) {
  EXPECT_EQ(find_unit(sample("merged-value"), "archer").stats["stars"], 5);
  // A section's title across the sheet, a value across two stats, and a merge that covers another value.
  const std::string rows = header_row + row_of("Monsters", "") + row_of("Orc", "<c><v>4</v></c>") +
                           row_of("Elf", "<c><v>9</v></c><c><v>9</v></c>");
  const Roster roster = load(workbook(
      {{.name = "A", .rows = rows, .layout = "<mergeCell ref='A2:C2'/><mergeCell ref='B3:C1048576'/>"}}));
  const Stats fours{{"attack", 4}, {"health", 4}};
  EXPECT_THAT(roster.units, ElementsAre(Unit{"Orc", fours, "orc"}, Unit{"Elf", fours, "elf"}));
  EXPECT_THAT(roster.bad_rows, testing::IsEmpty());
}

TEST_F(Workbooks, BothRowsOfAMergedHeaderCount) {
  const Roster roster = sample("merged-header");
  EXPECT_EQ(find_unit(roster, "archer").stats, (Stats{{"attack", 2}, {"defence", 1}, {"health", 10}}));
  EXPECT_THAT(roster.units, testing::SizeIs(2));
  EXPECT_THAT(notes, ElementsAre());
}

TEST_F(Workbooks, AHiddenUnitIsReadAndNamed) {
  EXPECT_EQ(find_unit(sample("hidden-row"), "old").stats["health"], 99);
  EXPECT_THAT(notes, ElementsAre(testing::EndsWith("read, though hidden in the workbook: Old")));
}

TEST_F(Workbooks, UnitsMayRunAcrossASheet) {
  const std::string rows = row_of("name", text_cell("Orc") + text_cell("Élf") + text_cell("Imp")) +
                           row_of("attack", "<c><v>3.5</v></c><c><v>2</v></c>" + text_cell("tbd")) +
                           row_of("hp", "<c><v>10</v></c><c><v>7</v></c>");
  const MadeSheet across{.name = "A", .rows = rows, .layout = "<col min='3' max='3' hidden='1'/>"};
  EXPECT_EQ(load(workbook({{"Notes", row_of("Hello", "")}, across})).units, orc_and_elf);
  EXPECT_THAT(notes,
              ElementsAre(HasSubstr("hidden in the workbook: Élf"), HasSubstr("A!D2: 'attack' must be")));
  EXPECT_THAT(load(workbook({across, {"B", header_row + orc_row}})).units, ElementsAre(orc_and_elf[0]));
}

TEST_F(Workbooks, OtherKindsAreNamedWhateverTheirEnding) {
  const auto refusal = [&](const std::map<std::string, std::string>& parts) {
    return mistakes_of([&] { load(zipped(parts)); });
  };
  EXPECT_THAT(refusal({{"content.xml", "<a/>"}}),
              HasSubstr("this format is not read (OpenDocument, .ods); save the sheet as .xlsx or CSV"));
  EXPECT_THAT(
      refusal({{"_rels/.rels", "<Rs><R Id='1' Type='x/officeDocument' Target='xl/workbook.bin'/></Rs>"}}),
      HasSubstr("this format is not read (Excel's binary workbook, .xlsb)"));
}

}  // namespace
}  // namespace battlecalc
