#include "framework/commands/api/brought.hpp"

#include <algorithm>
#include <array>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "framework/commands/core/request.hpp"
#include "framework/config/keys.hpp"
#include "framework/config/roster/entry.hpp"
#include "framework/config/roster/source.hpp"
#include "framework/document/file.hpp"
#include "framework/document/formats/workbook.hpp"
#include "framework/document/text.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc::commands {
namespace {

std::string from_base64(const Node& given) {
  namespace coding = boost::archive::iterators;
  using Decoder = coding::transform_width<coding::binary_from_base64<std::string::const_iterator>, 8, 6>;
  const std::string& digits = given.text;
  const std::size_t padding = digits.size() - (digits.find_last_not_of('=') + 1);
  const auto mistake = [&] { return BadInput("this is not base64", given.where); };
  if (digits.size() % 4 != 0 || padding > 2) throw mistake();
  try {
    std::string bytes(Decoder{digits.begin()}, Decoder{digits.end()});
    bytes.resize(bytes.size() - padding);
    return bytes;
  } catch (const coding::dataflow_exception&) {
    throw mistake();
  }
}

/// Each row is a list of [column, text], since a sheet may be wide and nearly empty.
Json sheet_json(const Sheet& sheet) {
  Json rows = Json::array();
  for (const Sheet::Row& row : sheet.rows) {
    Json& cells = rows.emplace_back(Json::array());
    for (const Sheet::Cell& cell : row.cells) {
      const auto number = cell.kind == Sheet::Cell::Kind::number ? parse_number(cell.text) : std::nullopt;
      cells.push_back(Json::array({cell.index, number ? without_noise(*number) : cell.text}));
    }
  }
  return {{"name", sheet.name}, {"rows", std::move(rows)}};
}

/// The encoding that an XML declaration names, as a part of `text`; empty if there is none.
std::string_view declared_encoding(std::string_view text) {
  const std::string_view head = text.starts_with("<?xml") ? text.substr(0, text.find("?>")) : "";
  const std::size_t quote = head.find_first_of("\"'", head.find("encoding"));
  if (quote == std::string_view::npos) return {};
  return head.substr(quote + 1, head.find(head[quote], quote + 1) - quote - 1);
}

/// The file as UTF-8, which any XML declaration then says that it is.
std::string editable_text(const std::string& bytes, const std::string& file, const std::string& encoding) {
  std::string text;
  under_path("encoding", [&] {
    text = decode(bytes, encoding.empty() ? std::string{declared_encoding(bytes)} : encoding, file);
  });
  if (const std::string_view declared = declared_encoding(text); !declared.empty())
    text.replace(static_cast<std::size_t>(declared.data() - text.data()), declared.size(), "UTF-8");
  return text;
}

Json node_json(const Node& node) {
  if (node.is_scalar()) return node.text;
  Json json;
  for (const Node& child : node.children) {
    if (node.is_list()) json.push_back(node_json(child));
    if (node.is_map() && !(child.merged && json.contains(child.key))) json[child.key] = node_json(child);
  }
  return json;
}

Json file_named(const Node* path) {
  if (path == nullptr || !path->is_scalar()) return nullptr;
  return std::filesystem::path{trim(path->text)}.filename().string();
}

void add_outline(Json& opened, const Node& document) {
  constexpr std::array kinds{std::pair{FileKind::scenario, "scenario"},
                             std::pair{FileKind::ruleset, "ruleset"}, std::pair{FileKind::roster, "roster"}};
  opened["kind"] =
      std::ranges::find(kinds, kind_of_document(document), [](auto kind) { return kind.first; })->second;
  opened["ruleset"] = file_named(document.find("ruleset"));
  opened["file"] = file_named(document.find("file"));
  if (const Node* home = document.find("staying_home")) opened["staying_home"] = node_json(*home);
  if (const Node* version = document.find("version")) opened["version"] = version->text;
  if (const Node* roster = document.find("roster"); roster != nullptr && !roster->is_null()) {
    opened["roster"] = {{"file", file_named(roster->is_scalar() ? roster : roster->find("file"))},
                        {"text", roster->is_scalar() ? Json() : Json(json_text(node_json(*roster)))}};
  }
}

}  // namespace

std::map<std::string, std::string> bytes_of_files(const Node& files) {
  if (!files.is_map() && !files.is_null()) throw BadInput("'files' must be a map from names", files.where);
  std::map<std::string, std::string> bytes;
  for (const Node& file : files.children) {
    const Node* digits = file.find("base64");
    bytes[file.key] = digits != nullptr ? from_base64(*digits) : text_of(file);
  }
  return bytes;
}

Json opened_json(const std::string& file, const std::string& encoding) {
  const std::string bytes = read_bytes(file);
  Json opened{{"name", file}, {"kind", "roster"}};
  if (looks_like_workbook(bytes)) {
    for (const Sheet& sheet : parse_workbook(bytes, file)) {
      if (!sheet.rows.empty()) opened["sheets"].push_back(sheet_json(sheet));
    }
    if (!opened.contains("sheets")) throw BadInput("this workbook is empty", {file});
    return opened;
  }
  const std::string text = editable_text(bytes, file, encoding);
  opened["text"] = text;
  if (!is_yaml_or_json(file, encoding)) return opened;
  try {
    add_outline(opened, parse_yaml_keeping_repeats(text, file));
  } catch (const BadInput&) {
    opened["kind"] = nullptr;  // It can still be opened, to be mended.
  }
  return opened;
}

}  // namespace battlecalc::commands
