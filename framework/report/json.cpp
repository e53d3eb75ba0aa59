#include "framework/report/json.hpp"
#include "framework/analysis/common/figures.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

constexpr int on_one_line = -1;

/// A histogram reads better with each bin on a line. No string holds a raw line break, so none is touched.
std::string with_bins_on_lines(const std::string& text) {
  std::string joined;
  bool is_in_bin = false;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    const std::string_view line = std::string_view{text}.substr(start, end - start);
    const std::string_view words = line.substr(std::min(line.find_first_not_of(' '), line.size()));
    const bool opens = joined.ends_with('{') && words.starts_with("\"low\": ");
    if (is_in_bin || opens) {
      joined.append(opens || words.starts_with('}') ? "" : " ").append(words);
    } else {
      joined.append(start == 0 ? "" : "\n").append(line);
    }
    is_in_bin = (is_in_bin || opens) && !words.starts_with('}');
  }
  return joined;
}

std::string dump_json(const Json& json, int indent) {
  const std::string text = json.dump(indent, ' ', false, Json::error_handler_t::replace);
  return printable_json(indent == on_one_line ? text : with_bins_on_lines(text));
}

Json json_number(std::optional<double> number) { return number ? Json(*number + 0.0) : Json(); }  // Never -0.

Json json_values(const Metrics& metrics) {
  Json values = Json::object();
  for (const Metric& metric : metrics) values[metric.name] = json_number(metric.value);
  return values;
}

Json json_histogram(const Histogram& histogram) {
  Json bins = Json::array();
  const std::vector<double> at_least =
      chances_of_at_least(histogram.bins, histogram.name == "duration" ? histogram.omitted : 0);
  // The pieces of an attack's damage may overlap.
  const bool is_in_order = !histogram.name.ends_with("er_damage_per_attack");
  for (const Piece& bin : histogram.bins) {
    bins.push_back({{"low", bin.low}, {"high", bin.high}, {"chance", bin.chance}});
    if (is_in_order) bins.back()["at_least"] = at_least[bins.size() - 1];
  }
  Json percentiles = Json::object();
  for (const int percent : {10, 50, 90})
    percentiles[std::to_string(percent)] = json_number(histogram.quantile(percent / 100.0));
  return {{"bins", std::move(bins)}, {"omitted", histogram.omitted}, {"percentiles", std::move(percentiles)}};
}

Json json_units(const std::vector<UnitResult>& entries) {
  Json list = Json::array();
  for (const UnitResult& entry : entries) {
    Json actions = Json::object();
    for (const auto& [name, taken] : entry.actions) actions[name] = json_number(taken);
    list.push_back({{"name", entry.name},
                    {"count", entry.count},
                    {"survivors", json_number(entry.survivors)},
                    {"health_left", json_number(entry.health_left)},
                    {"damage_dealt", json_number(entry.damage_dealt)},
                    {"actions", std::move(actions)}});
    for (const auto& [name, total] : entry.measures) list.back()["metrics"][name] = json_number(total);
  }
  return list;
}

Json json_log(const FightLog& log) {
  Json units = Json::array();
  for (const auto& [name, side, health, joins] : log.units) {
    units.push_back({{"name", name}, {"side", name_of(side)}, {"health", health}});
    if (joins > 0) units.back()["joins"] = joins;
  }
  Json changes = Json::array();
  for (const auto& [step, unit, standing] : log.changes) {
    changes.push_back({{"step", step}, {"unit", unit}});
    changes.back().update(json_of(standing));
  }
  Json steps = Json::array();
  for (const FightLog::Entry& entry : log.entries) {
    steps.push_back({{"time", entry.time},
                     {"unit", entry.unit ? Json(*entry.unit) : Json()},
                     {"words", entry.words},
                     {"health", entry.unit_health}});
  }
  return {{"units", std::move(units)},
          {"steps", std::move(steps)},
          {"changes", std::move(changes)},
          {"outcome", log.outcome ? Json(name_of(*log.outcome)) : Json()}};
}

