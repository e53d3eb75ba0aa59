#include "framework/report/text_table.hpp"

#include <algorithm>
#include <cmath>

#include "framework/model/format.hpp"
#include "framework/report/column_layout.hpp"
#include "framework/report/prose.hpp"

namespace battlecalc {
namespace {

constexpr int cell_bar_width = 12;

double size_of_cell(const Cell& cell) {
  const double* number = std::get_if<double>(&cell);
  return number != nullptr ? std::abs(*number) : 0;
}

/// Text such as `+3.2%` is a figure too, and lines up with the numbers.
bool is_words(const Cell& cell) {
  const auto* text = std::get_if<std::string>(&cell);
  return text != nullptr && text->find_first_not_of("0123456789.,%+-–±×<>() ") != std::string::npos;
}

std::string markdown_row(const std::vector<std::string>& cells) {
  std::string line = "|";
  for (const std::string& cell : cells) line += " " + escape_markdown(cell) + " |";
  return line + "\n";
}

std::string markdown_head(const std::vector<TextTable::Heading>& headings) {
  std::vector<std::string> words;
  std::vector<std::string> rules;
  for (const TextTable::Heading& heading : headings) {
    words.push_back(heading.text);
    rules.emplace_back(heading.align == Align::right ? "---:" : "---");
  }
  return markdown_row(words) + markdown_row(rules);
}

/// The key columns, and those from `first` up to `last`.
TextTable part_of(const TextTable& table, std::size_t first, std::size_t last) {
  const auto cut = [&]<class Cells>(const Cells& all) {
    const auto at = [&](std::size_t place) { return all.begin() + static_cast<std::ptrdiff_t>(place); };
    Cells kept(at(0), at(table.key_columns));
    kept.insert(kept.end(), at(first), at(last));
    return kept;
  };
  TextTable part{.headings = cut(table.headings)};
  for (const auto& row : table.rows) part.rows.push_back(cut(row));
  return part;
}

std::vector<TextTable> parts_that_fit(const TextTable& table, const Style& style) {
  const std::size_t columns = table.headings.size();
  const auto end_of_group = [&](std::size_t place) {
    const auto stays = [](const TextTable::Heading& heading) {
      return heading.bar || heading.text == error_heading || heading.text == change_heading;
    };
    for (++place; place < columns && stays(table.headings[place]);) ++place;
    return place;
  };
  if (style.format != Format::text || columns <= table.key_columns || ColumnLayout{table, style}.fits())
    return {table};
  std::vector<TextTable> parts;
  for (std::size_t first = table.key_columns, last = 0; first < columns; first = last) {
    last = end_of_group(first);
    while (last < columns && ColumnLayout{part_of(table, first, end_of_group(last)), style}.fits_whole())
      last = end_of_group(last);
    parts.push_back(part_of(table, first, last));
  }
  parts.front().title = table.title;
  return parts;
}

}  // namespace

bool has_a_dash(const std::vector<std::string>& row) { return std::ranges::count(row, undefined_text) > 0; }

std::vector<std::string> notes_of(const TextTable& table) {
  std::vector<std::string> notes = table.notes;
  if (std::ranges::any_of(table.rows, has_a_dash)) notes.emplace_back(table.dash_note);
  return notes;
}

std::string cell_text(const Cell& cell, Quantity quantity) {
  if (const auto* text = std::get_if<std::string>(&cell)) return *text;
  const auto* number = std::get_if<double>(&cell);
  if (number == nullptr) return std::string{undefined_text};
  if (quantity != Quantity::chance) return format_number(*number);
  return (*number < 0 ? "-" : "") + format_chance(std::abs(*number));  // A difference may be negative.
}

RowFormatter::RowFormatter(const Table& sample) {
  for (std::size_t i = 0; i < sample.columns.size(); ++i) {
    FormattedColumn formatted{.column = sample.columns[i], .align = Align::right};
    for (const Row& row : sample.rows) {
      if (formatted.column.quantity == Quantity::number && is_words(row.at(i))) formatted.align = Align::left;
      formatted.full_bar = std::max(formatted.full_bar, size_of_cell(row[i]));
    }
    if (formatted.column.quantity == Quantity::chance) formatted.full_bar = 1;
    columns_.push_back(std::move(formatted));
  }
}

std::vector<TextTable::Heading> RowFormatter::headings() const {
  std::vector<TextTable::Heading> headings;
  for (const auto& [column, align, full_bar] : columns_) {
    headings.push_back({column.label.empty() ? column.name : column.label, align});
    if (column.bar) headings.push_back({.bar = true});
  }
  return headings;
}

std::vector<std::string> RowFormatter::operator()(const Row& row) const {
  std::vector<std::string> cells;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const auto& [column, align, full_bar] = columns_[i];
    cells.push_back(cell_text(row.at(i), column.quantity));
    if (!column.bar) continue;
    cells.push_back(
        pad(bar(full_bar > 0 ? size_of_cell(row[i]) / full_bar : 0, cell_bar_width), cell_bar_width));
  }
  return cells;
}

TextTable text_table(const Table& table) {
  const RowFormatter format_row{table};
  TextTable formatted{.title = table.title, .headings = format_row.headings(), .notes = table.notes};
  for (const Row& row : table.rows) formatted.rows.push_back(format_row(row));
  return formatted;
}

TableFormatter table_formatter(const TextTable& sample, const Style& style) {
  const std::string title = heading_block(sample.title, style);
  if (style.format == Format::markdown) return {title + markdown_head(sample.headings), markdown_row};
  const ColumnLayout layout{sample, style};
  return {title + layout.head(), [layout](const auto& cells) { return layout.row(cells); }};
}

std::string notes_block(const std::vector<std::string>& notes, const Style& style) {
  std::string lines;
  for (const std::string& note : notes) {
    lines += (style.format == Format::markdown ? "\n" : "") + faint_block(note, style);
  }
  return lines;
}

std::string table_block(const TextTable& table, const Style& style) {
  if (table.rows.empty()) return "";
  std::vector<std::string> blocks;
  for (const TextTable& part : parts_that_fit(table, style)) {
    const TableFormatter formatter = table_formatter(part, style);
    std::string& text = blocks.emplace_back(formatter.head);
    for (const auto& row : part.rows) text += formatter.row(row);
  }
  return join_blocks(blocks) + notes_block(notes_of(table), style);
}

}  // namespace battlecalc
