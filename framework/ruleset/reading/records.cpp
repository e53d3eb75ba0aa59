#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <utility>

#include "framework/document/limits.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/limits.hpp"
#include "framework/model/fields.hpp"
#include "framework/ruleset/reading/parts.hpp"
#include "framework/ruleset/reading/sheets.hpp"

namespace battlecalc::reading {
namespace {

class KindReader {
 public:
  KindReader(std::string name, DocumentSize& size, Compilation& compilation)
      : kind_{std::move(name), {}}, size_(size), compilation_(compilation) {}

  RecordKind read(const Node& entry) {
    Problems& problems = compilation_.problems;
    const std::size_t before = problems.size();
    if (!entry.is_map()) {
      problems.add("a kind of record is a map, as in {fields: {power: whole}}", entry.start());
      return std::move(kind_);
    }
    const Section section{entry, "the record " + in_quotes(kind_.name), keys_of("record"), compilation_};
    if (const Node* fields = section.required("fields")) read_its_fields(*fields);
    // Each row would only repeat a mistake in the fields.
    if (problems.size() > before) return std::move(kind_);
    for (const Node& file : compilation_.items(section["file"]))
      problems.attempt(file.where, "", [&] { read_file(file.children.at(0)); });
    if (const Node* table = section["table"]) problems.attempt(table->where, "", [&] { read_table(*table); });
    return std::move(kind_);
  }

 private:
  void read_its_fields(const Node& fields) {
    for (const Node& entry : compilation_.entries(&fields)) {
      const std::string name = compilation_.name_of(entry);
      if (const Field* known = find_field(kind_.fields, name); known != nullptr && known->name != name) {
        compilation_.problems.add(
            fmt::format("{} is another name for '{}'", in_quotes(entry.key), known->name), entry.key_where);
      }
      kind_.fields.push_back(read_field(entry, name, compilation_));
    }
    if (kind_.fields.empty())
      compilation_.problems.add("a record needs a field, as in fields: {power: whole}", fields.start());
  }

  void read_file(const Node& file) {
    in_this_source_.clear();
    for (TableRow& row :
         read_record_sheet(kind_, file.text, file.where.file, compilation_.problems, compilation_.doubts)) {
      add(std::move(row));
    }
  }

  void read_table(const Node& table) {
    if (!table.is_map() && !table.is_null())
      throw BadInput(
          "'table' is a map of named records, as in {sword: {power: 3}}; a file goes under 'file'");
    in_this_source_.clear();
    for (const Node& entry : table.children) {
      const std::size_t before = compilation_.problems.size();
      RecordDraft draft{kind_};
      if (entry.is_map() || entry.is_null()) {
        draft.read(entry, compilation_.problems);
      } else {
        compilation_.problems.add(fmt::format("a {} is a map of its fields", kind_.name), entry.where);
      }
      if (compilation_.problems.size() > before) continue;
      draft.id = trim(entry.key);
      std::optional<Value> record;
      if (compilation_.problems.attempt(entry.key_where, "", [&] { record = draft.finish(); }))
        add({std::move(record).value_or(Value{}), draft.name, entry.key_where});
    }
  }

  /// A record takes the place of one of its name from an earlier file.
  void add(TableRow row) {
    size_.add({.values = count_parts(row.record)}, row.where);
    const std::string id = fold_name(row.record.text);
    if (!in_this_source_.insert(id).second) {
      return compilation_.problems.add(
          fmt::format("the table has the {} {} already", kind_.name, in_quotes(row.record.text)), row.where);
    }
    const std::size_t place = places_.emplace(id, kind_.table.size()).first->second;
    if (place >= max_table_records)
      throw Refusal(fmt::format("the table has more records than the limit of {}", max_table_records),
                    row.where);
    kind_.table.resize(places_.size());
    kind_.titles.resize(places_.size());
    kind_.table[place] = std::move(row.record);
    if (!row.title.empty()) kind_.titles[place] = std::move(row.title);
  }

  RecordKind kind_;
  DocumentSize& size_;
  Compilation& compilation_;
  std::map<std::string, std::size_t> places_;
  std::set<std::string> in_this_source_;
};

bool is_a_type(const std::string& name, const Schema& schema) {
  for (int type = 0; type <= static_cast<int>(Type::record); ++type) {
    if (name == name_of(static_cast<Type>(type))) return true;
  }
  return std::ranges::any_of(schema.records, [&](const auto& kind) { return kind->name == name; });
}

}  // namespace

void read_records(const Section& file, Compilation& compilation) {
  DocumentSize size{.most_values = max_table_values};
  for (const Node& entry : compilation.entries(file["records"])) {
    const std::string name = compilation.name_of(entry);
    if (is_a_type(name, compilation.schema)) {
      compilation.problems.add(in_quotes(name) + " is a type already; call this record something else",
                               entry.key_where);
    }
    const std::size_t before = compilation.problems.size();
    compilation.schema.records.push_back(
        std::make_shared<const RecordKind>(KindReader{name, size, compilation}.read(entry)));
    // Whatever names a record of this kind would only seem to be wrong.
    if (compilation.problems.size() > before) compilation.problems.throw_if_any();
  }
}

}  // namespace battlecalc::reading
