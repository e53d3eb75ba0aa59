#include "framework/config/roster/file_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "framework/document/file.hpp"
#include "framework/document/formats/workbook.hpp"
#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

/// A format that games keep units in, and that has no reader here.
struct UnreadFormat {
  std::string_view name;
  std::string_view advice = "convert it to CSV, JSON, YAML, XML or INI";

  BadInput refusal(const std::filesystem::path& file) const {
    return BadInput(fmt::format("this format is not read ({}); {}", name, advice), {file_label(file)});
  }
};

constexpr UnreadFormat wml{"WML", "copy the units' stats into a CSV file, with a row for each"};
constexpr UnreadFormat godot{"a Godot resource", "have a script in Godot write the units as JSON or CSV"};

void refuse_unread_ending(const std::filesystem::path& file) {
  constexpr std::string_view save_again = "save the sheet as .xlsx or CSV";
  static const std::map<std::string, UnreadFormat> formats{
      {".ods", {"OpenDocument, .ods", save_again}},
      {".fods", {"OpenDocument, .fods", save_again}},
      {".xlsb", {"Excel's binary workbook, .xlsb", save_again}},
      {".numbers", {"Apple's Numbers", save_again}},
      {".tres", godot},
      {".tscn", godot},
      {".res", godot},
      {".wml", wml},
      {".toml", {"TOML"}},
      {".lua", {"Lua"}}};
  if (const auto format = formats.find(file_ending(file)); format != formats.end())
    throw format->second.refusal(file);
}

/// Whether the text has `[sections]` of `key=value`. Throws BadInput for the other formats that look so.
bool has_ini_sections(std::string_view text, const std::filesystem::path& file) {
  if (text.starts_with("[gd_resource") || text.starts_with("[gd_scene")) throw godot.refusal(file);
  bool in_section = false;
  bool has_keys = false;
  for (const std::string_view line : split(text, '\n')) {
    if (line.empty() || line.starts_with('#') || line.starts_with(';')) continue;
    if (has_keys && line.starts_with("[/")) throw wml.refusal(file);
    const bool is_key = line.find('=') < line.find_first_of(":,\"{");
    if (line.starts_with('[') && line.find(']') < line.find_first_of(":,\"{")) {
      in_section = true;
    } else if (!in_section && !is_key && !line.starts_with('{')) {
      return false;
    }
    has_keys = has_keys || (in_section && is_key);
  }
  return has_keys;
}

/// For standard input, and an ending that says nothing. A sheet has more lines of cells than of keys.
RosterFormat format_of_content(std::string_view bytes, const std::string& encoding,
                               const std::filesystem::path& file) {
  if (trim(bytes).starts_with("<?xml")) return RosterFormat::xml;
  const std::string whole = decode(bytes, encoding, file_label(file));
  constexpr std::size_t bytes_looked_at = 20'000;
  const std::string_view text = trim(whole).substr(0, bytes_looked_at);
  if (text.starts_with('<') && !text.starts_with("<<")) return RosterFormat::xml;
  if (has_ini_sections(text, file)) return RosterFormat::ini;
  if (text.starts_with('{')) return RosterFormat::document;
  const auto is_indented = [&](std::string_view line) {
    return line.data() != text.data() && text[static_cast<std::size_t>(line.data() - text.data()) - 1] == ' ';
  };
  int rows_less_keys = 0;
  for (const std::string_view line : split(text, '\n')) {
    const std::string_view first_cell = line.substr(0, line.find_first_of(",;\t|"));
    if (line.starts_with('#')) continue;
    if (first_cell.find(':') != std::string_view::npos || line.starts_with("- ") || line.starts_with('}')) {
      --rows_less_keys;
    } else if (first_cell.size() < line.size() && !is_indented(line)) {
      ++rows_less_keys;
    }
  }
  return rows_less_keys > 0 ? RosterFormat::csv : RosterFormat::document;
}

}  // namespace

std::optional<RosterFormat> format_of_ending(const std::string& ending) {
  using enum RosterFormat;
  static const std::map<std::string, RosterFormat> formats{
      {".csv", csv},      {".tsv", csv},       {".txt", csv},        {".yaml", document},
      {".yml", document}, {".json", document}, {".jsonc", document}, {".xml", xml},
      {".ini", ini},      {".xlsx", workbook}, {".xlsm", workbook},  {".xls", workbook}};
  const auto format = formats.find(ending);
  return format == formats.end() ? std::nullopt : std::optional(format->second);
}

RosterFormat format_of_file(std::string_view bytes, const std::filesystem::path& file,
                            const std::string& encoding, const std::string& stated_ending) {
  if (looks_like_workbook(bytes)) return RosterFormat::workbook;
  if (const auto format = format_of_ending(stated_ending.empty() ? file_ending(file) : stated_ending))
    return *format;
  refuse_unread_ending(file);
  return format_of_content(bytes, encoding, file);
}

}  // namespace battlecalc