Json json_tables(const std::vector<TextTable>& tables) {
  Json list = Json::array();
  for (const TextTable& table : tables) list.push_back(json_of(table));
  return list;
}

Json json_columns(const std::vector<Column>& columns) {
  static constexpr std::array quantities{"number", "chance", "duration"};
  const auto direction = [](Better better) {
    return better == Better::neither ? Json() : Json(better == Better::higher ? "higher" : "lower");
  };
  Json list = Json::array();
  for (const Column& column : columns) {
    list.push_back({{"name", column.name},
                    {"label", column.label.empty() ? column.name : column.label},
                    {"quantity", quantities.at(static_cast<std::size_t>(column.quantity))},
                    {"unit", column.unit},
                    {"better", direction(column.better)},
                    {"help", column.help},
                    {"change", is_a_change(column)}});
  }
  return list;
}

Json json_row(const std::vector<Column>& columns, const Row& row) {
  Json object = Json::object();
  for (std::size_t i = 0; i < columns.size(); ++i) {
    Json& value = object[columns[i].name];
    if (const auto* number = std::get_if<double>(&row.at(i))) value = json_number(*number);
    if (const auto* text = std::get_if<std::string>(&row[i])) value = *text;
  }
  return object;
}

/// `warnings`, then those of the style, and then the notes that are marked as warnings.
Json all_warnings(Json warnings, const Style& style, const Json& notes) {
  const auto add = [&](const std::string& text) {
    if (std::ranges::count(warnings, Json(text)) == 0) warnings.push_back(text);
  };
  std::ranges::for_each(style.warnings, add);
  for (const Json& note : notes) {
    const auto& text = note.get_ref<const std::string&>();
    if (text.starts_with(warning_mark)) add(text.substr(warning_mark.size()));
  }
  return warnings;
}

class JsonTableWriter : public RowSink {
 public:
  JsonTableWriter(std::ostream& out, Style style) : out_(out), style_(std::move(style)) {}

  void begin(const std::string& title, const std::vector<Column>& columns) override {
    columns_ = columns;
    out_ << "{";
    if (!style_.ruleset.empty())
      out_ << "\n  \"ruleset\": " << dump_json(style_.ruleset, on_one_line)
           << ",\n  \"game\": " << dump_json(style_.game, on_one_line) << ",";
    out_ << "\n  \"title\": " << dump_json(title, on_one_line)
         << ",\n  \"columns\": " << dump_json(json_columns(columns), on_one_line) << ",\n  \"rows\": [";
  }

  void add(const Row& row) override {
    out_ << std::exchange(before_row_, ",\n    ") << dump_json(json_row(columns_, row), on_one_line);
  }

  void end(const std::vector<std::string>& notes) override {
    out_ << "\n  ],\n  \"notes\": " << dump_json(notes, on_one_line)
         << ",\n  \"warnings\": " << dump_json(all_warnings(Json::array(), style_, notes), on_one_line)
         << "\n}\n";
  }

 private:
  std::ostream& out_;
  Style style_;
  std::vector<Column> columns_;
  std::string_view before_row_ = "\n    ";
};

}  // namespace

Json json_of(const Result& result) {
  Json errors = Json::object();
  Json intervals = Json::object();
  for (const Metric& metric : result.metrics) {
    if (metric.standard_error) errors[metric.name] = *metric.standard_error;
    if (metric.interval) intervals[metric.name] = {metric.interval->low, metric.interval->high};
  }
  Json outcomes = Json::object();
  for (const Outcome outcome : all_outcomes)
    outcomes[name_of(outcome)] = json_values(result.by_outcome[outcome]);
  Json distributions = Json::object();
  for (const Histogram& histogram : result.distributions)
    distributions[histogram.name] = json_histogram(histogram);

  const bool sampled = result.method == Method::simulate;
  Json json{{"ruleset", result.ruleset},
            {"method", name_of(result.method)},
            {"trials", sampled ? Json(result.trials) : Json()},
            {"seed", sampled ? Json(result.seed) : Json()},
            {"duration_unit", result.duration_unit},
            {"metrics", json_values(result.metrics)},
            {"standard_errors", std::move(errors)},
            {"intervals", std::move(intervals)},
            {"outcomes", std::move(outcomes)},
            {"distributions", std::move(distributions)},
            {"warnings", result.warnings},
            {"first_warnings", result.first_warnings}};
  for (const Side side : both_sides) {
    if (!result.units[side].empty()) json["units"][name_of(side)] = json_units(result.units[side]);
  }
  return json;
}

