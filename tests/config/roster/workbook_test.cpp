#include <fmt/format.h>
#include <zip.h>

#include "framework/document/limits.hpp"
#include "tests/config/roster/rosters.hpp"

namespace battlecalc {
namespace {

struct MadeSheet {
  std::string name;
  std::string rows;
  std::string state = "visible";
};

std::string text_cell(const std::string& text) { return "<c t='inlineStr'><is><t>" + text + "</t></is></c>"; }

std::string row_of(const std::string& name, const std::string& other_cells) {
  return "<row>" + text_cell(name) + other_cells + "</row>";
}

const std::string header_row = row_of("name", text_cell("attack") + text_cell("hp"));
const std::string orc_row = row_of("Orc", "<c><v>3.5</v></c><c><v>10</v></c>");

class Workbooks : public Rosters {
 protected:
  /// Style 1 is a date, and style 2 a number with a word beside it.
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
          "<worksheet><sheetData>" + sheet.rows + "</sheetData></worksheet>";
    }
    parts["_rels/.rels"] = "<Rs><R Id='1' Type='x/officeDocument' Target='xl/book.xml'/></Rs>";
    parts["xl/book.xml"] = "<x:workbook xmlns:x='x' xmlns:r='r'>" + list + "</x:workbook>";
    parts["xl/_rels/book.xml.rels"] = "<Rs>" + links + "</Rs>";
    parts["xl/strings.xml"] = "<sst>" + strings + "</sst>";
    parts["xl/styles.xml"] =
        "<s><numFmt numFmtId='164' formatCode='[Red]0 \"days\"'/><cellStyleXfs><xf "
        "numFmtId='14'/></cellStyleXfs>"
        "<cellXfs><xf numFmtId='0'/><xf numFmtId='16'/><xf numFmtId='164'/></cellXfs></s>";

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

}  // namespace
}  // namespace battlecalc
