// An .xlsx file is a zip archive of XML parts, as ECMA-376 describes.
#include "framework/document/formats/workbook.hpp"

#include <fmt/format.h>
#include <utf8proc.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "framework/document/formats/workbook_grid.hpp"
#include "framework/document/formats/xml.hpp"
#include "framework/document/limits.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

constexpr std::string_view zip_signature = "PK\x03\x04";
/// Of an .xls file, and of any workbook that has a password.
constexpr std::string_view compound_file_signature = "\xd0\xcf\x11\xe0";

BadInput damaged_workbook(const std::string& file, std::string_view why) {
  return BadInput(
      fmt::format("this is no .xlsx workbook, or a damaged one ({}); save it again as .xlsx or CSV",
                  printable(why)),
      {file});
}

BadInput unread_workbook(const std::string& file, std::string_view kind) {
  return BadInput(fmt::format("this format is not read ({}); save the sheet as .xlsx or CSV", kind), {file});
}

template <std::integral Whole>
std::optional<Whole> whole_number_in(std::string_view text, int base = 10) {
  Whole number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

class WorkbookArchive {
 public:
  WorkbookArchive(std::string_view bytes, std::string file) : file_(std::move(file)) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    if (source) archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (archive_) return;
    zip_source_free(source);
    throw damaged_workbook(file_, "it is no whole zip archive");
  }

  bool has(const char* part) const { return zip_name_locate(archive_.get(), part, 0) >= 0; }

  void read(const std::string& part, const XmlEvents& events) {
    const std::string xml = unpack(part);
    read_xml(xml, file_ + ":" + printable(part), events);
  }

  void for_each_tag(const std::string& part, const std::function<void(const XmlTag&)>& visit) {
    read(part, {.open = visit});
  }

  /// Another part that a part refers to.
  struct Link {
    std::string type;  ///< As `worksheet`.
    std::string part;
  };

  /// By their ids. The archive's own are those of the part "".
  std::map<std::string, Link, std::less<>> links_of(const std::filesystem::path& part) {
    const std::filesystem::path folder = part.parent_path();
    std::map<std::string, Link, std::less<>> links;
    DocumentSize size;
    for_each_tag(
        (folder / "_rels" / (part.filename().string() + ".rels")).generic_string(), [&](const XmlTag& tag) {
          size.add({.values = 1, .bytes = folder.native().size()}, {file_});
          const std::string_view type = tag.attribute("Type");
          links[std::string(tag.attribute("Id"))] = {
              std::string(type.substr(type.rfind('/') + 1)),
              (folder / tag.attribute("Target")).lexically_normal().relative_path().generic_string()};
        });
    return links;
  }

 private:
  std::string unpack(const std::string& part) {
    zip_stat_t facts;
    if (zip_stat(archive_.get(), part.c_str(), ZIP_FL_NOCASE, &facts) != 0)
      throw damaged_workbook(file_, "it has no part " + in_quotes(part));
    if (facts.size > room_) {
      throw Refusal(fmt::format("the workbook unpacks to more than the limit of {} MB; name one sheet with "
                                "'sheet:', or save that sheet alone",
                                max_unpacked_bytes / megabyte),
                    {file_});
    }
    // Each part counts for something, so that a great many small ones are refused too.
    constexpr std::size_t least_counted = 4096;
    const auto size = static_cast<std::size_t>(facts.size);
    room_ -= std::clamp(least_counted, size, room_);

    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> stream(
        zip_fopen_index(archive_.get(), facts.index, 0), zip_fclose);
    if (!stream) throw damaged_workbook(file_, zip_strerror(archive_.get()));
    // Reading on to the end checks the stated size and the checksum.
    std::string bytes(size, '\0');
    char extra = 0;
    if (!std::cmp_equal(zip_fread(stream.get(), bytes.data(), size), size) ||
        zip_fread(stream.get(), &extra, 1) != 0) {
      throw damaged_workbook(file_, "its part " + in_quotes(part) + " cannot be unpacked");
    }
    return bytes;
  }

  std::string file_;
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive_{nullptr, zip_discard};
  std::size_t room_ = max_unpacked_bytes;
};

/// A workbook writes the characters that XML cannot hold as `_x000D_`.
std::string without_escapes(std::string_view text) {
  constexpr std::size_t length = 7;
  std::string plain;
  for (std::size_t at = 0; (at = text.find("_x")) != std::string_view::npos;) {
    const bool closed = at + length <= text.size() && text[at + length - 1] == '_';
    const int code = closed ? whole_number_in<int>(text.substr(at + 2, 4), 16).value_or(0) : 0;
    const bool is_escape = code > 0 && utf8proc_codepoint_valid(code);
    plain += text.substr(0, is_escape ? at : at + 2);
    std::array<utf8proc_uint8_t, 4> bytes{};
    if (is_escape) plain.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
    text.remove_prefix(at + (is_escape ? length : 2));
  }
  return std::string(trim(plain += text));
}