Json json_of(const Result& result, const FightReport& report) {
  Json json = json_of(result);
  Json outcomes = Json::object();
  for (const Outcome outcome : all_outcomes) outcomes[name_of(outcome)] = report.outcomes[outcome];
  json["game"] = report.game;
  for (const Side side : both_sides) {
    for (std::size_t entry = 0; entry < result.units[side].size(); ++entry)
      json["units"][name_of(side)][entry]["wave"] = report.waves[side].at(entry) + 1;
  }
  if (report.steps) json["log"] = json_log(*report.steps);
  Json key_figures = Json::array();
  for (const auto& [label, value] : report.key_figures)
    key_figures.push_back({{"label", label}, {"value", value}});
  Json charted = Json::array();
  for (const MetricInfo& metric : report.charted)
    charted.push_back({{"name", metric.name}, {"label", metric.label}});
  json["report"] = {{"title", report.title},
                    {"names", {{"attacker", report.names.attacker}, {"defender", report.names.defender}}},
                    {"outcomes", std::move(outcomes)},
                    {"headline", report.headline},
                    {"verdict", report.verdict},
                    {"key_figures", std::move(key_figures)},
                    {"tables", json_tables(report.tables)},
                    {"charted", std::move(charted)},
                    {"explain", json_tables(report.explain)},
                    {"log", report.log ? json_of(*report.log) : Json()},
                    {"method", report.method},
                    {"assumptions", report.assumptions}};
  return json;
}

Json json_of(const Standing& standing) {
  Json statuses = Json::object();
  for (const auto& [name, words] : standing.statuses) statuses[name] = words;
  return {{"benched", standing.is_benched}, {"statuses", std::move(statuses)}};
}

Json json_of(const TextTable& table) {
  Json headings = Json::array();
  std::vector<std::vector<std::string>> rows(table.rows.size());
  for (std::size_t i = 0; i < table.headings.size(); ++i) {
    const TextTable::Heading& heading = table.headings[i];
    if (heading.bar) continue;
    headings.push_back({{"text", heading.text}, {"align", heading.align == Align::left ? "left" : "right"}});
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row].push_back(table.rows[row].at(i));
  }
  return {
      {"title", table.title}, {"headings", std::move(headings)}, {"rows", rows}, {"notes", notes_of(table)}};
}

Json json_of(const Table& table) {
  Json rows = Json::array();
  for (const Row& row : table.rows) rows.push_back(json_row(table.columns, row));
  return {{"title", table.title},
          {"columns", json_columns(table.columns)},
          {"rows", std::move(rows)},
          {"notes", table.notes}};
}

Json as_an_answer(Json json, const Style& style) {
  const Json notes = (json.contains("ranking") ? json["ranking"] : json).value("notes", Json::array());
  json["warnings"] = all_warnings(json.value("warnings", Json::array()), style, notes);
  if (style.ruleset.empty()) return json;
  Json all{{"ruleset", style.ruleset}, {"game", style.game}};
  all.update(json);
  return all;
}

std::string json_text(const Json& json) { return dump_json(json, 2) + "\n"; }

std::string json_text(const Result& result, const FightReport& report, const Style& style) {
  return json_text(as_an_answer(json_of(result, report), style));
}

std::unique_ptr<RowSink> make_json_table_writer(std::ostream& out, const Style& style) {
  return std::make_unique<JsonTableWriter>(out, style);
}

}  // namespace battlecalc
