#include "framework/report/json.hpp"

#include <nlohmann/json.hpp>

namespace battlecalc {
namespace {

constexpr int on_one_line = -1;

std::string dump_json(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json json_number(std::optional<double> number) { return number ? Json(*number + 0.0) : Json(); }  // Never -0.

Json json_values(const Metrics& metrics) {
  Json values = Json::object();
  for (const Metric& metric : metrics) values[metric.name] = json_number(metric.value);
  return values;
}

Json json_histogram(const Histogram& histogram) {
  Json bins = Json::array();
  for (const Piece& bin : histogram.bins) {
    bins.push_back({{"low", bin.low}, {"high", bin.high}, {"chance", bin.chance}});
  }
  return {{"bins", std::move(bins)}, {"omitted", histogram.omitted}};
}

Json json_tables(const std::vector<TextTable>& tables) {
  Json list = Json::array();
  for (const TextTable& table : tables) list.push_back(json_of(table));
  return list;
}

Json json_columns(const std::vector<Column>& columns) {
  static constexpr std::array quantities{"number", "chance", "duration"};
  Json list = Json::array();
  for (const Column& column : columns) {
    list.push_back({{"name", column.name},
                    {"label", column.label.empty() ? column.name : column.label},
                    {"quantity", quantities.at(static_cast<std::size_t>(column.quantity))}});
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

class JsonTableWriter : public RowSink {
 public:
  explicit JsonTableWriter(std::ostream& out) : out_(out) {}

  void begin(const std::string& title, const std::vector<Column>& columns) override {
    columns_ = columns;
    out_ << "{\n  \"title\": " << dump_json(title, on_one_line)
         << ",\n  \"columns\": " << dump_json(json_columns(columns), on_one_line) << ",\n  \"rows\": [";
  }

  void add(const Row& row) override {
    out_ << std::exchange(before_row_, ",\n    ") << dump_json(json_row(columns_, row), on_one_line);
  }

  void end(const std::vector<std::string>& notes) override {
    out_ << "\n  ],\n  \"notes\": " << dump_json(notes, on_one_line) << "\n}\n";
  }

 private:
  std::ostream& out_;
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
  return {{"ruleset", result.ruleset},
          {"method", name_of(result.method)},
          {"trials", sampled ? Json(result.trials) : Json()},
          {"seed", sampled ? Json(result.seed) : Json()},
          {"duration_unit", result.duration_unit},
          {"metrics", json_values(result.metrics)},
          {"standard_errors", std::move(errors)},
          {"intervals", std::move(intervals)},
          {"outcomes", std::move(outcomes)},
          {"distributions", std::move(distributions)},
          {"warnings", result.warnings}};
}

Json json_of(const Result& result, const FightReport& report) {
  Json json = json_of(result);
  Json outcomes = Json::object();
  for (const Outcome outcome : all_outcomes) outcomes[name_of(outcome)] = report.outcomes[outcome];
  json["report"] = {{"title", report.title},
                    {"names", {{"attacker", report.names.attacker}, {"defender", report.names.defender}}},
                    {"outcomes", std::move(outcomes)},
                    {"headline", report.headline},
                    {"verdict", report.verdict},
                    {"tables", json_tables(report.tables)},
                    {"explain", json_tables(report.explain)},
                    {"log", report.log ? json_of(*report.log) : Json()},
                    {"method", report.method},
                    {"assumptions", report.assumptions}};
  return json;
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
  return {{"title", table.title}, {"headings", std::move(headings)}, {"rows", rows}, {"notes", table.notes}};
}

Json json_of(const Table& table) {
  Json rows = Json::array();
  for (const Row& row : table.rows) rows.push_back(json_row(table.columns, row));
  return {{"title", table.title},
          {"columns", json_columns(table.columns)},
          {"rows", std::move(rows)},
          {"notes", table.notes}};
}

std::string json_text(const Json& json) { return dump_json(json, 2) + "\n"; }

std::string json_text(const Result& result, const FightReport& report) {
  return json_text(json_of(result, report));
}

std::unique_ptr<RowSink> make_json_table_writer(std::ostream& out) {
  return std::make_unique<JsonTableWriter>(out);
}

}  // namespace battlecalc
