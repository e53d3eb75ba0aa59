#include "framework/report/ruleset_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "framework/config/scenario/entries.hpp"
#include "framework/config/scenario/items.hpp"
#include "framework/config/scenario/json_schema.hpp"
#include "framework/config/scenario/status.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"
#include "framework/model/records.hpp"
#include "framework/report/prose.hpp"
#include "framework/report/table_writer.hpp"
#include "framework/report/text_table.hpp"
#include "framework/ruleset/describe.hpp"
#include "framework/ruleset/planner.hpp"

namespace battlecalc {
namespace {

std::string as_sentence(const std::string& words) {
  if (words.empty()) return "";
  return capitalised(words) + (words.ends_with('.') || words.ends_with('?') ? " " : ". ");
}

std::string default_words(const Field& field) {
  if (field.default_value) return write_value(field, *field.default_value);
  return field.optional ? "optional" : "required";
}

TextTable fields_table(const std::string& title, const std::vector<Field>& fields) {
  TextTable table{.title = title, .headings = {{"Key"}, {"Default"}, {"Meaning"}}};
  for (const Field& field : fields) {
    std::string meaning = as_sentence(field.help);
    meaning += as_sentence(describe_values(field) + (field.unit.empty() ? "" : " (" + field.unit + ")"));
    if (!field.aliases.empty()) meaning += as_sentence("also " + list_in_words(field.aliases, "or"));
    table.rows.push_back({field.name, default_words(field), std::string{trim(meaning)}});
  }
  return table;
}

/// What a scenario of this game may say beside its stats and rules.
TextTable other_keys_table(const Ruleset& ruleset) {
  TextTable table{.title = "Other keys", .headings = {{"Key"}, {"Where"}, {"Meaning"}}};
  const auto add = [&](const Field* field, const char* where) {
    if (field == nullptr) return;
    const std::string values = field->type == Type::text ? "" : as_sentence(describe_values(*field));
    table.rows.push_back({field->name, where, std::string{trim(as_sentence(field->help) + values)}});
  };
  add(count_field(ruleset), "a unit");
  add(gear_field(ruleset.schema), "a unit");
  if (const Field* status = status_field(ruleset.schema)) {
    const std::vector<std::string> names = field_names(ruleset.schema.statuses);
    table.rows.push_back(
        {status->name, "a unit",
         as_sentence(status->help) + "It may set " + list_in_words(names, "and", names.size()) + "."});
  }
  if (fights_battles(ruleset)) {
    add(&tactics_field(), "the top");
    table.rows.push_back({"goal", "tactics", std::string{goal_help} + "."});
    table.rows.push_back(
        {"waves", "the top", "In place of defender: the sides that the attackers meet in turn."});
    table.notes = {"A side may be a list of units, or their names from a roster, as in 4 goblin, ogre."};
  }
  table.rows.push_back({"items", "the top", "What units may have as gear."});
  table.rows.push_back({"let", "the top", "Named values. A stat may be a formula of them, after =."});
  table.rows.push_back({"expect", "the top", "The range that check holds each metric to."});
  return table;
}

TextTable mechanics_table(const Ruleset& ruleset) {
  TextTable table{.title = "How it fights", .headings = {{}, {}}};
  for (auto [label, text] : describe_mechanics(ruleset)) {
    for (const std::string_view line : split(text, '\n'))
      table.rows.push_back({std::exchange(label, ""), std::string{line}});
  }
  if (ruleset.planner) table.rows.push_back({"Plan", ruleset.planner->summary});
  return table;
}

TextTable own_metrics_table(const Ruleset& ruleset) {
  TextTable table{.title = "Metrics of its own", .headings = {{"Metric"}, {"Meaning"}}};
  for (const OwnMetric& own : ruleset.metrics) {
    table.rows.push_back({own.info.name, own.info.help.empty() ? own.info.label : own.info.help});
    if (own.of_a_unit) table.rows.back().back() += ". It is given for each entry, and in all";
    if (own.info.has_distribution && own.info.quantity != Quantity::chance && table.notes.empty())
      table.notes = {
          fmt::format("One that is measured at the end has percentiles, such as {}_p90.", own.info.name)};
  }
  return table;
}

template <class Entry>
std::string ids_block(const std::string& heading, const std::vector<Entry>& entries, const Style& style) {
  if (entries.empty()) return "";
  std::vector<std::string> ids;
  ids.reserve(entries.size());
  for (const Entry& entry : entries) ids.push_back(entry.id);
  return heading_block(heading, style) + plain_block(fmt::format("{}", fmt::join(ids, ", ")), style);
}

std::string records_block(const Schema& schema, const Style& style) {
  std::string text;
  for (const RecordKind* kind : record_kinds(schema)) {
    std::vector<Unit> named;
    for (const Value& record : kind->table) named.push_back({.id = record.text});
    text = join_blocks({text, table_block(fields_table("Fields of each " + kind->name, kind->fields), style),
                        ids_block("Names for " + kind->name, named, style)});
  }
  return text;
}

Table keys_table(const Schema& schema) {
  std::vector<std::pair<std::string, const std::vector<Field>*>> groups{{"stat", &schema.stats},
                                                                        {"rule", &schema.rules}};
  for (const RecordKind* kind : record_kinds(schema))
    groups.emplace_back(kind->name + " field", &kind->fields);
  Table table{.columns = {{"kind"}, {"name"}, {"values"}, {"default"}, {"unit"}, {"help"}}};
  for (const auto& [kind, fields] : groups) {
    for (const Field& field : *fields) {
      table.rows.push_back(
          {kind, field.name, describe_values(field), default_words(field), field.unit, field.help});
    }
  }
  return table;
}

std::string manual_of(const Ruleset& ruleset, const Style& style) {
  const Schema& schema = ruleset.schema;
  const Roster none;
  const Roster& roster = ruleset.roster ? *ruleset.roster : none;
  return join_blocks({
      title_block(schema.name, style) + plain_block(schema.summary, style),
      table_block(mechanics_table(ruleset), style),
      table_block(fields_table("Stats, under attacker and defender", schema.stats), style),
      table_block(fields_table("Rules", schema.rules), style),
      records_block(schema, style),
      table_block(other_keys_table(ruleset), style),
      table_block(own_metrics_table(ruleset), style),
      ids_block("Names for unit", roster.units, style),
      ids_block("Names for " + schema.group_key, roster.groups, style),
      list_block("Assumptions", schema.assumptions, style),
  });
}

}  // namespace

Table list_rulesets(const Registry& registry) {
  Table table{.columns = {{"name", "Ruleset"}, {"summary", "Summary"}}};
  for (const std::string& name : registry.names()) {
    const std::optional<Schema> cover = registry.cover_of(name);
    table.rows.push_back({name, cover ? cover->summary : registry.at(name)->schema.summary});
  }
  return table;
}

void write_description(std::ostream& out, const Ruleset& ruleset, const Style& style) {
  if (style.format == Format::csv) {
    write_table(out, keys_table(ruleset.schema), style);
  } else {
    out << (style.format == Format::json ? scenario_json_schema(ruleset) : manual_of(ruleset, style));
  }
}

}  // namespace battlecalc