/// Gathers a cell's stored value, or the runs of its text without their phonetic guides.
struct CellText {
  std::string text{};
  bool inside = false;
  bool phonetic = false;

  void pass(std::string_view element, bool opens) {
    if (element == "rPh") phonetic = opens;
    if (element == "t" || element == "v") inside = opens && !phonetic;
    // Inline text comes after any stored value, and is what the cell shows.
    if (element == "is" && opens) text.clear();
  }
  void add(std::string_view piece) { text += inside ? piece : ""; }
  std::string take() { return without_escapes(std::exchange(text, {})); }
};

/// Whether a number format such as `d-mmm` shows a date or a time.
bool shows_date(std::string_view format) {
  for (std::size_t at = 0; at < format.size(); ++at) {
    const char letter = format[at];
    if (std::string_view("dmyhsDMYHS").find(letter) != std::string_view::npos) return true;
    if (letter == '\\' || letter == '_' || letter == '*') ++at;
    if (letter == '"' || letter == '[')
      at = std::min(format.find(letter == '[' ? ']' : '"', at + 1), format.size());
  }
  return false;
}

/// What the cells of every sheet refer to by number.
struct WorkbookTables {
  std::vector<std::string> strings{};
  std::vector<bool> style_is_date{};
  /// A program that works out no formula says so, and saves a 0 for each.
  bool awaits_calculation = false;

  void read_strings(WorkbookArchive& archive, const std::string& part, const Location& where) {
    CellText text;
    const auto close = [&](std::string_view element) {
      text.pass(element, false);
      if (element != "si") return;
      if (strings.size() == max_sheet_cells) throw too_many_values(max_sheet_cells, where);
      strings.push_back(text.take());
    };
    archive.read(part, {.open = [&](const XmlTag& tag) { text.pass(tag.name, true); },
                        .text = [&](std::string_view piece) { text.add(piece); },
                        .close = close});
  }

  void read_styles(WorkbookArchive& archive, const std::string& part) {
    std::map<int, bool> format_is_date;
    // Those from 27 to 36 and from 50 to 58 are Chinese, Japanese and Korean, and the last are Thai.
    for (const auto& [first, last] : {std::pair{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}}) {
      for (int built_in = first; built_in <= last; ++built_in) format_is_date[built_in] = true;
    }
    bool in_cell_styles = false;
    archive.for_each_tag(part, [&](const XmlTag& tag) {
      const int format = whole_number_in<int>(tag.attribute("numFmtId")).value_or(0);
      if (tag.name == "numFmt") format_is_date[format] = shows_date(tag.attribute("formatCode"));
      if (tag.name.ends_with("Xfs")) in_cell_styles = tag.name == "cellXfs";
      if (tag.name == "xf" && in_cell_styles) style_is_date.push_back(format_is_date[format]);
    });
  }
};

class WorksheetReader {
 public:
  WorksheetReader(Sheet& sheet, const WorkbookTables& tables, DocumentSize& size)
      : sheet_(sheet), tables_(tables), size_(size), file_{sheet.file} {}

  void read(WorkbookArchive& archive, const std::string& part) {
    archive.read(part, {.open = [&](const XmlTag& tag) { open(tag); },
                        .text = [&](std::string_view piece) { text_.add(piece); },
                        .close = [&](std::string_view element) { close(element); }});
    grid_.apply(sheet_, size_);
  }

 private:
  void open(const XmlTag& tag) {
    text_.pass(tag.name, true);
    if (tag.name == "f") has_formula_ = true;
    if (tag.name == "v" || tag.name == "is") has_value_ = true;
    if (tag.name == "row") {
      constexpr int last_row = 1 << 30;
      line_ = std::clamp(whole_number_in<int>(tag.attribute("r")).value_or(line_ + 1), 1, last_row);
      next_index_ = 0;
    }
    if (tag.name != "c") return grid_.meet(tag, line_);
    // A cell with no reference, such as `C4`, follows the one before it.
    if (const int column = CellReference(tag.attribute("r")).column; column > 0)
      next_index_ = static_cast<std::size_t>(column - 1);
    if (next_index_ >= max_sheet_columns)
      throw Refusal(fmt::format("a row has more cells than the limit of {}", max_sheet_columns), file_);
    type_ = tag.attribute("t");
    style_ = whole_number_in<std::size_t>(tag.attribute("s")).value_or(0);
    has_formula_ = has_value_ = false;
    text_ = {};
  }

  void close(std::string_view element) {
    text_.pass(element, false);
    if (element == "row" && !row_.cells.empty()) sheet_.rows.push_back(std::exchange(row_, {}));
    if (element != "c") return;
    Sheet::Cell cell{.text = text_.take(), .index = next_index_++, .line = line_};
    cell.column = static_cast<int>(next_index_);
    interpret(cell);
    if (cell.text.empty()) return;
    size_.add({.values = 1, .bytes = cell.text.size()}, file_);
    row_.width = std::max(row_.width, next_index_);
    row_.cells.push_back(std::move(cell));
  }

