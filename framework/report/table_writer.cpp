#include "framework/report/table_writer.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <optional>

#include "framework/report/json.hpp"
#include "framework/report/text_table.hpp"

namespace battlecalc {
namespace {

std::string csv_field(const Cell& cell) {
  if (const auto* number = std::get_if<double>(&cell)) return fmt::format("{}", *number + 0.0);  // Never -0.
  if (std::holds_alternative<std::monostate>(cell)) return "";

  std::string text = printable(std::get<std::string>(cell));
  // A spreadsheet runs a cell that starts like a formula, quoted or not.
  const std::size_t start = text.find_first_not_of(' ');
  if (start != std::string::npos && start == text.find_first_of("=+-@")) text.insert(0, "'");
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

class CsvWriter : public RowSink {
 public:
  explicit CsvWriter(std::ostream& out) : out_(out) {}

  void begin(const std::string& /*title*/, const std::vector<Column>& columns) override {
    Row names;
    for (const Column& column : columns) names.emplace_back(column.name);
    add(names);
  }

  void add(const Row& row) override {
    std::string line;
    for (const Cell& cell : row) line += (&cell == row.data() ? "" : ",") + csv_field(cell);
    out_ << line << '\n';
  }

  void end(const std::vector<std::string>& /*notes*/) override {}

 private:
  std::ostream& out_;
};

/// Holds the first rows back until they have settled the layout.
class TextWriter : public RowSink {
 public:
  TextWriter(std::ostream& out, Style style, std::size_t key_columns)
      : out_(out), style_(std::move(style)), key_columns_(key_columns) {}

  void begin(const std::string& title, const std::vector<Column>& columns) override {
    sample_ = {.title = title, .columns = columns};
  }

  void add(const Row& row) override {
    if (row_formatter_) {
      write_row((*row_formatter_)(row));
      return;
    }
    sample_.rows.push_back(row);
    if (sample_.rows.size() == sample_size) write_sample();
  }

  void end(const std::vector<std::string>& notes) override {
    TextTable whole = row_formatter_ ? TextTable{} : text_table(sample_);
    whole.notes = notes;
    whole.key_columns = key_columns_;
    if (!whole.rows.empty()) {
      out_ << table_block(whole, style_);
      return;
    }
    if (!row_formatter_) write_sample();
    if (has_a_dash_) whole.notes.emplace_back(usual_dash_note);
    out_ << notes_block(whole.notes, style_);
  }

 private:
  static constexpr std::size_t sample_size = 1000;

  void write_sample() {
    const TextTable formatted = text_table(sample_);
    row_formatter_.emplace(sample_);
    formatter_ = table_formatter(formatted, style_);
    out_ << formatter_.head;
    for (const auto& row : formatted.rows) write_row(row);
  }

  void write_row(const std::vector<std::string>& row) {
    has_a_dash_ = has_a_dash_ || has_a_dash(row);
    out_ << formatter_.row(row);
  }

  std::ostream& out_;
  Style style_;
  std::size_t key_columns_;
  bool has_a_dash_ = false;
  Table sample_;
  std::optional<RowFormatter> row_formatter_;
  TableFormatter formatter_;
};

}  // namespace

std::unique_ptr<RowSink> make_table_writer(std::ostream& out, const Style& style, std::size_t key_columns) {
  if (style.format == Format::json) return make_json_table_writer(out, style);
  if (style.format == Format::csv) return std::make_unique<CsvWriter>(out);
  return std::make_unique<TextWriter>(out, style, key_columns);
}

void write_table(std::ostream& out, const Table& table, const Style& style) {
  const auto writer = make_table_writer(out, style);
  writer->begin(table.title, table.columns);
  for (const Row& row : table.rows) writer->add(row);
  writer->end(table.notes);
}

}  // namespace battlecalc