  void interpret(Sheet::Cell& cell) const {
    const auto fail = [&](std::string why) {
      cell.kind = Sheet::Cell::Kind::error;
      cell.text = std::move(why);
    };
    const bool is_text = type_ == "str" || type_ == "inlineStr";
    const bool is_placeholder =
        tables_.awaits_calculation && type_ != "s" && type_ != "b" && cell.text == "0";
    if (has_formula_ && (is_text ? !has_value_ : cell.text.empty() || is_placeholder))
      return fail(
          "is a formula with no saved value; open the workbook in a spreadsheet, recalculate it and save it");
    if (is_text || cell.text.empty()) return;
    if (type_ == "s") {
      const std::size_t index = whole_number_in<std::size_t>(cell.text).value_or(tables_.strings.size());
      if (index >= tables_.strings.size()) throw damaged_workbook(sheet_.file, "a cell's text is missing");
      cell.text = tables_.strings[index];
    } else if (type_ == "b") {
      cell.text = cell.text == "0" || cell.text == "false" ? "false" : "true";
    } else if (type_ == "e") {
      fail("holds the error " + printable(cell.text));
    } else if (type_ == "d" || (style_ < tables_.style_is_date.size() && tables_.style_is_date[style_])) {
      // A spreadsheet turns 1/4 or 2-6 into a date, and keeps it as a count of days.
      fail("holds a date or a time; format the cell as a number or as text, and type its value again");
    } else {
      cell.kind = Sheet::Cell::Kind::number;
    }
  }

  Sheet& sheet_;
  const WorkbookTables& tables_;
  DocumentSize& size_;
  Location file_;
  Sheet::Row row_;
  int line_ = 0;
  std::size_t next_index_ = 0;
  CellText text_;
  std::string type_;
  std::size_t style_ = 0;
  bool has_formula_ = false;
  bool has_value_ = false;
  WorkbookGrid grid_;
};

std::string main_part(WorkbookArchive& archive, const std::string& file) {
  if (archive.has("content.xml")) throw unread_workbook(file, "OpenDocument, .ods");
  if (archive.has("Index/Document.iwa")) throw unread_workbook(file, "Apple's Numbers");
  for (const auto& [id, link] : archive.links_of("")) {
    if (link.type != "officeDocument") continue;
    if (link.part.ends_with(".bin")) throw unread_workbook(file, "Excel's binary workbook, .xlsb");
    return link.part;
  }
  throw damaged_workbook(file, "it names no main part");
}

}  // namespace

bool looks_like_workbook(std::string_view bytes) {
  return bytes.starts_with(zip_signature) || bytes.starts_with(compound_file_signature);
}

std::vector<Sheet> parse_workbook(std::string_view bytes, const std::string& file,
                                  const std::string& wanted) {
  if (bytes.starts_with(compound_file_signature)) {
    throw BadInput("this workbook is of the old .xls kind, or has a password; save it as .xlsx with none",
                   {file});
  }
  WorkbookArchive archive(bytes, file);
  const std::string workbook = main_part(archive, file);
  const auto links = archive.links_of(workbook);

  WorkbookTables tables;
  std::vector<std::string> names;
  std::vector<std::pair<std::string, std::string>> names_and_parts;
  archive.for_each_tag(workbook, [&](const XmlTag& tag) {
    if (const std::string_view asks = tag.attribute("fullCalcOnLoad"); asks == "1" || asks == "true")
      tables.awaits_calculation = true;
    const auto link = links.find(tag.attribute("id"));
    if (tag.name != "sheet" || link == links.end() || link->second.type != "worksheet") return;
    const std::string& name = names.emplace_back(tag.attribute("name"));
    const bool hidden = !tag.attribute("state").empty() && tag.attribute("state") != "visible";
    if (wanted.empty() ? !hidden : fold_name(name) == fold_name(wanted))
      names_and_parts.emplace_back(name, link->second.part);
  });
  if (names.empty() || (names_and_parts.empty() && wanted.empty()))
    throw damaged_workbook(file, "it shows no sheet");
  if (names_and_parts.empty()) {
    throw BadInput(fmt::format("there is no sheet {}; the workbook has {}", in_quotes(wanted),
                               printable(list_in_words(names, "and"))),
                   {file});
  }

  for (const auto& [id, link] : links) {
    if (link.type == "sharedStrings") tables.read_strings(archive, link.part, {file});
    if (link.type == "styles") tables.read_styles(archive, link.part);
  }
  std::vector<Sheet> sheets;
  DocumentSize size{.most_values = max_sheet_cells};
  for (const auto& [name, part] : names_and_parts) {
    Sheet& sheet = sheets.emplace_back(Sheet{.file = file, .name = name.empty() ? "Sheet" : name});
    WorksheetReader(sheet, tables, size).read(archive, part);
  }
  return sheets;
}

}  // namespace battlecalc
